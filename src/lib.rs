//! Renders 3D meshes into OpenRCT2 sprites and objects, on the GPU or the CPU.
//!
//! A [`Renderer`] draws scenes that are put together in code:
//!
//! ```
//! use x7gpu::{Backend, Mesh, Renderer, STANDARD_VIEWS, images_dat};
//!
//! let renderer = Renderer::new(Backend::Portable)?;
//! let scene = renderer.scene().model(Mesh::load("assets/lighthouse/lighthouse.obj")?).finish();
//! let sprites = scene.render_views(&STANDARD_VIEWS)?;
//! assert!(sprites.iter().all(|sprite| sprite.height() > sprite.width()));
//!
//! let entries: Vec<_> = sprites.into_iter().map(Into::into).collect();
//! let file = images_dat::encode(&entries)?;
//! assert_eq!(images_dat::decode(&file)?, entries);
//! # Ok::<(), x7gpu::Error>(())
//! ```
//!
//! A [`Workshop`] builds objects from a [`Config`], as the command line does:
//!
//! ```
//! use x7gpu::{Config, Options, Workshop};
//!
//! let config = Config::load("assets/lighthouse/object.json")?;
//! let sprites = Workshop::new(Options::default()).render(&config)?;
//! assert_eq!(sprites.len(), 4);
//! # Ok::<(), x7gpu::Error>(())
//! ```
//!
//! Meshes are converted on loading into *game space*, in which everything else is given: +Y is up, and
//! a vehicle travels along +X. Work is spread over the current [rayon] thread pool.

mod config;
mod error;
mod input;
mod job;
pub mod limits;
mod mesh;
mod object;
mod output;
mod palette;
mod renderer;
mod scene;
mod trace;
mod viewer;

pub use config::{Config, Kind};
pub use error::{Error, Place, Problem, Result, Severity};
pub use glam::{Mat3, Vec2, Vec3};
pub use image::RgbaImage;
pub use job::{
    Built, Checked, Event, Images, Mode, Options, Outcome, Shard, Status, Summary, Workshop, config_schema, convert,
    write_starter,
};
pub use mesh::{Blender, Conventions, MaterialColors, MeshOptions};
pub use output::write::write_file;
pub use output::{images_dat, indexed_png};
pub use palette::{Colour, Dither, Palette, Sprite, game_palette, preview_from};
pub use renderer::{Renderer, Scene, SceneBuilder};
pub use scene::{
    DEFAULT_UNITS_PER_TILE, Keywords, Light, LightKind, Material, Mesh, Outline, Region, Role, STANDARD_VIEWS, Side,
    Texture, TextureMap, Transform, Triangle, Wrap, default_lights, orientation, rotate_x, rotate_y, rotate_z,
};
pub use trace::Backend;
pub use viewer::{Preview, Server};
