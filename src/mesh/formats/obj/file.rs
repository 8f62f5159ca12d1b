//! Opens an OBJ file and all that it names, and decodes it.

use super::faces::{Faces, MaterialUse};
use super::library::Library;
use super::material::{FOR_STANDARD_ONLY, read_material};
use super::statements::{locate, statements_with, unquoted};
use crate::error::{Problem, Problems, Result};
use crate::input::Blob;
use crate::mesh::conventions::Conventions;
use crate::mesh::format::{Content, Decoder, MeshFile, Opener};
use crate::mesh::losses::Loss;
use crate::scene::{Material, Mesh, Triangle, VertexColours};
use indexmap::IndexSet;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What exporters write after `usemtl` for faces that have no material.
const NO_MATERIAL: [&str; 3] = ["", "None", "(null)"];
const LIBRARY_ENDING: &str = ".mtl";

/// An OBJ file with the materials and textures that it uses.
struct ObjFile {
    file: Arc<Blob>,
    library: Library,
}

pub fn open(path: &Path, opener: &mut Opener) -> Result<Box<dyn MeshFile>> {
    let file = opener.read(path)?;
    let library = read_library(&file, opener)?;
    Ok(Box::new(ObjFile { file, library }))
}

/// All the MTL files that `obj` names, with the textures of the materials that it uses.
fn read_library(obj: &Blob, opener: &mut Opener) -> Result<Library> {
    let mut library = Library::default();
    let mut problems = Problems::default();
    let mut paths_read = HashSet::new();
    let mut used_materials = IndexSet::new();
    // Skipping to what both keywords have in them makes an unchanged model cheap to recognise.
    for statement in statements_with(&obj.text(), "mtl") {
        let arguments = statement.arguments();
        if statement.keyword() == "usemtl" {
            used_materials.insert(unquoted(arguments).to_owned());
        } else if statement.keyword() == "mtllib" && !arguments.is_empty() {
            let paths = library_paths(arguments, obj, opener).map_err(|problem| locate(problem, obj, statement.offset));
            for path in problems.take(paths).unwrap_or_default() {
                if paths_read.insert(path.clone()) {
                    library.add_file(&opener.read(&path)?, &mut problems);
                }
            }
        }
    }
    for name in &used_materials {
        if let Some(definition) = library.get_mut(name) {
            definition.prepare(opener, obj.folder(), &mut problems);
        }
    }
    problems.into_warnings()?;
    Ok(library)
}

/// `mtllib` names one file, which may have spaces in its name, or several.
fn library_paths(names: &str, obj: &Blob, opener: &Opener) -> Result<Vec<PathBuf>, Problem> {
    let find = |name: &str| opener.find(unquoted(name.trim_ascii()), &[obj.folder()]);
    match find(names) {
        Ok(path) => Ok(vec![path]),
        Err(_) => split_library_names(names).into_iter().map(find).collect(),
    }
}

/// Splits after each `.mtl` or `.mtl"` that a blank follows.
fn split_library_names(names: &str) -> Vec<&str> {
    let mut split = Vec::new();
    let mut start = 0;
    for (at, _) in names.to_ascii_lowercase().match_indices(LIBRARY_ENDING) {
        let mut end = at + LIBRARY_ENDING.len();
        if names[end..].starts_with('"') {
            end += 1;
        }
        if names[end..].starts_with([' ', '\t']) {
            split.push(&names[start..end]);
            start = end;
        }
    }
    split.push(&names[start..]);
    split
}

impl MeshFile for ObjFile {
    fn decode(&self, decoder: &mut Decoder) -> Result<Content> {
        let faces = Faces::read(&self.file, &self.library, decoder.options.conventions)?;
        if let Some(offset) = faces.absent_uvs_offset {
            let warning = Problem::warning("faces name texture coordinates, but the file has none");
            let warning = warning.with_fix("export with UVs, if the model is textured");
            decoder.warnings.push(locate(warning, &self.file, offset));
        }
        if faces.has_points_or_lines {
            let warning = Problem::warning("its points and lines are not drawn");
            decoder.warnings.push(warning.with_fix("give them thickness, or delete them"));
            decoder.leave_out("it has only points or lines".into());
        }
        let mut materials = vec![Material::named("")];
        for (name, usage) in &faces.materials {
            materials.push(self.material(name, usage, decoder)?);
        }
        let mut triangles = faces.triangles;
        if faces.has_colours {
            self.add_vertex_colours(&mut materials, &mut triangles, decoder);
        }
        let is_shown: Vec<bool> = materials.iter().map(|material| decoder.shows(material)).collect();
        if is_shown.contains(&false) {
            triangles.retain(|triangle| is_shown[triangle.material as usize]);
        }
        Mesh::from_game_space(triangles, &materials).map(Content::Mesh)
    }
}

impl ObjFile {
    /// They stand in for the default grey, and give way to a colour that the material has.
    fn add_vertex_colours(&self, materials: &mut [Material], triangles: &mut [Triangle], decoder: &mut Decoder) {
        let mut is_painted = vec![false; materials.len()];
        for triangle in triangles.iter().filter(|triangle| triangle.colours != [Triangle::WHITE; 3]) {
            is_painted[triangle.material as usize] = true;
        }
        for (material, is_painted) in materials.iter_mut().zip(is_painted) {
            let values = self.library.get(&material.name).map(|definition| &definition.values);
            let has_own_colour = values.is_some_and(|values| values.diffuse.is_some() || values.diffuse_map.is_some());
            let is_standard = decoder.options.conventions == Conventions::Standard;
            if is_standard && !has_own_colour {
                *material = material.clone().vertex_coloured();
            } else if is_painted {
                let fix =
                    if is_standard { "take out its `Kd` and `map_Kd`, if they are wanted" } else { FOR_STANDARD_ONLY };
                let label = if material.name.is_empty() { "(none)" } else { &material.name };
                decoder.losses.add(Loss::of_material("a layer of vertex colours", fix), label);
            }
        }
        for triangle in triangles {
            if materials[triangle.material as usize].vertex_colours == VertexColours::None {
                triangle.colours = [Triangle::WHITE; 3];
            }
        }
    }

    fn material(&self, name: &str, usage: &MaterialUse, decoder: &mut Decoder) -> Result<Material> {
        if let Some(definition) = self.library.get(name) {
            return read_material(name, definition, decoder);
        }
        if usage.has_faces && !NO_MATERIAL.contains(&name) {
            let cause = format!("no MTL file defines `{name}`, so it is plain grey and its keywords do nothing");
            let warning = Problem::warning(cause).with_fix(format!("add `newmtl {name}`"));
            decoder.warnings.push(locate(warning, &self.file, usage.offset));
        }
        Ok(Material { name: name.into(), ..Material::named("") })
    }
}
