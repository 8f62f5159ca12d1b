//! A depth map from each light that casts shadows, for one view.

use super::depth_map::{DepthMap, Directions, MapView};
use crate::scene::Bounds;
use crate::trace::flat_scene::FlatScene;
use crate::trace::sampling::flag;
use crate::trace::view::{OWN_SHADOW, View};

/// By layer of a stack, and then by light. It is empty where rays are used.
#[derive(Default)]
pub struct ShadowMaps(Vec<Vec<DepthMap>>);

impl ShadowMaps {
    /// `views` has one for each layer. Their lights differ at most in which of them borrow their shadows.
    pub fn new(stack: &[&FlatScene], views: &[View], texel: f32) -> Self {
        let shown = stack.iter().zip(views).flat_map(|(scene, view)| &scene.drawn_bounds[view.instances.clone()]);
        let bounds = Bounds::around(shown.copied());
        let casting = |view: &View| -> Vec<_> {
            view.lights.iter().filter(|light| light.shadow == OWN_SHADOW).map(|light| light.direction).collect()
        };
        let directions = casting(&views[0]);
        // A blended surface stops a share of a pixel's rays exactly. In a map, its texels would beat against the samples.
        let blends = stack.iter().any(|scene| scene.flags & flag::BLENDED != 0);
        if blends || bounds.is_empty() || views.iter().any(|view| casting(view) != directions) {
            return Self::default();
        }
        let mut layers: Vec<Vec<DepthMap>> = Vec::with_capacity(stack.len());
        for (layer, scene) in stack.iter().enumerate() {
            let cleared = |&direction| {
                let mut map = DepthMap::default();
                map.reset(direction, bounds, texel, Directions::Forward, scene.centre);
                map
            };
            let mut maps = layers.last().cloned().unwrap_or_else(|| directions.iter().map(cleared).collect());
            maps.iter_mut().for_each(|map| map.draw(scene, |instance| layer == 0 || scene.is_solid(instance)));
            layers.push(maps);
        }
        Self(layers)
    }

    /// One for each light that has a shadow of its own, in their order; or none.
    pub fn of_layer(&self, layer: usize, scene: &FlatScene) -> Vec<MapView<'_>> {
        self.0.get(layer).into_iter().flatten().map(|map| map.seen_from(scene)).collect()
    }
}
