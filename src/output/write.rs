//! Writes files whole or not at all, and never over an input.

use crate::error::{Error, Problem, Result};
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A file to write.
pub struct Output {
    pub path: PathBuf,
    pub content: Vec<u8>,
}

/// Files that must not be replaced, by their real paths.
#[derive(Default)]
pub struct Protected(HashSet<PathBuf>);

impl<P: AsRef<Path>> FromIterator<P> for Protected {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> Self {
        Self(paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()).collect())
    }
}

impl Protected {
    pub fn check(&self, outputs: &[Output]) -> Result<()> {
        match outputs.iter().find(|output| output.path.canonicalize().is_ok_and(|real| self.0.contains(&real))) {
            Some(clash) => Err(Problem::error("this input would be overwritten")
                .in_file(&clash.path)
                .with_fix("choose another output with `-o`")
                .into()),
            None => Ok(()),
        }
    }
}

/// Writes every file under a temporary name beside its place, and only then renames them, in order.
/// So a full disk changes nothing, and a kill or a rival run leaves each file either old or new.
pub fn write_all(outputs: &[Output]) -> Result<()> {
    let failed = |path: &Path, error: std::io::Error| Error::Write { path: path.into(), cause: error.to_string() };
    let staged = outputs
        .iter()
        .map(|output| stage(output).map_err(|error| failed(&output.path, error)))
        .collect::<Result<Vec<_>>>()?;
    staged.into_iter().try_for_each(|(file, place)| file.persist(&place).map_err(|error| failed(&place, error.error)))
}

/// As [`write_all`], but only if none of the files exists.
pub fn write_new(outputs: &[Output], fix: &str) -> Result<()> {
    match outputs.iter().find(|output| output.path.symlink_metadata().is_ok()) {
        Some(taken) => {
            Err(Problem::error("this exists already, so nothing was written").in_file(&taken.path).with_fix(fix).into())
        }
        None => write_all(outputs),
    }
}

/// The written file, and the place to rename it to.
fn stage(output: &Output) -> std::io::Result<(tempfile::TempPath, PathBuf)> {
    // A rename would replace a device, a pipe or a link itself.
    if output.path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(std::io::Error::other("something that is not a plain file has this name"));
    }
    let place = if output.path.is_symlink() { output.path.canonicalize()? } else { output.path.clone() };
    let folder = place.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // The game scans for its own endings only, so it never sees one of these.
    let mut file = tempfile::Builder::new()
        .prefix(".x7gpu-")
        .suffix(".tmp")
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    file.as_file_mut().write_all(&output.content)?;
    Ok((file.into_temp_path(), place))
}

/// Writes one file, whole or not at all, unless it is one of `inputs`.
pub fn write_file(path: &Path, content: Vec<u8>, inputs: &[PathBuf]) -> Result<()> {
    let outputs = [Output { path: path.into(), content }];
    inputs.iter().collect::<Protected>().check(&outputs)?;
    write_all(&outputs)
}
