//! PNGs that keep palette indices.

use crate::error::{Problem, Result};
use crate::limits;
use crate::palette::game_palette;
use crate::picture::Sprite;
use std::io::Cursor;
use std::ops::Range;

/// Programs disagree on the game's entries outside this range, which are reserved or animated.
const FIXED_ENTRIES: Range<usize> = 10..230;

/// An 8-bit PNG in the game's palette, with index 0 transparent. The offsets are not stored.
pub fn encode(sprite: &Sprite) -> Vec<u8> {
    encode_with(sprite.width(), sprite.pixels(), Some(game_palette()))
}

pub(crate) fn bytes_per_pixel(palette: Option<&[[u8; 3]]>) -> usize {
    if palette.is_some() { 1 } else { 4 }
}

/// Rows of indices into `palette`, or of RGBA if there is none.
pub(crate) fn encode_with(width: usize, bytes: &[u8], palette: Option<&[[u8; 3]]>) -> Vec<u8> {
    let mut file = Vec::new();
    let height = bytes.len() / (width * bytes_per_pixel(palette));
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    if let Some(palette) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.as_flattened());
        encoder.set_trns(&[0][..]);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    } else {
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
    }
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(bytes));
    written.expect("whole rows encode into memory");
    file
}

/// The indices of an 8-bit PNG in the game's palette, at offsets of zero. `None` for any other kind of file.
pub fn decode(file: &[u8]) -> Result<Option<Sprite>> {
    let Some(png) = IndexedPng::open(file) else { return Ok(None) };
    if png.palette.get(FIXED_ENTRIES) != Some(&game_palette()[FIXED_ENTRIES]) {
        return Ok(None);
    }
    png.indices().map(Some)
}

/// Whether encoding its indices gives this very file, as saving it in an editor would not.
pub(super) fn is_as_encoded_here(file: &[u8]) -> bool {
    let Some(png) = IndexedPng::open(file) else { return false };
    let palette = png.palette.clone();
    png.indices().is_ok_and(|sprite| encode_with(sprite.width(), sprite.pixels(), Some(&palette)) == file)
}

/// An 8-bit indexed PNG whose header has been read.
struct IndexedPng<'a> {
    reader: png::Reader<Cursor<&'a [u8]>>,
    palette: Vec<[u8; 3]>,
}

impl<'a> IndexedPng<'a> {
    fn open(file: &'a [u8]) -> Option<Self> {
        let reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
        let info = reader.info();
        let is_indexed = info.color_type == png::ColorType::Indexed && info.bit_depth == png::BitDepth::Eight;
        let palette = info.palette.as_ref()?.as_chunks().0.to_vec();
        is_indexed.then_some(Self { reader, palette })
    }

    fn indices(mut self) -> Result<Sprite> {
        let (width, height) = self.reader.info().size();
        let limit = limits::TEXTURE_SIDE;
        if width.max(height) > limit {
            return Err(
                Problem::error(format!("the picture is {width} x {height}, and the limit is {limit} a side")).into()
            );
        }
        let mut pixels = vec![0; (width * height) as usize];
        let damaged = |_| Problem::error("this PNG is damaged or cut short").with_fix("save it again");
        self.reader.next_frame(&mut pixels).map_err(damaged)?;
        Sprite::new(0, 0, width as usize, pixels)
    }
}
