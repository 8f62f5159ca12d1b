//! The game's palette and colour ramps, and sRGB by table.

use super::Swatches;
use crate::scene::{Region, srgb_to_linear};
use serde::Deserialize;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// Where the twelve shades of the first, second and third colour start.
pub const REMAP_WINDOWS: [u8; 3] = [243, 202, 46];
const GREYS: RangeInclusive<u8> = 10..=21;

#[derive(Deserialize)]
struct Tables {
    rgb: Vec<[u8; 3]>,
    colours: Vec<Ramp>,
}

#[derive(Deserialize)]
struct Ramp {
    name: String,
    ramp: [u8; 12],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/palette.json")).expect("the embedded palette is valid")
});

/// The sRGB colour of each of the game's 256 indices. Index 0 is transparent.
pub fn game_palette() -> &'static [[u8; 3]] {
    &TABLES.rgb
}

/// One of the 56 colours that a player can pick.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colour(usize);

impl Colour {
    /// The colour with the game's name for it, such as `bordeaux_red`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|colour| colour.name() == name)
    }

    /// All of them, in the game's order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TABLES.colours.len()).map(Self)
    }

    /// The game's name for it.
    pub fn name(self) -> &'static str {
        &TABLES.colours[self.0].name
    }

    /// Its twelve palette indices, dark to light.
    pub fn ramp(self) -> [u8; 12] {
        TABLES.colours[self.0].ramp
    }
}

/// What each index becomes under a first, second and third colour. A window with no colour is left alone.
pub fn remap_table(colours: [Option<Colour>; 3]) -> [u8; 256] {
    let mut map: [u8; 256] = std::array::from_fn(|index| index as u8);
    for (first, colour) in REMAP_WINDOWS.into_iter().zip(colours) {
        if let Some(colour) = colour {
            map[first.into()..][..12].copy_from_slice(&colour.ramp());
        }
    }
    map
}

/// What each region may be drawn with. With a `third_colour`, the yellows that it replaces are not ordinary.
pub fn game_swatches(third_colour: bool) -> &'static [Swatches] {
    fn build(third_colour: bool) -> [Swatches; 7] {
        let rgb = |index: u8| game_palette()[usize::from(index)];
        let own = |ranges: &[RangeInclusive<u8>]| {
            Swatches::new(ranges.iter().cloned().flatten().map(|index| (index, rgb(index))))
        };
        let window = |first: u8| Swatches::new((first..=first + 11).zip(GREYS.map(rgb)));
        Region::ALL.map(|region| match region {
            Region::Ordinary if third_colour => own(&[10..=45, 58..=201, 214..=226, 240..=242]),
            Region::Ordinary => own(&[10..=201, 214..=226, 240..=242]),
            Region::Remap1 | Region::Remap2 | Region::Remap3 => window(REMAP_WINDOWS[region as usize - 1]),
            Region::Greyscale => own(&[GREYS, 226..=226, 240..=242]),
            Region::Peep => own(&[10..=10, 106..=117]),
            Region::Chain => own(&[1..=1]),
        })
    }
    static BOTH: LazyLock<[[Swatches; 7]; 2]> = LazyLock::new(|| [false, true].map(build));
    &BOTH[usize::from(third_colour)]
}

pub static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|value| srgb_to_linear(value as f32 / 255.0)));

/// Linear light, rounded to 8-bit sRGB.
#[inline]
pub fn to_srgb8(linear: f32) -> u8 {
    const STEPS: usize = 4096;
    /// The least light that rounds past each value, and the value at the start of each step. No step holds two bounds.
    static TABLES: LazyLock<([f32; 256], [u8; STEPS + 1])> = LazyLock::new(|| {
        let bounds: [f32; 256] = std::array::from_fn(|value| srgb_to_linear((value as f32 + 0.5) / 255.0));
        (bounds, std::array::from_fn(|step| bounds.partition_point(|&bound| bound <= step as f32 / STEPS as f32) as u8))
    });
    let (bounds, starts) = &*TABLES;
    let start = starts[((linear * STEPS as f32) as usize).min(STEPS)];
    start.saturating_add((linear >= bounds[usize::from(start)]).into())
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
