//! Embree 3 or 4 as a caster. This folder holds all of the crate's foreign calls.

mod library;

use glam::Vec3;
pub use library::Embree;

use super::caster::{Caster, Rays};
use super::texture;
use crate::error::{Error, Result};
use crate::trace::lanes::*;
use crate::trace::sampling::flag;
use crate::trace::stage::Stage;
use fearless_simd::{Level, dispatch, i32x16};
use library::{FilterArguments, Handle, Packet};
use std::sync::Arc;

const TRIANGLES: u32 = 0;
const INDEX_BUFFER: u32 = 0;
const VERTEX_BUFFER: u32 = 1;
const UINT3: u32 = 0x5003;
const FLOAT3: u32 = 0x9003;
const QUICK_BUILD: u32 = 0;

pub struct EmbreeCaster {
    embree: Arc<Embree>,
    scene: Handle,
    /// The filter reads it through the geometry's user pointer.
    shared: Arc<(Arc<Stage>, Level)>,
}

impl EmbreeCaster {
    pub fn new(embree: &Arc<Embree>, stage: &Arc<Stage>) -> Result<Self> {
        let (api, count) = (&embree.api, stage.corners.len());
        // SAFETY: each handle is used between its creation and release. Embree allocates the buffers with
        // the sizes asked for, and they are written only if it did. `shared` outlives the scene.
        unsafe {
            let caster = Self {
                embree: embree.clone(),
                scene: (api.new_scene)(embree.device),
                shared: Arc::new((stage.clone(), Level::new())),
            };
            if count > 100_000 && stage.patches == 0 {
                (api.set_scene_build_quality)(caster.scene, QUICK_BUILD);
            }
            let geometry = (api.new_geometry)(embree.device, TRIANGLES);
            let vertices = (api.set_new_geometry_buffer)(geometry, VERTEX_BUFFER, 0, FLOAT3, 12, 3 * count);
            let indices = (api.set_new_geometry_buffer)(geometry, INDEX_BUFFER, 0, UINT3, 12, count);
            if !vertices.is_null() && !indices.is_null() {
                (0..count)
                    .for_each(|i| vertices.cast::<[Vec3; 3]>().add(i).write(widened(stage.corners[i], stage.slack)));
                (0..3 * count).for_each(|i| indices.cast::<u32>().add(i).write(i as u32));
                (api.set_geometry_user_data)(geometry, Arc::as_ptr(&caster.shared).cast());
                (api.set_geometry_occluded_filter)(geometry, filter);
                (api.commit_geometry)(geometry);
                (api.attach_geometry)(caster.scene, geometry);
            }
            (api.release_geometry)(geometry);
            (api.commit_scene)(caster.scene);
            match (api.get_device_error)(embree.device) {
                0 => Ok(caster),
                code => Err(Error::Backend {
                    backend: "embree",
                    cause: format!("it could not build the scene (error {code})"),
                }),
            }
        }
    }
}

/// Neighbours that overlap a little leave no crack, and cost a seventh less than Embree's robust mode.
fn widened([a, b, c]: [Vec3; 3], slack: f32) -> [Vec3; 3] {
    let (middle, height) = ((a + b + c) / 3.0, (b - a).cross(c - a).length() / a.distance(b));
    [a, b, c].map(|corner| corner + (corner - middle) * (3.0 * slack / height).min(0.002))
}

impl Drop for EmbreeCaster {
    fn drop(&mut self) {
        // SAFETY: the scene is this caster's own, and is not used again.
        unsafe { (self.embree.api.release_scene)(self.scene) }
    }
}

impl Caster for EmbreeCaster {
    fn occluded(&self, rays: &Rays) -> u32 {
        dispatch!(self.shared.1, simd => {
            let mut packet = Packet {
                origin: rays.origin,
                near: [0.0; 16],
                direction: rays.direction,
                time: [0.0; 16],
                far: [f32::INFINITY; 16],
                mask: [u32::MAX; 16],
                id: [0; 16],
                flags: [0; 16],
                valid: mask(simd, rays.active).to_vector().to_array(),
            };
            // SAFETY: the scene is committed, and belongs to this library.
            unsafe { self.embree.occluded16(self.scene, &mut packet, rays.coherent) };
            // Embree marks a blocked ray with a negative length.
            bits(load(simd, &packet.far).simd_lt(0.0))
        })
    }
}

/// Lets rays through back faces and holes. Rays and hits come as columns of `width` values.
unsafe extern "C" fn filter(arguments: *const FilterArguments) {
    // SAFETY: Embree passes `width` validity flags, at least 7 columns of rays and 6 of hits, and the
    // user pointer that `EmbreeCaster::new` gave it.
    let (valid, rays, hits, (stage, level)) = unsafe {
        let FilterArguments { valid, user, rays, hits, width, .. } = *arguments;
        let width = width as usize;
        let columns = |start: *const f32, count: usize| std::slice::from_raw_parts(start, count * width);
        (
            std::slice::from_raw_parts_mut(valid, width),
            columns(rays, 7),
            columns(hits, 6),
            &*user.cast::<(Arc<Stage>, Level)>(),
        )
    };
    let width = valid.len();
    let (direction, normal) = (&rays[4 * width..], &hits[..3 * width]);
    match (
        <&mut [i32; 16]>::try_from(&mut *valid),
        direction.as_chunks().0.first_chunk(),
        normal.as_chunks().0.first_chunk(),
    ) {
        (Ok(valid), Some(direction), Some(normal)) => dispatch!(*level, simd => {
            let faces_it = Vectors::load(simd, direction).dot(Vectors::load(simd, normal)).simd_lt(0.0);
            *valid = faces_it.select(i32x16::load_array_ref(simd, valid), i32x16::splat(simd, 0)).to_array();
        }),
        // An Embree built for an older processor splits the packet.
        _ => {
            for (lane, valid) in valid.iter_mut().enumerate() {
                let along: f32 = (0..3).map(|axis| direction[axis * width + lane] * normal[axis * width + lane]).sum();
                *valid &= -i32::from(along < 0.0);
            }
        }
    }

    if stage.flags & flag::CUT_OUT != 0 {
        for (lane, valid) in valid.iter_mut().enumerate().filter(|(_, valid)| **valid != 0) {
            let (u, v, triangle) = (hits[3 * width + lane], hits[4 * width + lane], hits[5 * width + lane].to_bits());
            if stage.surfaces[triangle as usize].flags & flag::CUT_OUT != 0
                && dispatch!(*level, simd => texture::holes(stage, triangle, splat(simd, u), splat(simd, v))) != 0
            {
                *valid = 0;
            }
        }
    }
}
