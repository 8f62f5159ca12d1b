//! One request to `x7gpu_scene`, and its answer.

use super::process::{Blender, export_failed};
use crate::error::{Problem, Result, Severity, system_cause};
use crate::input::Blob;
use crate::mesh::needs::{MeshNeeds, Resolution};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

macro_rules! package {
    ($($module:literal)+) => {
        &[$((concat!($module, ".py"), include_str!(concat!("x7gpu_scene/", $module, ".py")))),+]
    };
}

/// The name and text of each of its files.
const PACKAGE: &[(&str, &str)] = package! {
    "__init__" "arrays" "atlas" "bake" "bake_material" "bake_page" "clip_losses" "clip_movements" "clips"
    "cycles_values" "debian" "files" "geometry" "glb" "gltf_animations" "gltf_materials" "gltf_meshes" "gltf_nodes"
    "importers" "keyed_frames" "keyframes" "libraries" "lobes" "materials" "normal_maps" "object_values" "pictures"
    "placements" "png" "poses" "problems" "program" "reader" "render_graph" "request" "sampling" "scene_losses"
    "selection" "shader_inputs" "shader_losses" "skins" "sockets" "surface" "tints" "undo" "undrawn"
};
const PACKAGE_FOLDER: &str = "x7gpu_scene";
const REQUEST: &str = "request.json";
const REPORT: &str = "report.json";
const MODEL: &str = "model.glb";

/// A scene, and the files that it may use.
pub struct SceneFiles {
    pub scene: Arc<Blob>,
    /// Of the Blender that saved it, if that is known: 304 is 3.4.
    pub version: Option<u32>,
    /// By their paths as they are written in it, or in its libraries.
    pub named: IndexMap<String, Arc<Blob>>,
    /// If not, Blender is given copies.
    pub are_on_disk: bool,
}

pub struct Export {
    /// Under the scene's name.
    pub glb: Blob,
    pub warnings: Vec<Problem>,
    /// Those that Blender used, and that were not among the scene's files.
    pub other_files: Vec<PathBuf>,
    /// What its materials were baked for; `None` if none was, so that it serves at any size.
    pub baked_for: Option<Resolution>,
}

#[derive(Serialize)]
struct Request<'a> {
    file: PathBuf,
    files: IndexMap<&'a str, PathBuf>,
    #[serde(flatten)]
    needs: &'a MeshNeeds,
}

#[derive(Deserialize)]
struct Report {
    error: Option<Message>,
    warnings: Vec<Message>,
    used_files: Vec<PathBuf>,
    is_baked: bool,
    /// As in [`SceneFiles::version`].
    blender_version: u32,
}

#[derive(Deserialize)]
struct Message {
    cause: String,
    fix: String,
}

impl Message {
    fn into_problem(self, severity: Severity) -> Problem {
        Problem::new(severity, self.cause).with_fix(self.fix)
    }
}

impl Blender {
    pub(in crate::mesh) fn export(&self, files: &SceneFiles, needs: &MeshNeeds) -> Result<Export> {
        let scratch = tempfile::tempdir().map_err(cannot_prepare)?;
        let request = prepare(scratch.path(), files, needs).map_err(cannot_prepare)?;
        let report = self.run(scratch.path(), REPORT)?;
        let report: Report =
            serde_json::from_slice(&report.bytes).map_err(|_| export_failed("its report is cut short"))?;
        if let Some(error) = report.error {
            return Err(with_version_hint(error, files.version, report.blender_version).into());
        }

        let known: HashSet<PathBuf> =
            request.files.values().chain([&request.file]).filter_map(|path| path.canonicalize().ok()).collect();
        let is_other = |path: &PathBuf| !path.canonicalize().is_ok_and(|path| known.contains(&path));
        let glb =
            Blob::read(&scratch.path().join(MODEL)).map_err(|_| export_failed("its mesh is too large to read"))?;
        Ok(Export {
            glb: Blob { path: files.scene.path.clone(), ..glb },
            warnings: report.warnings.into_iter().map(|warning| warning.into_problem(Severity::Warning)).collect(),
            other_files: report.used_files.into_iter().filter(is_other).collect(),
            baked_for: report.is_baked.then_some(needs.resolution),
        })
    }
}

/// Writes the package and the request.
fn prepare<'a>(scratch: &Path, files: &'a SceneFiles, needs: &'a MeshNeeds) -> io::Result<Request<'a>> {
    let package = scratch.join(PACKAGE_FOLDER);
    fs::create_dir(&package)?;
    for (name, text) in PACKAGE {
        fs::write(package.join(name), text)?;
    }

    let mut copies = 0;
    let mut path_of = |file: &Blob| {
        if files.are_on_disk {
            return std::path::absolute(&file.path);
        }
        copies += 1;
        let folder = scratch.join(copies.to_string());
        let copy = folder.join(file.path.file_name().unwrap_or_default());
        fs::create_dir(folder)?;
        fs::write(&copy, &file.bytes).map(|()| copy)
    };
    let mut request = Request { file: path_of(&files.scene)?, files: IndexMap::new(), needs };
    for (written, file) in &files.named {
        request.files.insert(written, path_of(file)?);
    }
    fs::write(scratch.join(REQUEST), serde_json::to_vec(&request)?)?;
    Ok(request)
}

/// Whatever goes wrong with a file from a newer Blender, that is the likeliest cause.
fn with_version_hint(error: Message, saved_by: Option<u32>, read_by: u32) -> Problem {
    let Some(saved_by) = saved_by.filter(|&saved_by| saved_by > read_by) else {
        return error.into_problem(Severity::Error);
    };
    let [saved_by, read_by] = [saved_by, read_by].map(|version| format!("{}.{}", version / 100, version % 100));
    Problem::error(format!("it is from Blender {saved_by}, which is newer than this one, {read_by}: {}", error.cause))
        .with_fix(format!("name Blender {saved_by} or later with `--blender` or BLENDER_BIN"))
}

fn cannot_prepare(error: io::Error) -> Problem {
    export_failed(&format!("a temporary folder cannot be set up for it: {}", system_cause(&error)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_of_the_package_is_listed() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/mesh/blender/x7gpu_scene");
        for entry in fs::read_dir(folder).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            assert!(!name.ends_with(".py") || PACKAGE.iter().any(|(listed, _)| *listed == name), "{name}");
        }
    }
}
