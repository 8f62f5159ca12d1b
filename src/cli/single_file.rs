//! An output that is one file, named on the command line.

use crate::build::{Inputs, Replace, Writer, is_source_file};
use crate::error::{Problem, Result};
use crate::format::seal;
use crate::input::extension;
use std::path::{Path, PathBuf};

pub struct SingleFile {
    pub path: PathBuf,
    writer: Writer,
}

impl SingleFile {
    /// Fails before any work is done if the file could not be written after it. `endings` are those that the
    /// content of `option` may have; with none, any will do.
    pub fn new(option: &str, path: PathBuf, endings: &[&str], force: bool) -> Result<Self> {
        // With its value forgotten, an option takes the next path, which is a source. No `--force` means that.
        if is_source_file(&path) {
            let problem = Problem::error("this config or model would be overwritten").in_file(&path);
            return Err(problem.with_fix(format!("give `{option}` a file of its own to write")).into());
        }
        if let [usual, ..] = endings
            && !endings.contains(&extension(&path).as_str())
        {
            let problem =
                Problem::error(format!("`{option}` writes only {} files", usual.to_uppercase())).in_file(&path);
            return Err(problem.with_fix(format!("end its name in .{usual}")).into());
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
