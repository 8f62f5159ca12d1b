//! The poses that a config spells out.

use super::keys::RideKeys;
use super::poses::{RidePoses, Row};
use super::table::{FlatRide, ImageRun, PoseKey};
use crate::config::PoseListKeys;
use crate::error::Problems;
use crate::plan::{Context, Extra, Model, ModelReader, Timing};
use crate::scene::Pose;

pub fn listed_poses(keys: &RideKeys, ride: &FlatRide, context: &mut Context) -> RidePoses {
    let mut poses = RidePoses::default();
    if ride.structure_key() == PoseKey::Model {
        let extras: &[Extra] = if ride.is_facility() { &[Extra::Door] } else { &[] };
        let reader = ModelReader::new(context).allowing(extras);
        let model = reader.still_model("model", keys.model.as_deref(), context.problems);
        poses.insert(PoseKey::Model, vec![vec![model.pose(0)]]);
        if ride.is_facility() && keys.facility_door_split.unwrap_or(true) {
            poses.doorway = doorway(&model, context.problems);
        }
    } else if keys.animation.is_none() {
        let fix = "list the poses here, or name the moving parts under `motion`";
        context.problems.error("animation", "this key is missing", fix);
    }

    for (key, list) in keys.single_pose_lists() {
        if let Some(run) = ride.run_of(key) {
            poses.insert(key, vec![read_row(key.name(), list, run, context)]);
        }
    }
    if let (Some(lists), Some(run)) = (&keys.rider_rows, ride.run_of(PoseKey::RiderRows)) {
        poses.insert(PoseKey::RiderRows, read_rows(lists, run, context));
    }
    poses
}

fn doorway(model: &Model, problems: &mut Problems) -> Option<Pose> {
    let doorway: Pose = model.parts.iter().filter(|part| part.door).filter_map(|part| part.pose(0, 0)).collect();
    if doorway.is_empty() {
        let cause = "with no doorway, guests inside will show over the building";
        problems.warn("model", cause, "give the doorway's placement `door: true`");
        return None;
    }
    Some(doorway)
}

fn read_rows(lists: &[PoseListKeys], run: &ImageRun, context: &mut Context) -> Vec<Row> {
    let key = run.key.name();
    if lists.len() != run.rows() {
        let cause = format!("the game needs exactly {} rows, not {}", run.rows(), lists.len());
        context.problems.error(key, cause, "give one entry for each");
        return Vec::new();
    }
    let mut rows = Vec::new();
    for (index, list) in lists.iter().enumerate() {
        rows.push(read_row(&format!("{key}[{index}]"), list, run, context));
    }
    rows
}

/// It has as many poses as the run needs, even if the list does not.
fn read_row(key: &str, list: &PoseListKeys, run: &ImageRun, context: &mut Context) -> Row {
    if list.clip.is_some() && list.model.is_none() && run.key != PoseKey::Animation {
        context.problems.error(format!("{key}.model"), "this key is missing", "place the meshes that play this clip");
    }
    let reader = ModelReader::new(context).allowing(&[Extra::Door]).with_timing(Some(Timing::looping(run.poses)));
    let mut row: Row = reader.pose_list(key, list, None, context.problems).iter().flat_map(Model::poses).collect();
    if row.len() != run.poses {
        let cause = format!("the game needs exactly {} poses, not {}", run.poses, row.len());
        context.problems.error(
            format!("{key}.frames"),
            cause,
            "list them all, or use a `clip`, `spin`, `swing` or `motion`",
        );
    }
    row.resize(run.poses, Pose::new());
    row
}
