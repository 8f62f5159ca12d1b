//! Keys that are valid, but do nothing in the config that has them.

use crate::error::Problems;
use crate::plan::Context;

pub fn warn_unused(key: &str, reason: &str, problems: &mut Problems) {
    problems.warn(key, format!("this has no effect: {reason}"), "change that, or remove it");
}

/// Of scenery, only a group takes a picture.
pub fn check_no_preview(context: &mut Context) {
    if context.settings.keys.preview.as_ref().is_some_and(|name| !name.is_empty()) {
        context.problems.warn("preview", "this has no effect: the menu shows the model itself", "remove it");
    }
}
