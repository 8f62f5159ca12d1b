//! One page of an atlas: its pictures, and its JSON.

use super::packing::PageLayout;
use crate::format::codec::File;
use crate::format::indexed_png;
use crate::picture::{Bitmap, Rect};
use crate::product::{Atlas, AtlasFrame};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

/// A page's JSON. Its members stay text: as a tree, a sheet of many small frames would take gigabytes.
#[derive(Serialize, Deserialize)]
pub struct PageJson {
    frames: Box<RawValue>,
    animations: Box<RawValue>,
    pub meta: IndexMap<String, Box<RawValue>>,
}

impl PageJson {
    pub fn set_meta(&mut self, key: &str, value: &impl Serialize) {
        self.meta.insert(key.into(), raw(value));
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec(self).expect("plain data serializes");
        bytes.push(b'\n');
        bytes
    }
}

fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("plain data serializes")
}

/// A JSON object whose members are made one at a time, as it is written.
fn raw_object<K: Serialize>(members: impl Iterator<Item = (K, Value)>) -> Box<RawValue> {
    let mut text = Vec::new();
    serde_json::Serializer::new(&mut text).collect_map(members).expect("plain data serializes");
    let text = String::from_utf8(text).expect("JSON is UTF-8");
    RawValue::from_string(text).expect("it was just written as JSON")
}

pub struct Page<'a> {
    pub atlas: &'a Atlas,
    pub number: usize,
    pub layout: &'a PageLayout,
}

impl Page<'_> {
    fn file_name(&self, ending: &str) -> String {
        if self.number == 0 { format!("atlas.{ending}") } else { format!("atlas-{}.{ending}", self.number) }
    }

    pub fn json_name(&self) -> String {
        self.file_name("json")
    }

    fn pass_name(&self, pass: &str) -> String {
        self.file_name(&format!("{pass}.png"))
    }

    fn placed_frames(&self) -> impl Iterator<Item = (&AtlasFrame, [usize; 2])> {
        self.atlas.frames[self.layout.frames.clone()].iter().zip(self.layout.corners.iter().copied())
    }

    /// Only as large as its frames need.
    pub fn rect(&self) -> Rect {
        let on_page =
            |(frame, [x, y]): (&AtlasFrame, [usize; 2])| Rect { x: x as i32, y: y as i32, ..frame.colour.rect() };
        self.placed_frames().map(on_page).fold(Rect::default(), Rect::union)
    }

    /// The colour picture, then one for each pass.
    pub fn pictures(&self) -> Vec<File> {
        let mut files = vec![self.paint(self.file_name("png"), self.atlas.palette.entries(), |frame| &frame.colour)];
        for (index, pass) in self.atlas.passes.iter().enumerate() {
            files.push(self.paint(self.pass_name(pass), None, |frame| &frame.passes[index]));
        }
        files
    }

    fn paint(&self, name: String, palette: Option<&[[u8; 3]]>, picture_of: impl Fn(&AtlasFrame) -> &Bitmap) -> File {
        let rect = self.rect();
        let mut canvas = vec![0; rect.area() * indexed_png::bytes_per_pixel(palette)];
        for (frame, corner) in self.placed_frames() {
            picture_of(frame).copy_into(&mut canvas, rect.width, corner);
        }
        File::signed(name, indexed_png::encode_with(rect.width, &canvas, palette))
    }

    pub fn json(&self) -> PageJson {
        let frames = self.placed_frames().map(|(frame, corner)| (frame.name(), describe(frame, corner)));
        let mut page = PageJson { frames: raw_object(frames), animations: self.animations(), meta: IndexMap::new() };
        let rect = self.rect();
        let passes: IndexMap<&str, String> =
            self.atlas.passes.iter().map(|&pass| (pass, self.pass_name(pass))).collect();
        page.set_meta("app", &"x7gpu");
        page.set_meta("version", &env!("CARGO_PKG_VERSION"));
        page.set_meta("image", &self.file_name("png"));
        page.set_meta("format", &"RGBA8888");
        page.set_meta("size", &json!({ "w": rect.width, "h": rect.height }));
        page.set_meta("scale", &"1");
        page.set_meta("passes", &passes);
        page
    }

    /// Those that start on this page, each with all of its frames.
    fn animations(&self) -> Box<RawValue> {
        let all = &self.atlas.frames;
        let starts = self.layout.frames.clone().filter(|&index| all[index].number == 0);
        raw_object(starts.map(|start| {
            let animation = &all[start].animation;
            let frames = all[start..].iter().take_while(|frame| frame.animation == *animation);
            (animation, frames.map(AtlasFrame::name).collect())
        }))
    }
}

fn describe(frame: &AtlasFrame, [x, y]: [usize; 2]) -> Value {
    let rect = frame.colour.rect();
    let canvas = frame.canvas;
    let pivot =
        json!({ "x": f64::from(-canvas.x) / canvas.width as f64, "y": f64::from(-canvas.y) / canvas.height as f64 });
    let mut entry = json!({
        "frame": { "x": x, "y": y, "w": rect.width, "h": rect.height },
        "rotated": false,
        "trimmed": true,
        "spriteSourceSize": { "x": rect.x - canvas.x, "y": rect.y - canvas.y, "w": rect.width, "h": rect.height },
        "sourceSize": { "w": canvas.width, "h": canvas.height },
        // Phaser reads one, and PixiJS the other.
        "pivot": pivot,
        "anchor": pivot,
        "duration": frame.milliseconds.round() as u64,
    });
    if let Some([near, far]) = frame.depth {
        entry["depth"] = json!({ "near": near, "far": far });
    }
    entry
}
