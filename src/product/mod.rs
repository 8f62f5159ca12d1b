//! What kinds make and formats encode: finished images, and what is said about them.

mod atlas;
mod entry;
mod images;
mod manifest;

pub use atlas::{Atlas, AtlasFrame};
pub use entry::{Encoding, Entry};
pub(crate) use images::Metadata;
pub use images::{Images, NamedPicture};
pub(crate) use manifest::Manifest;
