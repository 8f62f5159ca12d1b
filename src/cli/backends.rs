//! `x7gpu backends`.

use super::bench;
use super::print::{self, Verdict};
use crate::error::{Error, Result};
use crate::trace::Backend;

/// Embree comes before the GPU, since it may not load once a graphics driver has.
const BACKENDS: [Backend; 3] = [Backend::Portable, Backend::Embree, Backend::Gpu];

#[derive(clap::Args)]
pub struct Arguments {
    /// Also time each on a built-in job, and check that their pictures agree
    #[arg(long)]
    bench: bool,
}

pub fn run(arguments: Arguments) -> Result<Verdict> {
    if arguments.bench {
        return bench::run(&BACKENDS);
    }
    for backend in BACKENDS {
        match backend.probe() {
            Ok(device) => print::result(format_args!("{backend:9} {}", device.description)),
            Err(Error::Unavailable { cause, .. }) => print::result(format_args!("{backend:9} not available: {cause}")),
            Err(other) => return Err(other),
        }
    }
    print::result(format_args!("{:9} portable, or a discrete or Apple GPU for a long job", Backend::Auto));
    Ok(Verdict::Done)
}
