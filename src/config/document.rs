//! A config's text and tree, kept so that later problems can be pointed at.

use super::tree::Node;
use super::{json, yaml};
use crate::error::{Error, Place, Problem, Result};
use crate::input::{Blob, extension};
use crate::limits;
use std::path::Path;

/// The language that a config is written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Syntax {
    /// With no comments.
    Json,
    /// With anchors and merge keys.
    Yaml,
}

impl Syntax {
    /// By a file's ending: JSON unless it says otherwise.
    pub(crate) fn of(path: &Path) -> Self {
        if matches!(extension(path).as_str(), "yaml" | "yml") { Self::Yaml } else { Self::Json }
    }

    /// Whether a file has the ending of either.
    pub(crate) fn is_usual_name(path: &Path) -> bool {
        Self::of(path) == Self::Yaml || extension(path) == "json"
    }
}

pub(crate) struct Document {
    pub file: Blob,
    pub syntax: Syntax,
    pub root: Node,
    /// Made up for a bare mesh, so it has no places to point at.
    is_implied: bool,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(Blob::read_at_most(path, limits::CONFIG_BYTES)?, Syntax::of(path))
    }

    pub fn parse(file: Blob, syntax: Syntax) -> Result<Self> {
        let parsed = match syntax {
            _ if file.bytes.len() as u64 > limits::CONFIG_BYTES => {
                Err(Problem::error(format!("it is larger than the limit of {} MB", limits::CONFIG_BYTES >> 20)))
            }
            Syntax::Json => json::parse(&file.text()),
            Syntax::Yaml => yaml::parse(&file.text()),
        };
        let root = parsed.map_err(|problem| problem.in_file(&file.path))?;
        Ok(Self { file, syntax, root, is_implied: false })
    }

    /// The config that a bare mesh stands for.
    pub fn for_mesh(path: &Path) -> Result<Self> {
        // Else the search for its name would go on to the current directory.
        if !Path::new(".").join(path).parent().is_some_and(Path::is_dir) {
            return Err(Problem::error("its folder does not exist").in_file(path).into());
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let text = serde_json::json!({ "meshes": [name] }).to_string();
        Ok(Self { is_implied: true, ..Self::parse(Blob::new(path, text.into()), Syntax::Json)? })
    }

    /// Gives a problem that has no file yet this one, and the place of its key.
    pub fn locate(&self, problem: Problem) -> Problem {
        if problem.file().is_some() {
            return problem;
        }
        let offset = if self.is_implied { None } else { problem.key().map(|key| self.root.offset_of(key)) };
        let problem = problem.in_file(&self.file.path);
        match offset {
            Some(offset) => problem.at(Place::at_byte(&self.file.text(), offset)),
            None => problem,
        }
    }

    pub fn locate_each(&self, problems: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
        problems.into_iter().map(|problem| self.locate(problem)).collect()
    }

    pub fn locate_error(&self, error: impl Into<Error>) -> Error {
        error.into().map_problems(|problem| self.locate(problem))
    }
}
