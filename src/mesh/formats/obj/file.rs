//! Opens an OBJ file and all that it names, and decodes it.

use super::faces::{Faces, MaterialUse};
use super::library::Library;
use super::statements::{locate, statements_with, unquoted};
use crate::error::{Problem, Problems, Result};
use crate::input::Blob;
use crate::mesh::format::{Content, Decoder, MeshFile, Opener};
use crate::scene::{Material, Mesh};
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
        let mut materials = vec![Material::named("")];
        for (name, usage) in &faces.materials {
            materials.push(self.material(name, usage, decoder)?);
        }
        Mesh::from_game_space(faces.triangles, &materials).map(Content::Mesh)
    }
}

impl ObjFile {
    fn material(&self, name: &str, usage: &MaterialUse, decoder: &mut Decoder) -> Result<Material> {
        if let Some(definition) = self.library.get(name) {
            return definition.material(name, decoder);
        }
        if usage.has_faces && !NO_MATERIAL.contains(&name) {
            let cause = format!("no MTL file defines `{name}`, so it is plain grey and its keywords do nothing");
            let warning = Problem::warning(cause).with_fix(format!("add `newmtl {name}`"));
            decoder.warnings.push(locate(warning, &self.file, usage.offset));
        }
        Ok(Material { name: name.into(), ..Material::named("") })
    }
}
