//! A scene in Embree, and the filter that lets rays through back faces and holes.

use super::library::{Embree, FilterArguments, Handle, Packet};
use crate::error::{Error, Result};
use crate::trace::cpu::caster::{Caster, Rays};
use crate::trace::cpu::texture;
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::sampling::flag;
use fearless_simd::{Level, dispatch, i32x16};
use glam::Vec3;
use std::sync::Arc;

/// Values of Embree's enumerations.
const TRIANGLES: u32 = 0;
const INDEX_BUFFER: u32 = 0;
const VERTEX_BUFFER: u32 = 1;
const UINT3: u32 = 0x5003;
const FLOAT3: u32 = 0x9003;
const QUICK_BUILD: u32 = 0;
const NO_ERROR: u32 = 0;
const OUT_OF_MEMORY: u32 = 4;

/// Past this many triangles, a tree that few rays meet is not worth building well.
const MOST_BUILT_WELL: usize = 100_000;
/// No triangle is widened by more than this share of its size.
const MOST_WIDENING: f32 = 0.002;

/// In a filter's arguments, which column each value starts in.
const RAY_DIRECTION: usize = 4;
const RAY_ID: usize = 10;
const RAY_COLUMNS: usize = 11;
const HIT_U: usize = 3;
const HIT_V: usize = 4;
const HIT_TRIANGLE: usize = 5;
const HIT_COLUMNS: usize = 6;

/// What the filter reads, through the geometry's user pointer.
struct FilterData {
    scene: Arc<FlatScene>,
    level: Level,
}

pub struct EmbreeCaster {
    embree: &'static Embree,
    handle: Handle,
    filter_data: Arc<FilterData>,
}

impl EmbreeCaster {
    pub fn new(embree: &'static Embree, scene: &Arc<FlatScene>) -> Result<Self> {
        let api = &embree.api;
        let count = scene.len();
        let filter_data = Arc::new(FilterData { scene: scene.clone(), level: scene.level });
        // SAFETY: each handle is used between its creation and release. Embree allocates the buffers with
        // the sizes asked for, and they are written only if it did. `filter_data` outlives the scene.
        unsafe {
            let caster = Self { embree, handle: (api.new_scene)(embree.device), filter_data };
            if count > MOST_BUILT_WELL && scene.patches == 0 {
                (api.set_scene_build_quality)(caster.handle, QUICK_BUILD);
            }
            let geometry = (api.new_geometry)(embree.device, TRIANGLES);
            let vertices =
                (api.set_new_geometry_buffer)(geometry, VERTEX_BUFFER, 0, FLOAT3, size_of::<Vec3>(), 3 * count);
            let indices = (api.set_new_geometry_buffer)(geometry, INDEX_BUFFER, 0, UINT3, size_of::<[u32; 3]>(), count);
            if !vertices.is_null() && !indices.is_null() {
                for triangle in 0..count as u32 {
                    vertices.cast::<[Vec3; 3]>().add(triangle as usize).write(widened(scene, triangle));
                    indices
                        .cast::<[u32; 3]>()
                        .add(triangle as usize)
                        .write([0, 1, 2].map(|corner| 3 * triangle + corner));
                }
                (api.set_geometry_user_data)(geometry, Arc::as_ptr(&caster.filter_data).cast());
                (api.set_geometry_occluded_filter)(geometry, filter);
                (api.commit_geometry)(geometry);
                (api.attach_geometry)(caster.handle, geometry);
            }
            (api.release_geometry)(geometry);
            (api.commit_scene)(caster.handle);
            let cause = match (api.get_device_error)(embree.device) {
                NO_ERROR => return Ok(caster),
                OUT_OF_MEMORY => "it ran out of memory".into(),
                code => format!("it could not build the scene (error {code})"),
            };
            Err(Error::Backend { backend: "embree", cause })
        }
    }
}

/// Neighbours that overlap a little leave no crack, and cost a seventh less than Embree's robust mode.
fn widened(scene: &FlatScene, triangle: u32) -> [Vec3; 3] {
    let corners @ [a, b, c] = scene.corners(triangle);
    let middle = (a + b + c) / 3.0;
    let height = (b - a).cross(c - a).length() / a.distance(b);
    let widening = (3.0 * scene.slack / height).min(MOST_WIDENING);
    corners.map(|corner| corner + (corner - middle) * widening)
}

impl Drop for EmbreeCaster {
    fn drop(&mut self) {
        // SAFETY: the scene is this caster's own, and is not used again.
        unsafe { (self.embree.api.release_scene)(self.handle) }
    }
}

impl Caster for EmbreeCaster {
    fn occluded(&self, rays: &Rays) -> u32 {
        dispatch!(self.filter_data.level, simd => {
            let mut packet = Packet {
                origin: rays.origin,
                near: [0.0; 16],
                direction: rays.direction,
                time: [0.0; 16],
                far: [f32::INFINITY; 16],
                mask: [u32::MAX; 16],
                id: std::array::from_fn(|lane| lane as u32),
                flags: [0; 16],
                valid: mask(simd, rays.active).to_vector().to_array(),
            };
            // SAFETY: the scene is committed, and belongs to this library.
            unsafe { self.embree.occluded16(self.handle, &mut packet, rays.coherent) };
            // Embree marks a blocked ray with a negative length.
            bits(load(simd, &packet.far).simd_lt(0.0))
        })
    }
}

/// Rays and hits come as columns of `width` values. A hit is turned down by clearing its flag in `valid`.
unsafe extern "C" fn filter(arguments: *const FilterArguments) {
    // SAFETY: Embree passes `width` validity flags, at least this many columns of rays and of hits, and the
    // user pointer that `EmbreeCaster::new` gave it.
    unsafe {
        let FilterArguments { valid, user, rays, hits, width, .. } = *arguments;
        let width = width as usize;
        let valid = std::slice::from_raw_parts_mut(valid, width);
        let rays = std::slice::from_raw_parts(rays, RAY_COLUMNS * width);
        let hits = std::slice::from_raw_parts(hits, HIT_COLUMNS * width);
        let data = &*user.cast::<FilterData>();
        reject_back_faces(data.level, valid, &rays[RAY_DIRECTION * width..], hits);
        if data.scene.flags & flag::CUT_OUT != 0 {
            reject_holes(data, valid, &rays[RAY_ID * width..], hits);
        }
    }
}

/// `directions` and `normals` each begin with three columns.
#[inline(always)]
fn reject_back_faces(level: Level, valid: &mut [i32], directions: &[f32], normals: &[f32]) {
    let width = valid.len();
    if let Ok(valid) = <&mut [i32; 16]>::try_from(&mut *valid)
        && let Some(directions) = directions.as_chunks().0.first_chunk()
        && let Some(normals) = normals.as_chunks().0.first_chunk()
    {
        dispatch!(level, simd => {
            let is_front = Vectors::load(simd, directions).dot(Vectors::load(simd, normals)).simd_lt(0.0);
            *valid = is_front.select(i32x16::load_array_ref(simd, valid), i32x16::splat(simd, 0)).to_array();
        });
        return;
    }
    // An Embree that was built for an older processor splits the packet.
    for (lane, valid) in valid.iter_mut().enumerate() {
        let along: f32 = (0..3).map(|axis| directions[axis * width + lane] * normals[axis * width + lane]).sum();
        *valid &= -i32::from(along < 0.0);
    }
}

/// A ray's id is its lane in the whole packet.
fn reject_holes(FilterData { scene, level }: &FilterData, valid: &mut [i32], ids: &[f32], hits: &[f32]) {
    let width = valid.len();
    for (lane, valid) in valid.iter_mut().enumerate().filter(|(_, valid)| **valid != 0) {
        let [u, v, triangle] = [HIT_U, HIT_V, HIT_TRIANGLE].map(|column| hits[column * width + lane]);
        let triangle = triangle.to_bits();
        if scene.surface(triangle).flags & flag::CUT_OUT == 0 {
            continue;
        }
        let open =
            dispatch!(*level, simd => texture::lets_light_through(scene, triangle, splat(simd, u), splat(simd, v)));
        if open >> (ids[lane].to_bits() % 16) & 1 != 0 {
            *valid = 0;
        }
    }
}
