//! `sprites.json`: each sprite's size and offsets, in the form that `openrct2 sprite build` takes.

use super::images_dat::Encoding;
use super::images_dat::Entry;
use super::indexed_png;
use super::write::Output;
use rayon::prelude::*;
use serde::Serialize;
use std::path::Path;

#[derive(Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    x: i16,
    y: i16,
    width: usize,
    height: usize,
    /// Without it, the game's tool matches pixels by colour, and loses the remap windows.
    palette: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
}

pub const NAME: &str = "sprites.json";

fn png_name(index: usize) -> String {
    format!("{index:04}.png")
}

/// The PNGs if they are wanted, and then the manifest. `stamp` is JSON, and is kept under `x7gpu`.
pub fn files(folder: &Path, entries: &[Entry], with_pngs: bool, stamp: Option<&str>) -> Vec<Output> {
    let png = |(index, entry): (usize, &Entry)| Output {
        path: folder.join(png_name(index)),
        content: indexed_png::encode(&entry.sprite),
    };
    let mut files: Vec<Output> = entries.par_iter().enumerate().filter(|_| with_pngs).map(png).collect();
    files.push(Output { path: folder.join(NAME), content: encode(entries, with_pngs, stamp) });
    files
}

/// One sprite to a line.
fn encode(entries: &[Entry], with_pngs: bool, stamp: Option<&str>) -> Vec<u8> {
    let line = |(index, Entry { sprite, encoding }): (usize, &Entry)| {
        let line = Line {
            path: with_pngs.then(|| png_name(index)),
            x: sprite.x,
            y: sprite.y,
            width: sprite.width(),
            height: sprite.height(),
            palette: "keep",
            format: (*encoding == Encoding::Raw).then_some("raw"),
        };
        serde_json::to_string(&line).expect("plain data serializes")
    };
    let lines: Vec<String> = entries.iter().enumerate().map(line).collect();
    let stamp = stamp.map(|stamp| format!("  \"x7gpu\": {stamp},\n")).unwrap_or_default();
    format!("{{\n{stamp}  \"images\": [\n    {}\n  ]\n}}\n", lines.join(",\n    ")).into()
}
