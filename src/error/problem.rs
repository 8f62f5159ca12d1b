//! One thing that is wrong with an input, and where it is.

use std::fmt;
use std::path::{Path, PathBuf};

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
    /// Characters of the excerpt on each side of the spot.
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
        let column = before[line_start..].chars().count() + 1;
        Self { line, ..Self::new(&text[line_start..], 1, column) }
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
    pub(crate) fn new(severity: Severity, cause: String) -> Self {
        Self(Box::new(Details { severity, file: None, place: None, key: None, cause, fix: None }))
    }

    pub(crate) fn error(cause: impl Into<String>) -> Self {
        Self::new(Severity::Error, cause.into())
    }

    pub(crate) fn warning(cause: impl Into<String>) -> Self {
        Self::new(Severity::Warning, cause.into())
    }

    /// Names its file, unless it has one already.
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

    /// Unless it has one already.
    pub(crate) fn or_at_key(self, key: &str) -> Self {
        if self.key().is_some() { self } else { self.at_key(key) }
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<String>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    /// Whether it stops the job.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity() == Severity::Error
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
        if f.alternate()
            && let Some(Place { line, excerpt, caret, .. }) = self.place()
        {
            write!(f, "\n{line:>6} | {}\n       | {:caret$}^", excerpt.replace('\t', " "), "")?;
        }
        match self.fix() {
            Some(fix) if f.alternate() => write!(f, "\n   fix: {fix}"),
            Some(fix) => write!(f, "; {fix}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Problem {}
