//! An object's model, enlarged, in four views to a picture.
//!
//! ```text
//!   first view    second
//!   third         fourth
//! ```

use super::plan::Plan;
use crate::error::{Problems, Result};
use crate::format::Format;
use crate::limits;
use crate::palette::Palette;
use crate::picture::{Rect, Sprite};
use crate::plan::{Assembly, KindPlan, Layout, RemapColours, ShotPicture};
use crate::product::{Images, Metadata, NamedPicture};
use crate::scene::{Bounds, Camera, Instance, STANDARD_VIEWS, ShotId, ShotList, Style};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

const ZOOM: f32 = 8.0;
/// A large model is enlarged less, to this share of the largest sprite.
const MOST_OF_LIMIT: f32 = 0.9;
const VIEWS: usize = 4;
/// Pixels between the views.
const GAP: usize = 8;

impl Plan {
    /// A plan for pictures of the whole model at 8 times the size, in its preview colours.
    pub fn enlarged(&self) -> Result<Self> {
        let presentation = &self.content.presentation;
        let mut shots = ShotList::new(&self.content.shots.lights);
        for rest in &presentation.rest_poses {
            let bounds = Bounds::around(rest.pose.iter().map(Instance::drawn_bounds));
            let scene = shots.add_scene(rest.pose.clone());
            for view in rest.first_view..rest.first_view + VIEWS {
                let mut camera = Camera::new(STANDARD_VIEWS[view % VIEWS], self.units_per_tile);
                camera.scale *= ZOOM.min(MOST_OF_LIMIT * limits::SPRITE_SIDE / (bounds.size().length() * camera.scale));
                camera.origin = -camera.project(bounds.centre());
                shots.add_shot(scene, camera, Style::Shaded);
            }
        }
        shots.check_limits().map_err(|problem| self.document.locate_error(problem))?;

        let names = presentation.rest_poses.iter().map(|rest| rest.name.clone()).collect();
        let content = KindPlan {
            shots,
            palette: Palette::Game,
            third_colour: self.content.third_colour,
            assembly: Arc::new(FourViews { names, colours: presentation.colours }),
            metadata: Metadata::None,
            presentation: presentation.clone(),
        };
        Ok(Self { format: Format::Pictures, content, ..self.clone() })
    }
}

#[derive(Hash)]
struct FourViews {
    names: Vec<String>,
    colours: RemapColours,
}

impl FourViews {
    fn picture(&self, views: &[Sprite]) -> Sprite {
        let cell = views.iter().map(Sprite::rect).reduce(Rect::union).unwrap_or_default();
        let mut picture = Sprite::canvas(2 * cell.width + GAP, 2 * cell.height + GAP);
        for (index, view) in views.iter().enumerate() {
            let left = (index % 2 * (cell.width + GAP)) as i32;
            let top = (index / 2 * (cell.height + GAP)) as i32;
            picture.paste(view, left + view.rect().x - cell.x, top + view.rect().y - cell.y);
        }
        picture.recoloured(self.colours)
    }
}

impl Assembly for FourViews {
    fn count(&self) -> usize {
        self.names.len()
    }

    fn hash_images(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }

    fn hash_order(&self, _: &ShotList, mut hasher: &mut dyn Hasher) {
        self.names.hash(&mut hasher);
    }

    fn assemble(&self, _: &ShotList, pictures: Vec<ShotPicture>, _: &mut Problems) -> Images {
        // Each picture's views are dropped as it is made.
        let mut views = pictures.into_iter().map(ShotPicture::into_sprite);
        let picture = |name: &String| {
            let views: Vec<Sprite> = views.by_ref().take(VIEWS).collect();
            NamedPicture { name: name.clone(), picture: self.picture(&views) }
        };
        Images::Pictures(self.names.iter().map(picture).collect())
    }

    fn layout(&self, _: Option<&Images>) -> Option<Layout> {
        None
    }

    fn shots_of(&self, image: usize) -> Vec<ShotId> {
        (VIEWS * image..VIEWS * (image + 1)).map(ShotId).collect()
    }
}
