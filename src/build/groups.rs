//! What a run knows that one config does not: which objects name a group, and which ids are near misses.

use super::found::Found;
use crate::config::Node;
use crate::error::{Problem, Result};
use crate::format::parkobj::{Archive, MANIFEST};
use crate::input::Blob;
use crate::kinds::Kind;
use crate::pipeline::Config;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

const GROUP: &str = "scenery_group";
const ENTRIES: &str = "entries";
/// Two ids that differ by no more letters than this are nearly one.
const MOST_SLIPS: usize = 2;
/// Each id that is not in the run is compared with all that are. Past this many, they are other people's.
const MOST_STRANGERS: usize = 200;

/// Gives each group that has no `entries` the objects that name it, and warns of ids that look misspelt.
pub(super) fn join_groups(found: &mut [Found]) {
    let configs = || found.iter().filter_map(|entry| entry.config.as_ref().ok());
    let ids: BTreeSet<String> = configs().map(|config| config.id().into()).collect();
    let mut members = HashMap::<String, Vec<String>>::new();
    for config in configs() {
        if let Some(group) = config.document().root.get(GROUP).and_then(Node::text) {
            members.entry(group.into()).or_default().push(config.id().into());
        }
    }

    let mut near_misses = NearMisses { ids: &ids, known: HashMap::new() };
    for entry in found {
        let Ok(config) = &entry.config else { continue };
        entry.warnings = config.document().locate_each(near_misses.in_config(config));
        if !lacks_entries(config) {
            continue;
        }
        let entries: Vec<&str> = members.get(config.id()).into_iter().flatten().map(String::as_str).collect();
        if entries.is_empty() {
            let warning =
                Problem::warning("it has no `entries`, and no object of this run names it as its `scenery_group`");
            entry.warnings.push(config.document().locate(warning.with_fix("build it together with its objects")));
        } else {
            entry.config = Config::from_whole_document(config.document().with_list(ENTRIES, &entries));
        }
    }
}

/// Whether it is a group that has to find its entries. The other tools write an empty one.
fn lacks_entries(config: &Config) -> bool {
    config.kind() == Kind::SceneryGroup && !config.settings().for_peer && !config.document().root.has(ENTRIES)
}

/// A group that is built without its objects must not empty the `.parkobj` that was built with them.
pub(super) fn check_keeps_entries(config: &Config, output: &Path) -> Result<()> {
    if !lacks_entries(config) || !has_stored_entries(output).unwrap_or(false) {
        return Ok(());
    }
    let cause = format!("no object of this run names it, so `{}` would lose its entries", output.display());
    let problem = Problem::error(cause).with_fix("build it together with its objects, or write `entries: []`");
    Err(config.document().locate_error(problem))
}

/// `None` if there is no such file, or it cannot be read.
fn has_stored_entries(output: &Path) -> Option<bool> {
    let file = Blob::read(output).ok()?;
    let manifest = Archive::open(&file.bytes).ok()?.read(MANIFEST).ok()?;
    let manifest: serde_json::Value = serde_json::from_slice(&manifest).ok()?;
    Some(!manifest["properties"][ENTRIES].as_array()?.is_empty())
}

struct NearMisses<'a> {
    ids: &'a BTreeSet<String>,
    /// For each id that is not in the run, one that is and is nearly the same.
    known: HashMap<String, Option<&'a String>>,
}

impl NearMisses<'_> {
    fn in_config(&mut self, config: &Config) -> Vec<Problem> {
        let root = &config.document().root;
        let entries = root.get(ENTRIES).map_or(&[][..], Node::items).iter().enumerate();
        let entries = entries.map(|(index, node)| (format!("{ENTRIES}[{index}]"), node));
        let mut warnings = Vec::new();
        for (key, node) in entries.chain(root.get(GROUP).map(|node| (GROUP.into(), node))) {
            if let Some(id) = node.text()
                && let Some(meant) = self.nearest(id).filter(|&meant| meant != config.id())
            {
                let warning = Problem::warning(format!("no object of this run has the id `{id:.80}`"));
                warnings.push(warning.at_key(key).with_fix(format!("did you mean `{meant}`?")));
            }
        }
        warnings
    }

    fn nearest(&mut self, id: &str) -> Option<&String> {
        if self.ids.contains(id) || self.known.len() >= MOST_STRANGERS && !self.known.contains_key(id) {
            return None;
        }
        *self.known.entry(id.into()).or_insert_with(|| self.ids.iter().find(|other| is_slip(id, other)))
    }
}

/// Ids that differ only in their digits are members of a series.
fn is_slip(written: &str, actual: &str) -> bool {
    let letters = |id: &str| id.replace(|letter: char| letter.is_ascii_digit(), "");
    written.len().abs_diff(actual.len()) <= MOST_SLIPS
        && letters(written) != letters(actual)
        && strsim::osa_distance(&written.to_lowercase(), &actual.to_lowercase()) <= MOST_SLIPS
}
