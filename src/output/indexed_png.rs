//! PNGs that keep palette indices.

use crate::error::{Problem, Result};
use crate::limits;
use crate::palette::{Sprite, game_palette};
use std::io::Cursor;

/// An 8-bit PNG in the game's palette, with index 0 transparent. The offsets are not stored.
pub fn encode(sprite: &Sprite) -> Vec<u8> {
    encode_with(sprite.width(), sprite.pixels(), Some(game_palette()))
}

/// Rows of indices into `palette`, or of RGBA if there is none.
pub(crate) fn encode_with(width: usize, bytes: &[u8], palette: Option<&[[u8; 3]]>) -> Vec<u8> {
    let mut file = Vec::new();
    let height = bytes.len() / width / if palette.is_some() { 1 } else { 4 };
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(if palette.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgba });
    if let Some(palette) = palette {
        encoder.set_palette(palette.as_flattened());
        encoder.set_trns(&[0][..]);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    } else {
        encoder.set_compression(png::Compression::Fast);
    }
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(bytes))
        .expect("whole rows encode into memory");
    file
}

/// The indices of an 8-bit PNG in the game's palette, at offsets of zero. `None` for any other kind of file.
pub fn decode(file: &[u8]) -> Result<Option<Sprite>> {
    // Programs disagree on the entries outside this range, which are reserved or animated.
    const FIXED: std::ops::Range<usize> = 10..230;
    let Ok(mut reader) = png::Decoder::new(Cursor::new(file)).read_info() else { return Ok(None) };
    let info = reader.info();
    let fixed = info.palette.as_ref().and_then(|palette| palette.as_chunks().0.get(FIXED));
    if (info.color_type, info.bit_depth) != (png::ColorType::Indexed, png::BitDepth::Eight)
        || fixed != Some(&game_palette()[FIXED])
    {
        return Ok(None);
    }
    let (width, height) = info.size();
    if width.max(height) > limits::TEXTURE_SIDE {
        return Err(Problem::error(format!(
            "the picture is {width} x {height}, and the limit is {} a side",
            limits::TEXTURE_SIDE
        ))
        .into());
    }
    let mut pixels = vec![0; (width * height) as usize];
    reader.next_frame(&mut pixels).map_err(|error| Problem::error(format!("cannot read this PNG: {error}")))?;
    Sprite::new(0, 0, width as usize, pixels).map(Some)
}
