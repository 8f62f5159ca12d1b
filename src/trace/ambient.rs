//! Ambient occlusion belongs to the surface, not the view, so it can be baked once for all views.
//!
//! Each triangle's bounding rectangle, along its longest edge, is cut into patches of at most a pixel
//! square. A patch is traced like a pixel, from 16 points, and keeps a value for each quadrant.

use super::sampling::PIXEL_RAYS_LOG2;
use super::stage::Surface;

/// How a scene will be looked at.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    /// The largest that it is seen at.
    pub scale: f32,
    /// How often it is expected to be shaded.
    pub lit_views: usize,
    /// No view of it is quantized.
    pub true_colour: bool,
}

/// A quadrant holds 1 + this many times its open share, which leaves zero to mean "not baked yet".
pub const LEVELS: f32 = 254.0;
/// Past this many patches (128 MB), rays are traced per pixel instead.
const MOST_PATCHES: f64 = 32e6;
/// In a palette, a little noise flips a whole shade. True colour keeps it to a level or two with a quarter of the rays.
const TRUE_COLOUR_SAVING_LOG2: u32 = 2;
/// From this many views on, a finer bake costs little beside the views themselves.
const MANY_VIEWS: usize = 64;

/// Lays patches over `surfaces` and returns how many there are, or 0 if rays per pixel cost less.
/// `bakes_unseen` is whether the backend bakes every patch, or only those that a view shows.
pub fn lay_patches(surfaces: &mut [Surface], usage: Usage, bakes_unseen: bool) -> u32 {
    let (mut patches, mut area, mut baked_rays) = (0.0, 0.0, 0.0);
    for surface in surfaces {
        let length = surface.edge_u.length();
        let height = surface.edge_u.cross(surface.edge_v).length() / length;
        let (columns, rows) = (length.ceil().max(1.0), height.ceil().max(1.0));
        // Small patches need fewer rays for the same number per pixel. But many small sets of rays are noisier
        // than one large one, and with many views to share them it is worth making up for that.
        let patch_area = length * height / (columns * rows);
        let fewer =
            if usage.lit_views >= MANY_VIEWS { (0.4 * patch_area.log2()).ceil() } else { patch_area.log2().round() };
        let rays_log2 = (PIXEL_RAYS_LOG2 as f32 + fewer.min(0.0)).max(1.0) as u32;
        let rays_log2 = rays_log2.saturating_sub(if usage.true_colour { TRUE_COLOUR_SAVING_LOG2 } else { 0 });
        surface.first_patch = patches as u32;
        surface.apex = (surface.edge_u.dot(surface.edge_v) / (length * length)).clamp(1e-4, 1.0 - 1e-4);
        surface.grid = columns as u32 | (rows as u32) << 14 | rays_log2 << 28;
        patches += f64::from(columns * rows);
        area += f64::from(length * height / 2.0);
        baked_rays += f64::from((columns * rows + columns + rows - 1.0) / 2.0) * f64::from(1 << rays_log2);
    }
    // On average a surface covers a quarter of its area in a view, and half of it faces each view.
    let pixel_rays = usage.lit_views as f64 * area / 4.0 * f64::from(1 << PIXEL_RAYS_LOG2);
    let share_baked = if bakes_unseen { 2.0 } else { 0.75 * (1.0 - 0.5f64.powi(usage.lit_views.min(8) as i32)) };
    if patches < MOST_PATCHES && baked_rays * share_baked < pixel_rays { patches as u32 } else { 0 }
}

/// The columns, rows and (as a power of two) rays per point of a surface's patches.
pub fn grid(surface: &Surface) -> (u32, u32, u32) {
    (surface.grid & 0x3fff, surface.grid >> 14 & 0x3fff, surface.grid >> 28)
}
