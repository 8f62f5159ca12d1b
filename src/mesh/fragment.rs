//! Pieces of triangles, cut by planes across the axes.

use crate::scene::{Triangle, decode_colour, encode_colour};
use glam::{Vec2, Vec3, Vec4};

/// A corner this near a boundary, as a share of a tile, lies on it.
pub(super) const ON_BOUNDARY: f32 = 1e-4;
pub(super) const X_AXIS: usize = 0;
pub(super) const Z_AXIS: usize = 2;

#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    /// In linear light.
    colour: Vec4,
}

impl Corner {
    fn towards(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            normal: self.normal.lerp(other.normal, share).normalize_or_zero(),
            uv: self.uv.lerp(other.uv, share),
            colour: self.colour.lerp(other.colour, share),
        }
    }
}

/// The points that have one coordinate on an axis.
struct Plane {
    axis: usize,
    coordinate: f32,
    /// A point that is no farther than this lies in it.
    tolerance: f32,
}

impl Plane {
    /// Negative below it.
    fn height_of(&self, corner: &Corner) -> f32 {
        let height = corner.position[self.axis] - self.coordinate;
        if height.abs() > self.tolerance { height } else { 0.0 }
    }

    /// Where an edge from one side to the other crosses it. That is always worked out from below, so that the two
    /// faces on an edge cut it at the very same point.
    fn crossing(&self, one: Corner, other: Corner) -> Corner {
        let [low, high] = if self.height_of(&one) < 0.0 { [one, other] } else { [other, one] };
        low.towards(high, self.height_of(&low) / (self.height_of(&low) - self.height_of(&high)))
    }
}

/// A convex piece of a triangle.
#[derive(Clone)]
pub(crate) struct Fragment {
    corners: Vec<Corner>,
    /// Points out of its front.
    facing: Vec3,
    material: u32,
}

impl Fragment {
    pub fn new(triangle: &Triangle) -> Self {
        let Triangle { positions, normals, uvs, colours, material } = *triangle;
        let corner = |index: usize| Corner {
            position: positions[index],
            normal: normals[index],
            uv: uvs[index],
            colour: decode_colour(colours[index]),
        };
        Self { corners: (0..3).map(corner).collect(), facing: triangle.area_normal(), material }
    }

    /// A fan.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        (2..self.corners.len()).map(|last| {
            let corners = [0, last - 1, last].map(|index| self.corners[index]);
            Triangle {
                positions: corners.map(|corner| corner.position),
                normals: corners.map(|corner| corner.normal),
                uvs: corners.map(|corner| corner.uv),
                colours: corners.map(|corner| encode_colour(corner.colour)),
                material: self.material,
            }
        })
    }

    /// Its parts below and above a plane across `axis`. A face in the plane goes to the side that it is the outside of.
    pub fn split(self, axis: usize, plane: f32, units_per_tile: f32) -> [Option<Self>; 2] {
        let plane = Plane { axis, coordinate: plane, tolerance: ON_BOUNDARY * units_per_tile };
        let reaches_below = self.corners.iter().any(|corner| plane.height_of(corner) < 0.0);
        let reaches_above = self.corners.iter().any(|corner| plane.height_of(corner) > 0.0);
        if reaches_below && reaches_above {
            return [Some(self.clipped(&plane, -1.0)), Some(self.clipped(&plane, 1.0))];
        }
        let is_below = reaches_below || !reaches_above && self.facing[axis] > 0.0;
        if is_below { [Some(self), None] } else { [None, Some(self)] }
    }

    /// Its part where heights have the sign of `side`, by Sutherland and Hodgman's clipping.
    fn clipped(&self, plane: &Plane, side: f32) -> Self {
        let mut corners = Vec::new();
        for (index, &from) in self.corners.iter().enumerate() {
            let to = *self.corners.get(index + 1).unwrap_or(&self.corners[0]);
            if side * plane.height_of(&from) >= 0.0 {
                corners.push(from);
            }
            if plane.height_of(&from) * plane.height_of(&to) < 0.0 {
                corners.push(plane.crossing(from, to));
            }
        }
        Self { corners, ..*self }
    }

    /// Its part in one row of tiles across `axis`.
    pub(super) fn in_row(self, axis: usize, row: i32, units_per_tile: f32) -> Option<Self> {
        let [_, above] = self.split(axis, (row as f32 - 0.5) * units_per_tile, units_per_tile);
        let [below, _] = above?.split(axis, (row as f32 + 0.5) * units_per_tile, units_per_tile);
        below
    }

    /// Its part in each row of tiles across `axis`. Slices are cut off its low end as they are asked for, so that a
    /// caller can give up on one that spans too many.
    fn slices(self, axis: usize, units_per_tile: f32) -> impl Iterator<Item = (i32, Self)> {
        let lowest = self.corners.iter().map(|corner| corner.position[axis]).fold(f32::MAX, f32::min);
        // A face in a boundary may belong to the row below the one that it rounds to.
        let first_row = ((lowest / units_per_tile).round() as i32).saturating_sub(1);
        let mut rows = first_row..=i32::MAX;
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            for row in rows.by_ref() {
                let [below, above] = rest.take()?.split(axis, (row as f32 + 0.5) * units_per_tile, units_per_tile);
                rest = above;
                if let Some(slice) = below {
                    return Some((row, slice));
                }
            }
            None
        })
    }

    /// Its part over each tile, by `[x, z]`.
    pub fn over_tiles(self, units_per_tile: f32) -> impl Iterator<Item = ([i32; 2], Self)> {
        let strips = self.slices(X_AXIS, units_per_tile);
        strips.flat_map(move |(x, strip)| strip.slices(Z_AXIS, units_per_tile).map(move |(z, piece)| ([x, z], piece)))
    }
}
