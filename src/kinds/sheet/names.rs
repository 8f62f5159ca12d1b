//! The names of frames, and of the clips, parts and views that they are made from.

use crate::error::Problems;

/// The layer of whatever no part names.
pub const REST: &str = "rest";

/// What an animation's name is made from: `clip@2x/part/view`.
pub struct AnimationName<'a> {
    pub clip: &'a str,
    /// `None` if the sheet has only one.
    pub scale: Option<&'a str>,
    pub part: Option<&'a str>,
    pub view: &'a str,
}

impl AnimationName<'_> {
    pub fn joined(&self) -> String {
        let mut name = String::from(self.clip);
        if let Some(scale) = self.scale {
            name.extend(["@", scale, "x"]);
        }
        if let Some(part) = self.part {
            name.extend(["/", part]);
        }
        name.extend(["/", self.view]);
        name
    }
}

/// Refuses a name that would make an [`AnimationName`] ambiguous.
pub fn check_name(key: &str, name: &str, problems: &mut Problems) {
    if name.is_empty() || name.contains(['/', '@']) {
        problems.error(key, "this cannot be part of a frame's name", "leave out `/` and `@`");
    }
}
