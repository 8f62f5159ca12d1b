//! OBJ and MTL text as a sequence of statements, however it was saved.

use crate::error::{Place, Problem};
use crate::input::Blob;
use std::borrow::Cow;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// The keywords that are followed by a name, which may have `#` in it.
const TAKE_NAMES: [&str; 4] = ["usemtl", "newmtl", "mtllib", "map_Kd"];

/// A keyword and its arguments, with continued lines joined and comments dropped.
pub struct Statement<'a> {
    /// Where it starts in the text, in bytes.
    pub offset: usize,
    line: Cow<'a, str>,
    keyword_length: usize,
}

impl Statement<'_> {
    pub fn keyword(&self) -> &str {
        &self.line[..self.keyword_length]
    }

    pub fn arguments(&self) -> &str {
        self.line[self.keyword_length..].trim_ascii_start()
    }
}

/// Points `problem` at byte `offset` of `file`'s text.
pub fn locate(problem: Problem, file: &Blob, offset: usize) -> Problem {
    problem.in_file(&file.path).at(Place::at_byte(&file.text(), offset))
}

pub struct Statements<'a> {
    text: &'a str,
    /// Where the next line starts.
    offset: usize,
}

impl<'a> Statements<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    fn next_line(&mut self) -> Option<&'a str> {
        let rest = self.text.get(self.offset..).filter(|rest| !rest.is_empty())?;
        let length = line_length(rest);
        self.offset += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        // Joined files have byte order marks in the middle, and old ones end in Ctrl-Z or padding.
        Some(rest[..length].trim_matches(|character: char| character <= ' ' || character == BYTE_ORDER_MARK))
    }

    /// The next line without its comment, joined to those that a backslash continues it on.
    fn next_joined_line(&mut self) -> Option<Cow<'a, str>> {
        let first = self.next_line()?;
        let mut line = Cow::Borrowed(&first[..end_of_data(first, 0)]);
        while line.ends_with('\\') {
            let joined = line.to_mut();
            joined.pop();
            let seam = joined.len();
            joined.push(' ');
            joined.push_str(self.next_line().unwrap_or_default());
            joined.truncate(end_of_data(joined, seam));
        }
        Some(line)
    }
}

impl<'a> Iterator for Statements<'a> {
    type Item = Statement<'a>;

    fn next(&mut self) -> Option<Statement<'a>> {
        loop {
            let offset = self.offset;
            let line = self.next_joined_line()?;
            if !line.is_empty() {
                let keyword_length = line.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(line.len());
                return Some(Statement { offset, line, keyword_length });
            }
        }
    }
}

/// The statements whose first line has `needle` in it. This skips through a large file far faster than
/// [`Statements`] reads it.
pub fn statements_with<'a>(text: &'a str, needle: &str) -> Vec<Statement<'a>> {
    let mut found = Vec::new();
    let mut line_end = 0;
    for at in memchr::memmem::find_iter(text.as_bytes(), needle) {
        if at < line_end {
            continue;
        }
        line_end = at + line_length(&text[at..]);
        let line_start = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |end| end + 1);
        let is_comment = Statements::of(&text[line_start..line_end]).next().is_none();
        if !is_comment {
            found.extend(Statements { text, offset: line_start }.next());
        }
    }
    found
}

/// Of the first line, without its ending.
fn line_length(text: &str) -> usize {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

/// Where the comment after byte `from` starts, less the blanks before it.
fn end_of_data(line: &str, from: usize) -> usize {
    let mut hashes = memchr::memchr_iter(b'#', &line.as_bytes()[from..]).map(|at| from + at);
    let end = hashes.find(|&at| starts_comment(line, at)).unwrap_or(line.len());
    line[..end].trim_ascii_end().len()
}

/// Whether the `#` at byte `at` does. In a name it must follow a blank, and not be followed by a digit: `Material #25`
/// and `Paint#2` are names that exporters write.
fn starts_comment(line: &str, at: usize) -> bool {
    let Some(keyword) = TAKE_NAMES.iter().find(|keyword| line.starts_with(**keyword)) else { return true };
    let bytes = line.as_bytes();
    let begins_name = line[keyword.len()..at].trim_ascii().is_empty();
    let follows_blank = bytes[at - 1].is_ascii_whitespace();
    let precedes_digit = bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
    follows_blank && !begins_name && !precedes_digit
}

/// A name without the quotation marks that some programs put around it.
pub fn unquoted(name: &str) -> &str {
    match name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) {
        Some(inner) if !inner.contains('"') => inner,
        _ => name,
    }
}
