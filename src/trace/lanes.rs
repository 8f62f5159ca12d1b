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

/// One bit for each lane.
pub const ALL_LANES: u32 = 0xffff;
/// The column and row of each lane in a 4 x 4 grid.
pub const COLUMNS: [f32; 16] = [0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3.];
pub const ROWS: [f32; 16] = [0., 0., 0., 0., 1., 1., 1., 1., 2., 2., 2., 2., 3., 3., 3., 3.];

/// Whether sixteen lanes take more than one register. Skipping work is then worth a branch that is hard to predict.
#[inline(always)]
pub fn is_narrow<S: Simd>() -> bool {
    size_of::<S::f32s>() < size_of::<[f32; 16]>()
}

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

/// The lanes whose top bit is set. Selecting by it is one instruction.
#[inline(always)]
pub fn top_bit<S: Simd>(words: Words<S>) -> Mask<S> {
    words.cast_signed().simd_lt(0)
}

/// `values`, negated where `sign` is negative.
#[inline(always)]
pub fn flip_sign<S: Simd>(values: Floats<S>, sign: Floats<S>) -> Floats<S> {
    let [values, sign]: [Words<S>; 2] = [values.to_bits(), sign.to_bits()];
    Floats::from_bits(values ^ (sign & (1 << 31)))
}

/// The items at `indices`. One that is past the end gives the last.
#[inline(always)]
pub fn gather<S: Simd>(items: &[u32], indices: Words<S>) -> Words<S> {
    let last = items.len().checked_sub(1).expect("there is something to gather");
    let inside = indices.min(last.min(u32::MAX as usize) as u32).to_array();
    let mut found = [0; 16];
    for lane in 0..16 {
        // SAFETY: no index is past the last item. One test of all sixteen has taken the place of one for each.
        found[lane] = unsafe { *items.get_unchecked(inside[lane] as usize) };
    }
    Words::load_array(indices.simd, found)
}

/// The lowest lane whose bit is set.
#[inline(always)]
pub fn first_lane(lanes: u32) -> Option<usize> {
    (lanes != 0).then_some(lanes.trailing_zeros() as usize % 16)
}

/// Lanes that have one value.
pub struct Group {
    pub value: u32,
    pub lanes: u32,
}

/// The first of the `pending` lanes and those that share its value, which are then no longer pending.
#[inline(always)]
pub fn next_group<S: Simd>(values: Words<S>, pending: &mut u32) -> Option<Group> {
    let value = values.as_array()[first_lane(*pending)?];
    let lanes = bits(values.simd_eq(value)) & *pending;
    *pending &= !lanes;
    Some(Group { value, lanes })
}

/// `base` to the power `exponent`, for a base in 0..=1, to about four digits.
#[inline(always)]
pub fn power<S: Simd>(base: Floats<S>, exponent: Floats<S>) -> Floats<S> {
    // The logarithm is at most base − 1. Away from a highlight, that shows every lane to be nothing.
    if ((-base + 1.0) * exponent).simd_gt(14.0).all_true() {
        return splat(base.simd, 0.0);
    }
    exp2((log2(base.max(1e-30)) * exponent).max(-120.0).min(0.0))
}

/// How a float's bits are laid out.
const MANTISSA_BITS: u32 = 23;
const EXPONENT_BIAS: f32 = 127.0;

/// A float is its mantissa times a power of two. Taken between √½ and √2, the mantissa `m` is near enough to 1 for
/// three terms of log m = 2 atanh((m − 1) / (m + 1)).
#[inline(always)]
fn log2<S: Simd>(value: Floats<S>) -> Floats<S> {
    const ONE: u32 = 1f32.to_bits();
    const ROOT_HALF: u32 = std::f32::consts::FRAC_1_SQRT_2.to_bits();
    let shifted: Words<S> = value.to_bits() + (ONE - ROOT_HALF);
    let whole = (shifted >> MANTISSA_BITS).cast_signed().to_float::<Floats<S>>() - EXPONENT_BIAS;
    let mantissa = Floats::from_bits((shifted & ((1 << MANTISSA_BITS) - 1)) + ROOT_HALF);
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let series = (z * z).mul_add(0.595_78, 0.961_59).mul_add(z * z, 2.885_39);
    z.mul_add(series, whole)
}

/// The whole part goes straight into a float's exponent, and a cubic does the rest.
#[inline(always)]
fn exp2<S: Simd>(value: Floats<S>) -> Floats<S> {
    let whole = value.floor();
    let rest = value - whole;
    let scale = (whole + EXPONENT_BIAS).to_int::<fearless_simd::i32x16<S>>().cast_unsigned() << MANTISSA_BITS;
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

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.as_array()[lane], self.y.as_array()[lane], self.z.as_array()[lane])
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

    #[inline(always)]
    pub fn dot_with(self, v: Vec3) -> Floats<S> {
        self.z.mul_add(v.z, self.y.mul_add(v.y, self.x * v.x))
    }

    /// `self · v + addend`.
    #[inline(always)]
    pub fn dot_add(self, v: Vec3, addend: impl SimdInto<Floats<S>, S>) -> Floats<S> {
        self.z.mul_add(v.z, self.y.mul_add(v.y, self.x.mul_add(v.x, addend)))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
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

    /// Component by component.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }

    #[inline(always)]
    pub fn sum(self) -> Vec3 {
        Vec3::new(self.x.reduce_sum(), self.y.reduce_sum(), self.z.reduce_sum())
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        self.scale(self.dot(self).max(1e-20).sqrt().recip())
    }

    /// The largest of the three components.
    #[inline(always)]
    pub fn largest(self) -> Floats<S> {
        self.x.max(self.y).max(self.z)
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
