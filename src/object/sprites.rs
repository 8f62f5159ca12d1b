//! A plain config: the four views of each frame.

use super::planner::Planner;
use crate::config::SpritesSpec;

pub(super) fn plan(planner: &mut Planner, spec: &SpritesSpec) {
    for (frame, pose) in
        planner.model_or_all("model", "meshes", spec.model.as_deref(), &[]).poses().into_iter().enumerate()
    {
        planner.showcase(format!("frame_{frame}"), pose.clone());
        let scene = planner.out.plan.add_scene(pose);
        (0..4).for_each(|view| planner.push_shot(scene, planner.camera(view)));
    }
}
