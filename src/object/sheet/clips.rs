//! What each frame of each clip shows.

use super::ClipTiming;
use crate::config::{self, Placement, SheetSpec};
use crate::error::suggest;
use crate::limits;
use crate::object::planner::Planner;
use crate::scene::{Animation, Instance};
use std::sync::Arc;

pub struct Clip {
    pub timing: ClipTiming,
    pub animation: Option<String>,
    poses: Arc<[Vec<Instance>]>,
}

impl Clip {
    pub fn placements(&self, frame: usize) -> &[Instance] {
        &self.poses[frame * self.poses.len() / self.timing.frames]
    }

    /// A loop's end is its start, so it stops a step short. A one-shot ends on the last key.
    pub fn time(&self, animation: &Animation, frame: usize) -> f32 {
        let ((start, end), steps) = (animation.span(), self.timing.frames - usize::from(!self.timing.loops));
        start + (end - start) * frame as f32 / steps.max(1) as f32
    }
}

pub fn clips(planner: &mut Planner, spec: &SheetSpec) -> Vec<Clip> {
    let is_stand_in = |index: usize| spec.lod.iter().any(|lod| lod.replace_with.map(usize::from) == Some(index));
    let all: Vec<Placement> = (0..planner.assets.meshes["meshes"].len())
        .filter(|&index| !is_stand_in(index))
        .map(Placement::at_origin)
        .collect();
    let own = planner.model("model", "meshes", spec.model.as_deref().unwrap_or(&all), &[]).poses().into();
    if spec.clips.is_empty() {
        return vec![clip(planner, "default", &config::Clip::default(), &own)];
    }
    let (mut clips, mut placed) = (Vec::new(), 0);
    for (name, spec) in &spec.clips {
        let clip = clip(planner, name, spec, &own);
        placed += clip.poses.iter().map(Vec::len).sum::<usize>();
        if placed > limits::PLACED {
            planner.problems.error(
                "clips",
                format!("they place more than {} meshes in all", limits::PLACED),
                "split the sheet",
            );
            break;
        }
        clips.push(clip);
    }
    clips
}

fn clip(planner: &mut Planner, name: &str, spec: &config::Clip, sheet_poses: &Arc<[Vec<Instance>]>) -> Clip {
    let key = format!("clips.{name}");
    super::check_name(planner, &key, name);
    if spec.poses.is_some() && spec.model.is_some() {
        planner.problems.error(format!("{key}.poses"), "a clip has either `poses` or `model`", "keep one");
    }
    let poses = match (&spec.poses, &spec.model) {
        (Some(poses), _) => planner.listed_poses(&format!("{key}.poses"), poses, &[]).into(),
        (_, Some(model)) => planner.model(&format!("{key}.model"), "meshes", model, &[]).poses().into(),
        _ => sheet_poses.clone(),
    };

    let known = || planner.assets.rigs.iter().flatten().flat_map(|rig| &rig.animations);
    let animation = spec.animation.as_ref().and_then(|wanted| known().find(|animation| animation.name == *wanted));
    match (&spec.animation, animation) {
        (Some(wanted), None) => {
            let fix = if known().next().is_some() {
                suggest(wanted, known().map(|own| own.name.as_str()))
            } else {
                "export it in a glTF file".into()
            };
            planner.problems.error(format!("{key}.animation"), format!("no mesh has an animation `{wanted:.60}`"), fix);
        }
        (_, Some(Animation { morphs: true, .. })) => {
            planner.problems.warn(format!("{key}.animation"), "its shape keys are not played", "use bones or nodes")
        }
        _ => {}
    }

    let (fps, loops) = (spec.fps.unwrap_or(12.0), spec.loops.unwrap_or(true));
    let by_length = animation
        .map(Animation::span)
        .map(|(start, end)| (((end - start) * fps).round().min(1e9) as usize + usize::from(!loops)).max(1));
    let frames = spec.frames.map(usize::from).or(by_length).unwrap_or(poses.len());
    if !(1..=limits::FRAMES).contains(&frames) || !(0.001..=1000.0).contains(&fps) {
        planner.problems.error(
            key,
            format!("a clip has 1 to {} frames, and 0.001 to 1000 of them a second", limits::FRAMES),
            "set `frames` and `fps`",
        );
    }
    Clip {
        timing: ClipTiming { name: name.into(), frames, fps: fps.to_string(), loops },
        animation: spec.animation.clone(),
        poses,
    }
}
