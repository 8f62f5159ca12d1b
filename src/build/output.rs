//! Where an object's files go, and what is there already.

use crate::error::Result;
use crate::format::{Authorship, Codec, Format, Stamp, authorship, file_digest, seal};
use crate::input::read_file;
use crate::limits;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The place of one object's files, in one format.
#[derive(Clone)]
pub(crate) struct Output {
    /// What the files' names are from.
    pub folder: PathBuf,
    pub id: String,
    pub codec: &'static dyn Codec,
    /// What people are told of: the folder if it is the object's own, and else its one file.
    pub shown_path: PathBuf,
}

/// An earlier output that is all there, and as it was written.
pub(super) struct Whole {
    pub stamp: Stamp,
    /// The size of the files that hold its pixels.
    pub bytes: usize,
}

/// An earlier output, as far as it can be used again.
pub(super) enum Earlier {
    Whole(Whole),
    /// The files that hold its pixels are as they were written, but another is gone or has been changed.
    Pixels(Stamp),
    Nothing,
}

impl Output {
    pub fn new(directory: &Path, id: &str, format: Format) -> Self {
        let codec = format.codec();
        let own_folder = codec.folder(id);
        let (folder, shown_path) = if own_folder.is_empty() {
            (directory.into(), directory.join(codec.stamped_file(id).unwrap_or_default()))
        } else {
            (directory.join(&own_folder), directory.join(&own_folder))
        };
        Self { folder, id: id.into(), codec, shown_path }
    }

    /// In a folder that the user has named.
    pub fn in_folder(folder: &Path, format: Format) -> Self {
        Self { folder: folder.into(), id: String::new(), codec: format.codec(), shown_path: folder.into() }
    }

    pub(super) fn stamped_file(&self) -> Option<String> {
        self.codec.stamped_file(&self.id)
    }

    pub(super) fn read(&self, name: &str) -> Result<Vec<u8>> {
        read_file(&self.folder.join(name), limits::OUTPUT_BYTES)
    }

    pub(super) fn stamp(&self) -> Option<Stamp> {
        self.stamp_in(&self.read(&self.stamped_file()?).ok()?)
    }

    pub(super) fn has_damaged_stamp(&self) -> bool {
        let is_damaged =
            |name: &str| self.read(name).is_ok_and(|bytes| authorship(name, &bytes, None) == Authorship::Damaged);
        self.stamped_file().is_some_and(|name| is_damaged(&name))
    }

    /// The stamp in the stamped file's bytes. It may come from anyone, so it keeps only names that the format gives.
    fn stamp_in(&self, stamped: &[u8]) -> Option<Stamp> {
        let stamped_file = self.stamped_file()?;
        let is_allowed = |name: &str| name == stamped_file || self.codec.is_companion(&self.id, name);
        let read = |name: &str| if is_allowed(name) { self.read(name) } else { Ok(Vec::new()) };
        let mut stamp = self.codec.read_stamp(&self.id, stamped, &read)?;
        stamp.files.retain(|name, _| is_allowed(name));
        Some(stamp)
    }

    pub(super) fn earlier(&self) -> Earlier {
        let Some((stamp, mut bytes)) = self.unchanged_stamp() else { return Earlier::Nothing };
        let mut is_whole = true;
        for (name, digest) in &stamp.files {
            let content = self.read(name).ok().filter(|content| file_digest(name, content) == *digest);
            match (content, self.codec.holds_pixels(name)) {
                (Some(content), true) => bytes += content.len(),
                (Some(_), false) => {}
                (None, true) => return Earlier::Nothing,
                (None, false) => is_whole = false,
            }
        }
        if is_whole { Earlier::Whole(Whole { stamp, bytes }) } else { Earlier::Pixels(stamp) }
    }

    /// With what its own file adds to the reported size.
    fn unchanged_stamp(&self) -> Option<(Stamp, usize)> {
        let name = self.stamped_file()?;
        let stamped = self.read(&name).ok()?;
        let stamp = self.stamp_in(&stamped)?;
        let is_own = authorship(&name, &stamped, stamp.digest_of(&name)) == Authorship::Own;
        is_own.then(|| (stamp, if self.codec.holds_pixels(&name) { stamped.len() } else { 0 }))
    }

    /// The names of the files that an earlier run may have left: those that its `stamp` lists, and any in the object's
    /// own folder that this format could have written.
    pub(super) fn earlier_names(&self, stamp: Option<&Stamp>) -> BTreeSet<String> {
        let mut names: BTreeSet<String> = stamp.iter().flat_map(|stamp| stamp.files.keys().cloned()).collect();
        if !self.codec.folder(&self.id).is_empty() {
            let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
            let present = entries.filter_map(|entry| entry.file_name().into_string().ok());
            // A format with no stamp gives any names, so there only a seal tells its files from copies of them.
            let is_sealed = |name: &str| self.read(name).is_ok_and(|bytes| seal::is_intact(name, &bytes));
            let has_stamp = self.stamped_file().is_some();
            names.extend(
                present.filter(|name| self.codec.is_companion(&self.id, name) && (has_stamp || is_sealed(name))),
            );
        }
        names
    }
}
