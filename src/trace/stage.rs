//! A scene as the flat arrays that every backend reads.

use super::ambient::{self, Usage};
use super::chunk::Chunk;
use super::sampling::flag;
use crate::scene::{Bounds, Instance, Material, Outline, Pixel, Region, Role, Texture, Triangle};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

/// A triangle. A point of it is `corner + u · edge_u + v · edge_v`, and `edge_u` is its longest edge.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct Surface {
    pub corner: Vec3,
    pub material: u32,
    pub edge_u: Vec3,
    pub first_patch: u32,
    pub edge_v: Vec3,
    /// See [`ambient::grid`].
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
    pub flags: u32,
    pub st_u: Vec2,
    pub st_v: Vec2,
}

/// A material in one role.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Finish {
    pub diffuse: Vec3,
    pub flags: u32,
    pub specular: Vec3,
    pub exponent: f32,
    pub ambient: Vec3,
    /// See [`Pixel::tag`].
    pub tag: u32,
    /// Where its texels start in the GPU's buffer.
    pub first_texel: u32,
    pub width: u32,
    pub height: u32,
    /// [`crate::Wrap`] along s, and along t in the next byte.
    pub wrap: u32,
}

impl Finish {
    fn new(material: &Material, role: Role) -> Self {
        let (keywords, map) = (material.keywords, material.texture.as_ref());
        let flags = [
            (true, flag::HIT),
            (keywords.mask || role == Role::Mask, flag::MASK),
            (keywords.visible_mask, flag::VISIBLE_MASK),
            (keywords.outline.is_some(), flag::EDGE),
            (keywords.outline == Some(Outline::DarkEdge), flag::DARK_EDGE),
            (keywords.no_bleed, flag::NO_BLEED),
            (map.is_some_and(|map| map.image.has_holes), flag::CUT_OUT),
            (keywords.ghost || role == Role::Ghost, flag::GHOST),
            (keywords.no_ao, flag::NO_AO),
            (Region::REMAPS.contains(&keywords.region), flag::GREY),
            (map.is_some(), flag::TEXTURED),
        ];
        Self {
            diffuse: material.diffuse,
            flags: flags.iter().filter(|flag| flag.0).map(|flag| flag.1).sum(),
            specular: material.specular,
            exponent: material.exponent.max(0.0),
            ambient: material.ambient,
            tag: Pixel::tag(keywords.region, keywords.no_bleed),
            first_texel: 0,
            width: map.map_or(0, |map| map.image.width),
            height: map.map_or(0, |map| map.image.height),
            wrap: map.map_or(0, |map| map.wrap[0] as u32 | (map.wrap[1] as u32) << 8),
        }
    }

    /// 0 for what is drawn, 1 for masks and 2 for ghosts.
    fn layer(&self) -> usize {
        if self.flags & flag::GHOST != 0 { 2 } else { usize::from(self.flags & flag::MASK != 0) }
    }
}

/// The scene, centred and measured in pixels, so that no tolerance depends on the model's units.
pub struct Stage {
    /// Drawn triangles, then masks, then ghosts; within each, in the order listed.
    pub surfaces: Vec<Surface>,
    /// The corners of `surfaces`. Neighbours share theirs to the bit.
    pub corners: Vec<[Vec3; 3]>,
    /// The same again, sixteen at a time: the drawn, the masks and the ghosts.
    pub layers: [Vec<Chunk>; 3],
    pub drawn: usize,
    /// Where each instance's drawn triangles start, and where the last one's end.
    pub starts: Vec<usize>,
    pub finishes: Vec<Finish>,
    pub textures: Vec<Option<Arc<Texture>>>,
    /// The flags of all its finishes together.
    pub flags: u32,
    /// How many occlusion patches it has; none if occlusion is traced per pixel.
    pub patches: u32,
    /// The model's point at the stage's origin.
    pub centre: Vec3,
    /// How far it extends from there.
    pub reach: f32,
    pub usage: Usage,
    /// How much triangles are widened, so that rounding opens no crack between them.
    pub slack: f32,
    /// How far off its surface a ray starts.
    pub lift: f32,
}

impl Stage {
    pub fn new(instances: &[Instance], usage: Usage, bakes_unseen: bool) -> Self {
        let bounds = instances.iter().map(Instance::bounds).fold(Bounds::EMPTY, Bounds::union);
        let (centre, reach) = (bounds.centre(), bounds.size().length() * usage.scale / 2.0);

        let (mut finishes, mut textures, mut first_finish) = (Vec::new(), Vec::new(), HashMap::new());
        for Instance { mesh, role, .. } in instances {
            first_finish.entry((Arc::as_ptr(mesh), *role)).or_insert_with(|| {
                let first = finishes.len();
                finishes.extend(mesh.materials().iter().map(|material| Finish::new(material, *role)));
                textures.extend(mesh.materials().iter().map(|material| Some(material.texture.as_ref()?.image.clone())));
                first
            });
        }

        let count = instances.iter().map(|instance| instance.mesh.triangles().len()).sum();
        let (mut surfaces, mut corners) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (mut ends, mut starts) = ([0; 3], Vec::new());
        for (layer, end) in ends.iter_mut().enumerate() {
            for Instance { mesh, transform, role } in instances {
                starts.extend((layer == 0).then_some(surfaces.len()));
                let first = first_finish[&(Arc::as_ptr(mesh), *role)];
                let own = &finishes[first..][..mesh.materials().len()];
                if own.iter().all(|finish| finish.layer() != layer) {
                    continue;
                }
                let place =
                    Triangle::mapping(transform.matrix * usage.scale, (transform.position - centre) * usage.scale);
                // Finding the closed solids takes as long as drawing a dense mesh a few dozen times.
                let closed = if usage.lit_views >= 64 { mesh.closed() } else { &[] };
                for (index, triangle) in
                    mesh.triangles().iter().enumerate().filter(|(_, t)| own[t.material as usize].layer() == layer)
                {
                    let placed = place(triangle).longest_edge_first();
                    let material = first + triangle.material as usize;
                    let flags =
                        finishes[material].flags | if closed.get(index) == Some(&true) { flag::CLOSED } else { 0 };
                    if let Some(surface) = Surface::new(&placed, material as u32, flags) {
                        surfaces.push(surface);
                        corners.push(placed.positions);
                    }
                }
            }
            *end = surfaces.len();
        }

        starts.push(ends[0]);
        let layers =
            [0..ends[0], ends[0]..ends[1], ends[1]..ends[2]].map(|range| Chunk::pack(range, &corners, &surfaces));
        let patches = ambient::lay_patches(&mut surfaces[..ends[0]], usage, bakes_unseen);
        let flags = finishes.iter().fold(0, |all, finish| all | finish.flags);
        let slack = (reach * 1e-6).max(1e-4);
        Self {
            surfaces,
            corners,
            layers,
            drawn: ends[0],
            starts,
            finishes,
            textures,
            flags,
            patches,
            centre,
            reach,
            usage,
            slack,
            lift: 16.0 * slack,
        }
    }
}

impl Surface {
    /// `None` for a triangle with no area.
    fn new(triangle: &Triangle, material: u32, flags: u32) -> Option<Self> {
        let facing = triangle.area_normal().try_normalize()?;
        let [a, b, c] = triangle.positions;
        let normals = triangle.normals.map(|normal| if normal == Vec3::ZERO { facing } else { normal });
        let [st, st_b, st_c] = triangle.uvs;
        Some(Self {
            corner: a,
            edge_u: b - a,
            edge_v: c - a,
            facing,
            normal: normals[0],
            normal_u: normals[1] - normals[0],
            normal_v: normals[2] - normals[0],
            s: st.x,
            t: st.y,
            st_u: st_b - st,
            st_v: st_c - st,
            material,
            flags,
            ..Self::default()
        })
    }
}
