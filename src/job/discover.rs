//! Finds the configs under a folder, and never passes over a broken one in silence.

use crate::config::{Config, Document};
use crate::error::{Problem, Result};
use crate::input::{Blob, extension};
use crate::limits;
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A config has one of these keys.
const SIGNS: [&str; 4] = ["meshes", "kind", "object_type", "ride_type"];

/// Each config that `paths` name or hold, once, in a fixed order.
pub(crate) fn discover(paths: &[PathBuf]) -> Vec<(PathBuf, Result<Config>)> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let mut own = if path.is_dir() { search(path) } else { vec![(path.clone(), Config::read(path))] };
        if own.is_empty() {
            let problem = Problem::error("no config is in this folder")
                .in_file(path)
                .with_fix("name a mesh file, or start one with `x7gpu new`");
            own.push((path.clone(), Err(problem.into())));
        }
        found.extend(
            own.into_iter().filter(|(path, _)| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()))),
        );
    }
    found
}

fn search(folder: &Path) -> Vec<(PathBuf, Result<Config>)> {
    let visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries: Vec<_> = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(visible)
        .collect();
    let might_be_config = |path: &Path| matches!(extension(path).as_str(), "json" | "yaml" | "yml");
    let examine = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        Ok(entry) if entry.file_type().is_dir() || !might_be_config(entry.path()) => None,
        Ok(entry) => Some((entry.path().into(), examine(entry.path()).transpose()?)),
        Err(error) => {
            // A link back up leads nowhere new, and a dangling one matters only if it looks like a config.
            let path = error
                .path()
                .filter(|path| error.loop_ancestor().is_none() && (path.exists() || might_be_config(path)))?;
            Some((
                path.into(),
                Err(Problem::error(format!("cannot read it: {}", error.io_error()?)).in_file(path).into()),
            ))
        }
    };
    entries.into_par_iter().filter_map(examine).collect()
}

fn examine(path: &Path) -> Result<Option<Config>> {
    let file = Blob::read(path)?;
    let named_as_one = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("object"));
    let text = file.text();
    let (has_sign, is_manifest) = (SIGNS.iter().any(|sign| text.contains(sign)), text.contains("\"objectType\""));
    drop(text);
    if !named_as_one && !has_sign {
        return Ok(None);
    }
    let document = match file.bytes.len() as u64 > limits::CONFIG_BYTES {
        true => Document::read(path),
        false => Document::parse(file),
    };
    let document = match document {
        // The game allows comments in its own manifests.
        Err(_) if is_manifest && !has_sign => return Ok(None),
        other => other?,
    };
    match (document.root.get("objectType"), SIGNS.iter().any(|sign| document.root.get(sign).is_some())) {
        (None, true) => Config::from_document(document).map(Some),
        (None, false) if named_as_one => {
            Err(Problem::error("this is named as a config, but has no `meshes` or `kind`")
                .in_file(path)
                .with_fix("add them, or rename it")
                .into())
        }
        _ => Ok(None),
    }
}
