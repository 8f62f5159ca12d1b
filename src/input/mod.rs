//! Finds and reads the files that other files name: on the disk, or in memory.

mod blob;
mod disk;
mod files;
mod find;
mod json;
mod memo;
mod picture;

pub(crate) use blob::{Blob, extension, read_file};
pub(crate) use disk::Disk;
pub(crate) use files::Files;
pub use files::MemoryFiles;
pub(crate) use find::{find, find_exported};
pub(crate) use json::json_problem;
pub(crate) use memo::Memo;
pub(crate) use picture::check_pixel_count;
