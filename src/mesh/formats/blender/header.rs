//! The outside of a `.blend`: its compression, its version, and its blocks.
//!
//! ```text
//!   before 5.0   "BLENDER" "-" "v" "304"             | code length address struct count | data | code …
//!   from 5.0     "BLENDER" "17" "-" "01" "v" "0500"  | code struct address length count | data | code …
//! ```
//!
//! `-` stands for addresses of eight bytes, and `_` for four. `v` is little-endian. From 5.0, `length` and `count` have
//! eight bytes; every other field has four.

use crate::error::Problem;
use crate::limits;
use flate2::read::GzDecoder;
use ruzstd::decoding::StreamingDecoder;
use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

const GZIP: &[u8] = &[0x1f, 0x8b];
const ZSTANDARD: &[u8] = &[0x28, 0xb5, 0x2f, 0xfd];

/// As much of the file as can be unpacked. Whether it is damaged is for Blender to say.
pub fn unpacked(file: &[u8]) -> Result<Cow<'_, [u8]>, Problem> {
    let mut bytes = Vec::new();
    let mut append = |stream: &mut dyn Read| {
        let room = (limits::FILE_BYTES + 1).saturating_sub(bytes.len() as u64);
        stream.take(room).read_to_end(&mut bytes).is_ok_and(|added| (added as u64) < room)
    };
    if file.starts_with(GZIP) {
        append(&mut GzDecoder::new(file));
    } else if file.starts_with(ZSTANDARD) {
        let mut rest = file;
        while StreamingDecoder::new(&mut rest).is_ok_and(|mut frame| append(&mut frame)) {}
    } else {
        return Ok(file.into());
    }
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(Problem::error(format!("it unpacks to more than the limit of {} MB", limits::FILE_BYTES >> 20)));
    }
    Ok(bytes.into())
}

pub struct Header {
    /// Of the Blender that saved it: 304 is 3.4.
    pub version: u32,
    bytes: usize,
    block_header_bytes: usize,
    /// Where in a block's header its length is.
    length_field: Range<usize>,
}

pub struct Block<'a> {
    pub code: &'a [u8],
    pub data: &'a [u8],
}

impl Header {
    /// `None` if it is of no form that is known here.
    pub fn of(file: &[u8]) -> Option<Self> {
        let number = |digits: &[u8]| str::from_utf8(digits).ok()?.parse().ok();
        let header = |bytes: usize, digits: usize, block_header_bytes, length_field| {
            let version = number(file.get(bytes - digits..bytes)?)?;
            Some(Self { version, bytes, block_header_bytes, length_field })
        };
        match file.strip_prefix(b"BLENDER")? {
            [b'_', b'v', ..] => header(12, 3, 20, 4..8),
            [b'-', b'v', ..] => header(12, 3, 24, 4..8),
            rest if rest.starts_with(b"17-01v") => header(17, 4, 32, 16..24),
            _ => None,
        }
    }

    /// They end where the file does, or is cut short.
    pub fn blocks<'a>(&self, file: &'a [u8]) -> impl Iterator<Item = Block<'a>> {
        let mut rest = &file[self.bytes..];
        std::iter::from_fn(move || {
            let header = rest.split_off(..self.block_header_bytes)?;
            let length =
                header[self.length_field.clone()].iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte));
            Some(Block { code: &header[..4], data: rest.split_off(..usize::try_from(length).ok()?)? })
        })
    }
}
