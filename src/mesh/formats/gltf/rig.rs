//! A glTF scene as a rig: its nodes, with their shapes, skins and materials.

use super::accessor::read_optional_vectors;
use super::animation::{check_key_count, read_animations};
use super::damage::item;
use super::document::Document;
use super::hierarchy::{Hierarchy, OrderedNode};
use super::material::{Images, read_material};
use super::shape::read_shape;
use crate::error::{Problem, Result};
use crate::mesh::format::Decoder;
use crate::mesh::rig::{Joint, LocalTransform, Rig, RigNode, Shape};
use crate::scene::{Material, Mesh};
use glam::{Mat4, Vec3};
use gltf::json::{self, Root};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

pub fn read_rig(document: &Document, images: &Images, decoder: &Decoder) -> Result<Rig> {
    let root = &document.root;
    check_key_count(root)?;
    let hierarchy = Hierarchy::of(root)?;
    let mut skins = Vec::new();
    for skin in &root.skins {
        skins.push(read_skin(document, skin, &hierarchy)?);
    }

    let mut shapes = Shapes { document, read: HashMap::new(), shown_triangles: 0 };
    let mut nodes = Vec::with_capacity(hierarchy.nodes.len());
    for &OrderedNode { node, parent, is_shown } in &hierarchy.nodes {
        nodes.push(RigNode {
            name: node.name.clone().unwrap_or_default(),
            parent,
            local: local_transform(node),
            matrix: node.matrix.as_ref().map(Mat4::from_cols_array),
            shape: if is_shown { shapes.of_node(node)? } else { None },
            skin: node.skin.map(|skin| item(&skins, skin).cloned()).transpose()?,
        });
    }

    let materials = read_materials(root, &shapes.used_materials(), images, decoder)?;
    let animations = read_animations(document, &hierarchy)?;
    Ok(Rig::new(nodes, materials, animations, decoder.options.conventions.mirror()))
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

/// The file's, and then one for primitives that have none. Those that are not used are plain, so that their textures
/// are neither decoded nor missed.
fn read_materials(root: &Root, is_used: &[bool], images: &Images, decoder: &Decoder) -> Result<Vec<Material>> {
    let mut materials = vec![Material::named(""); root.materials.len() + 1];
    for (index, material) in root.materials.iter().enumerate() {
        if is_used[index] {
            materials[index] = read_material(root, material, images, decoder)?;
        }
    }
    Ok(materials)
}

/// Reads a mesh once for all the nodes that show it alike.
struct Shapes<'a> {
    document: &'a Document,
    read: HashMap<ShapeKey<'a>, Arc<Shape>>,
    /// With a shape counted once for each node.
    shown_triangles: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct ShapeKey<'a> {
    mesh: usize,
    morph_weight_bits: &'a [u32],
}

impl<'a> Shapes<'a> {
    fn of_node(&mut self, node: &'a json::Node) -> Result<Option<Arc<Shape>>, Problem> {
        let Some(index) = node.mesh else { return Ok(None) };
        let mesh = item(&self.document.root.meshes, index)?;
        let morph_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let key = ShapeKey { mesh: index.value(), morph_weight_bits: bytemuck::cast_slice(morph_weights) };
        let shape = match self.read.entry(key) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Arc::new(read_shape(self.document, mesh, morph_weights)?)).clone(),
        };
        self.shown_triangles += shape.triangles.len();
        Mesh::check_count(self.shown_triangles)?;
        Ok(Some(shape))
    }

    /// For each material of [`read_materials`], whether a triangle has it.
    fn used_materials(&self) -> Vec<bool> {
        let mut is_used = vec![false; self.document.root.materials.len() + 1];
        for shape in self.read.values() {
            for triangle in &shape.triangles {
                is_used[triangle.material as usize] = true;
            }
        }
        is_used
    }
}
