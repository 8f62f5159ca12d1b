//! A scene as the flat arrays that every backend reads.
//!
//! It is centred and measured in pixels, so that no tolerance depends on the model's units. Its triangles are numbered
//! by role, and within each role in the order in which they were listed:
//!
//! ```text
//!   0                                   drawn
//!   │ instance 0 │ instance 1 │ …       │ masks …        │ ghosts …       │
//!   └──── starts ───────┘
//! ```
//!
//! The back of a face with [`Sides::Both`](crate::scene::Sides::Both) is one more triangle, unless it is inside a closed solid. So no backend has
//! to know of it, and each side has its own occlusion. Backs come after an instance's fronts, and so lose a tie.

use super::chunk::{Chunk, ChunkSpan};
use super::dedup::SceneAtRest;
use super::material::PackedMaterial;
use super::patches::{Baking, Usage, lay_patches};
use super::placed_mesh::{Origin, PlacedMesh, backs};
use super::sampling::{blend_layer, flag, sample_of};
use super::surface::{Surface, SurfaceRef};
use crate::limits;
use crate::scene::{Bounds, Instance, Role, Texture, Triangle, surface_numbers};
use fearless_simd::Level;
use glam::Vec3;
use indexmap::IndexSet;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// Finding a mesh's closed solids takes as long as drawing it a few dozen times.
const VIEWS_WORTH_CULLING: usize = 64;
/// Between these numbers of triangles, a scene keeps their surfaces only if its views have more samples than that. A few
/// views show few of them, and they would be half of its memory. With many views, it always keeps them.
const ALWAYS_STORED_SURFACES: usize = if cfg!(test) { 2000 } else { 100_000 };
const MOST_STORED_SURFACES: usize = if cfg!(test) { 5000 } else { 2_000_000 };
const VIEWS_WORTH_STORING: usize = 16;
/// The rounding error of a coordinate, as a share of its size; and the least that is allowed for, in pixels.
pub const RELATIVE_SLACK: f32 = 1e-6;
const LEAST_SLACK: f32 = 1e-4;
/// A ray starts this many times the slack off its surface.
const LIFT_PER_SLACK: f32 = 16.0;

const ROLES: [Role; 3] = [Role::Solid, Role::Mask, Role::Ghost];

pub struct FlatScene {
    /// By role: solid, mask and ghost. Neighbours share their corners to the bit.
    chunks: [Vec<Chunk>; 3],
    /// What closes each [opening](crate::scene::Openings).
    pub lids: Vec<Vec<Chunk>>,
    /// By role, the number of each instance's first triangle, and the one after the last instance's.
    starts: [Vec<usize>; 3],
    /// Around what each instance draws, in pixels from the model's origin.
    pub drawn_bounds: Vec<Bounds>,
    /// One of these two has an item for each triangle, and the other is empty.
    surfaces: Vec<Surface>,
    origins: Vec<Origin>,
    instances: Vec<PlacedMesh>,
    /// By their instance, and their number in its mesh.
    blended_surfaces: IndexSet<(usize, u32)>,
    pub materials: Vec<PackedMaterial>,
    /// Those of each material's `maps`.
    pub textures: Vec<[Option<Arc<Texture>>; 3]>,
    /// The corner colours of each triangle; or none, if no material takes them.
    pub colours: Vec<[[u8; 4]; 3]>,
    /// The flags of all its materials together.
    pub flags: u32,
    /// How many occlusion patches it has; none if occlusion is traced per pixel.
    pub patches: u32,
    /// The model's point that is this scene's origin.
    pub centre: Vec3,
    /// How far it extends from there.
    pub reach: f32,
    pub usage: Usage,
    /// Whether it knows which backs are hidden.
    culls_backs: bool,
    /// How much triangles are widened, so that rounding opens no crack between them.
    pub slack: f32,
    /// How far off its surface a ray starts.
    pub lift: f32,
    /// The instructions that work on it.
    pub level: Level,
}

impl FlatScene {
    pub fn new(source: &SceneAtRest, baking: Baking, level: Level) -> Self {
        let usage = source.usage;
        let radius = |bounds: &Bounds| bounds.size().length() * usage.scale / 2.0;
        let whole = Bounds::around(source.pose.iter().map(Instance::bounds));
        // A vast ghost of a floor must not cost the model its precision.
        let is_vast = radius(&whole) > limits::SPRITE_SIDE;
        let exact = if is_vast { Bounds::around(source.pose.iter().map(Instance::drawn_bounds)) } else { whole };
        let slack = (radius(&exact) * RELATIVE_SLACK).max(LEAST_SLACK);
        let mut scene = Self {
            chunks: Default::default(),
            lids: Vec::new(),
            starts: Default::default(),
            drawn_bounds: source.drawn_bounds_of_instances().collect(),
            surfaces: Vec::new(),
            origins: Vec::new(),
            instances: Vec::new(),
            blended_surfaces: IndexSet::new(),
            materials: Vec::new(),
            textures: Vec::new(),
            colours: Vec::new(),
            flags: 0,
            patches: 0,
            centre: exact.centre(),
            reach: radius(&whole),
            usage,
            culls_backs: usage.lit_views >= VIEWS_WORTH_CULLING,
            slack,
            lift: LIFT_PER_SLACK * slack,
            level,
        };
        scene.add_instances(&source.pose);
        if scene.culls_backs {
            scene.add_lids();
        }
        scene.add_triangles();
        let drawn = scene.drawn();
        scene.patches = scene.surfaces.get_mut(..drawn).map_or(0, |surfaces| lay_patches(surfaces, usage, baking));
        scene
    }

    /// Instances of one mesh in one role share their materials.
    fn add_instances(&mut self, pose: &[Instance]) {
        let mut first_materials = HashMap::new();
        for Instance { mesh, transform, role } in pose {
            let first_material = *first_materials.entry((Arc::as_ptr(mesh), *role)).or_insert_with(|| {
                for (index, material) in mesh.materials().iter().enumerate() {
                    self.materials.push(PackedMaterial::new(material, mesh.paint(index), *role, self.usage.blends));
                    self.textures.push(material.textures().map(|map| map.map(|map| map.image.clone())));
                }
                self.materials.len() - mesh.materials().len()
            });
            self.instances.push(PlacedMesh {
                mesh: mesh.clone(),
                matrix: transform.matrix * self.usage.scale,
                offset: (transform.position - self.centre) * self.usage.scale,
                role: *role,
                first_material,
                first_lid: 0,
            });
        }
        self.flags = self.materials.iter().fold(0, |all, material| all | material.flags);
    }

    fn add_lids(&mut self) {
        for placed in &mut self.instances {
            placed.first_lid = self.lids.len() as u32;
            self.lids.extend(placed.lids());
        }
    }

    /// Those with no area are left out.
    fn add_triangles(&mut self) {
        let count =
            self.instances.iter().map(|placed| placed.mesh.triangles().len() + backs(&placed.mesh).count()).sum();
        // Only a stored surface knows its layer.
        let needs_surfaces = self.usage.lit_views >= VIEWS_WORTH_STORING || self.flags & flag::BLENDED != 0;
        let samples = 16.0 * self.usage.lit_views as f32 * self.reach.powi(2);
        let most_stored = (samples as usize).clamp(ALWAYS_STORED_SURFACES, MOST_STORED_SURFACES);
        let stores_surfaces = count <= most_stored || needs_surfaces;
        if stores_surfaces {
            self.surfaces.reserve_exact(count);
        } else {
            self.origins.reserve_exact(count);
        }
        for role in ROLES {
            let mut chunks = Vec::with_capacity((count - self.len()).div_ceil(16));
            for instance in 0..self.instances.len() {
                let next = self.len();
                self.starts[role as usize].push(next);
                if stores_surfaces {
                    self.add_faces::<true>(instance, role, &mut chunks);
                } else {
                    self.add_faces::<false>(instance, role, &mut chunks);
                }
            }
            let next = self.len();
            self.starts[role as usize].push(next);
            chunks.shrink_to_fit();
            self.chunks[role as usize] = chunks;
        }
    }

    /// Those faces of one instance that have `role`. If no surfaces are stored, the compiler drops the work on them.
    fn add_faces<const STORES_SURFACES: bool>(&mut self, instance: usize, role: Role, chunks: &mut Vec<Chunk>) {
        let placed_mesh @ PlacedMesh { mesh, matrix, offset, first_material, .. } = &self.instances[instance];
        let materials = &self.materials[*first_material..][..mesh.materials().len()];
        if materials.iter().all(|material| material.role() != role) {
            return;
        }
        let place = Triangle::mapping(*matrix, *offset);
        let is_blended = materials.iter().any(|material| material.flags & flag::BLENDED != 0);
        let surface_numbers = if is_blended { surface_numbers(mesh.triangles()) } else { Vec::new() };
        let fronts = (0..mesh.triangles().len()).map(|index| (index, false));
        for (index, is_back) in fronts.chain(backs(mesh).map(|index| (index, true))) {
            let triangle = &mesh.triangles()[index];
            let material = &materials[triangle.material as usize];
            if material.role() != role {
                continue;
            }
            let origin = Origin { instance: instance as u32, triangle: index as u32, is_back };
            let placed = origin.side_of(place(triangle));
            let mut flags = material.flags;
            if flags & flag::BLENDED != 0 {
                let (number, _is_new) = self.blended_surfaces.insert_full((instance, surface_numbers[index]));
                flags |= blend_layer(number as u32, is_back) << flag::LAYER_SHIFT;
            }
            let Some(surface) = Surface::new(&placed, *first_material as u32 + triangle.material, flags) else {
                continue;
            };
            let sample = sample_of(self.surfaces.len() + self.origins.len(), material.flags);
            Chunk::push(chunks, placed.positions, sample, placed_mesh.back(index, self.culls_backs));
            if self.flags & flag::VERTEX_COLOURS != 0 {
                self.colours.push(placed.colours);
            }
            if STORES_SURFACES {
                self.surfaces.push(surface);
            } else {
                self.origins.push(origin);
            }
        }
    }

    pub fn chunks(&self, role: Role) -> &[Chunk] {
        &self.chunks[role as usize]
    }

    pub fn instance_count(&self) -> usize {
        self.instances.len()
    }

    pub fn is_solid(&self, instance: usize) -> bool {
        self.instances[instance].role == Role::Solid
    }

    /// The numbers of those triangles of the `instances` that have `role`.
    pub fn numbers(&self, instances: Range<usize>, role: Role) -> Range<usize> {
        let starts = &self.starts[role as usize];
        starts[instances.start]..starts[instances.end]
    }

    /// The same triangles.
    pub fn triangles_of(&self, instances: Range<usize>, role: Role) -> ChunkSpan<'_> {
        let first = self.starts[role as usize][0];
        let numbers = self.numbers(instances, role);
        ChunkSpan::new(self.chunks(role), numbers.start - first..numbers.end - first)
    }

    /// How many triangles it has.
    pub fn len(&self) -> usize {
        self.surfaces.len() + self.origins.len()
    }

    /// How many of them are drawn.
    pub fn drawn(&self) -> usize {
        self.starts[Role::Mask as usize][0]
    }

    #[inline(always)]
    pub fn surface(&self, triangle: u32) -> SurfaceRef<'_> {
        match self.surfaces.get(triangle as usize) {
            Some(stored) => SurfaceRef::Stored(stored),
            None => SurfaceRef::Made(self.surface_from_origin(triangle)),
        }
    }

    /// Empty if it keeps none.
    #[inline(always)]
    pub fn stored_surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    #[cold]
    #[inline(never)]
    pub fn make_surfaces(&self, triangles: [u32; 16]) -> Vec<Surface> {
        triangles.iter().map(|&triangle| *self.surface(triangle)).collect()
    }

    #[cold]
    #[inline(never)]
    fn surface_from_origin(&self, triangle: u32) -> Box<Surface> {
        let origin = self.origins[triangle as usize];
        let PlacedMesh { mesh, matrix, offset, first_material, .. } = &self.instances[origin.instance as usize];
        let placed = origin.side_of(Triangle::mapping(*matrix, *offset)(&mesh.triangles()[origin.triangle as usize]));
        let material = *first_material as u32 + placed.material;
        Box::new(Surface::new(&placed, material, self.materials[material as usize].flags).unwrap_or_default())
    }

    /// Starting with its longest edge.
    pub fn corners(&self, triangle: u32) -> [Vec3; 3] {
        let (chunk, lane) = self.chunk_and_lane(triangle);
        chunk.triangle(lane)
    }

    /// What a sample on it records.
    pub fn sample(&self, triangle: u32) -> u32 {
        let (chunk, lane) = self.chunk_and_lane(triangle);
        chunk.samples[lane]
    }

    /// Whether its back may be seen from anywhere.
    pub fn is_two_sided(&self, triangle: u32) -> bool {
        let (chunk, lane) = self.chunk_and_lane(triangle);
        chunk.two_sided >> lane & 1 != 0
    }

    fn chunk_and_lane(&self, triangle: u32) -> (&Chunk, usize) {
        let triangle = triangle as usize;
        let [_, solids_end, masks_end] = self.starts.each_ref().map(|starts| starts[0]);
        let (role, first) = match triangle {
            _ if triangle < solids_end => (Role::Solid, 0),
            _ if triangle < masks_end => (Role::Mask, solids_end),
            _ => (Role::Ghost, masks_end),
        };
        (&self.chunks[role as usize][(triangle - first) / 16], (triangle - first) % 16)
    }
}
