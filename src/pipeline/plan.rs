//! All that is known of an object before a ray is traced.

use super::config::Config;
use super::digest;
use super::finishing::finish;
use super::stored_warnings::store_warning;
use super::visibility::check_visibility;
use crate::config::Document;
use crate::error::{Error, Problem, Problems, Result};
use crate::format::{Format, Provenance};
use crate::look::{Finisher, Look};
use crate::mesh::MeshAsset;
use crate::palette::{Dither, Mixes};
use crate::plan::{
    Assets, Context, DIRECTION, KindPlan, Layout, Library, MaterialRules, MeshList, SQUARE_CORNERS, Sources, colour,
};
use crate::product::Images;
use crate::scene::{Camera, Region, STANDARD_VIEWS, ShotId};
use crate::trace::Backend;
use glam::Vec3;
use std::collections::HashSet;
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::Arc;

/// Every scene and view of an object, and how its images are made from them. [`plan`] makes one, and
/// [`Renderer::render`](crate::Renderer::render) carries it out.
#[derive(Clone)]
pub struct Plan {
    pub(crate) id: String,
    pub(crate) format: Format,
    pub(crate) content: KindPlan,
    /// For the natural look. The x7 look has none.
    pub(super) mixes: Option<Arc<Mixes>>,
    pub(super) dither: Dither,
    pub(super) dither_stability: f32,
    pub(super) units_per_tile: f32,
    pub(super) warnings: Vec<Problem>,
    /// For pointing at what the finished images show to be wrong.
    pub(crate) document: Arc<Document>,
    pub(super) sources: Sources,
}

/// Plans an object. It reads no file and needs no backend, and an error has all that is wrong at once.
pub fn plan(config: &Config, assets: &Assets) -> Result<Plan> {
    plan_in_look(config, assets, config.look())
}

pub(crate) fn plan_in_look(config: &Config, assets: &Assets, look: Look) -> Result<Plan> {
    let Description { content, problems, finisher, .. } = describe(config, assets, look);
    let document = config.document();
    let warnings = document.locate_each(problems.into_warnings().map_err(|error| document.locate_error(error))?);
    let Some(content) = content else { return Err(Error::Input(warnings)) };
    let settings = config.settings();
    Ok(Plan {
        id: settings.id.clone(),
        format: config.kind().row().format,
        content,
        mixes: finisher.map(|finisher| Arc::new(finisher.mixes)),
        dither: settings.keys.dither.unwrap_or(look.usual_dither()),
        dither_stability: settings.keys.dither_stability,
        units_per_tile: settings.units_per_tile,
        warnings,
        document: document.clone(),
        sources: assets.sources.clone(),
    })
}

pub(crate) struct Description {
    /// With errors among the problems, it is fit only for finding more.
    pub content: Option<KindPlan>,
    pub problems: Problems,
    /// The config's `meshes`, with its changes to them.
    pub meshes: Vec<MeshAsset>,
    /// What gave `content` the natural look.
    pub finisher: Option<Finisher>,
}

/// Runs the kind's planner.
pub(crate) fn describe(config: &Config, assets: &Assets, look: Look) -> Description {
    let settings = config.settings();
    let mut problems = config.problems();
    problems.extend(assets.problems.clone().into_vec());
    let library = Library { assets, document: config.document() };
    let rules = MaterialRules::new(&settings.keys.materials, library, &mut problems);
    let meshes = MeshList::new("meshes", &settings.keys.meshes, settings, library, &rules, &mut problems);
    let root = &config.document().root;
    let mut context =
        Context { settings, look, root, meshes: &meshes, library, material_rules: &rules, problems: &mut problems };
    let mut content = config.keys().plan(&mut context);
    if !assets.problems.has_errors() {
        rules.warn_of_unmatched(&mut problems);
    }
    if !problems.has_errors()
        && !meshes.assets.is_empty()
        && meshes.assets.iter().all(|asset| asset.mesh.triangles().is_empty())
    {
        problems.error("materials", "nothing is drawn, since `hide` leaves out every material", "hide fewer");
    }

    for (region, name) in &settings.keys.test_remap_colors {
        let key = format!("test_remap_colors.{region}");
        let Some(index) = ["1", "2", "3"].iter().position(|known| known == region) else {
            problems.error(key, "there is no such remap region", "use 1, 2 or 3");
            continue;
        };
        let colour = colour(&key, name, &mut problems);
        if let Some(content) = &mut content {
            content.presentation.colours[index] = colour;
        }
    }
    let mut finisher = None;
    if let Some(content) = &mut content {
        content.third_colour |= content.shots.uses(Region::Remap3);
        problems.take(content.shots.check_limits());
        check_visibility(&content.shots, &mut problems);
        finisher = finish(content, look, settings, &rules, &mut problems);
    }
    Description { content, problems, meshes: meshes.assets, finisher }
}

/// Covers the config and the bytes of every input, and so can be had without parsing a mesh.
pub(crate) fn sources_digest(document: &Document, sources: &Sources, dither: Dither, look: Look) -> Option<String> {
    let files = sources.digest?;
    Some(digest::of_this_revision(|hasher| {
        document.hash_meaning(hasher);
        (files, dither, look).hash(hasher);
    }))
}

impl Plan {
    /// What may not be as its author meant, in the config or in a file that it names.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// How many images it makes.
    pub fn image_count(&self) -> usize {
        self.content.assembly.count()
    }

    /// How many views it traces, which is what [`Progress`](crate::Progress) counts.
    pub fn shot_count(&self) -> usize {
        self.content.shots.shots.len()
    }

    /// The look that it was planned in.
    pub fn look(&self) -> Look {
        if self.mixes.is_some() { Look::Natural } else { Look::X7 }
    }

    /// Replaces the config's dither.
    #[must_use]
    pub fn with_dither(self, dither: Dither) -> Self {
        Self { dither, ..self }
    }

    /// The config, and every file that it names.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        [self.document.paths(), self.sources.paths.clone()].concat()
    }

    /// For the stamp of an output whose images `backend` traced.
    pub(crate) fn provenance(&self, backend: Backend) -> Provenance {
        let KindPlan { shots, palette, third_colour, assembly, metadata: _, presentation: _ } = &self.content;
        let images = digest::of_this_revision(|hasher| {
            (shots, palette, third_colour, &self.mixes, self.dither, self.dither_stability.to_bits()).hash(hasher);
            assembly.hash_images(hasher);
        });
        Provenance {
            sources: sources_digest(&self.document, &self.sources, self.dither, self.look()),
            images,
            layout: Some(digest::of_any_revision(|hasher| assembly.hash_order(shots, hasher))),
            count: assembly.count(),
            largest_side: 0,
            backend,
            warnings: self.warnings.iter().map(|warning| store_warning(warning, &self.sources.paths, false)).collect(),
        }
    }

    /// How a viewer puts the images together; `None` if that cannot be known without `images`.
    pub(crate) fn layout(&self, images: Option<&Images>) -> Option<Layout> {
        let mut layout = self.content.assembly.layout(images)?;
        if let Some(footprint) = &self.content.presentation.footprint {
            layout.ground = layout.table([DIRECTION], |[view]| {
                let camera = Camera::new(STANDARD_VIEWS[view % 4], self.units_per_tile);
                let on_screen = |[x, z]: [f32; 2], [across_x, across_z]: [f32; 2]| {
                    let corner = Vec3::new(x + across_x * footprint.side, 0.0, z + across_z * footprint.side);
                    camera.project(corner * self.units_per_tile).truncate().into()
                };
                footprint.squares.iter().map(|&square| SQUARE_CORNERS.map(|corner| on_screen(square, corner))).collect()
            });
        }
        Some(layout)
    }

    /// The same plan, in which all but these `images` come out blank and cost nothing.
    pub(crate) fn only(&self, images: impl IntoIterator<Item = usize>) -> Self {
        let needed: HashSet<ShotId> =
            images.into_iter().flat_map(|image| self.content.assembly.shots_of(image)).collect();
        let mut plan = self.clone();
        let empty = plan.content.shots.add_scene([]);
        for (index, shot) in plan.content.shots.shots.iter_mut().enumerate() {
            if !needed.contains(&ShotId(index)) {
                shot.scene = empty;
                shot.focus = None;
            }
        }
        plan
    }
}
