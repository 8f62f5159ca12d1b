//! Lists that grow by the set bits of a mask, with no branch.
//!
//! A table has the positions of the bits of each byte. All eight of its items are copied, whatever the byte, and the
//! list then grows by as many as were meant.

use super::planes::BATCH;
use crate::trace::lanes::*;
use fearless_simd::u16x8;

/// Every place of a batch of windows.
const CAPACITY: usize = 16 * BATCH;

type Table = [[u16; 8]; 256];

/// For each byte, the `values` of its set bits.
const fn table(values: [u16; 8]) -> Table {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut rest = byte;
        let mut count = 0;
        while rest != 0 {
            table[byte][count] = values[rest.trailing_zeros() as usize];
            rest &= rest - 1;
            count += 1;
        }
        byte += 1;
    }
    table
}

static BITS: Table = table([0, 1, 2, 3, 4, 5, 6, 7]);
/// The first 2 x 2 places of two windows.
static CORNERS: Table = table([0, 1, 4, 5, 16, 17, 20, 21]);

/// Moves bit `i` to bit `4 i`.
#[inline(always)]
fn spread(lanes: u32) -> u64 {
    const OF_BYTE: [u32; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            table[byte] = table[byte / 2] << 4 | byte as u32 & 1;
            byte += 1;
        }
        table
    };
    u64::from(OF_BYTE[lanes as usize & 255]) | u64::from(OF_BYTE[lanes as usize >> 8 & 255]) << 32
}

/// An item is sixteen times the number of its mask, plus its bit.
#[derive(bytemuck::Zeroable)]
pub struct BitList {
    items: [u16; CAPACITY + 8],
    length: usize,
}

impl BitList {
    /// Leaves it empty.
    #[inline(always)]
    pub fn take(&mut self) -> &[u16] {
        &self.items[..std::mem::take(&mut self.length)]
    }

    /// Returns the new length.
    #[inline(always)]
    fn write<S: Simd>(&mut self, length: usize, table: &Table, byte: u8, first: u16x8<S>) -> usize {
        let items = u16x8::load_array_ref(first.simd, &table[usize::from(byte)]) + first;
        self.items[length % CAPACITY..][..8].copy_from_slice(items.as_array());
        length + byte.count_ones() as usize
    }

    /// Adds the sixteen bits of mask number `number`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, number: usize, mask: u32) {
        let first = u16x8::splat(simd, 16 * number as u16);
        let length = self.write(self.length, &BITS, mask as u8, first);
        self.length = self.write(length, &BITS, (mask >> 8) as u8, first + 8);
    }

    /// Adds places in the windows of a chunk's triangles. Each of the four `corners` has the triangles that visit it.
    #[inline(always)]
    pub fn add_corners<S: Simd>(&mut self, simd: S, chunk: usize, corners: [u32; 4]) {
        let places = spread(corners[0]) | spread(corners[1]) << 1 | spread(corners[2]) << 2 | spread(corners[3]) << 3;
        let mut first = u16x8::splat(simd, 16 * 16 * chunk as u16);
        let mut length = self.length;
        for byte in places.to_le_bytes() {
            length = self.write(length, &CORNERS, byte, first);
            first += 2 * 16;
        }
        self.length = length;
    }
}
