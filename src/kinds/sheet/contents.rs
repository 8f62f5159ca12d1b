//! What a sheet holds, and in which order.
//!
//! A *sequence* is one clip from one view at one scale. Shots and images both go sequence by sequence. Within one,
//! shots go by frame, since the layers of a frame are compared with one another; and images go by layer, since each
//! layer is an animation. With two frames, two layers `a` and `b`, and a geometry shot `g` after each colour shot:
//!
//! ```text
//!   shots     a0 g  b0 g    a1 g  b1 g
//!   images    a0 a1         b0 b1
//! ```

use super::keys::Pass;
use super::names::AnimationName;
use crate::palette::Palette;
use crate::scene::{ShotId, Style};
use std::hash::{Hash, Hasher};

#[derive(Debug, Clone)]
pub struct ClipTiming {
    pub name: String,
    pub frames: usize,
    pub fps: f64,
    pub loops: bool,
}

impl ClipTiming {
    pub fn seconds(&self) -> f64 {
        self.frames as f64 / self.fps
    }
}

impl Hash for ClipTiming {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { name, frames, fps, loops } = self;
        (name, frames, fps.to_bits(), loops).hash(state);
    }
}

/// One clip from one view at one scale. Each is an index into its list in [`Contents`].
#[derive(Debug, Hash)]
pub struct Sequence {
    pub scale: usize,
    pub clip: usize,
    pub view: usize,
    pub first_image: usize,
}

#[derive(Debug, Hash)]
pub struct Contents {
    pub palette: Palette,
    pub passes: Vec<Pass>,
    pub page_size: usize,
    /// As frames' names have them.
    pub scales: Vec<String>,
    pub clips: Vec<ClipTiming>,
    pub views: Vec<String>,
    /// The layers' names. Empty if the model is one layer.
    pub parts: Vec<String>,
    /// By scale, then clip, then view.
    pub sequences: Vec<Sequence>,
}

impl Contents {
    pub fn layer_count(&self) -> usize {
        self.parts.len().max(1)
    }

    pub fn frame_count(&self, sequence: &Sequence) -> usize {
        self.clips[sequence.clip].frames
    }

    pub fn image_count(&self) -> usize {
        self.sequences.last().map_or(0, |last| last.first_image + self.frame_count(last) * self.layer_count())
    }

    /// Those of the shots that one image is made from: its colour, and its geometry if that is needed.
    pub fn styles(&self) -> Vec<Style> {
        let colour = if self.palette == Palette::TrueColour { Style::Smooth } else { Style::Shaded };
        let needs_geometry = !self.passes.is_empty() || !self.parts.is_empty();
        if needs_geometry { vec![colour, Style::Geometry] } else { vec![colour] }
    }

    pub fn sequence(&self, scale: usize, clip: usize, view: usize) -> &Sequence {
        &self.sequences[(scale * self.clips.len() + clip) * self.views.len() + view]
    }

    pub fn image(&self, sequence: &Sequence, layer: usize, frame: usize) -> usize {
        sequence.first_image + layer * self.frame_count(sequence) + frame
    }

    pub fn first_shot(&self, sequence: &Sequence) -> ShotId {
        ShotId(sequence.first_image * self.styles().len())
    }

    pub fn shots_of(&self, image: usize) -> Vec<ShotId> {
        let sequence = &self.sequences[self.sequences.partition_point(|sequence| sequence.first_image <= image) - 1];
        let layer = (image - sequence.first_image) / self.frame_count(sequence);
        let frame = (image - sequence.first_image) % self.frame_count(sequence);
        let count = self.styles().len();
        let first = self.first_shot(sequence).0 + (frame * self.layer_count() + layer) * count;
        (first..first + count).map(ShotId).collect()
    }

    /// Of one layer of a sequence; or with `None`, of all of them together.
    pub fn animation_name(&self, sequence: &Sequence, layer: Option<usize>) -> String {
        let name = AnimationName {
            clip: &self.clips[sequence.clip].name,
            scale: if self.scales.len() > 1 { Some(&self.scales[sequence.scale]) } else { None },
            part: layer.and_then(|layer| self.parts.get(layer)).map(String::as_str),
            view: &self.views[sequence.view],
        };
        name.joined()
    }
}
