//! Splits a model into the parts that the game paints as separate images.

use crate::scene::{Instance, Material, Pose, Role, Triangle};
use std::sync::Arc;

/// The faces that `keep` accepts. It is given each triangle where it stands in the scene.
pub fn subset(pose: &[Instance], keep: impl Fn(&Triangle, &Material) -> bool) -> Pose {
    pose.iter().map(|instance| instance_subset(instance, &keep)).collect()
}

fn instance_subset(instance: &Instance, keep: impl Fn(&Triangle, &Material) -> bool) -> Instance {
    let place = Triangle::mapping(instance.transform.matrix, instance.transform.position);
    let mesh = instance.mesh.subset(|triangle, material| keep(&place(triangle), material));
    let is_whole = mesh.triangles().len() == instance.mesh.triangles().len();
    // A mesh that loses nothing stays shared, and so does all that has been worked out about it.
    if is_whole { instance.clone() } else { Instance { mesh: Arc::new(mesh), ..*instance } }
}

/// A model in two parts.
#[derive(Default)]
pub struct Split {
    pub chosen: Pose,
    pub rest: Pose,
}

/// Takes out the drawn faces whose material `is_chosen`. Masks and ghosts always stay with the rest.
pub fn split_drawn(pose: &[Instance], is_chosen: impl Fn(&Material) -> bool) -> Split {
    let is_taken = |material: &Material| material.keywords.is_drawn() && is_chosen(material);
    let mut split = Split::default();
    for instance in pose {
        if instance.role == Role::Solid {
            split.chosen.push(instance_subset(instance, |_, material| is_taken(material)));
            split.rest.push(instance_subset(instance, |_, material| !is_taken(material)));
        } else {
            split.rest.push(instance.clone());
        }
    }
    split
}

/// What the rest of a model does to the image of one part.
#[derive(Clone, Copy)]
pub enum Unseen {
    /// Casts shadow and occlusion on it. Only what the author made a mask hides it.
    Shading,
    /// That, and also cuts away what it stands in front of.
    Hiding,
}

/// The scene for an image of `drawn` alone, with the `rest` of the model unseen around it.
pub fn with_unseen(drawn: &[Instance], rest: &[Instance], unseen: Unseen) -> Pose {
    let mut scene = drawn.to_vec();
    for instance in rest {
        match unseen {
            Unseen::Shading => scene.extend(instance.ghosting()),
            Unseen::Hiding => scene.push(instance.masking()),
        }
    }
    scene
}

/// Whether any pose shows a material that passes `test`.
pub fn shows_material(poses: &[Pose], test: impl Fn(&Material) -> bool) -> bool {
    let solids = poses.iter().flatten().filter(|instance| instance.role == Role::Solid);
    solids.flat_map(|instance| instance.mesh.materials()).any(|material| material.keywords.is_drawn() && test(material))
}
