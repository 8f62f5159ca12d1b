//! Says what will not be seen of a plan's materials.

use crate::error::{Problems, listed};
use crate::scene::{HALF, Material, Role, SceneId, ShotList, Style};
use indexmap::IndexSet;
use std::collections::HashSet;
use std::sync::Arc;

pub(super) fn check_visibility(shots: &ShotList, problems: &mut Problems) {
    let is_blended = shots.shots.iter().any(|shot| shot.style == Style::Smooth);
    let materials = materials_of_solids(shots);
    let is_cut_away = |material: &Material| !is_blended && material.effective_opacity() < material.cutoff();
    let is_seen = |material: &&Material| material.keywords.is_drawn() && !is_cut_away(material);

    if !materials.is_empty() && !materials.iter().any(is_seen) {
        let (why, fix) = if materials.iter().any(|material| is_cut_away(material)) {
            (format!("a palette leaves out what has an alpha below {HALF}"), "make it more opaque")
        } else {
            ("`Mask` or `Ghost` in a material's name, or a holdout in Blender, hides it".into(), "rename the material")
        };
        problems.error("meshes", format!("nothing is drawn, since it has only {}: {why}", names(&materials)), fix);
        return;
    }

    let mut translucent = materials;
    translucent.retain(|material| material.keywords.is_drawn() && material.is_translucent());
    if !is_blended && !translucent.is_empty() {
        let cause = format!(
            "this object has no glass, so the partial alpha of {} is cut at one half: solid above that, and not drawn below",
            names(&translucent)
        );
        problems.warn("meshes", cause, "make it opaque, or leave it out");
    }
}

fn names(materials: &[&Material]) -> String {
    listed(materials.iter().map(|material| &material.name).collect::<IndexSet<_>>())
}

/// Of each distinct mesh that some shot has in the role of a solid.
fn materials_of_solids(shots: &ShotList) -> Vec<&Material> {
    let mut is_shot = vec![false; shots.scenes.len()];
    for shot in &shots.shots {
        let SceneId(scene) = shot.scene;
        is_shot[scene] = true;
    }
    let instances = shots.scenes.iter().zip(is_shot).filter(|(_, is_shot)| *is_shot).flat_map(|(scene, _)| scene);
    let mut seen = HashSet::new();
    let solids = instances.filter(|instance| instance.role == Role::Solid && seen.insert(Arc::as_ptr(&instance.mesh)));
    solids.flat_map(|instance| instance.mesh.materials()).collect()
}
