//! Results to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::Write;
use x7gpu::{Error, Problem, Severity};

/// Names from a downloaded file must not steer the terminal. A closed pipe is not worth a panic.
fn line(mut stream: impl Write, text: impl Display) {
    let _ = writeln!(
        stream,
        "{}",
        text.to_string().replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
    );
}

pub fn result(text: impl Display) {
    line(std::io::stdout().lock(), text);
}

pub fn note(text: impl Display) {
    line(std::io::stderr().lock(), text);
}

pub fn problem(problem: &Problem) {
    let label = if problem.severity() == Severity::Error { "error" } else { "warning" };
    note(format_args!("{label}: {problem:#}"));
}

pub fn error(error: &Error) {
    error.problems().iter().for_each(problem);
}

/// As in "1 sprite" and "2 sprites".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
