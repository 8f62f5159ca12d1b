//! Takes warnings into a stamp and out again, so that an object that is up to date still gives them.

use super::load::OpenedInputs;
use crate::config::Document;
use crate::error::{Place, Problem};
use crate::format::StoredWarning;
use std::path::PathBuf;

/// `files` are those that the config names.
pub(super) fn store_warning(warning: &Problem, files: &[PathBuf], from_images: bool) -> StoredWarning {
    // One with a key is in the config, and its key leads back to its place.
    let is_its_file = |path: &PathBuf| warning.key().is_none() && warning.file() == Some(path);
    let file = files.iter().position(is_its_file);
    StoredWarning {
        file,
        place: file.and(warning.place()).map(|place| [place.line, place.column]),
        key: warning.key().map(String::from),
        cause: warning.cause().into(),
        fix: warning.fix().map(String::from),
        from_images,
    }
}

/// `inputs` are needed only for a warning about another file than the config.
pub(crate) fn restore_warning(stored: &StoredWarning, document: &Document, inputs: Option<&OpenedInputs>) -> Problem {
    let mut warning = Problem::warning(&stored.cause).at_key(stored.key.clone().unwrap_or_default());
    if let Some(fix) = &stored.fix {
        warning = warning.with_fix(fix);
    }
    let Some(file) = stored.file.and_then(|index| inputs?.file(index)) else { return document.locate(warning) };
    if let Some([line, column]) = stored.place {
        warning = warning.at(Place::new(&file.text(), line, column));
    }
    warning.in_file(&file.path)
}
