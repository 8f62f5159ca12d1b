//! Plans without files or a device, for the planners' tests.

use super::{Assets, Blueprint, Image};
use crate::config::{Config, Document};
use crate::error::Problems;
use crate::input::Blob;
use crate::scene::{Instance, Material, Mesh, Role, Triangle};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// A small triangle with a corner at the origin.
pub fn marker(material: &str) -> Mesh {
    Mesh::new(vec![Triangle::flat([Vec3::ZERO, Vec3::X * 1e-4, Vec3::Y * 1e-4], 0)], vec![Material::named(material)])
        .unwrap()
}

/// The blueprint, and all problems as text.
pub fn plan_with(yaml: &str, meshes: Vec<Mesh>) -> (Blueprint, String) {
    let config = Config::from_document(Document::parse(Blob::new("test.yaml".as_ref(), yaml.into())).unwrap()).unwrap();
    let assets = Assets {
        rigs: vec![None; meshes.len()],
        meshes: [("meshes", meshes.into_iter().map(Arc::new).collect())].into(),
        for_viewer: true,
        ..Assets::default()
    };
    let mut problems = Problems(config.problems.clone());
    let blueprint = super::plan(&config, &assets, &mut problems);
    (blueprint, problems.0.iter().map(|problem| format!("{:?} {problem}\n", problem.severity())).collect())
}

impl Blueprint {
    /// The instances of an image that have `role`, and where on the sprite each takes `point`.
    pub fn sightings(&self, image: usize, role: Role, point: Vec3) -> Vec<(&Instance, Vec2)> {
        let Image::Shot(shot) = self.images[image] else { return Vec::new() };
        let shot = self.plan.shots[shot.0];
        let own = self.plan.scenes[shot.scene.0].iter().filter(|instance| instance.role == role);
        own.map(|instance| (instance, shot.camera.project(instance.transform.apply(point)).truncate())).collect()
    }

    pub fn properties(&self) -> serde_json::Value {
        self.manifest.as_ref().unwrap().properties.clone().into()
    }
}
