//! From the keys `sprites` and `rotations` to a car's sprite groups.

use super::groups::{CarGroup, CarGroups, HEADINGS};
use super::keys::{CarFlag, CarKeys, SwingKind, VehicleKeys};
use super::tables::{FLAT_GROUP, GROUPS, Group, RESTRAINT_GROUP, RideType};
use crate::error::{Problems, suggest};
use indexmap::{IndexMap, IndexSet};
use std::collections::HashSet;

/// In `sprites`: the aliases of [`super::tables::GroupTable::all`].
const ALL: &str = "all";
/// In `sprites`: what the ride type's track needs.
const AUTO: &str = "auto";

/// All that decides one car's groups.
pub struct GroupChoice<'a> {
    ride: &'a VehicleKeys,
    ride_type: &'a RideType,
    car: &'a CarKeys,
    /// The car's `sprites`, or else the ride's.
    listed: &'a [String],
    /// Those, and all that they imply.
    wanted: HashSet<&'a str>,
}

impl<'a> GroupChoice<'a> {
    pub fn new(ride: &'a VehicleKeys, ride_type: &'a RideType, car: &'a CarKeys) -> Self {
        let listed = car.sprites.as_ref().unwrap_or(&ride.sprites);
        Self { ride, ride_type, car, listed, wanted: with_implied(listed) }
    }

    pub fn groups(&self, car_key: &str, problems: &mut Problems) -> CarGroups {
        let list_key = sprites_key(self.car, car_key);
        check_names(&list_key, self.listed, problems);
        check_rotations("rotations", &self.ride.rotations, problems);
        check_rotations(&format!("{car_key}.rotations"), &self.car.rotations, problems);

        let mut chosen = Vec::new();
        for group in &GROUPS.groups {
            let Some(default) = self.default_rotations(group) else { continue };
            let given = self.car.rotations.get(&group.name).or(self.ride.rotations.get(&group.name));
            let rotations = given.copied().unwrap_or(default).min(HEADINGS as u8);
            if rotations > 0 {
                chosen.push(CarGroup { group, rotations });
            }
        }
        let groups = CarGroups::new(chosen);
        if groups.rotations(FLAT_GROUP) == 0 && !problems.has_errors() {
            problems.error(list_key, "the game gives no images to a car without the flat group", "add `flat`");
        }
        groups
    }

    /// Whether the car has the group, before `rotations` can drop it.
    pub fn includes(&self, name: &str) -> bool {
        GROUPS.groups.iter().any(|group| group.name == name && self.default_rotations(group).is_some())
    }

    /// The most that any entry of the list asks for; `None` if none asks for the group.
    fn default_rotations(&self, group: &Group) -> Option<u8> {
        let mut requests = Vec::new();
        if self.is_asked_for(group) {
            requests.push(group.rotations);
            for (alias, &raised) in &group.rotations_with {
                if self.wants(alias) {
                    requests.push(raised);
                }
            }
        }
        if self.wants(AUTO) {
            requests.extend(needed_rotations(self.ride_type, self.car, group));
        }
        requests.into_iter().max()
    }

    /// By its name, an alias or a flag; not by `auto`.
    fn is_asked_for(&self, group: &Group) -> bool {
        if group.name == RESTRAINT_GROUP {
            return self.car.has_flag(CarFlag::RestraintAnimation);
        }
        self.wants(&group.name) || group.enabled_by.iter().any(|alias| self.wants(alias))
    }

    fn wants(&self, name: &str) -> bool {
        self.wanted.contains(name)
    }
}

/// The key of the list that a car's groups come from.
pub fn sprites_key(car: &CarKeys, car_key: &str) -> String {
    if car.sprites.is_some() { format!("{car_key}.sprites") } else { "sprites".into() }
}

/// `None` if such a car never passes through `group` on the ride type's track.
pub fn needed_rotations(ride_type: &RideType, car: &CarKeys, group: &Group) -> Option<u8> {
    let banks_by_swinging = car.swing_kind() == Some(SwingKind::Bobsleigh);
    if banks_by_swinging && group.is_banked() {
        return None;
    }
    ride_type.auto.get(&group.name).copied()
}

fn with_implied(listed: &[String]) -> HashSet<&str> {
    let mut wanted: HashSet<&str> = listed.iter().map(String::as_str).collect();
    if wanted.contains(ALL) {
        wanted.extend(GROUPS.all.iter().map(String::as_str));
    }
    for rule in &GROUPS.implied {
        if rule.when.iter().all(|alias| wanted.contains(alias.as_str())) {
            wanted.extend(rule.add.iter().map(String::as_str));
        }
    }
    wanted
}

fn check_names(key: &str, listed: &[String], problems: &mut Problems) {
    let mut known = IndexSet::from([ALL, AUTO]);
    known.extend(GROUPS.groups.iter().flat_map(|group| &group.enabled_by).map(String::as_str));
    known.extend(GROUPS.names().filter(|&name| name != RESTRAINT_GROUP));
    for (index, name) in listed.iter().enumerate() {
        if !known.contains(name.as_str()) {
            let fix = suggest(name, known.iter().copied());
            problems.error(format!("{key}[{index}]"), format!("there is no sprite group `{name:.40}`"), fix);
        }
    }
}

fn check_rotations(key: &str, rotations: &IndexMap<String, u8>, problems: &mut Problems) {
    for (name, &count) in rotations {
        let key = format!("{key}.{name}");
        let is_drawable = count == 0 || (count.is_power_of_two() && usize::from(count) <= HEADINGS);
        if !GROUPS.names().any(|known| known == name) {
            problems.error(key, "the game has no such group", suggest(name, GROUPS.names()));
        } else if !is_drawable {
            problems.error(key, format!("the game cannot draw {count} rotations"), "use 0, 1, 2, 4, 8, 16 or 32");
        }
    }
}
