//! Wavefront OBJ.

mod mtl;
mod statements;
mod tidy;

use crate::error::{Problem, Problems, Result};
use crate::input::Blob;
use crate::mesh::Conventions;
use crate::mesh::format::{Content, Decoder, MeshFile, Opener};
use crate::mesh::polygon::triangulate;
use crate::scene::{Material, Mesh, Triangle};
use bytemuck::cast_slice;
use glam::{Vec2, Vec3};
use mtl::{Definition, Library};
use statements::{locate, statements, unquoted};
use std::sync::Arc;
use tidy::{State, Tidied};

/// An OBJ file with the materials and textures that it uses, read but not parsed.
pub struct ObjFile {
    file: Arc<Blob>,
    library: Library,
}

pub fn open(path: &std::path::Path, opener: &mut Opener) -> Result<Box<dyn MeshFile>> {
    let file = opener.read(path)?;
    let mut libraries = std::collections::HashSet::new();
    let (text, mut library, mut problems, mut used) =
        (file.text(), Library::default(), Problems::default(), indexmap::IndexSet::new());
    // Both keywords have `mtl` in them. Skipping to it makes an unchanged model cheap to recognise.
    let mut line_end = 0;
    for at in memchr::memmem::find_iter(text.as_bytes(), "mtl") {
        if at < line_end {
            continue;
        }
        line_end = at + memchr::memchr2(b'\n', b'\r', &text.as_bytes()[at..]).unwrap_or(text.len() - at);
        let start = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |end| end + 1);
        let here = statements(&text[start..line_end]).next().and_then(|_| statements(&text[start..]).next());
        match here.as_ref().map(|statement| statement.split()) {
            Some(("usemtl", name)) => drop(used.insert(unquoted(name).to_owned())),
            Some(("mtllib", names)) if !names.is_empty() => {
                let paths = library_paths(names, &file, opener).map_err(|problem| locate(problem, &file, start));
                for path in problems.take(paths).unwrap_or_default() {
                    if libraries.insert(path.clone()) {
                        library.read(opener.read(&path)?, &mut problems);
                    }
                }
            }
            _ => {}
        }
    }
    used.iter().for_each(|name| library.fetch_textures(name, opener, file.folder(), &mut problems));
    problems.into_warnings()?;
    drop(text);
    Ok(Box::new(ObjFile { file, library }))
}

impl MeshFile for ObjFile {
    fn decode(&self, decoder: &mut Decoder) -> Result<Content> {
        let text = self.file.text();
        let located = |(problem, offset)| locate(problem, &self.file, offset);
        let mut tidied = Tidied::new(&text).map_err(located)?;
        decoder.warnings.extend(tidied.warnings.drain(..).map(located));
        let geometry = std::mem::take(&mut tidied.text);
        let parsed =
            tobj::load_obj_buf(&mut geometry.as_bytes(), &tobj::LoadOptions::default(), |_| Ok(Default::default()));
        drop(geometry);
        let finite = |mesh: &tobj::Mesh| mesh.positions.iter().chain(&mesh.texcoords).all(|value| value.is_finite());
        let Some(parsed) = parsed.ok().and_then(|(mut models, _)| models.pop()).map(|model| model.mesh).filter(finite)
        else {
            return Err(
                located(tidied.find_bad_number().unwrap_or((Problem::error("this is not an OBJ file"), 0))).into()
            );
        };

        let (mut materials, mut definitions) = (Vec::new(), Vec::new());
        for (index, (name, &offset)) in tidied.materials.iter().enumerate() {
            let definition = self.library.get(name);
            if definition.is_none()
                && !matches!(name.as_str(), "" | "None" | "(null)")
                && tidied.runs.iter().any(|run| run.0.material == Some(index))
            {
                let warning = Problem::warning(format!(
                    "no MTL file defines `{name}`, so it is plain grey and its keywords do nothing"
                ));
                decoder.warnings.push(located((warning.with_fix(format!("add `newmtl {name}`")), offset)));
            }
            let plain = || Material { name: name.clone(), ..Material::named("") };
            materials.push(
                definition.map(|definition| definition.material(name, decoder)).transpose()?.unwrap_or_else(plain),
            );
            definitions.push(definition);
        }
        materials.push(Material::named(""));
        Mesh::from_game_space(triangles(&parsed, &tidied.runs, &definitions, decoder.options.conventions), &materials)
            .map(Content::Mesh)
    }
}

/// `mtllib` names one file, which may have spaces in its name, or several.
fn library_paths(names: &str, obj: &Blob, opener: &Opener) -> Result<Vec<std::path::PathBuf>, Problem> {
    let find = |name: &str| opener.find(unquoted(name.trim_ascii()), &[obj.folder()]);
    let lower = names.to_ascii_lowercase();
    let mut ends: Vec<usize> =
        lower.match_indices(".mtl").map(|(at, _)| at + 4 + usize::from(lower[at + 4..].starts_with('"'))).collect();
    ends.retain(|&end| lower[end..].starts_with([' ', '\t']));
    ends.push(names.len());
    let several =
        || std::iter::once(&0).chain(&ends).zip(&ends).map(|(&start, &end)| find(&names[start..end])).collect();
    find(names).map(|path| vec![path]).or_else(|_| several())
}

/// In game space. A face with no material gets the one after `definitions`.
fn triangles(
    parsed: &tobj::Mesh,
    runs: &[(State, usize)],
    definitions: &[Option<&Definition>],
    conventions: Conventions,
) -> Vec<Triangle> {
    let (positions, normals, uvs): (&[Vec3], &[Vec3], &[Vec2]) =
        (cast_slice(&parsed.positions), cast_slice(&parsed.normals), cast_slice(&parsed.texcoords));
    let mut arities = parsed.face_arities.iter().map(|&arity| arity as usize);
    let (mut triangles, mut corners, mut first) = (Vec::with_capacity(parsed.indices.len() / 3), Vec::new(), 0);
    // Each vertex's area-weighted normal in each smoothing group, and the corners that are to have one.
    let (mut slots, mut sums, mut smoothed) = (foldhash::HashMap::default(), Vec::new(), Vec::new());

    for &(state, faces) in runs {
        let material = state.material.unwrap_or(definitions.len());
        let (scale, shift) =
            definitions.get(material).copied().flatten().map_or((Vec2::ONE, Vec2::ZERO), Definition::uv_transform);
        let group = if conventions == Conventions::X7 { 1 } else { state.smoothing };
        for _ in 0..faces {
            let face = first..first + arities.next().unwrap_or(3);
            first = face.end;
            corners.clear();
            corners.extend(parsed.indices[face.clone()].iter().map(|&index| positions[index as usize]));
            triangulate(&corners, |own| {
                let at = own.map(|corner| face.start + corner);
                let mut triangle = Triangle::flat(own.map(|corner| corners[corner]), material as u32);
                triangle.uvs = at.map(|at| {
                    let uv = if state.has_uvs { uvs[parsed.texcoord_indices[at] as usize] } else { Vec2::ZERO } * scale
                        + shift;
                    if conventions == Conventions::Standard { Vec2::new(uv.x, 1.0 - uv.y) } else { uv }
                });
                if state.has_normals {
                    let given = |corner: usize| normals[parsed.normal_indices[at[corner]] as usize].try_normalize();
                    triangle.normals = [0, 1, 2].map(|corner| given(corner).unwrap_or(triangle.normals[corner]));
                } else if group != 0 {
                    let own_slots = at.map(|at| {
                        let slot = *slots.entry((parsed.indices[at], group)).or_insert(sums.len() as u32);
                        sums.resize(slots.len(), Vec3::ZERO);
                        sums[slot as usize] += triangle.area_normal();
                        slot
                    });
                    smoothed.push((triangles.len() as u32, own_slots));
                }
                triangles.push(triangle);
            });
        }
    }
    for (index, slots) in smoothed {
        triangles[index as usize].normals = slots.map(|slot| sums[slot as usize].normalize_or_zero());
    }
    let to_game = Triangle::mapping(conventions.mirror().matrix, Vec3::ZERO);
    triangles.iter_mut().for_each(|triangle| *triangle = to_game(triangle));
    triangles
}
