//! Björn Ottosson's OKLab, in which equal distances look about equally different.

use glam::{Mat3A, Vec3, Vec3A};

const TO_CONES: Mat3A = Mat3A::from_cols(
    Vec3A::new(0.412_221_47, 0.211_903_5, 0.088_302_46),
    Vec3A::new(0.536_332_54, 0.680_699_5, 0.281_718_84),
    Vec3A::new(0.051_445_99, 0.107_396_96, 0.629_978_7),
);
const TO_LAB: Mat3A = Mat3A::from_cols(
    Vec3A::new(0.210_454_26, 1.977_998_5, 0.025_904_04),
    Vec3A::new(0.793_617_8, -2.428_592_2, 0.782_771_77),
    Vec3A::new(-0.004_072_05, 0.450_593_7, -0.808_675_77),
);
/// Two thirds of a float's exponent bias, which dividing its bits by three takes away.
const CUBE_ROOT_BIAS: u32 = 0x2a51_37a0;
const FAINTEST: f32 = 1e-12;

/// Linear light as lightness (x), and the two axes of hue.
#[inline]
pub fn oklab(colour: Vec3) -> Vec3 {
    (TO_LAB * cube_root(TO_CONES * Vec3A::from(colour))).into()
}

/// A third of a float's bits is its cube root within 4%, and each of Newton's steps squares that error. This is
/// several times as fast as the system's, and gives the same bits on every one.
#[inline]
fn cube_root(value: Vec3A) -> Vec3A {
    let value = value.max(Vec3A::splat(FAINTEST));
    let mut root = value.map(|value| f32::from_bits(value.to_bits() / 3 + CUBE_ROOT_BIAS));
    for _ in 0..2 {
        root = (root + root + value / (root * root)) * (1.0 / 3.0);
    }
    root
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_primaries_have_their_published_values() {
        assert!(oklab(Vec3::ONE).abs_diff_eq(Vec3::X, 1e-4));
        assert!(oklab(Vec3::splat(0.125)).abs_diff_eq(Vec3::X * 0.5, 1e-4));
        assert!(oklab(Vec3::X).abs_diff_eq(Vec3::new(0.62796, 0.22486, 0.12585), 1e-4));
        assert!(oklab(Vec3::Z).abs_diff_eq(Vec3::new(0.45201, -0.03246, -0.31153), 1e-4));
    }
}
