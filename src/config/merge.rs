//! Lays one tree over another, for `extends` and `variants`.

use super::tree::{Member, Node, Value};
use indexmap::IndexMap;

/// Where a mapping is: its members may need more than the usual rule.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Root,
    /// A mapping of names to meshes.
    Meshes,
    Other,
}

/// Mappings merge, and keep the base's order. Anything else is replaced, and a null takes a key away.
pub(super) fn merged(base: Node, over: Node) -> Node {
    merge(base, over, Level::Root)
}

fn merge(base: Node, over: Node, level: Level) -> Node {
    let offset = over.offset;
    let (old, new) = match (base.value, over.value) {
        (Value::Map(old), Value::Map(new)) => (old, new),
        (_, value) => return Node { value, offset },
    };
    // A place that is `None` has been taken away.
    let mut members: IndexMap<String, Option<Member>> =
        old.into_iter().map(|old| (old.key.clone(), Some(old))).collect();
    for new in new {
        let place = members.entry(new.key.clone()).or_default();
        *place = match place.take() {
            None => Some(new),
            Some(_) if new.node.is_null() => None,
            Some(old) => {
                let inner =
                    if level == Level::Root && new.key.ends_with("meshes") { Level::Meshes } else { Level::Other };
                let changes_a_mesh =
                    new.node.is_map() && (level == Level::Meshes || inner == Level::Meshes && is_change(&new.node));
                let old = if changes_a_mesh { spelt_out(old) } else { old.node };
                Some(Member { node: merge(old, new.node, inner), ..new })
            }
        };
    }
    Node { value: Value::Map(members.into_values().flatten().collect()), offset }
}

/// Whether `meshes` is given the keys of one mesh, and not names.
fn is_change(meshes: &Node) -> bool {
    meshes.members().iter().all(|member| super::meshes::CHANGES.contains(&member.key.as_str()))
}

/// A mesh that is only a file's name is short for `{file: name}`, and so can be given more keys.
fn spelt_out(mesh: Member) -> Node {
    if mesh.node.text().is_none() {
        return mesh.node;
    }
    let offset = mesh.node.offset;
    Node { value: Value::Map(vec![Member { key: "file".into(), ..mesh }]), offset }
}
