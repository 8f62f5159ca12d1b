//! Warns of keys that are valid, but change nothing.

use super::keys::{MotionKeys, RideKeys};
use super::table::{FlatRide, PoseKey};
use crate::config::Placement;
use crate::config::PoseListKeys;
use crate::error::Problems;

pub fn check_unused_keys(keys: &RideKeys, ride: &FlatRide, problems: &mut Problems) {
    // These two are errors already, unless the config was written for another tool.
    if keys.animation.is_some() && ride.run_of(PoseKey::Animation).is_none() {
        problems.no_effect("animation", "the game does not animate this ride type");
    }
    if keys.facility_door_split.is_some() && !ride.is_facility() {
        problems.no_effect("facility_door_split", "guests do not walk into this ride type");
    }

    if keys.car_colours.is_some() && ride.colours == 0 {
        problems.no_effect("car_colours", "the game does not recolour this ride type");
    }
    if keys.mask_riders.is_some() && !has_riders(keys) {
        problems.no_effect("mask_riders", "no riders are given");
    }
    if let Some(motion) = &keys.motion {
        check_motion(motion, problems);
    }
    check_doors(keys, ride, problems);
}

fn has_riders(keys: &RideKeys) -> bool {
    match &keys.motion {
        Some(motion) => motion.seat.is_some(),
        None => keys.rider_animation.is_some() || keys.rider_rows.is_some(),
    }
}

fn check_motion(motion: &MotionKeys, problems: &mut Problems) {
    if motion.hinge.is_some() && motion.gondola.is_none() && motion.seat.is_none() {
        problems.no_effect("motion.hinge", "there is no `gondola` or `seat` to hang from it");
    }
    if motion.benches.is_some() && motion.seat.is_none() {
        problems.no_effect("motion.benches", "there is no `seat` to copy to them");
    }
}

fn check_doors(keys: &RideKeys, ride: &FlatRide, problems: &mut Problems) {
    if let Some(model) = &keys.model
        && keys.facility_door_split == Some(false)
    {
        warn_of_doors("model", model, "`facility_door_split` is off", problems);
    }
    for (key, list) in keys.single_pose_lists() {
        if ride.run_of(key).is_some() {
            check_listed_doors(key.name(), list, problems);
        }
    }
    for (index, list) in keys.rider_rows.iter().flatten().enumerate() {
        check_listed_doors(&format!("rider_rows[{index}]"), list, problems);
    }
}

fn check_listed_doors(key: &str, list: &PoseListKeys, problems: &mut Problems) {
    for (index, placements) in list.listed().into_iter().flatten().enumerate() {
        let reason = "only the `model` of toilets or first aid has a doorway";
        warn_of_doors(&format!("{key}.frames[{index}]"), placements, reason, problems);
    }
}

fn warn_of_doors(key: &str, placements: &[Placement], reason: &str, problems: &mut Problems) {
    for (index, placement) in placements.iter().enumerate() {
        if placement.door {
            problems.no_effect(format!("{key}[{index}].door"), reason);
        }
    }
}
