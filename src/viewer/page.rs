//! The page, and the data that it draws from.

use super::{GLASS_TINT, Preview, SHIRTS};
use crate::palette::{Colour, REMAP_WINDOWS, game_palette};
use base64::Engine;
use serde_json::json;
use std::io::Write;

/// With `objects`, each from [`Preview::to_json`], the page stands alone. Without, it asks its server for them.
pub(super) fn html(objects: Option<&[String]>) -> String {
    let colours: Vec<_> = Colour::all().map(|colour| json!({ "name": colour.name(), "ramp": colour.ramp() })).collect();
    let game = json!({ "palette": game_palette(), "colours": colours, "windows": REMAP_WINDOWS, "shirts": SHIRTS, "glass": GLASS_TINT });
    let objects = objects.map_or("null".into(), |objects| format!("[{}]", objects.join(",")));
    // Inside a script element, only `<` can end the data or start markup.
    let data = format!(r#"{{"game":{game},"objects":{objects}}}"#).replace('<', "\\u003c");
    let script = concat!(include_str!("page/paint.js"), include_str!("page/controls.js"), include_str!("page/main.js"));
    include_str!("page/index.html")
        .replace("/*STYLE*/", include_str!("page/style.css"))
        .replace("/*SCRIPT*/", script)
        .replacen("/*DATA*/", &data, 1)
}

impl Preview {
    /// One self-contained page; for several objects, a gallery.
    pub fn html(previews: &[Self]) -> String {
        html(Some(&previews.iter().map(Self::to_json).collect::<Vec<_>>()))
    }

    /// It holds no path: the page may be published.
    pub(super) fn to_json(&self) -> String {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        let pixels = self
            .cels
            .iter()
            .try_for_each(|cel| packer.write_all(&cel.bytes))
            .and_then(|()| packer.finish())
            .expect("it compresses into memory");
        let rects: Vec<_> =
            self.cels.iter().map(|cel| (cel.rect.x, cel.rect.y, cel.rect.width, cel.rect.height)).collect();
        let fields = (
            &self.title,
            &self.id,
            self.kind,
            &self.layout,
            self.palette.entries(),
            self.colours.map(Colour::name),
            self.partial,
            rects,
        );
        serde_json::to_string(&(fields, base64::prelude::BASE64_STANDARD.encode(pixels)))
            .expect("plain data serializes")
    }
}
