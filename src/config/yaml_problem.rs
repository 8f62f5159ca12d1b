//! Says what is wrong with text that is not YAML.

use crate::error::{Place, Problem};
use crate::limits::{CONFIG_DEPTH, CONFIG_VALUES};

/// Words in one of the parser's messages, what it means, and what to do. The first that matches is taken.
const CAUSES: [(&str, &str, &str); 13] = [
    ("duplicate", "a key is given twice", "remove one of them"),
    ("multiple", "it holds more than one document", "keep one, and remove the `---` between them"),
    (
        "unknown anchor",
        "an alias has no anchor before it",
        "define it with `&name`, or quote text that begins with `*`",
    ),
    ("recursi", "an alias stands inside its own anchor", "write the value out"),
    ("merge", "`<<` is given something other than mappings", "give it an alias of a mapping, or a list of them"),
    ("tab", "a tab is used for indenting", "indent with spaces"),
    ("escape", "a backslash begins an escape that YAML does not have", "in paths, write / or use single quotes"),
    ("quoted", "a quotation mark is not closed", "close it"),
    ("bracket", "a bracket is not closed, or closes nothing", "match each [ and { with one ] or }"),
    ("flow", "a comma or a closing bracket is missing", "add it before this place"),
    ("mapping values", "a colon stands where no key can", "check the indenting, and quote text that has `: ` in it"),
    ("expected ':'", "a colon is missing after a key", "write `key: value`, with a space"),
    ("string", "a key is not plain text", "write `key: value`"),
];

/// The problem at its place in `text`, which `error` came from parsing.
pub fn yaml_problem(text: &str, error: &serde_saphyr::Error) -> Problem {
    let message = error.without_snippet().to_string().to_lowercase();
    let problem = if !message.starts_with("duplicate") && ["budget", "limit"].iter().any(|word| message.contains(word))
    {
        let cause =
            format!("this YAML is past the limit of {CONFIG_DEPTH} levels of nesting or {CONFIG_VALUES} values");
        Problem::error(cause).with_fix("count each alias as all that it stands for")
    } else {
        let (cause, fix) = match CAUSES.iter().find(|(words, ..)| message.contains(words)) {
            Some(&(_, cause, fix)) => (cause, fix),
            None => {
                ("this does not fit what comes before it", "check the indenting, and quote text with symbols in it")
            }
        };
        Problem::error(format!("cannot read this YAML: {cause}")).with_fix(fix)
    };
    match error.location() {
        Some(location) => problem.at(Place::new(text, location.line() as usize, location.column() as usize)),
        None => problem,
    }
}
