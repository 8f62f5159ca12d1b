//! Configs that were written for OpenRCT2-SceneryGenerator.

use crate::config::Document;
use crate::error::Problems;
use crate::mesh::Conventions;

/// It is the only other tool with configs for scenery, so there is nothing to tell apart.
pub fn peer_conventions(_: &Document, _: &mut Problems) -> Conventions {
    Conventions::X7
}
