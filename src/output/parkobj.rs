//! A game object: a zip of `object.json` and `images.dat`.

use crate::error::{Problem, Result};
use crate::limits;
use std::io::{Cursor, Read, Write};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

pub const MANIFEST: &str = "object.json";
pub const IMAGES: &str = "images.dat";

/// The same bytes for the same content, on any machine and day.
pub fn encode(manifest: &[u8], images: &[u8], comment: &str) -> Vec<u8> {
    let zip = || -> ZipResult<Vec<u8>> {
        let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
        // Dithered pixels hardly repeat, so higher levels cost time and save little.
        let options = SimpleFileOptions::DEFAULT
            .compression_method(zip::CompressionMethod::Deflated)
            .compression_level(Some(2))
            .system(zip::System::Unix);
        for (name, content) in [(MANIFEST, manifest), (IMAGES, images)] {
            writer.start_file(name, options)?;
            writer.write_all(content)?;
        }
        writer.set_comment(comment)?;
        Ok(writer.finish()?.into_inner())
    };
    zip().expect("two entries zip into memory")
}

pub struct Archive<'a>(zip::ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self> {
        Ok(Self(
            zip::ZipArchive::new(Cursor::new(file))
                .map_err(|error| Problem::error(format!("this is not a .parkobj: {error}")))?,
        ))
    }

    pub fn comment(&self) -> &[u8] {
        self.0.comment()
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let bad = |cause: String| Problem::error(format!("cannot read `{name}` in it: {cause}"));
        let entry = self.0.by_name(name).map_err(|error| bad(error.to_string()))?;
        let (size, mut content) = (entry.size(), Vec::new());
        if size > limits::FILE_BYTES {
            return Err(bad(format!("it is larger than the limit of {} GB", limits::FILE_BYTES >> 30)).into());
        }
        entry.take(size + 1).read_to_end(&mut content).map_err(|error| bad(error.to_string()))?;
        Ok(content)
    }
}
