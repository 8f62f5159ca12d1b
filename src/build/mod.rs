//! Objects on the disk: finding configs, skipping what is up to date, building catalogues, and the only writing.

mod catalogue;
mod check;
mod discover;
mod found;
mod groups;
mod incremental;
mod options;
mod outcome;
mod output;
mod ownership;
mod shard;
mod staging;
mod workshop;

pub use check::{Checked, ClipSummary, MeshSummary, Summary};
pub(crate) use discover::{discover, is_source_file};
pub(crate) use found::{Found, label};
pub use options::{Mode, Options};
pub use outcome::{Built, Event, Outcome, Status};
pub(crate) use output::Output;
pub use ownership::write_file;
pub(crate) use ownership::{Inputs, Replace, Writer};
pub use shard::Shard;
pub use workshop::Workshop;
