//! Stalls, buildings and flat rides. [`planner`] is the place to start reading.
//!
//! A row of [`table`] says which poses a ride type needs, and which image each becomes. A config either lists those
//! poses, or names the moving parts and has them generated:
//!
//! ```text
//!   listed ──┐
//!            ├──> poses ──> images
//!   motion ──┘
//! ```

mod clearance;
mod images;
mod key_checks;
mod keys;
mod kind;
mod layout;
mod listed;
mod motion;
mod painter;
mod planner;
mod poses;
mod properties;
mod rig;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod unused_keys;

pub use kind::KIND;
