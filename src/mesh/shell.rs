//! Finds the inside-out shell that gives a model a cartoon's outline.
//!
//! The camera looks through its near side, since that is a back, and sees its far side around the model. But its fronts
//! face the model from every side, and would put all of it in shadow. So a shell casts none.

use crate::scene::{Material, Triangle, closed_triangles};
use glam::DVec3;

/// A surface is far from closed if the sum of its area normals is more than this share of its area.
const MOST_IMBALANCE: f64 = 0.1;

/// Whether most of the triangles close solids from the inside.
pub(super) fn is_inside_out_shell(triangles: &[Triangle]) -> bool {
    // One pass rules out nearly every mesh.
    let Some(first) = triangles.first() else { return false };
    let mut volume = 0.0;
    let mut area = 0.0;
    let mut balance = DVec3::ZERO;
    for triangle in triangles {
        let normal = triangle.area_normal();
        volume += f64::from((triangle.positions[0] - first.positions[0]).dot(normal));
        area += f64::from(normal.length());
        balance += normal.as_dvec3();
    }
    if volume >= 0.0 || balance.length() > MOST_IMBALANCE * area {
        return false;
    }
    let turned: Vec<Triangle> =
        triangles.iter().map(|triangle| Triangle { material: 0, ..triangle.reversed() }).collect();
    let closed = closed_triangles(&turned, &[Material::named("")]);
    2 * closed.iter().filter(|&&is_closed| is_closed).count() > closed.len()
}
