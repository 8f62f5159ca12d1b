//! Collects problems, so that all of a file's are reported at once.

use super::{Error, Problem, Result, Severity};

/// More than this many helps nobody, and locating each costs a pass over the file.
const MOST_OF_ONE_SEVERITY: usize = 100;

#[derive(Debug, Clone, Default)]
pub(crate) struct Problems {
    found: Vec<Problem>,
}

impl Problems {
    pub fn is_full(&self, severity: Severity) -> bool {
        self.found.iter().filter(|known| known.severity() == severity).count() >= MOST_OF_ONE_SEVERITY
    }

    /// Adds a problem, unless it repeats one or follows from one.
    pub fn push(&mut self, problem: Problem) {
        let is_old = self.found.iter().any(|known| *known == problem || follows_from(&problem, known));
        if !is_old && !self.is_full(problem.severity()) {
            self.found.push(problem);
        }
    }

    pub fn extend(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            self.push(problem);
        }
    }

    /// Adds an error about a config key, such as `vehicles[0].mass`.
    pub fn error(&mut self, key: impl Into<String>, cause: impl Into<String>, fix: impl Into<String>) {
        self.push(Problem::error(cause).at_key(key).with_fix(fix));
    }

    /// Adds a warning about a config key.
    pub fn warn(&mut self, key: impl Into<String>, cause: impl Into<String>, fix: impl Into<String>) {
        self.push(Problem::warning(cause).at_key(key).with_fix(fix));
    }

    /// Warns of a valid key that does nothing in the config that has it.
    pub fn no_effect(&mut self, key: impl Into<String>, reason: &str) {
        self.warn(key, format!("this has no effect: {reason}"), "remove it");
    }

    /// The value, or `None` with the error's problems noted.
    pub fn take<T>(&mut self, result: Result<T, impl Into<Error>>) -> Option<T> {
        result.map_err(|error| self.extend(error.into().problems())).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.found.iter().any(Problem::is_error)
    }

    pub fn into_vec(self) -> Vec<Problem> {
        self.found
    }

    /// The warnings; or, if there is an error, a failure that holds everything.
    pub fn into_warnings(self) -> Result<Vec<Problem>> {
        if self.has_errors() { Err(Error::Input(self.found)) } else { Ok(self.found) }
    }
}

/// A key with an error is given a stand-in value, so a later problem at or under that key is only about the stand-in.
fn follows_from(later: &Problem, earlier: &Problem) -> bool {
    let (Some(outer), Some(inner)) = (earlier.key(), later.key()) else { return false };
    let is_within = inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
    earlier.is_error() && is_within
}
