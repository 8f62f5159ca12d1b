//! The triangles of a batch, packed together. Over half of a dense model's face away or fall between the sample
//! points, and setting one up costs far more than moving it.

use super::planes::{BATCH, Row};
use crate::trace::lanes::*;

#[derive(bytemuck::Zeroable)]
pub struct Survivors {
    pub count: usize,
    /// By corner and axis.
    corners: [[Row<u32>; 3]; 3],
    pub samples: Row<u32>,
}

/// Writes the `wanted` lanes from `start` on. The row has room for all sixteen.
#[inline(always)]
fn append<S: Simd>(row: &mut Row<u32>, start: usize, values: Words<S>, wanted: Mask<S>, wanted_bits: u32) {
    let start = start % BATCH;
    if is_narrow::<S>() {
        let (low, high) = values.split();
        let (wanted_low, wanted_high) = values.simd.split_mask32x16(wanted);
        let middle = start + (wanted_bits as u8).count_ones() as usize;
        row.0[start..][..8].copy_from_slice(low.compress(wanted_low).as_array());
        row.0[middle..][..8].copy_from_slice(high.compress(wanted_high).as_array());
    } else {
        row.0[start..][..16].copy_from_slice(values.compress(wanted).as_array());
    }
}

impl Survivors {
    pub fn has_room_for_a_chunk(&self) -> bool {
        self.count + 16 <= BATCH
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, corners: &[Vectors<S>; 3], samples: Words<S>, wanted_bits: u32) {
        let wanted = mask(samples.simd, wanted_bits);
        let start = self.count;
        for ([x, y, z], corner) in self.corners.iter_mut().zip(corners) {
            append(x, start, corner.x.to_bits(), wanted, wanted_bits);
            append(y, start, corner.y.to_bits(), wanted, wanted_bits);
            append(z, start, corner.z.to_bits(), wanted, wanted_bits);
        }
        append(&mut self.samples, start, samples, wanted, wanted_bits);
        self.count += wanted_bits.count_ones() as usize;
    }

    #[inline(always)]
    pub fn corners<S: Simd>(&self, simd: S, chunk: usize) -> [Vectors<S>; 3] {
        [self.corner(simd, chunk, 0), self.corner(simd, chunk, 1), self.corner(simd, chunk, 2)]
    }

    #[inline(always)]
    fn corner<S: Simd>(&self, simd: S, chunk: usize, corner: usize) -> Vectors<S> {
        let [x, y, z] = &self.corners[corner];
        Vectors {
            x: Floats::from_bits(x.chunk(simd, chunk)),
            y: Floats::from_bits(y.chunk(simd, chunk)),
            z: Floats::from_bits(z.chunk(simd, chunk)),
        }
    }
}
