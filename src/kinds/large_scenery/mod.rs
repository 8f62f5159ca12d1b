//! Scenery on several tiles.

mod clearance;
mod cutting;
mod footprint;
mod images;
mod keys;
mod layout;
mod planner;
mod row;
mod tile;

pub(super) use row::KIND;
