//! A plain config: the four views of each frame.

use super::layout::{DIRECTION, Layout, Paint, Stroke};
use super::planner::Planner;
use crate::config::SpritesSpec;
use crate::scene::Region;

pub(super) fn plan(planner: &mut Planner, spec: &SpritesSpec) {
    for (frame, pose) in
        planner.model_or_all("model", "meshes", spec.model.as_deref(), &[]).poses().into_iter().enumerate()
    {
        planner.showcase(format!("frame_{frame}"), pose.clone());
        let scene = planner.out.plan.add_scene(pose);
        (0..4).for_each(|view| planner.push_shot(scene, planner.camera(view)));
    }
    planner.lay_out(|planner| {
        let mut layout = Layout::new(4);
        let frame = layout.animation(planner.out.images.len() / 4, 4.0);
        let colours = if planner.out.plan.uses(Region::Remap3) { 3 } else { 2 };
        layout.draw(Paint::Colours(colours), [frame, DIRECTION], |[frame, view]| Some(Stroke::image(4 * frame + view)));
        layout
    });
}
