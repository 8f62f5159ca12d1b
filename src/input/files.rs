//! Where a config's files come from.

use super::Blob;
use crate::error::{Problem, Result};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// A tree of files that can be searched and read.
pub(crate) trait Files: Sync {
    fn is_file(&self, path: &Path) -> bool;

    fn is_folder(&self, path: &Path) -> bool;

    /// The names of the files and folders in `folder`.
    fn list(&self, folder: &Path) -> Vec<OsString>;

    fn read(&self, path: &Path) -> Result<Arc<Blob>>;

    /// One path for all the ways of naming a file's folder.
    fn identity(&self, path: &Path) -> PathBuf;

    /// Whether another program can open them by their paths.
    fn is_on_disk(&self) -> bool;
}

/// Files that are not on a disk, for [`Assets::from_files`](crate::Assets::from_files).
#[derive(Clone, Default)]
pub struct MemoryFiles {
    files: BTreeMap<PathBuf, Arc<Blob>>,
}

impl MemoryFiles {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, under the path that the config or another file names it by.
    #[must_use]
    pub fn file(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        let path = self.identity(path.as_ref());
        self.files.insert(path.clone(), Arc::new(Blob::new(&path, bytes.into())));
        self
    }
}

impl Files for MemoryFiles {
    fn is_file(&self, path: &Path) -> bool {
        self.files.contains_key(&self.identity(path))
    }

    fn is_folder(&self, path: &Path) -> bool {
        !self.list(path).is_empty()
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let folder = self.identity(folder);
        let first_step = |path: &PathBuf| path.strip_prefix(&folder).ok()?.iter().next().map(OsString::from);
        let mut names: Vec<OsString> = self.files.keys().filter_map(first_step).collect();
        names.dedup();
        names
    }

    fn read(&self, path: &Path) -> Result<Arc<Blob>> {
        let missing = || Problem::error("no such file was given").in_file(path).into();
        self.files.get(&self.identity(path)).cloned().ok_or_else(missing)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for step in path.components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
                other => plain.push(other),
            }
        }
        plain
    }

    fn is_on_disk(&self) -> bool {
        false
    }
}
