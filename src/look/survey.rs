//! The colours that an object's materials really have, whatever else is in their textures.

use crate::palette::ColourSample;
use crate::scene::{Material, Mesh, Triangle, VertexColours, decode_colour};
use glam::{Vec3, Vec4};
use indexmap::IndexMap;
use std::collections::HashMap;
use std::sync::Arc;
use xxhash_rust::xxh3::Xxh3;

/// From one material of one mesh.
const SAMPLES: usize = 128;
/// The frames of an animation are so many meshes with the same colours.
const MOST_MESHES: usize = 8;
/// The steps of Roberts's R2 sequence, which covers a square evenly however many points are taken.
const STEPS: [f32; 2] = [0.754_877_7, 0.569_840_3];

/// Materials that look alike are one, in whichever meshes they are. So none changes between an object's images.
#[derive(Default)]
pub struct Survey {
    /// By the digest of their appearance, and whether they are guests'.
    pub materials: IndexMap<(u128, bool), Surveyed>,
    /// For each material of a mesh, its place among those.
    pub places: HashMap<*const Mesh, Vec<usize>>,
}

pub struct Surveyed {
    pub material: Material,
    pub is_guests: bool,
    pub samples: Vec<ColourSample>,
    meshes_sampled: usize,
}

impl Survey {
    pub fn add(&mut self, mesh: &Arc<Mesh>, is_guest: bool) {
        if self.places.contains_key(&Arc::as_ptr(mesh)) {
            return;
        }
        let places: Vec<usize> = mesh.materials().iter().map(|material| self.place_of(material, is_guest)).collect();
        self.sample(mesh, &places);
        self.places.insert(Arc::as_ptr(mesh), places);
    }

    /// Its place, if it has been seen.
    pub fn find(&self, material: &Material) -> Option<usize> {
        let appearance = appearance(material);
        [false, true].into_iter().find_map(|is_guests| self.materials.get_index_of(&(appearance, is_guests)))
    }

    fn place_of(&mut self, material: &Material, is_guests: bool) -> usize {
        let entry = self.materials.entry((appearance(material), is_guests));
        let place = entry.index();
        entry.or_insert_with(|| {
            let plain = ColourSample { colour: unlit_colour(material, Vec3::ONE, Vec3::ONE), weight: 1.0 };
            let samples = if material.has_many_colours() { Vec::new() } else { vec![plain] };
            Surveyed { material: material.clone(), is_guests, samples, meshes_sampled: 0 }
        });
        place
    }

    fn sample(&mut self, mesh: &Mesh, places: &[usize]) {
        let is_wanted = |&place: &usize| {
            let Surveyed { material, meshes_sampled, .. } = &self.materials[place];
            material.has_many_colours() && *meshes_sampled < MOST_MESHES
        };
        let wanted: Vec<bool> = places.iter().map(is_wanted).collect();
        if !wanted.contains(&true) {
            return;
        }
        let mut faces: Vec<Vec<&Triangle>> = vec![Vec::new(); places.len()];
        for triangle in mesh.triangles().iter().filter(|triangle| wanted[triangle.material as usize]) {
            faces[triangle.material as usize].push(triangle);
        }
        for (faces, &place) in faces.iter().zip(places).filter(|(faces, _)| !faces.is_empty()) {
            let surveyed = &mut self.materials[place];
            surveyed.meshes_sampled += 1;
            surveyed.samples.extend((0..SAMPLES).filter_map(|number| sample(&surveyed.material, faces, number)));
        }
    }
}

fn appearance(material: &Material) -> u128 {
    let mut hasher = Xxh3::new();
    material.hash_appearance(&mut hasher);
    hasher.digest128()
}

/// The samples are spread evenly through the list of `faces`, and each counts for its face's area. A hole has none.
fn sample(material: &Material, faces: &[&Triangle], number: usize) -> Option<ColourSample> {
    let face = faces[number * faces.len() / SAMPLES];
    let [u, v] = STEPS.map(|step| (0.5 + step * number as f32).fract());
    let [u, v] = if u + v > 1.0 { [1.0 - u, 1.0 - v] } else { [u, v] };
    let uv = face.uvs[0] * (1.0 - u - v) + face.uvs[1] * u + face.uvs[2] * v;
    let mut surface = material.texture.as_ref().map_or(Vec4::ONE, |map| map.colour_at(uv));
    if surface.w < material.cutoff() {
        return None;
    }
    if material.vertex_colours != VertexColours::None {
        let [a, b, c] = face.colours.map(decode_colour);
        surface *= a * (1.0 - u - v) + b * u + c * v;
    }
    let glow = material.emission_texture.as_ref().map_or(Vec4::ONE, |map| map.colour_at(uv));
    let colour = unlit_colour(material, surface.truncate(), glow.truncate());
    Some(ColourSample { colour, weight: face.area_normal().length() * faces.len() as f32 })
}

/// What its ramp is chosen by, where its maps have these colours. The tracers work out the same for a pixel.
fn unlit_colour(material: &Material, surface: Vec3, glow: Vec3) -> Vec3 {
    let emission = if material.unlit { Vec3::ZERO } else { material.emission * glow };
    let colour = material.diffuse * material.brightness * surface + emission;
    colour / colour.max_element().max(1.0)
}

impl Surveyed {
    /// The largest channel of its diffuse colour, apart from `brightness`. The light parts of a texture count for more.
    pub fn level(&self) -> f32 {
        let Material { diffuse, brightness, .. } = self.material;
        if !self.material.has_many_colours() {
            return diffuse.max_element();
        }
        let mut light = 0.0;
        let mut light_squared = 0.0;
        for ColourSample { colour, weight } in &self.samples {
            light += weight * colour.max_element();
            light_squared += weight * colour.max_element().powi(2);
        }
        if light > 0.0 { light_squared / light / brightness.max(f32::EPSILON) } else { 0.0 }
    }
}
