//! One shot of a flat scene, in the scene's own coordinates.

use super::chunk::Chunk;
use super::dedup::GroupShot;
use super::flat_scene::FlatScene;
use super::lanes::*;
use super::sampling::{flag, sample_of};
use crate::picture::Rect;
use crate::scene::{Light, LightKind, PROJECTION, Role, Style};
use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch};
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
    let mut ordered: Vec<ViewLight> = lights.iter().filter(|light| !is_highlight(light)).map(turned).collect();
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
    /// The rows that give screen x, y and depth. They are orthogonal, and equally long.
    pub axes: [Vec3; 3],
    /// Where the scene's origin lands.
    pub origin: Vec3,
    /// 1, or −1 if it shows the scene's mirror image, in which fronts wind the other way.
    pub handedness: f32,
    pub slack: f32,
    /// The pixels that drawn geometry can reach.
    pub rect: Rect,
    pub style: Style,
    pub lights: Vec<ViewLight>,
    /// The samples of the triangles that are drawn.
    pub focus: Range<u32>,
    /// The flag that other triangles get, unless they are masks.
    pub unfocused: u32,
}

/// Sixteen triangles on screen, and the box around each.
pub struct Projected<S: Simd> {
    pub corners: [Vectors<S>; 3],
    pub left: Floats<S>,
    pub right: Floats<S>,
    pub top: Floats<S>,
    pub bottom: Floats<S>,
}

impl View {
    pub fn new(scene: &FlatScene, shot: &GroupShot, lights: &[Light]) -> Self {
        let camera = shot.camera;
        let Mat3 { x_axis, y_axis, z_axis } =
            (PROJECTION * camera.view * (camera.scale / scene.usage.scale)).transpose();
        let origin = camera.project(scene.centre);
        let drawn = match shot.focus {
            Some(focus) => scene.instance_starts[focus.instance]..scene.instance_starts[focus.instance + 1],
            None => 0..scene.drawn(),
        };
        let mut view = Self {
            axes: [x_axis, y_axis, z_axis],
            origin,
            handedness: camera.view.determinant().signum(),
            slack: scene.slack.max(origin.truncate().abs().max_element() * SCREEN_SLACK),
            rect: Rect::default(),
            style: shot.style,
            lights: view_lights(lights, camera.view, scene.reach),
            focus: sample_of(drawn.start, 0)..sample_of(drawn.end, 0),
            unfocused: match shot.focus.map(|focus| focus.others) {
                Some(Role::Ghost) => flag::GHOST,
                Some(Role::Mask) => flag::MASK,
                Some(Role::Solid) | None => 0,
            },
        };
        if !drawn.is_empty() {
            let chunks = &scene.chunks[Role::Solid as usize][drawn.start / 16..drawn.end.div_ceil(16)];
            view.rect = dispatch!(Level::new(), simd => view.rect_around(simd, chunks));
        }
        view
    }

    /// Screen x and y, and depth from the scene's origin.
    #[inline(always)]
    fn project_points<S: Simd>(&self, points: Vectors<S>) -> Vectors<S> {
        Vectors {
            x: points.dot_add(self.axes[0], self.origin.x),
            y: points.dot_add(self.axes[1], self.origin.y),
            z: points.dot_add(self.axes[2], 0.0),
        }
    }

    #[inline(always)]
    pub fn project<S: Simd>(&self, simd: S, chunk: &Chunk) -> Projected<S> {
        let a = self.project_points(chunk.corner(simd, 0));
        let b = self.project_points(chunk.corner(simd, 1));
        let c = self.project_points(chunk.corner(simd, 2));
        Projected {
            left: a.x.min(b.x).min(c.x) - self.slack,
            right: a.x.max(b.x).max(c.x) + self.slack,
            top: a.y.min(b.y).min(c.y) - self.slack,
            bottom: a.y.max(b.y).max(c.y) + self.slack,
            corners: [a, b, c],
        }
    }

    #[inline(always)]
    fn in_focus<S: Simd>(&self, samples: Words<S>) -> Mask<S> {
        samples.simd_gt(self.focus.start) & samples.simd_lt(self.focus.end)
    }

    /// Triangles' samples, as this view's focus changes them.
    #[inline(always)]
    pub fn focused<S: Simd>(&self, samples: Words<S>) -> Words<S> {
        let is_unchanged = self.in_focus(samples) | (samples & flag::MASK).simd_ne(0);
        is_unchanged.select(samples, samples | self.unfocused)
    }

    /// Around those of the chunks' triangles that are in focus.
    #[inline(always)]
    fn rect_around<S: Simd>(&self, simd: S, chunks: &[Chunk]) -> Rect {
        let mut left = splat(simd, f32::MAX);
        let mut top = left;
        let mut right = splat(simd, f32::MIN);
        let mut bottom = right;
        for chunk in chunks {
            let projected = self.project(simd, chunk);
            let counts = self.in_focus(Words::load_array_ref(simd, &chunk.samples));
            left = counts.select(left.min(projected.left), left);
            top = counts.select(top.min(projected.top), top);
            right = counts.select(right.max(projected.right), right);
            bottom = counts.select(bottom.max(projected.bottom), bottom);
        }
        let x = left.reduce_min().floor();
        let y = top.reduce_min().floor();
        let width = right.reduce_max().ceil() - x;
        let height = bottom.reduce_max().ceil() - y;
        Rect { x: x as i32, y: y as i32, width: width as usize, height: height as usize }
    }
}
