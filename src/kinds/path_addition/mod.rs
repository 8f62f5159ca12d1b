//! Lamps, bins, benches and fountains. The origin is the item's foot, and +X points out of the path.

mod images;
mod keys;
mod layout;
mod planner;
mod row;
mod states;

pub(super) use row::KIND;
