//! The colour of a pixel's sixteen samples. Twin of `shaders/shade.wgsl`.

use super::caster::Points;
use super::{Resident, occlusion, texture};
use crate::scene::LightKind;
use crate::trace::lanes::*;
use crate::trace::sampling::{DARK, DIM, FAINTEST_LIGHT, PIXEL_RAYS_LOG2, flag};
use crate::trace::stage::Stage;
use crate::trace::view::{NO_SHADOW, OWN_SHADOW, View};
use glam::Vec3;

/// Where sixteen samples fell.
pub struct Hits<S: Simd> {
    pub triangle: Words<S>,
    pub u: Floats<S>,
    pub v: Floats<S>,
}

/// The sum of the `used` samples' colours.
#[inline(always)]
pub fn shade<S: Simd>(
    stage: &Stage,
    resident: &Resident,
    view: &View,
    eye: Vec3,
    hits: &Hits<S>,
    used: u32,
    seed: u32,
) -> Vec3 {
    let Hits { triangle, u, v } = *hits;
    let simd = u.simd;
    let (zero, nothing) = (splat(simd, 0.0), Vectors::splat(simd, Vec3::ZERO));

    // A pixel spans few triangles and fewer materials: visiting each once beats gathering for every lane.
    let mut points = Points { position: nothing, facing: nothing, normal: nothing };
    let (mut st, mut material, mut quadrant) = ([zero; 2], Words::splat(simd, 0), Words::splat(simd, 0));
    let mut left = used;
    while let Some((index, lanes)) = next_group(triangle, &mut left) {
        let (surface, lanes) = (&stage.surfaces[index as usize], mask(simd, lanes));
        points.position.set(lanes, Vectors::interpolate(surface.corner, surface.edge_u, surface.edge_v, u, v));
        points.facing.set(lanes, Vectors::splat(simd, surface.facing));
        points.normal.set(lanes, Vectors::interpolate(surface.normal, surface.normal_u, surface.normal_v, u, v));
        let [s, t] = texture::coordinates(surface, u, v);
        st = [lanes.select(s, st[0]), lanes.select(t, st[1])];
        material = lanes.select(Words::splat(simd, surface.material), material);
        quadrant = lanes.select(occlusion::quadrant(surface, u, v), quadrant);
    }
    points.normal = points.normal.normalize();

    let (mut diffuse, mut specular, mut ambient, mut exponent) = (nothing, nothing, nothing, zero);
    let (mut left, mut occluding) = (used, 0);
    while let Some((index, lanes)) = next_group(material, &mut left) {
        let finish = &stage.finishes[index as usize];
        occluding |= if finish.flags & flag::NO_AO == 0 { lanes } else { 0 };
        let mut colour = Vectors::splat(simd, finish.diffuse);
        if finish.flags & flag::TEXTURED != 0 {
            let texels = texture::texels(stage, index, st);
            colour = Vectors {
                x: colour.x * texture::channel(texels, 0),
                y: colour.y * texture::channel(texels, 1),
                z: colour.z * texture::channel(texels, 2),
            };
        }
        if finish.flags & flag::GREY != 0 {
            let grey = colour.x.max(colour.y).max(colour.z);
            colour = Vectors { x: grey, y: grey, z: grey };
        }
        let lanes = mask(simd, lanes);
        diffuse.set(lanes, colour);
        specular.set(lanes, Vectors::splat(simd, finish.specular));
        ambient.set(lanes, Vectors::splat(simd, finish.ambient));
        exponent = lanes.select(splat(simd, finish.exponent), exponent);
    }

    let (mut lit, mut highlight, mut traced, mut shadowed) = (zero, zero, 0, 0);
    let towards_eye = points.normal.dot_add(eye, 0.0);
    for lamp in &view.lamps {
        let cosine = points.normal.dot_add(lamp.direction, 0.0);
        let is_specular = lamp.kind == LightKind::Specular as u32;
        let mut amount = if is_specular {
            power((cosine * towards_eye).mul_add(2.0, -lamp.direction.dot(eye)), exponent)
        } else if lamp.kind == LightKind::Hemi as u32 {
            cosine.mul_add(0.5, 0.5)
        } else {
            cosine.max(0.0)
        } * lamp.strength;
        if lamp.shadow != NO_SHADOW {
            if lamp.shadow == OWN_SHADOW {
                (traced, shadowed) = (0, 0);
            }
            let shown = if is_specular { amount * specular.x.max(specular.y).max(specular.z) } else { amount };
            let active = bits(shown.abs().simd_gt(FAINTEST_LIGHT)) & used & !traced;
            if active != 0 {
                shadowed |= resident.caster.occluded(&points.rays(
                    Vectors::splat(simd, lamp.direction),
                    stage.lift,
                    active,
                    true,
                ));
                traced |= active;
            }
            amount = mask(simd, shadowed).select(zero, amount);
        }
        if is_specular {
            highlight += amount;
        } else {
            lit += amount;
        }
    }

    let colour = diffuse.scale_add(lit, specular.scale_add(highlight, ambient));
    let mut open = mask(simd, used).select(splat(simd, 1.0), zero);
    if occluding != 0 {
        let share = match stage.patches {
            0 => {
                let brightness =
                    ((colour.x + colour.y + colour.z) * open).reduce_sum() / (3 * used.count_ones()) as f32;
                let fewer = u32::from(brightness < DIM) + u32::from(brightness < DARK);
                occlusion::open_share(stage, resident, &points, occluding, PIXEL_RAYS_LOG2 - fewer, seed)
            }
            _ => occlusion::baked(stage, resident, triangle, quadrant, occluding),
        };
        open = mask(simd, occluding).select(share, open);
    }
    let colour = colour.scale(open);
    Vec3::new(colour.x.reduce_sum(), colour.y.reduce_sum(), colour.z.reduce_sum())
}

/// One sample's normal on screen (x, y), and its depth.
pub fn geometry(stage: &Stage, view: &View, triangle: u32, u: f32, v: f32, depth: f32) -> Vec3 {
    let surface = &stage.surfaces[triangle as usize];
    let normal = (surface.normal + u * surface.normal_u + v * surface.normal_v).normalize_or_zero();
    Vec3::new(normal.dot(view.axes[0].normalize()), normal.dot(view.axes[1].normalize()), depth + view.origin.z)
}
