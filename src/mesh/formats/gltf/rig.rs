//! A glTF scene's nodes, skins and animations.

use super::{GltfFile, damaged, item, valid};
use crate::error::{Problem, Result};
use crate::limits;
use crate::mesh::format::Decoder;
use crate::mesh::rig::{Animation, Channel, Interpolation, Local, Rig, RigNode, Shape};
use crate::scene::{Material, Mesh};
use glam::{Mat4, Vec3, Vec4};
use gltf::json::animation::{self, Property};
use gltf::json::{self};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

impl GltfFile {
    pub fn rig(&self, decoder: &Decoder) -> Result<Rig> {
        self.check_keys()?;
        let (order, shown) = self.hierarchy()?;
        let mut place = vec![0; order.len()];
        order.iter().enumerate().for_each(|(new, &(old, _))| place[old] = new);

        let skins = self.root.skins.iter().map(|skin| self.skin(skin, &place)).collect::<Result<Vec<_>, _>>()?;
        let (mut nodes, mut shapes, mut triangles) = (Vec::new(), HashMap::<_, Arc<Shape>>::new(), 0);
        for &(index, parent) in &order {
            let node = &self.root.nodes[index];
            let mut shape = None;
            if let Some(index) = node.mesh.filter(|_| shown[index]) {
                let mesh = item(&self.root.meshes, index)?;
                let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
                let key = (index.value(), bytemuck::cast_slice::<f32, u32>(weights));
                let own = shapes.get(&key).cloned().map_or_else(|| self.shape(mesh, weights).map(Arc::new), Ok)?;
                triangles += own.triangles.len();
                Mesh::check_count(triangles)?;
                shapes.insert(key, own.clone());
                shape = Some(own);
            }
            let vector = |value: Option<[f32; 3]>, default: Vec3| value.map_or(default, Vec3::from).extend(0.0);
            nodes.push(RigNode {
                name: node.name.clone().unwrap_or_default(),
                parent: parent.map(|parent| place[parent]),
                local: Local([
                    vector(node.translation, Vec3::ZERO),
                    node.rotation.map_or(Vec4::W, |turn| turn.0.into()),
                    vector(node.scale, Vec3::ONE),
                ]),
                matrix: node.matrix.as_ref().map(Mat4::from_cols_array),
                shape,
                skin: node.skin.map(|skin| item(&skins, skin).cloned()).transpose()?,
            });
        }

        let used: HashSet<u32> = shapes
            .values()
            .flat_map(|shape| shape.triangles.chunk_by(|a, b| a.material == b.material))
            .map(|run| run[0].material)
            .collect();
        let material = |(material, index)| {
            if used.contains(&index) { self.material(decoder, material) } else { Ok(Material::named("")) }
        };
        let materials = self
            .root
            .materials
            .iter()
            .zip(0..)
            .map(material)
            .chain([Ok(Material::named(""))])
            .collect::<Result<_>>()?;
        let animations = self
            .root
            .animations
            .iter()
            .enumerate()
            .map(|(index, own)| self.animation(index, own, &place))
            .collect::<Result<_, _>>()?;
        Ok(Rig {
            nodes,
            materials,
            animations,
            to_game: decoder.options.conventions.mirror(),
            rest_pose: Default::default(),
        })
    }

    /// Every node with its parent, parents first; and by its own index, whether it is in the scene.
    #[expect(clippy::type_complexity)]
    fn hierarchy(&self) -> Result<(Vec<(usize, Option<usize>)>, Vec<bool>), Problem> {
        let nodes = &self.root.nodes;
        let mut is_child = vec![false; nodes.len()];
        for &child in nodes.iter().flat_map(|node| node.children.iter().flatten()) {
            if *item(&is_child, child)? {
                return Err(damaged("a node has two parents"));
            }
            is_child[child.value()] = true;
        }
        let scene =
            self.root.scene.map(|index| item(&self.root.scenes, index)).transpose()?.or(self.root.scenes.first());
        let mut shown = vec![scene.is_none(); nodes.len()];
        for &root in scene.iter().flat_map(|scene| &scene.nodes) {
            item(nodes, root)?;
            shown[root.value()] = true;
        }
        let mut pending: Vec<_> =
            (0..nodes.len()).rev().filter(|&index| !is_child[index]).map(|index| (index, None)).collect();
        let mut order = Vec::new();
        while let Some((index, parent)) = pending.pop() {
            shown[index] |= parent.is_some_and(|parent: usize| shown[parent]);
            order.push((index, parent));
            pending.extend(nodes[index].children.iter().flatten().rev().map(|child| (child.value(), Some(index))));
        }
        if order.len() < nodes.len() { Err(damaged("a node is its own ancestor")) } else { Ok((order, shown)) }
    }

    fn skin(&self, skin: &json::Skin, place: &[usize]) -> Result<Arc<[(usize, Mat4)]>, Problem> {
        let unbind = skin.inverse_bind_matrices.map(|index| self.vectors::<16>(index)).transpose()?.unwrap_or_default();
        let joint = |(index, &joint)| {
            Ok((*item(place, joint)?, unbind.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array)))
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }

    /// Channels may share an accessor, so a small file can ask for any number of keys.
    fn check_keys(&self) -> Result<(), Problem> {
        let mut keys = 0u64;
        for own in &self.root.animations {
            for channel in &own.channels {
                let sampler = item(&own.samplers, channel.sampler)?;
                keys = keys.saturating_add(item(&self.root.accessors, sampler.output)?.count.0);
            }
        }
        if keys > limits::KEYS {
            let cause = format!("its animations have more than {} keys", limits::KEYS);
            return Err(Problem::error(cause).with_fix("export fewer animations"));
        }
        Ok(())
    }

    fn animation(&self, index: usize, own: &json::Animation, place: &[usize]) -> Result<Animation, Problem> {
        let mut animation = Animation {
            name: own.name.clone().unwrap_or_else(|| index.to_string()),
            channels: Vec::new(),
            morphs: false,
        };
        for channel in &own.channels {
            let (sampler, path) = (item(&own.samplers, channel.sampler)?, valid(&channel.target.path)?);
            let Some(property) =
                [Property::Translation, Property::Rotation, Property::Scale].iter().position(|&known| known == path)
            else {
                animation.morphs = true;
                continue;
            };
            let values: Vec<Vec4> = match path {
                Property::Rotation => self.vectors::<4>(sampler.output)?.into_iter().map(Vec4::from).collect(),
                _ => {
                    self.vectors::<3>(sampler.output)?.into_iter().map(|value| Vec3::from(value).extend(0.0)).collect()
                }
            };
            let (interpolation, per_key) = match valid(&sampler.interpolation)? {
                animation::Interpolation::Step => (Interpolation::Step, 1),
                animation::Interpolation::Linear => (Interpolation::Linear, 1),
                animation::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
            };
            let times = self.vectors::<1>(sampler.input)?.into_flattened();
            if times.is_empty() || !times.is_sorted() || values.len() != per_key * times.len() {
                return Err(damaged(format_args!(
                    "the keys of animation `{:.40}` do not match their times",
                    animation.name
                )));
            }
            animation.channels.push(Channel {
                node: *item(place, channel.target.node)?,
                property,
                interpolation,
                times,
                values,
            });
        }
        Ok(animation)
    }
}
