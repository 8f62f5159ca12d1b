//! Finds and reads the files that other files name.

mod find;
mod memo;
mod palette_file;

pub(crate) use find::{find, find_exported};
pub(crate) use memo::Memo;

use crate::error::{Problem, Result};
use crate::limits;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// A file's content.
pub(crate) struct Blob {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub digest: u128,
}

impl Blob {
    pub fn new(path: &Path, bytes: Vec<u8>) -> Self {
        Self { path: path.into(), digest: xxhash_rust::xxh3::xxh3_128(&bytes), bytes }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::read_at_most(path, limits::FILE_BYTES)
    }

    pub fn read_at_most(path: &Path, limit: u64) -> Result<Self> {
        let bad = |cause: String| Problem::error(format!("cannot read it: {cause}")).in_file(path);
        let metadata = path.metadata().map_err(|error| bad(error.to_string()))?;
        // A pipe or a device might never end.
        if !metadata.is_file() {
            return Err(bad("it is not a file".into()).into());
        }
        if metadata.len() > limit {
            return Err(bad(format!("it is larger than the limit of {} MB", limit >> 20)).into());
        }
        Ok(Self::new(path, std::fs::read(path).map_err(|error| bad(error.to_string()))?))
    }

    /// As UTF-8, or as its byte order mark says.
    pub fn text(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.bytes).0
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// As a picture, in any of the usual formats and depths.
    pub fn picture(&self) -> Result<image::RgbaImage> {
        let mut reader = image::ImageReader::new(std::io::Cursor::new(&self.bytes));
        // TGA is the one format with no signature.
        reader.set_format(
            image::guess_format(&self.bytes)
                .ok()
                .filter(|format| format.reading_enabled())
                .unwrap_or(image::ImageFormat::Tga),
        );
        let mut most = image::Limits::default();
        (most.max_image_width, most.max_image_height) = (Some(limits::TEXTURE_SIDE), Some(limits::TEXTURE_SIDE));
        most.max_alloc = Some(limits::FILE_BYTES);
        reader.limits(most);
        let fix = format!(
            "save it as PNG, JPEG, BMP, TGA, GIF, TIFF or WebP, at most {} pixels a side",
            limits::TEXTURE_SIDE
        );
        let picture = reader.decode().map_err(|error| {
            Problem::error(format!("cannot read this picture: {error}")).in_file(&self.path).with_fix(fix)
        })?;
        Ok(picture.into_rgba8())
    }
}

/// A path's ending, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
