//! Paths as they were written on other computers.

use super::Files;
use crate::error::Problem;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// Looks for `name` in each of `folders`, then in the current directory. Either slash separates
/// folders, and if nothing has the exact name, letter case and the spelling of accents are ignored.
pub(crate) fn find(files: &dyn Files, name: &str, folders: &[&Path]) -> Result<PathBuf, Problem> {
    WrittenPath::new(name).find_whole(files, folders)?.ok_or_else(|| not_found(name, folders))
}

/// As [`find`], for a path that a modelling program wrote. If it leads to nothing, it was on another computer or
/// the files have been moved, and its ever shorter tails are looked for in `folders`.
pub(crate) fn find_exported(files: &dyn Files, name: &str, folders: &[&Path]) -> Result<PathBuf, Problem> {
    let written = WrittenPath::new(name);
    match written.find_whole(files, folders)? {
        Some(path) => Ok(path),
        None => written.find_tail(files, folders)?.ok_or_else(|| not_found(name, folders)),
    }
}

fn not_found(name: &str, folders: &[&Path]) -> Problem {
    let beside = folders.first().copied().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let fix = format!("put it in `{}`, or correct the path", beside.display());
    Problem::error(format!("cannot find `{name}`")).with_fix(fix)
}

/// With forward slashes.
struct WrittenPath(String);

impl WrittenPath {
    fn new(name: &str) -> Self {
        Self(name.replace('\\', "/"))
    }

    fn is_on_network(&self) -> bool {
        self.0.starts_with("//")
    }

    fn is_absolute(&self) -> bool {
        self.0.starts_with('/') || self.0.get(1..2) == Some(":")
    }

    fn steps(&self) -> Vec<&str> {
        self.0.split('/').filter(|step| !matches!(*step, "" | ".")).collect()
    }

    fn find_whole(&self, files: &dyn Files, folders: &[&Path]) -> Result<Option<PathBuf>, Problem> {
        // Merely looking at a network share can send the user's credentials to it.
        if self.is_on_network() {
            return Ok(None);
        }
        let everywhere = [folders, &[Path::new("")]].concat();
        let exact = everywhere.iter().map(|folder| folder.join(&self.0)).find(|path| files.is_file(path));
        if exact.is_some() || self.is_absolute() {
            return Ok(exact);
        }
        walk_from_any(files, &everywhere, &self.steps())
    }

    fn find_tail(&self, files: &dyn Files, folders: &[&Path]) -> Result<Option<PathBuf>, Problem> {
        let steps = self.steps();
        let least_skipped = if self.is_on_network() { 0 } else { 1 };
        for skipped in least_skipped..steps.len() {
            let tail = &steps[skipped..];
            if !tail.contains(&"..")
                && let Some(path) = walk_from_any(files, folders, tail)?
            {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

fn walk_from_any(files: &dyn Files, folders: &[&Path], steps: &[&str]) -> Result<Option<PathBuf>, Problem> {
    folders.iter().find_map(|folder| walk(files, folder, steps).transpose()).transpose()
}

/// Follows `steps` from `folder`, taking for each the exact name, or else the only one that is alike.
fn walk(files: &dyn Files, folder: &Path, steps: &[&str]) -> Result<Option<PathBuf>, Problem> {
    let mut path = folder.to_path_buf();
    for &step in steps {
        let exact = path.join(step);
        if files.is_file(&exact) || files.is_folder(&exact) {
            path = exact;
            continue;
        }
        let mut matches = files.list(&path);
        matches.retain(|name| alike(step, &name.to_string_lossy()));
        matches.sort();
        match &matches[..] {
            [] => return Ok(None),
            [only] => path.push(only),
            [one, other, ..] => {
                let cause = format!("`{step}` could be `{}` or `{}`", one.display(), other.display());
                return Err(Problem::error(cause).with_fix("spell it exactly as the file is named"));
            }
        }
    }
    Ok(files.is_file(&path).then_some(path))
}

/// A character that was not UTF-8 in the naming file stands for any one outside ASCII.
fn alike(written: &str, actual: &str) -> bool {
    let folded = |name: &str| name.nfc().flat_map(char::to_lowercase).collect::<Vec<char>>();
    let written = folded(written);
    let actual = folded(actual);
    let agree = |(&written, &actual): (&char, &char)| {
        written == actual || written == char::REPLACEMENT_CHARACTER && !actual.is_ascii()
    };
    written.len() == actual.len() && written.iter().zip(&actual).all(agree)
}
