//! OBJ and MTL text as a sequence of statements, however it was saved.

use crate::error::{Place, Problem};
use crate::input::Blob;
use std::borrow::Cow;

/// A keyword and its arguments, with continued lines joined and comments dropped.
pub struct Statement<'a> {
    /// Where it starts in the text.
    pub offset: usize,
    line: Cow<'a, str>,
}

impl Statement<'_> {
    /// The keyword, and the rest.
    pub fn split(&self) -> (&str, &str) {
        let end = self.line.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(self.line.len());
        (&self.line[..end], self.line[end..].trim_ascii_start())
    }

    pub fn line(&self) -> &str {
        &self.line
    }
}

/// Points `problem` at byte `offset` of `file`'s text.
pub fn locate(problem: Problem, file: &Blob, offset: usize) -> Problem {
    problem.in_file(&file.path).at(Place::at_byte(&file.text(), offset))
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let offset = at;
            let first = next_line(text, &mut at)?;
            let mut line = Cow::Borrowed(&first[..end_of_data(first, 0)]);
            while line.ends_with('\\') {
                let joined = line.to_mut();
                joined.pop();
                let seam = joined.len();
                joined.extend([" ", next_line(text, &mut at).unwrap_or_default()]);
                joined.truncate(end_of_data(joined, seam));
            }
            if !line.is_empty() {
                return Some(Statement { offset, line });
            }
        }
    })
}

fn next_line<'a>(text: &'a str, at: &mut usize) -> Option<&'a str> {
    let rest = text.get(*at..).filter(|rest| !rest.is_empty())?;
    let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
    *at += end + if rest[end..].starts_with("\r\n") { 2 } else { 1 };
    // Joined files have byte order marks in the middle, and old ones end in Ctrl-Z or padding.
    Some(rest[..end].trim_matches(|c: char| c <= ' ' || c == '\u{feff}'))
}

/// Where the comment after byte `from` starts, less the blanks before it. In a name, `#` starts one only
/// after a blank and not before a digit: `Material #25` and `Paint#2` are names that exporters write.
fn end_of_data(line: &str, from: usize) -> usize {
    let bytes = line.as_bytes();
    let comment = memchr::memchr_iter(b'#', &bytes[from..]).map(|at| from + at).find(|&at| {
        let names = ["usemtl", "newmtl", "mtllib", "map_Kd"].iter().find(|keyword| line.starts_with(**keyword));
        names.is_none_or(|keyword| {
            let begins_name = line[keyword.len()..at].trim_ascii().is_empty();
            bytes[at - 1].is_ascii_whitespace() && !begins_name && !bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
        })
    });
    line[..comment.unwrap_or(line.len())].trim_ascii_end().len()
}

/// A name without the quotation marks that some programs put around it.
pub fn unquoted(name: &str) -> &str {
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).filter(|name| !name.contains('"')).unwrap_or(name)
}
