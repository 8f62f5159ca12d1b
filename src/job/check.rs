//! All that can be said of an object without rendering it.

use super::Workshop;
use super::catalogue::refuse_shared_ids;
use super::discover::discover;
use crate::config::{Config, Kind};
use crate::error::{Problem, Problems, Severity};
use crate::mesh::{Conventions, inside_out};
use crate::object::Site;
use crate::scene::{Bounds, Instance, Keywords, PIXELS_UP_A_TILE, Role};
use glam::Vec3;
use indexmap::IndexMap;
use rayon::prelude::*;
use std::path::PathBuf;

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
        self.problems.iter().all(|problem| problem.severity() != Severity::Error)
    }
}

impl Workshop {
    /// Checks every config that `paths` name or hold. Nothing is rendered or written.
    pub fn check(&self, paths: &[PathBuf]) -> Vec<Checked> {
        let mut found = discover(paths);
        refuse_shared_ids(&mut found);
        let check = |(path, config): (PathBuf, crate::Result<Config>)| match config {
            Ok(config) => self.check_one(&config),
            Err(error) => Checked { path, summary: None, problems: error.problems() },
        };
        found.into_par_iter().map(check).collect()
    }

    fn check_one(&self, config: &Config) -> Checked {
        let (blueprint, assets, mut problems) = self.draft(config, self.gather(config), false);
        let (mut more, mut materials) = (Problems::default(), IndexMap::new());
        for (list, _) in config.mesh_lists() {
            for (index, mesh) in assets.meshes[list].iter().enumerate() {
                materials.extend(mesh.materials().iter().map(|material| (material.name.clone(), material.keywords)));
                let (wrong, all) = (inside_out(mesh), mesh.triangles().len());
                if wrong > 0 {
                    more.warn(
                        format!("{list}[{index}]"),
                        format!("{wrong} of its {all} triangles are inside out, so they are lit and shadowed wrongly"),
                        "recalculate the normals outwards",
                    );
                }
            }
        }
        let drawn: Vec<&Instance> = blueprint
            .showcases
            .first()
            .iter()
            .flat_map(|first| &first.scene)
            .filter(|instance| instance.role == Role::Solid)
            .collect();
        let points =
            || drawn.iter().flat_map(|instance| instance.points()).map(|point| point / config.units_per_tile());
        if let Some(site) = &blueprint.site {
            check_site(site, points(), &mut more);
        }
        problems.extend(more.0.into_iter().map(|problem| config.document.locate(problem)));
        problems.0.sort_by_key(|problem| (problem.file().map(PathBuf::from), problem.place().map(|place| place.line)));

        let (kind, conventions, sprites) = (config.kind(), config.mesh_options().conventions, blueprint.count());
        let summary = Summary {
            kind,
            conventions,
            materials: materials.into_iter().collect(),
            size: Bounds::of(points()).size(),
            sprites,
        };
        Checked { path: config.path().into(), summary: Some(summary), problems: problems.0 }
    }
}

/// `points` are in tiles.
fn check_site(site: &Site, points: impl Iterator<Item = Vec3>, problems: &mut Problems) {
    /// Eaves and handles may stick out this far, in tiles: two pixels.
    const LEEWAY: f32 = 1.0 / 16.0;
    let (mut furthest, mut lowest) = (0f32, f32::MAX);
    for point in points {
        let outside = |&[x, z]: &[f32; 2]| (point.x - x).abs().max((point.z - z).abs()) - site.side / 2.0;
        furthest = furthest.max(site.squares.iter().map(outside).fold(f32::MAX, f32::min));
        lowest = lowest.min(point.y);
    }
    if furthest > LEEWAY {
        let cause = format!(
            "the model reaches {furthest:.2} tiles off its footprint, where the game may cut it or sort it wrongly"
        );
        problems.warn("meshes", cause, "centre it on the origin, and check `units_per_tile`");
    }
    let depth = site.floor - lowest * PIXELS_UP_A_TILE;
    if depth > 1.0 {
        problems.warn(
            "meshes",
            format!("the model reaches {depth:.0} pixels below the ground"),
            "stand it on Y = 0, with +Y up",
        );
    }
}
