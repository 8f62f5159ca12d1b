//! Plans for the kinds that make the game's numbered sprites.

use super::assembly::{Assembly, ShotPicture};
use super::kind_plan::{KindPlan, Presentation};
use super::layout::Layout;
use super::recipe::{Image, Recipe};
use crate::error::Problems;
use crate::format::images_dat;
use crate::limits;
use crate::palette::Palette;
use crate::picture::Sprite;
use crate::product::{Encoding, Entry, Images, Manifest, Metadata};
use crate::scene::{Camera, Light, SceneId, ShotId, ShotList, Style};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Images in the game's order, and the shots that they need.
pub(crate) struct SpriteList {
    pub shots: ShotList,
    pub images: Vec<Image>,
}

impl SpriteList {
    pub fn new(lights: &[Light]) -> Self {
        Self { shots: ShotList::new(lights), images: Vec::new() }
    }

    /// Adds the next image.
    pub fn push(&mut self, image: impl Into<Image>) {
        self.images.push(image.into());
    }

    /// Adds the next image: a new shot, as it is.
    pub fn push_shot(&mut self, scene: SceneId, camera: Camera, style: Style) {
        let shot = self.shots.add_shot(scene, camera, style);
        self.push(Recipe::Shot(shot));
    }
}

/// Whether an object may have `images` in all. If not, that is an error at `key`.
pub(crate) fn has_room(key: &str, images: usize, problems: &mut Problems) -> bool {
    if images > limits::SPRITES {
        let cause = format!("this makes {images} images, and the limit is {}", limits::SPRITES);
        problems.error(key, cause, "use fewer frames");
    }
    images <= limits::SPRITES
}

/// The layout is worked out only if a viewer asks for it.
type MakeLayout = Box<dyn Fn() -> Layout + Send + Sync>;

/// All that such a kind has to say.
pub(crate) struct SpritePlan {
    pub sprites: SpriteList,
    /// `None` if it is not a game object.
    pub manifest: Option<Manifest>,
    /// See [`KindPlan::third_colour`].
    pub third_colour: bool,
    pub presentation: Presentation,
    pub layout: MakeLayout,
}

impl From<SpritePlan> for KindPlan {
    fn from(SpritePlan { sprites, manifest, third_colour, presentation, layout }: SpritePlan) -> Self {
        Self {
            shots: sprites.shots,
            palette: Palette::Game,
            third_colour,
            assembly: Arc::new(SpriteAssembly { images: sprites.images, layout }),
            metadata: manifest.map_or(Metadata::None, |manifest| Metadata::Manifest(Box::new(manifest))),
            presentation,
        }
    }
}

struct SpriteAssembly {
    images: Vec<Image>,
    layout: MakeLayout,
}

impl Assembly for SpriteAssembly {
    fn count(&self) -> usize {
        self.images.len()
    }

    fn hash_images(&self, mut hasher: &mut dyn Hasher) {
        self.images.hash(&mut hasher);
    }

    /// Stored stamps hold this, so its bytes must not change.
    fn hash_order(&self, shots: &ShotList, mut hasher: &mut dyn Hasher) {
        let view = |image: &Image| match image.recipe {
            Recipe::Shot(shot) => Some(shots.shot(shot).camera.view.to_cols_array().map(f32::to_bits)),
            _ => None,
        };
        self.images.iter().map(view).collect::<Vec<_>>().hash(&mut hasher);
        hasher.write_isize(0);
    }

    fn assemble(&self, _: &ShotList, pictures: Vec<ShotPicture>, warnings: &mut Problems) -> Images {
        let shots: Vec<Sprite> = pictures.into_iter().map(ShotPicture::into_sprite).collect();
        if !shots.is_empty() && shots.iter().all(Sprite::is_blank) {
            warnings.warn("meshes", "nothing of the model is visible", "check its size against `units_per_tile`");
        }
        let entry = |image: &Image| Entry { sprite: image.recipe.make(&shots), encoding: image.encoding };
        let mut entries: Vec<Entry> = self.images.iter().map(entry).collect();

        // Zoomed out, the game places the two encodings differently, so images that overlay must share one.
        let is_too_large =
            |entry: &Entry| entry.encoding == Encoding::RunLength && !images_dat::fits_runs(&entry.sprite);
        if entries.iter().any(is_too_large) {
            for entry in &mut entries {
                entry.encoding = Encoding::Raw;
            }
        }
        Images::Sprites(entries)
    }

    fn layout(&self, _: Option<&Images>) -> Option<Layout> {
        Some((self.layout)())
    }

    fn shots_of(&self, image: usize) -> Vec<ShotId> {
        self.images[image].recipe.shots()
    }
}
