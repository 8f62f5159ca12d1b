//! The rule for every command that writes: without `--force`, x7gpu replaces or removes only what it wrote itself and
//! nobody has changed since. An input is never replaced, even with it.

use super::output::Output;
use super::staging::{self, FolderLock, cannot_write, folder_of};
use crate::error::{Problem, Result};
use crate::format::{Authorship, File, Stamp, authorship};
use crate::input::read_file;
use crate::limits;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Which files may be replaced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Replace {
    Nothing,
    /// Those that are x7gpu's own and unchanged, or damaged.
    Own,
    Anything,
}

impl Replace {
    pub fn forced(force: bool) -> Self {
        if force { Self::Anything } else { Self::Own }
    }
}

/// Says whether a file that exists is one that the run reads.
pub(crate) type IsInput<'a> = &'a (dyn Fn(&Path) -> bool + Sync);

/// Files that a run reads, by their real paths.
#[derive(Default)]
pub(crate) struct Inputs(HashSet<PathBuf>);

impl<P: AsRef<Path>> FromIterator<P> for Inputs {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> Self {
        Self(paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()).collect())
    }
}

impl Inputs {
    pub fn has(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| self.0.contains(&real))
    }
}

/// What an earlier stamp says of a file.
#[derive(Clone, Copy)]
struct Record<'a> {
    digest: Option<&'a str>,
    /// Whether the file would have a digest if it were x7gpu's. Not so for one that stands alone, or whose stamp is damaged.
    is_kept: bool,
}

impl Record<'_> {
    const NOT_KEPT: Self = Self { digest: None, is_kept: false };
}

/// Writes a run's files.
pub(crate) struct Writer {
    replace: Replace,
    /// A catalogue has thousands of objects in one folder, which is tried and swept only once.
    tried: Once,
    swept: Once,
}

#[derive(Default)]
struct Once(Mutex<HashSet<PathBuf>>);

impl Once {
    fn is_first_time(&self, folder: &Path) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into())
    }

    fn forget(&self, folder: &Path) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(folder);
    }
}

impl Writer {
    pub fn new(replace: Replace) -> Self {
        Self { replace, tried: Once::default(), swept: Once::default() }
    }

    /// Fails now if writing `output` is sure to fail later, so that no time goes into tracing it.
    pub fn check_output(&self, output: &Output, is_input: IsInput) -> Result<()> {
        let Some(name) = output.stamped_file() else { return self.check_folder(&output.folder, &output.shown_path) };
        let path = output.folder.join(&name);
        self.check_folder(&output.folder, &path)?;
        let stamp = if self.replace == Replace::Own { output.stamp() } else { None };
        let record = Record { digest: stamp.as_ref().and_then(|stamp| stamp.digest_of(&name)), is_kept: true };
        self.needs_writing(&path, None, record, is_input).map(drop)
    }

    /// The same for one file.
    pub fn check_file(&self, path: &Path, is_input: IsInput) -> Result<()> {
        self.check_folder(folder_of(path), path)?;
        self.needs_writing(path, None, Record::NOT_KEPT, is_input).map(drop)
    }

    fn check_folder(&self, folder: &Path, shown_path: &Path) -> Result<()> {
        let existing = staging::nearest_existing(folder);
        if self.tried.is_first_time(existing)
            && let Err(error) = staging::try_writing_in(existing)
        {
            self.tried.forget(existing);
            return Err(cannot_write(shown_path, &error));
        }
        Ok(())
    }

    /// Writes an object's files, and removes those of its earlier output that it no longer has.
    pub fn write_output(&self, output: &Output, files: &[File], is_input: IsInput) -> Result<()> {
        let _lock = self.lock(&output.folder, files)?;
        let stamp = output.stamp();
        let is_kept = stamp.is_some() || !output.has_damaged_stamp();
        let record = |name: &str| Record { digest: stamp.as_ref().and_then(|stamp| stamp.digest_of(name)), is_kept };
        self.write_locked(&output.folder, files, record, is_input)?;

        let current: HashSet<&str> = files.iter().map(|file| file.name.as_str()).collect();
        for name in output.earlier_names(stamp.as_ref()).iter().filter(|name| !current.contains(name.as_str())) {
            remove_leftover(output, name, stamp.as_ref(), is_input)?;
        }
        Ok(())
    }

    /// Writes files that no stamp lists, all or none.
    pub fn write_files(&self, folder: &Path, files: &[File], is_input: IsInput) -> Result<()> {
        let _lock = self.lock(folder, files)?;
        self.write_locked(folder, files, |_| Record::NOT_KEPT, is_input)
    }

    pub fn write_file(&self, path: &Path, bytes: &[u8], is_input: IsInput) -> Result<()> {
        let _lock = self.lock(folder_of(path), &[])?;
        if self.needs_writing(path, Some(bytes), Record::NOT_KEPT, is_input)? {
            staging::write_all(&[(path.into(), bytes)])?;
        }
        Ok(())
    }

    /// Removes the temporary files of runs that died, from an output that needs no writing.
    pub fn sweep(&self, output: &Output) {
        if self.swept.is_first_time(&output.folder)
            && let Some(lock) = FolderLock::acquire(&output.folder)
        {
            lock.sweep(&output.folder);
        }
        // Unpacked files have a folder of their own, under the lock of the one around it.
        let inner = output.folder.join(&output.id);
        if inner.is_dir()
            && let Some(lock) = FolderLock::acquire(&output.folder)
        {
            lock.sweep(&inner);
        }
    }

    /// Makes, locks and sweeps `folder`, and sweeps those in it that `files` go to.
    fn lock(&self, folder: &Path, files: &[File]) -> Result<Option<FolderLock>> {
        std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        let Some(lock) = FolderLock::acquire(folder) else { return Ok(None) };
        let inner_folders = files.iter().filter_map(|file| Some(folder.join(file.name.rsplit_once('/')?.0)));
        for folder in inner_folders.chain([folder.into()]).filter(|folder| self.swept.is_first_time(folder)) {
            lock.sweep(&folder);
        }
        Ok(Some(lock))
    }

    fn write_locked<'a>(
        &self,
        folder: &Path,
        files: &[File],
        record: impl Fn(&str) -> Record<'a>,
        is_input: IsInput,
    ) -> Result<()> {
        let mut changed = Vec::new();
        for File { name, bytes } in files {
            let path = folder.join(name);
            if self.needs_writing(&path, Some(bytes), record(name), is_input)? {
                changed.push((path, bytes.as_slice()));
            }
        }
        staging::write_all(&changed)
    }

    /// The rule itself. It fails if what is at `path` may not be replaced, and is false if that holds the `new`
    /// bytes already.
    fn needs_writing(&self, path: &Path, new: Option<&[u8]>, record: Record, is_input: IsInput) -> Result<bool> {
        const FORCE: &str = "move it away, choose another output, or pass `--force` to replace it";
        let refuse = |cause: &str, fix: &str| Err(Problem::error(cause).in_file(path).with_fix(fix).into());
        if path.symlink_metadata().is_err() {
            return Ok(true);
        }
        if self.replace == Replace::Nothing {
            return refuse("this exists already, so nothing was written", "choose another folder");
        }
        staging::check_is_plain(path)?;
        if is_input(path) {
            return refuse("this input would be overwritten", "choose another output");
        }
        if self.replace == Replace::Anything {
            return Ok(true);
        }
        let old = read_file(path, limits::OUTPUT_BYTES)?;
        if new == Some(&old) {
            return Ok(false);
        }
        if new.is_some_and(|new| new.starts_with(&old)) {
            return Ok(true);
        }
        match authorship(&path.file_name().unwrap_or_default().to_string_lossy(), &old, record.digest) {
            Authorship::Own | Authorship::Damaged => Ok(true),
            Authorship::Plausible if !record.is_kept => Ok(true),
            Authorship::Changed => refuse("this was changed after x7gpu wrote it, so nothing was written", FORCE),
            Authorship::Plausible | Authorship::Foreign => {
                refuse("x7gpu has no record of writing this, so nothing was written", FORCE)
            }
        }
    }
}

/// One that somebody has changed is theirs now, and stays even with `--force`.
fn remove_leftover(output: &Output, name: &str, stamp: Option<&Stamp>, is_input: IsInput) -> Result<()> {
    let path = output.folder.join(name);
    let Ok(bytes) = output.read(name) else { return Ok(()) };
    let listed = stamp.and_then(|stamp| stamp.digest_of(name));
    let author = authorship(name, &bytes, listed);
    let is_own = author == Authorship::Own || (author == Authorship::Damaged && listed.is_some());
    if is_own && !path.is_symlink() && !is_input(&path) {
        std::fs::remove_file(&path).map_err(|error| cannot_write(&path, &error))?;
        if name.contains('/') {
            // This fails, as it should, while anything else is in the folder.
            let _ = std::fs::remove_dir(folder_of(&path));
        }
    }
    Ok(())
}

/// Writes one file, whole or not at all, over whatever is there, unless that is one of `inputs`.
pub fn write_file(path: &Path, content: Vec<u8>, inputs: &[PathBuf]) -> Result<()> {
    let inputs: Inputs = inputs.iter().collect();
    staging::check_is_plain(path)?;
    Writer::new(Replace::Anything).write_file(path, &content, &|path| inputs.has(path))
}
