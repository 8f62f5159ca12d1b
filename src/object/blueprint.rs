//! What a planner returns.

use crate::output::images_dat::{Encoding, Entry};
use crate::palette::{Colour, PREVIEW_SIDE, Sprite};
use crate::scene::{Instance, Plan, ShotId};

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
}
