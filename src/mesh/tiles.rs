//! Cutting meshes along the tile grid. Tile (x, z) is centred on `(x, 0, z) · units_per_tile`, in game space.

use crate::scene::{Mesh, Triangle};
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;

/// A corner this near a boundary, as a share of a tile, lies on it.
const ON_BOUNDARY: f32 = 1e-4;

#[derive(Clone, Copy)]
struct Corner(Vec3, Vec3, Vec2);

impl Corner {
    fn towards(self, other: Self, share: f32) -> Self {
        Self(self.0.lerp(other.0, share), self.1.lerp(other.1, share).normalize_or_zero(), self.2.lerp(other.2, share))
    }
}

/// A convex piece of a triangle.
#[derive(Clone)]
pub(crate) struct Fragment {
    corners: Vec<Corner>,
    facing: Vec3,
    material: u32,
}

impl Fragment {
    pub fn new(t: &Triangle) -> Self {
        Self {
            corners: (0..3).map(|i| Corner(t.positions[i], t.normals[i], t.uvs[i])).collect(),
            facing: t.area_normal(),
            material: t.material,
        }
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        (2..self.corners.len()).map(|last| {
            let corners = [0, last - 1, last].map(|i| self.corners[i]);
            Triangle {
                positions: corners.map(|c| c.0),
                normals: corners.map(|c| c.1),
                uvs: corners.map(|c| c.2),
                material: self.material,
            }
        })
    }

    /// Its parts below and above a plane across `axis`. A face in the plane goes to the side that it is the outside of.
    pub fn split(self, axis: usize, plane: f32, units_per_tile: f32) -> [Option<Self>; 2] {
        let height = |corner: &Corner| {
            Some(corner.0[axis] - plane).filter(|height| height.abs() > ON_BOUNDARY * units_per_tile).unwrap_or(0.0)
        };
        match (self.corners.iter().any(|c| height(c) < 0.0), self.corners.iter().any(|c| height(c) > 0.0)) {
            (true, false) => return [Some(self), None],
            (false, false) if self.facing[axis] > 0.0 => return [Some(self), None],
            (false, _) => return [None, Some(self)],
            (true, true) => {}
        }
        [-1.0, 1.0].map(|side: f32| {
            let mut corners = Vec::new();
            for (&from, &to) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
                corners.extend((side * height(&from) >= 0.0).then_some(from));
                if height(&from) * height(&to) < 0.0 {
                    // Always from below, so that the two faces on an edge cut it at the very same point.
                    let (low, high) = if height(&from) < 0.0 { (from, to) } else { (to, from) };
                    corners.push(low.towards(high, height(&low) / (height(&low) - height(&high))));
                }
            }
            Some(Self { corners, ..self })
        })
    }

    /// Its part in each row of tiles across `axis`.
    fn slices(self, axis: usize, units_per_tile: f32) -> impl Iterator<Item = (i32, Self)> {
        let lowest = self.corners.iter().map(|corner| corner.0[axis]).fold(f32::MAX, f32::min);
        let (mut row, mut rest) = (((lowest / units_per_tile).round() as i32).saturating_sub(2), Some(self));
        std::iter::from_fn(move || {
            loop {
                row = row.checked_add(1)?;
                let [below, above] = rest.take()?.split(axis, (row as f32 + 0.5) * units_per_tile, units_per_tile);
                rest = above;
                if let Some(slice) = below {
                    return Some((row, slice));
                }
            }
        })
    }

    /// Its part over each tile.
    pub fn over_tiles(self, units_per_tile: f32) -> impl Iterator<Item = ([i32; 2], Self)> {
        self.slices(0, units_per_tile)
            .flat_map(move |(x, strip)| strip.slices(2, units_per_tile).map(move |(z, piece)| ([x, z], piece)))
    }
}

/// The index of the tile nearest to `cell`; on a tie, the lowest. `None` if there are no tiles.
pub(crate) fn nearest_tile(tiles: &[[i32; 2]], cell: [i32; 2]) -> Option<usize> {
    (0..tiles.len()).min_by_key(|&index| {
        (0..2).map(|axis| u128::from(tiles[index][axis].abs_diff(cell[axis])).pow(2)).sum::<u128>()
    })
}

impl Mesh {
    /// The part over each tile that has any, by `[x, z]`. Cuts are not capped, and a face that lies in a
    /// boundary goes to the tile behind it.
    pub fn split_into_tiles(&self, units_per_tile: f32) -> BTreeMap<[i32; 2], Mesh> {
        let mut pieces = BTreeMap::<_, Vec<Triangle>>::new();
        for (tile, fragment) in
            self.triangles().iter().flat_map(|triangle| Fragment::new(triangle).over_tiles(units_per_tile))
        {
            pieces.entry(tile).or_default().extend(fragment.triangles());
        }
        pieces.into_iter().map(|(tile, triangles)| (tile, self.with_triangles(triangles))).collect()
    }

    /// The part over one tile, cut as by [`Self::split_into_tiles`].
    pub fn clip_to_tile(&self, [x, z]: [i32; 2], units_per_tile: f32) -> Mesh {
        let between = |fragment: Fragment, axis: usize, row: i32| {
            let [_, above] = fragment.split(axis, (row as f32 - 0.5) * units_per_tile, units_per_tile);
            let [below, _] = above?.split(axis, (row as f32 + 0.5) * units_per_tile, units_per_tile);
            below
        };
        let fragments =
            self.triangles().iter().filter_map(|triangle| between(between(Fragment::new(triangle), 0, x)?, 2, z));
        self.with_triangles(fragments.flat_map(|fragment| fragment.triangles().collect::<Vec<_>>()))
    }

    /// For each triangle, the index of the one of `tiles` nearest to its centroid. Empty if `tiles` is.
    pub fn assign_faces_to_tiles(&self, tiles: &[[i32; 2]], units_per_tile: f32) -> Vec<usize> {
        let cell = |triangle: &Triangle| {
            let inside =
                triangle.centroid() / units_per_tile - ON_BOUNDARY * triangle.area_normal().normalize_or_zero();
            [inside.x, inside.z].map(|coordinate| coordinate.round() as i32)
        };
        self.triangles().iter().filter_map(|triangle| nearest_tile(tiles, cell(triangle))).collect()
    }
}
