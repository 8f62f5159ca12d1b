//! A config's text and tree, kept so that later problems can be pointed at.
//!
//! A config that extends others is one tree made from several files. Their texts are numbered as if they lay end to
//! end, so a node's offset tells which file it came from as well as where.

use super::tree::Node;
use super::{json, yaml};
use crate::error::{Error, Place, Problem, Result};
use crate::input::{Blob, extension};
use crate::limits;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) const VARIANTS_KEY: &str = "variants";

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
    /// The config's own, and then each that it extends, in turn.
    pub(super) sources: Vec<Source>,
    /// Of its own file.
    pub syntax: Syntax,
    pub root: Node,
    /// Which of its file's `variants` it is.
    pub variant: Option<Variant>,
    /// Made up for a bare mesh, so it has no places to point at.
    pub(super) is_implied: bool,
}

#[derive(Clone)]
pub(super) struct Source {
    pub file: Arc<Blob>,
    /// The offset of its first byte.
    pub start: usize,
}

#[derive(Clone, Hash)]
pub(crate) struct Variant {
    pub name: String,
    pub has_own_id: bool,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(Blob::read_at_most(path, limits::CONFIG_BYTES)?, Syntax::of(path))
    }

    pub fn parse(file: impl Into<Arc<Blob>>, syntax: Syntax) -> Result<Self> {
        let file = file.into();
        let parsed = match syntax {
            _ if file.bytes.len() as u64 > limits::CONFIG_BYTES => {
                Err(Problem::error(format!("it is larger than the limit of {} MB", limits::CONFIG_BYTES >> 20)))
            }
            Syntax::Json => json::parse(&file.text()),
            Syntax::Yaml => yaml::parse(&file.text()),
        };
        let root = parsed.map_err(|problem| problem.in_file(&file.path))?;
        Ok(Self { sources: vec![Source { file, start: 0 }], syntax, root, variant: None, is_implied: false })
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

    /// Its own.
    pub fn file(&self) -> &Blob {
        &self.sources[0].file
    }

    /// Its own first, and then those that it extends.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.sources.iter().map(|source| source.file.path.clone()).collect()
    }

    fn source_at(&self, offset: usize) -> &Source {
        &self.sources[self.sources.partition_point(|source| source.start <= offset) - 1]
    }

    /// The file that gives `key` its value.
    pub fn file_of(&self, key: &str) -> &Blob {
        if self.sources.len() == 1 { self.file() } else { &self.source_at(self.root.offset_of(key)).file }
    }

    /// Hashes what it says, and not how. So a comment, or another variant, makes nothing out of date.
    pub fn hash_meaning(&self, hasher: &mut impl Hasher) {
        let meant = self.root.members().iter().filter(|member| member.key != VARIANTS_KEY);
        for member in meant {
            (&member.key, member.node.to_json()).hash(hasher);
        }
        (self.syntax, &self.variant).hash(hasher);
    }

    /// Gives a problem that has no file yet the file and place of its key.
    pub fn locate(&self, problem: Problem) -> Problem {
        if problem.file().is_some() {
            return problem;
        }
        let key = match problem.key() {
            Some(key) if !self.is_implied => key,
            _ => return problem.in_file(&self.file().path),
        };
        let offset = self.root.offset_of(key);
        let Source { file, start } = self.source_at(offset);
        problem.in_file(&file.path).at(Place::at_byte(&file.text(), offset - start))
    }

    pub fn locate_each(&self, problems: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
        problems.into_iter().map(|problem| self.locate(problem)).collect()
    }

    pub fn locate_error(&self, error: impl Into<Error>) -> Error {
        error.into().map_problems(|problem| self.locate(problem))
    }
}
