//! Finds the configs under a folder, and never passes over a broken one in silence.

use super::found::Found;
use super::groups::join_groups;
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

/// Other programs' files have `extends` too, so it counts only beside one of these.
const SIGNS_WITH_EXTENDS: [&str; 4] = ["id", "model", "materials", "variants"];
const EXTENDS: &str = "extends";

/// Each object that `paths` name or hold, once, in a fixed order.
pub(crate) fn discover(paths: &[PathBuf]) -> Vec<Found> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(Found::new(path, Config::load_leniently(path)));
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
    drop_mere_bases(&mut found);
    let mut found: Vec<Found> = found.into_par_iter().flat_map_iter(Found::with_variants).collect();
    join_groups(&mut found);
    found
}

/// A file that others extend is an object itself only if it has an `id`.
fn drop_mere_bases(found: &mut Vec<Found>) {
    let configs = found.iter().filter_map(|entry| entry.config.as_ref().ok());
    let bases: HashSet<PathBuf> = configs.flat_map(|config| config.document().paths().split_off(1)).collect();
    let bases: HashSet<PathBuf> = bases.iter().map(|path| real_path(path)).collect();
    if bases.is_empty() {
        return;
    }
    let has_id = |entry: &Found| entry.config.as_ref().is_ok_and(|config| config.document().root.has("id"));
    found.retain(|entry| has_id(entry) || !bases.contains(&real_path(&entry.path)));
}

/// Whether a file is something that x7gpu builds from. Nobody means to have an output written over one.
pub(crate) fn is_source_file(path: &Path) -> bool {
    is_mesh_file(path)
        || Syntax::of(path) == Syntax::Yaml
        || Syntax::is_usual_name(path) && matches!(examine(path), Ok(Some(_)))
}

/// Turns configs that share an id into errors.
pub(super) fn refuse_shared_ids(found: &mut [Found]) {
    let mut holders = HashMap::<String, Vec<String>>::new();
    for entry in found.iter() {
        if let Ok(config) = &entry.config {
            holders.entry(folded_id(config.id())).or_default().push(entry.label());
        }
    }
    for entry in found {
        if let Ok(config) = &entry.config
            && let Some(other) = holders[&folded_id(config.id())].iter().find(|other| **other != entry.label())
        {
            let problem = Problem::error(format!("`{}` is also the id of {other}", config.id()));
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
        Ok(entry) => Some(Found::new(entry.path(), examine(entry.path()).transpose()?)),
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
    } else if has_signs(|key| document.root.has(key)) || is_named_as_one && document.root.has(EXTENDS) {
        Config::from_document(document).map(Some)
    } else if is_named_as_one {
        let problem = Problem::error("this is named as a config, but has no `meshes` or `kind`").in_file(path);
        Err(problem.with_fix("add them, or rename it").into())
    } else {
        Ok(None)
    }
}

fn has_signs(has_key: impl Fn(&str) -> bool) -> bool {
    SIGNS.into_iter().any(&has_key) || has_key(EXTENDS) && SIGNS_WITH_EXTENDS.into_iter().any(&has_key)
}

/// Rules files out without building their tree, which has limits that data files need not keep to.
fn might_be_config(text: &str, syntax: Syntax, is_named_as_one: bool) -> bool {
    if !has_signs(|key| text.contains(key)) {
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
        Ok(members) => has_signs(|key| members.contains_key(key)),
        Err(_) => SIGNS.iter().any(|sign| text.contains(sign)) && serde_json::from_str::<IgnoredAny>(text).is_err(),
    }
}

/// A short file is parsed to find out. In a long one, a key of the top level begins a line.
fn yaml_might_have_sign(text: &str) -> bool {
    const SHORT: usize = 1 << 19;
    let begins_a_line = |key: &str| text.lines().any(|line| line.trim_start_matches(['"', '\'']).starts_with(key));
    let is_worth_parsing = text.len() <= SHORT && SIGNS.iter().any(|sign| text.contains(sign));
    is_worth_parsing || has_signs(begins_a_line) || text.lines().any(|line| line.starts_with(['{', '<']))
}
