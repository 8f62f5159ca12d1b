//! Finds the configs under a folder, and never passes over a broken one in silence.

use crate::config::{Document, Syntax, folded_id};
use crate::error::{Problem, Result, system_cause};
use crate::input::Blob;
use crate::mesh::is_mesh_file;
use crate::pipeline::Config;
use rayon::prelude::*;
use serde::de::IgnoredAny;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// A config has one of these keys.
const SIGNS: [&str; 4] = ["meshes", "kind", "object_type", "ride_type"];
/// The game's own manifests have this one.
const MANIFEST_SIGN: &str = "objectType";

/// A config, or something that was meant as one.
pub(crate) struct Found {
    pub path: PathBuf,
    /// It may have errors of its own, which planning reports.
    pub config: Result<Config>,
}

impl Found {
    fn broken(path: &Path, problem: Problem) -> Self {
        Self { path: path.into(), config: Err(problem.in_file(path).into()) }
    }
}

/// Each config that `paths` name or hold, once, in a fixed order.
pub(crate) fn discover(paths: &[PathBuf]) -> Vec<Found> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(Found { path: path.clone(), config: Config::load_leniently(path) });
            continue;
        }
        let inside = search(path);
        if inside.is_empty() {
            let problem = Problem::error("no config is in this folder");
            found.push(Found::broken(path, problem.with_fix("name a mesh file, or start one with `x7gpu new`")));
        }
        found.extend(inside);
    }
    let mut seen = HashSet::new();
    found.retain(|entry| seen.insert(real_path(&entry.path)));
    found
}

/// Whether a file is something that x7gpu builds from. Nobody means to have an output written over one.
pub(crate) fn is_source_file(path: &Path) -> bool {
    is_mesh_file(path)
        || Syntax::of(path) == Syntax::Yaml
        || Syntax::is_usual_name(path) && matches!(examine(path), Ok(Some(_)))
}

/// Turns configs that share an id into errors.
pub(super) fn refuse_shared_ids(found: &mut [Found]) {
    let mut holders = HashMap::<String, Vec<PathBuf>>::new();
    for entry in found.iter() {
        if let Ok(config) = &entry.config {
            holders.entry(folded_id(config.id())).or_default().push(entry.path.clone());
        }
    }
    for entry in found {
        if let Ok(config) = &entry.config
            && let Some(other) = holders[&folded_id(config.id())].iter().find(|other| **other != entry.path)
        {
            let problem = Problem::error(format!("`{}` is also the id of {}", config.id(), other.display()));
            let problem = problem.at_key("id").with_fix("give each object its own `id`");
            entry.config = Err(config.document().locate_error(problem));
        }
    }
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn search(folder: &Path) -> Vec<Found> {
    // Links can lead to one folder by any number of ways.
    let mut visited = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && (!entry.file_type().is_dir() || visited.insert(real_path(entry.path())))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries: Vec<_> = walk.into_iter().filter_entry(is_wanted).collect();
    let look_at = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) if entry.file_type().is_dir() || !Syntax::is_usual_name(entry.path()) => None,
        Ok(entry) => Some(Found { config: examine(entry.path()).transpose()?, path: entry.into_path() }),
        Err(error) => unreadable(&error),
    };
    entries.into_par_iter().filter_map(look_at).collect()
}

/// A link back up leads nowhere new, and a dangling one matters only if it looks like a config.
fn unreadable(error: &walkdir::Error) -> Option<Found> {
    let path = error.path().filter(|path| path.exists() || Syntax::is_usual_name(path))?;
    Some(Found::broken(path, Problem::error(format!("cannot read it: {}", system_cause(error.io_error()?)))))
}

/// `None` for a file that is something else.
fn examine(path: &Path) -> Result<Option<Config>> {
    let file = Blob::read(path)?;
    let syntax = Syntax::of(path);
    let is_named_as_one = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("object"));
    if !might_be_config(&file.text(), syntax, is_named_as_one) {
        return Ok(None);
    }
    let document = Document::parse(file, syntax)?;
    if document.root.has(MANIFEST_SIGN) {
        Ok(None)
    } else if SIGNS.iter().any(|sign| document.root.has(sign)) {
        Config::from_document(document).map(Some)
    } else if is_named_as_one {
        let problem = Problem::error("this is named as a config, but has no `meshes` or `kind`").in_file(path);
        Err(problem.with_fix("add them, or rename it").into())
    } else {
        Ok(None)
    }
}

/// Rules files out without building their tree, which has limits that data files need not keep to.
fn might_be_config(text: &str, syntax: Syntax, is_named_as_one: bool) -> bool {
    if !SIGNS.iter().any(|sign| text.contains(sign)) {
        // The game allows comments in its own manifests, so one of those may not parse.
        return is_named_as_one && !text.contains(&format!("\"{MANIFEST_SIGN}\""));
    }
    is_named_as_one
        || match syntax {
            Syntax::Json => json_might_have_sign(text),
            Syntax::Yaml => yaml_might_have_sign(text),
        }
}

/// Whether it has one at its top level, or is too broken to tell.
fn json_might_have_sign(text: &str) -> bool {
    match serde_json::from_str::<HashMap<String, IgnoredAny>>(text) {
        Ok(members) => SIGNS.iter().any(|sign| members.contains_key(*sign)),
        Err(_) => serde_json::from_str::<IgnoredAny>(text).is_err(),
    }
}

/// A short file is parsed to find out. In a long one, a key of the top level begins a line.
fn yaml_might_have_sign(text: &str) -> bool {
    const SHORT: usize = 1 << 19;
    let is_sign = |line: &str| SIGNS.iter().any(|sign| line.trim_start_matches(['"', '\'']).starts_with(sign));
    text.len() <= SHORT || text.lines().any(|line| is_sign(line) || line.starts_with(['{', '<']))
}
