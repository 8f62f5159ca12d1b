//! The colour of a pixel's sixteen samples. Twin of `shaders/shade.wgsl`, function for function.
//!
//! A pixel spans few triangles and fewer materials. So where the shader looks each sample's up, this visits each
//! distinct one once, and fills in the lanes that have it. That beats gathering for every lane.

use super::caster::Points;
use super::lit_scene::LitScene;
use super::{occlusion, relief, texture};
use crate::scene::{LightKind, Pixel};
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::material::{DIFFUSE_MAP, EMISSION_MAP};
use crate::trace::sampling::{DARK, DIM, FAINTEST_LIGHT, PIXEL_RAYS_LOG2, flag};
use crate::trace::surface::Surface;
use crate::trace::view::{NO_SHADOW, OWN_SHADOW, View, ViewLight};
use glam::Vec3;

/// Where sixteen samples fell.
#[derive(Clone, Copy)]
pub struct Hits<S: Simd> {
    pub triangle: Words<S>,
    pub u: Floats<S>,
    pub v: Floats<S>,
    /// The material that owns their pixel.
    pub owner: u32,
}

#[derive(Clone, Copy)]
pub struct Shaded {
    /// The sum over the samples.
    pub colour: Vec3,
    /// See [`Pixel::unlit_tag`]. Zero unless the owner is `MIXED`.
    pub unlit_tag: u32,
}

/// What their triangles say of them.
struct Interaction<S: Simd> {
    points: Points<S>,
    st: [Floats<S>; 2],
    vertex_colour: Vectors<S>,
    material: Words<S>,
    /// Where their baked occlusion is.
    quadrant: Words<S>,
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

/// Shades the `used` samples. `eye` points at the camera.
#[inline(always)]
pub fn shade_pixel<S: Simd>(scene: &LitScene, view: &View, eye: Vec3, hits: &Hits<S>, used: u32, seed: u32) -> Shaded {
    if scene.flat.flags & EXTRAS == 0 {
        shade::<S, false>(scene, view, eye, hits, used, seed)
    } else {
        shade_with_extras(scene, view, eye, *hits, used, seed)
    }
}

#[inline(never)]
fn shade_with_extras<S: Simd>(scene: &LitScene, view: &View, eye: Vec3, hits: Hits<S>, used: u32, seed: u32) -> Shaded {
    hits.u.simd.vectorize(
        #[inline(always)]
        || shade::<S, true>(scene, view, eye, &hits, used, seed),
    )
}

#[inline(always)]
fn shade<S: Simd, const HAS_EXTRAS: bool>(
    scene: &LitScene,
    view: &View,
    eye: Vec3,
    hits: &Hits<S>,
    used: u32,
    seed: u32,
) -> Shaded {
    let simd = hits.u.simd;
    let interaction = interaction::<S, HAS_EXTRAS>(&scene.flat, eye, hits, used);
    let reflectance = reflectance::<S, HAS_EXTRAS>(&scene.flat, &interaction, used);
    let colour = if HAS_EXTRAS {
        // Occlusion takes the normals as they were.
        let normal =
            relief::mapped_normals(&scene.flat, hits.triangle, interaction.points.normal, interaction.st, used);
        direct_light(scene, view, eye, &Points { normal, ..interaction.points }, &reflectance, used)
    } else {
        direct_light(scene, view, eye, &interaction.points, &reflectance, used)
    };

    let mut share = mask(simd, used).select(splat(simd, 1.0), splat(simd, 0.0));
    let occludable = reflectance.occludable;
    if occludable != 0 {
        let unoccluded = if scene.flat.patches != 0 {
            occlusion::baked(scene, hits.triangle, interaction.quadrant, occludable)
        } else {
            let brightness = ((colour.x + colour.y + colour.z) * share).reduce_sum() / (3 * used.count_ones()) as f32;
            occlusion::unoccluded_share(scene, &interaction.points, occludable, pixel_rays_log2(brightness), seed)
        };
        share = mask(simd, occludable).select(unoccluded, share);
    }

    let mut shaded = Shaded { colour: colour.scale(share).sum(), unlit_tag: 0 };
    if HAS_EXTRAS {
        shaded.colour += reflectance.emission.sum();
        if scene.flat.materials[hits.owner as usize].flags & flag::MIXED != 0 {
            let owned = bits(interaction.material.simd_eq(hits.owner)) & used;
            shaded.unlit_tag = Pixel::unlit_tag(unlit_colour(&reflectance, if owned == 0 { used } else { owned }));
        }
    }
    shaded
}

/// The mean over `lanes`.
#[inline(always)]
fn unlit_colour<S: Simd>(reflectance: &Reflectance<S>, lanes: u32) -> Vec3 {
    let simd = reflectance.exponent.simd;
    let share = mask(simd, lanes).select(splat(simd, 1.0 / lanes.count_ones() as f32), splat(simd, 0.0));
    reflectance.diffuse.scale_add(share, reflectance.emission.scale(share)).sum()
}

#[inline(always)]
fn interaction<S: Simd, const HAS_EXTRAS: bool>(
    scene: &FlatScene,
    eye: Vec3,
    hits: &Hits<S>,
    used: u32,
) -> Interaction<S> {
    let Hits { triangle, u, v, .. } = *hits;
    let simd = u.simd;
    let nothing = Vectors::splat(simd, Vec3::ZERO);
    let mut points = Points { position: nothing, facing: nothing, normal: nothing };
    let mut st = [splat(simd, 0.0); 2];
    let mut vertex_colour = Vectors::splat(simd, Vec3::ONE);
    let mut material = Words::splat(simd, 0);
    let mut quadrant = Words::splat(simd, 0);
    let mut pending = used;
    while let Some(group) = next_group(triangle, &mut pending) {
        let surface = scene.surface(group.value);
        let lanes = mask(simd, group.lanes);
        points.position.set(lanes, Vectors::interpolate(surface.corner, surface.edge_u, surface.edge_v, u, v));
        points.facing.set(lanes, Vectors::splat(simd, surface.facing));
        let is_turned = surface.is_turned(eye);
        points.normal.set(lanes, occlusion::normals(&surface, is_turned, u, v));
        let [s, t] = texture::coordinates(&surface, u, v);
        st = [lanes.select(s, st[0]), lanes.select(t, st[1])];
        if HAS_EXTRAS && surface.flags & flag::VERTEX_COLOURS != 0 {
            vertex_colour.set(lanes, texture::vertex_colour(scene, group.value, u, v));
        }
        material = lanes.select(Words::splat(simd, surface.material), material);
        quadrant = lanes.select(occlusion::quadrant(scene, &surface, is_turned, u, v), quadrant);
    }
    points.normal = points.normal.normalize();
    Interaction { points, st, vertex_colour, material, quadrant }
}

#[inline(always)]
fn reflectance<S: Simd, const HAS_EXTRAS: bool>(
    scene: &FlatScene,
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
    let mut pending = used;
    while let Some(group) = next_group(interaction.material, &mut pending) {
        let material = &scene.materials[group.value as usize];
        let mut diffuse = Vectors::splat(simd, material.diffuse);
        let mut emission = nothing;
        if material.flags & flag::TEXTURED != 0 {
            diffuse = diffuse.times(texture::texture_colour(scene, group.value, DIFFUSE_MAP, interaction.st));
        }
        if HAS_EXTRAS {
            diffuse = diffuse.times(interaction.vertex_colour);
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
    let cosine = normal.dot_add(light.direction, 0.0);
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
fn direct_light<S: Simd>(
    scene: &LitScene,
    view: &View,
    eye: Vec3,
    points: &Points<S>,
    reflectance: &Reflectance<S>,
    used: u32,
) -> Vectors<S> {
    let simd = reflectance.exponent.simd;
    let zero = splat(simd, 0.0);
    let towards_eye = points.normal.dot_add(eye, 0.0);
    let mut lit = zero;
    let mut highlight = zero;
    // Of the last light that has shadow rays of its own.
    let mut traced = 0;
    let mut shadowed = 0;
    for light in &view.lights {
        let is_specular = light.kind == LightKind::Specular as u32;
        let mut amount = light_amount(light, points.normal, eye, towards_eye, reflectance.exponent);
        if light.shadow == OWN_SHADOW {
            traced = 0;
            shadowed = 0;
        }
        if light.shadow != NO_SHADOW {
            let shown = if is_specular { amount * reflectance.specular.largest() } else { amount };
            let active = bits(shown.abs().simd_gt(FAINTEST_LIGHT)) & used & !traced;
            if active != 0 {
                let direction = Vectors::splat(simd, light.direction);
                shadowed |= scene.caster.occluded(&points.parallel_rays(direction, scene.flat.lift, active));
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
    Vec3::new(normal.dot(view.axes[0].normalize()), normal.dot(view.axes[1].normalize()), depth + view.origin.z)
}
