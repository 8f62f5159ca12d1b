//! What every kind plans with, and what it hands back. Nothing here reads a file or traces a ray.

mod assembly;
mod assets;
mod colours;
mod context;
mod header;
mod kind_plan;
mod layout;
mod menu;
mod model;
mod placements;
mod properties;
mod recipe;
mod sprite_list;

pub(crate) use assembly::{Assembly, ShotPicture};
pub use assets::Assets;
pub(crate) use assets::{Input, InputKind, Picture, Sources};
pub(crate) use colours::{RemapColours, colour, first_preset, presets};
pub(crate) use context::{Context, MeshList};
pub(crate) use header::manifest;
pub(crate) use kind_plan::{Footprint, KindPlan, Presentation, RestPose, SQUARE_CORNERS};
pub(crate) use layout::{DIRECTION, Draw, Layout, Paint};
pub(crate) use menu::{ride_previews, screen_bounds, zoom_to_fit};
pub(crate) use model::{Keyframes, Model, Part, Placed};
pub(crate) use placements::{Extra, ModelReader};
pub(crate) use properties::{Put, fits_game_field, merge_user_properties, refuse_image_property};
pub(crate) use recipe::{Recipe, Stencil};
pub(crate) use sprite_list::{SpriteList, SpritePlan, has_room};
