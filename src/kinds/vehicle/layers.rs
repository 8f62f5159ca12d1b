//! The runs of images that the game paints over one another to show one car.
//!
//! The game has no depth test, so a layer is rendered with those under it as masks. Animated riders have a layer for
//! each frame, of which the game paints one:
//!
//! ```text
//!   layer              0      1                 2                 3
//!   usually            body   pair 0            pair 1            pair 2
//!   animated riders    body   pair 0, frame 0   pair 0, frame 1   pair 0, frame 2
//!   swan               body   pair 0, frame 0   pair 1            pair 0, frame 1
//! ```

use super::animation::Animation;
use super::keys::AnimationKind;
use super::movement::Movement;
use super::seats::Seats;
use crate::error::Problems;
use crate::plan::Model;

const SWAN_SECOND_PAIR_LAYER: usize = 2;

#[derive(Clone)]
pub struct CarLayer {
    pub model: Model,
    /// How many layers, from the body up, hide parts of it.
    pub masking_layers: usize,
    /// Which pair of guests it shows; `None` for the body.
    pub pair: Option<usize>,
    /// For animated riders, whose frames are layers.
    pub animation_frame: Option<usize>,
}

/// The body, and then the riders.
pub fn stack(car_key: &str, body: Model, seats: &Seats, movement: Movement, problems: &mut Problems) -> Vec<CarLayer> {
    let mut layers = vec![CarLayer { model: body, masking_layers: 0, pair: None, animation_frame: None }];
    if let Movement::AnimatedRiders(animation) = movement {
        if can_animate(car_key, seats, animation, problems) {
            push_animated_riders(&mut layers, seats, animation);
        }
        return layers;
    }
    for (pair, model) in seats.pairs.iter().enumerate() {
        let masking_layers = layers.len();
        layers.push(CarLayer { model: model.clone(), masking_layers, pair: Some(pair), animation_frame: None });
    }
    layers
}

fn can_animate(car_key: &str, seats: &Seats, animation: Animation, problems: &mut Problems) -> bool {
    let is_swan = animation.kind == AnimationKind::Swan;
    let pairs = if is_swan { 2 } else { 1 };
    if seats.pairs.len() == pairs && seats.count() <= 2 * pairs {
        return true;
    }
    let cause = if is_swan {
        "a swan has exactly two pairs of riders"
    } else {
        "animated riders are one pair: the game would draw a second with the first's frames"
    };
    problems.error(format!("{car_key}.riders"), cause, "change the seats, or the animation");
    false
}

fn push_animated_riders(layers: &mut Vec<CarLayer>, seats: &Seats, animation: Animation) {
    let layer = |pair: usize, frame: usize| CarLayer {
        model: seats.pairs[pair].clone(),
        masking_layers: 1,
        pair: Some(pair),
        animation_frame: Some(frame),
    };
    for frame in 0..animation.frames {
        layers.push(layer(0, frame));
    }
    if animation.kind == AnimationKind::Swan {
        layers.insert(SWAN_SECOND_PAIR_LAYER, layer(1, 0));
    }
}
