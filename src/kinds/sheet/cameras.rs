//! A sheet's directions and sizes.

use super::keys::{SheetKeys, ViewKeys};
use super::names::check_name;
use crate::error::Problems;
use crate::mesh::Conventions;
use crate::plan::Context;
use crate::scene::{Camera, PROJECTION, Transform, orientation, rotate_y, rotate_z};
use glam::{Mat3, Vec3};

const DEFAULT_DIRECTIONS: u16 = 8;
/// Degrees above the horizon, which give the 2:1 dimetric projection.
const DEFAULT_ELEVATION: f32 = 30.0;
const MOST_VIEWS: usize = 3600;
const MOST_SCALES: usize = 64;

pub struct View {
    pub name: String,
    /// At scale 1.
    pub camera: Camera,
}

pub fn read_views(keys: &SheetKeys, context: &mut Context) -> Vec<View> {
    let listed = listed_views(keys, context.problems);
    let scale = keys.pixels_per_unit.unwrap_or(context.camera(0).scale);
    if scale <= 0.0 {
        let fix = "give the pixels that one unit of the model spans";
        context.problems.error("pixels_per_unit", "must be above zero", fix);
    }
    let model_motion = model_motion(keys, context.settings.conventions);

    let mut views: Vec<View> = Vec::new();
    for (index, view) in listed.into_iter().enumerate() {
        let name = view.name.unwrap_or(index.to_string());
        let key = format!("views[{index}].name");
        check_name(&key, &name, context.problems);
        if views.iter().any(|earlier| earlier.name == name) {
            context.problems.error(key, "two views have this name", "give each its own");
        }
        let direction = view.direction + keys.direction_offset;
        let elevation = view.elevation.or(keys.elevation).unwrap_or(DEFAULT_ELEVATION);
        let camera = Camera { view: view_from(direction, elevation), scale, origin: Vec3::ZERO };
        views.push(View { name, camera: camera.following(&model_motion) });
    }
    views
}

/// `views`, or else those that `directions` stands for. There are none if their number is refused.
fn listed_views(keys: &SheetKeys, problems: &mut Problems) -> Vec<ViewKeys> {
    if keys.views.is_some() && keys.directions.is_some() {
        problems.error("views", "a sheet has either `directions` or `views`", "keep one");
    }
    let listed = match &keys.views {
        Some(views) => views.clone(),
        None => evenly_spaced(keys.directions.unwrap_or(DEFAULT_DIRECTIONS)),
    };
    if !(1..=MOST_VIEWS).contains(&listed.len()) {
        let key = if keys.views.is_some() { "views" } else { "directions" };
        problems.error(key, format!("a sheet has 1 to {MOST_VIEWS} views"), format!("{DEFAULT_DIRECTIONS} is usual"));
        return Vec::new();
    }
    listed
}

fn evenly_spaced(count: u16) -> Vec<ViewKeys> {
    let view = |index| ViewKeys { name: None, direction: 360.0 * f32::from(index) / f32::from(count), elevation: None };
    (0..count).map(view).collect()
}

/// Turns the model by `rotation`, and brings `target` to the origin. The cameras do this, so that no mesh is moved.
fn model_motion(keys: &SheetKeys, conventions: Conventions) -> Transform {
    let rotation = conventions.motion(Transform::rotation(orientation(keys.rotation)));
    let target = conventions.mirror().apply(keys.target.into());
    Transform::translation(-target) * rotation
}

/// The view from `direction` degrees counter-clockwise of +X, and `elevation` above the horizon.
///
/// Every camera applies the game's projection after its view, so the view ends by undoing that.
fn view_from(direction: f32, elevation: f32) -> Mat3 {
    // From +X, game space's +Z is to the right.
    let to_screen = Mat3::from_cols(Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X);
    PROJECTION.transpose() * to_screen * rotate_z(-elevation) * rotate_y(direction)
}

pub fn read_scales(keys: &SheetKeys, problems: &mut Problems) -> Vec<f32> {
    let scales = keys.scales.as_deref().unwrap_or(&[1.0]);
    let is_new_and_positive = |index: usize| scales[index] > 0.0 && !scales[..index].contains(&scales[index]);
    if !(1..=MOST_SCALES).contains(&scales.len()) || !(0..scales.len()).all(is_new_and_positive) {
        let cause = format!("give 1 to {MOST_SCALES} different numbers above zero");
        problems.error("scales", cause, "write, say, [1, 0.5]");
    }
    scales.into()
}
