//! A file's content.

use crate::error::{Problem, Result, system_cause};
use crate::limits;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub(crate) struct Blob {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Of `bytes`.
    pub digest: u128,
}

impl Blob {
    pub fn new(path: &Path, bytes: Vec<u8>) -> Self {
        Self { path: path.into(), digest: xxhash_rust::xxh3::xxh3_128(&bytes), bytes }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::read_at_most(path, limits::FILE_BYTES)
    }

    pub fn read_at_most(path: &Path, limit: u64) -> Result<Self> {
        Ok(Self::new(path, read_file(path, limit)?))
    }

    /// As UTF-8, or as its byte order mark says.
    pub fn text(&self) -> Cow<'_, str> {
        let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(&self.bytes);
        text
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

pub(crate) fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let unreadable = |cause: &str| Problem::error(format!("cannot read it: {cause}")).in_file(path);
    let metadata = path.metadata().map_err(|error| unreadable(&system_cause(&error)))?;
    // A pipe or a device might never end.
    if !metadata.is_file() {
        return Err(unreadable("it is not a file").into());
    }
    if metadata.len() > limit {
        return Err(unreadable(&format!("it is larger than the limit of {} MB", limit >> 20)).into());
    }
    std::fs::read(path).map_err(|error| unreadable(&system_cause(&error)).into())
}

/// A path's ending, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
