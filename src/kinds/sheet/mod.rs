//! Sprite sheets for any isometric game: every clip, from every direction, in layers.
//!
//! [`planner`] reads the [`keys`] into [`cameras`], [`clips`] and [`layers`], has the [`poser`] make the scenes, and
//! lists the shots as [`contents`] describes. Once they are traced, [`assembly`] makes the atlas of them, with its
//! [`passes`] and the [`order`] of its layers.

mod assembly;
mod cameras;
mod clips;
mod contents;
mod keys;
mod layers;
mod layout;
mod motion;
mod names;
mod order;
mod passes;
mod planner;
mod poser;
mod rigs;
#[cfg(test)]
mod tests;
mod unused;

pub use planner::KIND;
