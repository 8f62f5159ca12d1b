//! Which kind a config is.

use super::row::Evidence;
use super::table::Kind;
use crate::config::Node;
use crate::error::{Problem, suggest};

/// The kind that it names; else the one that it looks most like, as another tool's config; else plain sprites.
pub(crate) fn infer_kind(root: &Node) -> Result<Kind, Problem> {
    let kinds = || Kind::ALL.iter().copied();
    if let Some(name) = given(root, "kind") {
        return kinds().find(|kind| kind.name() == name).ok_or_else(|| unknown("kind", name, kinds().map(Kind::name)));
    }
    let evidence = |kind: Kind| kind.row().peer.as_ref().map_or(Evidence::None, |peer| (peer.evidence)(root));
    let likeliest = kinds().max_by_key(|&kind| evidence(kind)).unwrap_or(Kind::Sprites);
    match (evidence(likeliest), given(root, "object_type")) {
        (Evidence::None | Evidence::Hint, Some(name)) => {
            let object_types = kinds().filter_map(|kind| Some(kind.row().object_type?.name));
            Err(unknown("object_type", name, object_types))
        }
        (Evidence::None, None) => Ok(Kind::Sprites),
        _ => Ok(likeliest),
    }
}

fn given<'a>(root: &'a Node, key: &str) -> Option<&'a str> {
    root.get(key).map(|node| node.text().unwrap_or_default())
}

fn unknown<'a>(key: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    Problem::error(format!("unknown value `{name:.40}`")).at_key(key).with_fix(suggest(name, known))
}
