//! What each frame of each clip shows.

use super::contents::ClipTiming;
use super::keys::{ClipKeys, SheetKeys};
use super::motion::{Motion, read_motions};
use super::names::check_name;
use super::rigs::Rigs;
use crate::config::Placement;
use crate::error::Problems;
use crate::limits::{FRAMES, PLACED};
use crate::mesh::Animation;
use crate::plan::{Context, Model, ModelReader, Placed, Timing, warn_of_equal_poses};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

/// The clip of a sheet that has no `clips`.
const DEFAULT_NAME: &str = "default";
const DEFAULT_FPS: f32 = 12.0;
const ALLOWED_FPS: RangeInclusive<f32> = 0.001..=1000.0;

/// The placements of each pose. All the clips that use the sheet's `model` share one list.
type Poses = Rc<[Vec<Placed>]>;

pub struct Clip {
    pub timing: ClipTiming,
    /// For each of [`Rigs::distinct`].
    pub motions: Vec<Option<Motion>>,
    poses: Poses,
}

impl Clip {
    /// The poses are spread evenly over the frames.
    pub fn placements(&self, frame: usize) -> &[Placed] {
        &self.poses[frame * self.poses.len() / self.timing.frames]
    }
}

pub fn read_clips(keys: &SheetKeys, rigs: &Rigs, context: &mut Context) -> Vec<Clip> {
    let sheet_poses = poses_of(&[sheet_model(keys, context)]);
    let reader = ClipReader { models: ModelReader::new(context).with_timing(None), rigs, sheet_poses };
    if keys.clips.is_empty() {
        return vec![reader.clip(DEFAULT_NAME, &ClipKeys::default(), context)];
    }

    let mut clips = Vec::new();
    let mut placements = 0;
    for (name, clip_keys) in keys.clips.iter() {
        let clip = reader.clip(name, clip_keys, context);
        placements += clip.poses.iter().map(Vec::len).sum::<usize>();
        if placements > PLACED {
            context.problems.error("clips", format!("they place more than {PLACED} meshes in all"), "split the sheet");
            break;
        }
        clips.push(clip);
    }
    clips
}

/// `model`; or else every mesh at the origin, but for those that `lod` swaps in.
fn sheet_model(keys: &SheetKeys, context: &mut Context) -> Model {
    let models = ModelReader::new(context).with_timing(None);
    if keys.model.is_some() || keys.lod.is_empty() {
        return models.model_or_all("model", keys.model.as_deref(), context.problems);
    }
    let is_replacement = |mesh: usize| keys.lod.iter().any(|lod| lod.replace_with.map(usize::from) == Some(mesh));
    let originals = (0..context.meshes.assets.len()).filter(|&mesh| !is_replacement(mesh));
    let placements: Vec<Placement> = originals.map(Placement::at_origin).collect();
    models.model("model", &placements, context.problems)
}

/// All the frames of `models` in turn.
fn poses_of(models: &[Model]) -> Poses {
    let mut poses = Vec::new();
    for model in models {
        for frame in 0..model.frames() {
            poses.push(model.parts.iter().filter_map(|part| part.place(frame, 0)).collect());
        }
    }
    poses.into()
}

struct ClipReader<'a> {
    models: ModelReader<'a>,
    rigs: &'a Rigs<'a>,
    sheet_poses: Poses,
}

impl ClipReader<'_> {
    fn clip(&self, name: &str, keys: &ClipKeys, context: &mut Context) -> Clip {
        let key = format!("clips.{name}");
        let motions = read_motions(&key, keys, self.rigs, context);
        let problems = &mut *context.problems;
        check_name(&key, name, problems);
        let poses = self.poses(&key, keys, problems);
        let animation = motions.iter().flatten().next().map(|motion| &motion.animation);

        let fps = keys.fps.unwrap_or(DEFAULT_FPS);
        let loops = keys.loops.unwrap_or(true);
        let frames = match (keys.frames, animation) {
            (Some(frames), _) => frames.into(),
            (None, Some(animation)) => frames_to_play(animation, fps, loops),
            (None, None) => poses.len(),
        };
        if !(1..=FRAMES).contains(&frames) || !ALLOWED_FPS.contains(&fps) {
            let (least, most) = ALLOWED_FPS.into_inner();
            let cause = format!("a clip has 1 to {FRAMES} frames, and {least} to {most} of them a second");
            problems.error(key, cause, "set `frames` and `fps`");
        } else if animation.is_some() && frames > 1 && poses.len() == 1 {
            let mut played = motions.iter().zip(&self.rigs.distinct);
            let timing = Timing { frames, loops };
            if !played.any(|(motion, rig)| motion.as_ref().is_some_and(|motion| motion.moves(rig, timing))) {
                warn_of_equal_poses(key, "no node or bone", problems);
            }
        }
        let timing = ClipTiming { name: name.into(), frames, fps: widened(fps), loops };
        Clip { timing, motions, poses }
    }

    fn poses(&self, clip_key: &str, keys: &ClipKeys, problems: &mut Problems) -> Poses {
        if let Some(poses) = &keys.poses {
            let key = format!("{clip_key}.poses");
            if keys.model.is_some() {
                problems.error(&key, "a clip has either `poses` or `model`", "keep one");
            }
            poses_of(&self.models.listed_models(&key, poses, problems))
        } else if let Some(placements) = &keys.model {
            poses_of(&[self.models.model(&format!("{clip_key}.model"), placements, problems)])
        } else {
            self.sheet_poses.clone()
        }
    }
}

/// How many frames show `animation` at its true speed. A one-shot has one more, for its last key.
fn frames_to_play(animation: &Animation, fps: f32, loops: bool) -> usize {
    let Range { start, end } = animation.span();
    let steps = ((end - start) * fps).round() as usize;
    if loops { steps.max(1) } else { steps.saturating_add(1) }
}

/// The `f64` with the same decimal digits, so that the atlas says 0.1 and not 0.10000000149.
fn widened(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}
