//! Keys that a sheet accepts, but that change nothing in its atlas.

use super::keys::SheetKeys;
use crate::config::KEYS_FOR_GAME_OBJECTS;
use crate::palette::Palette;
use crate::plan::Context;

const FOR_PALETTES: [&str; 2] = ["dither", "dither_stability"];

pub fn warn_of_unused_keys(keys: &SheetKeys, palette: &Palette, context: &mut Context) {
    let mut warn = |unused: &[&str], reason: &str, fix: &str| {
        for &key in unused {
            if context.root.has(key) {
                context.problems.warn(key, format!("this has no effect on a sheet{reason}"), fix);
            }
        }
    };
    warn(&KEYS_FOR_GAME_OBJECTS, "", "remove it, or move it into `tags`");
    if *palette == Palette::TrueColour {
        warn(&FOR_PALETTES, " in true colour", "remove it, or give a `palette`");
    }
    if keys.pixels_per_unit.is_some() {
        warn(&["units_per_tile"], " that has `pixels_per_unit`", "keep one");
    }
    if keys.views.as_ref().is_some_and(|views| views.iter().all(|view| view.elevation.is_some())) {
        warn(&["elevation"], " whose views all have their own", "remove it");
    }
    if !keys.clips.is_empty() && keys.clips.values().all(|clip| clip.model.is_some() || clip.poses.is_some()) {
        warn(&["model"], " whose clips all have their own", "remove it");
    }
}
