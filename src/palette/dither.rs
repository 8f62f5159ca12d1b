//! The ways to hide the gaps between a palette's shades.

/// How the gaps between shades are hidden. The ordered modes are anchored to the model's origin, so a
/// surface that does not move does not shimmer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "snake_case"))]
pub enum Dither {
    /// Ordered, with no visible pattern.
    #[default]
    BlueNoise,
    /// Ordered, in a chequer or cross-hatch.
    Bayer,
    /// Error diffusion.
    #[serde(alias = "true")]
    #[cfg_attr(feature = "cli", value(alias = "true"))]
    FloydSteinberg,
    /// The nearest shade.
    #[serde(alias = "false")]
    #[cfg_attr(feature = "cli", value(alias = "false"))]
    None,
}

/// The ranks 0 to 4095 of a 64 x 64 tile, made by void and cluster (Gaussian, σ = 1.5), as 16-bit little-endian numbers.
const BLUE_NOISE: &[u8; 8192] = include_bytes!("../../data/blue_noise.bin");

impl Dither {
    /// What an ordered mode adds to each 8-bit channel of pixel (x, y).
    #[inline]
    pub(super) fn offset(self, x: i32, y: i32) -> i32 {
        // 16 · ((rank + ½) / ranks − ½) is never a half, so it can be rounded before it is added.
        let rounded = |rank: i32, ranks: i32| (16 * rank + 8 + ranks / 2) / ranks - 8;
        match self {
            Self::BlueNoise => rounded(blue_noise_rank(x, y), 4096),
            Self::Bayer => rounded(bayer_rank(x, y), 64),
            Self::FloydSteinberg | Self::None => 0,
        }
    }

    /// Which half of the pixels an ordered mode puts (x, y) in.
    #[inline]
    pub(super) fn halves(self, x: i32, y: i32) -> Option<bool> {
        match self {
            Self::BlueNoise => Some(blue_noise_rank(x, y) < 2048),
            Self::Bayer => Some(bayer_rank(x, y) < 32),
            Self::FloydSteinberg | Self::None => None,
        }
    }
}

fn blue_noise_rank(x: i32, y: i32) -> i32 {
    u16::from_le_bytes(BLUE_NOISE.as_chunks().0[((y & 63) * 64 + (x & 63)) as usize]).into()
}

/// The 8 x 8 Bayer matrix: the bits of `x ^ y` and of `y`, interleaved and in reverse order.
fn bayer_rank(x: i32, y: i32) -> i32 {
    let mut rank = 0;
    for bit in 0..3 {
        let high = (x ^ y) >> bit & 1;
        let low = y >> bit & 1;
        rank = rank << 2 | high << 1 | low;
    }
    rank
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bayer_is_the_standard_matrix_on_both_sides_of_the_origin() {
        assert_eq!([0, 1, 2, 3].map(|x| bayer_rank(x, 0)), [0, 32, 8, 40]);
        assert_eq!([0, 1, 2, 3].map(|x| bayer_rank(x - 8, -7)), [48, 16, 56, 24]);
    }

    #[test]
    fn blue_noise_has_each_rank_once_and_no_clumps() {
        let mut ranks: Vec<i32> = (0..4096).map(|i| blue_noise_rank(i % 64, i / 64)).collect();
        ranks.sort();
        assert!(ranks.into_iter().eq(0..4096));
        // In white noise, the mean of a 4 x 4 window strays by about 900 somewhere in the tile.
        for i in 0..4096 {
            let mean = (0..16).map(|k| blue_noise_rank(i % 64 + k % 4, i / 64 + k / 4)).sum::<i32>() / 16;
            assert!((mean - 2048).abs() < 500, "{mean}");
        }
    }

    #[test]
    fn ordered_modes_leave_the_mean_alone() {
        for mode in [Dither::BlueNoise, Dither::Bayer] {
            assert_eq!((0..4096).map(|i| mode.offset(i % 64, i / 64)).sum::<i32>(), 0);
        }
    }
}
