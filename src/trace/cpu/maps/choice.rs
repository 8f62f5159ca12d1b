//! Whether maps or rays will light a stack sooner. It goes by the scenes alone, so the picture never depends on timing.

use super::stand_ins::triangles_to_draw;
use super::sweep::Sweep;
use crate::scene::{Bounds, Instance, Light};
use crate::trace::dedup::SceneAtRest;

/// All costs are in nanoseconds, as measured on one core with AVX2. Only their ratios matter.
const TRIANGLE_PROJECTED: f32 = 3.0;
const TRIANGLE_DRAWN: f32 = 8.0;
const TEXEL_IN_SWEEP: f32 = 0.7;
const TEXEL_IN_SHADOW: f32 = 1.3;
const LOOKUP: f32 = 1.4;
const TRIANGLE_IN_HIERARCHY: f32 = 500.0;
/// The occlusion rays of a pixel, in a scene of next to nothing. They take twice as long with three times this many
/// triangles, and so on by the root.
const PIXEL_OF_RAYS: f32 = 1200.0;
const FEW_TRIANGLES: f32 = 200.0;
/// Its shadow rays take this share of that.
const SHADOW_SHARE: f32 = 0.07;
/// Rays are exact, so they keep any object that takes them less than this.
const QUICK: f32 = 4e6;

/// With all of these, a sweep is as true as rays.
const LINES: usize = 352;
/// In a palette, a little error flips a whole shade. True colour keeps it to a level or two with so many times fewer
/// lines.
const TRUE_COLOUR_SAVING: usize = 3;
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
    /// Of what is drawn.
    pub diagonal: f32,
}

/// The sizes of a scene, in pixels.
struct Measures {
    triangles: f32,
    views: f32,
    /// Of what is drawn, and of everything.
    drawn_area: f32,
    area: f32,
    /// The part of the drawn area that a box around it leaves room to see.
    outer_area: f32,
    diagonal: f32,
}

impl Measures {
    fn new(scene @ SceneAtRest { pose, usage }: &SceneAtRest) -> Self {
        let size = Bounds::around(pose.iter().map(Instance::drawn_bounds)).size() * usage.scale;
        let drawn_area = pose.iter().map(Instance::drawn_area).sum::<f32>() * usage.scale.powi(2);
        let box_area = 2.0 * (size.x * size.y + size.y * size.z + size.z * size.x);
        // Only so much of a vast floor lies in a map.
        let area =
            |instance: &Instance| (instance.mesh.drawn_area() * usage.scale.powi(2)).min(drawn_area.max(box_area));
        Self {
            triangles: scene.triangles() as f32,
            views: usage.lit_views as f32,
            drawn_area,
            area: pose.iter().map(area).sum(),
            outer_area: drawn_area.min(box_area),
            diagonal: size.length(),
        }
    }

    /// On average a solid covers a quarter of its surface.
    fn pixels(&self) -> f32 {
        self.views * self.outer_area / 4.0
    }

    /// The cost of so many of its `triangles`. Those that fall between the texels are not drawn.
    fn triangles_in_map(&self, triangles: f32, texel: f32) -> f32 {
        TRIANGLE_PROJECTED * triangles + TRIANGLE_DRAWN * triangles.min(2.0 * self.area / texel.powi(2))
    }

    /// The cost of one pixel's occlusion rays. They meet more where surfaces are piled up.
    fn pixel_of_rays(&self) -> f32 {
        let piling = self.drawn_area / self.outer_area.max(f32::MIN_POSITIVE);
        PIXEL_OF_RAYS * (1.0 + self.triangles / FEW_TRIANGLES).sqrt() * piling
    }

    /// With many views, rays bake patches too.
    fn occlusion_rays(&self) -> f32 {
        self.pixel_of_rays() * self.pixels().min(self.drawn_area + self.triangles / 4.0)
    }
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

    /// With its cost. `None` if the scene is too large for one.
    fn sweep(&self, top_scene: &SceneAtRest) -> Option<(Occlusion, f32)> {
        let top = self.top();
        let in_pixels = POINTS_IN_PIXEL * self.sum(Measures::pixels);
        let in_patches = self.sum(|layer| POINTS_IN_PATCH * layer.drawn_area + layer.triangles);
        let bakes = in_patches < in_pixels;
        let [finest, coarsest] = if bakes { TEXELS_FOR_PATCHES } else { TEXELS_FOR_PIXELS };
        let wanted = TEXEL_PER_TRIANGLE_SIDE * (top.area / top.triangles).sqrt();
        let least = wanted.clamp(finest, coarsest).max(self.diagonal / MOST_TEXELS_ACROSS);
        let sweep = Sweep {
            lines: if self.true_colour { LINES / TRUE_COLOUR_SAVING } else { LINES },
            texel: SWEEP_TEXELS.into_iter().find(|&texel| texel >= least)?,
        };

        // A surface covers half its area in a map, on average, and the map is cleared first.
        let texels = (top.area / 2.0 + self.diagonal.powi(2)) / sweep.texel.powi(2);
        let triangles = triangles_to_draw(top_scene, sweep.texel);
        let points = in_pixels.min(in_patches);
        let cost = sweep.likely_lines(triangles)
            * (top.triangles_in_map(triangles, sweep.texel) + TEXEL_IN_SWEEP * texels + LOOKUP * points);
        let occlusion = if bakes { Occlusion::SweptPatches(sweep) } else { Occlusion::SweptPixels(sweep) };
        (points < MOST_POINTS).then_some((occlusion, cost))
    }

    /// Their texel, and the cost for one light. `None` if the scene is too large for so many `lights`.
    fn shadow_maps(&self, lights: usize) -> Option<(f32, f32)> {
        let Measures { triangles, views, .. } = *self.top();
        let texels = |texel: f32| (self.diagonal / texel).powi(2);
        let allowed = if views < MANY_VIEWS && !self.true_colour { &SHADOW_TEXELS } else { &SHADOW_TEXELS[1..] };
        let texel = *allowed.iter().find(|&&texel| lights as f32 * texels(texel) <= MOST_SHADOW_TEXELS)?;
        Some((texel, views * (self.top().triangles_in_map(triangles, texel) + TEXEL_IN_SHADOW * texels(texel))))
    }
}

impl Lighting {
    /// `stack` is from the bottom up. Its object has so many `scenes` in all.
    pub fn choose(self, stack: &[&SceneAtRest], lights: &[Light], scenes: usize) -> Choice {
        let layers: Vec<Measures> = stack.iter().map(|scene| Measures::new(scene)).collect();
        let top_scene = stack[stack.len() - 1];
        let diagonal = layers.iter().map(|layer| layer.diagonal).fold(0.0, f32::max);
        let stack = StackMeasures { layers, diagonal, true_colour: top_scene.usage.true_colour };
        let pixels = stack.sum(Measures::pixels);
        let mut method = Method { occlusion: Occlusion::Rays, shadow_texel: None };
        if self == Self::Rays || pixels <= 0.0 {
            return Choice { method, pixels, diagonal };
        }

        let is_better = |maps: f32, rays: f32| self != Self::Quickest || rays > maps.max(QUICK / scenes as f32);
        // The first rays that are cast pay for the hierarchy.
        let mut hierarchy = TRIANGLE_IN_HIERARCHY * stack.sum(|layer| layer.triangles);
        match stack.sweep(top_scene) {
            Some((swept, cost)) if is_better(cost, hierarchy + stack.sum(Measures::occlusion_rays)) => {
                method.occlusion = swept
            }
            _ => hierarchy = 0.0,
        }
        let lights = lights.iter().filter(|light| light.shadow).count();
        let shadow_rays = stack.sum(|layer| SHADOW_SHARE * layer.pixel_of_rays() * layer.pixels());
        if let Some((texel, cost)) = stack.shadow_maps(lights)
            && is_better(cost, hierarchy + shadow_rays)
        {
            method.shadow_texel = Some(texel);
        }
        Choice { method, pixels, diagonal }
    }
}
