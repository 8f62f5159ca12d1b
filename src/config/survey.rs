//! What all of a config's placements and pose lists will ask of its meshes.
//!
//! Blender has to be told that before anything is planned. Every kind spells these keys alike, wherever it has them, so
//! they are gathered from the tree.

use super::document::VARIANTS_KEY;
use super::tree::{Node, Value};

#[derive(Default)]
pub(crate) struct Survey {
    pub clips: Vec<String>,
    /// Those of the timeline that are asked for by number.
    pub frames: Vec<f32>,
    /// Of any placement; zero if none has one.
    pub largest_scale: f32,
}

/// These hold the author's own data, or other objects.
const FOREIGN: [&str; 3] = [VARIANTS_KEY, "properties", "tags"];

impl Survey {
    pub fn of(root: &Node) -> Self {
        let mut survey = Self::default();
        survey.visit(root);
        survey.clips.sort();
        survey.clips.dedup();
        survey.frames.sort_by(f32::total_cmp);
        survey.frames.dedup();
        survey
    }

    fn visit(&mut self, node: &Node) {
        if let Value::List(items) = &node.value {
            for item in items {
                self.visit(item);
            }
        }
        let under = |key: &str| node.get(key).map_or(&[][..], Node::items);
        if node.has("clip") {
            self.clips.extend(under("clip").iter().filter_map(Node::text).map(String::from));
            self.frames.extend(under("at").iter().chain(under("range")).filter_map(Node::number));
        }
        if node.has("mesh") || node.has("mesh_index") {
            self.largest_scale =
                under("scale").iter().filter_map(Node::number).map(f32::abs).fold(self.largest_scale, f32::max);
        }
        for member in node.members() {
            if !member.key.starts_with('_') && !FOREIGN.contains(&member.key.as_str()) {
                self.visit(&member.node);
            }
        }
    }
}
