//! Finds faces that point the wrong way. They are lit as if from behind, and cast no shadow.
//!
//! Two faces that are wound alike run along the edge that they share in opposite directions:
//!
//! ```text
//!        b
//!      / | \        (a, c, b) goes from c to b,
//!     a  |  d       and (b, c, d) from b to c
//!      \ | /
//!        c
//! ```
//!
//! So a walk over a connected surface divides its faces into those wound as the first is, and the rest. One of the two
//! sets is wrong: in a closed solid, the one that gives it a negative volume, and in an open surface the smaller.

use crate::scene::{Mesh, Triangle};
use foldhash::HashMap;

/// A volume or a difference of areas that is less than this share of the surface's size decides nothing.
const NEGLIGIBLE: f32 = 1e-4;

/// How many triangles are wound against their own normals or a neighbour, or close a solid from the inside.
pub(crate) fn inside_out(mesh: &Mesh) -> usize {
    let has_area = |triangle: &&Triangle| triangle.area_normal().try_normalize().is_some();
    let triangles: Vec<&Triangle> = mesh.triangles().iter().filter(has_area).collect();
    let adjacency = Adjacency::of(&triangles);
    let mut is_visited = vec![false; triangles.len()];
    let mut count = 0;
    for first in 0..triangles.len() {
        if is_visited[first] {
            continue;
        }
        let surface = adjacency.surface_from(first, &mut is_visited);
        let is_closed = surface.iter().all(|face| !adjacency.is_on_rim[face.index]);
        let first_is_wrong = is_first_wrong(&surface, is_closed, &triangles);
        for face in surface {
            if face.is_flipped != first_is_wrong || opposes_its_normals(triangles[face.index]) {
                count += 1;
            }
        }
    }
    count
}

fn opposes_its_normals(triangle: &Triangle) -> bool {
    triangle.normals.iter().all(|normal| normal.dot(triangle.area_normal()) < 0.0)
}

/// A face, and whether it is wound against some other: its neighbour, or the first of its surface.
#[derive(Clone, Copy)]
struct Face {
    index: usize,
    is_flipped: bool,
}

/// A face's run along an edge.
#[derive(Clone, Copy)]
struct HalfEdge {
    face: usize,
    /// From the lesser end to the greater.
    is_forwards: bool,
}

struct Adjacency {
    /// For each face, those with which it alone shares an edge.
    neighbours: Vec<Vec<Face>>,
    /// For each face, whether it has an edge that it shares with no other, or with several.
    is_on_rim: Vec<bool>,
}

impl Adjacency {
    fn of(triangles: &[&Triangle]) -> Self {
        let mut neighbours = vec![Vec::new(); triangles.len()];
        let mut is_on_rim = vec![false; triangles.len()];
        for half_edges in edges(triangles).values() {
            if let [one, other] = half_edges[..] {
                let is_flipped = one.is_forwards == other.is_forwards;
                neighbours[one.face].push(Face { index: other.face, is_flipped });
                neighbours[other.face].push(Face { index: one.face, is_flipped });
            } else {
                for half_edge in half_edges {
                    is_on_rim[half_edge.face] = true;
                }
            }
        }
        Self { neighbours, is_on_rim }
    }

    /// All that is connected to face `first`, breadth first.
    fn surface_from(&self, first: usize, is_visited: &mut [bool]) -> Vec<Face> {
        is_visited[first] = true;
        let mut surface = vec![Face { index: first, is_flipped: false }];
        let mut next = 0;
        while let Some(&face) = surface.get(next) {
            next += 1;
            for neighbour in &self.neighbours[face.index] {
                if !is_visited[neighbour.index] {
                    is_visited[neighbour.index] = true;
                    surface.push(Face { index: neighbour.index, is_flipped: face.is_flipped != neighbour.is_flipped });
                }
            }
        }
        surface
    }
}

/// The bits of a position. Exporters split vertices, so an edge is known by where its ends are.
type Point = [u32; 3];

fn edges(triangles: &[&Triangle]) -> HashMap<[Point; 2], Vec<HalfEdge>> {
    let mut edges = HashMap::<_, Vec<HalfEdge>>::default();
    for (face, triangle) in triangles.iter().enumerate() {
        // Adding zero makes −0 into +0.
        let [a, b, c] = triangle.positions.map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
        for [from, to] in [[a, b], [b, c], [c, a]] {
            edges.entry([from.min(to), from.max(to)]).or_default().push(HalfEdge { face, is_forwards: from < to });
        }
    }
    edges
}

/// Sums the surface's volume if it is closed, and else its area, with the flipped faces counting against the first.
fn is_first_wrong(surface: &[Face], is_closed: bool, triangles: &[&Triangle]) -> bool {
    let origin = triangles[surface[0].index].positions[0];
    let mut balance = 0.0;
    let mut area = 0f32;
    for face in surface {
        let triangle = triangles[face.index];
        let normal = triangle.area_normal();
        let vote = if is_closed { (triangle.positions[0] - origin).dot(normal) } else { normal.length() };
        balance += if face.is_flipped { -vote } else { vote };
        area += normal.length();
    }
    let size = if is_closed { area.powf(1.5) } else { area };
    balance < -NEGLIGIBLE * size
}
