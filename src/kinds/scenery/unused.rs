//! Keys that are valid, but do nothing in the config that has them.

use crate::plan::Context;

/// Of scenery, only a group takes a picture.
pub fn check_no_preview(context: &mut Context) {
    if context.settings.keys.preview.as_ref().is_some_and(|name| !name.is_empty()) {
        context.problems.no_effect("preview", "the menu shows the model itself");
    }
}
