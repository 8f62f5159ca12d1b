//! A hierarchy of meshes that can be posed: by its nodes, and by skinning.

mod animation;
mod clips;
mod hierarchy;
mod movement;
mod part;
mod root_motion;
mod shape;
mod shown;
#[cfg(test)]
mod tests;
mod timeline;

pub(crate) use animation::{Animation, Channel, Interpolation, LocalTransform, Property};
pub(crate) use clips::WHOLE_SCENE;
pub(crate) use hierarchy::{Rig, RigNode};
pub(crate) use part::RigPart;
pub(crate) use root_motion::RootMotion;
pub(crate) use shape::{Influence, Joint, Shape};
