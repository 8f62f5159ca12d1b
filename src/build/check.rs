//! All that can be said of an object without rendering it.

use super::discover::{Found, discover, refuse_shared_ids};
use super::workshop::Workshop;
use crate::error::{Problem, Problems};
use crate::kinds::Kind;
use crate::mesh::{Conventions, inside_out};
use crate::pipeline::{Config, describe};
use crate::plan::{Assets, Footprint};
use crate::scene::{Bounds, Instance, Keywords, PIXELS_UP_A_TILE};
use glam::Vec3;
use indexmap::IndexMap;
use rayon::prelude::*;
use std::path::PathBuf;

/// Eaves and handles may stick out this far, in tiles: two pixels.
const LEEWAY: f32 = 1.0 / 16.0;

/// What was found in one config.
#[derive(Debug, Clone)]
pub struct Checked {
    /// The config.
    pub path: PathBuf,
    /// `None` if it could not be read at all.
    pub summary: Option<Summary>,
    /// Its errors and warnings, and those of the files that it names.
    pub problems: Vec<Problem>,
}

/// How a config was understood.
#[derive(Debug, Clone)]
pub struct Summary {
    /// What it makes.
    pub kind: Kind,
    /// How its meshes are read.
    pub conventions: Conventions,
    /// Each material's name, and what was read from it.
    pub materials: Vec<(String, Keywords)>,
    /// The model's extent along X, Y and Z, in tiles.
    pub size: Vec3,
    /// How many images it would have.
    pub sprites: usize,
}

impl Checked {
    /// Whether it would render.
    pub fn passes(&self) -> bool {
        !self.problems.iter().any(Problem::is_error)
    }
}

impl Workshop {
    /// Checks every config that `paths` name or hold. Nothing is rendered or written.
    pub fn check(&self, paths: &[PathBuf]) -> Vec<Checked> {
        let mut found = discover(paths);
        refuse_shared_ids(&mut found);
        let check_found = |Found { path, config }| match config {
            Ok(config) => check(&config, &self.decode(&config, self.open(&config))),
            Err(error) => Checked { path, summary: None, problems: error.problems() },
        };
        found.into_par_iter().map(check_found).collect()
    }
}

fn check(config: &Config, assets: &Assets) -> Checked {
    let (plan, mut problems) = describe(config, assets);
    let materials = check_meshes(config, assets, &mut problems);

    let presentation = plan.as_ref().map(|plan| &plan.presentation);
    let first_pose = presentation.and_then(|presentation| presentation.rest_poses.first());
    let points = || {
        let instances = first_pose.iter().flat_map(|rest| &rest.pose);
        instances.flat_map(Instance::drawn_points).map(|point| point / config.units_per_tile())
    };
    if let Some(footprint) = presentation.and_then(|presentation| presentation.footprint.as_ref()) {
        check_footprint(footprint, points(), &mut problems);
    }

    let mut problems = config.document().locate_each(problems.into_vec());
    problems.sort_by_key(|problem| (problem.file().map(PathBuf::from), problem.place().map(|place| place.line)));
    let summary = Summary {
        kind: config.kind(),
        conventions: config.mesh_options().conventions,
        materials: materials.into_iter().collect(),
        size: Bounds::of(points()).size(),
        sprites: plan.as_ref().map_or(0, |plan| plan.assembly.count()),
    };
    Checked { path: config.path().into(), summary: Some(summary), problems }
}

/// Returns the keywords of every material, by its name.
fn check_meshes(config: &Config, assets: &Assets, problems: &mut Problems) -> IndexMap<String, Keywords> {
    let mut materials = IndexMap::new();
    for input in config.inputs() {
        let Some(asset) = assets.meshes.get(&input.name) else { continue };
        materials.extend(asset.mesh.materials().iter().map(|material| (material.name.clone(), material.keywords)));
        let wrong = inside_out(&asset.mesh);
        if wrong > 0 {
            let all = asset.mesh.triangles().len();
            let cause = format!("{wrong} of its {all} triangles are inside out, so they are lit and shadowed wrongly");
            problems.warn(input.key, cause, "recalculate the normals outwards");
        }
    }
    materials
}

/// `points` are in tiles.
fn check_footprint(footprint: &Footprint, points: impl Iterator<Item = Vec3>, problems: &mut Problems) {
    let mut furthest = 0f32;
    let mut lowest = f32::MAX;
    for point in points {
        let outside = |&[x, z]: &[f32; 2]| (point.x - x).abs().max((point.z - z).abs()) - footprint.side / 2.0;
        furthest = furthest.max(footprint.squares.iter().map(outside).fold(f32::MAX, f32::min));
        lowest = lowest.min(point.y);
    }
    if furthest > LEEWAY {
        let cause = format!(
            "the model reaches {furthest:.2} tiles off its footprint, where the game may cut it or sort it wrongly"
        );
        problems.warn("meshes", cause, "centre it on the origin, and check `units_per_tile`");
    }
    let depth = footprint.floor - lowest * PIXELS_UP_A_TILE;
    if depth > 1.0 {
        let cause = format!("the model reaches {depth:.0} pixels below the ground");
        problems.warn("meshes", cause, "stand it on Y = 0, with +Y up");
    }
}
