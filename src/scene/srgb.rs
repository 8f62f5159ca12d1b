//! Between 8-bit sRGB and linear light, by table.

use glam::Vec4;
use std::sync::LazyLock;

pub fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// The light of each 8-bit value.
pub static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|value| srgb_to_linear(value as f32 / 255.0)));

/// Linear light is cut into this many equal steps. They are so short that none holds two thresholds, and so a
/// look-up and one comparison round exactly.
const STEPS: usize = 4096;

struct Rounding {
    /// The least light that rounds past each value.
    thresholds: [f32; 256],
    /// The value at the start of each step.
    step_values: [u8; STEPS + 1],
}

static ROUNDING: LazyLock<Rounding> = LazyLock::new(|| {
    let thresholds: [f32; 256] = std::array::from_fn(|value| srgb_to_linear((value as f32 + 0.5) / 255.0));
    let value_at = |step: usize| thresholds.partition_point(|&threshold| threshold <= step as f32 / STEPS as f32) as u8;
    Rounding { step_values: std::array::from_fn(value_at), thresholds }
});

/// Linear light, rounded to 8-bit sRGB.
#[inline]
pub fn to_srgb8(linear: f32) -> u8 {
    let Rounding { thresholds, step_values } = &*ROUNDING;
    let value = step_values[((linear * STEPS as f32) as usize).min(STEPS)];
    value.saturating_add((linear >= thresholds[usize::from(value)]).into())
}

/// Linear light and alpha, as 8-bit sRGB and alpha.
pub fn encode_colour(colour: Vec4) -> [u8; 4] {
    [to_srgb8(colour.x), to_srgb8(colour.y), to_srgb8(colour.z), (colour.w * 255.0).round() as u8]
}

/// Undoes [`encode_colour`].
#[inline]
pub fn decode_colour([red, green, blue, alpha]: [u8; 4]) -> Vec4 {
    let [red, green, blue] = [red, green, blue].map(|value| LINEAR[usize::from(value)]);
    Vec4::new(red, green, blue, f32::from(alpha) / 255.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_srgb_table_rounds_as_the_formula_does() {
        for value in 0..255u8 {
            for (fraction, expected) in [(0.0, value), (0.49, value), (0.51, value + 1)] {
                assert_eq!(to_srgb8(srgb_to_linear((f32::from(value) + fraction) / 255.0)), expected);
            }
        }
        assert_eq!([-1.0, 1.0, 7.0, f32::NAN].map(to_srgb8), [0, 255, 255, 0]);
    }
}
