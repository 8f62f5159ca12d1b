//! Sixteen values at a time: a pixel's samples, a fan of rays, or a chunk of triangles.
//!
//! Everything is inlined into one function for each instruction set, chosen at run time. Closures would
//! break that chain, so the kernels use plain loops.

pub use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use glam::Vec3;

pub type Floats<S> = f32x16<S>;
pub type Words<S> = u32x16<S>;
pub type Mask<S> = mask32x16<S>;

/// The column and row of each lane in a 4 x 4 grid.
pub const COLUMNS: [f32; 16] = [0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3.];
pub const ROWS: [f32; 16] = [0., 0., 0., 0., 1., 1., 1., 1., 2., 2., 2., 2., 3., 3., 3., 3.];

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::splat(simd, value)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32; 16]) -> Floats<S> {
    Floats::load_array_ref(simd, values)
}

/// One bit for each lane.
#[inline(always)]
pub fn bits<S: Simd>(mask: Mask<S>) -> u32 {
    mask.to_bitmask() as u32
}

#[inline(always)]
pub fn mask<S: Simd>(simd: S, bits: u32) -> Mask<S> {
    Mask::from_bitmask(simd, bits.into())
}

/// The lanes whose bit is set.
pub struct Each(pub u32);

impl Iterator for Each {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize & 15)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

/// The first of the `left` lanes' values, and the lanes that share it, which leave `left`.
#[inline(always)]
pub fn next_group<S: Simd>(values: Words<S>, left: &mut u32) -> Option<(u32, u32)> {
    let value = values.as_array()[Each(*left).next()?];
    let group = bits(values.simd_eq(value)) & *left;
    *left &= !group;
    Some((value, group))
}

/// `base` to the power `exponent`, for a base in 0..=1, to about four digits.
#[inline(always)]
pub fn power<S: Simd>(base: Floats<S>, exponent: Floats<S>) -> Floats<S> {
    // log2 by the series of atanh, on a mantissa between √½ and √2.
    let shifted: Words<S> = base.max(1e-30).to_bits() + (0x3f80_0000 - 0x3f35_04f3);
    let whole = (shifted >> 23).cast_signed().to_float::<Floats<S>>() - 127.0;
    let mantissa = Floats::from_bits((shifted & 0x007f_ffff) + 0x3f35_04f3);
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let series = (z * z).mul_add(0.595_78, 0.961_59).mul_add(z * z, 2.885_39);
    let log = (z.mul_add(series, whole) * exponent).max(-120.0).min(0.0);
    let floor = log.floor();
    let rest = log - floor;
    let scale = (floor + 127.0).to_int::<fearless_simd::i32x16<S>>().cast_unsigned() << 23;
    rest.mul_add(0.078_02, 0.226_07).mul_add(rest, 0.695_83).mul_add(rest, 1.0) * Floats::from_bits(scale)
}

/// Sixteen vectors.
#[derive(Clone, Copy)]
pub struct Vectors<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub z: Floats<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, v: Vec3) -> Self {
        Self { x: splat(simd, v.x), y: splat(simd, v.y), z: splat(simd, v.z) }
    }

    #[inline(always)]
    pub fn load(simd: S, rows: &[[f32; 16]; 3]) -> Self {
        Self { x: load(simd, &rows[0]), y: load(simd, &rows[1]), z: load(simd, &rows[2]) }
    }

    #[inline(always)]
    pub fn to_rows(self) -> [[f32; 16]; 3] {
        [self.x.to_array(), self.y.to_array(), self.z.to_array()]
    }

    /// `base + u · along_u + v · along_v`.
    #[inline(always)]
    pub fn interpolate(base: Vec3, along_u: Vec3, along_v: Vec3, u: Floats<S>, v: Floats<S>) -> Self {
        Self {
            x: v.mul_add(along_v.x, u.mul_add(along_u.x, base.x)),
            y: v.mul_add(along_v.y, u.mul_add(along_u.y, base.y)),
            z: v.mul_add(along_v.z, u.mul_add(along_u.z, base.z)),
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<S> {
        self.z.mul_add(other.z, self.y.mul_add(other.y, self.x * other.x))
    }

    /// `self · v + addend`.
    #[inline(always)]
    pub fn dot_add(self, v: Vec3, addend: impl SimdInto<Floats<S>, S>) -> Floats<S> {
        self.z.mul_add(v.z, self.y.mul_add(v.y, self.x.mul_add(v.x, addend)))
    }

    #[inline(always)]
    pub fn cross(self, o: Self) -> Self {
        Self { x: self.y * o.z - self.z * o.y, y: self.z * o.x - self.x * o.z, z: self.x * o.y - self.y * o.x }
    }

    #[inline(always)]
    pub fn scale(self, factor: Floats<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }

    /// `self · factor + addend`.
    #[inline(always)]
    pub fn scale_add(self, factor: Floats<S>, addend: Self) -> Self {
        Self {
            x: self.x.mul_add(factor, addend.x),
            y: self.y.mul_add(factor, addend.y),
            z: self.z.mul_add(factor, addend.z),
        }
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        self.scale(self.dot(self).max(1e-20).sqrt().recip())
    }

    /// Takes the lanes of `mask` from `new`.
    #[inline(always)]
    pub fn set(&mut self, mask: Mask<S>, new: Self) {
        *self = Self { x: mask.select(new.x, self.x), y: mask.select(new.y, self.y), z: mask.select(new.z, self.z) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn power_follows_the_standard_library() {
        for exponent in [0.0, 1.0, 4.0, 50.0, 1000.0] {
            for base in (1..=1000).map(|step| step as f32 / 1000.0) {
                let ours = fearless_simd::dispatch!(fearless_simd::Level::new(), simd =>
                    power(splat(simd, base), splat(simd, exponent)).to_array()[0]);
                assert!((ours - base.powf(exponent)).abs() < 3e-4, "{base}^{exponent} = {ours}");
            }
        }
    }
}
