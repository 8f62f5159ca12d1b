//! Puts each pose, in each view, in the image that the game looks for it in.

use super::painter::VIEWS;
use super::poses::RidePoses;
use super::table::{Cut, FlatRide, ImageRun, PoseKey, Shown};
use crate::plan::{Context, Recipe, SpriteList, Stencil};
use crate::scene::{Camera, Instance, Pose, SceneId, ShotId, ShotList, Style};
use glam::Vec2;
use std::collections::HashMap;

/// Adds all that follow the previews. Those that have no pose are blank.
pub fn push_images(sprites: &mut SpriteList, ride: &FlatRide, poses: &RidePoses, mask_riders: bool, context: &Context) {
    let anchor = Vec2::new(0.0, ride.anchor_y() as f32);
    let mut builder = ImageBuilder {
        structure: &poses.rows(ride.structure_key())[0],
        mask_riders,
        cameras: std::array::from_fn(|view| context.camera(view).anchored(anchor)),
        doorway: poses.doorway.clone().map(|doorway| sprites.shots.add_scene(doorway)),
        shots: &mut sprites.shots,
        known_shots: HashMap::new(),
        recipes: vec![Recipe::Blank; ride.images],
    };
    for run in &ride.runs {
        for (row_index, row) in poses.rows(run.key).iter().enumerate() {
            for (pose_index, pose) in row.iter().enumerate().take(run.poses) {
                builder.add_pose(run, row_index, pose_index, pose);
            }
        }
    }
    for recipe in builder.recipes {
        sprites.push(recipe);
    }
}

struct ImageBuilder<'a> {
    structure: &'a [Pose],
    mask_riders: bool,
    /// By view.
    cameras: [Camera; VIEWS],
    doorway: Option<SceneId>,
    shots: &'a mut ShotList,
    /// A facility's door and body are cut from the same shot.
    known_shots: HashMap<(PoseKey, Shown), ShotId>,
    recipes: Vec<Recipe>,
}

impl ImageBuilder<'_> {
    fn add_pose(&mut self, run: &ImageRun, row: usize, pose_index: usize, pose: &Pose) {
        if pose.is_empty() {
            return;
        }
        let masks = self.masks(run, pose_index);
        let scene = self.shots.add_scene(pose.iter().cloned().chain(masks));
        if run.key.holds_riders() {
            self.shots.guest_scenes.insert(scene);
        }
        for &view in &run.views {
            let shown = Shown { row, pose: pose_index, view };
            let Some(image) = run.image(shown) else { continue };
            let camera = self.cameras[view];
            let add_shot = || self.shots.add_shot(scene, camera, Style::Shaded);
            let whole = Recipe::Shot(*self.known_shots.entry((run.key, shown)).or_insert_with(add_shot));
            self.recipes[image] = match run.cut {
                Some(cut) => self.cut_out(whole, cut, camera),
                None => whole,
            };
        }
    }

    /// The game paints riders and ghosts over the structure with no depth test, so it has to hide them here.
    fn masks(&self, run: &ImageRun, pose_index: usize) -> Pose {
        let Some(mask) = run.mask else { return Pose::new() };
        if run.key.holds_riders() && !self.mask_riders {
            return Pose::new();
        }
        let structure = &self.structure[mask.structure_pose(pose_index) % self.structure.len()];
        structure.iter().map(Instance::masking).collect()
    }

    /// With no doorway, the door's image has the whole building.
    fn cut_out(&mut self, whole: Recipe, cut: Cut, camera: Camera) -> Recipe {
        let stencil = self.doorway.map(|scene| Stencil::Columns(self.shots.add_shot(scene, camera, Style::Silhouette)));
        match (cut, stencil) {
            (Cut::Door, Some(stencil)) => Recipe::cut(stencil, whole, Recipe::Blank),
            (Cut::Body, Some(stencil)) => Recipe::cut(stencil, Recipe::Blank, whole),
            (Cut::Door, None) => whole,
            (Cut::Body, None) => Recipe::Blank,
        }
    }
}
