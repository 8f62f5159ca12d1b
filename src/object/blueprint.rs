//! What a planner returns.

use super::header::Manifest;
use super::layout::Layout;
use super::sheet::Sheet;
use super::vehicle::add_bounds;
use crate::palette::{Colour, Encoding, Entry, PREVIEW_SIDE, Sprite};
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
    /// A shot whose offsets centre it in a `frame` that has its top left at `corner`.
    Centred {
        shot: ShotId,
        frame: [i16; 2],
        corner: [i16; 2],
    },
    /// A shot in the middle of a background.
    Icon(ShotId, Sprite),
    /// One tile of a large piece, with its offsets from `origin`. Where it is `visible` in the `whole`, it
    /// takes that picture's pixels, so that the tiles join without a seam.
    Tile {
        own: ShotId,
        visible: ShotId,
        whole: ShotId,
        origin: [i16; 2],
    },
    /// The part of a shot that is inside, or outside, the columns of another.
    Columns {
        whole: ShotId,
        of: ShotId,
        inside: bool,
    },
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

    pub fn shots(&self) -> Vec<ShotId> {
        match *self {
            Self::Blank | Self::Given(..) => Vec::new(),
            Self::Shot(shot) | Self::Preview(shot, _) | Self::Centred { shot, .. } | Self::Icon(shot, _) => vec![shot],
            Self::Tile { own, visible, whole, .. } => vec![own, visible, whole],
            Self::Columns { whole, of, .. } => vec![whole, of],
        }
    }

    pub fn assemble(&self, shots: &[Sprite]) -> Entry {
        let sprite = match self {
            Self::Blank => Sprite::blank(),
            Self::Shot(shot) => shots[shot.0].clone(),
            Self::Preview(shot, colours) => shots[shot.0].recoloured(*colours).centred(PREVIEW_SIDE, PREVIEW_SIDE),
            Self::Centred { shot, frame, corner } => {
                let sprite = shots[shot.0].clone();
                let offset = |axis: usize, side: usize| corner[axis] + ((frame[axis] - side as i16) >> 1);
                sprite.placed(offset(0, sprite.width()), offset(1, sprite.height()))
            }
            Self::Icon(shot, background) => shots[shot.0].centred_on(background.clone()),
            Self::Tile { own, visible, whole, origin } => {
                let [own, visible, whole] = [own, visible, whole].map(|shot| &shots[shot.0]);
                let rect = if visible.is_blank() { own.rect() } else { own.rect().union(visible.rect()) };
                let sprite =
                    Sprite::from_fn(rect, |x, y| if visible.at(x, y) != 0 { whole.at(x, y) } else { own.at(x, y) })
                        .cropped();
                sprite.placed(sprite.x.saturating_sub(origin[0]), sprite.y.saturating_sub(origin[1]))
            }
            Self::Columns { whole, of, inside } => {
                let (whole, of) = (&shots[whole.0], &shots[of.0]);
                let columns = if of.is_blank() { 0..0 } else { of.rect().x..of.rect().right() };
                Sprite::from_fn(whole.rect(), |x, y| if columns.contains(&x) == *inside { whole.at(x, y) } else { 0 })
                    .cropped()
            }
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

/// The corners (X, Z) of a square of side 1.
pub(crate) const CORNERS: [[f32; 2]; 4] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

/// The ground that an object may stand on.
#[derive(Debug, Clone)]
pub(crate) struct Site {
    /// The centres (X, Z) of its squares, in tiles.
    pub squares: Vec<[f32; 2]>,
    /// Their side, likewise.
    pub side: f32,
    /// The height of the ground, in pixels.
    pub floor: f32,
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
    pub site: Option<Site>,
    /// Only if a viewer asked for it.
    pub layout: Option<Layout>,
    /// For a sheet, in place of `images`.
    pub sheet: Option<Sheet>,
    /// For a game object.
    pub manifest: Option<Manifest>,
    /// The images of each car, whose size the manifest may have to state.
    pub cars: Vec<Range<usize>>,
}

impl Blueprint {
    pub fn count(&self) -> usize {
        self.sheet.as_ref().map_or(self.images.len(), Sheet::frames)
    }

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
