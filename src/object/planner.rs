//! What every planner works with.

use super::blueprint::{Blueprint, CORNERS, Image, Showcase, Site};
use super::layout::{DIRECTION, Layout};
use crate::config::{ColourName, Config, Many};
use crate::error::{Problem, Problems, suggest};
use crate::limits;
use crate::palette::{Colour, Palette, Sprite};
use crate::scene::{Camera, Instance, Mesh, PIXELS_UP_A_TILE, Region, Rig, STANDARD_VIEWS, SceneId, Style};
use glam::Vec3;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// A picture that a config names.
pub(crate) enum Picture {
    /// In the game's palette already.
    Indexed(Sprite),
    Other(image::RgbaImage),
}

/// The files that a config names, loaded.
#[derive(Default)]
pub(crate) struct Assets {
    /// By the key that lists them.
    pub meshes: HashMap<&'static str, Vec<Arc<Mesh>>>,
    /// For each of `meshes`, if its format has nodes.
    pub rigs: Vec<Option<Arc<Rig>>>,
    pub preview: Option<Picture>,
    pub palette: Option<Palette>,
    /// Whether to work out how the images fit together, which only a viewer needs.
    pub for_viewer: bool,
}

pub(super) struct Planner<'a> {
    pub config: &'a Config,
    pub assets: &'a Assets,
    pub problems: &'a mut Problems,
    pub out: Blueprint,
    /// Meshes with their first two remap regions exchanged, by the original.
    pub swapped: HashMap<*const Mesh, Arc<Mesh>>,
}

impl<'a> Planner<'a> {
    pub fn new(config: &'a Config, assets: &'a Assets, problems: &'a mut Problems) -> Self {
        let mut out = Blueprint::default();
        out.plan.lights = config.lights().into();
        Self { config, assets, problems, out, swapped: HashMap::new() }
    }

    /// The game's camera for direction `view`.
    pub fn camera(&self, view: usize) -> Camera {
        Camera::new(STANDARD_VIEWS[view % 4], self.config.units_per_tile())
    }

    pub fn shot(&mut self, scene: SceneId, camera: Camera) -> Image {
        Image::Shot(self.out.plan.add_shot(scene, camera, Style::Shaded))
    }

    /// Adds the next image: a shaded shot.
    pub fn push_shot(&mut self, scene: SceneId, camera: Camera) {
        self.push_styled(scene, camera, Style::Shaded);
    }

    pub fn push_styled(&mut self, scene: SceneId, camera: Camera, style: Style) {
        self.out.images.push(Image::Shot(self.out.plan.add_shot(scene, camera, style)));
    }

    /// The height of one pixel, in model units.
    pub fn vertical_unit(&self) -> f32 {
        self.config.units_per_tile() / PIXELS_UP_A_TILE
    }

    /// Whether `more` images still fit the limit; an error if not.
    pub fn has_room(&mut self, key: &str, more: usize) -> bool {
        let total = self.out.images.len().saturating_add(more);
        if total > limits::SPRITES {
            self.problems.error(
                key,
                format!("this makes {total} images, and the limit is {}", limits::SPRITES),
                "use fewer frames",
            );
        }
        total <= limits::SPRITES
    }

    pub fn showcase(&mut self, name: impl Into<String>, scene: Vec<Instance>) -> &mut Showcase {
        self.out.showcases.push_mut(Showcase { name: name.into(), scene, first_view: 0 })
    }

    pub fn colour(&mut self, key: &str, ColourName(name): &ColourName) -> Option<Colour> {
        let colour = Colour::named(name);
        if colour.is_none() {
            self.problems.error(
                key,
                format!("the game has no colour `{name:.40}`"),
                suggest(name, Colour::all().map(Colour::name)),
            );
        }
        colour
    }

    /// Colour presets, with a missing second or third as the first. Previews use the first preset.
    pub fn presets(
        &mut self,
        key: &str,
        presets: &[Many<ColourName>],
        allowed: RangeInclusive<usize>,
    ) -> Vec<[Colour; 3]> {
        if !allowed.contains(&presets.len()) {
            let fix = format!("give {} to {}", allowed.start(), allowed.end());
            self.problems.error(key, format!("the game cannot take {} presets", presets.len()), fix);
        }
        let mut found = Vec::new();
        for (index, names) in presets.iter().enumerate() {
            let key = format!("{key}[{index}]");
            if !(1..=3).contains(&names.len()) {
                self.problems.error(
                    &key,
                    format!("a preset has one to three colours, not {}", names.len()),
                    "write [body, trim, third]",
                );
            }
            let colours: Vec<Colour> = names
                .iter()
                .enumerate()
                .filter_map(|(place, name)| self.colour(&format!("{key}[{place}]"), name))
                .collect();
            found.extend(colours.first().map(|body| [0, 1, 2].map(|place| *colours.get(place).unwrap_or(body))));
        }
        self.out.colours = found.first().map_or([None; 3], |first| first.map(Some));
        found
    }

    pub fn lay_out(&mut self, layout: impl FnOnce(&Self) -> Layout) {
        if !self.assets.for_viewer || self.problems.has_errors() {
            return;
        }
        let mut layout = layout(self);
        if let Some(Site { squares, side, .. }) = &self.out.site {
            layout.ground = layout.table([DIRECTION], |[view]| {
                let corner = |[x, z]: [f32; 2], [dx, dz]: [f32; 2]| {
                    Vec3::new(x + dx * side, 0.0, z + dz * side) * self.config.units_per_tile()
                };
                squares
                    .iter()
                    .map(|&square| {
                        CORNERS.map(|offset| self.camera(view).project(corner(square, offset)).truncate().into())
                    })
                    .collect()
            });
        }
        self.out.layout = Some(layout);
    }

    pub fn finish(mut self) -> Blueprint {
        for (region, name) in &self.config.common.test_remap_colors {
            let key = format!("test_remap_colors.{region}");
            match ["1", "2", "3"].iter().position(|known| known == region) {
                Some(index) => self.out.colours[index] = self.colour(&key, name),
                None => self
                    .problems
                    .push(Problem::error("there is no such remap region").at_key(key).with_fix("use 1, 2 or 3")),
            }
        }
        self.out.third_colour |= self.out.plan.uses(Region::Remap3);
        self.problems.take(self.out.plan.check_limits());
        self.out
    }
}
