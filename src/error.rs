//! What can go wrong, and where.

use std::fmt;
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
        /// What the system said.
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
}

impl Error {
    /// The error as a list of problems.
    pub fn problems(&self) -> Vec<Problem> {
        match self {
            Self::Input(problems) => problems.clone(),
            other => vec![Problem::error(other.to_string())],
        }
    }

    /// Names `file` in every problem that does not have one yet.
    pub(crate) fn in_file(self, file: &Path) -> Self {
        match self {
            Self::Input(problems) => Self::Input(problems.into_iter().map(|p| p.in_file(file)).collect()),
            other => other,
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Input(vec![problem])
    }
}

/// Whether a problem stops the job.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The output is written, but may not be what was meant.
    Warning,
    /// Nothing is written.
    Error,
}

/// A spot in a text file.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The text around the spot.
    pub excerpt: String,
    /// How many characters of `excerpt` come before the spot.
    pub caret: usize,
}

impl Place {
    const CONTEXT: usize = 60;

    pub(crate) fn new(text: &str, line: usize, column: usize) -> Self {
        let column = column.max(1);
        let skipped = (column - 1).saturating_sub(Self::CONTEXT);
        let source = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let excerpt = source.chars().skip(skipped).take(2 * Self::CONTEXT).collect();
        Self { line, column, excerpt, caret: column - 1 - skipped }
    }

    pub(crate) fn at_byte(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1;
        Self { line, ..Self::new(&text[line_start..], 1, before[line_start..].chars().count() + 1) }
    }
}

/// One thing that is wrong with an input: its file, place, cause and remedy.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Problem(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Details {
    severity: Severity,
    file: Option<PathBuf>,
    place: Option<Place>,
    key: Option<String>,
    cause: String,
    fix: Option<String>,
}

impl Problem {
    fn new(severity: Severity, cause: String) -> Self {
        Self(Box::new(Details { severity, file: None, place: None, key: None, cause, fix: None }))
    }

    pub(crate) fn error(cause: impl Into<String>) -> Self {
        Self::new(Severity::Error, cause.into())
    }

    pub(crate) fn warning(cause: impl Into<String>) -> Self {
        Self::new(Severity::Warning, cause.into())
    }

    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(crate) fn at_key(mut self, key: impl Into<String>) -> Self {
        self.0.key = Some(key.into()).filter(|key| !key.is_empty());
        self
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<String>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    /// Whether it stops the job.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The file that has it.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// Where in the file it is.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The config key that it is about, such as `vehicles[0].mass`.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it.
    pub fn fix(&self) -> Option<&str> {
        self.0.fix.as_deref()
    }
}

/// One line; with `{:#}`, a source excerpt too.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.place()) {
            (Some(file), Some(place)) => write!(f, "{}:{}:{}: ", file.display(), place.line, place.column)?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, _) => {}
        }
        if let Some(key) = self.key() {
            write!(f, "{key}: ")?;
        }
        f.write_str(self.cause())?;
        if let Some(place) = self.place().filter(|_| f.alternate()) {
            let (line, caret) = (place.line, place.caret);
            write!(f, "\n{line:>6} | {}\n       | {:caret$}^", place.excerpt.replace('\t', " "), "")?;
        }
        match self.fix() {
            Some(fix) if f.alternate() => write!(f, "\n   fix: {fix}"),
            Some(fix) => write!(f, "; {fix}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Problem {}

/// Collects problems, so that a file's are all reported at once.
#[derive(Debug, Default)]
pub(crate) struct Problems(pub Vec<Problem>);

impl Problems {
    /// More than this many helps nobody, and locating each costs a pass over the file.
    const MOST_OF_ONE_SEVERITY: usize = 100;

    pub fn is_full(&self, severity: Severity) -> bool {
        self.0.iter().filter(|known| known.severity() == severity).count() >= Self::MOST_OF_ONE_SEVERITY
    }

    /// Drops a problem with a key that already has an error: it would only be about the stand-in value.
    pub fn push(&mut self, problem: Problem) {
        let follows = |known: &Problem| match (known.key(), problem.key()) {
            (Some(outer), Some(inner)) if known.severity() == Severity::Error => {
                inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
            }
            _ => *known == problem,
        };
        if !self.is_full(problem.severity()) && !self.0.iter().any(follows) {
            self.0.push(problem);
        }
    }

    pub fn error(&mut self, key: impl Into<String>, cause: impl Into<String>, fix: impl Into<String>) {
        self.push(Problem::error(cause).at_key(key).with_fix(fix));
    }

    pub fn warn(&mut self, key: impl Into<String>, cause: impl Into<String>, fix: impl Into<String>) {
        self.push(Problem::warning(cause).at_key(key).with_fix(fix));
    }

    /// The value, or `None` with the error's problems noted.
    pub fn take<T>(&mut self, result: Result<T, impl Into<Error>>) -> Option<T> {
        result.map_err(|error| self.extend(error.into().problems())).ok()
    }

    pub fn extend(&mut self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|problem| problem.severity() == Severity::Error)
    }

    /// Fails with all that was collected, if any of it is an error.
    pub fn check(&mut self) -> Result<()> {
        if self.has_errors() { Err(self.fail()) } else { Ok(()) }
    }

    pub fn fail(&mut self) -> Error {
        Error::Input(std::mem::take(&mut self.0))
    }
}

/// Advice for a misspelt name: the nearest of `known`, or else what there is to choose from.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known = Vec::from_iter(indexmap::IndexSet::<&str>::from_iter(known));
    let name: String = name.to_lowercase().chars().take(64).collect();
    let scored = known.iter().map(|known| (strsim::jaro_winkler(&name, &known.to_lowercase()), known));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, nearest)) if score > 0.8 => format!("did you mean `{nearest}`?"),
        _ => format!("use one of: {}", known.join(", ")),
    }
}
