//! What a build tells its caller.

use crate::error::{Error, Problem};
use crate::trace::Backend;
use std::path::PathBuf;
use std::time::Duration;

/// How much had to be done for an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Its sprites were traced.
    Rendered,
    /// Its sprites were kept, and the rest rewritten.
    Repacked,
    /// Nothing was written.
    UpToDate,
}

/// An object that was built.
#[derive(Debug, Clone)]
pub struct Built {
    /// How much had to be done.
    pub status: Status,
    /// The `.parkobj`, or the folder of files.
    pub output: PathBuf,
    /// The config, and every file that it names.
    pub inputs: Vec<PathBuf>,
    /// How many images it has.
    pub sprites: usize,
    /// The size of the `.parkobj`, or of the files that hold the pixels.
    pub bytes: usize,
    /// What traced its sprites.
    pub backend: Backend,
    /// What may not be as its author meant. They are the same whatever the status.
    pub warnings: Vec<Problem>,
}

/// What became of one config, or of one of its variants.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// The config.
    pub path: PathBuf,
    /// Which of its `variants` this is.
    pub variant: Option<String>,
    /// Its id, if it could be read that far.
    pub id: Option<String>,
    /// From when its turn came. Objects overlap, so these add up to more than the whole.
    pub time: Duration,
    /// The files that it is known to have read, even if it failed.
    pub inputs: Vec<PathBuf>,
    /// The object, or why there is none.
    pub result: Result<Built, Error>,
}

/// Progress, reported from any thread.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// This many configs are to be built.
    Found(usize),
    /// This backend has started, on this device.
    Started(Backend, &'a str),
    /// The GPU failed for this reason, and the CPU has taken over.
    LeftGpu(&'a Error),
    /// This many more shots are about to be traced.
    Planned(usize),
    /// One shot is done.
    Traced,
    /// One config is done.
    Finished(&'a Outcome),
}
