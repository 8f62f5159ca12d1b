//! Checks a config's placements, and makes models of them.

use super::context::Context;
use super::mesh_list::MeshList;
use super::model::Model;
use super::part_reader::{Extra, PartReader};
use super::playback::{Playback, Timing, warn_of_equal_poses};
use crate::config::{Many, Placement, PoseFrames, PoseListKeys};
use crate::error::Problems;
use crate::limits::{FRAMES, MODEL_PLACEMENTS};
use crate::scene::Pose;

/// Each method takes the key that the placements stand at, and goes on past errors, so that all are found.
#[derive(Clone, Copy)]
pub(crate) struct ModelReader<'a> {
    parts: PartReader<'a>,
}

impl<'a> ModelReader<'a> {
    /// For placements that pick from the config's `meshes`, and have no extra keys.
    pub fn new(context: &Context<'a>) -> Self {
        let parts = PartReader {
            list: context.meshes,
            conventions: context.settings.conventions,
            allowed: &[],
            timing: Some(Timing::USUAL),
            playback: None,
            car_playback: None,
        };
        Self { parts }
    }

    pub fn indexing(self, list: &'a MeshList) -> Self {
        Self { parts: PartReader { list, ..self.parts } }
    }

    pub fn allowing(self, allowed: &'a [Extra]) -> Self {
        Self { parts: PartReader { allowed, ..self.parts } }
    }

    /// What a clip gives here by default; `None` where placements cannot play one.
    pub fn with_timing(self, timing: Option<Timing>) -> Self {
        Self { parts: PartReader { timing, ..self.parts } }
    }

    /// Every mesh that has the clip plays it over the frames of a car's animation.
    pub fn with_car_playback(self, car_playback: Option<&'a Playback>) -> Self {
        Self { parts: PartReader { car_playback, ..self.parts } }
    }

    pub fn model(self, key: &str, placements: &[Placement], problems: &mut Problems) -> Model {
        if placements.is_empty() {
            problems.error(key, "this places nothing", "add a placement, such as `{mesh_index: 0}`");
        }
        let part = |(index, placement)| self.parts.part(format!("{key}[{index}]"), placement, problems);
        let model = Model { parts: placements.iter().enumerate().map(part).collect() };
        if model.frames() > FRAMES || model.frames() * model.parts.len() > MODEL_PLACEMENTS {
            let cause =
                format!("past the limit of {FRAMES} frames, or of {MODEL_PLACEMENTS} placements in all of them");
            problems.error(key, cause, "use fewer, and give spins and swings lengths that divide one another");
            return Model::default();
        }
        model
    }

    /// If it is left out, every mesh of the list at the origin.
    pub fn model_or_all(self, key: &str, placements: Option<&[Placement]>, problems: &mut Problems) -> Model {
        match placements {
            Some(placements) => self.model(key, placements, problems),
            None if self.parts.list.assets.is_empty() => Model::default(),
            None => {
                self.model(key, &Vec::from_iter((0..self.parts.list.assets.len()).map(Placement::at_origin)), problems)
            }
        }
    }

    /// As [`Self::model_or_all`], for a model that must have one frame.
    pub fn still_model(self, key: &str, placements: Option<&[Placement]>, problems: &mut Problems) -> Model {
        let model = self.model_or_all(key, placements, problems);
        if model.frames() > 1 {
            let cause = format!("the game cannot animate this, and it has {} frames", model.frames());
            problems.error(key, cause, "give each key one value");
        }
        model
    }

    /// The one pose of [`Self::still_model`].
    pub fn still(self, key: &str, placements: Option<&[Placement]>, problems: &mut Problems) -> Pose {
        self.still_model(key, placements, problems).pose(0)
    }

    /// A list of poses, in which an entry with several frames counts as that many. There is at least one model.
    pub fn listed_models(self, key: &str, entries: &[Many<Placement>], problems: &mut Problems) -> Vec<Model> {
        let mut models = Vec::new();
        let mut poses = 0;
        let mut placements = 0;
        for (index, entry) in entries.iter().enumerate() {
            let model = self.model(&format!("{key}[{index}]"), entry, problems);
            poses += model.frames();
            placements += model.frames() * model.parts.len();
            models.push(model);
        }
        if !(1..=FRAMES).contains(&poses) {
            problems.error(
                key,
                format!("this must have 1 to {FRAMES} poses"),
                "list a placement, or several, for each",
            );
        } else if placements > MODEL_PLACEMENTS {
            problems.error(key, format!("past the limit of {MODEL_PLACEMENTS} placements in all poses"), "use fewer");
        } else {
            return models;
        }
        vec![Model::default()]
    }

    /// The models of a list of poses, whose frames follow one another. `model` is the object's own, if it has one that
    /// a clip can be played on. There is at least one.
    pub fn pose_list(
        self,
        key: &str,
        keys: &PoseListKeys,
        model: Option<&[Placement]>,
        problems: &mut Problems,
    ) -> Vec<Model> {
        let frames_key = format!("{key}.frames");
        let Some(played) = keys.played() else {
            let for_clips = [
                ("frames", matches!(keys.frames, Some(PoseFrames::Scalar(_)))),
                ("at", keys.at.is_some()),
                ("range", keys.range.is_some()),
                ("loop", keys.loops.is_some()),
                ("model", keys.model.is_some()),
            ];
            for (name, _) in for_clips.into_iter().filter(|&(_, is_given)| is_given) {
                problems.error(
                    format!("{key}.{name}"),
                    "this goes with a `clip`",
                    "add one, or list the poses under `frames`",
                );
            }
            if keys.frames.is_none() {
                problems.error(&frames_key, "this key is missing", "add `frames`, or a `clip`");
            }
            return self.listed_models(&frames_key, keys.listed().unwrap_or_default(), problems);
        };
        if keys.listed().is_some() {
            problems.error(frames_key, "with a `clip`, this is how many poses to take", "give a number");
        }

        let playback = Playback::new(key, played, self.parts.timing.unwrap_or(Timing::USUAL), problems);
        let reader = ModelReader { parts: PartReader { playback: Some(&playback), ..self.parts } };
        let model = match &keys.model {
            Some(own) => reader.model(&format!("{key}.model"), own, problems),
            None => reader.model_or_all("model", model, problems),
        };
        self.check_plays(&playback, &model, problems);
        vec![model]
    }

    /// Notes if `model` has none of a playback's clips, or does not move in them.
    pub fn check_plays(self, playback: &Playback, model: &Model, problems: &mut Problems) {
        let picked = model.parts.iter().flat_map(|part| part.keyframes.meshes.iter().flatten());
        let assets = picked.map(|picked| &self.parts.list.assets[picked.index]);
        // A mesh that could not be loaded has been reported.
        if assets.clone().any(|asset| asset.rig.is_none() && asset.mesh.triangles().is_empty()) {
            return;
        }
        playback.check_names(assets.filter_map(|asset| Some(&*asset.rig.as_ref()?.rig)), problems);
        let moves = model.parts.iter().filter_map(|part| part.clip_poses.as_ref()).any(|poses| poses.moves());
        if !moves && playback.timing.frames > 1 {
            warn_of_equal_poses(format!("{}.clip", playback.key), "nothing that is placed", problems);
        }
    }
}
