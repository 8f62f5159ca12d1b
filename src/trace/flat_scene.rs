//! A scene as the flat arrays that every backend reads.
//!
//! It is centred and measured in pixels, so that no tolerance depends on the model's units. Its triangles are numbered
//! by role, and within each role in the order in which they were listed:
//!
//! ```text
//!   0                                   drawn
//!   │ instance 0 │ instance 1 │ …       │ masks …        │ ghosts …       │
//!   └─ instance_starts ─┘
//! ```
//!
//! The back of a face with [`Sides::Both`] is one more triangle, unless it is inside a closed solid. So no backend has
//! to know of it, and each side has its own occlusion. Backs come after an instance's fronts, and so lose a tie.

use super::chunk::Chunk;
use super::dedup::SceneAtRest;
use super::material::PackedMaterial;
use super::patches::{Baking, Usage, lay_patches};
use super::sampling::{blend_layer, flag, sample_of};
use super::surface::{Surface, SurfaceRef};
use crate::limits;
use crate::scene::{Bounds, Instance, Mesh, Role, Sides, Texture, Triangle, surface_numbers};
use glam::{Mat3, Vec3};
use indexmap::IndexSet;
use std::collections::HashMap;
use std::sync::Arc;

/// Finding a mesh's closed solids takes as long as drawing it a few dozen times.
const VIEWS_WORTH_CULLING: usize = 64;
/// A scene with more triangles than this, and fewer views, keeps no surfaces. A few views show few of them, and they
/// would be half of its memory.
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
    pub chunks: [Vec<Chunk>; 3],
    /// The number after each role's last triangle.
    role_ends: [usize; 3],
    /// Where each instance's drawn triangles start, and where the last one's end.
    pub instance_starts: Vec<usize>,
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
    /// How much triangles are widened, so that rounding opens no crack between them.
    pub slack: f32,
    /// How far off its surface a ray starts.
    pub lift: f32,
}

/// Which triangle of which instance.
#[derive(Clone, Copy)]
struct Origin {
    instance: u32,
    triangle: u32,
    is_back: bool,
}

impl Origin {
    /// `placed` is its mesh's triangle.
    #[inline]
    fn side_of(self, placed: Triangle) -> Triangle {
        if self.is_back { placed.reversed() } else { placed }.longest_edge_first()
    }
}

/// The triangles whose backs are triangles of their own.
fn backs(mesh: &Mesh) -> impl Iterator<Item = usize> {
    let has_any = mesh.materials().iter().any(|material| material.sides == Sides::Both);
    let closed = if has_any { mesh.closed() } else { &[] };
    (0..closed.len()).filter(|&index| !closed[index] && mesh.material_of(&mesh.triangles()[index]).sides == Sides::Both)
}

/// An instance, and the map that takes it into the scene.
struct PlacedMesh {
    mesh: Arc<Mesh>,
    matrix: Mat3,
    offset: Vec3,
    first_material: usize,
}

impl FlatScene {
    pub fn new(source: &SceneAtRest, baking: Baking) -> Self {
        let usage = source.usage;
        let radius = |bounds: &Bounds| bounds.size().length() * usage.scale / 2.0;
        let whole = Bounds::around(source.pose.iter().map(Instance::bounds));
        // A vast ghost of a floor must not cost the model its precision.
        let is_vast = radius(&whole) > limits::SPRITE_SIDE;
        let exact = if is_vast { Bounds::around(source.pose.iter().map(Instance::drawn_bounds)) } else { whole };
        let slack = (radius(&exact) * RELATIVE_SLACK).max(LEAST_SLACK);
        let mut scene = Self {
            chunks: Default::default(),
            role_ends: [0; 3],
            instance_starts: Vec::new(),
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
            slack,
            lift: LIFT_PER_SLACK * slack,
        };
        scene.add_instances(&source.pose);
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
                first_material,
            });
        }
        self.flags = self.materials.iter().fold(0, |all, material| all | material.flags);
    }

    /// Those with no area are left out.
    fn add_triangles(&mut self) {
        let count =
            self.instances.iter().map(|placed| placed.mesh.triangles().len() + backs(&placed.mesh).count()).sum();
        // Only a stored surface knows its layer.
        let needs_surfaces = self.usage.lit_views >= VIEWS_WORTH_STORING || self.flags & flag::BLENDED != 0;
        let stores_surfaces = count <= MOST_STORED_SURFACES || needs_surfaces;
        if stores_surfaces {
            self.surfaces.reserve_exact(count);
        } else {
            self.origins.reserve_exact(count);
        }
        for role in ROLES {
            let mut chunks = Vec::with_capacity((count - self.len()).div_ceil(16));
            for instance in 0..self.instances.len() {
                if role == Role::Solid {
                    self.instance_starts.push(self.len());
                }
                self.add_faces(instance, role, stores_surfaces, &mut chunks);
            }
            chunks.shrink_to_fit();
            self.chunks[role as usize] = chunks;
            self.role_ends[role as usize] = self.len();
        }
        self.instance_starts.push(self.drawn());
    }

    /// Those faces of one instance that have `role`.
    fn add_faces(&mut self, instance: usize, role: Role, stores_surfaces: bool, chunks: &mut Vec<Chunk>) {
        let PlacedMesh { mesh, matrix, offset, first_material } = &self.instances[instance];
        let materials = &self.materials[*first_material..][..mesh.materials().len()];
        if materials.iter().all(|material| material.role() != role) {
            return;
        }
        let place = Triangle::mapping(*matrix, *offset);
        let closed = if self.usage.lit_views >= VIEWS_WORTH_CULLING { mesh.closed() } else { &[] };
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
            let shows_from_behind = mesh.material_of(triangle).sides == Sides::FrontFromBoth;
            Chunk::push(chunks, placed.positions, sample, shows_from_behind && closed.get(index) != Some(&true));
            if self.flags & flag::VERTEX_COLOURS != 0 {
                self.colours.push(placed.colours);
            }
            if stores_surfaces {
                self.surfaces.push(surface);
            } else {
                self.origins.push(origin);
            }
        }
    }

    /// How many triangles it has.
    pub fn len(&self) -> usize {
        self.surfaces.len() + self.origins.len()
    }

    /// How many of them are drawn.
    pub fn drawn(&self) -> usize {
        self.role_ends[Role::Solid as usize]
    }

    #[inline(always)]
    pub fn surface(&self, triangle: u32) -> SurfaceRef<'_> {
        match self.surfaces.get(triangle as usize) {
            Some(stored) => SurfaceRef::Stored(stored),
            None => SurfaceRef::Made(self.surface_from_origin(triangle)),
        }
    }

    #[cold]
    #[inline(never)]
    fn surface_from_origin(&self, triangle: u32) -> Box<Surface> {
        let origin = self.origins[triangle as usize];
        let PlacedMesh { mesh, matrix, offset, first_material } = &self.instances[origin.instance as usize];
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

    fn chunk_and_lane(&self, triangle: u32) -> (&Chunk, usize) {
        let triangle = triangle as usize;
        let [solids_end, masks_end, _] = self.role_ends;
        let (role, first) = match triangle {
            _ if triangle < solids_end => (Role::Solid, 0),
            _ if triangle < masks_end => (Role::Mask, solids_end),
            _ => (Role::Ghost, masks_end),
        };
        (&self.chunks[role as usize][(triangle - first) / 16], (triangle - first) % 16)
    }
}
