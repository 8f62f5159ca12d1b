//! A config file's text and tree, kept so that later problems can be pointed at.

use super::tree::Node;
use crate::error::{Error, Place, Problem, Result};
use crate::input::{Blob, extension};
use crate::limits;
use std::path::Path;

pub(crate) struct Document {
    pub file: Blob,
    pub root: Node,
    /// Made up for a bare mesh, so it has no places to point at.
    implied: bool,
}

fn is_yaml(path: &Path) -> bool {
    matches!(extension(path).as_str(), "yaml" | "yml")
}

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(Blob::read_at_most(path, limits::CONFIG_BYTES)?)
    }

    pub fn parse(file: Blob) -> Result<Self> {
        let parse = if is_yaml(&file.path) { Node::from_yaml } else { Node::from_json };
        let root = parse(&file.text()).map_err(|problem| problem.in_file(&file.path))?;
        Ok(Self { file, root, implied: false })
    }

    pub fn for_mesh(path: &Path) -> Result<Self> {
        // Else the search for its name would go on to the current directory.
        if !Path::new(".").join(path).parent().is_some_and(Path::is_dir) {
            return Err(Problem::error("its folder does not exist").in_file(path).into());
        }
        let text =
            serde_json::json!({ "meshes": [path.file_name().unwrap_or_default().to_string_lossy()] }).to_string();
        Ok(Self { implied: true, ..Self::parse(Blob::new(path, text.into()))? })
    }

    pub fn is_yaml(&self) -> bool {
        is_yaml(&self.file.path)
    }

    /// Gives a problem that has no file yet this one, and the place of its key.
    pub fn locate(&self, problem: Problem) -> Problem {
        match problem.key().filter(|_| problem.file().is_none() && !self.implied) {
            Some(key) => {
                let place = Place::at_byte(&self.file.text(), self.root.offset_of(key));
                problem.at(place)
            }
            None => problem,
        }
        .in_file(&self.file.path)
    }

    pub fn locate_all(&self, error: Error) -> Error {
        match error {
            Error::Input(problems) => Error::Input(problems.into_iter().map(|problem| self.locate(problem)).collect()),
            other => other,
        }
    }
}
