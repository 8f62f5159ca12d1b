//! A listed mesh's `up`, `orientation`, `scale`, `fit` and `origin`, as one map.

use crate::config::{Fit, Landmark, ListedMesh, MeshKeys, Origin, Scale, Settings, Up};
use crate::error::Problem;
use crate::scene::{Bounds, Mesh, orientation, rotate_x, rotate_z};
use glam::{Mat3, Mat4, Vec3};

/// An extent that is less than this share of the largest is no extent.
const FLAT: f32 = 1e-6;

/// In game space. `None` if it has none of those keys.
pub(super) fn adjustment(listed: &ListedMesh, mesh: &Mesh, settings: &Settings) -> Result<Option<Mat4>, Problem> {
    let MeshKeys { up, orientation: angles, scale, fit, origin, .. } = listed.keys;
    if up.is_none() && angles.is_none() && scale.is_none() && fit.is_none() && origin.is_none() {
        return Ok(None);
    }
    let key = |name: &str| format!("{}.{name}", listed.key);
    let scale = checked_scale(scale).map_err(|problem| problem.at_key(key("scale")))?;
    let mut matrix =
        Mat3::from_diagonal(scale) * orientation(angles.unwrap_or_default()) * upright(up.unwrap_or(Up::Y));

    // All of this is worked out in the author's space.
    let mirror = settings.conventions.mirror().matrix;
    let drawn = mesh
        .triangles()
        .iter()
        .filter(|triangle| mesh.drawn_bounds().is_empty() || mesh.material_of(triangle).keywords.is_drawn());
    let from_game = matrix * mirror;
    let mut bounds = Bounds::of(drawn.flat_map(|triangle| triangle.positions).map(|corner| from_game * corner));
    if bounds.is_empty() {
        return Ok(None);
    }
    if let Some(fit) = fit {
        let factor =
            fitting(fit, bounds.size() / settings.units_per_tile).map_err(|problem| problem.at_key(key("fit")))?;
        matrix *= factor;
        bounds = Bounds { min: bounds.min * factor, max: bounds.max * factor };
    }
    let origin = match origin {
        None => Vec3::ZERO,
        Some(Origin::List(point)) => matrix * Vec3::from(point),
        Some(Origin::Scalar(Landmark::Ground)) => bounds.centre().with_y(bounds.min.y),
        Some(Origin::Scalar(Landmark::Centre | Landmark::Center)) => bounds.centre(),
    };
    Ok(Some(Mat4::from_translation(mirror * -origin) * Mat4::from_mat3(mirror * matrix * mirror)))
}

pub(super) fn checked_scale(scale: Option<Scale>) -> Result<Vec3, Problem> {
    let factors = scale.map_or(Vec3::ONE, |scale| scale.factors().into());
    if factors.cmpeq(Vec3::ZERO).any() {
        return Err(
            Problem::error("a scale cannot be zero").with_fix("write 1 to leave an axis as it is, or -1 to mirror it")
        );
    }
    Ok(factors)
}

/// The quarter or half turn that takes `up` to +Y.
fn upright(up: Up) -> Mat3 {
    match up {
        Up::Y => Mat3::IDENTITY,
        Up::MinusY => rotate_x(180.0),
        Up::Z => rotate_x(-90.0),
        Up::MinusZ => rotate_x(90.0),
        Up::X => rotate_z(90.0),
        Up::MinusX => rotate_z(-90.0),
    }
}

/// The largest factor with which something of `size` keeps within `fit`. Both are in tiles.
pub(crate) fn fitting(fit: Fit, size: Vec3) -> Result<f32, Problem> {
    let wanted = fit.by_axis();
    if wanted == [None; 3] || wanted.iter().flatten().any(|&tiles| tiles <= 0.0) {
        return Err(
            Problem::error("this needs a size above zero").with_fix("give `length`, `width` or `height`, in tiles")
        );
    }
    let has_extent = |&axis: &usize| size[axis] > FLAT * size.max_element();
    let factors = (0..3).filter(has_extent).filter_map(|axis| Some(wanted[axis]? / size[axis]));
    factors
        .reduce(f32::min)
        .ok_or_else(|| Problem::error("the mesh is flat in that direction").with_fix("fit another of its sides"))
}
