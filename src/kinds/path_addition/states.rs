//! What an item can be other than whole: broken, or full.

use super::keys::{PathAdditionKeys, RenderAs};
use crate::config::{MeshListKeys, Placement};
use crate::plan::{Context, Input, MeshList, ModelReader};
use crate::scene::Pose;

/// What the config says of one state.
pub struct StateKeys<'a> {
    name: &'static str,
    meshes_key: &'static str,
    meshes: &'a MeshListKeys,
    model_key: &'static str,
    model: Option<&'a [Placement]>,
    /// Whether the game expects images of it.
    has_images: bool,
}

/// A state that the game expects images of.
pub struct State {
    pub name: &'static str,
    /// `None` if it looks the same as the whole item.
    pub pose: Option<Pose>,
}

/// In the order of their images.
pub fn state_keys(keys: &PathAdditionKeys) -> [StateKeys<'_>; 2] {
    let is_bin = keys.render_as == RenderAs::Bin;
    let broken = StateKeys {
        name: "broken",
        meshes_key: "broken_meshes",
        meshes: &keys.broken_meshes,
        model_key: "broken_model",
        model: keys.broken_model.as_deref(),
        // A bin's full images come after these, so it has them even if it never breaks.
        has_images: keys.can_break() || is_bin,
    };
    let full = StateKeys {
        name: "full",
        meshes_key: "full_meshes",
        meshes: &keys.full_meshes,
        model_key: "full_model",
        model: keys.full_model.as_deref(),
        has_images: is_bin,
    };
    [broken, full]
}

impl StateKeys<'_> {
    pub fn inputs(&self) -> Vec<Input> {
        self.meshes.listed(self.meshes_key).iter().map(Input::mesh).collect()
    }

    /// `None` if the game expects no images of it.
    pub fn read(&self, context: &mut Context) -> Option<State> {
        let meshes = context.mesh_list(self.meshes_key, self.meshes);
        if self.has_images {
            return Some(State { name: self.name, pose: self.pose(context, &meshes) });
        }
        if let Some(key) = self.given_key() {
            let cause = "this is left out: only a bin fills, and only what `is_breakable` breaks";
            context.problems.warn(key, cause, "change that, or remove it");
        }
        None
    }

    /// One of its keys that the config has.
    fn given_key(&self) -> Option<&'static str> {
        if self.model.is_some() {
            Some(self.model_key)
        } else if !self.meshes.is_empty() {
            Some(self.meshes_key)
        } else {
            None
        }
    }

    /// Without a mesh list of its own, the model indexes `meshes`. The other tool does not read such a model.
    fn pose(&self, context: &mut Context, meshes: &MeshList) -> Option<Pose> {
        let mut reader = ModelReader::new(context);
        if !self.meshes.is_empty() {
            reader = reader.indexing(meshes);
        } else if self.model.is_none() {
            return None;
        } else if context.settings.for_peer {
            let reason = format!("the config has neither `{}` nor a `kind`", self.meshes_key);
            context.problems.no_effect(self.model_key, &reason);
            return None;
        }
        Some(reader.still(self.model_key, self.model, context.problems))
    }
}
