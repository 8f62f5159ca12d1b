//! Poses from a file's own keyframes, or from lists of placements.

use super::{Many, Placement};
use schemars::JsonSchema;
use serde::Deserialize;

/// Which animation to play, and when to look at it.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct PlayKeys {
    /// An animation's name, several to play at once, or `scene` for all that moves.
    pub clip: Many<String>,
    /// How many poses to take, evenly spaced. By default as many as the game needs here, or 8.
    pub frames: Option<u16>,
    /// In place of `frames`: the frame of the timeline for each pose.
    pub at: Option<Many<f32>>,
    /// The first and last frame of the timeline to play. By default the whole clip.
    pub range: Option<[f32; 2]>,
    /// A loop stops one step short of the end. True, but for doors and restraints.
    #[serde(rename = "loop")]
    pub loops: Option<bool>,
}

/// Poses: listed, or from a clip.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PoseListKeys {
    /// The placements of each pose, of which one with several frames counts as that many. With `clip`, how many.
    pub frames: Option<PoseFrames>,
    /// An animation's name, several to play at once, or `scene` for all that moves.
    pub clip: Option<Many<String>>,
    /// With `clip`, in place of `frames`: the frame of the timeline for each pose.
    pub at: Option<Many<f32>>,
    /// With `clip`: the first and last frame of the timeline to play.
    pub range: Option<[f32; 2]>,
    /// With `clip`: a loop stops one step short of the end. True, but for doors.
    #[serde(rename = "loop")]
    pub loops: Option<bool>,
    /// What plays `clip`. By default the object's `model`, or every mesh.
    pub model: Option<Many<Placement>>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Frames")]
pub enum PoseFrames {
    List(Vec<Many<Placement>>),
    Scalar(u16),
}

impl PoseListKeys {
    /// The placements of each pose, if they are spelt out.
    pub fn listed(&self) -> Option<&[Many<Placement>]> {
        match &self.frames {
            Some(PoseFrames::List(entries)) => Some(entries),
            Some(PoseFrames::Scalar(_)) | None => None,
        }
    }

    /// Whether the object's `model` goes unused.
    pub fn replaces_model(&self) -> bool {
        self.listed().is_some() || self.model.is_some()
    }

    /// `None` without a `clip`.
    pub fn played(&self) -> Option<PlayKeys> {
        let frames = if let Some(PoseFrames::Scalar(count)) = self.frames { Some(count) } else { None };
        Some(PlayKeys { clip: self.clip.clone()?, frames, at: self.at.clone(), range: self.range, loops: self.loops })
    }
}
