//! What a file has that is not drawn. Each sort gives one warning, which names where it is.

use crate::error::{Problem, listed};
use indexmap::{IndexMap, IndexSet};

/// A sort of thing that is not drawn.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Loss {
    /// What has it, such as `material`.
    owner: &'static str,
    what: String,
    fix: &'static str,
}

impl Loss {
    pub fn of_material(what: impl Into<String>, fix: &'static str) -> Self {
        Self { owner: "material", what: what.into(), fix }
    }

    pub fn of_node(what: impl Into<String>, fix: &'static str) -> Self {
        Self { owner: "node", what: what.into(), fix }
    }

    pub fn relief() -> Self {
        Self::of_material("a bump or displacement map", "model the relief, or bake it to a normal map")
    }

    pub fn normal_map_with_own_uvs() -> Self {
        Self::of_material("a normal map with other UVs than its colour's", "give both the same mapping")
    }

    /// The model is whole without it, and so this is no error.
    pub fn unreadable_normal_map() -> Self {
        Self::of_material(
            "a normal map whose picture is missing or damaged",
            "put it beside the model, or save it again",
        )
    }

    pub fn gloss_map() -> Self {
        Self::of_material("a map of gloss, metal or reflection", "give each finish a material of its own")
    }

    pub fn emission_with_own_uvs() -> Self {
        Self::of_material("an emission texture with other UVs than its colour's", "give both the same mapping")
    }
}

#[derive(Default)]
pub struct Losses {
    names: IndexMap<Loss, IndexSet<String>>,
}

impl Losses {
    pub fn add(&mut self, loss: Loss, name: &str) {
        self.names.entry(loss).or_default().insert(name.into());
    }

    pub fn into_warnings(self) -> impl Iterator<Item = Problem> {
        self.names.into_iter().map(|(Loss { owner, what, fix }, names)| {
            let (plural, verb) = if names.len() == 1 { ("", "has") } else { ("s", "have") };
            let cause = format!("the {owner}{plural} {} {verb} {what}, which is not drawn", listed(&names));
            Problem::warning(cause).with_fix(fix)
        })
    }
}
