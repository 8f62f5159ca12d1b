//! An output that is one file, named on the command line.

use crate::build::{Inputs, Replace, Writer, is_source_file};
use crate::error::{Problem, Result};
use crate::format::{atlas, seal, sprites};
use crate::input::extension;
use std::path::{Path, PathBuf};

/// What x7gpu writes, and other endings that promise a certain format. A picture's name must have its own; any other
/// file's may also have none, or one that is not here.
const KNOWN_ENDINGS: &str = "bmp dat gif html jpeg jpg json mp4 parkobj pdf png tga tif tiff webp zip";
const PICTURE_ENDINGS: [&str; 2] = ["png", "gif"];

pub struct SingleFile {
    pub path: PathBuf,
    writer: Writer,
}

impl SingleFile {
    /// Fails before any work is done if the file could not be written after it. `ending` is that of what `option`
    /// writes.
    pub fn new(option: &str, path: PathBuf, ending: &str, force: bool) -> Result<Self> {
        // With its value forgotten, an option takes the next path, which is a source. No `--force` means that.
        if is_source_file(&path) {
            let problem = Problem::error("this config or model would be overwritten").in_file(&path);
            return Err(problem.with_fix(format!("give `{option}` a file of its own to write")).into());
        }
        let given = extension(&path);
        if given != ending
            && (PICTURE_ENDINGS.contains(&ending) || KNOWN_ENDINGS.split(' ').any(|known| known == given))
        {
            let problem =
                Problem::error(format!("`{option}` writes only {} files", ending.to_uppercase())).in_file(&path);
            return Err(problem.with_fix(format!("end its name in .{ending}")).into());
        }
        if [sprites::NAME, atlas::INDEX].iter().any(|name| path.ends_with(name)) {
            let problem = Problem::error("this name is kept for an object's own list of images").in_file(&path);
            return Err(problem.with_fix(format!("give `{option}` another")).into());
        }
        let writer = Writer::new(Replace::forced(force));
        writer.check_file(&path, &|_| false)?;
        Ok(Self { path, writer })
    }

    /// Signs the content's seal, so that the next run knows the file for its own.
    pub fn write_signed(&self, content: Vec<u8>, inputs: &[impl AsRef<Path>]) -> Result<()> {
        self.write(&seal::sign(&self.path.file_name().unwrap_or_default().to_string_lossy(), content), inputs)
    }

    pub fn write(&self, content: &[u8], inputs: &[impl AsRef<Path>]) -> Result<()> {
        let inputs: Inputs = inputs.iter().collect();
        self.writer.write_file(&self.path, content, &|path| inputs.has(path))
    }
}
