//! Many scenes in one set of arrays, so that one dispatch can draw them all.

use super::jobs::Job;
use crate::scene::Texture;
use crate::trace::bvh::{Bvh, BvhTriangle, Node};
use crate::trace::dedup::SceneAtRest;
use crate::trace::flat_scene::FlatScene;
use crate::trace::material::PackedMaterial;
use crate::trace::patches::Baking;
use crate::trace::simd::InstructionSet;
use crate::trace::surface::Surface;
use std::collections::HashMap;

/// A scene, ready to go into a pack.
pub struct BuiltScene {
    flat: FlatScene,
    bvh: Bvh,
}

impl BuiltScene {
    pub fn new(scene: &SceneAtRest) -> Self {
        let flat = FlatScene::new(scene, Baking::Upfront, InstructionSet::level_in_use());
        Self { bvh: Bvh::new(&flat), flat }
    }
}

/// A scene that is in a pack.
pub struct PackedScene {
    pub flat: FlatScene,
    /// With only the scene's fields filled in.
    pub job: Job,
}

#[derive(Default)]
pub struct Pack {
    pub scenes: Vec<PackedScene>,
    pub nodes: Vec<Node>,
    pub triangles: Vec<BvhTriangle>,
    pub surfaces: Vec<Surface>,
    pub materials: Vec<PackedMaterial>,
    /// And corner colours, which are encoded alike.
    pub texels: Vec<u32>,
    pub patches: u32,
    /// By the texture's digest. Scenes share their textures.
    first_texels: HashMap<u128, u32>,
}

impl Pack {
    /// The bytes in its largest array, if `scene` were added.
    pub fn largest_array_with(&self, BuiltScene { flat, bvh }: &BuiltScene) -> u64 {
        let textures =
            flat.textures.iter().flatten().flatten().filter(|texture| !self.first_texels.contains_key(&texture.digest));
        let new_texels: HashMap<u128, usize> = textures.map(|texture| (texture.digest, texture.texels.len())).collect();
        let sizes = [
            size_of::<Node>() * (self.nodes.len() + bvh.nodes.len()),
            size_of::<BvhTriangle>() * (self.triangles.len() + flat.len()),
            size_of::<Surface>() * (self.surfaces.len() + flat.len()),
            size_of::<PackedMaterial>() * (self.materials.len() + flat.materials.len()),
            size_of::<u32>() * (self.texels.len() + new_texels.values().sum::<usize>() + 3 * flat.colours.len()),
            size_of::<u32>() * (self.patches + flat.patches) as usize,
        ];
        sizes.into_iter().max().unwrap_or(0) as u64
    }

    pub fn add(&mut self, BuiltScene { flat, bvh }: BuiltScene) {
        let job = Job {
            first_node: self.nodes.len() as u32,
            first_triangle: self.triangles.len() as u32,
            first_surface: self.surfaces.len() as u32,
            first_material: self.materials.len() as u32,
            first_patch: self.patches,
            patch_count: flat.patches,
            drawn: flat.drawn() as u32,
            lift: flat.lift,
            first_colour: self.texels.len() as u32,
            flags: flat.flags,
            ..Job::default()
        };
        self.texels.extend(flat.colours.iter().flatten().map(|&colour| u32::from_le_bytes(colour)));
        self.nodes.extend(bvh.nodes);
        self.triangles.extend(bvh.triangles);
        self.surfaces.extend((0..flat.len() as u32).map(|triangle| *flat.surface(triangle)));
        for (mut material, textures) in flat.materials.iter().copied().zip(&flat.textures) {
            for (map, texture) in material.maps.iter_mut().zip(textures) {
                map.first_texel = texture.as_ref().map_or(0, |texture| self.first_texel_of(texture));
            }
            self.materials.push(material);
        }
        self.patches += flat.patches;
        self.scenes.push(PackedScene { flat, job });
    }

    fn first_texel_of(&mut self, texture: &Texture) -> u32 {
        *self.first_texels.entry(texture.digest).or_insert_with(|| {
            self.texels.extend_from_slice(&texture.texels);
            (self.texels.len() - texture.texels.len()) as u32
        })
    }
}
