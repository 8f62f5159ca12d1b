//! What each way of lighting a scene would cost, going by its sizes alone.

use crate::scene::{Bounds, Instance};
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

/// The sizes of a scene, in pixels.
pub struct Measures {
    pub triangles: f32,
    pub views: f32,
    /// Of what is drawn, and of everything.
    pub drawn_area: f32,
    area: f32,
    /// The part of the drawn area that a box around it leaves room to see.
    outer_area: f32,
    /// From the model's origin.
    pub bounds: Bounds,
}

impl Measures {
    pub fn new(scene @ SceneAtRest { pose, usage }: &SceneAtRest) -> Self {
        let bounds = scene.drawn_bounds();
        let size = bounds.size();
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
            bounds,
        }
    }

    /// On average a solid covers a quarter of its surface.
    pub fn pixels(&self) -> f32 {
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
    pub fn occlusion_rays(&self) -> f32 {
        self.pixel_of_rays() * self.pixels().min(self.drawn_area + self.triangles / 4.0)
    }

    pub fn shadow_rays(&self) -> f32 {
        SHADOW_SHARE * self.pixel_of_rays() * self.pixels()
    }

    pub fn hierarchy(&self) -> f32 {
        TRIANGLE_IN_HIERARCHY * self.triangles
    }

    /// The side of a square as large as its usual triangle.
    pub fn triangle_side(&self) -> f32 {
        (self.area / self.triangles).sqrt()
    }

    /// The cost of a map with this `diagonal`, which has so many of its `triangles`, and of `points` looking into it.
    pub fn line_of_sweep(&self, diagonal: f32, texel: f32, triangles: f32, points: f32) -> f32 {
        // A surface covers half its area in a map, on average, and the map is cleared first.
        let texels = (self.area / 2.0 + diagonal.powi(2)) / texel.powi(2);
        self.triangles_in_map(triangles, texel) + TEXEL_IN_SWEEP * texels + LOOKUP * points
    }

    /// The cost of one light's maps, in all the views.
    pub fn shadow_maps(&self, diagonal: f32, texel: f32) -> f32 {
        self.views * (self.triangles_in_map(self.triangles, texel) + TEXEL_IN_SHADOW * (diagonal / texel).powi(2))
    }
}
