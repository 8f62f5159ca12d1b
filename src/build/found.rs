//! One object of a run.

use crate::error::{Problem, Result};
use crate::pipeline::Config;
use std::path::{Path, PathBuf};

/// A config or one of its variants, or something that was meant as one.
pub(crate) struct Found {
    pub path: PathBuf,
    pub variant: Option<String>,
    /// It may have errors of its own, which planning reports.
    pub config: Result<Config>,
    /// What only the rest of the run shows.
    pub warnings: Vec<Problem>,
}

impl Found {
    pub(super) fn new(path: &Path, config: Result<Config>) -> Self {
        Self { path: path.into(), variant: None, config, warnings: Vec::new() }
    }

    pub(super) fn broken(path: &Path, problem: Problem) -> Self {
        Self::new(path, Err(problem.in_file(path).into()))
    }

    /// What messages call it.
    pub fn label(&self) -> String {
        label(&self.path, self.variant.as_deref())
    }

    /// Itself, and then its variants.
    pub(super) fn with_variants(self) -> Vec<Self> {
        let variants = match self.config.as_ref().map(Config::variants_leniently) {
            Ok(Ok(variants)) => variants,
            Ok(Err(error)) => return vec![Self::new(&self.path, Err(error))],
            Err(_) => return vec![self],
        };
        let path = self.path.clone();
        let variants =
            variants.into_iter().map(|(name, config)| Self { variant: Some(name), ..Self::new(&path, config) });
        std::iter::once(self).chain(variants).collect()
    }
}

pub(crate) fn label(path: &Path, variant: Option<&str>) -> String {
    match variant {
        Some(name) => format!("{} ({name})", path.display()),
        None => path.display().to_string(),
    }
}
