//! What a planner returns.

use super::header::Manifest;
use super::vehicle::add_bounds;
use crate::output::images_dat::{Encoding, Entry};
use crate::palette::{Colour, PREVIEW_SIDE, Sprite};
use crate::scene::{Instance, Plan, ShotId};
use serde_json::Value;
use std::ops::Range;

/// How one of an object's images is made from the shots.
#[derive(Debug, Clone, Hash)]
pub(crate) enum Image {
    Blank,
    Shot(ShotId),
    /// A shot for the build menu, which does not recolour: centred, in these colours.
    Preview(ShotId, [Option<Colour>; 3]),
    /// A picture that was not rendered.
    Given(Sprite, Encoding),
}

impl Image {
    pub fn encoding(&self) -> Encoding {
        match self {
            Self::Preview(..) => Encoding::Raw,
            Self::Given(_, encoding) => *encoding,
            _ => Encoding::RunLength,
        }
    }

    pub fn assemble(&self, shots: &[Sprite]) -> Entry {
        let sprite = match self {
            Self::Blank => Sprite::blank(),
            Self::Shot(shot) => shots[shot.0].clone(),
            Self::Preview(shot, colours) => shots[shot.0].recoloured(*colours).centred(PREVIEW_SIDE, PREVIEW_SIDE),
            Self::Given(sprite, _) => sprite.clone(),
        };
        Entry { sprite, encoding: self.encoding() }
    }
}

/// The whole model in one pose, for people to look at and for `check` to measure.
#[derive(Debug, Clone)]
pub(crate) struct Showcase {
    pub name: String,
    pub scene: Vec<Instance>,
    /// The standard view to show first.
    pub first_view: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Blueprint {
    pub plan: Plan,
    /// In the game's order.
    pub images: Vec<Image>,
    /// Whether indices 46 to 57 get repainted, and so cannot stand for an ordinary yellow.
    pub third_colour: bool,
    pub showcases: Vec<Showcase>,
    /// What previews paint the remap regions with.
    pub colours: [Option<Colour>; 3],
    /// For a game object.
    pub manifest: Option<Manifest>,
    /// The images of each car, whose size the manifest may have to state.
    pub cars: Vec<Range<usize>>,
}

impl Blueprint {
    /// `object.json`, given the finished images.
    pub fn manifest_bytes(&self, entries: &[Entry]) -> Option<Vec<u8>> {
        let mut manifest = self.manifest.clone()?;
        let cars = manifest
            .properties
            .get_mut("cars")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .filter_map(Value::as_object_mut);
        cars.zip(&self.cars).for_each(|(car, images)| add_bounds(car, &entries[images.clone()]));
        serde_json::to_vec_pretty(&manifest).ok()
    }
}
