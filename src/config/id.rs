//! An object's id, which becomes a file name: here, and wherever the game unpacks a park.

use crate::error::Problems;
use crate::mesh::split_node;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const LONGEST_ID: usize = 200;
/// Some system takes each of these for something other than a letter of a name.
const FORBIDDEN: &str = r#"/\:*?"<>|"#;
/// Windows takes these for devices, with any ending.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];

/// The same for ids that some file system takes for one name.
pub(crate) fn folded_id(id: &str) -> String {
    id.to_lowercase().nfc().collect()
}

fn is_forbidden(letter: char) -> bool {
    letter.is_control() || FORBIDDEN.contains(letter)
}

fn is_device(id: &str) -> bool {
    let stem = id.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_digit = |text: &str| text.parse().is_ok_and(|digit| matches!(digit, '0'..='9' | '¹' | '²' | '³'));
    let is_numbered = |device: &&str| stem.strip_prefix(device).is_some_and(is_digit);
    DEVICES.contains(&stem.as_str()) || NUMBERED_DEVICES.iter().any(is_numbered)
}

/// Notes what is wrong with an id that the config gives.
pub(super) fn check(id: &str, is_game_object: bool, problems: &mut Problems) {
    const FIX: &str = "use up to 200 letters, digits, dots, dashes and underscores";
    if id.trim_matches(['.', ' ']).is_empty() || id.len() > LONGEST_ID || id.contains(is_forbidden) {
        problems.error("id", format!("`{id:.60}` cannot name a file in the output folder"), FIX);
    } else if id.ends_with(['.', ' ']) {
        problems.error(
            "id",
            format!("Windows cannot use `{id:.60}` as a name"),
            "leave out the dot or space at its end",
        );
    } else if is_device(id) {
        problems.error("id", format!("Windows takes `{id:.60}` for a device"), "begin it with another word");
    } else if is_game_object && !id.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter)) {
        let cause = "the game uses the id as a file name, and not every system takes this one";
        problems.warn("id", cause, "keep to A-Z a-z 0-9 . _ -");
    }
}

/// The id of a config that gives none: its file's stem, or its folder's name if that is `object`. A part of a bare
/// mesh, `robot.glb#Arm.L`, is `robot.Arm.L`.
pub(super) fn from_path(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (file, node) = split_node(&name);
    let mut id = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if id == "object"
        && let Some(folder) = path.parent().and_then(|folder| Path::new(".").join(folder).canonicalize().ok())
        && let Some(folder_name) = folder.file_name()
    {
        id = folder_name.to_string_lossy().into();
    }
    if let Some(node) = node {
        id = format!("{id}.{node}");
    }
    // What this computer takes for a name, another may not.
    let id = id.replace(is_forbidden, "_");
    match id.trim_end_matches(['.', ' ']) {
        "" => "sprites".into(),
        id if is_device(id) => format!("_{id}"),
        id => id.into(),
    }
}
