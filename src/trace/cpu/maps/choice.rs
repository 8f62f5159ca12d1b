//! Whether maps or rays will light a stack sooner. It goes by the scenes alone, so the picture never depends on timing.

use super::costs::Measures;
use super::stand_ins::triangles_to_draw;
use super::sweep::Sweep;
use crate::scene::{Bounds, Light};
use crate::trace::dedup::SceneAtRest;

/// Rays are exact, so they keep any object that takes them less than this, in nanoseconds.
const QUICK: f32 = 4e6;

/// With all of these, a sweep is as true as rays.
const LINES: usize = 352;
/// In a palette, a little error flips a whole shade. True colour keeps it to a level or two with fewer. A turning figure
/// has fewer still, as it has fewer rays on its patches.
const LINES_IN_TRUE_COLOUR: usize = 176;
const LINES_FOR_A_TURNING_FIGURE: usize = 64;
const VIEWS_OF_A_TURNING_FIGURE: f32 = 8.0;
/// In pixels. There are few sizes, so that the frames of an animation have the same.
const SWEEP_TEXELS: [f32; 5] = [0.25, 0.35, 0.5, 0.7, 1.0];
/// The least and the most. Patches serve many views, which share the cost of finer ones.
const TEXELS_FOR_PATCHES: [f32; 2] = [0.25, 0.5];
const TEXELS_FOR_PIXELS: [f32; 2] = [0.35, 0.7];
/// Between those bounds, texels go with the size of the usual triangle, which says how fine the model's details are.
const TEXEL_PER_TRIANGLE_SIDE: f32 = 0.55;
const MOST_TEXELS_ACROSS: f32 = 1000.0;
/// On average. A patch has some on each edge too.
const POINTS_IN_PIXEL: f32 = 1.5;
const POINTS_IN_PATCH: f32 = 5.0;
/// A point takes about 50 bytes.
const MOST_POINTS: f32 = 2e6;

/// Each sample has a texel or two to itself, so a shadow's edge is as smooth as any. With many views, or in true colour,
/// it has one.
const SHADOW_TEXELS: [f32; 2] = [0.177, 0.25];
const MANY_VIEWS: f32 = 64.0;
/// In all the shadow maps of one view.
const MOST_SHADOW_TEXELS: f32 = 4e6;

/// What a CPU backend may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lighting {
    Rays,
    Quickest,
    /// Wherever they fit.
    #[cfg(test)]
    Maps,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Occlusion {
    Rays,
    /// It is baked for all the surfaces, before any view.
    SweptPatches(Sweep),
    /// It is found for the pixels of all the views, after they are drawn.
    SweptPixels(Sweep),
}

impl Occlusion {
    pub fn sweep(self) -> Option<Sweep> {
        match self {
            Self::Rays => None,
            Self::SweptPatches(sweep) | Self::SweptPixels(sweep) => Some(sweep),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Method {
    pub occlusion: Occlusion,
    /// In pixels. `None` if shadows take rays.
    pub shadow_texel: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub method: Method,
    /// About how many are lit, in all the views.
    pub pixels: f32,
    /// Around what is drawn, in pixels.
    pub bounds: Bounds,
}

/// A stack's, from the bottom up. Its top has every triangle.
struct StackMeasures {
    layers: Vec<Measures>,
    diagonal: f32,
    true_colour: bool,
}

impl StackMeasures {
    fn top(&self) -> &Measures {
        &self.layers[self.layers.len() - 1]
    }

    fn sum(&self, of_layer: impl Fn(&Measures) -> f32) -> f32 {
        self.layers.iter().map(of_layer).sum()
    }

    fn lines(&self) -> usize {
        match (self.true_colour, self.top().views >= VIEWS_OF_A_TURNING_FIGURE) {
            (false, _) => LINES,
            (true, false) => LINES_IN_TRUE_COLOUR,
            (true, true) => LINES_FOR_A_TURNING_FIGURE,
        }
    }

    /// With its cost. `None` if the scene is too large for one.
    fn sweep(&self, top_scene: &SceneAtRest) -> Option<(Occlusion, f32)> {
        let top = self.top();
        let in_pixels = POINTS_IN_PIXEL * self.sum(Measures::pixels);
        let in_patches = self.sum(|layer| POINTS_IN_PATCH * layer.drawn_area + layer.triangles);
        let bakes = in_patches < in_pixels;
        let [finest, coarsest] = if bakes { TEXELS_FOR_PATCHES } else { TEXELS_FOR_PIXELS };
        let wanted = TEXEL_PER_TRIANGLE_SIDE * top.triangle_side();
        let least = wanted.clamp(finest, coarsest).max(self.diagonal / MOST_TEXELS_ACROSS);
        let sweep = Sweep { lines: self.lines(), texel: SWEEP_TEXELS.into_iter().find(|&texel| texel >= least)? };

        let triangles = triangles_to_draw(top_scene, sweep.texel);
        let points = in_pixels.min(in_patches);
        let cost = sweep.likely_lines(triangles) * top.line_of_sweep(self.diagonal, sweep.texel, triangles, points);
        let occlusion = if bakes { Occlusion::SweptPatches(sweep) } else { Occlusion::SweptPixels(sweep) };
        (points < MOST_POINTS).then_some((occlusion, cost))
    }

    /// Their texel, and the cost for one light. `None` if the scene is too large for so many `lights`.
    fn shadow_maps(&self, lights: usize) -> Option<(f32, f32)> {
        let views = self.top().views;
        let texels = |texel: f32| (self.diagonal / texel).powi(2);
        let allowed = if views < MANY_VIEWS && !self.true_colour { &SHADOW_TEXELS } else { &SHADOW_TEXELS[1..] };
        let texel = *allowed.iter().find(|&&texel| lights as f32 * texels(texel) <= MOST_SHADOW_TEXELS)?;
        Some((texel, self.top().shadow_maps(self.diagonal, texel)))
    }
}

impl Lighting {
    /// `stack` is from the bottom up. Its object has so many `scenes` in all.
    pub fn choose(self, stack: &[&SceneAtRest], lights: &[Light], scenes: usize) -> Choice {
        let layers: Vec<Measures> = stack.iter().map(|scene| Measures::new(scene)).collect();
        let top_scene = stack[stack.len() - 1];
        let bounds = Bounds::around(layers.iter().map(|layer| layer.bounds));
        let diagonal = bounds.size().length();
        let stack = StackMeasures { layers, diagonal, true_colour: top_scene.usage.true_colour };
        let pixels = stack.sum(Measures::pixels);
        let mut method = Method { occlusion: Occlusion::Rays, shadow_texel: None };
        if self == Self::Rays || pixels <= 0.0 {
            return Choice { method, pixels, bounds };
        }

        let is_better = |maps: f32, rays: f32| self != Self::Quickest || rays > maps.max(QUICK / scenes as f32);
        // The first rays that are cast pay for the hierarchy.
        let mut hierarchy = stack.sum(Measures::hierarchy);
        match stack.sweep(top_scene) {
            Some((swept, cost)) if is_better(cost, hierarchy + stack.sum(Measures::occlusion_rays)) => {
                method.occlusion = swept
            }
            _ => hierarchy = 0.0,
        }
        let lights = lights.iter().filter(|light| light.shadow).count();
        let shadow_rays = stack.sum(Measures::shadow_rays);
        if let Some((texel, cost)) = stack.shadow_maps(lights)
            && is_better(cost, hierarchy + shadow_rays)
        {
            method.shadow_texel = Some(texel);
        }
        Choice { method, pixels, bounds }
    }
}
