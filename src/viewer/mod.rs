//! Objects as the game will show them: in a page, or in pictures to share.

mod live;
mod page;
mod pictures;
mod server;

pub use server::Server;

use crate::config::{Config, Kind};
use crate::error::{Problem, Result};
use crate::job::{Design, Workshop, discover};
use crate::object::Layout;
use crate::palette::{Cel, Colour, Palette, Sprite};
use crate::scene::Plan;
use rayon::prelude::*;
use std::path::PathBuf;

/// An object's real sprites, and how the game puts them together.
pub struct Preview {
    title: String,
    id: String,
    kind: Kind,
    layout: Layout,
    cels: Vec<Cel>,
    palette: Palette,
    colours: [Colour; 3],
    /// Only the sprites that are on screen have been rendered.
    partial: bool,
    /// What may not be as its author meant.
    pub warnings: Vec<Problem>,
    /// The config, and every file that it names.
    pub inputs: Vec<PathBuf>,
}

impl Workshop {
    /// Renders an object for looking at. Nothing is written.
    pub fn preview(&self, config: &Config) -> Result<Preview> {
        self.develop(config, &self.design(config, self.gather(config), true)?, None)
    }

    /// The same for every config that `paths` name or hold.
    pub fn preview_all(&self, paths: &[PathBuf]) -> Vec<Result<Preview>> {
        discover(paths).into_par_iter().map(|(_, config)| self.preview(&config?)).collect()
    }

    /// With `on_screen`, a choice for each control, renders only what that shows.
    fn develop(&self, config: &Config, design: &Design, on_screen: Option<&[usize]>) -> Result<Preview> {
        let (blueprint, mut warnings) = (&design.blueprint, design.warnings.clone());
        let mut layout = blueprint.layout.clone().unwrap_or_default();
        let cels = if let Some(sheet) = &blueprint.sheet {
            let mut finished = sheet.finish(&blueprint.plan, &self.print(&[(design, None)], || {})?.0[0].for_sheet);
            layout = sheet.layout(&finished);
            warnings.extend(finished.warnings.drain(..).map(|problem| config.document.locate(problem)));
            finished.frames.into_iter().map(|mut frame| frame.pictures.swap_remove(0)).collect()
        } else {
            let wanted: Vec<usize> = match on_screen {
                Some(choices) => layout
                    .strokes(choices)
                    .iter()
                    .flat_map(|(stroke, _)| blueprint.images[stroke.0 as usize].shots())
                    .map(|shot| shot.0)
                    .collect(),
                None => (0..blueprint.plan.shots.len()).collect(),
            };
            let plan = Plan {
                shots: wanted.iter().map(|&shot| blueprint.plan.shots[shot]).collect(),
                ..blueprint.plan.clone()
            };
            let mut shots = vec![Sprite::blank(); blueprint.plan.shots.len()];
            let traced = self.print(&[(design, Some(&plan))], || {})?.0.swap_remove(0).sprites;
            wanted.into_iter().zip(traced).for_each(|(shot, sprite)| shots[shot] = sprite);
            design.assemble(&shots).into_iter().map(|entry| entry.sprite.into()).collect()
        };
        let usual = ["bright_red", "dark_blue", "yellow"];
        let title = config.common.name.as_ref().and_then(|name| name.by_locale().into_values().next());
        Ok(Preview {
            title: title.unwrap_or(config.id().into()),
            id: config.id().into(),
            kind: config.kind(),
            layout,
            cels,
            palette: blueprint.sheet.as_ref().map_or(Palette::Game, |sheet| sheet.palette.clone()),
            colours: [0, 1, 2].map(|index| {
                blueprint.colours[index].or(Colour::named(usual[index])).expect("the game has the usual colours")
            }),
            partial: on_screen.is_some(),
            warnings,
            inputs: design.inputs.clone(),
        })
    }
}

/// The shirts of the pairs of guests, in turn.
const SHIRTS: [[&str; 2]; 4] = [
    ["light_blue", "bright_yellow"],
    ["bright_green", "white"],
    ["light_orange", "bright_purple"],
    ["bright_pink", "aquamarine"],
];
/// How much of glass's colour is its own, and which shade that is.
const GLASS_TINT: (f32, usize) = (0.45, 6);
