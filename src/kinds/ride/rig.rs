//! A ride at rest, and the poses that each painter's motion takes it through. All is in game space.

use super::painter::{INNER_RING_STEPS, INVERTER_STEPS, SHIP_BENCHES_PER_END, SHIP_STEPS, WHEEL_GONDOLAS, WHEEL_STEPS};
use super::poses::Row;
use crate::scene::{Bounds, Instance, Pose, Transform, rotate_x, rotate_y, rotate_z};
use glam::{Mat3, Vec3};

/// Where guests board each of a ship's benches, as a share of where they board the outermost.
const BENCH_SHARES: [f32; SHIP_BENCHES_PER_END] = [1.0, 19.0 / 29.0, 11.0 / 29.0, 4.0 / 29.0];

/// What a config leaves out is empty.
pub struct Rig {
    pub still: Pose,
    pub moving: Pose,
    /// The riders of one seat.
    pub seat: Pose,
    /// A Ferris wheel's one gondola.
    pub gondola: Pose,
    /// That of space rings.
    pub inner_ring: Pose,
    /// A point on the axle.
    pub pivot: Vec3,
}

pub struct Generated {
    pub structure: Row,
    pub rider_rows: Vec<Row>,
}

/// A ride that turns about Y.
pub struct Turntable {
    pub steps_per_turn: usize,
    pub structure_poses: usize,
    pub first_rider_step: usize,
    pub rider_poses: usize,
}

impl Rig {
    pub fn about_axle(&self, rotation: Mat3) -> Transform {
        Transform::about(self.pivot, rotation)
    }

    /// Whether there is anything to hang from a wheel's rim.
    pub fn has_load(&self) -> bool {
        !self.gondola.is_empty() || !self.seat.is_empty()
    }

    pub fn seat_centre(&self) -> Vec3 {
        Bounds::around(self.seat.iter().map(Instance::tight_bounds)).centre()
    }

    /// At step 0 the seat is on +X, wherever it was modelled.
    pub fn turntable(&self, turntable: Turntable) -> Generated {
        let Turntable { steps_per_turn, structure_poses, first_rider_step, rider_poses } = turntable;
        let to_seat = self.seat_centre() - self.pivot;
        let start = if self.seat.is_empty() { 0.0 } else { to_seat.z.atan2(to_seat.x).to_degrees() };
        let turn = |step: usize| self.about_axle(rotate_y(start + degrees(step, steps_per_turn)));

        let structure = (0..structure_poses).map(|step| self.structure_after(turn(step))).collect();
        let riders = (0..rider_poses).map(|pose| moved(&self.seat, turn(first_rider_step + pose))).collect();
        Generated { structure, rider_rows: vec![riders] }
    }

    /// At step 0 the seat is at the bottom, where guests board. Gondolas follow their `hinge`, and stay upright.
    pub fn wheel(&self, hinge: Vec3) -> Generated {
        let to_hinge = hinge - self.pivot;
        let start = if self.has_load() { -to_hinge.x.atan2(-to_hinge.y).to_degrees() } else { 0.0 };
        let turn = |step: usize| self.about_axle(rotate_z(start + degrees(step, WHEEL_STEPS)));
        let carry = |step: usize| Transform::translation(turn(step).apply(hinge) - hinge);

        // The structure repeats once each gondola has reached the next one's place.
        let steps_apart = WHEEL_STEPS / WHEEL_GONDOLAS;
        let mut structure = Row::new();
        for step in 0..steps_apart {
            let mut pose = moved(&self.moving, turn(step));
            for gondola in 0..WHEEL_GONDOLAS {
                pose.extend(moved(&self.gondola, carry(step + steps_apart * gondola)));
            }
            structure.push(self.with_still_parts(pose));
        }
        let riders = (0..WHEEL_STEPS).map(|step| moved(&self.seat, carry(step))).collect();
        Generated { structure, rider_rows: vec![riders] }
    }

    /// `benches` are offsets from the seat. Without them, the seat is taken for the outermost.
    pub fn ship(&self, most_degrees: f32, benches: Option<[Vec3; SHIP_BENCHES_PER_END]>) -> Generated {
        let last_step = SHIP_STEPS as i32;
        let swing = |step: i32| self.about_axle(rotate_z(most_degrees * step as f32 / SHIP_STEPS as f32));
        let mut swings: Vec<Transform> = (0..=last_step).map(swing).collect();
        swings.extend((1..=last_step).map(|step| swing(-step)));

        let seat_x = (self.seat_centre() - self.pivot).x;
        let benches = benches.unwrap_or(BENCH_SHARES.map(|share| Vec3::X * seat_x * (share - 1.0)));
        // The +X end comes first, whichever the seat was modelled at.
        let degrees_to_ends = if seat_x >= 0.0 { [0.0, 180.0] } else { [180.0, 0.0] };
        let mut rider_rows = Vec::new();
        for bench in benches {
            for degrees in degrees_to_ends {
                let to_end = self.about_axle(rotate_y(degrees));
                let to_bench = Transform::translation(bench);
                rider_rows.push(swings.iter().map(|&swing| moved(&self.seat, swing * to_end * to_bench)).collect());
            }
        }
        Generated { structure: swings.iter().map(|&swing| self.structure_after(swing)).collect(), rider_rows }
    }

    pub fn inverter_ship(&self) -> Generated {
        let turn = |step: usize| self.about_axle(rotate_z(degrees(step, INVERTER_STEPS)));
        let structure = (0..INVERTER_STEPS).map(|step| self.structure_after(turn(step))).collect();
        Generated { structure, rider_rows: Vec::new() }
    }

    /// First the inner ring turns once about X. The rest of the `poses` turn both rings about Z.
    pub fn rings(&self, poses: usize) -> Generated {
        let mut structure = Row::new();
        let mut riders = Row::new();
        let mut push = |inner_motion: Transform, outer_motion: Transform| {
            let both_rings = [moved(&self.inner_ring, inner_motion), moved(&self.moving, outer_motion)].concat();
            structure.push(self.with_still_parts(both_rings));
            riders.push(moved(&self.seat, inner_motion));
        };
        for step in 0..INNER_RING_STEPS {
            let turn = self.about_axle(rotate_x(degrees(step, INNER_RING_STEPS)));
            // With no inner ring, the outer one carries the seat.
            push(turn, if self.inner_ring.is_empty() { turn } else { Transform::IDENTITY });
        }
        let outer_steps = poses - INNER_RING_STEPS;
        for step in 1..=outer_steps {
            let turn = self.about_axle(rotate_z(degrees(step, outer_steps)));
            push(turn, turn);
        }
        Generated { structure, rider_rows: vec![riders] }
    }

    fn structure_after(&self, motion: Transform) -> Pose {
        self.with_still_parts(moved(&self.moving, motion))
    }

    /// The moving parts come first, so that the tracer sees poses without still ones to be one scene, turned.
    fn with_still_parts(&self, moving: Pose) -> Pose {
        [moving, self.still.clone()].concat()
    }
}

/// The angle of `step`, where a turn has `steps`.
pub fn degrees(step: usize, steps: usize) -> f32 {
    360.0 * step as f32 / steps as f32
}

fn moved(pose: &[Instance], motion: Transform) -> Pose {
    pose.iter().map(|instance| instance.moved(motion)).collect()
}
