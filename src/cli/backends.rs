//! `x7gpu backends`.

use super::print;
use x7gpu::{Backend, Error, Result};

pub fn run() -> Result<bool> {
    // Embree first: it may not load once a graphics driver has.
    for backend in [Backend::Embree, Backend::Portable, Backend::Gpu] {
        match backend.probe() {
            Ok((_, device)) => print::result(format_args!("{backend:9} {device}")),
            Err(Error::Unavailable { cause, .. }) => print::result(format_args!("{backend:9} not available: {cause}")),
            Err(other) => return Err(other),
        }
    }
    print::result(format_args!("{:9} takes {}", Backend::Auto, Backend::Auto.probe()?.0));
    Ok(true)
}
