//! Advice for a misspelt name.

use indexmap::IndexSet;

/// The Jaro-Winkler similarity above which one name is taken for a slip of the other.
const ALIKE: f64 = 0.8;
/// Characters that are compared. No known name is longer.
const LONGEST_NAME: usize = 64;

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
