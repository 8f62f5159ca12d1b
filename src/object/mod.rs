//! One planner for each kind. A planner only describes: it reads no file and traces no ray.

mod blueprint;
mod header;
mod layout;
mod model;
mod pictures;
mod planner;
mod ride;
mod scenery;
mod sheet;
mod sprites;
#[cfg(test)]
mod testing;
mod vehicle;

pub(crate) use layout::{Layout, Paint, Stroke};
pub(crate) use ride::flat_ride_types;
pub(crate) use sheet::{Finished, Print, Sheet};
pub(crate) use vehicle::tracked_ride_types;

pub(crate) use blueprint::{Blueprint, Image, Showcase, Site};
pub(crate) use planner::{Assets, Picture};

use crate::config::{Config, Spec};
use crate::error::Problems;
use planner::Planner;

/// Describes all that `config` makes. With errors added to `problems`, the result is not to be used.
pub(crate) fn plan(config: &Config, assets: &Assets, problems: &mut Problems) -> Blueprint {
    let mut planner = Planner::new(config, assets, problems);
    match &config.spec {
        Spec::Sprites(spec) => sprites::plan(&mut planner, spec),
        Spec::Vehicle(spec) => vehicle::plan(&mut planner, spec),
        Spec::SmallScenery(piece, spec) => scenery::small::plan(&mut planner, piece, spec),
        Spec::LargeScenery(piece, spec) => scenery::large::plan(&mut planner, piece, spec),
        Spec::Wall(piece, spec) => scenery::wall::plan(&mut planner, piece, spec),
        Spec::Banner(piece, spec) => scenery::banner::plan(&mut planner, piece, spec),
        Spec::PathAddition(piece, spec) => scenery::path_addition::plan(&mut planner, piece, spec),
        Spec::Ride(spec) => ride::plan(&mut planner, spec),
        Spec::Sheet(spec) => sheet::plan(&mut planner, spec),
        Spec::SceneryGroup(spec) => scenery::group::plan(&mut planner, spec),
    }
    planner.finish()
}
