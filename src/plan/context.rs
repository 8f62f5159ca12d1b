//! What a planner is given.

use super::assets::{Input, InputKind, Library, Picture};
use super::material_rules::MaterialRules;
use super::mesh_list::MeshList;
use crate::config::{MeshListKeys, Node, Settings};
use crate::error::Problems;
use crate::look::Look;
use crate::palette::Palette;
use crate::scene::{Camera, PIXELS_UP_A_TILE, STANDARD_VIEWS};

/// A config's common keys and assets, and where to note what is wrong with them. It holds no result: a planner
/// builds that, and returns it.
pub(crate) struct Context<'a> {
    pub settings: &'a Settings,
    /// The config's, unless an option has replaced it.
    pub look: Look,
    /// The config as it was written.
    pub root: &'a Node,
    /// Its `meshes`.
    pub meshes: &'a MeshList,
    pub library: Library<'a>,
    pub material_rules: &'a MaterialRules,
    pub problems: &'a mut Problems,
}

impl<'a> Context<'a> {
    /// The game's camera for direction `view`.
    pub fn camera(&self, view: usize) -> Camera {
        Camera::new(STANDARD_VIEWS[view % 4], self.settings.units_per_tile)
    }

    /// The height of one pixel, in model units.
    pub fn vertical_unit(&self) -> f32 {
        self.settings.units_per_tile / PIXELS_UP_A_TILE
    }

    /// For a kind that has lists besides `meshes`.
    pub fn mesh_list(&mut self, key: &'static str, listed: &MeshListKeys) -> MeshList {
        MeshList::new(key, listed, self.settings, self.library, self.material_rules, self.problems)
    }

    /// The picture that `preview` names, if it names one.
    pub fn preview(&mut self) -> Option<&'a Picture> {
        let name = self.settings.keys.preview.as_deref().filter(|name| !name.is_empty())?;
        self.library.picture(&Input::new("preview", name, InputKind::Picture), self.problems)
    }

    /// The palette that `key` gives as `name`: a built-in one, or an asset.
    pub fn palette(&mut self, key: &str, name: &str) -> Option<Palette> {
        let palette = Palette::built_in(name)
            .or_else(|| self.library.palette(&Input::new(key, name, InputKind::Palette), self.problems).cloned())?;
        self.problems.take(palette.check_size().map_err(|problem| problem.at_key(key)))?;
        Some(palette)
    }
}
