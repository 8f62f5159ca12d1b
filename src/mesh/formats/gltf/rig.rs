//! A glTF scene as a rig: its nodes, with their shapes, skins and materials.

use super::accessor::read_optional_vectors;
use super::animation::{check_key_count, read_animations};
use super::damage::item;
use super::document::Document;
use super::extensions::{TIMELINE, extension, warning_of_ignored};
use super::hierarchy::{Hierarchy, OrderedNode};
use super::instancing::read_instances;
use super::material_list::MaterialList;
use super::shape::read_shape;
use super::texture::Images;
use crate::error::{Problem, Result};
use crate::mesh::format::Decoder;
use crate::mesh::losses::Loss;
use crate::mesh::needs::NodeChoice;
use crate::mesh::rig::{Joint, LocalTransform, Rig, RigNode, Shape};
use crate::scene::Mesh;
use glam::{Mat4, Vec3};
use gltf::json;
use gltf::json::mesh::Mode;
use gltf::json::validation::Checked;
use std::collections::HashMap;
use std::sync::Arc;

pub fn read_rig(document: &Document, images: &Images, choice: &NodeChoice, decoder: &mut Decoder) -> Result<Rig> {
    let root = &document.root;
    check_key_count(root)?;
    decoder.warnings.extend(warning_of_ignored(root));
    let hierarchy = Hierarchy::of(root, choice)?;
    let mut skins = Vec::new();
    for skin in &root.skins {
        skins.push(read_skin(document, skin, &hierarchy)?);
    }

    let materials = MaterialList::new(root, images);
    let mut shapes = Shapes { document, materials, read: HashMap::new(), shown_triangles: 0 };
    let mut nodes = Vec::with_capacity(hierarchy.nodes.len());
    for &OrderedNode { node, parent, is_in_scene, is_visible, .. } in &hierarchy.nodes {
        if node.mesh.is_some() && !(is_in_scene && is_visible) {
            let why = if is_in_scene { "hidden" } else { "not in the scene" };
            decoder.leave_out(format!("the node `{:.60}` is {why}", label(node)));
        }
        nodes.push(RigNode {
            name: node.name.clone().unwrap_or_default(),
            parent,
            local: local_transform(node),
            matrix: node.matrix.as_ref().map(Mat4::from_cols_array),
            shape: if is_in_scene && is_visible { shapes.of_node(node, decoder)? } else { None },
            skin: node.skin.map(|skin| item(&skins, skin).cloned()).transpose()?,
        });
    }

    let animations = read_animations(document, &hierarchy)?;
    let mut rig = Rig::new(nodes, shapes.materials.finish(), animations, decoder.options.conventions.mirror());
    match extension(root.extensions.as_ref().map(|extensions| &extensions.others), TIMELINE)? {
        Some(timeline) => rig.set_timeline(timeline),
        None => rig.timeline.hidden = hierarchy.hidden_names(),
    }
    if let Some(frame) = choice.frame {
        rig = rig.resting_at(frame);
    }
    decoder.warnings.extend(choice.show.iter().filter_map(|name| rig.check_shown(name)));
    Ok(rig)
}

/// What messages call a node that has a mesh.
fn label(node: &json::Node) -> String {
    node.name.clone().unwrap_or_else(|| format!("of meshes[{}]", node.mesh.map_or(0, |mesh| mesh.value())))
}

fn local_transform(node: &json::Node) -> LocalTransform {
    let default = LocalTransform::IDENTITY;
    LocalTransform {
        translation: node.translation.map_or(default.translation, Vec3::from),
        rotation: node.rotation.map_or(default.rotation, |quaternion| quaternion.0.into()),
        scale: node.scale.map_or(default.scale, Vec3::from),
    }
}

fn read_skin(document: &Document, skin: &json::Skin, hierarchy: &Hierarchy) -> Result<Arc<[Joint]>, Problem> {
    let inverse_binds = read_optional_vectors::<16>(document, skin.inverse_bind_matrices)?;
    let mut joints = Vec::new();
    for (index, &node) in skin.joints.iter().enumerate() {
        let inverse_bind = inverse_binds.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
        joints.push(Joint { node: hierarchy.rig_index(node)?, inverse_bind });
    }
    Ok(joints.into())
}

/// Reads a mesh once for all the nodes that show it alike.
struct Shapes<'a> {
    document: &'a Document,
    materials: MaterialList<'a>,
    read: HashMap<ShapeKey<'a>, Arc<Shape>>,
    /// With a shape counted once for each node and instance.
    shown_triangles: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct ShapeKey<'a> {
    mesh: usize,
    morph_weight_bits: &'a [u32],
}

impl<'a> Shapes<'a> {
    fn of_node(&mut self, node: &'a json::Node, decoder: &mut Decoder) -> Result<Option<Arc<Shape>>> {
        let Some(index) = node.mesh else { return Ok(None) };
        let mesh = item(&self.document.root.meshes, index)?;
        let morph_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let key = ShapeKey { mesh: index.value(), morph_weight_bits: bytemuck::cast_slice(morph_weights) };
        let shape = match self.read.get(&key) {
            Some(known) => known.clone(),
            None => {
                note_points_and_lines(mesh, node, decoder);
                let shape = Arc::new(read_shape(self.document, mesh, morph_weights, &mut self.materials, decoder)?);
                self.read.insert(key, shape.clone());
                shape
            }
        };
        if shape.triangles.is_empty() {
            return Ok(None);
        }

        let instances = read_instances(self.document, node)?;
        self.shown_triangles += shape.triangles.len() * instances.as_ref().map_or(1, ExactSizeIterator::len);
        Mesh::check_count(self.shown_triangles)?;
        Ok(Some(match instances {
            Some(places) => Arc::new(shape.repeated(places)),
            None => shape,
        }))
    }
}

fn note_points_and_lines(mesh: &json::Mesh, node: &json::Node, decoder: &mut Decoder) {
    let has_no_area = |primitive: &json::mesh::Primitive| {
        matches!(primitive.mode, Checked::Valid(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip))
    };
    if mesh.primitives.iter().any(has_no_area) {
        decoder.losses.add(Loss::of_node("a set of points or lines", "give them thickness"), &label(node));
        decoder.leave_out(format!("the node `{:.60}` has points or lines", label(node)));
    }
}
