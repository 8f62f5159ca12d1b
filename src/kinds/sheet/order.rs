//! The back-to-front order of a frame's layers, from their depths.
//!
//! Where two layers overlap, each pixel votes for the one that is nearer there, and the winner must be painted later.
//! Those constraints are sorted topologically. Wherever they leave a choice, the layer with the farthest median depth
//! goes first; and if they form a cycle, the median depths decide alone.

use crate::picture::Bitmap;
use crate::scene::{Frame, Pixel};

/// Layers that are nearer than this, in pixels, touch; either order will do.
const TOUCHING: f32 = 0.5;
/// Two layers cross if the losing order is right on this share of their overlap, and on at least this many pixels.
const CROSSING_SHARE: f32 = 0.1;
const CROSSING_PIXELS: usize = 4;

#[derive(Debug, PartialEq)]
pub struct LayerOrder {
    pub back_to_front: Vec<usize>,
    pub conflicts: Vec<Conflict>,
}

/// What no order can get right.
#[derive(Debug, PartialEq)]
pub enum Conflict {
    /// Each is in front of the other somewhere.
    Crossing { layers: [usize; 2], wrong_share: f32 },
    /// These are a pair of the cycle that median depth puts the wrong way round.
    Cycle { layers: [usize; 2] },
}

/// One layer has to be painted after another.
struct Constraint {
    back: usize,
    front: usize,
}

/// Counts of the pixels that two layers both draw.
#[derive(Default)]
struct Overlap {
    pixels: usize,
    first_behind: usize,
    first_in_front: usize,
}

/// `layers` are compacted geometry frames. Only one is expanded at a time.
pub fn order_layers(layers: &[Bitmap]) -> LayerOrder {
    let mut constraints = Vec::new();
    let mut conflicts = Vec::new();
    for second in 1..layers.len() {
        let expanded = Frame::expand(&layers[second]);
        for (first, layer) in layers[..second].iter().enumerate() {
            let overlap = Overlap::of(layer, &expanded);
            if overlap.first_behind > overlap.first_in_front {
                constraints.push(Constraint { back: first, front: second });
            } else if overlap.first_behind < overlap.first_in_front {
                constraints.push(Constraint { back: second, front: first });
            }
            if let Some(wrong_share) = overlap.crossing_share() {
                conflicts.push(Conflict::Crossing { layers: [first, second], wrong_share });
            }
        }
    }

    let by_median = farthest_first(layers);
    if let Some(back_to_front) = topological_order(&by_median, &constraints) {
        return LayerOrder { back_to_front, conflicts };
    }
    let place = |layer: usize| by_median.iter().position(|&listed| listed == layer);
    if let Some(broken) = constraints.iter().find(|constraint| place(constraint.back) > place(constraint.front)) {
        conflicts.push(Conflict::Cycle { layers: [broken.back, broken.front] });
    }
    LayerOrder { back_to_front: by_median, conflicts }
}

impl Overlap {
    fn of(first: &Bitmap, second: &Frame) -> Self {
        let mut overlap = Self::default();
        for (x, y, bytes) in first.drawn_pixels() {
            let other = second.at(x, y);
            if !other.is_drawn() {
                continue;
            }
            let gap = depth_in(bytes) - other.colour.z;
            overlap.pixels += 1;
            if gap > TOUCHING {
                overlap.first_behind += 1;
            } else if gap < -TOUCHING {
                overlap.first_in_front += 1;
            }
        }
        overlap
    }

    /// The share that even the better order draws wrongly, if that is enough to be seen.
    fn crossing_share(&self) -> Option<f32> {
        let wrong = self.first_behind.min(self.first_in_front);
        let share = wrong as f32 / self.pixels as f32;
        (wrong >= CROSSING_PIXELS && share >= CROSSING_SHARE).then_some(share)
    }
}

/// Of one pixel of a compacted geometry frame.
fn depth_in(bytes: &[u8]) -> f32 {
    bytemuck::pod_read_unaligned::<Pixel>(bytes).colour.z
}

fn farthest_first(layers: &[Bitmap]) -> Vec<usize> {
    let medians: Vec<f32> = layers.iter().map(median_depth).collect();
    let mut order: Vec<usize> = (0..layers.len()).collect();
    order.sort_by(|&one, &other| medians[other].total_cmp(&medians[one]));
    order
}

/// A blank layer is the farthest.
fn median_depth(layer: &Bitmap) -> f32 {
    let mut depths: Vec<f32> = layer.drawn_pixels().map(|(_, _, bytes)| depth_in(bytes)).collect();
    if depths.is_empty() {
        return f32::MAX;
    }
    let middle = depths.len() / 2;
    let (_, median, _) = depths.select_nth_unstable_by(middle, f32::total_cmp);
    *median
}

/// Keeps as near to `preferred` as the constraints allow. `None` if they form a cycle.
fn topological_order(preferred: &[usize], constraints: &[Constraint]) -> Option<Vec<usize>> {
    let mut unpainted = preferred.to_vec();
    let mut order = Vec::new();
    while !unpainted.is_empty() {
        let must_wait = |layer: usize| {
            constraints.iter().any(|constraint| constraint.front == layer && unpainted.contains(&constraint.back))
        };
        let next = unpainted.iter().position(|&layer| !must_wait(layer))?;
        order.push(unpainted.remove(next));
    }
    Some(order)
}
