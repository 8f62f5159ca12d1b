//! Why a whole job failed.

use super::Problem;
use std::path::{Path, PathBuf};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job failed.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong. Each problem says where and why; warnings may be among them.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Input(Vec<Problem>),
    /// An output could not be written. What was there before is untouched.
    #[error("{}: cannot write: {cause}", path.display())]
    Write {
        /// The output.
        path: PathBuf,
        /// What stood in the way.
        cause: String,
    },
    /// A backend could not start. `x7gpu backends` says how to get it.
    #[error("the {backend} backend is not available: {cause}")]
    Unavailable {
        /// The backend's name.
        backend: &'static str,
        /// What is missing.
        cause: String,
    },
    /// A backend failed part-way, and its picture was discarded. Another backend may succeed.
    #[error("the {backend} backend failed: {cause}")]
    Backend {
        /// The backend's name.
        backend: &'static str,
        /// What happened.
        cause: String,
    },
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    #[error("the render was cancelled")]
    Cancelled,
}

impl Error {
    /// The error as a list of problems.
    pub fn problems(&self) -> Vec<Problem> {
        match self {
            Self::Input(problems) => problems.clone(),
            other => vec![Problem::error(other.to_string())],
        }
    }

    /// Changes each problem of a bad input. Other errors are left alone.
    pub(crate) fn map_problems(self, change: impl FnMut(Problem) -> Problem) -> Self {
        match self {
            Self::Input(problems) => Self::Input(problems.into_iter().map(change).collect()),
            other => other,
        }
    }

    /// Names `file` in every problem that does not have one yet.
    pub(crate) fn in_file(self, file: &Path) -> Self {
        self.map_problems(|problem| problem.in_file(file))
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Input(vec![problem])
    }
}
