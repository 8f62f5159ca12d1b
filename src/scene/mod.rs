//! What there is to draw, and how it is seen: plain data, with no I/O.
//!
//! All of it is in *game space*, which is left-handed: +Y is up, a vehicle travels along +X, and Z is the
//! modelling program's, negated. [`Mesh::new`] and [`Mesh::load`] convert a model on the way in.

mod arrays;
mod bounds;
mod camera;
mod closed;
mod frame;
mod instance;
mod keywords;
mod light;
mod material;
mod mesh;
mod openings;
mod paint;
mod ramp;
mod shot;
mod srgb;
mod texture;
mod transform;
mod triangle;

pub use arrays::MeshArrays;
pub(crate) use bounds::Bounds;
pub(crate) use camera::{Camera, PIXELS_UP_A_TILE, PROJECTION};
pub use camera::{DEFAULT_UNITS_PER_TILE, STANDARD_VIEWS};
pub(crate) use closed::{closed_triangles, surface_numbers};
pub(crate) use frame::{Frame, Pixel};
pub use instance::Role;
pub(crate) use instance::{Instance, Pose};
pub(crate) use keywords::KEYWORDS;
pub use keywords::{Keywords, Outline, Region, Side};
pub use light::{Light, LightKind, default_lights};
pub(crate) use material::HALF;
pub use material::{Alpha, Material, Sides, VertexColours};
pub use mesh::Mesh;
pub(crate) use openings::Openings;
pub(crate) use paint::{Paint, PaintKind};
pub use ramp::Ramp;
pub(crate) use shot::{Focus, SceneId, Shot, ShotId, ShotList, Style};
pub(crate) use srgb::{LINEAR, decode_colour, encode_colour, srgb_to_linear, to_srgb8};
pub use texture::{Texture, TextureMap, Wrap};
pub use transform::{Transform, orientation, rotate_x, rotate_y, rotate_z};
pub use triangle::Triangle;
