//! What an output remembers of how it was made. It is kept inside the output, so there is no cache to go stale.

use crate::trace::Backend;
use serde::{Deserialize, Serialize};
use std::hash::Hash;
use xxhash_rust::xxh3::Xxh3;

/// Raise this when the same input starts to give another picture or manifest between two releases.
const REVISION: u32 = 1;

pub(super) fn digest(value: impl Hash) -> String {
    let mut hash = Xxh3::new();
    (env!("CARGO_PKG_VERSION"), REVISION, value).hash(&mut hash);
    format!("{:032x}", hash.digest128())
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Stamp {
    /// Of the bytes of every input. While it holds, nothing needs parsing.
    pub sources: String,
    /// Of what the sprites depend on. While it holds, nothing needs tracing.
    pub sprites: String,
    /// Of the order of the images. While it holds, old sprites fit.
    pub layout: String,
    /// Of the stored pixels, which ties a manifest to the files beside it.
    pub content: String,
    pub count: usize,
    pub backend: Backend,
}

impl Stamp {
    /// A backend that is asked for by name must have made the sprites itself.
    pub fn suits(&self, wanted: Backend) -> bool {
        wanted == Backend::Auto || wanted == self.backend
    }
}

pub(super) fn content_digest(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}
