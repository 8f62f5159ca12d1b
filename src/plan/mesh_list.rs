//! A config's meshes, with all the changes that it makes to them.

use super::adjustment::adjustment;
use super::assets::{Input, Library};
use super::material_rules::MaterialRules;
use crate::config::{ListedMesh, MeshListKeys, Settings};
use crate::error::{Problem, Problems, Result};
use crate::limits;
use crate::mesh::MeshAsset;
use crate::scene::Mesh;
use glam::{Mat4, Vec3};
use indexmap::IndexMap;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

/// In all the different scaled and posed meshes of an object, which are in memory together.
const MOST_MADE_TRIANGLES: usize = 2 * limits::TRIANGLES;

/// A list of meshes that placements can pick from.
pub(crate) struct MeshList {
    /// The key that lists them.
    pub key: &'static str,
    pub assets: Vec<MeshAsset>,
    /// The index of each, by what a placement may call it.
    pub names: IndexMap<String, usize>,
    /// By index, and the bits of the scale.
    scaled: RefCell<HashMap<(usize, [u32; 3]), MeshAsset>>,
    /// By content, so that what does not move is one mesh, and so one scene.
    made: RefCell<HashMap<u128, Arc<Mesh>>>,
    made_triangles: Cell<usize>,
}

impl MeshList {
    /// Notes the meshes' own warnings too. One that is missing is an error, and an empty mesh stands in for it.
    pub fn new(
        key: &'static str,
        listed: &MeshListKeys,
        settings: &Settings,
        library: Library,
        rules: &MaterialRules,
        problems: &mut Problems,
    ) -> Self {
        let mut list = Self {
            key,
            assets: Vec::new(),
            names: IndexMap::new(),
            scaled: RefCell::default(),
            made: RefCell::default(),
            made_triangles: Cell::new(0),
        };
        for mesh in listed.listed(key) {
            let mut asset = None;
            if let Some(loaded) = library.mesh(&Input::mesh(&mesh), problems) {
                problems.extend(loaded.mesh.warnings().iter().cloned());
                check_keys_apply(&mesh, loaded, problems);
                let changed = list.changed(&mesh, loaded, settings, rules);
                asset =
                    problems.take(changed.map_err(|error| error.map_problems(|problem| problem.or_at_key(&mesh.key))));
            }
            if let Some(asset) = &asset {
                rules.check_uvs(asset, problems);
            }
            list.names.entry(mesh.name).or_insert(list.assets.len());
            list.assets.push(asset.unwrap_or_else(MeshAsset::empty));
        }
        list
    }

    fn changed(
        &self,
        mesh: &ListedMesh,
        loaded: &MeshAsset,
        settings: &Settings,
        rules: &MaterialRules,
    ) -> Result<MeshAsset> {
        let mut asset = rules.apply(loaded)?;
        if let Some(map) = adjustment(mesh, &asset.mesh, settings)? {
            asset = asset.mapped(map)?;
        }
        if !Arc::ptr_eq(&asset.mesh, &loaded.mesh) {
            self.count(&asset.mesh)?;
        }
        Ok(asset)
    }

    /// Mesh `index`, with each of its axes multiplied. Every call gives the same one.
    pub fn scaled(&self, index: usize, scale: Vec3) -> Result<MeshAsset> {
        if scale == Vec3::ONE {
            return Ok(self.assets[index].clone());
        }
        let key = (index, scale.to_array().map(f32::to_bits));
        if let Some(known) = self.scaled.borrow().get(&key) {
            return Ok(known.clone());
        }
        self.count(&self.assets[index].mesh)?;
        let asset = self.assets[index].mapped(Mat4::from_scale(scale))?;
        self.scaled.borrow_mut().insert(key, asset.clone());
        Ok(asset)
    }

    /// An equal mesh that was posed earlier, or else this one.
    pub fn shared(&self, mesh: Mesh) -> Result<Arc<Mesh>, Problem> {
        if let Some(known) = self.made.borrow().get(&mesh.digest()) {
            return Ok(known.clone());
        }
        self.count(&mesh)?;
        Ok(self.made.borrow_mut().entry(mesh.digest()).or_insert(Arc::new(mesh)).clone())
    }

    fn count(&self, mesh: &Mesh) -> Result<(), Problem> {
        self.made_triangles.set(self.made_triangles.get() + mesh.triangles().len());
        if self.made_triangles.get() <= MOST_MADE_TRIANGLES {
            return Ok(());
        }
        let cause = format!("the poses have more than {MOST_MADE_TRIANGLES} triangles together, which is the limit");
        Err(Problem::error(cause).with_fix("use fewer frames and scales"))
    }
}

fn check_keys_apply(ListedMesh { key, keys, .. }: &ListedMesh, asset: &MeshAsset, problems: &mut Problems) {
    if keys.frame.is_some() && asset.rig.as_ref().is_none_or(|part| part.rig.animations.is_empty()) {
        problems.no_effect(format!("{key}.frame"), "the file has no keyframes");
    }
    for (name, names) in [("show", &keys.show), ("hide", &keys.hide)] {
        if asset.rig.is_none() && !names.is_empty() {
            problems.error(format!("{key}.{name}"), "this kind of file has no nodes", "use `hide` under `materials`");
        }
    }
}
