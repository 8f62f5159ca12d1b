//! The back-to-front order of a frame's layers, from their depths.

use crate::scene::Frame;

/// Layers that are nearer than this, in pixels, touch; either order will do.
const TOUCHING: f32 = 0.5;
/// Two layers cross if the losing order is right on this share of their overlap, and on at least this many pixels.
const MATERIAL_SHARE: f32 = 0.1;
const MATERIAL_PIXELS: usize = 4;

/// What no order can get right.
#[derive(Debug, PartialEq)]
pub enum Conflict {
    /// With the share of their overlap that is drawn wrongly.
    Crossing([usize; 2], f32),
    /// The pair that the fallback draws wrongly.
    Cycle([usize; 2]),
}

fn median_depth(layer: &Frame) -> f32 {
    let mut depths: Vec<f32> =
        layer.pixels.iter().filter(|pixel| pixel.is_drawn()).map(|pixel| pixel.colour.z).collect();
    let middle = depths.len() / 2;
    if depths.is_empty() { f32::MAX } else { *depths.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

/// `layers` are geometry frames.
pub fn back_to_front(layers: &[&Frame]) -> (Vec<usize>, Vec<Conflict>) {
    // Pairs of a layer and one that is in front of it.
    let (mut covered, mut conflicts) = (Vec::new(), Vec::new());
    for (a, b) in (0..layers.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let pairs = layers[a].rect.places().map(|(x, y)| (layers[a].at(x, y), layers[b].at(x, y)));
        let gaps: Vec<f32> = pairs
            .filter(|(one, other)| one.is_drawn() && other.is_drawn())
            .map(|(one, other)| one.colour.z - other.colour.z)
            .collect();
        let [behind, before] = [1.0, -1.0].map(|side| gaps.iter().filter(|&gap| side * gap > TOUCHING).count());
        covered.extend((behind != before).then_some(if behind > before { [a, b] } else { [b, a] }));
        let share = behind.min(before) as f32 / gaps.len() as f32;
        conflicts.extend(
            (behind.min(before) >= MATERIAL_PIXELS && share >= MATERIAL_SHARE)
                .then_some(Conflict::Crossing([a, b], share)),
        );
    }

    let medians: Vec<f32> = layers.iter().map(|layer| median_depth(layer)).collect();
    let mut by_median: Vec<usize> = (0..layers.len()).collect();
    by_median.sort_by(|&a, &b| medians[b].total_cmp(&medians[a]));
    let (mut left, mut order) = (by_median.clone(), Vec::new());
    while let Some(next) =
        left.iter().position(|&layer| !covered.iter().any(|[back, front]| *front == layer && left.contains(back)))
    {
        order.push(left.remove(next));
    }
    if left.is_empty() {
        return (order, conflicts);
    }
    let turn = |layer: usize| by_median.iter().position(|&own| own == layer);
    conflicts.extend(covered.into_iter().find(|&[back, front]| turn(back) > turn(front)).map(Conflict::Cycle));
    (by_median, conflicts)
}
