//! How a model's colours become a picture's.
//!
//! The `x7` look traces a model as it is, and gives each pixel the nearest colour. The natural look is a step between
//! planning and tracing: it *finishes* a list of shots, by exposing its lights and giving each mesh materials that have
//! a gloss, an exposure and a [paint](crate::scene::Paint). The triangles are shared, so this costs next to nothing.

mod choice;
mod finish;
mod gloss;
mod report;
mod survey;

pub use choice::Look;
pub(crate) use finish::{Finish, Finisher};
pub use report::RampUse;
