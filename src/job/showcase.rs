//! `--test`: the model enlarged, in four views to a picture.

use super::design::Design;
use crate::limits;
use crate::object::Showcase;
use crate::output::indexed_png;
use crate::output::write::Output;
use crate::palette::Sprite;
use crate::scene::{Bounds, Camera, Instance, Plan, Rect, STANDARD_VIEWS, Style};
use rayon::prelude::*;
use std::path::Path;

const ZOOM: f32 = 8.0;
const GAP: usize = 8;

pub(super) fn plan(design: &Design, units_per_tile: f32) -> Plan {
    let mut plan = Plan { lights: design.blueprint.plan.lights.clone(), ..Plan::default() };
    for Showcase { scene, first_view, .. } in &design.blueprint.showcases {
        let bounds = scene.iter().map(Instance::bounds).fold(Bounds::EMPTY, Bounds::union);
        let scene = plan.add_scene(scene.clone());
        for view in 0..4 {
            let mut camera = Camera::new(STANDARD_VIEWS[(first_view + view) % 4], units_per_tile);
            camera.scale *= ZOOM.min(0.9 * limits::SPRITE_SIDE / (bounds.size().length() * camera.scale));
            camera.origin = -camera.project(bounds.centre());
            plan.add_shot(scene, camera, Style::Shaded);
        }
    }
    plan
}

pub(super) fn pictures(design: &Design, shots: &[Sprite], folder: &Path) -> Vec<Output> {
    let picture = |(showcase, views): (&Showcase, &[Sprite])| {
        let cell = views.iter().map(Sprite::rect).reduce(Rect::union).unwrap_or_default();
        let mut sheet = Sprite::canvas(2 * cell.width + GAP, 2 * cell.height + GAP);
        for (index, view) in views.iter().enumerate() {
            let (left, top) = (index % 2 * (cell.width + GAP), index / 2 * (cell.height + GAP));
            sheet.paste(view, left as i32 + view.rect().x - cell.x, top as i32 + view.rect().y - cell.y);
        }
        Output {
            path: folder.join(format!("{}.png", showcase.name)),
            content: indexed_png::encode(&sheet.recoloured(design.blueprint.colours)),
        }
    };
    design.blueprint.showcases.par_iter().zip(shots.par_chunks(4)).map(picture).collect()
}
