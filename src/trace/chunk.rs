//! Triangles sixteen at a time, ready to be projected.

use super::lanes::*;
use glam::Vec3;
use std::ops::Range;

#[repr(C, align(64))]
#[derive(Clone, Copy)]
pub struct Chunk {
    /// By corner, axis and lane. Spare lanes have a copy of the first triangle.
    corners: [[[f32; 16]; 3]; 3],
    /// What a sample on each triangle records; zero for a spare lane.
    pub samples: [u32; 16],
    /// The lanes whose backs may be seen from anywhere.
    pub two_sided: u32,
    /// Those whose backs may be seen through one of [`Self::openings`].
    pub nearly_closed: u32,
    first_opening: u32,
    openings_end: u32,
    /// How many lanes are in use.
    length: u32,
}

/// From where the back of a triangle can be seen.
pub enum Back {
    Never,
    /// Among the scene's lids.
    Through(Range<u32>),
    Anywhere,
}

/// Triangles that follow one another. The first and last of their chunks may hold others too.
#[derive(Clone, Copy)]
pub struct ChunkSpan<'a> {
    pub chunks: &'a [Chunk],
    first_lanes: u32,
    last_lanes: u32,
}

impl<'a> ChunkSpan<'a> {
    pub fn new(all: &'a [Chunk], triangles: Range<usize>) -> Self {
        let chunks = if triangles.is_empty() { &[] } else { &all[triangles.start / 16..triangles.end.div_ceil(16)] };
        let spare = triangles.end.next_multiple_of(16) - triangles.end;
        Self { chunks, first_lanes: ALL_LANES << (triangles.start % 16), last_lanes: ALL_LANES >> spare }
    }

    /// Those that it has of its chunk number `index`.
    #[inline(always)]
    pub fn lanes(&self, index: usize) -> u32 {
        let from_first = if index == 0 { self.first_lanes } else { ALL_LANES };
        from_first & if index + 1 == self.chunks.len() { self.last_lanes } else { ALL_LANES }
    }
}

impl Chunk {
    /// Past this many, a chunk's backs are drawn without asking.
    const MOST_OPENINGS: u32 = 24;

    /// Adds a triangle to the last of `chunks`, or to a new one.
    #[inline]
    pub fn push(chunks: &mut Vec<Self>, corners: [Vec3; 3], sample: u32, back: Back) {
        if chunks.last().is_none_or(|last| last.length == 16) {
            chunks.push(Self {
                corners: corners.map(|corner| corner.to_array().map(|coordinate| [coordinate; 16])),
                samples: [0; 16],
                two_sided: 0,
                nearly_closed: 0,
                first_opening: 0,
                openings_end: 0,
                length: 0,
            });
        }
        let Some(chunk) = chunks.last_mut() else { return };
        let lane = chunk.length as usize % 16;
        for ([x, y, z], corner) in chunk.corners.iter_mut().zip(corners) {
            [x[lane], y[lane], z[lane]] = corner.to_array();
        }
        chunk.samples[lane] = sample;
        match back {
            Back::Never => {}
            Back::Through(lids) => chunk.add_openings(lane, lids),
            Back::Anywhere => chunk.two_sided |= 1 << lane,
        }
        chunk.length += 1;
    }

    fn add_openings(&mut self, lane: usize, lids: Range<u32>) {
        let first = if self.nearly_closed == 0 { lids.start } else { self.first_opening.min(lids.start) };
        let end = self.openings_end.max(lids.end);
        if end - first > Self::MOST_OPENINGS {
            self.two_sided |= 1 << lane;
            return;
        }
        self.nearly_closed |= 1 << lane;
        self.first_opening = first;
        self.openings_end = end;
    }

    /// Among the scene's lids.
    #[inline(always)]
    pub fn openings(&self) -> Range<usize> {
        self.first_opening as usize..self.openings_end as usize
    }

    pub fn triangle(&self, lane: usize) -> [Vec3; 3] {
        self.corners.each_ref().map(|[x, y, z]| Vec3::new(x[lane], y[lane], z[lane]))
    }

    /// One corner of all sixteen.
    #[inline(always)]
    pub fn corner<S: Simd>(&self, simd: S, corner: usize) -> Vectors<S> {
        Vectors::load(simd, &self.corners[corner])
    }
}
