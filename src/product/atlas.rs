//! Named frames, not yet packed into pages.

use crate::palette::Palette;
use crate::picture::{Bitmap, Rect};

/// The frames of a sprite sheet.
#[derive(Debug, Clone)]
pub struct Atlas {
    /// The frames of each animation follow one another, in order.
    pub frames: Vec<AtlasFrame>,
    /// Of each frame's `colour`.
    pub palette: Palette,
    /// The names of each frame's `passes`.
    pub passes: Vec<&'static str>,
    /// The largest side of a page, in pixels.
    pub page_size: usize,
    /// What the atlas says of the sheet as a whole.
    pub meta: serde_json::Map<String, serde_json::Value>,
}

impl Atlas {
    pub(crate) const DEPTH: &str = "depth";
    pub(crate) const NORMAL: &str = "normal";
    /// The name of every pass that there is.
    pub(crate) const PASSES: [&str; 2] = [Self::DEPTH, Self::NORMAL];
}

/// One picture of an animation.
#[derive(Debug, Clone)]
pub struct AtlasFrame {
    /// Such as `walk/0`.
    pub animation: String,
    /// Its place in the animation, from 0.
    pub number: usize,
    /// How long it is shown.
    pub milliseconds: f64,
    /// The untrimmed frame, around the pivot.
    pub canvas: Rect,
    /// Trimmed.
    pub colour: Bitmap,
    /// In RGBA, with the rectangle of `colour`.
    pub passes: Vec<Bitmap>,
    /// What 0 and 255 of a depth pass stand for, in model units.
    pub depth: Option<[f32; 2]>,
    /// Among the layers of the same moment and direction; the farthest is 0.
    pub paint_order: usize,
}

impl AtlasFrame {
    /// Such as `walk/0/3`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.animation, self.number)
    }
}
