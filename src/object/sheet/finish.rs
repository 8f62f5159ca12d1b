//! From a sheet's shots to its named frames, their passes, and the order of their layers.

use super::order::{Conflict, back_to_front};
use super::{Sequence, Sheet};
use crate::config::Pass;
use crate::error::{Problem, Problems};
use crate::palette::{AtlasFrame, Cel, Palette, Quantizer};
use crate::scene::{Frame, Plan, Rect, ShotId, Style};
use rayon::prelude::*;
use serde_json::{Value, json};

/// A shot, in the least room that its use allows.
pub(crate) enum Print {
    Colour(Cel),
    Geometry(Frame),
}

pub(crate) struct Finished {
    /// By sequence, then part, then frame.
    pub frames: Vec<AtlasFrame>,
    /// Where each sequence starts in `frames`.
    pub first_frames: Vec<usize>,
    /// By sequence and frame, the parts from back to front.
    pub orders: Vec<Vec<Vec<usize>>>,
    pub warnings: Vec<Problem>,
}

fn byte(share: f32) -> u8 {
    (255.0 * share).round() as u8
}

impl Sheet {
    pub fn develop(&self, style: Style, frame: Frame, quantizer: Quantizer) -> Print {
        match (style, &self.palette) {
            (Style::Geometry, _) => Print::Geometry(frame),
            (_, Palette::TrueColour) => Print::Colour(Cel::true_colour(&frame)),
            _ => Print::Colour(quantizer.sprite(frame).into()),
        }
    }

    /// `clip/direction`, or `clip/part/direction`, with `@2x` or the like after the clip if there are several scales.
    fn name(&self, sequence: &Sequence, part: Option<&String>) -> String {
        let scale = if self.scales.len() > 1 { format!("@{}x", self.scales[sequence.scale]) } else { String::new() };
        format!(
            "{}{scale}/{}{}",
            self.clips[sequence.clip].name,
            part.map(|part| format!("{part}/")).unwrap_or_default(),
            self.views[sequence.view]
        )
    }

    pub fn finish(&self, plan: &Plan, prints: &[Print]) -> Finished {
        let colour = |shot: ShotId| if let Print::Colour(cel) = &prints[shot.0] { Some(cel) } else { None };
        let geometry =
            |shot: Option<ShotId>| if let Print::Geometry(frame) = &prints[shot?.0] { Some(frame) } else { None };
        // All frames of one scale share a canvas, and so a pivot.
        let canvas = |scale: usize| {
            let shots = self
                .sequences
                .iter()
                .filter(|sequence| sequence.scale == scale)
                .flat_map(|sequence| sequence.shots.iter().flatten());
            shots.filter_map(|shots| colour(shots.0)).map(|cel| cel.rect).fold(Rect::default(), Rect::union)
        };
        let canvases: Vec<Rect> = (0..self.scales.len()).map(canvas).collect();

        let frames_of = |sequence: &Sequence| -> Vec<AtlasFrame> {
            let cells = (0..self.parts.len().max(1)).flat_map(|part| {
                sequence.shots.iter().enumerate().map(move |(number, parts)| (part, number, parts[part]))
            });
            let frame = |(part, number, (shot, geometry_shot)): (usize, usize, (ShotId, _))| {
                let cel = colour(shot)?;
                let (passes, depth) = geometry(geometry_shot)
                    .map(|own| self.passes(cel, own, plan.shots[shot.0].camera.scale))
                    .unwrap_or_default();
                let (animation, milliseconds) =
                    (self.name(sequence, self.parts.get(part)), 1000.0 / self.clips[sequence.clip].fps());
                Some(AtlasFrame {
                    animation,
                    number,
                    milliseconds,
                    canvas: canvases[sequence.scale],
                    pictures: [vec![cel.clone()], passes].concat(),
                    depth,
                })
            };
            cells.filter_map(frame).collect()
        };
        let order_of = |parts: &Vec<(ShotId, Option<ShotId>)>| match parts.len() {
            1 => (vec![0], Vec::new()),
            _ => back_to_front(&parts.iter().filter_map(|shots| geometry(shots.1)).collect::<Vec<_>>()),
        };
        let each: Vec<(_, Vec<_>)> = self
            .sequences
            .par_iter()
            .map(|sequence| (frames_of(sequence), sequence.shots.iter().map(order_of).collect()))
            .collect();

        let (mut finished, mut problems) = (
            Finished { frames: Vec::new(), first_frames: Vec::new(), orders: Vec::new(), warnings: Vec::new() },
            Problems::default(),
        );
        for (sequence, (frames, ordered)) in self.sequences.iter().zip(each) {
            for (frame, conflict) in
                ordered.iter().enumerate().flat_map(|(frame, own)| own.1.iter().map(move |conflict| (frame, conflict)))
            {
                problems.push(self.warning(sequence, frame, conflict));
            }
            finished.first_frames.push(finished.frames.len());
            finished.frames.extend(frames);
            finished.orders.push(ordered.into_iter().map(|own| own.0).collect());
        }
        Finished { warnings: problems.0, ..finished }
    }

    fn warning(&self, sequence: &Sequence, frame: usize, conflict: &Conflict) -> Problem {
        let (Conflict::Crossing(pair, _) | Conflict::Cycle(pair)) = conflict;
        let what = match conflict {
            Conflict::Crossing(_, share) => {
                format!("cross, so {:.0}% of their overlap is drawn in the wrong order", 100.0 * share)
            }
            Conflict::Cycle(_) => "are in a cycle of layers that cover one another, so all go by median depth".into(),
        };
        let ([one, other], clip, view) =
            (pair.map(|part| &self.parts[part]), &self.clips[sequence.clip].name, &self.views[sequence.view]);
        Problem::warning(format!("clip {clip}, direction {view}, frame {frame}: `{one}` and `{other}` {what}"))
            .at_key("parts")
            .with_fix("join them, or split one in two")
    }

    /// The passes over the pixels of `colour`, and the range of its depth pass in model units.
    fn passes(&self, colour: &Cel, geometry: &Frame, pixels_per_unit: f32) -> (Vec<Cel>, Option<[f32; 2]>) {
        let value = |x, y| {
            Some(geometry.at(x, y)).filter(|pixel| pixel.is_drawn() && colour.is_drawn(x, y)).map(|pixel| pixel.colour)
        };
        let depths = || colour.rect.places().filter_map(|(x, y)| value(x, y)).map(|value| value.z);
        let [near, far] = [f32::min, f32::max].map(|pick| depths().reduce(pick).unwrap_or(0.0));
        let pass = |pass: &Pass| {
            Cel::from_fn(colour.rect, |x, y| match (value(x, y), pass) {
                (None, _) => [0; 4],
                (Some(value), Pass::Depth) => {
                    let grey = byte((value.z - near) / (far - near).max(0.01));
                    [grey, grey, grey, 255]
                }
                (Some(value), Pass::Normal) => {
                    let towards = (1.0 - value.truncate().length_squared()).max(0.0).sqrt();
                    let [r, g, b] = [value.x, -value.y, towards].map(|component| byte(0.5 + 0.5 * component));
                    [r, g, b, 255]
                }
            })
        };
        (
            self.passes.iter().map(pass).collect(),
            self.passes.contains(&Pass::Depth).then_some([near, far].map(|depth| depth / pixels_per_unit)),
        )
    }

    /// What the atlas says of the sheet as a whole.
    pub fn describe(&self, finished: &Finished) -> Value {
        let clips: Value = self
            .clips
            .iter()
            .map(|clip| (&clip.name, json!({ "frames": clip.frames, "fps": clip.fps(), "loop": clip.loops })))
            .collect();
        let mut meta = json!({ "clips": clips, "directions": self.views });
        if !self.parts.is_empty() {
            let names = |orders: &Vec<Vec<usize>>| {
                orders
                    .iter()
                    .map(|order| order.iter().map(|&part| self.parts[part].as_str()).collect::<Value>())
                    .collect::<Value>()
            };
            meta["parts"] = json!(self.parts);
            meta["layerOrder"] = self
                .sequences
                .iter()
                .zip(&finished.orders)
                .map(|(sequence, orders)| (self.name(sequence, None), names(orders)))
                .collect();
        }
        meta
    }
}
