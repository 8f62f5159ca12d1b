//! Walls, fences and doors. A wall runs along Z, and its front faces −X, into the tile.

mod door;
mod extent;
mod images;
mod keys;
mod layout;
mod planner;
mod row;
mod slope;
mod variant;
mod views;

pub(super) use row::KIND;
