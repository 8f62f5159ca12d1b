//! The file formats, and the only code that writes.

pub(crate) mod atlas;
pub mod images_dat;
pub mod indexed_png;
pub(crate) mod manifest;
pub(crate) mod parkobj;
pub(crate) mod write;
