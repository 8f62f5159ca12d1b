//! Reads and checks `motion`, and has a rig generate the poses that the ride's painter expects.

use super::key_checks::check_motion_keys;
use super::keys::{MotionKeys, RideKeys};
use super::painter::{
    CAROUSEL_FIRST_RIDER_STEP, CAROUSEL_PAIRS, CAROUSEL_STEPS, Painter, TWIST_PAIRS, TWIST_STEPS, VIEWS, WHEEL_GONDOLAS,
};
use super::poses::RidePoses;
use super::rig::{Generated, Rig, Turntable, degrees};
use super::symmetry::is_unchanged_by;
use super::table::{FlatRide, PoseKey};
use crate::config::{Many, Placement};
use crate::plan::{Context, ModelReader};
use crate::scene::{Pose, rotate_y, rotate_z};
use glam::{Mat3, Vec3};

/// How far a ship swings to each side by default.
const SHIP_DEGREES: f32 = 60.0;

/// `None` after an error, if the ride's type has no such motion.
pub fn generated_poses(
    keys: &RideKeys,
    motion: &MotionKeys,
    ride: &FlatRide,
    context: &mut Context,
) -> Option<RidePoses> {
    let Some(painter) = ride.painter.filter(|&painter| painter != Painter::Enterprise) else {
        let cause = format!("no motion can be generated for a `{}`", keys.ride_type);
        context.problems.error("motion", cause, "list its poses");
        return None;
    };
    check_motion_keys(motion, painter, context.problems);
    let rig = read_rig(keys, motion, context);
    let Generated { structure, rider_rows } = generate(&rig, motion, ride, painter, context);
    check_symmetries(&rig, painter, context);

    let mut poses = RidePoses::default();
    poses.insert(PoseKey::Animation, vec![structure]);
    if let Some(run) = ride.rider_run() {
        poses.insert(run.key, rider_rows);
    }
    Some(poses)
}

fn read_rig(keys: &RideKeys, motion: &MotionKeys, context: &mut Context) -> Rig {
    let pivot = to_game(motion.pivot, context);
    let reader = ModelReader::new(context);
    let mut read = |key: &str, placements: Option<&Many<Placement>>| match placements {
        Some(placements) => reader.still(key, Some(placements), context.problems),
        None => Pose::new(),
    };
    Rig {
        still: read("model", keys.model.as_ref()),
        moving: read("motion.parts", Some(&motion.parts)),
        seat: read("motion.seat", motion.seat.as_ref()),
        gondola: read("motion.gondola", motion.gondola.as_ref()),
        inner_ring: read("motion.inner", motion.inner.as_ref()),
        pivot,
    }
}

fn to_game(point: [f32; 3], context: &Context) -> Vec3 {
    context.settings.conventions.mirror().apply(point.into())
}

fn generate(rig: &Rig, motion: &MotionKeys, ride: &FlatRide, painter: Painter, context: &mut Context) -> Generated {
    let poses_of = |key| ride.run_of(key).map_or(0, |run| run.poses);
    let structure_poses = poses_of(PoseKey::Animation);
    let rider_poses = poses_of(PoseKey::RiderAnimation);
    match painter {
        Painter::Carousel => rig.turntable(Turntable {
            steps_per_turn: CAROUSEL_STEPS,
            structure_poses,
            first_rider_step: CAROUSEL_FIRST_RIDER_STEP,
            rider_poses,
        }),
        Painter::Twist => {
            rig.turntable(Turntable { steps_per_turn: TWIST_STEPS, structure_poses, first_rider_step: 0, rider_poses })
        }
        Painter::Wheel => rig.wheel(hinge(rig, motion, context)),
        Painter::Ship => {
            let benches = motion.benches.map(|benches| benches.map(|bench| to_game(bench, context)));
            rig.ship(motion.degrees.unwrap_or(SHIP_DEGREES), benches)
        }
        Painter::Inverter => rig.inverter_ship(),
        Painter::Rings => rig.rings(structure_poses),
        Painter::Enterprise => unreachable!("its `motion` is refused"),
    }
}

/// The point of a wheel's rim that the gondola hangs from.
fn hinge(rig: &Rig, motion: &MotionKeys, context: &mut Context) -> Vec3 {
    let hinge = match (motion.hinge, rig.gondola.first()) {
        (Some(given), _) => to_game(given, context),
        (None, Some(first_part)) => first_part.transform.position,
        (None, None) => rig.seat_centre(),
    };
    let pixels_from_axle = (hinge - rig.pivot).truncate().length() * context.camera(0).scale;
    if rig.has_load() && pixels_from_axle < 1.0 {
        let fix = "give the point on the rim that it hangs from";
        context.problems.error("motion.hinge", "the gondola hangs from the axle itself", fix);
    }
    hinge
}

/// The game repeats a few images round the turn, and from each direction, so the model must repeat too.
struct Symmetry {
    rotate: fn(f32) -> Mat3,
    folds: usize,
    reason: &'static str,
}

fn moving_symmetry(painter: Painter) -> Option<Symmetry> {
    Some(match painter {
        Painter::Carousel => Symmetry {
            rotate: rotate_y,
            folds: CAROUSEL_PAIRS,
            reason: "the game seats eight pairs, and loops a quarter turn",
        },
        Painter::Twist => Symmetry { rotate: rotate_y, folds: TWIST_PAIRS, reason: "the game loops a ninth of a turn" },
        Painter::Wheel => {
            Symmetry { rotate: rotate_z, folds: WHEEL_GONDOLAS, reason: "the game loops a sixteenth of a turn" }
        }
        Painter::Ship | Painter::Inverter => {
            Symmetry { rotate: rotate_y, folds: 2, reason: "the game shows the same images from opposite sides" }
        }
        Painter::Rings | Painter::Enterprise => return None,
    })
}

fn still_symmetry(painter: Painter) -> Option<Symmetry> {
    let folds = match painter {
        Painter::Carousel | Painter::Twist => VIEWS,
        Painter::Ship | Painter::Inverter => 2,
        Painter::Wheel | Painter::Rings | Painter::Enterprise => return None,
    };
    Some(Symmetry { rotate: rotate_y, folds, reason: "the game shows one image of it from several sides" })
}

fn check_symmetries(rig: &Rig, painter: Painter, context: &mut Context) {
    let pixels_per_unit = context.camera(0).scale;
    let mut check = |key: &str, pose: &Pose, symmetry: Option<Symmetry>| {
        let Some(Symmetry { rotate, folds, reason }) = symmetry else { return };
        let angle = degrees(1, folds);
        if !is_unchanged_by(pose, rig.about_axle(rotate(angle)), pixels_per_unit) {
            let cause = format!("this lacks {folds}-fold symmetry, and {reason}");
            context.problems.warn(key, cause, format!("make it look the same after {angle} degrees"));
        }
    };
    check("motion.parts", &rig.moving, moving_symmetry(painter));
    check("model", &rig.still, still_symmetry(painter));
}
