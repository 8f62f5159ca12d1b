//! Paths as they were written on other computers.

use crate::error::Problem;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// Looks for `name` in each of `folders`, then in the current directory. Either slash separates
/// folders, and if nothing has the exact name, letter case and the spelling of accents are ignored.
pub(crate) fn find(name: &str, folders: &[&Path]) -> Result<PathBuf, Problem> {
    search(name, folders, false)
}

/// For a path that a modelling program wrote. If it leads outside the model's folder to nothing, it
/// was on another computer, and its ever shorter tails are looked for in `folders`.
pub(crate) fn find_exported(name: &str, folders: &[&Path]) -> Result<PathBuf, Problem> {
    search(name, folders, true)
}

fn search(name: &str, folders: &[&Path], exported: bool) -> Result<PathBuf, Problem> {
    let slashed = name.replace('\\', "/");
    // Merely looking at a network share can send the user's credentials to it.
    let on_network = slashed.starts_with("//");
    let absolute = slashed.starts_with('/') || slashed.get(1..2) == Some(":");
    let parts: Vec<&str> = slashed.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let everywhere = || folders.iter().copied().chain([Path::new("")]);

    if !on_network && let Some(path) = everywhere().map(|folder| folder.join(&slashed)).find(|path| path.is_file()) {
        return Ok(path);
    }
    let whole = everywhere().filter(|_| !absolute).map(|folder| (folder, &parts[..]));
    let foreign = exported && (absolute || parts.first() == Some(&".."));
    let tails = (usize::from(!on_network)..parts.len())
        .filter(|_| foreign)
        .map(|skip| &parts[skip..])
        .filter(|tail| !tail.contains(&".."));
    for (folder, parts) in whole.chain(tails.flat_map(|tail| folders.iter().map(move |folder| (*folder, tail)))) {
        if let Some(path) = walk(folder, parts)? {
            return Ok(path);
        }
    }
    let beside = folders.first().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(&Path::new(".")).display();
    Err(Problem::error(format!("cannot find `{name}`")).with_fix(format!("put it in `{beside}`, or correct the path")))
}

fn walk(folder: &Path, parts: &[&str]) -> Result<Option<PathBuf>, Problem> {
    let mut path = folder.to_path_buf();
    for &part in parts {
        if path.join(part).exists() {
            path.push(part);
            continue;
        }
        let entries = std::fs::read_dir(Path::new(".").join(&path)).into_iter().flatten().flatten();
        let mut matches: Vec<_> =
            entries.map(|entry| entry.file_name()).filter(|entry| alike(part, &entry.to_string_lossy())).collect();
        matches.sort();
        match &matches[..] {
            [] => return Ok(None),
            [only] => path.push(only),
            [one, other, ..] => {
                let cause = format!("`{part}` could be `{}` or `{}`", one.display(), other.display());
                return Err(Problem::error(cause).with_fix("spell it exactly as the file is named"));
            }
        }
    }
    Ok(path.is_file().then_some(path))
}

/// A character that was not UTF-8 in the naming file stands for any one outside ASCII.
fn alike(written: &str, actual: &str) -> bool {
    let fold = |name: &str| name.nfc().flat_map(char::to_lowercase).collect::<Vec<char>>();
    let (written, actual) = (fold(written), fold(actual));
    written.len() == actual.len()
        && written.iter().zip(&actual).all(|(&w, a)| w == *a || w == char::REPLACEMENT_CHARACTER && !a.is_ascii())
}
