//! How much room the game keeps free above each tile's base.

use super::cutting::TilePart;
use crate::kinds::scenery::{HEIGHT_STEP, check_headroom, height_in_steps, top_in_pixels};
use crate::plan::Context;

const PEER_CLEARANCE: u8 = 0;
/// The last whole step that a byte holds.
const MOST_CLEARANCE: u8 = 248;

/// In pixels. `part` is one of `parts`, and `key` is that of its tile.
pub fn clearance(context: &mut Context, key: &str, part: &TilePart, parts: &[TilePart]) -> u8 {
    let key = format!("{key}.clearance");
    let given = part.tile.clearance;
    let height = top_in_pixels(context, [&part.instance]) - f32::from(part.tile.z);
    let wanted = context.settings.given_or_inferred(given, PEER_CLEARANCE, || height_in_steps(height, 1));
    // The game would round it down, and let things be built into the top of the model.
    let clearance = wanted.checked_next_multiple_of(HEIGHT_STEP).unwrap_or(MOST_CLEARANCE);

    if given.is_some_and(|given| given != clearance) {
        let cause = format!("this is written as {clearance}: the game keeps it in steps of {HEIGHT_STEP}");
        context.problems.warn(&key, cause, format!("use a multiple of {HEIGHT_STEP}, up to {MOST_CLEARANCE}"));
    }
    if clearance == 0 {
        let cause = "with no clearance, anything can be built through this tile";
        context.problems.warn(&key, cause, "give its height in pixels");
    } else if is_top_of_stack(part, parts) {
        let fix = format!("raise it; past {MOST_CLEARANCE} pixels, list another tile here with a higher `z`");
        check_headroom(&key, height, clearance.into(), &fix, context.problems);
    }
    clearance
}

/// The game redraws a cell up to its highest tile, so those below that are never cut off.
fn is_top_of_stack(part: &TilePart, parts: &[TilePart]) -> bool {
    !parts.iter().any(|other| other.tile.cell() == part.tile.cell() && other.tile.z > part.tile.z)
}
