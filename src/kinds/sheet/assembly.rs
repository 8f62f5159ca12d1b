//! From a sheet's traced shots to its atlas.

use super::contents::{Contents, Sequence};
use super::layout::layout;
use super::order::{Conflict, LayerOrder, order_layers};
use super::passes::{Passes, make_passes};
use crate::error::Problems;
use crate::picture::{Bitmap, Rect};
use crate::plan::{Assembly, Layout, ShotPicture};
use crate::product::{Atlas, AtlasFrame, Images};
use crate::scene::{ShotId, ShotList};
use rayon::prelude::*;
use serde_json::{Map, Value, json};
use std::hash::{Hash, Hasher};

/// All the layers of one frame of one sequence.
struct Stack {
    /// In the order of the parts. Each is taken out as its turn in the atlas comes.
    layers: std::vec::IntoIter<Layer>,
    conflicts: Vec<Conflict>,
}

struct Layer {
    colour: Bitmap,
    passes: Passes,
    paint_order: usize,
}

impl Assembly for Contents {
    fn count(&self) -> usize {
        self.image_count()
    }

    fn hash_images(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }

    fn hash_order(&self, shots: &ShotList, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
        for sequence in &self.sequences {
            let view = shots.shot(self.first_shot(sequence)).camera.view;
            view.to_cols_array().map(f32::to_bits).hash(&mut hasher);
        }
    }

    fn assemble(&self, shots: &ShotList, pictures: Vec<ShotPicture>, warnings: &mut Problems) -> Images {
        let mut frames = self.atlas_frames(self.stacks(shots, pictures), warnings);
        self.share_canvases(&mut frames);
        Images::Atlas(Atlas {
            meta: self.meta(&frames),
            frames,
            palette: self.palette.clone(),
            passes: self.passes.iter().map(|pass| pass.name()).collect(),
            page_size: self.page_size,
        })
    }

    fn layout(&self, images: Option<&Images>) -> Option<Layout> {
        let Some(Images::Atlas(atlas)) = images else { return None };
        Some(layout(self, &atlas.frames))
    }

    fn shots_of(&self, image: usize) -> Vec<ShotId> {
        Contents::shots_of(self, image)
    }
}

impl Contents {
    /// By sequence, then by frame. Geometry is dropped as soon as its stack is made.
    fn stacks(&self, shots: &ShotList, pictures: Vec<ShotPicture>) -> Vec<Stack> {
        let shots_per_stack = self.layer_count() * self.styles().len();
        let groups = pictures.into_par_iter().chunks(shots_per_stack).zip(shots.shots.par_chunks(shots_per_stack));
        groups.map(|(pictures, shots)| self.stack(pictures, shots[0].camera.scale)).collect()
    }

    fn stack(&self, pictures: Vec<ShotPicture>, pixels_per_unit: f32) -> Stack {
        let mut layers = Vec::with_capacity(self.layer_count());
        let mut geometries = Vec::new();
        let plain = |colour| Layer { colour, passes: Passes::default(), paint_order: 0 };
        for picture in pictures {
            match picture {
                ShotPicture::Indexed(sprite) => layers.push(plain(Bitmap::from(&sprite))),
                ShotPicture::TrueColour(colour) => layers.push(plain(colour)),
                ShotPicture::Geometry(geometry) => geometries.push(geometry),
            }
        }
        for (layer, geometry) in layers.iter_mut().zip(&geometries) {
            layer.passes = make_passes(&self.passes, &layer.colour, geometry, pixels_per_unit);
        }
        let LayerOrder { back_to_front, conflicts } = order_layers(&geometries);
        for (paint_order, layer) in back_to_front.into_iter().enumerate() {
            layers[layer].paint_order = paint_order;
        }
        Stack { layers: layers.into_iter(), conflicts }
    }

    /// Each has only its own rectangle for a canvas, so far.
    fn atlas_frames(&self, stacks: Vec<Stack>, warnings: &mut Problems) -> Vec<AtlasFrame> {
        let mut frames = Vec::with_capacity(self.image_count());
        let mut all_stacks = stacks.into_iter();
        for sequence in &self.sequences {
            let mut stacks: Vec<Stack> = all_stacks.by_ref().take(self.frame_count(sequence)).collect();
            for (frame, stack) in stacks.iter().enumerate() {
                for conflict in &stack.conflicts {
                    warnings.warn("parts", self.describe(conflict, sequence, frame), "join them, or split one in two");
                }
            }
            for layer in 0..self.layer_count() {
                let animation = self.animation_name(sequence, Some(layer));
                for (number, stack) in stacks.iter_mut().enumerate() {
                    let Layer { colour, passes, paint_order } = stack.layers.next().expect("a stack has every layer");
                    frames.push(AtlasFrame {
                        animation: animation.clone(),
                        number,
                        milliseconds: 1000.0 / self.clips[sequence.clip].fps,
                        canvas: colour.rect(),
                        colour,
                        passes: passes.pictures,
                        depth: passes.depth_range,
                        paint_order,
                    });
                }
            }
        }
        frames
    }

    /// Gives all the frames of one scale the same canvas, and so the same pivot, which the canvas always holds.
    fn share_canvases(&self, frames: &mut [AtlasFrame]) {
        for of_one_scale in frames.chunks_mut(self.image_count() / self.scales.len()) {
            let canvas = of_one_scale.iter().map(|frame| frame.canvas).fold(Rect::default(), Rect::union);
            for frame in of_one_scale {
                frame.canvas = canvas;
            }
        }
    }

    fn describe(&self, conflict: &Conflict, sequence: &Sequence, frame: usize) -> String {
        let (Conflict::Crossing { layers, .. } | Conflict::Cycle { layers }) = conflict;
        let [one, other] = layers.map(|layer| &self.parts[layer]);
        let what = match conflict {
            Conflict::Crossing { wrong_share, .. } => {
                format!("cross, so {:.0}% of their overlap is drawn in the wrong order", 100.0 * wrong_share)
            }
            Conflict::Cycle { .. } => {
                "are in a cycle of layers that cover one another, so all go by median depth".into()
            }
        };
        let clip = &self.clips[sequence.clip].name;
        let view = &self.views[sequence.view];
        format!("clip {clip}, direction {view}, frame {frame}: `{one}` and `{other}` {what}")
    }

    /// What the atlas says of the sheet as a whole.
    fn meta(&self, frames: &[AtlasFrame]) -> Map<String, Value> {
        let mut clips = Map::new();
        for clip in &self.clips {
            clips.insert(clip.name.clone(), json!({ "frames": clip.frames, "fps": clip.fps, "loop": clip.loops }));
        }
        let mut meta = Map::new();
        meta.insert("clips".into(), clips.into());
        meta.insert("directions".into(), json!(self.views));
        if !self.parts.is_empty() {
            meta.insert("parts".into(), json!(self.parts));
            meta.insert("layerOrder".into(), self.layer_orders(frames).into());
        }
        meta
    }

    /// For each sequence and each of its frames, the parts' names from back to front.
    fn layer_orders(&self, frames: &[AtlasFrame]) -> Map<String, Value> {
        let mut orders = Map::new();
        for sequence in &self.sequences {
            let mut by_frame = Vec::with_capacity(self.frame_count(sequence));
            for frame in 0..self.frame_count(sequence) {
                let mut names = vec![Value::Null; self.parts.len()];
                for (layer, name) in self.parts.iter().enumerate() {
                    names[frames[self.image(sequence, layer, frame)].paint_order] = name.as_str().into();
                }
                by_frame.push(Value::Array(names));
            }
            orders.insert(self.animation_name(sequence, None), Value::Array(by_frame));
        }
        orders
    }
}
