//! All that can be said of an object without rendering it.

use super::discover::{discover, refuse_shared_ids};
use super::found::Found;
use super::workshop::Workshop;
use crate::error::{Problem, Problems};
use crate::kinds::Kind;
use crate::look::{Look, RampUse};
use crate::mesh::{Conventions, MeshAsset, inside_out};
use crate::pipeline::{Config, Description, describe};
use crate::plan::{Assets, Footprint, Input, InputKind, Library};
use crate::scene::{Bounds, Instance, Keywords, Material, PIXELS_UP_A_TILE, Sides};
use glam::Vec3;
use indexmap::IndexMap;
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::PathBuf;

/// Eaves and handles may stick out this far, in tiles: two pixels.
const LEEWAY: f32 = 1.0 / 16.0;

/// What was found in one config.
#[derive(Debug, Clone)]
pub struct Checked {
    /// The config.
    pub path: PathBuf,
    /// Which of its `variants` this is.
    pub variant: Option<String>,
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
    /// How its colours become pixels.
    pub look: Look,
    /// By the material's name. Only the natural look has them, and only in the game's palette.
    pub ramps: HashMap<String, RampUse>,
    /// Each material's name, and what was read from it.
    pub materials: Vec<(String, Keywords)>,
    /// The model's extent along X, Y and Z, in tiles.
    pub size: Vec3,
    /// The least and greatest corner of the model's box, in its own axes and units.
    pub bounds: Option<[Vec3; 2]>,
    /// Its `meshes`, with its changes to them.
    pub meshes: Vec<MeshSummary>,
    /// How many images it would have.
    pub sprites: usize,
}

/// What a config can name or build on in one of its meshes.
#[derive(Debug, Clone, Default)]
pub struct MeshSummary {
    /// What a placement may call it.
    pub name: String,
    /// As in [`Summary::bounds`].
    pub bounds: Option<[Vec3; 2]>,
    /// Those that have faces in or under them.
    pub nodes: Vec<String>,
    /// The nodes and objects that its file does not draw.
    pub hidden: Vec<String>,
    /// Its file's animations.
    pub clips: Vec<String>,
    /// Those of them that move something.
    pub movements: Vec<ClipSummary>,
    /// For a Blender scene: the frame that was taken, and the first and last of the timeline.
    pub frames: Option<[f32; 3]>,
}

/// What one of a file's animations moves, and when.
#[derive(Debug, Clone, PartialEq)]
pub struct ClipSummary {
    /// What a config may call it.
    pub name: String,
    /// The nodes, objects and bones that it has keys for. Those under them follow.
    pub nodes: Vec<String>,
    /// Each frame of the timeline at which it starts to move, with that at which it stops.
    pub frames: Vec<[f32; 2]>,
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
        let check_found = |Found { path, variant, config, warnings }| match config {
            Ok(config) => {
                let (summary, problems) = check(&config, &self.decode(&config, self.open(&config)), self.look(&config));
                Checked { path, variant, summary: Some(summary), problems: [problems, warnings].concat() }
            }
            Err(error) => Checked { path, variant, summary: None, problems: error.problems() },
        };
        found.into_par_iter().map(check_found).collect()
    }
}

fn check(config: &Config, assets: &Assets, look: Look) -> (Summary, Vec<Problem>) {
    let Description { content: plan, mut problems, meshes, finisher } = describe(config, assets, look);
    let listed = config.settings().keys.meshes.listed("meshes");
    let conventions = config.mesh_options().conventions;
    for input in config.inputs() {
        check_winding(&input, Library { assets, document: config.document() }, &mut problems);
    }
    let materials = meshes.iter().flat_map(|asset| asset.mesh.materials());
    let ramp_use = |material: &Material| {
        Some((material.name.clone(), finisher.as_ref()?.ramp_use(material, &plan.as_ref()?.shots.lights)?))
    };
    let ramps = materials.clone().filter_map(ramp_use).collect();
    let materials: IndexMap<String, Keywords> =
        materials.map(|material| (material.name.clone(), material.keywords)).collect();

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
        conventions,
        look,
        ramps,
        materials: materials.into_iter().collect(),
        size: Bounds::of(points()).size(),
        bounds: authors_corners(Bounds::of(points().map(|point| point * config.units_per_tile())), conventions),
        meshes: listed
            .into_iter()
            .zip(&meshes)
            .map(|(listed, asset)| summarize(listed.name, asset, conventions))
            .collect(),
        sprites: plan.as_ref().map_or(0, |plan| plan.assembly.count()),
    };
    (summary, problems)
}

fn authors_corners(bounds: Bounds, conventions: Conventions) -> Option<[Vec3; 2]> {
    let Bounds { min, max } = bounds.mapped(conventions.mirror().matrix, Vec3::ZERO);
    (!bounds.is_empty()).then_some([min, max])
}

fn summarize(name: String, asset: &MeshAsset, conventions: Conventions) -> MeshSummary {
    let plain =
        MeshSummary { name, bounds: authors_corners(asset.mesh.drawn_bounds(), conventions), ..MeshSummary::default() };
    let Some(part) = &asset.rig else { return plain };
    let timeline = &part.rig.timeline;
    let movements = part.rig.movements().into_iter();
    MeshSummary {
        nodes: part.names_with_faces(),
        hidden: timeline.hidden.clone(),
        clips: part.rig.animation_names().map(String::from).collect(),
        movements: movements
            .map(|each| ClipSummary { name: each.clip, nodes: each.nodes, frames: each.frames })
            .collect(),
        frames: timeline.frames.map(|frames| [frames.current, frames.first, frames.last]),
        ..plain
    }
}

/// A face with two sides has no wrong way round, and an outline's shell is inside out on purpose.
fn check_winding(input: &Input, library: Library, problems: &mut Problems) {
    let InputKind::Mesh(listed) = &input.kind else { return };
    let Some(asset) = library.mesh(input, problems) else { return };
    let matters = |material: &Material| material.sides != Sides::Both && material.casts_shadows;
    let wrong = if asset.mesh.materials().iter().all(matters) {
        inside_out(&asset.mesh)
    } else {
        inside_out(&asset.mesh.subset(|_, material| matters(material)))
    };
    if wrong > 0 {
        let all = asset.mesh.triangles().len();
        let cause = format!("{wrong} of its {all} triangles are inside out, so they are lit and shadowed wrongly");
        problems.warn(&listed.key, cause, "recalculate the normals outwards");
    }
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
