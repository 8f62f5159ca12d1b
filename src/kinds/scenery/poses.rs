//! A piece's model, posed.

use super::keys::PieceKeys;
use crate::config::PoseListKeys;
use crate::plan::{Context, Extra, Footprint, Model, ModelReader, Presentation, RestPose, Timing};
use crate::scene::Pose;

/// The poses of `animation`, or else the frames of `model`. There is at least one. `timing` is for a clip.
pub fn piece_poses(
    context: &mut Context,
    piece: &PieceKeys,
    animation: Option<&PoseListKeys>,
    timing: Timing,
) -> Vec<Pose> {
    let reader = ModelReader::new(context).with_timing(Some(timing));
    let Some(keys) = animation else {
        return reader.model_or_all("model", piece.model.as_deref(), context.problems).poses();
    };
    let models = reader.allowing(&[Extra::Door]).pose_list("animation", keys, piece.model.as_deref(), context.problems);
    for part in models.iter().flat_map(|model| &model.parts) {
        if part.door {
            context.problems.no_effect(format!("{}.door", part.key), "only toilets and first aid have a doorway");
        }
    }
    models.iter().flat_map(Model::poses).collect()
}

/// The `model` of a piece that cannot move.
pub fn still_pose(context: &mut Context, piece: &PieceKeys) -> Pose {
    ModelReader::new(context).still("model", piece.model.as_deref(), context.problems)
}

/// Shows a piece in one pose. Scenery has no colour presets.
pub fn presentation(pose: Pose, footprint: Option<Footprint>) -> Presentation {
    Presentation { rest_poses: vec![RestPose::new("model", pose)], footprint, colours: [None; 3] }
}
