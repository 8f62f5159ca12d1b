//! What an output remembers of itself. It is kept inside the output, so there is no cache to go stale.

use super::seal;
use crate::trace::Backend;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// Version 1 is read by [`super::first_release`].
const VERSION: u32 = 2;
/// A stamp has to fit a zip's comment, which holds 65,535 bytes.
const MOST_WARNING_BYTES: usize = 48_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    version: u32,
    /// `None` for images that were extracted, not rendered.
    pub provenance: Option<Provenance>,
    /// The [`file_digest`] of each of the output's other files, by name.
    pub files: IndexMap<String, String>,
    /// Of the file that holds the stamp. See [`seal`].
    seal: String,
}

/// How an output's images were made. The first three are digests.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Provenance {
    /// Of the bytes of every input. While it holds, nothing needs parsing. `None` if they were not all files.
    pub sources: Option<String>,
    /// Of what the images depend on. While it holds, nothing needs tracing.
    pub images: String,
    /// Of the order of the images. While it holds, old images fit. `None` if it is not known.
    pub layout: Option<String>,
    pub count: usize,
    /// The largest width or height of a numbered sprite.
    pub largest_side: usize,
    pub backend: Backend,
    pub warnings: Vec<StoredWarning>,
}

/// A warning with no path and no excerpt in it: outputs are published, and are the same wherever they are built.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredWarning {
    /// Which of the files that the config names it is in; `None` for the config.
    pub file: Option<usize>,
    /// Its line and column in that file.
    pub place: Option<[usize; 2]>,
    pub key: Option<String>,
    pub cause: String,
    pub fix: Option<String>,
    /// Only the finished images show it, so planning again would not.
    pub from_images: bool,
}

impl Stamp {
    /// `others` are the names and bytes of the output's other files.
    pub fn new<'a>(provenance: Option<&Provenance>, others: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        Self {
            version: VERSION,
            provenance: provenance.cloned().map(Provenance::within_size),
            files: others.into_iter().map(|(name, bytes)| (name.into(), file_digest(name, bytes))).collect(),
            seal: seal::UNSIGNED.into(),
        }
    }

    pub fn digest_of(&self, name: &str) -> Option<&str> {
        self.files.get(name).map(String::as_str)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain data serializes")
    }

    pub fn from_json(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok().filter(|stamp: &Self| stamp.version == VERSION)
    }
}

impl Provenance {
    /// A backend that is asked for by name must have made the images itself.
    pub fn suits(&self, wanted: Backend) -> bool {
        wanted == Backend::Auto || wanted == self.backend
    }

    /// If the warnings are too long to keep, it forgets its sources too, so that the next run finds them by planning.
    fn within_size(mut self) -> Self {
        let size = |warnings: &[StoredWarning]| serde_json::to_vec(warnings).map_or(0, |json| json.len());
        while size(&self.warnings) > MOST_WARNING_BYTES {
            self.warnings.remove(0);
            self.sources = None;
        }
        self
    }
}

/// Of a file's content.
pub(crate) fn file_digest(name: &str, bytes: &[u8]) -> String {
    seal::digest(name, &[bytes])
}
