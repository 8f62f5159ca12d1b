//! Ambient occlusion belongs to the surface, not the view, so it can be baked once for all views.
//!
//! Each triangle is laid with its longest edge along the bottom, so that its apex is above that edge. The rectangle
//! around it is cut into *patches* of at most a pixel square. A patch is traced like a pixel, from 16 points, and keeps
//! one byte for each of its four *quadrants*.
//!
//! ```text
//!              apex
//!     ┌─────┬───╱╲┬─────┬─────┐ v = 1            one patch
//!     │     │ ╱   │╲    │     │                 ┌─────┬─────┐
//!     ├─────╱─────┼───╲─┼─────┤   2 rows        │ . . │ . . │   16 points, moved onto the
//!     │   ╱ │     │     │╲    │                 │ . . │ . . │   triangle where they would
//!     └─╱───┴─────┴─────┴───╲─┘ v = 0           ├─────┼─────┤   fall off it
//!     corner     edge_u ──►                     │ . . │ . . │
//!             4 columns                         │ . . │ . . │
//!                                               └─────┴─────┘
//! ```
//!
//! A point with barycentrics (u, v) lies `u + v · apex` of the way along the rectangle, and `v` of the way up.
//!
//! Baking does not always pay. A triangle far smaller than a pixel still takes a whole patch, so a dense model that is
//! seen from few sides is cheaper to trace for each pixel. [`lay_patches`] counts the rays of both ways.

use super::sampling::PIXEL_RAYS_LOG2;
use super::surface::{PatchGrid, Surface};

/// A quadrant holds 1 + this many times its unoccluded share, which leaves zero to mean "not baked yet".
pub const LEVELS: f32 = 254.0;
/// Past this many patches (128 MB), rays are traced per pixel instead.
const MOST_PATCHES: f64 = 32e6;
/// In a palette, a little noise flips a whole shade. True colour keeps it to a level or two with a quarter of the rays.
const TRUE_COLOUR_SAVING_LOG2: u32 = 2;
/// From this many views on, a finer bake costs little beside the views themselves.
const MANY_VIEWS: usize = 64;
/// With many views, a patch's rays fall only with this power of its area.
const MANY_VIEWS_EXPONENT: f32 = 0.4;
/// Keeps the apex off the rectangle's sides, since its distance from each is divided by.
const APEX_MARGIN: f32 = 1e-4;

/// How a scene will be looked at.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    /// The largest that it is seen at, in pixels to a unit.
    pub scale: f32,
    /// How often it is expected to be shaded.
    pub lit_views: usize,
    /// No view of it is quantized.
    pub true_colour: bool,
    /// Its views have partial coverage, and so can blend.
    pub blends: bool,
}

/// When a backend bakes a patch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Baking {
    /// When a view first shows it.
    OnDemand,
    /// Before any view, seen or not.
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    Upfront,
    /// Likewise, but by a sweep, which is known to pay.
    Always,
    /// A sweep will occlude the pixels.
    Never,
}

/// Lays patches over `surfaces` and returns how many there are, or 0 if rays per pixel cost less.
pub fn lay_patches(surfaces: &mut [Surface], usage: Usage, baking: Baking) -> u32 {
    if baking == Baking::Never {
        return 0;
    }
    let mut patches = 0.0;
    let mut area = 0.0;
    let mut baked_rays = 0.0;
    for surface in surfaces {
        let length = surface.edge_u.length();
        let height = surface.edge_u.cross(surface.edge_v).length() / length;
        let columns = length.ceil().max(1.0);
        let rows = height.ceil().max(1.0);
        let rays_log2 = rays_log2(length * height / (columns * rows), usage);
        surface.first_patch = patches as u32;
        surface.apex = (surface.edge_u.dot(surface.edge_v) / (length * length)).clamp(APEX_MARGIN, 1.0 - APEX_MARGIN);
        surface.grid = PatchGrid { columns: columns as u32, rows: rows as u32, rays_log2 }.pack();

        patches += f64::from(columns * rows);
        area += f64::from(length * height / 2.0);
        // Half the rectangle's patches are on the triangle, and those along its sloping edges.
        let touched = (columns * rows + columns + rows - 1.0) / 2.0;
        baked_rays += f64::from(touched) * f64::from(1 << rays_log2);
    }

    // On average a surface covers a quarter of its area in a view.
    let pixel_rays = usage.lit_views as f64 * area / 4.0 * f64::from(1 << PIXEL_RAYS_LOG2);
    let share_baked = match baking {
        // A quarter is hidden for good, and each view shows half of the rest.
        Baking::OnDemand => 0.75 * (1.0 - 0.5f64.powi(usage.lit_views.min(8) as i32)),
        // The patches off the triangle take their turn too.
        Baking::Upfront => 2.0,
        Baking::Always | Baking::Never => 0.0,
    };
    if patches < MOST_PATCHES && baked_rays * share_baked < pixel_rays { patches as u32 } else { 0 }
}

/// The rays from each of a patch's points, as a power of two.
///
/// Small patches need fewer for the same number per pixel. But many small sets of rays are noisier than one large one,
/// and with many views to share them it is worth making up for that.
fn rays_log2(patch_area: f32, usage: Usage) -> u32 {
    let change = if usage.lit_views >= MANY_VIEWS {
        (MANY_VIEWS_EXPONENT * patch_area.log2()).ceil()
    } else {
        patch_area.log2().round()
    };
    let rays_log2 = (PIXEL_RAYS_LOG2 as f32 + change.min(0.0)).max(1.0) as u32;
    if usage.true_colour { rays_log2.saturating_sub(TRUE_COLOUR_SAVING_LOG2) } else { rays_log2 }
}
