//! The game's sprite container, also known as G1. All numbers are little-endian.
//!
//! ```text
//!   header   count: u32, size of the data: u32
//!   table    for each image: offset into the data: u32, width, height: u16, x, y: i16, flags, unused: u16
//!   data     raw: an index for each pixel
//!            run-length: the start of each row: u16; then each row's runs, as length, column, indices
//! ```

use crate::error::{Problem, Result};
use crate::limits;
use crate::picture::Sprite;
use foldhash::{HashMap, HashMapExt};

pub use crate::product::{Encoding, Entry};

pub(crate) const NAME: &str = "images.dat";

const HEADER_BYTES: usize = 8;
const RECORD_BYTES: usize = 16;

/// A record's flags.
const RAW: u16 = 0x01;
const RUN_LENGTH: u16 = 0x04;
const PALETTE: u16 = 0x08;

/// In a run's length: it is the last of its row.
const LAST_RUN: u8 = 0x80;
const LONGEST_RUN: usize = 127;
/// A run's column is one byte.
const WIDEST_RUN_LENGTH: usize = 256;

/// One image's line of the table.
struct Record {
    offset: u32,
    width: u16,
    height: u16,
    x: i16,
    y: i16,
    flags: u16,
}

impl Record {
    fn to_bytes(&self) -> [u8; RECORD_BYTES] {
        let Self { offset, width, height, x, y, flags } = *self;
        let words = [offset as u16, (offset >> 16) as u16, width, height, x as u16, y as u16, flags, 0];
        bytemuck::cast(words.map(u16::to_le_bytes))
    }

    fn from_bytes(bytes: &[u8; RECORD_BYTES]) -> Self {
        let words: [[u8; 2]; 8] = bytemuck::cast(*bytes);
        let [low, high, width, height, x, y, flags, _unused] = words.map(u16::from_le_bytes);
        Self { offset: u32::from(low) | u32::from(high) << 16, width, height, x: x as i16, y: y as i16, flags }
    }
}

/// Whether a sprite is small enough to be stored as runs.
pub(crate) fn fits_runs(sprite: &Sprite) -> bool {
    // At worst a run takes three bytes for every two pixels, and a row five more.
    let most_bytes = (2 * sprite.width() + 5) * sprite.height();
    sprite.width() <= WIDEST_RUN_LENGTH && most_bytes <= u16::MAX.into() || pack_runs(sprite).is_some()
}

/// `None` if a run or a row would start too far out.
fn pack_runs(sprite: &Sprite) -> Option<Vec<u8>> {
    if sprite.width() > WIDEST_RUN_LENGTH {
        return None;
    }
    let mut data = Vec::with_capacity(sprite.pixels().len() + 6 * sprite.height());
    data.resize(2 * sprite.height(), 0);
    for (y, row) in sprite.rows().enumerate() {
        let row_start = data.len();
        data[2 * y..][..2].copy_from_slice(&u16::try_from(row_start).ok()?.to_le_bytes());
        let mut last_run = row_start;
        let mut x = 0;
        while let Some(gap) = row[x..].iter().position(|&index| index != 0) {
            x += gap;
            let length = row[x..].iter().take(LONGEST_RUN).take_while(|&&index| index != 0).count();
            last_run = data.len();
            data.extend([length as u8, x as u8]);
            data.extend_from_slice(&row[x..x + length]);
            x += length;
        }
        // An empty row has one run of no pixels.
        if data.len() == row_start {
            data.extend([0, 0]);
        }
        data[last_run] |= LAST_RUN;
    }
    Some(data)
}

/// The bytes of an `images.dat`. Equal images are stored once.
pub fn encode(entries: &[Entry]) -> Result<Vec<u8>> {
    let too_large = |_| Problem::error("the sprites exceed the 4 GB that images.dat can hold");
    let mut table = Vec::with_capacity(entries.len());
    let data_start = HEADER_BYTES + RECORD_BYTES * entries.len();
    let pixels: usize = entries.iter().map(|entry| entry.sprite.pixels().len()).sum();
    // The data goes straight into the file, and the header and table are filled in afterwards.
    let mut file = Vec::with_capacity(data_start + pixels.min(limits::PIXELS as usize));
    file.resize(data_start, 0);
    let mut stored = HashMap::with_capacity(entries.len());
    for Entry { sprite, encoding } in entries {
        let (offset, flags) = *stored.entry((sprite.width(), sprite.pixels(), encoding)).or_insert_with(|| {
            let runs = if *encoding == Encoding::RunLength { pack_runs(sprite) } else { None };
            let flags = if runs.is_some() { RUN_LENGTH } else { RAW };
            let offset = file.len() - data_start;
            file.extend_from_slice(runs.as_deref().unwrap_or(sprite.pixels()));
            (offset, flags)
        });
        let record = Record {
            offset: u32::try_from(offset).map_err(too_large)?,
            width: sprite.width() as u16,
            height: sprite.height() as u16,
            x: sprite.x,
            y: sprite.y,
            flags,
        };
        table.push(record.to_bytes());
    }

    let data_size = u32::try_from(file.len() - data_start).map_err(too_large)?;
    let header = [entries.len() as u32, data_size].map(u32::to_le_bytes);
    file[..HEADER_BYTES].copy_from_slice(header.as_flattened());
    file[HEADER_BYTES..data_start].copy_from_slice(table.as_flattened());
    Ok(file)
}

/// Reads an `images.dat`, checking every offset and length. An entry that holds a palette, or has no size, gives a blank.
pub fn decode(file: &[u8]) -> Result<Vec<Entry>> {
    let (table, data) = split(file).ok_or_else(|| Problem::error("this is not an images.dat, or it is cut short"))?;
    let records = || table.iter().map(Record::from_bytes);
    check_size(table.len(), records().map(|record| f64::from(record.width) * f64::from(record.height)).sum())?;
    records().enumerate().map(|(index, record)| decode_image(index, &record, data)).collect()
}

/// The table and the data.
fn split(file: &[u8]) -> Option<(&[[u8; RECORD_BYTES]], &[u8])> {
    let (count, rest) = file.split_first_chunk()?;
    let (data_size, rest) = rest.split_first_chunk()?;
    let (table, data) = rest.split_at_checked(RECORD_BYTES.saturating_mul(u32::from_le_bytes(*count) as usize))?;
    Some((table.as_chunks().0, data.get(..u32::from_le_bytes(*data_size) as usize)?))
}

fn decode_image(index: usize, record: &Record, data: &[u8]) -> Result<Entry> {
    let encoding = if record.flags & RUN_LENGTH != 0 { Encoding::RunLength } else { Encoding::Raw };
    let width = usize::from(record.width);
    let height = usize::from(record.height);
    if record.flags & PALETTE != 0 || width * height == 0 {
        return Ok(Entry { sprite: Sprite::blank(), encoding });
    }
    let pixels = data.get(record.offset as usize..).and_then(|data| match encoding {
        Encoding::RunLength => unpack_runs(data, width, height),
        Encoding::Raw => data.get(..width * height).map(Vec::from),
    });
    let overrun = || Problem::error(format!("image {index} runs past its own size or the end of the file"));
    Ok(Entry { sprite: Sprite::new(record.x, record.y, width, pixels.ok_or_else(overrun)?)?, encoding })
}

pub(crate) fn check_size(images: usize, pixels: f64) -> Result<(), Problem> {
    if images > limits::SPRITES || pixels > limits::PIXELS {
        let cause =
            format!("more than {} images or {:.0e} pixels, which are the limits", limits::SPRITES, limits::PIXELS);
        return Err(Problem::error(cause));
    }
    Ok(())
}

fn unpack_runs(data: &[u8], width: usize, height: usize) -> Option<Vec<u8>> {
    let row_starts = data.get(..2 * height)?.as_chunks().0;
    let mut pixels = vec![0; width * height];
    for (row, start) in pixels.chunks_mut(width).zip(row_starts) {
        unpack_row(data.get(usize::from(u16::from_le_bytes(*start))..)?, row)?;
    }
    Some(pixels)
}

fn unpack_row(mut runs: &[u8], row: &mut [u8]) -> Option<()> {
    // A row cannot have more runs than pixels.
    for _ in 0..=row.len() {
        let (&[length, column], rest) = runs.split_first_chunk()?;
        let (run, rest) = rest.split_at_checked(usize::from(length & !LAST_RUN))?;
        row.get_mut(usize::from(column)..)?.get_mut(..run.len())?.copy_from_slice(run);
        if length & LAST_RUN != 0 {
            return Some(());
        }
        runs = rest;
    }
    None
}

/// Whether encoding its images gives this very file. An `images.dat` has no room for a seal, so this is the only
/// sign that one with no stamp beside it was written here. Other tools store every image raw.
pub(super) fn is_as_encoded_here(file: &[u8]) -> bool {
    let Ok(entries) = decode(file) else { return false };
    let is_raw_by_choice = |entry: &Entry| entry.encoding == Encoding::Raw && pack_runs(&entry.sprite).is_some();
    !entries.iter().all(is_raw_by_choice) && encode(&entries).is_ok_and(|encoded| encoded == file)
}
