//! Splits a model into the parts that the game paints as separate images.

use crate::scene::{Instance, Material, Pose, Role, Triangle};
use std::sync::Arc;

/// The faces that `keep` accepts. It is given each triangle where it stands in the scene.
pub fn subset(pose: &[Instance], keep: impl Fn(&Triangle, &Material) -> bool) -> Pose {
    let mut kept = Vec::new();
    for instance in pose {
        let place = Triangle::mapping(instance.transform.matrix, instance.transform.position);
        let mesh = instance.mesh.subset(|triangle, material| keep(&place(triangle), material));
        let is_whole = mesh.triangles().len() == instance.mesh.triangles().len();
        // A mesh that loses nothing stays shared, and so does all that has been worked out about it.
        kept.push(if is_whole { instance.clone() } else { Instance { mesh: Arc::new(mesh), ..*instance } });
    }
    kept
}

/// What the rest of a model does to the image of one part.
#[derive(Clone, Copy)]
pub enum Unseen {
    /// Casts shadow and occlusion on it.
    Shading,
    /// That, and also cuts away what it stands in front of.
    Hiding,
}

/// The scene for an image of `drawn` alone, with the `rest` of the model unseen around it.
pub fn with_unseen(drawn: &[Instance], rest: &[Instance], unseen: Unseen) -> Pose {
    let mut scene = drawn.to_vec();
    for instance in rest {
        match unseen {
            Unseen::Shading => scene.push(instance.with_role(Role::Ghost)),
            Unseen::Hiding => scene.push(instance.masking()),
        }
    }
    scene
}

/// Whether any pose shows a material that passes `test`.
pub fn shows_material(poses: &[Pose], test: impl Fn(&Material) -> bool) -> bool {
    let solids = poses.iter().flatten().filter(|instance| instance.role == Role::Solid);
    solids.flat_map(|instance| instance.mesh.materials()).any(test)
}
