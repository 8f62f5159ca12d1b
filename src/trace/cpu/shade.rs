//! The colour of a pixel's sixteen samples. Twin of `shaders/shade.wgsl`.
//!
//! A pixel spans few materials. So where the shader looks each sample's up, this visits each distinct one once, and
//! fills in the lanes that have it.

use super::caster::Points;
use super::interaction::{Hits, Interaction, Interactions, vertex_colours};
use super::lit_scene::LitScene;
use super::maps::{MapView, PixelPoints};
use super::{occlusion, relief, texture};
use crate::scene::{LightKind, Pixel};
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::material::{DIFFUSE_MAP, EMISSION_MAP};
use crate::trace::sampling::{DARK, DIM, FAINTEST_LIGHT, PIXEL_RAYS_LOG2, flag};
use crate::trace::surface::Surface;
use crate::trace::view::{NO_SHADOW, OWN_SHADOW, View, ViewLight};
use glam::Vec3;

/// One view of one scene, and its light.
pub struct Stage<'a> {
    pub scene: &'a LitScene,
    pub view: View,
    /// It points at the camera.
    pub eye: Vec3,
    /// One for each light that has a shadow of its own. With none, rays are cast.
    pub shadow_maps: Vec<MapView<'a>>,
    /// Whether its pixels leave points for a sweep.
    pub occludes_later: bool,
}

/// What lasts from one pixel to the next.
pub struct Scratch<'a, S: Simd> {
    pub interactions: Interactions<S>,
    pub waiting: &'a mut PixelPoints,
}

/// A pixel that is to be shaded. Its colour is `weight` times the sum of the `used` samples.
#[derive(Clone, Copy)]
pub struct PixelToShade<S: Simd> {
    pub hits: Hits<S>,
    pub used: u32,
    pub weight: f32,
    /// The material that owns it.
    pub owner: u32,
    pub seed: u32,
    /// In its frame.
    pub index: usize,
}

#[derive(Clone, Copy)]
pub struct Shaded {
    pub colour: Vec3,
    /// See [`Pixel::unlit_tag`]. Zero unless the owner is `MIXED`.
    pub unlit_tag: u32,
}

/// What their materials say of them.
struct Reflectance<S: Simd> {
    diffuse: Vectors<S>,
    specular: Vectors<S>,
    ambient: Vectors<S>,
    emission: Vectors<S>,
    exponent: Floats<S>,
    /// The lanes that take ambient occlusion.
    occludable: u32,
}

/// What only some scenes have. The rest are shaded by a copy of the code that has no trace of it.
const EXTRAS: u32 = flag::VERTEX_COLOURS | flag::EMISSIVE | flag::UNLIT | flag::NORMAL_MAPPED | flag::MIXED;

#[inline(always)]
pub fn shade_pixel<S: Simd>(stage: &Stage, pixel: &PixelToShade<S>, scratch: &mut Scratch<S>) -> Shaded {
    if stage.scene.flat.flags & EXTRAS == 0 {
        shade::<S, false>(stage, pixel, scratch)
    } else {
        shade_with_extras(stage, *pixel, scratch)
    }
}

#[inline(never)]
fn shade_with_extras<S: Simd>(stage: &Stage, pixel: PixelToShade<S>, scratch: &mut Scratch<S>) -> Shaded {
    pixel.hits.u.simd.vectorize(
        #[inline(always)]
        || shade::<S, true>(stage, &pixel, scratch),
    )
}

#[inline(always)]
fn shade<S: Simd, const HAS_EXTRAS: bool>(stage: &Stage, pixel: &PixelToShade<S>, scratch: &mut Scratch<S>) -> Shaded {
    let PixelToShade { ref hits, used, weight, owner, seed, index } = *pixel;
    let simd = hits.u.simd;
    let scene = stage.scene;
    let interaction = scratch.interactions.at(&scene.flat, stage.eye, hits);
    let reflectance = reflectance::<S, HAS_EXTRAS>(&scene.flat, hits, &interaction, used);
    let colour = if HAS_EXTRAS {
        // Occlusion takes the normals as they were.
        let normal =
            relief::mapped_normals(&scene.flat, hits.triangle, interaction.points.normal, interaction.st, used);
        direct_light(stage, &Points { normal, ..interaction.points }, &reflectance, used)
    } else {
        direct_light(stage, &interaction.points, &reflectance, used)
    };

    let zero = splat(simd, 0.0);
    let mut share = mask(simd, used).select(splat(simd, 1.0), zero);
    let occludable = reflectance.occludable;
    if occludable != 0 && stage.occludes_later {
        scratch.waiting.add(index, &interaction.points, colour.scale(splat(simd, weight)), occludable);
    } else if occludable != 0 {
        let unoccluded = if scene.flat.patches != 0 {
            occlusion::baked(scene, hits.triangle, interaction.quadrant, occludable)
        } else {
            let brightness = ((colour.x + colour.y + colour.z) * share).reduce_sum() / (3 * used.count_ones()) as f32;
            occlusion::unoccluded_share(scene, &interaction.points, occludable, pixel_rays_log2(brightness), seed)
        };
        share = mask(simd, occludable).select(unoccluded, share);
    }

    let mut sum = colour.scale(share).sum();
    let mut unlit_tag = 0;
    if HAS_EXTRAS {
        sum += reflectance.emission.sum();
        if scene.flat.materials[owner as usize].flags & flag::MIXED != 0 {
            let owned = bits(interaction.material.simd_eq(owner)) & used;
            unlit_tag = Pixel::unlit_tag(unlit_colour(&reflectance, if owned == 0 { used } else { owned }));
        }
    }
    Shaded { colour: sum * weight, unlit_tag }
}

/// The mean over `lanes`.
#[inline(always)]
fn unlit_colour<S: Simd>(reflectance: &Reflectance<S>, lanes: u32) -> Vec3 {
    let simd = reflectance.exponent.simd;
    let share = mask(simd, lanes).select(splat(simd, 1.0 / lanes.count_ones() as f32), splat(simd, 0.0));
    reflectance.diffuse.scale_add(share, reflectance.emission.scale(share)).sum()
}

#[inline(always)]
fn reflectance<S: Simd, const HAS_EXTRAS: bool>(
    scene: &FlatScene,
    hits: &Hits<S>,
    interaction: &Interaction<S>,
    used: u32,
) -> Reflectance<S> {
    let simd = interaction.material.simd;
    let nothing = Vectors::splat(simd, Vec3::ZERO);
    let mut all = Reflectance {
        diffuse: nothing,
        specular: nothing,
        ambient: nothing,
        emission: nothing,
        exponent: splat(simd, 0.0),
        occludable: 0,
    };
    let vertex_colour = if HAS_EXTRAS { vertex_colours(scene, hits, used) } else { nothing };
    let mut pending = used;
    while let Some(group) = next_group(interaction.material, &mut pending) {
        let material = &scene.materials[group.value as usize];
        let mut diffuse = Vectors::splat(simd, material.diffuse);
        let mut emission = nothing;
        let is_grey = material.flags & flag::GREY != 0 && material.diffuse == Vec3::splat(material.diffuse.x);
        if material.flags & flag::TEXTURED != 0 && is_grey && material.flags & flag::VERTEX_COLOURS == 0 {
            diffuse = diffuse.scale(texture::brightest_channel(scene, group.value, DIFFUSE_MAP, interaction.st));
        } else if material.flags & flag::TEXTURED != 0 {
            diffuse = diffuse.times(texture::texture_colour(scene, group.value, DIFFUSE_MAP, interaction.st));
        }
        if HAS_EXTRAS {
            diffuse = diffuse.times(vertex_colour);
            if material.flags & flag::UNLIT != 0 {
                emission = std::mem::replace(&mut diffuse, nothing);
            } else if material.flags & flag::EMISSIVE != 0 {
                let map = texture::texture_colour(scene, group.value, EMISSION_MAP, interaction.st);
                emission = Vectors::splat(simd, material.emission).times(map);
            }
        }
        if material.flags & flag::GREY != 0 {
            diffuse = grey(diffuse);
            emission = grey(emission);
        }
        if material.flags & flag::NO_AO == 0 {
            all.occludable |= group.lanes;
        }
        let lanes = mask(simd, group.lanes);
        all.diffuse.set(lanes, diffuse);
        all.specular.set(lanes, Vectors::splat(simd, material.specular));
        all.ambient.set(lanes, Vectors::splat(simd, material.ambient));
        all.emission.set(lanes, emission);
        all.exponent = lanes.select(splat(simd, material.exponent), all.exponent);
    }
    all
}

#[inline(always)]
fn grey<S: Simd>(colour: Vectors<S>) -> Vectors<S> {
    let brightest = colour.largest();
    Vectors { x: brightest, y: brightest, z: brightest }
}

/// What one light adds where nothing shadows it. A highlight is Phong's.
#[inline(always)]
fn light_amount<S: Simd>(
    light: &ViewLight,
    normal: Vectors<S>,
    eye: Vec3,
    towards_eye: Floats<S>,
    exponent: Floats<S>,
) -> Floats<S> {
    let cosine = normal.dot_with(light.direction);
    let amount = if light.kind == LightKind::Specular as u32 {
        power((cosine * towards_eye).mul_add(2.0, -light.direction.dot(eye)), exponent)
    } else if light.kind == LightKind::Hemi as u32 {
        cosine.mul_add(0.5, 0.5)
    } else {
        cosine.max(0.0)
    };
    amount * light.strength
}

/// The colour under all the lights, before occlusion.
#[inline(always)]
fn direct_light<S: Simd>(stage: &Stage, points: &Points<S>, reflectance: &Reflectance<S>, used: u32) -> Vectors<S> {
    let Stage { view, eye, .. } = stage;
    let simd = reflectance.exponent.simd;
    let zero = splat(simd, 0.0);
    let towards_eye = points.normal.dot_with(*eye);
    let mut lit = zero;
    let (plain_lights, other_lights) = view.lights.split_at(view.plain_lights);
    for light in plain_lights {
        lit = points.normal.dot_with(light.direction).max(0.0).mul_add(light.strength, lit);
    }
    let mut highlight = zero;
    let mut maps = stage.shadow_maps.iter();
    // Of the last light that has shadow rays of its own.
    let mut map = None;
    let mut traced = 0;
    let mut shadowed = 0;
    for light in other_lights {
        let is_specular = light.kind == LightKind::Specular as u32;
        let mut amount = light_amount(light, points.normal, *eye, towards_eye, reflectance.exponent);
        if light.shadow == OWN_SHADOW {
            map = maps.next();
            traced = 0;
            shadowed = 0;
        }
        if light.shadow != NO_SHADOW {
            let shown = if is_specular { amount * reflectance.specular.largest() } else { amount };
            let active = bits(shown.abs().simd_gt(FAINTEST_LIGHT)) & used & !traced;
            if active != 0 {
                if let Some(map) = map {
                    shadowed = map.blocks(points.position, points.facing);
                    traced = ALL_LANES;
                } else {
                    let rays =
                        points.parallel_rays(Vectors::splat(simd, light.direction), stage.scene.flat.lift, active);
                    shadowed |= stage.scene.caster().occluded(&rays);
                    traced |= active;
                }
            }
            amount = mask(simd, shadowed).select(zero, amount);
        }
        if is_specular {
            highlight += amount;
        } else {
            lit += amount;
        }
    }
    reflectance.diffuse.scale_add(lit, reflectance.specular.scale_add(highlight, reflectance.ambient))
}

/// The occlusion rays from each sample of a pixel with this mean `brightness`, as a power of two.
#[inline(always)]
fn pixel_rays_log2(brightness: f32) -> u32 {
    PIXEL_RAYS_LOG2 - u32::from(brightness < DIM) - u32::from(brightness < DARK)
}

/// One sample's normal on screen (x, y), and its depth.
pub fn geometry(surface: &Surface, view: &View, u: f32, v: f32, depth: f32) -> Vec3 {
    let normal = (surface.normal + u * surface.normal_u + v * surface.normal_v).normalize_or_zero();
    let [right, down, _] = view.projection.axes;
    Vec3::new(normal.dot(right.normalize()), normal.dot(down.normalize()), depth + view.zero_depth)
}
