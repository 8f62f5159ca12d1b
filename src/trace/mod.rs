//! Plans in, frames out. Nothing here knows of object kinds, paths or palettes.

mod ambient;
mod backend;
mod bvh;
mod chunk;
#[cfg(test)]
mod conformance;
mod cpu;
mod gpu;
mod lanes;
mod sampling;
mod share;
mod stage;
mod view;

pub(crate) use ambient::Usage;
pub use backend::Backend;
pub(crate) use backend::Tracer;
#[cfg(test)]
pub(crate) use share::tasks;
pub(crate) use share::{Set, Take, Task, Ticket};

/// Receives each frame as it is finished, on any thread and in any order.
type Sink<'a> = &'a (dyn Fn(Ticket, crate::scene::Frame) + Sync);
