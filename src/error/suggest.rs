//! Names in messages: advice for a misspelt one, and lists of them.

use indexmap::IndexSet;

/// The Jaro-Winkler similarity above which one name is taken for a slip of the other.
const ALIKE: f64 = 0.8;
/// Characters that are compared. No known name is longer.
const LONGEST_NAME: usize = 64;

/// Of the names in a file, which may be very many, those to look for a slip among.
pub(crate) const MOST_SUGGESTED: usize = 200;
/// More names than this are only counted.
const MOST_LISTED: usize = 5;

/// Such as "`a`, `b` and `c`".
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let mut words: Vec<String> =
        names.by_ref().take(MOST_LISTED).map(|name| format!("`{:.60}`", name.as_ref())).collect();
    let more = names.count();
    let last = if more > 0 { format!("{more} more") } else { words.pop().unwrap_or_default() };
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

/// The nearest of `known`, or else what there is to choose from.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: IndexSet<&str> = known.into_iter().collect();
    let name: String = name.to_lowercase().chars().take(LONGEST_NAME).collect();
    let scored = known.iter().map(|known| (strsim::jaro_winkler(&name, &known.to_lowercase()), known));
    match scored.max_by(|(one, _), (other, _)| one.total_cmp(other)) {
        Some((score, nearest)) if score > ALIKE => format!("did you mean `{nearest}`?"),
        _ => format!("use one of: {}", Vec::from_iter(known).join(", ")),
    }
}
