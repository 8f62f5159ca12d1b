//! The page, and the data that it draws from.

use super::object::{GLASS_OPACITY, GLASS_SHADE, Preview, SHIRTS};
use crate::format::seal;
use crate::kinds::Kind;
use crate::palette::{Colour, REMAP_WINDOWS, game_palette};
use crate::picture::{Bitmap, Rect};
use crate::plan::Layout;
use base64::Engine;
use serde::Serialize;
use serde_json::json;
use std::io::Write;

const SCRIPT: &str =
    concat!(include_str!("page/paint.js"), include_str!("page/controls.js"), include_str!("page/main.js"));

/// One self-contained page; for several objects, a gallery. Its seal is not yet signed.
pub fn standalone_page(previews: &[Preview]) -> String {
    let objects: Vec<String> = previews.iter().map(object_json).collect();
    format!("{}<!-- {} -->\n", page(&format!("[{}]", objects.join(","))), seal::UNSIGNED)
}

/// The page that asks its server for the objects.
pub fn live_page() -> String {
    page("null")
}

fn page(objects: &str) -> String {
    let colours: Vec<_> = Colour::all().map(|colour| json!({ "name": colour.name(), "ramp": colour.ramp() })).collect();
    let game = json!({
        "palette": game_palette(),
        "colours": colours,
        "windows": REMAP_WINDOWS,
        "shirts": SHIRTS,
        "glass": [json!(GLASS_OPACITY), json!(GLASS_SHADE)],
    });
    // Inside a script element, only `<` can end the data or start markup.
    let data = format!(r#"{{"game":{game},"objects":{objects}}}"#).replace('<', "\\u003c");
    include_str!("page/index.html")
        .replace("/*STYLE*/", include_str!("page/style.css"))
        .replace("/*SCRIPT*/", SCRIPT)
        .replacen("/*DATA*/", &data, 1)
}

/// It holds no path: the page may be published.
#[derive(Serialize)]
struct ObjectData<'a> {
    title: &'a str,
    id: &'a str,
    kind: Kind,
    layout: &'a Layout,
    palette: Option<&'a [[u8; 3]]>,
    colours: [&'static str; 3],
    partial: bool,
    /// Each image's x, y, width and height.
    rects: Vec<[i32; 4]>,
    /// Those of all the images, deflated, in Base64.
    pixels: String,
}

pub fn object_json(preview: &Preview) -> String {
    let numbers = |rect: Rect| [rect.x, rect.y, rect.width as i32, rect.height as i32];
    let data = ObjectData {
        title: &preview.title,
        id: &preview.id,
        kind: preview.kind,
        layout: &preview.layout,
        palette: preview.palette.entries(),
        colours: preview.colours.map(Colour::name),
        partial: preview.is_partial,
        rects: preview.images.iter().map(Bitmap::rect).map(numbers).collect(),
        pixels: base64::prelude::BASE64_STANDARD.encode(deflate(&preview.images).expect("it compresses into memory")),
    };
    serde_json::to_string(&data).expect("plain data serializes")
}

fn deflate(images: &[Bitmap]) -> std::io::Result<Vec<u8>> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    for image in images {
        encoder.write_all(&image.to_bytes())?;
    }
    encoder.finish()
}
