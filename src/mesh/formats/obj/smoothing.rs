//! Normals for faces that have none, but are in a smoothing group.
//!
//! A vertex has one normal for each group that meets there: the sum of the area-weighted normals of that group's faces
//! around it. Nearly every vertex is in one group, so its first has the slot with the vertex's own number, and only
//! further ones need a look-up:
//!
//! ```text
//!   slots   | vertex 0 | vertex 1 | ... | last vertex | vertex 7 in its second group | ...
//! ```
//!
//! No sum is whole until the last face is read. Until then, a triangle keeps the numbers of its three slots where its
//! first normal will go, so that waiting takes no memory.

use crate::scene::Triangle;
use bytemuck::{Zeroable, cast};
use foldhash::HashMap;
use glam::Vec3;
use std::ops::Range;

/// The group of faces that are not smoothed.
pub const NO_GROUP: u32 = 0;

#[derive(Clone, Copy, Zeroable)]
struct Slot {
    /// [`NO_GROUP`] while it is free.
    group: u32,
    sum: Vec3,
}

#[derive(PartialEq, Eq, Hash)]
struct VertexInGroup {
    vertex: u32,
    group: u32,
}

pub struct Smoother {
    vertex_count: usize,
    /// Empty until a face is smoothed.
    slots: Vec<Slot>,
    further_slots: HashMap<VertexInGroup, u32>,
    /// The runs of triangles that hold slot numbers.
    waiting: Vec<Range<usize>>,
}

impl Smoother {
    pub fn new(vertex_count: usize) -> Self {
        Self { vertex_count, slots: Vec::new(), further_slots: HashMap::default(), waiting: Vec::new() }
    }

    /// `triangle` is to be number `index` of the mesh. Its normals mean nothing until [`Self::finish`].
    pub fn add(&mut self, triangle: &mut Triangle, index: usize, vertices: [usize; 3], group: u32) {
        if self.slots.is_empty() {
            self.slots = bytemuck::zeroed_vec(self.vertex_count);
        }
        let slots: [u32; 3] = vertices.map(|vertex| self.slot(vertex, group));
        let area_normal = triangle.area_normal();
        for slot in slots {
            self.slots[slot as usize].sum += area_normal;
        }
        triangle.normals[0] = cast(slots);
        match self.waiting.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => self.waiting.push(index..index + 1),
        }
    }

    fn slot(&mut self, vertex: usize, group: u32) -> u32 {
        let first = &mut self.slots[vertex];
        if first.group == NO_GROUP || first.group == group {
            first.group = group;
            return vertex as u32;
        }
        let add_slot = || {
            self.slots.push(Slot { group, sum: Vec3::ZERO });
            self.slots.len() as u32 - 1
        };
        *self.further_slots.entry(VertexInGroup { vertex: vertex as u32, group }).or_insert_with(add_slot)
    }

    pub fn finish(self, triangles: &mut [Triangle]) {
        for run in self.waiting {
            for triangle in &mut triangles[run] {
                let slots: [u32; 3] = cast(triangle.normals[0]);
                triangle.normals = slots.map(|slot| self.slots[slot as usize].sum.normalize_or_zero());
            }
        }
    }
}
