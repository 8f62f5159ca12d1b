//! Generates the poses that each ride's painter expects, from the moving parts and one seat.

use super::table::{FlatRide, Painter, Source};
use super::{Pose, Poses, symmetry};
use crate::config::{Many, Placement, RideMotion, RideSpec};
use crate::object::planner::Planner;
use crate::scene::{Bounds, Instance, Transform, rotate_x, rotate_y, rotate_z};
use glam::{Mat3, Vec3};

/// Steps in one turn.
pub const CAROUSEL_STEPS: usize = 128;
pub const TWIST_STEPS: usize = 216;
pub const WHEEL_STEPS: usize = 128;
pub const INVERTER_STEPS: usize = 72;
pub const RING_STEPS: usize = 24;
/// The step of a carousel's first rider pose. Before it, and from 68 steps later, the seat is at the back.
pub const CAROUSEL_FIRST_RIDER: usize = 13;
pub const GONDOLAS: usize = 16;
/// Poses to each side of a ship's rest.
pub const SHIP_STEPS: usize = 9;
/// Where guests board each bench, as a share of where they board the outermost.
const BENCHES: [f32; 4] = [1.0, 19.0 / 29.0, 11.0 / 29.0, 4.0 / 29.0];

/// All in game space.
struct Rig {
    still: Pose,
    parts: Pose,
    seat: Pose,
    pivot: Vec3,
}

fn moved(pose: &[Instance], motion: Transform) -> Pose {
    pose.iter().map(|instance| instance.moved(motion)).collect()
}

fn middle(pose: &[Instance]) -> Vec3 {
    pose.iter().map(Instance::tight_bounds).fold(Bounds::EMPTY, Bounds::union).centre()
}

fn degrees(step: usize, steps: usize) -> f32 {
    360.0 * step as f32 / steps as f32
}

impl Rig {
    fn turn(&self, rotation: Mat3) -> Transform {
        Transform::about(self.pivot, rotation)
    }

    /// The moving parts come first, so that poses without still ones are seen to be one scene.
    fn structure(&self, moving: Pose) -> Pose {
        [moving, self.still.clone()].concat()
    }
}

pub fn generate(planner: &mut Planner, spec: &RideSpec, motion: &RideMotion, ride: &FlatRide) -> Poses {
    let Some(painter) = ride.painter.filter(|&painter| painter != Painter::Enterprise) else {
        planner.problems.error(
            "motion",
            format!("no motion can be generated for a `{}`", spec.ride_type),
            "list its poses",
        );
        return Poses::new();
    };
    let extras = [
        ("seat", motion.seat.is_some(), painter != Painter::Inverter),
        ("gondola", motion.gondola.is_some(), painter == Painter::Wheel),
        ("hinge", motion.hinge.is_some(), painter == Painter::Wheel),
        ("degrees", motion.degrees.is_some(), painter == Painter::Ship),
        ("benches", motion.benches.is_some(), painter == Painter::Ship),
        ("inner", motion.inner.is_some(), painter == Painter::Rings),
    ];
    super::refuse_strays(planner, "motion.", &extras);

    let mirror = planner.config.mesh_options().conventions.mirror();
    let mut pose = |key: &str, placements: Option<&Many<Placement>>| {
        placements.map(|own| planner.still(key, "meshes", Some(own), &[])).unwrap_or_default()
    };
    let (still, parts, seat) = (
        pose("model", spec.model.as_ref()),
        pose("motion.parts", Some(&motion.parts)),
        pose("motion.seat", motion.seat.as_ref()),
    );
    let (gondola, inner) =
        (pose("motion.gondola", motion.gondola.as_ref()), pose("motion.inner", motion.inner.as_ref()));
    let rig = Rig { still, parts, seat, pivot: mirror.apply(motion.pivot.into()) };

    let (structure, riders): (Vec<Pose>, Vec<Vec<Pose>>) = match painter {
        Painter::Carousel => turntable(&rig, ride, CAROUSEL_STEPS, CAROUSEL_FIRST_RIDER),
        Painter::Wheel => {
            let hinge = motion
                .hinge
                .map(|hinge| mirror.apply(hinge.into()))
                .or(gondola.first().map(|first| first.transform.position));
            let hinge = hinge.unwrap_or_else(|| middle(&rig.seat));
            if !(gondola.is_empty() && rig.seat.is_empty())
                && (hinge - rig.pivot).truncate().length() * planner.camera(0).scale < 1.0
            {
                planner.problems.error(
                    "motion.hinge",
                    "the gondola hangs from the axle itself",
                    "give the point on the rim that it hangs from",
                );
            }
            wheel(&rig, &gondola, hinge)
        }
        Painter::Ship => ship(
            &rig,
            motion.degrees.unwrap_or(60.0),
            motion.benches.map(|benches| benches.map(|bench| mirror.apply(bench.into()))),
        ),
        Painter::Inverter => (
            (0..INVERTER_STEPS)
                .map(|step| rig.structure(moved(&rig.parts, rig.turn(rotate_z(degrees(step, INVERTER_STEPS))))))
                .collect(),
            Vec::new(),
        ),
        Painter::Rings => rings(&rig, ride, &inner),
        Painter::Twist | Painter::Enterprise => turntable(&rig, ride, TWIST_STEPS, 0),
    };
    check_symmetry(planner, &rig, painter);
    [(Source::Animation, vec![structure])]
        .into_iter()
        .chain(ride.riders().map(|layer| (layer.source, riders)))
        .collect()
}

fn poses_of(ride: &FlatRide, source: Source) -> std::ops::Range<usize> {
    0..ride.layer(source).map_or(0, |layer| layer.poses)
}

/// At step 0 the seat is on +X, wherever it was modelled.
fn turntable(rig: &Rig, ride: &FlatRide, steps: usize, first_rider: usize) -> (Vec<Pose>, Vec<Vec<Pose>>) {
    let out = middle(&rig.seat) - rig.pivot;
    let start = if rig.seat.is_empty() { 0.0 } else { out.z.atan2(out.x).to_degrees() };
    let at = |step: usize| rig.turn(rotate_y(start + degrees(step, steps)));
    let structure = poses_of(ride, Source::Animation).map(|step| rig.structure(moved(&rig.parts, at(step)))).collect();
    (
        structure,
        vec![poses_of(ride, Source::RiderAnimation).map(|pose| moved(&rig.seat, at(first_rider + pose))).collect()],
    )
}

/// At step 0 the seat is at the bottom, where guests board. Gondolas stay upright.
fn wheel(rig: &Rig, gondola: &[Instance], hinge: Vec3) -> (Vec<Pose>, Vec<Vec<Pose>>) {
    let out = hinge - rig.pivot;
    let start = if gondola.is_empty() && rig.seat.is_empty() { 0.0 } else { -out.x.atan2(-out.y).to_degrees() };
    let at = |step: usize| rig.turn(rotate_z(start + degrees(step, WHEEL_STEPS)));
    let carried = |pose: &[Instance], step: usize| moved(pose, Transform::translation(at(step).apply(hinge) - hinge));
    let apart = WHEEL_STEPS / GONDOLAS;
    let structure = |step: usize| {
        rig.structure(
            moved(&rig.parts, at(step))
                .into_iter()
                .chain((0..GONDOLAS).flat_map(|own| carried(gondola, step + apart * own)))
                .collect(),
        )
    };
    ((0..apart).map(structure).collect(), vec![(0..WHEEL_STEPS).map(|step| carried(&rig.seat, step)).collect()])
}

/// Rows 2b and 2b + 1 are bench b at the +X end and, turned round, at the other.
fn ship(rig: &Rig, reach: f32, benches: Option<[Vec3; 4]>) -> (Vec<Pose>, Vec<Vec<Pose>>) {
    let steps = (0..=SHIP_STEPS as i32).chain((1..=SHIP_STEPS as i32).map(|step| -step));
    let swings: Vec<Transform> =
        steps.map(|step| rig.turn(rotate_z(reach * step as f32 / SHIP_STEPS as f32))).collect();
    let out = (middle(&rig.seat) - rig.pivot).x;
    let benches = benches.unwrap_or(BENCHES.map(|share| Vec3::X * out * (share - 1.0)));
    let row = |row: usize| {
        let end = rig.turn(rotate_y(if (row % 2 == 1) == (out >= 0.0) { 180.0 } else { 0.0 }));
        swings.iter().map(|&swing| moved(&rig.seat, swing * end * Transform::translation(benches[row / 2]))).collect()
    };
    (
        swings.iter().map(|&swing| rig.structure(moved(&rig.parts, swing))).collect(),
        (0..2 * benches.len()).map(row).collect(),
    )
}

/// First the inner ring turns once about X. The remaining poses turn both about Z.
fn rings(rig: &Rig, ride: &FlatRide, inner: &[Instance]) -> (Vec<Pose>, Vec<Vec<Pose>>) {
    let poses = poses_of(ride, Source::Animation);
    let motions = poses.clone().map(|pose| match pose.checked_sub(RING_STEPS) {
        None => (rig.turn(rotate_x(degrees(pose, RING_STEPS))), !inner.is_empty()),
        Some(step) => (rig.turn(rotate_z(degrees(step + 1, poses.end - RING_STEPS))), false),
    });
    let structure = |(motion, outer_rests): (Transform, bool)| {
        rig.structure(
            [moved(inner, motion), moved(&rig.parts, if outer_rests { Transform::IDENTITY } else { motion })].concat(),
        )
    };
    (motions.clone().map(structure).collect(), vec![motions.map(|(motion, _)| moved(&rig.seat, motion)).collect()])
}

/// The game repeats a few images round the turn, and from each direction, so the model must repeat too.
fn check_symmetry(planner: &mut Planner, rig: &Rig, painter: Painter) {
    let (about, folds, why): (fn(f32) -> Mat3, usize, &str) = match painter {
        Painter::Carousel => (rotate_y, 8, "the game seats eight pairs, and loops a quarter turn"),
        Painter::Twist => (rotate_y, 9, "the game loops a ninth of a turn"),
        Painter::Wheel => (rotate_z, GONDOLAS, "the game loops a sixteenth of a turn"),
        Painter::Ship | Painter::Inverter => (rotate_y, 2, "the game shows the same images from opposite sides"),
        Painter::Rings | Painter::Enterprise => return,
    };
    let still_folds = match painter {
        Painter::Wheel => 1,
        Painter::Carousel | Painter::Twist => 4,
        _ => 2,
    };
    let checks = [
        ("motion.parts", &rig.parts, about, folds, why),
        ("model", &rig.still, rotate_y, still_folds, "the game shows one image of it from several sides"),
    ];
    for (key, pose, about, folds, why) in checks.into_iter().filter(|check| check.3 > 1) {
        if !symmetry::holds(pose, rig.turn(about(degrees(1, folds))), planner.camera(0).scale) {
            planner.problems.warn(
                key,
                format!("this lacks {folds}-fold symmetry, and {why}"),
                format!("make it look the same after {} degrees", degrees(1, folds)),
            );
        }
    }
}
