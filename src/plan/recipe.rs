//! The few operations that the game's images are made from shots with.

use super::colours::RemapColours;
use crate::picture::{Rect, Sprite};
use crate::product::Encoding;
use crate::scene::ShotId;

/// One of an object's numbered images, before it is traced.
#[derive(Debug, Clone, Hash)]
pub(crate) struct Image {
    pub recipe: Recipe,
    pub encoding: Encoding,
}

/// How a sprite is made.
#[derive(Debug, Clone, Hash)]
pub(crate) enum Recipe {
    /// Nothing.
    Blank,
    Shot(ShotId),
    /// A picture that was not rendered.
    Given(Sprite),
    /// Each pixel from one of two pictures, and then cropped.
    Cut {
        stencil: Stencil,
        inside: Box<Recipe>,
        outside: Box<Recipe>,
    },
    /// With its remap windows painted.
    Recoloured {
        picture: Box<Recipe>,
        colours: RemapColours,
    },
    /// Painted in the middle of a background, whose size and offsets it takes.
    CentredOn {
        picture: Box<Recipe>,
        background: Sprite,
    },
    /// The same pixels, with offsets that put them in the middle of a frame.
    CentredIn {
        picture: Box<Recipe>,
        frame: Rect,
    },
    /// The same pixels, with their offsets counted from another point.
    SeenFrom {
        picture: Box<Recipe>,
        origin: [i16; 2],
    },
}

/// A set of pixels.
#[derive(Debug, Clone, Copy, Hash)]
pub(crate) enum Stencil {
    /// Those that a shot draws.
    Pixels(ShotId),
    /// The columns from a shot's first to its last, at any height.
    Columns(ShotId),
}

impl From<Recipe> for Image {
    fn from(recipe: Recipe) -> Self {
        Self { recipe, encoding: Encoding::RunLength }
    }
}

impl Recipe {
    pub fn cut(stencil: Stencil, inside: Self, outside: Self) -> Self {
        Self::Cut { stencil, inside: Box::new(inside), outside: Box::new(outside) }
    }

    pub fn recoloured(self, colours: RemapColours) -> Self {
        Self::Recoloured { picture: Box::new(self), colours }
    }

    pub fn centred_on(self, background: Sprite) -> Self {
        Self::CentredOn { picture: Box::new(self), background }
    }

    pub fn centred_in(self, frame: Rect) -> Self {
        Self::CentredIn { picture: Box::new(self), frame }
    }

    pub fn seen_from(self, origin: [i16; 2]) -> Self {
        Self::SeenFrom { picture: Box::new(self), origin }
    }

    pub fn shots(&self) -> Vec<ShotId> {
        match self {
            Self::Blank | Self::Given(_) => Vec::new(),
            Self::Shot(shot) => vec![*shot],
            Self::Cut { stencil: Stencil::Pixels(stencil) | Stencil::Columns(stencil), inside, outside } => {
                [vec![*stencil], inside.shots(), outside.shots()].concat()
            }
            Self::Recoloured { picture, .. }
            | Self::CentredOn { picture, .. }
            | Self::CentredIn { picture, .. }
            | Self::SeenFrom { picture, .. } => picture.shots(),
        }
    }

    /// `shots` has a sprite for each.
    pub fn make(&self, shots: &[Sprite]) -> Sprite {
        match self {
            Self::Blank => Sprite::blank(),
            Self::Shot(ShotId(shot)) => shots[*shot].clone(),
            Self::Given(sprite) => sprite.clone(),
            Self::Cut { stencil, inside, outside } => stencil.cut(&inside.make(shots), &outside.make(shots), shots),
            Self::Recoloured { picture, colours } => picture.make(shots).recoloured(*colours),
            Self::CentredOn { picture, background } => picture.make(shots).centred_on(background.clone()),
            Self::CentredIn { picture, frame } => {
                let sprite = picture.make(shots);
                let place = sprite.rect().centred_in(*frame);
                sprite.moved_to(place.x as i16, place.y as i16)
            }
            Self::SeenFrom { picture, origin: [x, y] } => {
                let sprite = picture.make(shots);
                sprite.moved_to(sprite.x.saturating_sub(*x), sprite.y.saturating_sub(*y))
            }
        }
    }
}

impl Stencil {
    fn cut(self, inside: &Sprite, outside: &Sprite, shots: &[Sprite]) -> Sprite {
        let (Self::Pixels(ShotId(shot)) | Self::Columns(ShotId(shot))) = self;
        let stencil = &shots[shot];
        if stencil.is_blank() {
            return outside.cropped();
        }
        let covers = |x, y| match self {
            Self::Pixels(_) => stencil.at(x, y) != 0,
            Self::Columns(_) => (stencil.rect().x..stencil.rect().right()).contains(&x),
        };
        // `inside` may be a whole building, of which the stencil takes one tile.
        let mut rect = if matches!(self, Self::Pixels(_)) { stencil.rect() } else { inside.rect() };
        if !outside.is_blank() {
            rect = rect.union(outside.rect());
        }
        Sprite::from_fn(rect, |x, y| if covers(x, y) { inside.at(x, y) } else { outside.at(x, y) }).cropped()
    }
}
