//! The game's palette and colour ramps.

use super::Swatches;
use crate::picture::Sprite;
use crate::scene::Region;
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

impl Sprite {
    /// As the game paints it with a first, second and third colour. A window with no colour is left alone.
    pub fn recoloured(&self, colours: [Option<Colour>; 3]) -> Self {
        self.mapped(&remap_table(colours))
    }
}

/// What each region may be drawn with. With a `third_colour`, the yellows that it replaces are not ordinary.
pub fn game_swatches(third_colour: bool) -> &'static [Swatches] {
    fn build(third_colour: bool) -> [Swatches; 7] {
        let rgb = |index: u8| game_palette()[usize::from(index)];
        let fixed = |ranges: &[RangeInclusive<u8>]| {
            Swatches::new(ranges.iter().cloned().flatten().map(|index| (index, rgb(index))))
        };
        // A remap is shaded as a grey, and stored as that shade of its window.
        let window = |first: u8| Swatches::new((first..=first + 11).zip(GREYS.map(rgb)));
        Region::ALL.map(|region| match region {
            Region::Ordinary if third_colour => fixed(&[10..=45, 58..=201, 214..=226, 240..=242]),
            Region::Ordinary => fixed(&[10..=201, 214..=226, 240..=242]),
            Region::Remap1 | Region::Remap2 | Region::Remap3 => window(REMAP_WINDOWS[region as usize - 1]),
            Region::Greyscale => fixed(&[GREYS, 226..=226, 240..=242]),
            Region::Peep => fixed(&[10..=10, 106..=117]),
            Region::Chain => fixed(&[1..=1]),
        })
    }
    static BOTH: LazyLock<[[Swatches; 7]; 2]> = LazyLock::new(|| [false, true].map(build));
    &BOTH[usize::from(third_colour)]
}
