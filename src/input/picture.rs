//! Picture files, in any of the usual formats and depths.

use super::Blob;
use crate::error::{Problem, Result};
use crate::limits;
use image::{ImageError, ImageFormat, ImageReader, RgbaImage};
use std::collections::HashSet;
use std::io::Cursor;
use std::sync::Arc;

impl Blob {
    pub fn picture(&self) -> Result<RgbaImage> {
        let picture = self.picture_reader().decode().map_err(|error| self.unreadable_picture(&error))?;
        Ok(picture.into_rgba8())
    }

    /// Its width times its height, from its header alone; 0 if that cannot be read.
    pub fn pixel_count(&self) -> u64 {
        self.picture_reader().into_dimensions().map_or(0, |(width, height)| u64::from(width) * u64::from(height))
    }

    fn picture_reader(&self) -> ImageReader<Cursor<&[u8]>> {
        let mut reader = ImageReader::new(Cursor::new(self.bytes.as_slice()));
        let signed = image::guess_format(&self.bytes).ok().filter(|format| format.reading_enabled());
        // TGA is the one format with no signature.
        reader.set_format(signed.unwrap_or(ImageFormat::Tga));
        let mut most = image::Limits::default();
        most.max_image_width = Some(limits::TEXTURE_SIDE);
        most.max_image_height = Some(limits::TEXTURE_SIDE);
        most.max_alloc = Some(limits::FILE_BYTES);
        reader.limits(most);
        reader
    }

    fn unreadable_picture(&self, error: &ImageError) -> Problem {
        let cause = match error {
            ImageError::Limits(_) => "it is larger than the limit",
            _ => "it is damaged, cut short, or in a format that x7gpu does not read",
        };
        let side = limits::TEXTURE_SIDE;
        Problem::error(format!("cannot read this picture: {cause}"))
            .in_file(&self.path)
            .with_fix(format!("save it as PNG, JPEG, BMP, TGA, GIF, TIFF or WebP, at most {side} pixels a side"))
    }
}

/// Reads only the pictures' headers. A few small files can hold more pixels than there is memory.
pub(crate) fn check_pixel_count<'a>(pictures: impl IntoIterator<Item = &'a Arc<Blob>>) -> Result<(), Problem> {
    let mut seen = HashSet::new();
    let distinct = pictures.into_iter().filter(|picture| seen.insert(picture.digest));
    let pixels: u64 = distinct.map(|picture| picture.pixel_count()).sum();
    if pixels <= limits::TEXTURE_PIXELS {
        return Ok(());
    }
    let cause = format!("its textures have {pixels} pixels in all, and the limit is {}", limits::TEXTURE_PIXELS);
    Err(Problem::error(cause).with_fix("scale them down: a sprite shows few of their pixels"))
}
