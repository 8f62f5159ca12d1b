//! Scenery on one tile, or on a part of one.

mod animation;
mod form;
mod images;
mod keys;
mod layout;
mod overlay;
mod planner;
mod row;
mod shape;
mod unused;

pub(super) use row::KIND;
