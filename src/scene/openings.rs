//! The holes in surfaces that are all but closed.
//!
//! Few real models are watertight: a limb is a tube that ends inside the torso, and a face is missing here and there.
//! With a *lid* on each opening, such a surface is closed, so a line of sight can reach the back of one of its triangles
//! only by entering through a lid. Everywhere else, its backs need not be drawn.

use super::closed::{join, numbered_corners, root};
use super::{Material, Triangle};
use foldhash::HashMap;
use glam::Vec3;
use std::ops::Range;

/// Past either of these, testing a surface's triangles against its openings saves nothing.
const MOST_OPENINGS: usize = 12;
const MOST_LID_SHARE: f32 = 0.25;

/// A fan of triangles that closes one opening, with their fronts outwards.
pub(crate) type Lid = Vec<[Vec3; 3]>;

#[derive(Debug, Default)]
pub(crate) struct Openings {
    pub lids: Vec<Lid>,
    /// For each triangle, the lids of its surface; or none, if that has no openings or too many.
    pub of_triangle: Vec<Range<u32>>,
}

#[derive(Default)]
struct Surface {
    lids: Vec<Lid>,
    /// Twice its area, and six times what it encloses.
    area: f32,
    volume: f64,
    is_see_through: bool,
}

fn signed_volume(corners: [Vec3; 3]) -> f64 {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    a.dot(b.cross(c))
}

impl Openings {
    pub fn new(triangles: &[Triangle], materials: &[Material]) -> Self {
        let Seams { mut parents, rim } = Seams::new(triangles);
        let mut surfaces: Vec<Surface> = triangles.iter().map(|_| Surface::default()).collect();
        for (index, triangle) in triangles.iter().enumerate() {
            let surface = &mut surfaces[root(&mut parents, index)];
            let material = &materials[triangle.material as usize];
            surface.area += triangle.area_normal().length();
            surface.volume += signed_volume(triangle.positions);
            surface.is_see_through |= material.keywords.ghost || material.is_see_through();
        }
        for edges in loops(&rim, &mut parents) {
            let ends =
                |edge: &Edge| [edge.corner, (edge.corner + 1) % 3].map(|corner| triangles[edge.face].positions[corner]);
            let middle = edges.iter().flat_map(ends).sum::<Vec3>() / (2 * edges.len()) as f32;
            let lid = edges.iter().map(ends).map(|[from, to]| [to, from, middle]).collect();
            surfaces[root(&mut parents, edges[0].face)].lids.push(lid);
        }

        let mut lids = Vec::new();
        let mut ranges = Vec::with_capacity(surfaces.len());
        for surface in surfaces {
            let first = lids.len() as u32;
            if surface.is_nearly_closed() {
                lids.extend(surface.lids);
            }
            ranges.push(first..lids.len() as u32);
        }
        Self { lids, of_triangle: (0..triangles.len()).map(|face| ranges[root(&mut parents, face)].clone()).collect() }
    }
}

impl Surface {
    fn is_nearly_closed(&self) -> bool {
        let lid_triangles = || self.lids.iter().flatten().copied();
        let lid_area: f32 = lid_triangles().map(|[a, b, c]| (b - a).cross(c - a).length()).sum();
        let faces_outwards = self.volume + lid_triangles().map(signed_volume).sum::<f64>() > 0.0;
        let has_little_open = self.lids.len() <= MOST_OPENINGS && lid_area <= MOST_LID_SHARE * self.area;
        faces_outwards && has_little_open && !self.is_see_through
    }
}

/// One side of one face, from this corner to the next.
#[derive(Clone, Copy)]
struct Edge {
    face: usize,
    corner: usize,
    vertices: [usize; 2],
}

/// Faces, joined along the edges that just two of them walk, in opposite ways. So a part that was modelled inside out
/// is a surface of its own, and leaves an opening in its neighbour.
struct Seams {
    /// For each face, one that it is joined to. They lead to a [`root`].
    parents: Vec<usize>,
    /// All the other edges.
    rim: Vec<Edge>,
}

impl Seams {
    fn new(triangles: &[Triangle]) -> Self {
        let mut edges = Vec::with_capacity(3 * triangles.len());
        for (face, [a, b, c]) in numbered_corners(triangles).into_iter().enumerate() {
            let sides = [[a, b], [b, c], [c, a]].into_iter().enumerate();
            edges.extend(sides.filter(|(_, [from, to])| from != to).map(|(corner, vertices)| Edge {
                face,
                corner,
                vertices,
            }));
        }
        let undirected = |Edge { vertices: [from, to], .. }: &Edge| (*from.min(to) as u64) << 32 | *from.max(to) as u64;
        edges.sort_unstable_by_key(undirected);

        let mut seams = Self { parents: (0..triangles.len()).collect(), rim: Vec::new() };
        for shared in edges.chunk_by(|one, other| undirected(one) == undirected(other)) {
            match shared {
                [one, other] if one.vertices != other.vertices => join(&mut seams.parents, one.face, other.face),
                _ => seams.rim.extend(shared),
            }
        }
        seams
    }
}

/// The `rim`, grouped where edges of one surface touch. `surfaces` are the parents of the faces.
fn loops(rim: &[Edge], surfaces: &mut [usize]) -> Vec<Vec<Edge>> {
    let mut parents: Vec<usize> = (0..rim.len()).collect();
    let mut first_edge_at = HashMap::default();
    for (index, edge) in rim.iter().enumerate() {
        for vertex in edge.vertices {
            join(&mut parents, *first_edge_at.entry((root(surfaces, edge.face), vertex)).or_insert(index), index);
        }
    }
    let mut loops = vec![Vec::new(); rim.len()];
    for (index, &edge) in rim.iter().enumerate() {
        loops[root(&mut parents, index)].push(edge);
    }
    loops.retain(|edges| !edges.is_empty());
    loops
}
