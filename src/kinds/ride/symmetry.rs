//! Whether a model looks the same after a motion, to about a pixel.
//!
//! It compares surfaces, not vertices, since a disc with any number of sides has every symmetry. Samples are spread
//! over the surface about a pixel apart, and marked in a grid of that size. A sample has a twin if, once moved, it
//! lands in or beside a cell that is marked with its own paint.
//!
//! Samples lie on rows along each triangle's longest edge, so that a sliver has no gaps:
//!
//! ```text
//!           c
//!         / . \
//!       / . . . \
//!     / . . . . . \
//!   a ------------- b
//! ```

use crate::scene::{Instance, Material, Transform, Triangle};
use glam::{IVec3, Vec3};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The share of the surface that may have no twin.
const TOLERATED_SHARE: f32 = 0.02;
const LEAST_SPACING_PIXELS: f32 = 0.8;
/// A larger model is sampled more thinly, which bounds the work.
const MOST_SAMPLES: f32 = 60_000.0;
/// Of rows in one triangle, and of samples in one row.
const MOST_DIVISIONS: f32 = 1000.0;
/// Keeps a cell's neighbours from overflowing.
const FARTHEST_CELL: f32 = 1e6;

struct Sample {
    position: Vec3,
    /// Equal for materials that look alike.
    paint: u64,
    /// How much of the surface it stands for.
    area: f32,
}

pub fn is_unchanged_by(pose: &[Instance], motion: Transform, pixels_per_unit: f32) -> bool {
    let total_area: f32 = pose.iter().flat_map(|instance| instance.mesh.triangles()).map(area).sum();
    if !total_area.is_finite() {
        return true;
    }
    let spacing = (total_area / MOST_SAMPLES).sqrt().max(LEAST_SPACING_PIXELS / pixels_per_unit);
    let mut samples = Vec::new();
    for instance in pose {
        for triangle in instance.mesh.triangles() {
            push_samples(&mut samples, instance, triangle, spacing);
        }
    }

    let grid = Grid::new(&samples, spacing);
    let mut area_without_twin = 0.0;
    for sample in &samples {
        if !grid.has_near(motion.apply(sample.position), sample.paint) {
            area_without_twin += sample.area;
        }
    }
    area_without_twin <= TOLERATED_SHARE * total_area
}

fn area(triangle: &Triangle) -> f32 {
    triangle.area_normal().length() / 2.0
}

fn paint(material: &Material) -> u64 {
    xxh3_64_with_seed(bytemuck::bytes_of(&(material.diffuse * material.brightness)), material.keywords.region as u64)
}

fn push_samples(samples: &mut Vec<Sample>, instance: &Instance, triangle: &Triangle, spacing: f32) {
    let [a, b, c] = triangle.longest_edge_first().positions.map(|corner| instance.transform.apply(corner));
    let base = a.distance(b);
    let height = 2.0 * area(triangle) / base;
    let divisions = |length: f32| (length / spacing).ceil().clamp(1.0, MOST_DIVISIONS);
    let paint = paint(instance.mesh.material_of(triangle));

    let first = samples.len();
    let rows = divisions(height);
    for row in 0..rows as u32 {
        let up = (row as f32 + 0.5) / rows;
        let columns = divisions(base * (1.0 - up));
        for column in 0..columns as u32 {
            let along = (column as f32 + 0.5) / columns;
            samples.push(Sample { position: a.lerp(b, along).lerp(c, up), paint, area: 0.0 });
        }
    }
    let added = &mut samples[first..];
    let area_of_each = area(triangle) / added.len() as f32;
    for sample in added {
        sample.area = area_of_each;
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Mark {
    cell: IVec3,
    paint: u64,
}

struct Grid {
    spacing: f32,
    marks: foldhash::HashSet<Mark>,
}

impl Grid {
    fn new(samples: &[Sample], spacing: f32) -> Self {
        let mark = |sample: &Sample| Mark { cell: cell_of(sample.position, spacing), paint: sample.paint };
        Self { spacing, marks: samples.iter().map(mark).collect() }
    }

    fn has_near(&self, position: Vec3, paint: u64) -> bool {
        // The cell itself is the likeliest, so it comes first.
        const STEPS: [i32; 3] = [0, 1, -1];
        let cell = cell_of(position, self.spacing);
        for z in STEPS {
            for y in STEPS {
                for x in STEPS {
                    if self.marks.contains(&Mark { cell: cell + IVec3::new(x, y, z), paint }) {
                        return true;
                    }
                }
            }
        }
        false
    }
}

fn cell_of(position: Vec3, spacing: f32) -> IVec3 {
    (position / spacing).floor().clamp(Vec3::splat(-FARTHEST_CELL), Vec3::splat(FARTHEST_CELL)).as_ivec3()
}
