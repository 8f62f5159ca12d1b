//! A sheet's directions and sizes.

use crate::config::{SheetSpec, ViewSpec};
use crate::object::planner::Planner;
use crate::scene::{Camera, PROJECTION, Transform, orientation, rotate_y, rotate_z};
use glam::{Mat3, Vec3};

const MOST_VIEWS: usize = 3600;

/// The view from `direction` degrees counter-clockwise of +X, and `elevation` above the horizon.
fn view_from(direction: f32, elevation: f32) -> Mat3 {
    // From +X, game space's +Z is to the right.
    let to_screen = Mat3::from_cols(Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X);
    PROJECTION.transpose() * to_screen * rotate_z(-elevation) * rotate_y(direction)
}

/// Each view's name and camera.
pub fn views(planner: &mut Planner, spec: &SheetSpec) -> Vec<(String, Camera)> {
    let count = spec.directions.unwrap_or(8);
    let spaced = (0..count).map(|index| ViewSpec {
        name: None,
        direction: 360.0 * f32::from(index) / f32::from(count),
        elevation: None,
    });
    let listed = spec.views.clone().unwrap_or_else(|| spaced.collect());
    if spec.views.is_some() && spec.directions.is_some() {
        planner.problems.error("views", "a sheet has either `directions` or `views`", "keep one");
    }
    if !(1..=MOST_VIEWS).contains(&listed.len()) {
        planner.problems.error(
            if spec.views.is_some() { "views" } else { "directions" },
            format!("a sheet has 1 to {MOST_VIEWS} views"),
            "8 is usual",
        );
        return Vec::new();
    }
    let scale = spec.pixels_per_unit.unwrap_or(planner.camera(0).scale);
    if scale <= 0.0 {
        planner.problems.error(
            "pixels_per_unit",
            "must be above zero",
            "give the pixels that one unit of the model spans",
        );
    }

    let conventions = planner.config.mesh_options().conventions;
    let (turn, target) = (
        conventions.motion(Transform::rotation(orientation(spec.rotation))),
        conventions.mirror().apply(spec.target.into()),
    );
    let mut views: Vec<(String, Camera)> = Vec::new();
    for (index, view) in listed.into_iter().enumerate() {
        let (name, key) = (view.name.unwrap_or(index.to_string()), format!("views[{index}].name"));
        super::check_name(planner, &key, &name);
        if views.iter().any(|earlier| earlier.0 == name) {
            planner.problems.error(key, "two views have this name", "give each its own");
        }
        let view = view_from(view.direction + spec.direction_offset, view.elevation.or(spec.elevation).unwrap_or(30.0));
        views.push((
            name,
            Camera { view, scale, origin: Vec3::ZERO }.following(&(Transform::translation(-target) * turn)),
        ));
    }
    views
}

pub fn scales(planner: &mut Planner, spec: &SheetSpec) -> Vec<f32> {
    let scales = spec.scales.as_ref().map_or(vec![1.0], |scales| scales.to_vec());
    if !(1..=64).contains(&scales.len())
        || scales.iter().enumerate().any(|(index, scale)| *scale <= 0.0 || scales[..index].contains(scale))
    {
        planner.problems.error("scales", "give 1 to 64 different numbers above zero", "write, say, [1, 0.5]");
    }
    scales
}
