//! Writes files whole or not at all.
//!
//! Every file of an output is written under a temporary name beside its place, and only then are they renamed. So a
//! full disk changes nothing, and a kill leaves each file either old or new. A run holds a lock on the folder while
//! it has temporary files there. Any that the next holder finds are therefore those of a run that died.

use crate::error::{Error, Result, system_cause};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempPath};

/// The game scans for its own endings only, so it never sees one of these.
const TEMPORARY_PREFIX: &str = ".x7gpu-";
const TEMPORARY_SUFFIX: &str = ".tmp";

pub fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::Write { path: path.into(), cause: system_cause(error) }
}

/// The current directory for an empty path.
pub fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

pub fn folder_of(path: &Path) -> &Path {
    or_current(path.parent().unwrap_or(Path::new("")))
}

/// Keeps other runs from writing to a folder. The system lets go of it if the process dies.
pub struct FolderLock {
    _held: File,
}

impl FolderLock {
    /// Waits its turn. `None` on a file system that has no locks.
    pub fn acquire(folder: &Path) -> Option<Self> {
        let file = open_for_locking(or_current(folder)).ok()?;
        file.lock().ok()?;
        Some(Self { _held: file })
    }

    /// Removes the temporary files of runs that died, in the locked folder or one that belongs to it.
    pub fn sweep(&self, folder: &Path) {
        for entry in std::fs::read_dir(or_current(folder)).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let name = name.to_string_lossy();
            if name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX) {
                // One that cannot be removed does no harm.
                let _ = std::fs::remove_file(entry.path());
            }
        }
    }
}

#[cfg(not(windows))]
fn open_for_locking(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder, so a file stands in for it, and goes when the last run closes it.
#[cfg(windows)]
fn open_for_locking(folder: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).truncate(false).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".x7gpu.lock"))
}

/// Fails if `path` is taken by a folder, a device or a pipe, which a rename would replace.
pub fn check_is_plain(path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(Error::Write {
            path: path.into(),
            cause: "something that is not a plain file has this name".into(),
        });
    }
    Ok(())
}

/// The innermost of `folder` and those around it that exists.
pub fn nearest_existing(folder: &Path) -> &Path {
    folder.ancestors().map(or_current).find(|ancestor| ancestor.exists()).unwrap_or(folder)
}

/// Fails if no file can be made in `folder`. Nothing is left there.
pub fn try_writing_in(folder: &Path) -> io::Result<()> {
    temporary_in(folder).map(drop)
}

fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Made here, so that it gets the usual permissions and not a temporary file's.
    tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder, |path| File::create_new(path))
}

/// Renames them in order.
pub fn write_all(files: &[(PathBuf, &[u8])]) -> Result<()> {
    let mut staged = Vec::with_capacity(files.len());
    for (path, bytes) in files {
        staged.push(stage(path, bytes).map_err(|error| cannot_write(path, &error))?);
    }
    for Staged { temporary, place } in staged {
        temporary.persist(&place).map_err(|failure| cannot_write(&place, &failure.error))?;
    }
    Ok(())
}

/// The temporary file is removed if it is dropped.
struct Staged {
    temporary: TempPath,
    place: PathBuf,
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<Staged> {
    // A link is written through.
    let place = if path.is_symlink() { path.canonicalize()? } else { path.into() };
    std::fs::create_dir_all(folder_of(&place))?;
    let mut file = temporary_in(folder_of(&place))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(Staged { temporary: file.into_temp_path(), place })
}
