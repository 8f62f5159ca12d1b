//! Whose a file is, from its bytes.

use super::stamp::file_digest;
use super::{atlas, first_release, images_dat, parkobj, seal, sprites};
use crate::input::{Blob, extension};
use serde::de::IgnoredAny;
use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Authorship {
    /// x7gpu wrote it, and nobody has changed it.
    Own,
    /// It is empty, or x7gpu wrote it and it can no longer be read. There is nothing in it to lose.
    Damaged,
    /// It is an `images.dat` just as x7gpu would encode it, but so might another program's be.
    Plausible,
    /// x7gpu wrote it, and somebody has changed it.
    Changed,
    /// Nothing shows that x7gpu wrote it.
    Foreign,
}

/// `listed` is the digest that the stamp of its output has for it.
pub(crate) fn authorship(name: &str, bytes: &[u8], listed: Option<&str>) -> Authorship {
    if listed.is_some_and(|digest| digest == file_digest(name, bytes)) || seal::is_intact(name, bytes) {
        return Authorship::Own;
    }
    // A power cut leaves a file that was not flushed empty, or full of zeros.
    if bytes.iter().all(|&byte| byte == 0) {
        return Authorship::Damaged;
    }
    let was_own = listed.is_some() || seal::is_present(bytes);
    if (was_own || begins_as_own(bytes)) && is_unreadable(name, bytes) {
        Authorship::Damaged
    } else if was_own {
        Authorship::Changed
    } else if first_release::is_unstamped_output(bytes) {
        Authorship::Own
    } else if images_dat::is_as_encoded_here(bytes) {
        Authorship::Plausible
    } else {
        Authorship::Foreign
    }
}

/// For a file that was cut short before its seal.
fn begins_as_own(bytes: &[u8]) -> bool {
    let openings = [sprites::OPENING, atlas::OPENING].map(str::as_bytes);
    let agrees = |opening: &&[u8]| bytes.starts_with(opening) || opening.starts_with(bytes);
    parkobj::begins_as_own(bytes) || openings.iter().any(agrees)
}

fn is_unreadable(name: &str, bytes: &[u8]) -> bool {
    match extension(Path::new(name)).as_str() {
        // Any other mistake in JSON, such as a lost last brace, is a slip in somebody's editing, and their work is in it.
        "json" => {
            let is_cut_short = |error: serde_json::Error| error.is_eof() && !bytes.ends_with(b"\n");
            bytes.contains(&0) || serde_json::from_slice::<IgnoredAny>(bytes).is_err_and(is_cut_short)
        }
        "png" => Blob::new(Path::new(name), bytes.into()).picture().is_err(),
        "dat" => images_dat::decode(bytes).is_err(),
        "parkobj" => !parkobj::is_readable(bytes),
        _ => false,
    }
}
