//! What can go wrong, and where.

mod failure;
mod problem;
mod problems;
mod suggest;
mod system;

pub use failure::{Error, Result};
pub use problem::{Place, Problem, Severity};
pub(crate) use problems::Problems;
pub(crate) use suggest::{MOST_SUGGESTED, listed, suggest};
pub(crate) use system::system_cause;
