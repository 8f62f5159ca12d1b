//! The materials that a file's primitives use. Others are never read, so their textures are neither decoded nor missed.

use super::damage::item;
use super::material::read_material;
use super::texture::Images;
use crate::error::Result;
use crate::mesh::format::Decoder;
use crate::mesh::shell::is_inside_out_shell;
use crate::scene::{Alpha, Material, Sides, Texture, Triangle, VertexColours};
use gltf::json::{self, Index, Root};
use indexmap::IndexMap;

pub struct MaterialList<'a> {
    root: &'a Root,
    images: &'a Images,
    used: IndexMap<Source, Used>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    InFile(usize),
    /// These two are for primitives that have none.
    Grey,
    VertexColours,
}

struct Used {
    material: Material,
    /// Whether every primitive that has it is an inside-out shell.
    is_only_on_shells: bool,
}

impl<'a> MaterialList<'a> {
    pub fn new(root: &'a Root, images: &'a Images) -> Self {
        Self { root, images, used: IndexMap::new() }
    }

    /// The number in the finished list of a primitive's material; `None` if it cannot be seen.
    pub fn number_of(
        &mut self,
        index: Option<Index<json::Material>>,
        has_colours: bool,
        decoder: &mut Decoder,
    ) -> Result<Option<u32>> {
        let source = match index {
            Some(index) => Source::InFile(index.value()),
            None if has_colours => Source::VertexColours,
            None => Source::Grey,
        };
        if !self.used.contains_key(&source) {
            let material = self.read(index, has_colours, decoder)?;
            self.used.insert(source, Used { material, is_only_on_shells: true });
        }
        let (number, _, used) = self.used.get_full(&source).expect("it was just added");
        Ok(decoder.shows(&used.material).then_some(number as u32))
    }

    fn read(&self, index: Option<Index<json::Material>>, has_colours: bool, decoder: &mut Decoder) -> Result<Material> {
        let Some(index) = index else {
            let grey = Material { sides: Sides::Front, alpha: Alpha::Ignored, ..Material::named("") };
            return Ok(if has_colours { grey.vertex_coloured() } else { grey });
        };
        let source = item(&self.root.materials, index)?;
        let label = source.name.clone().unwrap_or_else(|| format!("materials[{index}]"));
        read_material(self.root, source, &label, self.images, decoder)
    }

    /// Tells a material of the triangles of one primitive that has it. Colours that are all white cost nothing.
    pub fn note_use(&mut self, number: u32, triangles: &[Triangle]) {
        let Used { material, is_only_on_shells } = &mut self.used[number as usize];
        let mut colours = triangles.iter().flat_map(|triangle| &triangle.colours);
        let is_faded = |&[.., alpha]: &[u8; 4]| f32::from(alpha) / 255.0 < Texture::NEARLY_OPAQUE;
        if material.alpha != Alpha::Ignored && colours.clone().any(is_faded) {
            material.vertex_colours = VertexColours::Rgba;
        } else if colours.any(|colour| colour[..3] != Triangle::WHITE[..3]) {
            material.vertex_colours = material.vertex_colours.max(VertexColours::Rgb);
        }
        *is_only_on_shells = *is_only_on_shells && material.sides == Sides::Front && is_inside_out_shell(triangles);
    }

    pub fn finish(self) -> Vec<Material> {
        let finished = |Used { material, is_only_on_shells }| Material {
            casts_shadows: material.casts_shadows && !is_only_on_shells,
            ..material
        };
        self.used.into_values().map(finished).collect()
    }
}
