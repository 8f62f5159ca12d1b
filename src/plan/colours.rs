//! The game's colours, as configs name them.

use crate::config::{ColourName, Many};
use crate::error::{Problems, suggest};
use crate::palette::Colour;
use std::ops::RangeInclusive;

/// What the first, second and third remap regions are painted with. One with no colour is left alone.
pub(crate) type RemapColours = [Option<Colour>; 3];

pub(crate) fn colour(key: &str, ColourName(name): &ColourName, problems: &mut Problems) -> Option<Colour> {
    let colour = Colour::named(name);
    if colour.is_none() {
        let fix = suggest(name, Colour::all().map(Colour::name));
        problems.error(key, format!("the game has no colour `{name:.40}`"), fix);
    }
    colour
}

/// Colour presets, of which there must be an `allowed` number. A missing second or third colour is the first.
pub(crate) fn presets(
    key: &str,
    listed: &[Many<ColourName>],
    allowed: RangeInclusive<usize>,
    problems: &mut Problems,
) -> Vec<[Colour; 3]> {
    if !allowed.contains(&listed.len()) {
        let fix = format!("give {} to {}", allowed.start(), allowed.end());
        problems.error(key, format!("the game cannot take {} presets", listed.len()), fix);
    }
    let read = |(index, names): (usize, &Many<ColourName>)| preset(&format!("{key}[{index}]"), names, problems);
    listed.iter().enumerate().filter_map(read).collect()
}

fn preset(key: &str, names: &[ColourName], problems: &mut Problems) -> Option<[Colour; 3]> {
    if !(1..=3).contains(&names.len()) {
        let cause = format!("a preset has one to three colours, not {}", names.len());
        problems.error(key, cause, "write [body, trim, third]");
    }
    let read = |(place, name)| colour(&format!("{key}[{place}]"), name, problems);
    let colours: Vec<Colour> = names.iter().enumerate().filter_map(read).collect();
    let body = colours.first()?;
    Some([0, 1, 2].map(|place| *colours.get(place).unwrap_or(body)))
}

/// What previews are painted with.
pub(crate) fn first_preset(presets: &[[Colour; 3]]) -> RemapColours {
    presets.first().map_or([None; 3], |preset| preset.map(Some))
}
