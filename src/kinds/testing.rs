//! Plans without files or a device, for the planners' tests.

use crate::config::Syntax;
use crate::pipeline::{Config, Description, describe};
use crate::plan::{Assets, KindPlan};
use crate::product::Metadata;
use crate::scene::{Instance, Material, Mesh, Role, Triangle};
use glam::{Vec2, Vec3};

/// A small triangle with a corner at the origin.
pub fn marker(material: &str) -> Mesh {
    let triangle = Triangle::flat([Vec3::ZERO, Vec3::X * 1e-4, Vec3::Y * 1e-4], 0);
    Mesh::from_game_space(vec![triangle], &[Material::named(material)]).unwrap()
}

pub struct Planned {
    pub plan: Option<KindPlan>,
    /// One to a line, each after its severity.
    pub problems: String,
}

/// `meshes` stand for the items of the config's `meshes`, whose names must all differ.
pub fn plan_with(yaml: &str, meshes: Vec<Mesh>) -> Planned {
    let config = Config::parse_leniently(yaml, Syntax::Yaml).unwrap();
    let names = config.settings().keys.meshes.listed("meshes").into_iter().map(|mesh| mesh.name);
    let assets = names.zip(meshes).fold(Assets::new(), |assets, (name, mesh)| assets.mesh(name, mesh));
    let Description { content: plan, problems, .. } = describe(&config, &assets, config.look());
    let problems = problems.into_vec().iter().map(|problem| format!("{:?} {problem}\n", problem.severity())).collect();
    Planned { plan, problems }
}

impl KindPlan {
    /// The instances in an image's shot that have `role`, and where on the sprite each takes `point`.
    pub fn sightings(&self, image: usize, role: Role, point: Vec3) -> Vec<(&Instance, Vec2)> {
        let [shot] = self.assembly.shots_of(image)[..] else { return Vec::new() };
        let shot = self.shots.shot(shot);
        let instances = self.shots.scenes[shot.scene.0].iter().filter(|instance| instance.role == role);
        instances.map(|instance| (instance, shot.camera.project(instance.transform.apply(point)).truncate())).collect()
    }

    pub fn properties(&self) -> serde_json::Value {
        let Metadata::Manifest(manifest) = &self.metadata else { panic!("it is not a game object") };
        manifest.properties.clone().into()
    }
}
