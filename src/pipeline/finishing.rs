//! Gives a kind's plan its look.

use crate::config::Settings;
use crate::error::Problems;
use crate::look::{Finish, Finisher, Look};
use crate::palette::Palette;
use crate::plan::{KindPlan, MaterialRules};

/// The x7 look leaves `content` as it is, and has no finisher.
pub fn finish(
    content: &mut KindPlan,
    look: Look,
    settings: &Settings,
    rules: &MaterialRules,
    problems: &mut Problems,
) -> Option<Finisher> {
    // An option that replaces the look is no fault of the config's.
    if look == settings.look {
        warn_of_unused(content, settings, rules, problems);
    }
    if look == Look::X7 {
        return None;
    }
    let finish = Finish { palette: &content.palette, third_colour: content.third_colour, exposure: settings.exposure };
    let rest_poses = &mut content.presentation.rest_poses;
    let mut finisher = Finisher::new(&finish, &content.shots, rest_poses.iter().map(|rest| &rest.pose), problems);
    finisher.finish_shots(&mut content.shots);
    for rest in rest_poses {
        finisher.finish_pose(&mut rest.pose);
    }
    Some(finisher)
}

fn warn_of_unused(content: &KindPlan, settings: &Settings, rules: &MaterialRules, problems: &mut Problems) {
    const FIX: &str = "set `look: natural`, or remove it";
    if settings.look == Look::Natural {
        if content.palette != Palette::Game {
            for key in rules.ramp_keys() {
                problems.warn(key, "only the game's palette has ramps", "set `palette: game`, or remove it");
            }
        }
        return;
    }
    for key in rules.ramp_keys().chain(settings.keys.exposure.map(|_| "exposure".into())) {
        problems.warn(key, "the x7 look does not use this", FIX);
    }
    let mut materials = content.shots.scenes.iter().flatten().flat_map(|instance| instance.mesh.materials());
    if let Some(material) = materials.find(|material| material.normal_map.is_some()) {
        let cause = format!("the material `{:.60}` has a normal map, which the x7 look does not draw", material.name);
        problems.warn("meshes", cause, FIX);
    }
}
