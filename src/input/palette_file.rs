//! Palettes as people keep them.

use super::{Blob, extension};
use crate::error::{Place, Problem, Result};
use crate::palette::Palette;
use serde_json::Value;
use std::path::Path;

impl Palette {
    /// `game` or `true_color`; `None` for any other name, which is a file's.
    pub(crate) fn built_in(name: &str) -> Option<Self> {
        match name {
            "game" => Some(Self::Game),
            "true_color" | "true_colour" => Some(Self::TrueColour),
            _ => None,
        }
    }

    /// Takes `game`, `true_color`, or a file: a JSON list of `#RRGGBB` or 12-bit `0RGB`, a GIMP `.gpl`, or an indexed PNG.
    pub fn load(name: impl AsRef<Path>) -> Result<Self> {
        name.as_ref().to_str().and_then(Self::built_in).map_or_else(|| Self::parse(&Blob::read(name.as_ref())?), Ok)
    }

    pub(crate) fn parse(file: &Blob) -> Result<Self> {
        let entries = match extension(&file.path).as_str() {
            "json" => from_json(&file.text()),
            "gpl" => from_gimp(&file.text()),
            "png" => from_png(&file.bytes),
            _ => Err(Problem::error("this kind of palette cannot be read")
                .with_fix("use `game`, `true_color`, or a .json, .gpl or .png file")),
        };
        let checked = entries.map(Self::Own).and_then(|palette| palette.check_size().map(|()| palette));
        Ok(checked.map_err(|problem| problem.in_file(&file.path))?)
    }

    pub(crate) fn check_size(&self) -> Result<(), Problem> {
        match self {
            Self::Own(entries) if !(2..=256).contains(&entries.len()) => {
                let cause = format!("a palette has 2 to 256 entries, not {}", entries.len());
                Err(Problem::error(cause).with_fix("its first stands for transparent"))
            }
            _ => Ok(()),
        }
    }
}

fn from_json(text: &str) -> Result<Vec<[u8; 3]>, Problem> {
    let items: Vec<Value> =
        serde_json::from_str(text).map_err(|error| Problem::error(format!("this is not a JSON list: {error}")))?;
    let twelve_bit = |value: u64| (value < 0x1000).then(|| [8, 4, 0].map(|shift| (value >> shift & 15) as u8 * 17));
    let colour = |item: &Value| match item.as_str() {
        Some(text) => {
            let digits = text.trim_start_matches(['#', '$']).trim_start_matches("0x");
            let value = u64::from_str_radix(digits, 16).ok()?;
            match digits.len() {
                6 => Some([16, 8, 0].map(|shift| (value >> shift) as u8)),
                3 | 4 => twelve_bit(value),
                _ => None,
            }
        }
        None => twelve_bit(item.as_u64()?),
    };
    let bad = |index, item: &Value| {
        Problem::error(format!("entry {index}, {:.30}, is not a colour", item.to_string()))
            .with_fix("write \"#RRGGBB\", or a number up to 4095")
    };
    items.iter().enumerate().map(|(index, item)| colour(item).ok_or_else(|| bad(index, item))).collect()
}

fn from_gimp(text: &str) -> Result<Vec<[u8; 3]>, Problem> {
    let is_entry = |line: &str| {
        !line.is_empty()
            && !["#", "GIMP Palette", "Name:", "Columns:", "Channels:"].iter().any(|start| line.starts_with(start))
    };
    let entry = |(number, line): (usize, &str)| {
        let values: Option<Vec<u8>> = line.split_whitespace().take(3).map(|word| word.parse().ok()).collect();
        values.and_then(|values| values.try_into().ok()).ok_or_else(|| {
            Problem::error("a colour is three numbers from 0 to 255").at(Place::new(text, number + 1, 1))
        })
    };
    text.lines().map(str::trim).enumerate().filter(|(_, line)| is_entry(line)).map(entry).collect()
}

fn from_png(bytes: &[u8]) -> Result<Vec<[u8; 3]>, Problem> {
    let reader = png::Decoder::new(std::io::Cursor::new(bytes))
        .read_info()
        .map_err(|error| Problem::error(format!("cannot read this PNG: {error}")))?;
    let palette = reader
        .info()
        .palette
        .as_ref()
        .ok_or_else(|| Problem::error("this PNG has no palette").with_fix("save it in indexed mode"))?;
    Ok(palette.as_chunks().0.into())
}
