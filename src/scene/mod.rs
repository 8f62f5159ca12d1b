//! What there is to draw, and how it is seen: plain data in game space, with no I/O.

mod camera;
mod closed;
mod frame;
mod light;
mod material;
mod mesh;
mod plan;
mod rig;
mod texture;
mod transform;

pub(crate) use camera::PIXELS_UP_A_TILE;
pub(crate) use camera::PROJECTION;
pub use camera::{Camera, DEFAULT_UNITS_PER_TILE, STANDARD_VIEWS};
pub(crate) use frame::{Frame, Pixel, Rect};
pub use light::{Light, LightKind, default_lights};
pub use material::{Keywords, Material, Outline, Region, Side};
pub(crate) use mesh::Bounds;
pub use mesh::{Mesh, Triangle};
pub use plan::Role;
pub(crate) use plan::{Focus, Instance, Plan, SceneId, ShotId, Style};
pub(crate) use rig::{Animation, Channel, Interpolation, Local, Rig, RigNode, Shape};
pub(crate) use texture::srgb_to_linear;
pub use texture::{Texture, TextureMap, Wrap};
pub use transform::{Transform, orientation, rotate_x, rotate_y, rotate_z};
