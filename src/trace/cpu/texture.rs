//! Colour and alpha that vary over a triangle: from the nearest texel, and from its corners.
//!
//! Twin of `shaders/texture.wgsl`.

use crate::scene::{Texture, Wrap, decode_colour};
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::material::{DIFFUSE_MAP, NORMAL_MAP, WRAP_BITS};
use crate::trace::sampling::{ALPHA_TOLERANCE, blend_threshold, flag};
use crate::trace::surface::Surface;
use fearless_simd::i32x16;

#[inline(always)]
fn wrapped<S: Simd>(coordinate: Floats<S>, wrap: u32, size: u32) -> i32x16<S> {
    let inside = if wrap == Wrap::Clamp as u32 {
        coordinate
    } else if wrap == Wrap::Mirror as u32 {
        (coordinate - (coordinate * 0.5).round_ties_even() * 2.0).abs()
    } else {
        coordinate - coordinate.floor()
    };
    (inside * size as f32).max(0.0).min(size as f32 - 1.0).to_int()
}

/// The texture coordinates at barycentrics `u`, `v`.
#[inline(always)]
pub fn coordinates<S: Simd>(surface: &Surface, u: Floats<S>, v: Floats<S>) -> [Floats<S>; 2] {
    [
        v.mul_add(surface.st_v.x, u.mul_add(surface.st_u.x, surface.s)),
        v.mul_add(surface.st_v.y, u.mul_add(surface.st_u.y, surface.t)),
    ]
}

/// `map` is one of the material's `maps`.
#[inline(always)]
fn texels<S: Simd>(scene: &FlatScene, material: u32, map: usize, [s, t]: [Floats<S>; 2]) -> Words<S> {
    let packed = &scene.materials[material as usize].maps[map];
    let Some(texture) = &scene.textures[material as usize][map] else { return Words::splat(s.simd, u32::MAX) };
    let column = wrapped(s, packed.wrap % (1 << WRAP_BITS), packed.width);
    let row = wrapped(t, packed.wrap >> WRAP_BITS, packed.height);
    gather(&texture.texels, (row * packed.width as i32 + column).cast_unsigned())
}

/// In linear light. It is white if the material has no such `map`.
#[inline(always)]
pub fn texture_colour<S: Simd>(scene: &FlatScene, material: u32, map: usize, st: [Floats<S>; 2]) -> Vectors<S> {
    let texels = texels(scene, material, map, st);
    Vectors { x: channel(texels, 0), y: channel(texels, 1), z: channel(texels, 2) }
}

/// The largest of its three channels, which takes a third of the work.
#[inline(always)]
pub fn brightest_channel<S: Simd>(scene: &FlatScene, material: u32, map: usize, st: [Floats<S>; 2]) -> Floats<S> {
    let texels = texels(scene, material, map, st);
    channel((texels & 0xff).max((texels >> 8) & 0xff).max((texels >> 16) & 0xff), 0)
}

/// What the normal map holds, from -1 to 1.
#[inline(always)]
pub fn direction<S: Simd>(scene: &FlatScene, material: u32, st: [Floats<S>; 2]) -> Vectors<S> {
    let texels = texels(scene, material, NORMAL_MAP, st);
    let [x, y, z] = [byte(texels, 0), byte(texels, 1), byte(texels, 2)];
    Vectors { x: x.mul_add(2.0 / 255.0, -1.0), y: y.mul_add(2.0 / 255.0, -1.0), z: z.mul_add(2.0 / 255.0, -1.0) }
}

#[inline(always)]
fn byte<S: Simd>(texels: Words<S>, index: u32) -> Floats<S> {
    ((texels >> (8 * index)) & 0xff).cast_signed().to_float()
}

/// The blend of a triangle's corner colours, in linear light.
#[inline(always)]
pub fn vertex_colour<S: Simd>(scene: &FlatScene, triangle: u32, u: Floats<S>, v: Floats<S>) -> Vectors<S> {
    let [a, b, c] = scene.colours[triangle as usize].map(|colour| decode_colour(colour).truncate());
    Vectors::interpolate(a, b - a, c - a, u, v)
}

/// One channel in linear light, to five digits.
#[inline(always)]
fn channel<S: Simd>(texels: Words<S>, index: u32) -> Floats<S> {
    let value = byte(texels, index);
    // x^2.4 is x² times a polynomial fitted to (√x)^0.8.
    let x = value.mul_add(1.0 / (255.0 * 1.055), 0.055 / 1.055);
    let root = x.sqrt();
    let mut fitted = splat(x.simd, 0.088_14);
    for coefficient in [-0.371_122, 0.674_013, -0.749_104, 1.320_528, 0.037_544] {
        fitted = fitted.mul_add(root, coefficient);
    }
    value.simd_le(10.0).select(value * (1.0 / (255.0 * 12.92)), x * x * fitted)
}

#[inline(always)]
fn alpha<S: Simd>(scene: &FlatScene, triangle: u32, surface: &Surface, u: Floats<S>, v: Floats<S>) -> Floats<S> {
    let texels = texels(scene, surface.material, DIFFUSE_MAP, coordinates(surface, u, v));
    let opacity = scene.materials[surface.material as usize].opacity;
    let mut alpha = (texels >> Texture::ALPHA_SHIFT).cast_signed().to_float::<Floats<S>>() * (opacity / 255.0);
    if surface.flags & flag::VERTEX_ALPHA != 0 {
        let [a, b, c] = scene.colours[triangle as usize].map(|[.., alpha]| f32::from(alpha) / 255.0);
        alpha *= v.mul_add(c - a, u.mul_add(b - a, a));
    }
    alpha
}

/// The lanes in which the camera sees through a triangle that has `CUT_OUT`.
#[inline(always)]
pub fn holes<S: Simd>(scene: &FlatScene, triangle: u32, u: Floats<S>, v: Floats<S>) -> u32 {
    let surface = scene.surface(triangle);
    let threshold = if surface.flags & flag::BLENDED != 0 {
        load(u.simd, &std::array::from_fn(|lane| blend_threshold(surface.flags >> flag::LAYER_SHIFT, lane as u32)))
    } else {
        splat(u.simd, scene.materials[surface.material as usize].cutoff - ALPHA_TOLERANCE)
    };
    bits(alpha(scene, triangle, &surface, u, v).simd_lt(threshold))
}

/// The same for shadow and occlusion rays.
#[inline(always)]
pub fn lets_light_through<S: Simd>(scene: &FlatScene, triangle: u32, u: Floats<S>, v: Floats<S>) -> u32 {
    if scene.flags & flag::SHADOWLESS != 0 && scene.surface(triangle).flags & flag::SHADOWLESS != 0 {
        return ALL_LANES;
    }
    holes(scene, triangle, u, v)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn channels_decode_as_srgb() {
        for value in 0..=255 {
            let ours = fearless_simd::dispatch!(fearless_simd::Level::new(), simd => channel(Words::splat(simd, value << 8), 1).to_array()[0]);
            let exact = crate::scene::srgb_to_linear(value as f32 / 255.0);
            assert!((ours - exact).abs() <= 5e-5 * exact, "{value}: {ours} for {exact}");
        }
    }
}
