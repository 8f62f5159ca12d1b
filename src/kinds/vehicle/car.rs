//! One car, checked and ready to be posed.

use super::groups::CarGroups;
use super::keys::{CarFlag, CarKeys};
use super::layers::CarLayer;
use super::movement::Movement;
use super::seats::Seats;
use crate::mesh::Conventions;
use crate::scene::{Pose, Region, Transform, rotate_y};

/// Closed, and three steps to fully open.
pub const RESTRAINT_FRAMES: usize = 4;

#[derive(Clone)]
pub struct Car {
    /// Where the config describes it, such as `vehicles[1]`. A `reverse_of` has its original's, and its `keys` too.
    pub key: String,
    pub keys: CarKeys,
    pub groups: CarGroups,
    pub seats: Seats,
    pub movement: Movement,
    /// The body, then the riders. A spacer has none.
    pub layers: Vec<CarLayer>,
    /// The car that a turntable swaps it for.
    pub reversed_car: Option<u8>,
    pub is_turned_round: bool,
    pub conventions: Conventions,
}

/// All that can change a car's shape from one image to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CarFrame {
    pub restraint_frame: usize,
    pub sub_frame: usize,
}

impl CarFrame {
    pub const REST: Self = Self { restraint_frame: 0, sub_frame: 0 };
}

impl Car {
    /// Whether the player may pick one, or any of its faces would show it.
    pub fn has_third_colour(&self) -> bool {
        self.keys.has_flag(CarFlag::TertiaryRemap)
            || self.keys.properties.contains_key("hasAdditionalColour2")
            || self.whole_pose(0).iter().any(|part| part.uses(Region::Remap3))
    }

    /// Whether it is invisible, and only keeps others apart.
    pub fn is_spacer(&self) -> bool {
        self.layers.is_empty()
    }

    pub fn restraint_frames(&self) -> usize {
        if self.keys.has_flag(CarFlag::RestraintAnimation) { RESTRAINT_FRAMES } else { 1 }
    }

    pub fn images_per_layer(&self) -> usize {
        self.groups.views() * self.movement.sub_frames()
    }

    pub fn image_count(&self) -> usize {
        self.layers.len() * self.images_per_layer()
    }

    /// How far ahead of its origin something is that the author put at `x`.
    pub fn ahead(&self, x: f32) -> f32 {
        if self.is_turned_round { -x } else { x }
    }

    /// One layer alone, in game space.
    pub fn layer_pose(&self, layer: &CarLayer, frame: CarFrame) -> Pose {
        let facing = Transform::rotation(rotate_y(if self.is_turned_round { 180.0 } else { 0.0 }));
        let motion = self.movement.motion(frame.sub_frame, facing * self.conventions.mirror());
        let animation_frame = layer.animation_frame.unwrap_or(frame.sub_frame);
        let mut pose = Pose::new();
        for part in &layer.model.parts {
            if let Some(instance) = part.pose(frame.restraint_frame, animation_frame) {
                pose.push(instance.moved(if part.fixed { facing } else { motion * facing }));
            }
        }
        pose
    }

    /// The body and all riders, standing still.
    pub fn whole_pose(&self, restraint_frame: usize) -> Pose {
        let mut pose = Pose::new();
        for layer in &self.layers {
            if matches!(layer.animation_frame, None | Some(0)) {
                pose.extend(self.layer_pose(layer, CarFrame { restraint_frame, sub_frame: 0 }));
            }
        }
        pose
    }
}

/// On inverted track, the game draws the next car in place of one with an `inverted_set`. These are the indices of
/// the upright cars of such pairs.
pub fn upright_twins(cars: &[Car]) -> Vec<usize> {
    let mut uprights = Vec::new();
    let mut index = 0;
    while index < cars.len() {
        if cars[index].keys.has_flag(CarFlag::InvertedSet) {
            uprights.push(index);
            index += 2;
        } else {
            index += 1;
        }
    }
    uprights
}
