//! Look-ups that a damaged file can make fail.

use crate::error::Problem;
use gltf::json::Index;
use gltf::json::validation::Checked;
use std::fmt::Display;

pub fn damaged(what: impl Display) -> Problem {
    Problem::error(format!("this glTF file is damaged: {what}")).with_fix("export it again")
}

/// `items` is one of the file's lists, or has an entry for each of its items.
pub fn item<T>(items: &[T], index: Index<impl Sized>) -> Result<&T, Problem> {
    let index = index.value();
    items.get(index).ok_or_else(|| damaged(format!("it refers to item {index} of a list of {}", items.len())))
}

/// The value of a member that has a fixed set of them.
pub fn valid<T: Copy>(value: &Checked<T>) -> Result<T, Problem> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(damaged("it has a type or mode that glTF does not")),
    }
}
