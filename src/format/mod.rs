//! Output formats. Each turns finished images into named bytes, and reads its stamp back. None touches the disk.

pub(crate) mod atlas;
mod authorship;
mod codec;
mod deflate;
mod first_release;
pub mod images_dat;
pub mod indexed_png;
pub(crate) mod parkobj;
mod pictures;
pub(crate) mod seal;
pub(crate) mod sprites;
mod stamp;
mod table;

pub(crate) use authorship::{Authorship, authorship};
pub(crate) use codec::{Codec, Header};
pub use codec::{Extras, File};
pub(crate) use stamp::{Provenance, Stamp, StoredWarning, file_digest};
pub use table::Format;
