//! Results to standard output, and all else to standard error.

use crate::error::{Error, Problem, system_cause};
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{LazyLock, Mutex, PoisonError};

/// The exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Done = 0,
    Failed = 1,
    WrongUsage = 2,
}

impl Verdict {
    pub fn done_if(succeeded: bool) -> Self {
        if succeeded { Self::Done } else { Self::Failed }
    }
}

/// Why a result could not be written. The work goes on, and fails at the end.
static LOST_RESULT: Mutex<Option<io::Error>> = Mutex::new(None);

/// Names from a downloaded file must not steer the terminal.
fn line(mut stream: impl Write, text: impl Display) -> io::Result<()> {
    let steers = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    writeln!(stream, "{}", text.to_string().replace(steers, "\u{fffd}"))
}

pub fn result(text: impl Display) {
    if let Err(error) = line(io::stdout().lock(), text) {
        LOST_RESULT.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
    }
}

pub fn note(text: impl Display) {
    // There is nowhere left to say that this failed.
    let _ = line(io::stderr().lock(), text);
}

/// Each is printed once, however many objects share the file that has it.
pub fn problems(problems: &[Problem]) {
    static PRINTED: LazyLock<Mutex<HashSet<Problem>>> = LazyLock::new(Mutex::default);
    let mut printed = PRINTED.lock().unwrap_or_else(PoisonError::into_inner);
    for problem in problems.iter().filter(|&problem| printed.insert(problem.clone())) {
        let label = if problem.is_error() { "error" } else { "warning" };
        note(format_args!("{label}: {problem:#}"));
    }
}

pub fn error(error: &Error) {
    problems(&error.problems());
}

pub fn wrong_usage(cause: impl Display) -> Verdict {
    note(format_args!("error: {cause}"));
    Verdict::WrongUsage
}

/// The command's verdict, unless its results were lost. A reader that stops early, as `head` does, has lost nothing
/// that it wanted.
pub fn finish(verdict: Verdict) -> Verdict {
    match LOST_RESULT.lock().unwrap_or_else(PoisonError::into_inner).take() {
        Some(error) if error.kind() != ErrorKind::BrokenPipe => {
            note(format_args!("error: standard output: cannot write: {}", system_cause(&error)));
            Verdict::Failed
        }
        _ => verdict,
    }
}

/// As in "1 sprite" and "2 sprites".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
