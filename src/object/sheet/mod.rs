//! Sprite sheets for any isometric game: every clip, from every direction, in layers.

mod cameras;
mod clips;
mod finish;
mod order;
mod parts;
#[cfg(test)]
mod tests;

pub(crate) use finish::{Finished, Print};

use super::layout::{DIRECTION, Layout, Paint, Stroke};
use super::planner::Planner;
use crate::config::{Pass, SheetSpec};
use crate::palette::Palette;
use crate::scene::{ShotId, Style};
use parts::Cutter;

/// One clip from one direction at one scale.
#[derive(Debug, Clone, Hash)]
pub(crate) struct Sequence {
    pub clip: usize,
    pub view: usize,
    pub scale: usize,
    /// By frame, then by part: its colour, and its geometry if that is needed.
    pub shots: Vec<Vec<(ShotId, Option<ShotId>)>>,
}

#[derive(Debug, Clone, Hash)]
pub(crate) struct ClipTiming {
    pub name: String,
    pub frames: usize,
    /// As the config wrote it.
    pub fps: String,
    pub loops: bool,
}

#[derive(Debug, Clone, Hash)]
pub(crate) struct Sheet {
    pub palette: Palette,
    pub passes: Vec<Pass>,
    pub page_size: usize,
    pub clips: Vec<ClipTiming>,
    pub views: Vec<String>,
    /// As the config wrote them.
    pub scales: Vec<String>,
    /// Empty if the model is one layer.
    pub parts: Vec<String>,
    /// By scale, then clip, then view.
    pub sequences: Vec<Sequence>,
}

impl Sheet {
    pub fn frames(&self) -> usize {
        self.sequences.iter().flat_map(|sequence| &sequence.shots).map(Vec::len).sum()
    }
}

impl ClipTiming {
    fn fps(&self) -> f64 {
        self.fps.parse().unwrap_or(1.0)
    }
}

/// Names are joined with `/` and `@` into the names of frames.
fn check_name(planner: &mut Planner, key: &str, name: &str) {
    if name.is_empty() || name.contains(['/', '@']) {
        planner.problems.error(key, "this cannot be part of a frame's name", "leave out `/` and `@`");
    }
}

pub(super) fn plan(planner: &mut Planner, spec: &SheetSpec) {
    let (views, scales, clips) =
        (cameras::views(planner, spec), cameras::scales(planner, spec), clips::clips(planner, spec));
    let mut cutter = Cutter::new(planner, spec);
    let page_size = spec.page_size.unwrap_or(4096);
    if !(16..=16384).contains(&page_size) {
        planner.problems.error("page_size", "a page's side is from 16 to 16384 pixels", "leave it out");
    }
    let frames: usize = clips.iter().map(|clip| clip.timing.frames).sum();
    if planner.problems.has_errors()
        || !planner.has_room("clips", frames.saturating_mul(views.len() * scales.len() * (spec.parts.len() + 1)))
    {
        return;
    }

    let palette = planner.assets.palette.clone().unwrap_or(Palette::TrueColour);
    let style = if palette == Palette::TrueColour { Style::Smooth } else { Style::Shaded };
    let needs_geometry = !spec.passes.is_empty() || !spec.parts.is_empty();
    let mut sequences = Vec::new();
    for (scale_index, &scale) in scales.iter().enumerate() {
        for (clip_index, clip) in clips.iter().enumerate() {
            let poses: Vec<_> = (0..clip.timing.frames).map(|frame| cutter.pose(planner, clip, frame, scale)).collect();
            if scale_index == 0 {
                planner.showcase(format!("clip_{clip_index}"), poses[0].concat());
            }
            let scenes: Vec<Vec<_>> = poses
                .into_iter()
                .map(|parts| parts.into_iter().map(|part| planner.out.plan.add_scene(part)).collect())
                .collect();
            for (view_index, (_, camera)) in views.iter().enumerate() {
                let (camera, plan) = (camera.zoomed(scale), &mut planner.out.plan);
                let mut shoot = |&scene: &_| {
                    (
                        plan.add_shot(scene, camera, style),
                        needs_geometry.then(|| plan.add_shot(scene, camera, Style::Geometry)),
                    )
                };
                let shots = scenes.iter().map(|parts| parts.iter().map(&mut shoot).collect()).collect();
                sequences.push(Sequence { clip: clip_index, view: view_index, scale: scale_index, shots });
            }
        }
    }
    planner.out.sheet = Some(Sheet {
        palette,
        passes: [Pass::Depth, Pass::Normal].into_iter().filter(|pass| spec.passes.contains(pass)).collect(),
        page_size: page_size.into(),
        clips: clips.into_iter().map(|clip| clip.timing).collect(),
        views: views.into_iter().map(|view| view.0).collect(),
        scales: scales.iter().map(f32::to_string).collect(),
        parts: cutter.names,
        sequences,
    });
}

impl Sheet {
    /// Only the finished pictures say in which order the layers go.
    pub fn layout(&self, finished: &Finished) -> Layout {
        let mut layout = Layout::new(self.views.len());
        layout.controls[DIRECTION].options.clone_from(&self.views);
        let (clip, scale) =
            (layout.control("clip", self.clips.iter().map(|clip| &clip.name)), layout.control("scale", &self.scales));
        // Clips share one clock: each fills it with as many whole loops as come nearest to its own rate.
        let seconds = |clip: &ClipTiming| clip.frames as f64 / clip.fps();
        let (longest, fastest) = (
            self.clips.iter().map(seconds).fold(0.0, f64::max),
            self.clips.iter().map(ClipTiming::fps).fold(0.0, f64::max),
        );
        let steps = ((longest * fastest).round() as usize).clamp(1, 1024);
        let step = layout.animation(steps, (40.0 * longest / steps as f64) as f32);
        let layers = layout.control("layers", ["all".into()].iter().chain(&self.parts));
        for part in 0..self.parts.len().max(1) {
            let image = layout.term([scale, clip, DIRECTION, step], |[scale, clip, view, step]| {
                let (sequence, timing) =
                    ((scale * self.clips.len() + clip) * self.views.len() + view, &self.clips[clip]);
                let frame = step * timing.frames * (longest / seconds(timing)).round().min(1e6) as usize / steps
                    % timing.frames;
                let turn = finished.orders[sequence][frame].iter().position(|&own| own == part)?;
                Some(Stroke::image(finished.first_frames[sequence] + part * timing.frames + frame).turn(turn as i32))
            });
            let shown = layout.term([layers], |[layers]| (layers == 0 || layers == part + 1).then(Stroke::default));
            layout.layer(
                Paint::Colours(if self.palette == Palette::Game { 2 } else { 0 }),
                Stroke::default(),
                &[image, shown],
            );
        }
        layout
    }
}
