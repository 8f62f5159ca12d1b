//! One shot of a stage, in the stage's own coordinates.

use super::Take;
use super::chunk::Chunk;
use super::lanes::*;
use super::sampling::flag;
use super::stage::Stage;
use crate::scene::{Light, LightKind, PROJECTION, Rect, Role, Style};
use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch};
use glam::{Mat3, Vec3};
use std::ops::Range;

/// A light, turned against the view.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Lamp {
    pub direction: Vec3,
    pub strength: f32,
    /// A [`crate::LightKind`].
    pub kind: u32,
    /// [`NO_SHADOW`], [`OWN_SHADOW`] or [`BORROWED_SHADOW`].
    pub shadow: u32,
    pub padding: [u32; 2],
}

pub const NO_SHADOW: u32 = 0;
pub const OWN_SHADOW: u32 = 1;
/// Takes the answers of the lamp before it, where that traced a ray.
pub const BORROWED_SHADOW: u32 = 2;

/// A rig usually has a highlight from all but the same direction as its sun. If their shadows are less than half
/// a pixel apart right across the stage, the highlight goes next after the sun, and borrows its rays.
fn lamps(lights: &[Light], view: Mat3, reach: f32) -> Vec<Lamp> {
    let lamp = |light: &Light| Lamp {
        direction: view.transpose() * light.direction,
        strength: light.strength,
        kind: light.kind as u32,
        shadow: if light.shadow { OWN_SHADOW } else { NO_SHADOW },
        padding: [0; 2],
    };
    let (highlights, others): (Vec<&Light>, Vec<_>) =
        lights.iter().partition(|light| light.kind == LightKind::Specular);
    let mut lamps: Vec<Lamp> = others.into_iter().map(lamp).collect();
    for highlight in highlights.into_iter().map(lamp) {
        let lends = |sun: &Lamp| {
            [sun.shadow, highlight.shadow] == [OWN_SHADOW; 2]
                && sun.direction.distance(highlight.direction) * reach < 0.5
        };
        match lamps.iter().position(lends) {
            Some(sun) => lamps.insert(sun + 1, Lamp { shadow: BORROWED_SHADOW, ..highlight }),
            None => lamps.push(highlight),
        }
    }
    lamps
}

pub struct View {
    /// The rows that give screen x, y and depth. They are orthogonal, and equally long.
    pub axes: [Vec3; 3],
    /// Where the stage's origin lands.
    pub origin: Vec3,
    pub slack: f32,
    /// The pixels that drawn geometry can reach.
    pub rect: Rect,
    pub style: Style,
    pub lamps: Vec<Lamp>,
    /// The samples of the triangles that are drawn.
    pub focus: Range<u32>,
    /// The flag that all others get.
    pub unfocused: u32,
}

impl View {
    pub fn new(stage: &Stage, take: &Take, lights: &[Light]) -> Self {
        let camera = take.camera;
        let Mat3 { x_axis, y_axis, z_axis } =
            (PROJECTION * camera.view * (camera.scale / stage.usage.scale)).transpose();
        let origin = camera.project(stage.centre);
        let drawn =
            take.focus.map_or(0..stage.drawn, |focus| stage.starts[focus.instance]..stage.starts[focus.instance + 1]);
        let mut view = Self {
            axes: [x_axis, y_axis, z_axis],
            origin,
            slack: stage.slack.max(origin.truncate().abs().max_element() * 2e-7),
            rect: Rect::default(),
            style: take.style,
            focus: (drawn.start as u32) << flag::SAMPLE_SHIFT..(drawn.end as u32) << flag::SAMPLE_SHIFT,
            unfocused: take.focus.map_or(0, |focus| if focus.others == Role::Ghost { flag::GHOST } else { flag::MASK }),
            lamps: lamps(lights, camera.view, stage.reach),
        };
        view.rect = dispatch!(Level::new(), simd => view.cover(simd, &stage.layers[0][drawn.start / 16..drawn.end.div_ceil(16)]));
        view
    }

    /// Screen x and y, and depth from the stage's origin.
    #[inline(always)]
    pub fn project<S: Simd>(&self, points: Vectors<S>) -> Vectors<S> {
        Vectors {
            x: points.dot_add(self.axes[0], self.origin.x),
            y: points.dot_add(self.axes[1], self.origin.y),
            z: points.dot_add(self.axes[2], 0.0),
        }
    }

    #[inline(always)]
    pub fn in_focus<S: Simd>(&self, samples: Words<S>) -> Mask<S> {
        samples.simd_gt(self.focus.start) & samples.simd_lt(self.focus.end)
    }

    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, chunks: &[Chunk]) -> Rect {
        if self.focus.is_empty() {
            return Rect::default();
        }
        let (mut left, mut right) = (splat(simd, f32::MAX), splat(simd, f32::MIN));
        let (mut top, mut bottom) = (left, right);
        for chunk in chunks {
            let seen = chunk.project(simd, self);
            let own = self.in_focus(Words::load_array_ref(simd, &chunk.samples));
            (left, right) = (own.select(left.min(seen.left), left), own.select(right.max(seen.right), right));
            (top, bottom) = (own.select(top.min(seen.top), top), own.select(bottom.max(seen.bottom), bottom));
        }
        let (x, y) = (left.reduce_min().floor(), top.reduce_min().floor());
        let (width, height) = (right.reduce_max().ceil() - x, bottom.reduce_max().ceil() - y);
        Rect { x: x as i32, y: y as i32, width: width as usize, height: height as usize }
    }
}
