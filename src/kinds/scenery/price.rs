//! What the scenery window needs to offer a piece: its prices, its cursor and its tab.

use super::keys::PieceKeys;
use crate::config::Properties;
use crate::error::{Problems, suggest};
use crate::plan::Put;

const DEFAULT_PRICE: f64 = 1.0;
/// Each follows `CURSOR_`.
const CURSORS: &str = "ARROW BLANK UP_ARROW UP_DOWN_ARROW HAND_POINT ZZZ DIAGONAL_ARROWS PICKER CROSS_HAIR HAND_OPEN \
    HAND_CLOSED TREE_DOWN FOUNTAIN_DOWN STATUE_DOWN BENCH_DOWN BIN_DOWN LAMPPOST_DOWN FENCE_DOWN FLOWER_DOWN PATH_DOWN \
    DIG_DOWN WATER_DOWN HOUSE_DOWN VOLCANO_DOWN WALK_DOWN PAINT_DOWN ENTRANCE_DOWN";

/// What it costs to remove a piece.
#[derive(Clone, Copy)]
pub enum Removal {
    /// The game has no such price for this kind.
    Unpriced,
    /// The config's `removal_price`, or else its price.
    Priced(Option<f64>),
}

/// The properties that every piece's begin with. `default_cursor` is `None` for a kind that has no cursor.
pub fn price_properties(
    piece: &PieceKeys,
    removal: Removal,
    default_cursor: Option<&str>,
    problems: &mut Problems,
) -> Properties {
    let mut properties = Properties::new();
    let price = piece.price.unwrap_or(DEFAULT_PRICE);
    check_amount("price", price, problems);
    properties.put("price", price);

    if let Removal::Priced(given) = removal {
        if let Some(amount) = given {
            check_amount("removal_price", amount, problems);
        }
        properties.put("removalPrice", given.unwrap_or(price));
    }
    if let Some(default_cursor) = default_cursor {
        let cursor = piece.cursor.as_deref().unwrap_or(default_cursor);
        check_cursor(cursor, problems);
        properties.put("cursor", cursor);
    } else if piece.cursor.is_some() {
        problems.no_effect("cursor", "the game has one cursor for all of this kind");
    }
    if !piece.scenery_group.is_empty() {
        properties.put("sceneryGroup", piece.scenery_group.as_str());
    }
    properties
}

/// The game keeps a price as a whole number of 16 bits.
fn check_amount(key: &str, amount: f64, problems: &mut Problems) {
    if !(f64::from(i16::MIN)..=f64::from(i16::MAX)).contains(&amount) {
        problems.error(key, "the game would wrap this amount", format!("keep it within {}", i16::MAX));
    } else if amount.fract() != 0.0 {
        problems.warn(key, format!("the game reads this as {}", amount.trunc()), "use a whole number");
    }
}

fn check_cursor(name: &str, problems: &mut Problems) {
    let cursors: Vec<String> = CURSORS.split_whitespace().map(|ending| format!("CURSOR_{ending}")).collect();
    if !cursors.iter().any(|known| known == name) {
        let fix = suggest(name, cursors.iter().map(String::as_str));
        problems.warn("cursor", "the game has no such cursor, and shows its usual one", fix);
    }
}
