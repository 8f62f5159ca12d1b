//! Coarser copies of meshes that are far finer than a sweep can tell.
//!
//! A scan may have a hundred triangles to a texel, and each would be projected for every line. So space is cut into
//! cells about a texel wide, and each corner moves to the first corner that was found in its cell. The triangles that
//! still have three corners stand in for the mesh: Rossignac and Borrel's vertex clustering (1993). They only block.
//! What is seen, and where its points are, is the mesh itself.

use crate::scene::{Instance, Mesh, Triangle};
use crate::trace::dedup::SceneAtRest;
use foldhash::HashMap;
use glam::{IVec3, Vec3};
use std::sync::Arc;

const CELL_PER_TEXEL: f32 = 1.4;
/// A mesh is worth the trouble if a square as wide as a cell has this many of its triangles, and it has this many in all.
const LEAST_DENSITY: f32 = 10.0;
const LEAST_TRIANGLES: usize = 10_000;
/// Hair and wire that are thinner than a cell would vanish. A mesh that loses more of its area stays as it is.
const MOST_AREA_LOST: f32 = 0.05;

/// The size of the cells in model units, if `mesh` is fine enough to need them. `texel` is in the same units.
fn cell_for(mesh: &Mesh, texel: f32) -> Option<f32> {
    let cell = CELL_PER_TEXEL * texel;
    let count = mesh.triangles().len();
    (count >= LEAST_TRIANGLES && count as f32 * cell * cell >= LEAST_DENSITY * mesh.drawn_area()).then_some(cell)
}

/// About how many triangles a sweep will draw. `texel` is in pixels.
pub fn triangles_to_draw(scene: &SceneAtRest, texel: f32) -> f32 {
    let of_mesh = |mesh: &Mesh| match cell_for(mesh, texel / scene.usage.scale) {
        Some(cell) => 3.0 * mesh.drawn_area() / (cell * cell),
        None => mesh.triangles().len() as f32,
    };
    scene.pose.iter().map(|instance| of_mesh(&instance.mesh)).sum()
}

/// `None` if all its meshes stand for themselves. `texel` is in pixels.
pub fn stand_in(scene: &SceneAtRest, texel: f32) -> Option<SceneAtRest> {
    let mut known: HashMap<*const Mesh, Option<Arc<Mesh>>> = HashMap::default();
    let mut replaced = |instance: &Instance| {
        let coarse = || clustered(&instance.mesh, cell_for(&instance.mesh, texel / scene.usage.scale)?).map(Arc::new);
        let coarse = known.entry(Arc::as_ptr(&instance.mesh)).or_insert_with(coarse);
        Instance { mesh: coarse.as_ref().unwrap_or(&instance.mesh).clone(), ..instance.clone() }
    };
    let pose = scene.pose.iter().map(&mut replaced).collect();
    known.values().any(Option::is_some).then_some(SceneAtRest { pose, usage: scene.usage })
}

fn clustered(mesh: &Mesh, cell: f32) -> Option<Mesh> {
    let origin = mesh.bounds().min;
    let per_cell = 1.0 / cell;
    let mut first_in_cell: HashMap<IVec3, Vec3> = HashMap::default();
    let mut kept = Vec::new();
    for triangle in mesh.triangles() {
        let cells @ [a, b, c] = triangle.positions.map(|corner| ((corner - origin) * per_cell).as_ivec3());
        if a != b && b != c && c != a {
            let moved = |corner: usize| *first_in_cell.entry(cells[corner]).or_insert(triangle.positions[corner]);
            kept.push(Triangle { positions: [0, 1, 2].map(moved), ..*triangle });
        }
    }
    let coarse = mesh.with_triangles(kept);
    (coarse.drawn_area() >= (1.0 - MOST_AREA_LOST) * mesh.drawn_area() && mesh.drawn_area() > 0.0).then_some(coarse)
}
