//! The files of this computer.

use super::{Blob, Files, Memo};
use crate::error::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Reads each file once, for all who ask. To see a file's changes, take a new one.
#[derive(Default)]
pub(crate) struct Disk {
    read: Memo<PathBuf, Blob>,
}

impl Disk {
    /// Lets go of large files that have been parsed.
    pub fn trim(&self) {
        self.read.trim();
    }
}

impl Files for Disk {
    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let Ok(entries) = std::fs::read_dir(Path::new(".").join(folder)) else { return Vec::new() };
        entries.flatten().map(|entry| entry.file_name()).collect()
    }

    fn read(&self, path: &Path) -> Result<Arc<Blob>> {
        self.read.get(self.identity(path), |blob| blob.bytes.len(), || Blob::read(path))
    }

    /// A linked file stays apart from its target, since what it names lies beside the link.
    fn identity(&self, path: &Path) -> PathBuf {
        let folder = Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
        match (folder, path.file_name()) {
            (Some(folder), Some(name)) => folder.join(name),
            _ => path.into(),
        }
    }

    fn is_on_disk(&self) -> bool {
        true
    }
}
