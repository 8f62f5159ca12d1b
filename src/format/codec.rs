//! What an output format has to do.

use super::seal;
use super::stamp::{Provenance, Stamp};
use crate::error::{Error, Problem, Result};
use crate::product::{Images, Metadata};

/// A file's name and content.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    /// A relative path, with `/` between folders.
    pub name: String,
    /// All of it.
    pub bytes: Vec<u8>,
}

impl File {
    pub(crate) fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes }
    }

    /// With its seal signed.
    pub(crate) fn signed(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        let name = name.into();
        Self { bytes: seal::sign(&name, bytes), name }
    }

    pub(super) fn as_pair(&self) -> (&str, &[u8]) {
        (&self.name, &self.bytes)
    }
}

/// Files that a format can add to its usual ones. A format that has no use for one ignores it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Extras {
    /// Each sprite of [`Sprites`](crate::Format::Sprites) as a PNG.
    pub png: bool,
    /// The members of a [`Parkobj`](crate::Format::Parkobj), in `<id>/`.
    pub unpacked: bool,
}

/// All that goes into an output but its images.
#[derive(Clone, Copy)]
pub(crate) struct Header<'a> {
    pub id: &'a str,
    pub metadata: &'a Metadata,
    /// `None` for images that were not rendered.
    pub provenance: Option<&'a Provenance>,
    pub extras: Extras,
}

/// Gives the bytes of a file of an earlier output, by its name.
pub(crate) type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

/// All file names are from [`Self::folder`].
pub(crate) trait Codec: Sync {
    /// Where an object's files go, from the output directory. It is empty for that directory itself.
    fn folder(&self, id: &str) -> String;

    /// The file that holds the stamp. Without one, each file must carry its own seal, and nothing is ever up to date.
    fn stamped_file(&self, id: &str) -> Option<String>;

    /// Whether this format ever gives that name to another file of the object. No other is listed, or removed.
    fn is_companion(&self, id: &str, name: &str) -> bool;

    /// Whether a file counts towards the size that is reported.
    fn holds_pixels(&self, name: &str) -> bool;

    /// Whether an output has all of `extras` that apply to this format.
    fn has_extras(&self, stamp: &Stamp, extras: Extras) -> bool;

    /// What is wrong with these images in this format, and would not be in another.
    fn warning(&self, _: &Provenance, _: Extras) -> Option<Problem> {
        None
    }

    /// The files, with the stamped one last.
    fn encode(&self, images: &Images, header: Header) -> Result<Vec<File>>;

    /// The same, with the images of an earlier output.
    fn repack(&self, earlier: &Stamp, read: ReadFile, header: Header) -> Result<Vec<File>>;

    /// The stamp in the `stamped` file's bytes, if it has one of any release.
    fn read_stamp(&self, id: &str, stamped: &[u8], read: ReadFile) -> Option<Stamp>;
}

/// For a format that is asked to hold what another kind makes.
pub(super) fn cannot_hold(format: &str, takes: &str) -> Error {
    Problem::error(format!("{format} can hold only {takes}"))
        .with_fix("use the format that `Rendered::format` gives")
        .into()
}
