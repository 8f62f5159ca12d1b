//! How long the CPU would take, which is all that `auto` decides by. It opens no device, and flattens no scene.
//!
//! Only the work that a GPU would take over is counted. The rates are those of the portable caster on one core of a
//! recent processor. They err on the low side, so that in doubt the CPU keeps the work.

use super::dedup::ShotGroup;
use crate::scene::{Bounds, Instance};
use std::sync::{Mutex, PoisonError};

/// Opening a device and compiling the shaders takes half a second, and a GPU is not infinitely fast.
const WORTH_A_GPU_SECONDS: f64 = 3.0;
/// For each triangle in each view.
const RASTERIZING_SECONDS: f64 = 7e-9;
/// For each drawn pixel.
const SHADING_SECONDS: f64 = 1.5e-7;
/// For each square pixel of surface whose occlusion is traced.
const OCCLUSION_SECONDS: f64 = 5e-7;
/// A catalogue is not judged by fewer of its objects than this.
const LEAST_SAMPLE: usize = 16;

/// `cpu_seconds` are those of one core.
pub fn is_worth_a_gpu(cpu_seconds: f64) -> bool {
    cpu_seconds / rayon::current_num_threads() as f64 > WORTH_A_GPU_SECONDS
}

/// On one core.
pub fn cpu_seconds(groups: &[ShotGroup]) -> f64 {
    groups.iter().map(group_seconds).sum()
}

fn group_seconds(ShotGroup { scene, shots, .. }: &ShotGroup) -> f64 {
    let square_scale = f64::from(scene.usage.scale).powi(2);
    let surface = square_scale * scene.pose.iter().map(|instance| f64::from(instance.drawn_area())).sum::<f64>();
    // On average a solid covers a quarter of its surface, and what is inside it can be no larger than its box.
    let size = Bounds::around(scene.pose.iter().map(Instance::drawn_bounds)).size().as_dvec3();
    let box_surface = square_scale * 2.0 * (size.x * size.y + size.y * size.z + size.z * size.x);
    let seen_surface = surface.min(box_surface);
    let drawn_pixels = scene.usage.lit_views as f64 * seen_surface / 4.0;

    RASTERIZING_SECONDS * (shots.len() * scene.triangles()) as f64
        + SHADING_SECONDS * drawn_pixels
        + OCCLUSION_SECONDS * drawn_pixels.min(seen_surface)
}

/// What the rest of a catalogue will take, going by the objects that have been planned so far.
pub(crate) struct Forecast {
    objects: usize,
    so_far: Mutex<Sample>,
}

#[derive(Default)]
struct Sample {
    objects: usize,
    seconds: f64,
    /// Left out of the mean: one large object says little of the others.
    longest: f64,
}

impl Forecast {
    pub fn new(objects: usize) -> Self {
        Self { objects, so_far: Mutex::default() }
    }

    /// Adds an object that takes `seconds`, and returns those of it and of all that are still to come.
    pub(super) fn add(&self, seconds: f64) -> f64 {
        let mut sample = self.so_far.lock().unwrap_or_else(PoisonError::into_inner);
        sample.objects += 1;
        sample.seconds += seconds;
        sample.longest = sample.longest.max(seconds);
        if sample.objects < LEAST_SAMPLE {
            return seconds;
        }
        let mean = (sample.seconds - sample.longest) / sample.objects as f64;
        seconds + mean * self.objects.saturating_sub(sample.objects) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_catalogue_is_judged_by_its_usual_object_once_enough_are_seen() {
        let forecast = Forecast::new(1016);
        let foreseen: Vec<f64> = (0..16).map(|_| forecast.add(1.0)).collect();
        assert_eq!(foreseen[..15], [1.0; 15]);
        assert_eq!(foreseen[15], 1.0 + 1000.0 * 15.0 / 16.0);

        // One changed train, among objects that are up to date.
        let forecast = Forecast::new(1016);
        assert_eq!(forecast.add(2.0), 2.0);
        assert!((0..100).all(|_| forecast.add(0.0) == 0.0));
    }
}
