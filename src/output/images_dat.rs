//! The game's sprite container, also known as G1.

use crate::error::{Problem, Result};
use crate::limits;
use crate::palette::Sprite;
use std::collections::HashMap;

pub use crate::palette::{Encoding, Entry};

const HEADER: usize = 8;
const ENTRY: usize = 16;
const RAW: u16 = 0x01;
const RUN_LENGTH: u16 = 0x04;
const PALETTE: u16 = 0x08;
const LAST_RUN: u8 = 0x80;
const LONGEST_RUN: usize = 127;

pub(crate) fn fits_runs(sprite: &Sprite) -> bool {
    // At worst a run takes three bytes for every two pixels, and a row five more.
    sprite.width() <= 256 && (2 * sprite.width() + 5) * sprite.height() < 1 << 16 || run_length(sprite).is_some()
}

/// `None` if a run or a row would start too far out.
fn run_length(sprite: &Sprite) -> Option<Vec<u8>> {
    if sprite.width() > 256 {
        return None;
    }
    let mut data = Vec::with_capacity(sprite.pixels().len() + 6 * sprite.height());
    data.resize(2 * sprite.height(), 0);
    for (y, row) in sprite.rows().enumerate() {
        let start = data.len();
        data[2 * y..][..2].copy_from_slice(&u16::try_from(start).ok()?.to_le_bytes());
        let (mut x, mut last) = (0, start);
        while let Some(gap) = row[x..].iter().position(|&index| index != 0) {
            x += gap;
            let length = row[x..].iter().take(LONGEST_RUN).take_while(|&&index| index != 0).count();
            last = data.len();
            data.extend([length as u8, x as u8]);
            data.extend_from_slice(&row[x..x + length]);
            x += length;
        }
        if data.len() == start {
            data.extend([0, 0]);
        }
        data[last] |= LAST_RUN;
    }
    Some(data)
}

/// The bytes of an `images.dat`. Equal images are stored once.
pub fn encode(entries: &[Entry]) -> Result<Vec<u8>> {
    let (mut file, mut stored) = (vec![0; HEADER + ENTRY * entries.len()], HashMap::with_capacity(entries.len()));
    let data_start = file.len();
    for (index, Entry { sprite, encoding }) in entries.iter().enumerate() {
        let (offset, flags) = *stored.entry((sprite.width(), sprite.pixels(), encoding)).or_insert_with(|| {
            let offset = file.len() - data_start;
            let runs = (*encoding == Encoding::RunLength).then(|| run_length(sprite)).flatten();
            file.extend_from_slice(runs.as_deref().unwrap_or(sprite.pixels()));
            (offset as u32, if runs.is_some() { RUN_LENGTH } else { RAW })
        });
        let fields = [
            offset as u16,
            (offset >> 16) as u16,
            sprite.width() as u16,
            sprite.height() as u16,
            sprite.x as u16,
            sprite.y as u16,
            flags,
            0,
        ];
        file[HEADER + ENTRY * index..][..ENTRY].copy_from_slice(fields.map(u16::to_le_bytes).as_flattened());
    }
    let size = u32::try_from(file.len() - data_start)
        .map_err(|_| Problem::error("the sprites exceed the 4 GB that images.dat can hold"))?;
    file[..HEADER].copy_from_slice([entries.len() as u32, size].map(u32::to_le_bytes).as_flattened());
    Ok(file)
}

/// Reads an `images.dat`, checking every offset and length. An entry that holds a palette, or has no size, gives a blank.
pub fn decode(file: &[u8]) -> Result<Vec<Entry>> {
    let cut_short = || Problem::error("this is not an images.dat, or it is cut short");
    let (count, rest) = file.split_first_chunk().ok_or_else(cut_short)?;
    let (size, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (table, data) =
        rest.split_at_checked(ENTRY.saturating_mul(u32::from_le_bytes(*count) as usize)).ok_or_else(cut_short)?;
    let data = data.get(..u32::from_le_bytes(*size) as usize).ok_or_else(cut_short)?;
    let table = table
        .as_chunks::<ENTRY>()
        .0
        .iter()
        .map(|entry| std::array::from_fn::<_, 8, _>(|i| u16::from_le_bytes([entry[2 * i], entry[2 * i + 1]])));
    check_size(table.len(), table.clone().map(|fields| f64::from(fields[2]) * f64::from(fields[3])).sum())?;
    let entry = |(index, [low, high, width, height, x, y, flags, _]): (usize, [u16; 8])| {
        let encoding = if flags & RUN_LENGTH != 0 { Encoding::RunLength } else { Encoding::Raw };
        let (width, height) = (usize::from(width), usize::from(height));
        if flags & PALETTE != 0 || width * height == 0 {
            return Ok(Entry { sprite: Sprite::blank(), encoding });
        }
        let pixels = data.get(usize::from(low) | usize::from(high) << 16..).and_then(|data| match encoding {
            Encoding::RunLength => unpack_runs(data, width, height),
            Encoding::Raw => data.get(..width * height).map(Vec::from),
        });
        let pixels = pixels
            .ok_or_else(|| Problem::error(format!("image {index} runs past its own size or the end of the file")))?;
        Ok(Entry { sprite: Sprite::new(x as i16, y as i16, width, pixels)?, encoding })
    };
    table.enumerate().map(entry).collect()
}

pub(crate) fn check_size(images: usize, pixels: f64) -> Result<(), Problem> {
    if images > limits::SPRITES || pixels > limits::PIXELS {
        return Err(Problem::error(format!(
            "more than {} images or {:.0e} pixels, which are the limits",
            limits::SPRITES,
            limits::PIXELS
        )));
    }
    Ok(())
}

fn unpack_runs(data: &[u8], width: usize, height: usize) -> Option<Vec<u8>> {
    let starts = data.get(..2 * height)?.as_chunks().0;
    let mut pixels = vec![0; width * height];
    for (row, start) in pixels.chunks_mut(width).zip(starts) {
        let mut runs = data.get(usize::from(u16::from_le_bytes(*start))..)?;
        // A row cannot have more runs than pixels.
        for spare in (0..=width).rev() {
            let (&[head, x], rest) = runs.split_first_chunk()?;
            let (run, rest) = rest.split_at_checked(usize::from(head & !LAST_RUN))?;
            row.get_mut(usize::from(x)..usize::from(x) + run.len())?.copy_from_slice(run);
            runs = rest;
            if head & LAST_RUN != 0 {
                break;
            }
            spare.checked_sub(1)?;
        }
    }
    Some(pixels)
}
