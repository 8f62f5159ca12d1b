//! A hierarchy of meshes that can be posed: by its nodes, and by skinning.

mod animation;
mod hierarchy;
mod part;
mod shape;
#[cfg(test)]
mod tests;

pub(crate) use animation::{Animation, Channel, Interpolation, LocalTransform, Property};
pub(crate) use hierarchy::{Rig, RigNode};
pub(crate) use part::RigPart;
pub(crate) use shape::{Influence, Joint, Shape};
