//! Opens a scene and the files that it may use, and has Blender read it.

use super::header::{Header, unpacked};
use super::references::{paths_in_blend, paths_in_other};
use crate::error::{Problem, Result};
use crate::input::{Blob, Memo, extension};
use crate::mesh::blender::{Blender, Export, SceneFiles};
use crate::mesh::format::{Content, Decoder, MeshFile, Opener};
use crate::mesh::formats::gltf::GltfFile;
use crate::mesh::needs::{MeshNeeds, NodeChoice, Resolution};
use indexmap::{IndexMap, IndexSet};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const BLEND: &str = "blend";
/// These may be composed of other layers, which Blender does not tell of.
const OPEN_ENDED: [&str; 3] = ["usd", "usda", "usdc"];
/// In a `.blend`, a path that starts so is from the file's own folder.
const RELATIVE: &str = "//";

struct SceneFile {
    blender: Blender,
    files: SceneFiles,
    /// By all of the needs but the resolution: the first export that was made for them.
    exports: Memo<String, Export>,
}

pub fn open(path: &Path, opener: &mut Opener) -> Result<Box<dyn MeshFile>> {
    let scene = opener.read(path)?;
    let Contents { version, paths } = Contents::of(&scene)?;
    let mut files =
        SceneFiles { scene: scene.clone(), version, named: IndexMap::new(), are_on_disk: opener.is_on_disk() };
    let own_identity = opener.identity(path);
    let mut libraries_seen = HashSet::new();
    let mut pending = vec![(scene, paths)];
    while let Some((owner, paths)) = pending.pop() {
        for written in paths {
            // One that is missing or unreadable matters only if it is used, and Blender then says so.
            let Some(found) = find(&written, &owner, opener) else { continue };
            let identity = opener.identity(&found);
            if identity == own_identity {
                continue;
            }
            let Ok(file) = opener.read(&found) else { continue };
            if extension(&found) == BLEND && libraries_seen.insert(identity) {
                pending.push((file.clone(), Contents::of(&file)?.paths));
            }
            files.named.entry(written).or_insert(file);
        }
    }
    Ok(Box::new(SceneFile { blender: opener.blender().clone(), files, exports: Memo::default() }))
}

fn find(written: &str, owner: &Blob, opener: &Opener) -> Option<PathBuf> {
    let name = match written.strip_prefix(RELATIVE) {
        Some(relative) if extension(&owner.path) == BLEND => relative.trim_start_matches(['/', '\\']),
        _ => written.strip_prefix("file://").unwrap_or(written),
    };
    opener.find(name, &[owner.folder()]).ok()
}

/// What can be told of a file without Blender.
struct Contents {
    version: Option<u32>,
    paths: IndexSet<String>,
}

impl Contents {
    fn of(file: &Blob) -> Result<Self, Problem> {
        if extension(&file.path) != BLEND {
            return Ok(Self { version: None, paths: paths_in_other(&file.bytes) });
        }
        let bytes = unpacked(&file.bytes).map_err(|problem| problem.in_file(&file.path))?;
        let header = Header::of(&bytes);
        let paths = header.as_ref().map(|header| paths_in_blend(&bytes, header)).unwrap_or_default();
        Ok(Self { version: header.map(|header| header.version), paths })
    }
}

impl SceneFile {
    /// One with nothing baked serves every size that it is asked for at.
    fn export(&self, needs: &MeshNeeds) -> Result<Arc<Export>> {
        let run = || self.blender.export(&self.files, needs);
        let at_any_size = self.order(&MeshNeeds { resolution: Resolution::default(), ..needs.clone() });
        let first = self.exports.get(at_any_size, |export| export.glb.bytes.len(), run)?;
        if first.baked_for.is_none_or(|resolution| resolution == needs.resolution) {
            Ok(first)
        } else {
            run().map(Arc::new)
        }
    }
}

impl MeshFile for SceneFile {
    fn order(&self, needs: &MeshNeeds) -> String {
        format!("{needs:?}")
    }

    fn decode(&self, decoder: &mut Decoder) -> Result<Content> {
        let export = self.export(decoder.needs)?;
        let Export { glb, warnings, other_files, .. } = &*export;
        decoder.warnings.extend(warnings.iter().cloned());
        if !other_files.is_empty() || OPEN_ENDED.contains(&extension(&self.files.scene.path).as_str()) {
            decoder.unopened_inputs = Some(other_files.as_slice().into());
        }
        GltfFile::self_contained(glb)?.decode_with(&NodeChoice::default(), decoder)
    }
}
