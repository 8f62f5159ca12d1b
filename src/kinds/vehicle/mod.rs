//! The cars of a tracked ride. [`planner`] is the place to start reading.
//!
//! The game finds a car's image by arithmetic alone, so the images must come in exactly this nesting:
//!
//! ```text
//!   car                    one to four
//!   └ layer                the body, then each pair of riders
//!     └ sprite group       such as `slopes25`
//!       └ rank             one pitch and bank within the group, such as "up" or "down"
//!         └ rotation       one heading
//!           └ sub-frame    one step of a swing, spin or animation
//! ```

mod animation;
mod car;
mod car_properties;
mod checks;
mod dialect;
mod group_choice;
mod groups;
mod images;
mod keys;
mod kind;
mod layers;
mod layout;
mod movement;
mod planner;
mod properties;
mod read_cars;
mod seats;
mod sprite_bounds;
mod tables;
#[cfg(test)]
mod tests;
mod train;
mod train_length;
mod unused_keys;

pub use kind::KIND;
pub(super) use kind::RIDE_OBJECT;
pub(super) use planner::COLOUR_CHOICES;
pub(super) use properties::colour_choices;
pub(super) use seats::MOST_SEATS;
pub(super) use tables::tracked_ride_types;
