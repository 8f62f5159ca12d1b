//! The digests that say what is up to date.

use std::hash::Hash;
use xxhash_rust::xxh3::Xxh3;

/// Raise this when the same input starts to give another picture or manifest. The snapshot test says when.
pub const REVISION: u32 = 5;

/// Of what `write` hashes, in this version and revision of x7gpu.
pub fn of_this_revision(write: impl FnOnce(&mut Xxh3)) -> String {
    salted(env!("CARGO_PKG_VERSION"), REVISION, write)
}

/// The same in every release, for what stays true across them.
pub fn of_any_revision(write: impl FnOnce(&mut Xxh3)) -> String {
    salted("0.1.0", 1, write)
}

fn salted(version: &str, revision: u32, write: impl FnOnce(&mut Xxh3)) -> String {
    let mut hasher = Xxh3::new();
    (version, revision).hash(&mut hasher);
    write(&mut hasher);
    format!("{:032x}", hasher.digest128())
}
