//! Palettes as people keep them.

use super::Palette;
use crate::error::{Place, Problem, Result};
use crate::input::{Blob, extension, json_problem};
use serde_json::Value;
use std::path::Path;

type Entries = Vec<[u8; 3]>;

impl Palette {
    /// Takes `game`, `true_color`, or a file: a JSON list of `#RRGGBB` or 12-bit `0RGB`, a GIMP `.gpl`, or an indexed PNG.
    pub fn load(name: impl AsRef<Path>) -> Result<Self> {
        match name.as_ref().to_str().and_then(Self::built_in) {
            Some(palette) => Ok(palette),
            None => Self::parse(&Blob::read(name.as_ref())?),
        }
    }

    pub(crate) fn parse(file: &Blob) -> Result<Self> {
        let entries = match extension(&file.path).as_str() {
            "json" => from_json(&file.text()),
            "gpl" => from_gimp(&file.text()),
            "png" => from_png(&file.bytes),
            _ => Err(Problem::error("this kind of palette cannot be read")
                .with_fix("use `game`, `true_color`, or a .json, .gpl or .png file")),
        };
        let palette = Self::Own(entries.map_err(|problem| problem.in_file(&file.path))?);
        palette.check_size().map_err(|problem| problem.in_file(&file.path))?;
        Ok(palette)
    }
}

fn from_json(text: &str) -> Result<Entries, Problem> {
    const FIX: &str = "write \"#RRGGBB\", or a number up to 4095";
    let Value::Array(items) = serde_json::from_str(text).map_err(|error| json_problem(text, &error))? else {
        return Err(Problem::error("this is not a JSON list of colours").with_fix(FIX));
    };
    let entry = |(index, item): (usize, &Value)| {
        let bad = || Problem::error(format!("entry {index}, {:.30}, is not a colour", item.to_string())).with_fix(FIX);
        json_colour(item).ok_or_else(bad)
    };
    items.iter().enumerate().map(entry).collect()
}

fn json_colour(item: &Value) -> Option<[u8; 3]> {
    let Some(text) = item.as_str() else { return twelve_bit(item.as_u64()?) };
    let digits = text.trim_start_matches(['#', '$']).trim_start_matches("0x");
    let value = u64::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some([16, 8, 0].map(|shift| (value >> shift) as u8)),
        3 | 4 => twelve_bit(value),
        _ => None,
    }
}

/// `0RGB`, with each digit doubled: F becomes FF.
fn twelve_bit(value: u64) -> Option<[u8; 3]> {
    (value <= 0xfff).then(|| [8, 4, 0].map(|shift| (value >> shift & 0xf) as u8 * 0x11))
}

fn from_gimp(text: &str) -> Result<Entries, Problem> {
    const HEADINGS: [&str; 5] = ["#", "GIMP Palette", "Name:", "Columns:", "Channels:"];
    let mut entries = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() || HEADINGS.iter().any(|heading| line.starts_with(heading)) {
            continue;
        }
        let channels: Option<Vec<u8>> = line.split_whitespace().take(3).map(|word| word.parse::<u8>().ok()).collect();
        match channels.as_deref() {
            Some(&[red, green, blue]) => entries.push([red, green, blue]),
            _ => return Err(Problem::error("a colour is three numbers from 0 to 255").at(Place::new(text, number, 1))),
        }
    }
    Ok(entries)
}

fn from_png(bytes: &[u8]) -> Result<Entries, Problem> {
    let damaged = |_| Problem::error("this is not a PNG, or it is damaged").with_fix("save it again");
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().map_err(damaged)?;
    match &reader.info().palette {
        Some(palette) => Ok(palette.as_chunks().0.into()),
        None => Err(Problem::error("this PNG has no palette").with_fix("save it in indexed mode")),
    }
}
