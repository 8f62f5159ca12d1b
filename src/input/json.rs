//! Says what is wrong with text that is not JSON.

use crate::error::{Place, Problem};

/// The start of one of the parser's messages, what it means, and what to do.
const CAUSES: [(&str, &str, &str); 9] = [
    ("trailing comma", "a comma has nothing after it", "remove the comma"),
    ("trailing characters", "more follows the last bracket", "remove it, or look for a bracket too many"),
    ("expected `,`", "a comma or a closing bracket is missing", "add it before this place"),
    ("expected `:`", "a colon is missing after a key", "add it"),
    ("key must be", "a key is expected here", "put keys in double quotes"),
    ("invalid escape", "a backslash begins an escape that JSON does not have", "in paths, write / or two backslashes"),
    ("control character", "a text runs past the end of its line, or holds a tab", "close its quotes, or write \\t"),
    ("invalid number", "this number is not written as JSON writes them", "write it as 0.5 or -12"),
    ("number out of range", "this number is too large", "use a smaller one"),
];

/// The problem at its place in `text`, which `error` came from parsing.
pub(crate) fn json_problem(text: &str, error: &serde_json::Error) -> Problem {
    let place = Place::new(text, error.line(), error.column());
    let (cause, fix) = explain(text, error, &place);
    Problem::error(format!("this is not valid JSON: {cause}")).at(place).with_fix(fix)
}

fn explain(text: &str, error: &serde_json::Error, place: &Place) -> (&'static str, &'static str) {
    if text.trim().is_empty() {
        return ("the file is empty", "save it again");
    }
    if error.is_eof() {
        return (
            "it ends before all its brackets and quotes are closed",
            "close them, or save it again if it is cut short",
        );
    }
    let message = error.to_string();
    let expects_item = message.starts_with("key must be") || message.starts_with("expected value");
    let message = match place.excerpt.chars().nth(place.caret) {
        Some('/' | '#') => return ("JSON has no comments", "remove it, or use a .yaml file"),
        Some('}' | ']') if expects_item && follows_comma(text, place) => "trailing comma",
        _ => &message,
    };
    match CAUSES.iter().find(|(start, ..)| message.starts_with(start)) {
        Some(&(_, cause, fix)) => (cause, fix),
        None => ("a value is expected here", "write a number, text in double quotes, true, false, a list or a mapping"),
    }
}

fn follows_comma(text: &str, place: &Place) -> bool {
    let line_start: usize = text.split_inclusive('\n').take(place.line.saturating_sub(1)).map(str::len).sum();
    text[..text.floor_char_boundary(line_start + place.column - 1)].trim_end().ends_with(',')
}
