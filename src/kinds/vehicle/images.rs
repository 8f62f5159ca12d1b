//! Lists a car's images in the game's order.

use super::car::{Car, CarFrame};
use super::layers::CarLayer;
use crate::plan::{Context, Recipe, SpriteList, has_room};
use crate::scene::{Camera, Instance, Pose, Style};
use std::collections::HashMap;
use std::ops::Range;

/// Returns where in the list they are.
pub fn push_car(sprites: &mut SpriteList, car: &Car, context: &mut Context) -> Range<usize> {
    let first = sprites.images.len();
    if has_room(&car.key, first + car.image_count(), context.problems) {
        for layer in &car.layers {
            push_layer(sprites, car, layer, context.settings.units_per_tile);
        }
    }
    first..sprites.images.len()
}

fn push_layer(sprites: &mut SpriteList, car: &Car, layer: &CarLayer, units_per_tile: f32) {
    // The camera does the turning, so all the views of one frame share a scene.
    let mut scenes = HashMap::new();
    for rank in car.groups.ranks() {
        for rotation in 0..rank.rotations {
            let camera = Camera::new(rank.view(rotation), units_per_tile);
            for sub_frame in 0..car.movement.sub_frames() {
                let frame = CarFrame { restraint_frame: rank.restraint_frame(), sub_frame };
                let is_in_station = frame.restraint_frame > 0;
                if is_in_station && !car.movement.shows_in_station(sub_frame) {
                    sprites.push(Recipe::Blank);
                    continue;
                }
                let scene =
                    *scenes.entry(frame).or_insert_with(|| sprites.shots.add_scene(masked_pose(car, layer, frame)));
                if layer.pair.is_some() {
                    sprites.shots.guest_scenes.insert(scene);
                }
                sprites.push_shot(scene, camera, Style::Shaded);
            }
        }
    }
}

/// A layer, with those under it as masks.
fn masked_pose(car: &Car, layer: &CarLayer, frame: CarFrame) -> Pose {
    let mut pose = car.layer_pose(layer, frame);
    for lower in &car.layers[..layer.masking_layers] {
        pose.extend(car.layer_pose(lower, frame).iter().map(Instance::masking));
    }
    pose
}
