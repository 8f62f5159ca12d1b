//! A triangle, as shading needs it.

use crate::scene::Triangle;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// A point of it is `corner + u · edge_u + v · edge_v`, and `edge_u` is its longest edge. Its shading normal and its
/// texture coordinates (s, t) follow from `u` and `v` in the same way. The order of the fields is WGSL's: each vector
/// of three has one number tucked in behind it.
#[repr(C, align(64))]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct Surface {
    pub corner: Vec3,
    pub material: u32,
    pub edge_u: Vec3,
    pub first_patch: u32,
    pub edge_v: Vec3,
    /// A [`PatchGrid`].
    pub grid: u32,
    /// The unit normal of its plane.
    pub facing: Vec3,
    /// How far along `edge_u` the third corner lies, from 0 to 1.
    pub apex: f32,
    pub normal: Vec3,
    pub s: f32,
    pub normal_u: Vec3,
    pub t: f32,
    pub normal_v: Vec3,
    /// Its material's, and if that is blended, its layer.
    pub flags: u32,
    pub st_u: Vec2,
    pub st_v: Vec2,
}

/// A surface that a scene stores, or that was made on demand. Both are pointers: with the surface itself in it, as in a
/// `Cow`, shading would copy every field at every use.
pub enum SurfaceRef<'a> {
    Stored(&'a Surface),
    Made(Box<Surface>),
}

impl std::ops::Deref for SurfaceRef<'_> {
    type Target = Surface;

    #[inline(always)]
    fn deref(&self) -> &Surface {
        match self {
            Self::Stored(surface) => surface,
            Self::Made(surface) => surface,
        }
    }
}

impl Surface {
    /// `triangle` starts with its longest edge. `None` if it has no area.
    #[inline(always)]
    pub fn new(triangle: &Triangle, material: u32, flags: u32) -> Option<Self> {
        let facing = triangle.area_normal().try_normalize()?;
        let [a, b, c] = triangle.positions;
        let [normal_a, normal_b, normal_c] =
            triangle.normals.map(|normal| if normal == Vec3::ZERO { facing } else { normal });
        let [st_a, st_b, st_c] = triangle.uvs;
        Some(Self {
            corner: a,
            edge_u: b - a,
            edge_v: c - a,
            facing,
            normal: normal_a,
            normal_u: normal_b - normal_a,
            normal_v: normal_c - normal_a,
            s: st_a.x,
            t: st_a.y,
            st_u: st_b - st_a,
            st_v: st_c - st_a,
            material,
            flags,
            ..Self::default()
        })
    }
}

/// How a surface is cut into occlusion [patches](super::patches). Packed, it is:
///
/// ```text
///   bit   31 ..... 28   27 ..... 14   13 ...... 0
///         rays_log2     rows          columns
/// ```
#[derive(Debug, Clone, Copy)]
pub struct PatchGrid {
    pub columns: u32,
    pub rows: u32,
    /// The rays from each point, as a power of two.
    pub rays_log2: u32,
}

impl PatchGrid {
    pub const SIDE_BITS: u32 = 14;

    pub fn pack(self) -> u32 {
        self.columns | self.rows << Self::SIDE_BITS | self.rays_log2 << (2 * Self::SIDE_BITS)
    }

    #[inline(always)]
    pub fn of(surface: &Surface) -> Self {
        let side = |shift: u32| surface.grid >> shift & ((1 << Self::SIDE_BITS) - 1);
        Self { columns: side(0), rows: side(Self::SIDE_BITS), rays_log2: surface.grid >> (2 * Self::SIDE_BITS) }
    }
}
