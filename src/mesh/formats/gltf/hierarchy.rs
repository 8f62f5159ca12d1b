//! Puts a file's nodes, which may come in any order, in the depth-first order of a rig.

use super::damage::{damaged, item};
use super::extensions::{NODE_VISIBILITY, extension};
use crate::error::{MOST_SUGGESTED, Problem, suggest};
use crate::mesh::needs::NodeChoice;
use gltf::json::{Index, Node, Root};
use serde::Deserialize;

pub struct Hierarchy<'a> {
    /// In the rig's order.
    pub nodes: Vec<OrderedNode<'a>>,
    /// For each of the file's nodes, where it is in `nodes`.
    rig_indices: Vec<usize>,
}

pub struct OrderedNode<'a> {
    pub node: &'a Node,
    /// In the rig's order.
    pub parent: Option<usize>,
    /// Whether it is in the file's scene. One that is not may still be a joint.
    pub is_in_scene: bool,
    /// Whether neither it nor a node above it is switched off.
    pub is_visible: bool,
    /// Whether the config shows or hides it, or a node above it.
    forced: Option<bool>,
}

/// A node that the walk has yet to reach.
struct Pending {
    file_index: usize,
    parent: Option<usize>,
}

impl<'a> Hierarchy<'a> {
    pub fn of(root: &'a Root, choice: &NodeChoice) -> Result<Self, Problem> {
        check_names(root, choice)?;
        let parentless = parentless_nodes(root)?;
        let is_listed = listed_in_scene(root)?;
        let mut nodes: Vec<OrderedNode> = Vec::with_capacity(root.nodes.len());
        let mut rig_indices = vec![0; root.nodes.len()];
        // The stack is filled backwards, so that siblings keep their order.
        let mut stack: Vec<Pending> =
            parentless.into_iter().rev().map(|file_index| Pending { file_index, parent: None }).collect();
        while let Some(Pending { file_index, parent }) = stack.pop() {
            let node = &root.nodes[file_index];
            rig_indices[file_index] = nodes.len();
            for child in node.children.iter().flatten().rev() {
                stack.push(Pending { file_index: child.value(), parent: Some(nodes.len()) });
            }
            let above = parent.map(|parent| &nodes[parent]);
            let is_among = |names: &[String]| node.name.as_ref().is_some_and(|name| names.contains(name));
            let forced = match above.and_then(|above| above.forced) {
                _ if is_among(&choice.hide) => Some(false),
                None if is_among(&choice.show) => Some(true),
                inherited => inherited,
            };
            let is_in_scene = forced.is_some() || is_listed[file_index] || above.is_some_and(|above| above.is_in_scene);
            let is_visible = forced.unwrap_or(is_switched_on(node)? && above.is_none_or(|above| above.is_visible));
            nodes.push(OrderedNode { node, parent, is_in_scene, is_visible, forced });
        }
        // Each node of a cycle has its parent in the cycle, so the walk never gets there.
        if nodes.len() < root.nodes.len() {
            return Err(damaged("a node is its own ancestor"));
        }
        Ok(Self { nodes, rig_indices })
    }

    /// Of the nodes that have a mesh which is not drawn.
    pub fn hidden_names(&self) -> Vec<String> {
        let hidden =
            self.nodes.iter().filter(|each| each.node.mesh.is_some() && !(each.is_in_scene && each.is_visible));
        hidden.filter_map(|each| each.node.name.clone()).collect()
    }

    pub fn rig_index(&self, node: Index<Node>) -> Result<usize, Problem> {
        item(&self.rig_indices, node).copied()
    }
}

fn check_names(root: &Root, choice: &NodeChoice) -> Result<(), Problem> {
    let names = || root.nodes.iter().filter_map(|node| node.name.as_deref());
    match choice.show.iter().chain(&choice.hide).find(|wanted| !names().any(|name| name == *wanted)) {
        Some(unknown) => {
            let problem = Problem::error(format!("it has no node `{unknown:.60}` to show or hide"));
            Err(problem.with_fix(suggest(unknown, names().take(MOST_SUGGESTED))))
        }
        None => Ok(()),
    }
}

#[derive(Deserialize)]
struct NodeVisibility {
    visible: Option<bool>,
}

fn is_switched_on(node: &Node) -> Result<bool, Problem> {
    let extensions = node.extensions.as_ref().map(|extensions| &extensions.others);
    let visibility: Option<NodeVisibility> = extension(extensions, NODE_VISIBILITY)?;
    Ok(visibility.and_then(|visibility| visibility.visible).unwrap_or(true))
}

/// Checks every node's `children` on the way.
fn parentless_nodes(root: &Root) -> Result<Vec<usize>, Problem> {
    let mut has_parent = vec![false; root.nodes.len()];
    for node in &root.nodes {
        for &child in node.children.iter().flatten() {
            if *item(&has_parent, child)? {
                return Err(damaged("a node has two parents"));
            }
            has_parent[child.value()] = true;
        }
    }
    Ok((0..root.nodes.len()).filter(|&index| !has_parent[index]).collect())
}

/// For each node, whether the default scene lists it, or else the first. A file with no scene shows them all.
fn listed_in_scene(root: &Root) -> Result<Vec<bool>, Problem> {
    let scene = match root.scene {
        Some(index) => Some(item(&root.scenes, index)?),
        None => root.scenes.first(),
    };
    let Some(scene) = scene else { return Ok(vec![true; root.nodes.len()]) };
    let mut is_listed = vec![false; root.nodes.len()];
    for &node in &scene.nodes {
        item(&root.nodes, node)?;
        is_listed[node.value()] = true;
    }
    Ok(is_listed)
}
