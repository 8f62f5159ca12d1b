//! Keyframes, interpolated as glTF 2.0 says.

use glam::{Mat4, Quat, Vec3, Vec4};
use std::ops::Range;
use std::sync::Arc;

/// A node's place under its parent, in the file's space.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LocalTransform {
    pub translation: Vec3,
    /// A quaternion, of any length.
    pub rotation: Vec4,
    pub scale: Vec3,
}

impl LocalTransform {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Vec4::W, scale: Vec3::ONE };

    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, unit_quaternion(self.rotation), self.translation)
    }

    pub(super) fn get(&self, property: Property) -> Vec4 {
        match property {
            Property::Translation => self.translation.extend(0.0),
            Property::Rotation => self.rotation,
            Property::Scale => self.scale.extend(0.0),
        }
    }

    pub(super) fn set(&mut self, property: Property, value: Vec4) {
        match property {
            Property::Translation => self.translation = value.truncate(),
            Property::Rotation => self.rotation = value,
            Property::Scale => self.scale = value.truncate(),
        }
    }
}

fn unit_quaternion(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    /// A Hermite spline. Each key has three values: the tangent in, the value, and the tangent out.
    Cubic,
}

impl Interpolation {
    pub fn values_per_key(self) -> usize {
        if self == Self::Cubic { 3 } else { 1 }
    }
}

/// One property of one node over time.
#[derive(Debug, Clone)]
pub(crate) struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// In seconds, in order. There is at least one.
    pub times: Arc<[f32]>,
    /// Only a rotation uses the fourth number.
    pub values: Arc<[Vec4]>,
}

impl Channel {
    /// Whether its keys differ by more than an exporter's rounding.
    pub(super) fn varies(&self) -> bool {
        let first = self.sample(self.times[0]);
        self.times.iter().any(|&time| !self.sample(time).abs_diff_eq(first, 1e-5 * first.length().max(1.0)))
    }

    /// The times of each two keys in a row whose values differ.
    pub(super) fn changes(&self) -> impl Iterator<Item = [f32; 2]> {
        self.times.windows(2).map(|pair| [pair[0], pair[1]]).filter(|&[start, end]| {
            let before = self.sample(start);
            !self.sample(end).abs_diff_eq(before, 1e-5 * before.length().max(1.0))
        })
    }

    /// Before the first key and after the last, the value holds.
    pub(super) fn sample(&self, time: f32) -> Vec4 {
        let keys_passed = self.times.partition_point(|&key| key <= time);
        let from = keys_passed.saturating_sub(1);
        let to = keys_passed.min(self.times.len() - 1);
        let seconds = self.times[to] - self.times[from];
        let t = if seconds > 0.0 { (time - self.times[from]) / seconds } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[from],
            Interpolation::Linear if self.property == Property::Rotation => {
                unit_quaternion(self.values[from]).slerp(unit_quaternion(self.values[to]), t).into()
            }
            Interpolation::Linear => self.values[from].lerp(self.values[to], t),
            Interpolation::Cubic => {
                let (keys, _) = self.values.as_chunks();
                let [_, start, leaving] = keys[from];
                let [arriving, end, _] = keys[to];
                // The Hermite basis, gathered into a smoothstep between the ends and a term for the tangents.
                let between_ends = start.lerp(end, t * t * (3.0 - 2.0 * t));
                between_ends + seconds * t * (t - 1.0) * ((t - 1.0) * leaving + t * arriving)
            }
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Animation {
    pub name: String,
    pub channels: Vec<Channel>,
    /// Whether it also drives shape keys or other properties, which are not played.
    pub drives_more: bool,
    /// What is played unless other frames are asked for, in seconds. `None` for all of its keys.
    pub usual_part: Option<Range<f32>>,
}

impl Animation {
    /// Its usual part, or else from its first key to its last, in seconds.
    pub fn span(&self) -> Range<f32> {
        if let Some(part) = &self.usual_part {
            return part.clone();
        }
        let firsts = self.channels.iter().filter_map(|channel| channel.times.first().copied());
        let lasts = self.channels.iter().filter_map(|channel| channel.times.last().copied());
        firsts.reduce(f32::min).unwrap_or(0.0)..lasts.reduce(f32::max).unwrap_or(0.0)
    }
}
