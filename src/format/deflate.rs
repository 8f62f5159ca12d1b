//! Deflates on every core.

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use rayon::prelude::*;
use std::io::{self, Write};

/// Each piece starts knowing nothing of the last, which at this size costs 2% more bytes.
const PIECE_BYTES: usize = 128 << 10;

/// A deflate stream that lacks only its last block, which may be empty.
pub(super) struct OpenStream {
    pub bytes: Vec<u8>,
    /// Of what it holds.
    pub crc32: u32,
}

/// A flush ends a piece on a whole byte, so the pieces join into one stream. The bytes do not depend on the threads.
pub(super) fn deflate(content: &[u8], level: u32) -> io::Result<OpenStream> {
    let deflate_piece = |piece: &[u8]| {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(level));
        encoder.write_all(piece)?;
        encoder.flush_finish()
    };
    let pieces: Vec<Vec<u8>> = content.par_chunks(PIECE_BYTES).map(deflate_piece).collect::<io::Result<_>>()?;
    let mut crc = Crc::new();
    crc.update(content);
    Ok(OpenStream { bytes: pieces.concat(), crc32: crc.sum() })
}
