//! Which sprite groups a car has, and the view of each of their images.

use super::tables::{GROUPS, Group, RideType};
use crate::config::{CarFlag, CarSpec, SwingKind, VehicleSpec};
use crate::error::{Problems, suggest};
use crate::scene::orientation;
use glam::Mat3;
use std::collections::HashSet;

const RESTRAINTS: &str = "restraintAnimation";

/// A car's groups in the game's order, each with its rotations.
#[derive(Debug, Clone, Default)]
pub struct Groups(pub Vec<(&'static Group, u8)>);

/// One attitude of the car, at evenly spaced headings.
#[derive(Clone, Copy)]
pub struct Rank {
    pub group: &'static Group,
    pub index: usize,
    pub rotations: usize,
}

impl Rank {
    /// 0 while the car runs; 1 to 3 as its restraints open.
    pub fn model_frame(&self) -> usize {
        self.group.model_frames.get(self.index).copied().unwrap_or(0)
    }

    pub fn view(&self, rotation: usize) -> Mat3 {
        let ([pitch, roll, offset], step) = (self.group.orientations[self.index], 360.0 / self.rotations as f32);
        let offset = if self.group.yaw_offset.as_deref() == Some("heading") { offset % step } else { offset };
        orientation([offset + step * rotation as f32, pitch, roll])
    }
}

/// The groups that a car of this kind passes through on the ride type's track.
pub fn needed<'a>(ride_type: &'a RideType, car: &CarSpec) -> impl Iterator<Item = (&'a str, u8)> {
    // A bobsleigh shows banking by swinging.
    let swings_instead = car.swing.is_some_and(|swing| swing.kind == SwingKind::Bobsleigh);
    ride_type
        .auto
        .iter()
        .map(|(name, &rotations)| (name.as_str(), rotations))
        .filter(move |(name, _)| !(swings_instead && name.contains("Banked")))
}

impl Groups {
    pub fn choose(
        ride: &VehicleSpec,
        ride_type: &RideType,
        car: &CarSpec,
        car_key: &str,
        problems: &mut Problems,
    ) -> Self {
        let (list, key) =
            car.sprites.as_ref().map_or((&ride.sprites, "sprites".into()), |own| (own, format!("{car_key}.sprites")));
        let game_names = || GROUPS.groups.iter().map(|group| group.name.as_str());
        let config_names = GROUPS.groups.iter().flat_map(|group| &group.enabled_by).map(String::as_str);
        let known: indexmap::IndexSet<&str> = ["all", "auto"]
            .into_iter()
            .chain(config_names)
            .chain(game_names().filter(|name| *name != RESTRAINTS))
            .collect();
        for (index, name) in list.iter().enumerate().filter(|(_, name)| !known.contains(name.as_str())) {
            problems.error(
                format!("{key}[{index}]"),
                format!("there is no sprite group `{name:.40}`"),
                suggest(name, known.iter().copied()),
            );
        }
        for (key, counts) in [("rotations".into(), &ride.rotations), (format!("{car_key}.rotations"), &car.rotations)] {
            for (name, &count) in counts {
                if !game_names().any(|known| known == name) {
                    problems.error(format!("{key}.{name}"), "the game has no such group", suggest(name, game_names()));
                } else if count > 32 || count.count_ones() > 1 {
                    problems.error(
                        format!("{key}.{name}"),
                        format!("the game cannot draw {count} rotations"),
                        "use 0, 1, 2, 4, 8, 16 or 32",
                    );
                }
            }
        }

        let mut wanted: HashSet<&str> = list.iter().map(String::as_str).collect();
        if wanted.contains("all") {
            wanted.extend(GROUPS.all.iter().map(String::as_str));
        }
        for rule in &GROUPS.implied {
            if rule.when.iter().all(|name| wanted.contains(name.as_str())) {
                wanted.extend(rule.add.iter().map(String::as_str));
            }
        }
        let rotations = |group: &'static Group| {
            let named = wanted.contains(group.name.as_str())
                || group.enabled_by.iter().any(|name| wanted.contains(name.as_str()));
            let listed =
                if group.name == RESTRAINTS { car.flags.contains(&CarFlag::RestraintAnimation) } else { named };
            let raised = group
                .rotations_with
                .iter()
                .filter(|(name, _)| listed && wanted.contains(name.as_str()))
                .map(|pair| *pair.1);
            let automatic = needed(ride_type, car)
                .filter(|(name, _)| wanted.contains("auto") && *name == group.name)
                .map(|pair| pair.1);
            let default = listed.then_some(group.rotations).into_iter().chain(raised).chain(automatic).max()?;
            let count = car.rotations.get(&group.name).or(ride.rotations.get(&group.name)).copied().unwrap_or(default);
            (count > 0).then_some((group, count.min(32)))
        };
        let groups = Self(GROUPS.groups.iter().filter_map(rotations).collect());
        if groups.rotations("slopeFlat") == 0 && !problems.has_errors() {
            problems.error(key, "the game gives no images to a car without the flat group", "add `flat`");
        }
        groups
    }

    /// 0 if it lacks the group.
    pub fn rotations(&self, name: &str) -> u8 {
        self.0.iter().find(|(group, _)| group.name == name).map_or(0, |pair| pair.1)
    }

    pub fn ranks(&self) -> impl Iterator<Item = Rank> {
        self.0.iter().flat_map(|&(group, rotations)| {
            (0..group.orientations.len()).map(move |index| Rank { group, index, rotations: rotations.into() })
        })
    }

    /// Ranks times rotations.
    pub fn views(&self) -> usize {
        self.ranks().map(|rank| rank.rotations).sum()
    }

    pub fn counts(&self) -> impl Iterator<Item = (&'static str, u8)> {
        self.0.iter().map(|&(group, rotations)| (group.name.as_str(), rotations))
    }
}
