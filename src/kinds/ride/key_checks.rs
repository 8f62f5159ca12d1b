//! Keys that do not go with a ride's type, or with one another.

use super::keys::{MotionKeys, RideKeys};
use super::painter::Painter;
use super::table::{FlatRide, PoseKey};
use crate::error::Problems;
use crate::plan::Context;

struct KeyUse {
    key: &'static str,
    given: bool,
    applies: bool,
}

pub fn check_ride_keys(keys: &RideKeys, ride: &FlatRide, context: &mut Context) {
    let has_motion = keys.motion.is_some();
    let lists = |key| !has_motion && ride.run_of(key).is_some();
    // The other tool passes over `facility_door_split` and `animation` where it has no use for them.
    let for_peer = context.settings.for_peer;
    let splits = ride.is_facility() || for_peer;
    let animates = lists(PoseKey::Animation) || (for_peer && !has_motion);
    let uses = [
        KeyUse { key: "sells", given: keys.sells.is_some(), applies: ride.sells },
        KeyUse { key: "seats", given: keys.seats.is_some(), applies: ride.car.is_some() },
        KeyUse { key: "model", given: keys.model.is_some(), applies: has_motion || lists(PoseKey::Model) },
        KeyUse { key: "facility_door_split", given: keys.facility_door_split.is_some(), applies: splits },
        KeyUse { key: "animation", given: keys.animation.is_some(), applies: animates },
        KeyUse {
            key: "rider_animation",
            given: keys.rider_animation.is_some(),
            applies: lists(PoseKey::RiderAnimation),
        },
        KeyUse { key: "rider_rows", given: keys.rider_rows.is_some(), applies: lists(PoseKey::RiderRows) },
        KeyUse {
            key: "ghost_animation",
            given: keys.ghost_animation.is_some(),
            applies: lists(PoseKey::GhostAnimation),
        },
        KeyUse { key: "mask_riders", given: keys.mask_riders.is_some(), applies: ride.rider_run().is_some() },
    ];
    refuse_strays(&uses, context.problems);
}

pub fn check_motion_keys(motion: &MotionKeys, painter: Painter, problems: &mut Problems) {
    let uses = [
        KeyUse { key: "motion.seat", given: motion.seat.is_some(), applies: painter != Painter::Inverter },
        KeyUse { key: "motion.gondola", given: motion.gondola.is_some(), applies: painter == Painter::Wheel },
        KeyUse { key: "motion.hinge", given: motion.hinge.is_some(), applies: painter == Painter::Wheel },
        KeyUse { key: "motion.degrees", given: motion.degrees.is_some(), applies: painter == Painter::Ship },
        KeyUse { key: "motion.benches", given: motion.benches.is_some(), applies: painter == Painter::Ship },
        KeyUse { key: "motion.inner", given: motion.inner.is_some(), applies: painter == Painter::Rings },
    ];
    refuse_strays(&uses, problems);
}

fn refuse_strays(uses: &[KeyUse], problems: &mut Problems) {
    for &KeyUse { key, given, applies } in uses {
        if given && !applies {
            let cause = "this key does not apply to this ride type, or goes with another that is given";
            problems.error(key, cause, "remove it");
        }
    }
}
