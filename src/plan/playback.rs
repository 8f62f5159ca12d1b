//! A mesh's poses at the moments of a clip that a config asks for.

use super::mesh_list::MeshList;
use crate::config::PlayKeys;
use crate::error::{Problems, Result, suggest};
use crate::limits::FRAMES;
use crate::mesh::{Animation, Rig, RigPart, WHOLE_SCENE};
use crate::scene::Mesh;
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;

/// Poses that differ by less than this share of their size are the same.
pub(crate) const ROUNDING: f32 = 1e-5;

/// What a place in a config takes, unless it is told otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub frames: usize,
    pub loops: bool,
}

impl Timing {
    pub const USUAL: Self = Self::looping(8);

    pub const fn looping(frames: usize) -> Self {
        Self { frames, loops: true }
    }

    pub const fn once(frames: usize) -> Self {
        Self { frames, loops: false }
    }

    /// A loop's end is its start, so it stops a step short. A one-shot ends on the last key.
    pub fn time(self, Range { start, end }: Range<f32>, frame: usize) -> f32 {
        let steps = if self.loops { self.frames } else { self.frames - 1 };
        start + (end - start) * frame as f32 / steps.max(1) as f32
    }
}

/// A config's request to play a clip, checked.
#[derive(Clone)]
pub(crate) struct Playback {
    pub key: String,
    keys: PlayKeys,
    pub timing: Timing,
}

/// A playback, on one rig.
pub(super) struct Played {
    animation: Animation,
    /// In seconds, for each pose.
    pub times: Vec<f32>,
}

impl Playback {
    pub fn new(key: &str, keys: PlayKeys, usual: Timing, problems: &mut Problems) -> Self {
        let listed = keys.at.as_ref().map(|at| at.len());
        let frames = listed.or(keys.frames.map(usize::from)).unwrap_or(usual.frames);
        if !(1..=FRAMES).contains(&frames) || keys.frames.is_some_and(|given| usize::from(given) != frames) {
            let cause = format!("a clip gives 1 to {FRAMES} poses, and with `at` one for each number");
            problems.error(format!("{key}.frames"), cause, "give either `frames` or `at`");
        }
        if listed.is_some() && keys.range.is_some() {
            problems.no_effect(format!("{key}.range"), "`at` gives each frame");
        }
        let timing = Timing { frames: frames.clamp(1, FRAMES), loops: keys.loops.unwrap_or(usual.loops) };
        Self { key: key.into(), keys, timing }
    }

    /// Notes each of its names that none of `rigs` has.
    pub fn check_names<'a>(&self, rigs: impl Iterator<Item = &'a Rig> + Clone, problems: &mut Problems) {
        check_animation_names(&format!("{}.clip", self.key), &self.keys.clip, rigs, problems);
    }

    /// `None` if the rig has none of its animations.
    pub(super) fn on(&self, rig: &Rig) -> Option<Played> {
        let animation = rig.animation(&self.keys.clip)?;
        let seconds = |frame: f32| frame / rig.timeline.fps;
        let span = self.keys.range.map_or_else(|| animation.span(), |[first, last]| seconds(first)..seconds(last));
        let times = match &self.keys.at {
            Some(frames) if frames.len() == self.timing.frames => frames.iter().copied().map(seconds).collect(),
            _ => (0..self.timing.frames).map(|frame| self.timing.time(span.clone(), frame)).collect(),
        };
        Some(Played { animation, times })
    }
}

/// Also warns of what they drive that is not played.
pub(crate) fn check_animation_names<'a>(
    key: &str,
    names: &[String],
    rigs: impl Iterator<Item = &'a Rig> + Clone,
    problems: &mut Problems,
) {
    if names.is_empty() {
        problems.error(key, "the list is empty", format!("give an animation's name, or `{WHOLE_SCENE}`"));
    }
    for name in names.iter().filter(|name| !rigs.clone().any(|rig| rig.has_animation(name))) {
        let mut known = rigs.clone().flat_map(Rig::animation_names).peekable();
        let fix = match known.peek() {
            Some(_) => suggest(name, known.chain([WHOLE_SCENE])),
            None => "use a glTF or .blend file that has keyframes".into(),
        };
        problems.error(key, format!("no mesh has an animation `{name:.60}`"), fix);
    }
    if rigs.filter_map(|rig| rig.animation(names)).any(|animation| animation.drives_more) {
        let cause = "its shape keys, and whatever else it drives but nodes and bones, are not played";
        problems.warn(key, cause, "use bones or nodes");
    }
}

/// A mesh in each pose of one or two clips: that of the placement's frames, and that of a car's animation.
pub(super) struct ClipPoses {
    /// By frame, then by frame of the animation.
    rows: Vec<Vec<Arc<Mesh>>>,
}

impl ClipPoses {
    pub fn new(
        part: &RigPart,
        by_frame: Option<&Played>,
        by_animation: Option<&Played>,
        list: &MeshList,
    ) -> Result<Self> {
        let mut rows = Vec::new();
        for first in moments(by_frame) {
            let mut row = Vec::new();
            for second in moments(by_animation) {
                let playing: Vec<(&Animation, f32)> = [second, first].into_iter().flatten().collect();
                row.push(list.shared(part.mesh(&part.rig.pose(&playing), |_| true)?)?);
            }
            rows.push(row);
        }
        Ok(Self { rows })
    }

    /// Past the end of either, the last pose holds.
    pub fn at(&self, frame: usize, animation_frame: usize) -> &Arc<Mesh> {
        let row = &self.rows[frame.min(self.rows.len() - 1)];
        &row[animation_frame.min(row.len() - 1)]
    }

    pub fn frames(&self) -> usize {
        self.rows.len()
    }

    pub fn moves(&self) -> bool {
        self.rows.iter().flatten().any(|mesh| !lie_alike(mesh, &self.rows[0][0]))
    }
}

/// But for rounding, as after a whole turn.
fn lie_alike(one: &Mesh, other: &Mesh) -> bool {
    let corners = one.triangles().iter().flat_map(|triangle| triangle.positions);
    let others = other.triangles().iter().flat_map(|triangle| triangle.positions);
    let leeway = ROUNDING * corners.clone().map(Vec3::length).fold(0.0, f32::max);
    one.triangles().len() == other.triangles().len()
        && corners.zip(others).all(|(one, other)| one.abs_diff_eq(other, leeway))
}

/// `what` is such as "nothing of this mesh".
pub(crate) fn warn_of_equal_poses(key: impl Into<String>, what: &str, problems: &mut Problems) {
    let cause = format!("all its poses are the same: {what} moves between those frames");
    problems.warn(key, cause, "choose another clip, or other frames of it");
}

/// With nothing to play there is one, at rest.
fn moments(played: Option<&Played>) -> Vec<Option<(&Animation, f32)>> {
    match played {
        Some(Played { animation, times }) => times.iter().map(|&time| Some((animation, time))).collect(),
        None => vec![None],
    }
}
