//! Sizes past which a job is refused at once. All are far above real use; `docs/catalogues.md` lists them.

/// Width or height of a sprite, in pixels.
pub const SPRITE_SIDE: f32 = 4096.0;
/// Distance of a sprite's pixels from its origin; `images.dat` holds offsets as 16-bit numbers.
pub const SPRITE_REACH: f32 = 32000.0;
/// The same for masks and ghosts, which take no pixels.
pub const UNSEEN_REACH: f32 = 1e6;
/// Images in one object.
pub const SPRITES: usize = 500_000;
/// Pixels in the bounding boxes of all of an object's sprites.
pub const PIXELS: f64 = 2e9;
/// Bytes of a sheet's drawn pixels: 4 for each in true colour, and 16 more if it has passes or parts.
pub const SHEET_BYTES: usize = 1 << 30;
/// Triangles in one mesh or scene. A sample stores its triangle in 24 bits.
pub const TRIANGLES: usize = 8_000_000;
/// Corners of one polygon.
pub const POLYGON_CORNERS: usize = 20_000;
/// Width or height of a texture or picture.
pub const TEXTURE_SIDE: u32 = 16384;
/// Pixels in all the textures and pictures of one object: two of the largest.
pub const TEXTURE_PIXELS: u64 = 1 << 29;
/// Lights in a rig.
pub const LIGHTS: usize = 256;
/// Frames of one animation.
pub const FRAMES: usize = 10_000;
/// Placements in all the frames of one model.
pub const MODEL_PLACEMENTS: usize = 500_000;
/// Bytes in a config.
pub const CONFIG_BYTES: u64 = 16 << 20;
/// Lists and mappings inside one another in a config.
pub const CONFIG_DEPTH: usize = 32;
/// Values in a config, with its aliases expanded.
pub const CONFIG_VALUES: usize = 500_000;
/// Values in all the variants of a config, each with what it inherits.
pub const VARIANT_VALUES: usize = 5_000_000;
/// Bytes in any other input file, or unpacked from one.
pub const FILE_BYTES: u64 = 2 << 30;
/// Bytes in an earlier output. No output is larger.
pub(crate) const OUTPUT_BYTES: u64 = 4 << 30;
/// Pixels in all the frames of a preview's GIF.
pub const ANIMATION_PIXELS: usize = 250_000_000;
/// Placements in all the poses of a sheet's clips.
pub const PLACED: usize = 2_000_000;
/// Keys in all the animations of a glTF file.
pub const KEYS: u64 = 16_000_000;
/// Tiles in one piece of large scenery. The game numbers them with one byte.
pub const TILES: usize = 256;
