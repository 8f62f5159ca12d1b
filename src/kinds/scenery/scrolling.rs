//! Text that the game scrolls across a piece.

use crate::error::Problems;

/// The game's mode for a piece with no text.
pub const NO_SCROLLING: u8 = 255;
/// The game uses a piece's mode in one direction and the next mode in another, and its table ends at 37.
const LAST_MODE: u8 = 36;

/// The checked value of `scrolling_mode`; `None` if there is no text.
pub fn scrolling_mode(given: Option<u8>, problems: &mut Problems) -> Option<u8> {
    let mode = given.filter(|&mode| mode != NO_SCROLLING)?;
    if mode > LAST_MODE {
        let fix = format!("use 0 to {LAST_MODE}, or leave it out");
        problems.error("scrolling_mode", "the game would read past its table of modes", fix);
    }
    Some(mode)
}
