//! Renders 3D meshes into OpenRCT2 sprites and objects, on the GPU or the CPU.
//!
//! # The pipeline
//!
//! A [`Config`] and its [`Assets`] make a [`Plan`]. A [`Renderer`] carries it out, and what is [`Rendered`] encodes
//! into files. No step needs the disk, and each carries the warnings of those before it.
//!
//! ```
//! use x7gpu::scene::{Material, MeshArrays, Texture, TextureMap, Wrap};
//! use x7gpu::{Assets, Backend, Config, Format, Mesh, Progress, Renderer, RgbaImage, Syntax};
//!
//! let checks = RgbaImage::from_fn(4, 4, |x, y| [200, 60 * ((x + y) % 2) as u8, 40, 255].into());
//! let texture = TextureMap { image: Texture::new(&checks, 128).into(), wrap: [Wrap::Repeat; 2] };
//! let mesh = Mesh::new(MeshArrays {
//!     positions: &[[-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 1.0, -1.0], [-1.0, 1.0, -1.0]],
//!     uvs: &[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]],
//!     faces: &[[0, 1, 2], [0, 2, 3]],
//!     materials: &[Material { diffuse: [1.0; 3].into(), texture: Some(texture), ..Material::named("Cloth") }],
//!     ..MeshArrays::default()
//! })?;
//!
//! let text = "{kind: small_scenery, id: you.scenery_small.awning, name: Awning, meshes: [awning.obj]}";
//! let config = Config::parse(text, Syntax::Yaml)?;
//! let plan = x7gpu::plan(&config, &Assets::new().mesh("awning.obj", mesh))?;
//! let rendered = Renderer::new(Backend::Portable)?.render(&plan, &Progress::new())?;
//! let files = rendered.encode(Format::Parkobj)?;
//!
//! assert_eq!(files[0].name, "you.scenery_small.awning.parkobj");
//! assert!(rendered.warnings().is_empty());
//! # // The same mesh as files, built as the command builds it.
//! # let folder = tempfile::tempdir().unwrap();
//! # let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
//! # write("a.yaml", text);
//! # write("awning.obj", "mtllib a.mtl\nusemtl Cloth\nv -1 0 1\nv 1 0 1\nv 1 1 -1\nv -1 1 -1\n\
//! #     vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
//! # write("a.mtl", "newmtl Cloth\nmap_Kd checks.png\n");
//! # checks.save(folder.path().join("checks.png")).unwrap();
//! # let options = x7gpu::Options { backend: Backend::Portable, output: Some(folder.path().into()), ..Default::default() };
//! # let built = x7gpu::Workshop::new(options).build(&Config::load(folder.path().join("a.yaml"))?)?;
//! # let from_command = std::fs::read(built.output).unwrap();
//! # let without_stamp = |zip: &[u8]| zip[..zip.windows(4).rposition(|mark| mark == b"PK\x05\x06").unwrap()].to_vec();
//! # assert!(without_stamp(&files[0].bytes) == without_stamp(&from_command));
//! #
//! # // From the same files in memory, the stamp agrees too.
//! # let mut memory = x7gpu::MemoryFiles::new();
//! # for name in ["awning.obj", "a.mtl", "checks.png"] {
//! #     memory = memory.file(name, std::fs::read(folder.path().join(name)).unwrap());
//! # }
//! # let plan = x7gpu::plan(&config, &Assets::from_files(&config, &memory)?)?;
//! # let files = Renderer::new(Backend::Portable)?.render(&plan, &Progress::new())?.encode(Format::Parkobj)?;
//! # assert!(files[0].bytes == from_command);
//! # Ok::<(), x7gpu::Error>(())
//! ```
//!
//! Those are the bytes that the command writes for the same mesh, but for the archive's comment, which tells which files
//! it was built from. [`Assets::from_files`] takes the files themselves in memory, and then that agrees too.
//! [`Assets::load`] reads them from the disk. A [`Progress`] can follow or cancel a render.
//!
//! # Objects on the disk
//!
//! A [`Workshop`] calls the pipeline as the command does. It [builds](Workshop::build) only what has changed, and
//! shares files between objects.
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
//! # Scenes with no config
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
//! Views and transforms act in [game space](scene). Work is spread over the current [rayon] thread pool.
//!
//! # Features
//!
//! All are on by default: `gpu` for that backend, `cli` for the command, and `preview` for its preview page.

// Some helpers have only the command or its preview for a caller.
#![cfg_attr(not(feature = "preview"), allow(dead_code, unused_imports))]

pub mod build;
#[cfg(feature = "cli")]
pub mod cli;
mod config;
pub mod error;
mod format;
mod input;
mod kinds;
pub mod limits;
mod look;
pub mod mesh;
pub mod palette;
pub mod picture;
mod pipeline;
mod plan;
#[cfg(feature = "preview")]
mod preview;
pub mod product;
mod progress;
pub mod scene;
mod trace;

pub use build::{Options, Workshop, write_file};
pub use config::Syntax;
pub use error::{Error, Problem, Result};
pub use format::{Extras, File, Format, images_dat, indexed_png};
pub use glam::{Mat3, Vec2, Vec3};
pub use image::RgbaImage;
pub use input::MemoryFiles;
pub use kinds::{Kind, config_schema};
pub use look::{Look, RampUse};
pub use palette::Dither;
pub use picture::Sprite;
pub use pipeline::{Config, Plan, Rendered, Renderer, Scene, SceneBuilder, Sprites, plan};
pub use plan::Assets;
pub use progress::Progress;
pub use scene::{Mesh, Role, STANDARD_VIEWS, Transform, rotate_x, rotate_y, rotate_z};
pub use trace::{Backend, Device};
