//! What a planner is given.

use super::assets::{Assets, Input, Picture};
use crate::config::{Node, Settings};
use crate::error::Problems;
use crate::mesh::MeshAsset;
use crate::palette::Palette;
use crate::scene::{Camera, PIXELS_UP_A_TILE, STANDARD_VIEWS};
use std::collections::HashMap;

/// A config's common keys and assets, and where to note what is wrong with them. It holds no result: a planner
/// builds that, and returns it.
pub(crate) struct Context<'a> {
    pub settings: &'a Settings,
    /// The config as it was written.
    pub root: &'a Node,
    /// Its `meshes`.
    pub meshes: &'a MeshList,
    pub assets: &'a Assets,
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

    /// The picture that `preview` names, if it names one.
    pub fn preview(&mut self) -> Option<&'a Picture> {
        let name = self.settings.keys.preview.as_deref().filter(|name| !name.is_empty())?;
        look_up(&self.assets.pictures, "preview", name, self.assets, self.problems)
    }

    /// The palette that `key` gives as `name`: a built-in one, or an asset.
    pub fn palette(&mut self, key: &str, name: &str) -> Option<Palette> {
        let palette = Palette::built_in(name)
            .or_else(|| look_up(&self.assets.palettes, key, name, self.assets, self.problems).cloned())?;
        self.problems.take(palette.check_size().map_err(|problem| problem.at_key(key)))?;
        Some(palette)
    }
}

/// A list of meshes that placements can index.
pub(crate) struct MeshList {
    /// The key that lists them.
    pub key: &'static str,
    pub assets: Vec<MeshAsset>,
}

impl MeshList {
    /// Notes the meshes' own warnings too. One that is missing is an error, and an empty mesh stands in for it.
    pub fn new(key: &'static str, names: &[String], assets: &Assets, problems: &mut Problems) -> Self {
        let mut found = Vec::new();
        for input in Input::meshes(key, names) {
            let asset = look_up(&assets.meshes, &input.key, &input.name, assets, problems);
            let asset = asset.cloned().unwrap_or_else(MeshAsset::empty);
            problems.extend(asset.mesh.warnings().iter().cloned());
            found.push(asset);
        }
        Self { key, assets: found }
    }
}

fn look_up<'a, T>(
    named: &'a HashMap<String, T>,
    key: &str,
    name: &str,
    assets: &Assets,
    problems: &mut Problems,
) -> Option<&'a T> {
    let found = named.get(name);
    // If loading failed, that has been said already, and better.
    if found.is_none() && !assets.problems.has_errors() {
        problems.error(key, format!("`{name:.60}` is not among the assets"), "add it under that name");
    }
    found
}
