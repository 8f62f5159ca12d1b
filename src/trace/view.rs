//! One shot of a flat scene, in the scene's own coordinates.

use super::chunk::Chunk;
use super::dedup::GroupShot;
use super::flat_scene::FlatScene;
use super::lanes::*;
use super::projection::{GrowingBox, Projection, ScreenBox};
use super::sampling::{flag, sample_of};
use crate::picture::Rect;
use crate::scene::{Light, LightKind, PROJECTION, Role, Style};
use bytemuck::{Pod, Zeroable};
use fearless_simd::dispatch;
use glam::{Mat3, Vec3};
use std::ops::Range;

/// The values of [`ViewLight::shadow`].
pub const NO_SHADOW: u32 = 0;
pub const OWN_SHADOW: u32 = 1;
/// Takes the answers of the light before it, where that traced a ray.
pub const BORROWED_SHADOW: u32 = 2;

/// Two lights may share their shadow rays if their shadows are nowhere this many pixels apart.
const SHADOWS_APART: f32 = 0.5;
/// The rounding error of a place on screen, as a share of its distance from the sprite's origin.
const SCREEN_SLACK: f32 = 2e-7;

/// A light, turned against the view.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct ViewLight {
    pub direction: Vec3,
    pub strength: f32,
    /// A [`LightKind`].
    pub kind: u32,
    pub shadow: u32,
    pub padding: [u32; 2],
}

fn is_plain(light: &Light) -> bool {
    light.kind == LightKind::Diffuse && !light.shadow
}

/// A rig usually has a highlight from all but the same direction as its sun. If their shadows agree right across a
/// scene of this `reach`, the highlight goes next after the sun, and borrows its rays.
fn view_lights(lights: &[Light], view: Mat3, reach: f32) -> Vec<ViewLight> {
    let turned = |light: &Light| ViewLight {
        direction: view.transpose() * light.direction,
        strength: light.strength,
        kind: light.kind as u32,
        shadow: if light.shadow { OWN_SHADOW } else { NO_SHADOW },
        padding: [0; 2],
    };
    let is_highlight = |light: &&Light| light.kind == LightKind::Specular;
    let mut ordered: Vec<ViewLight> = lights.iter().filter(|light| is_plain(light)).map(turned).collect();
    ordered.extend(lights.iter().filter(|light| !is_plain(light) && !is_highlight(light)).map(turned));
    for highlight in lights.iter().filter(is_highlight).map(turned) {
        let lends = |sun: &ViewLight| {
            let both_cast = sun.shadow == OWN_SHADOW && highlight.shadow == OWN_SHADOW;
            both_cast && sun.direction.distance(highlight.direction) * reach < SHADOWS_APART
        };
        match ordered.iter().position(lends) {
            Some(sun) => ordered.insert(sun + 1, ViewLight { shadow: BORROWED_SHADOW, ..highlight }),
            None => ordered.push(highlight),
        }
    }
    ordered
}

pub struct View {
    pub projection: Projection,
    /// The camera's depth where the projection's is zero.
    pub zero_depth: f32,
    /// The pixels that drawn geometry can reach.
    pub rect: Rect,
    /// Around the part of each of the scene's lids that faces the camera.
    pub openings: Vec<ScreenBox>,
    pub style: Style,
    /// The plain ones come first: diffuse, and with no shadow.
    pub lights: Vec<ViewLight>,
    pub plain_lights: usize,
    /// Those that are drawn, and the samples of their triangles.
    pub instances: Range<usize>,
    pub focus: Range<u32>,
    /// The flag that other triangles get, unless they are masks.
    pub unfocused: u32,
}

impl View {
    pub fn new(scene: &FlatScene, shot: &GroupShot, lights: &[Light]) -> Self {
        let camera = shot.camera;
        let Mat3 { x_axis, y_axis, z_axis } =
            (PROJECTION * camera.view * (camera.scale / scene.usage.scale)).transpose();
        let origin = camera.project(scene.centre);
        let instances = shot.focus.map_or(0..scene.instance_count(), |focus| focus.instance..focus.instance + 1);
        let drawn = scene.numbers(instances.clone(), Role::Solid);
        let mut view = Self {
            projection: Projection {
                axes: [x_axis, y_axis, z_axis],
                origin: origin.with_z(0.0),
                handedness: camera.view.determinant().signum(),
                slack: scene.slack.max(origin.truncate().abs().max_element() * SCREEN_SLACK),
            },
            zero_depth: origin.z,
            rect: Rect::default(),
            openings: Vec::new(),
            style: shot.style,
            lights: view_lights(lights, camera.view, scene.reach),
            plain_lights: lights.iter().filter(|light| is_plain(light)).count(),
            instances,
            focus: sample_of(drawn.start, 0)..sample_of(drawn.end, 0),
            unfocused: match shot.focus.map(|focus| focus.others) {
                Some(Role::Ghost) => flag::GHOST,
                Some(Role::Mask) => flag::MASK,
                Some(Role::Solid) | None => 0,
            },
        };
        if !drawn.is_empty() {
            let chunks = scene.triangles_of(view.instances.clone(), Role::Solid).chunks;
            view.rect = dispatch!(scene.level, simd => view.rect_around(simd, chunks));
        }
        view.openings = dispatch!(scene.level, simd => view.boxes_of_lids(simd, &scene.lids));
        view
    }

    /// Views of different scenes can share a depth buffer once they have the same zero.
    pub fn measure_depth_from(&mut self, zero_depth: f32) {
        self.projection.origin.z += self.zero_depth - zero_depth;
        self.zero_depth = zero_depth;
    }

    #[inline(always)]
    fn in_focus<S: Simd>(&self, samples: Words<S>) -> Mask<S> {
        samples.simd_gt(self.focus.start) & samples.simd_lt(self.focus.end)
    }

    /// Triangles' samples, as this view's focus changes them.
    #[inline(always)]
    pub fn focused<S: Simd>(&self, samples: Words<S>) -> Words<S> {
        if self.unfocused == 0 {
            return samples;
        }
        let is_unchanged = self.in_focus(samples) | (samples & flag::MASK).simd_ne(0);
        is_unchanged.select(samples, samples | self.unfocused)
    }

    /// Around those of the chunks' triangles that are in focus.
    #[inline(always)]
    fn rect_around<S: Simd>(&self, simd: S, chunks: &[Chunk]) -> Rect {
        let mut around = GrowingBox::empty(simd);
        for chunk in chunks {
            around.add(
                &self.projection.triangles(simd, chunk),
                self.in_focus(Words::load_array_ref(simd, &chunk.samples)),
            );
        }
        let ScreenBox { left, right, top, bottom } = around.finish(self.projection.slack);
        let [x, y] = [left.floor(), top.floor()];
        Rect { x: x as i32, y: y as i32, width: (right.ceil() - x) as usize, height: (bottom.ceil() - y) as usize }
    }

    #[inline(always)]
    fn boxes_of_lids<S: Simd>(&self, simd: S, lids: &[Vec<Chunk>]) -> Vec<ScreenBox> {
        let mut boxes = Vec::with_capacity(lids.len());
        for lid in lids {
            let mut around = GrowingBox::empty(simd);
            for chunk in lid {
                let triangles = self.projection.triangles(simd, chunk);
                around.add(&triangles, triangles.is_front);
            }
            // With the slack of the triangles that are tested against it, too.
            boxes.push(around.finish(2.0 * self.projection.slack));
        }
        boxes
    }
}
