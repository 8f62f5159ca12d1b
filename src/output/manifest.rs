//! `sprites.json`: each sprite's size and offsets, in the form that `openrct2 sprite build` takes.

use super::images_dat::Encoding;
use super::images_dat::Entry;
use serde::Serialize;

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

pub fn png_name(index: usize) -> String {
    format!("{index:04}.png")
}

/// One sprite to a line. `stamp` is JSON, and is kept under `x7gpu`.
pub fn encode(entries: &[Entry], with_pngs: bool, stamp: Option<&str>) -> Vec<u8> {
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
