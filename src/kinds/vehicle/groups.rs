//! A car's sprite groups, and the view of each of their images.

use super::tables::{Attitude, Group, YawOffset};
use crate::scene::orientation;
use glam::Mat3;

/// The game's headings in one turn, and so the most rotations that a group can have.
pub const HEADINGS: usize = 32;

#[derive(Debug, Clone, Copy)]
pub struct CarGroup {
    pub group: &'static Group,
    pub rotations: u8,
}

/// In the game's order.
#[derive(Debug, Clone, Default)]
pub struct CarGroups {
    groups: Vec<CarGroup>,
}

impl CarGroups {
    pub fn new(groups: Vec<CarGroup>) -> Self {
        Self { groups }
    }

    /// 0 if it lacks the group.
    pub fn rotations(&self, name: &str) -> u8 {
        self.groups.iter().find(|entry| entry.group.name == name).map_or(0, |entry| entry.rotations)
    }

    /// As the manifest's `spriteGroups` has them.
    pub fn rotations_by_name(&self) -> impl Iterator<Item = (&'static str, u8)> {
        self.groups.iter().map(|entry| (entry.group.name.as_str(), entry.rotations))
    }

    /// In the order of their images.
    pub fn ranks(&self) -> Vec<Rank> {
        let mut ranks = Vec::new();
        let mut first_view = 0;
        for &CarGroup { group, rotations } in &self.groups {
            let rotations = usize::from(rotations);
            for index in 0..group.attitudes.len() {
                ranks.push(Rank { group, index, rotations, first_view });
                first_view += rotations;
            }
        }
        ranks
    }

    /// The rotations of all ranks together.
    pub fn views(&self) -> usize {
        self.ranks().iter().map(|rank| rank.rotations).sum()
    }
}

/// One attitude of the car, at evenly spaced headings.
#[derive(Clone, Copy)]
pub struct Rank {
    pub group: &'static Group,
    /// Its place in the group.
    pub index: usize,
    pub rotations: usize,
    /// How many of the car's views come before it.
    pub first_view: usize,
}

impl Rank {
    pub fn attitude(&self) -> Attitude {
        self.group.attitudes[self.index]
    }

    /// 0 while the car runs; 1 to 3 as its restraints open.
    pub fn restraint_frame(&self) -> usize {
        self.group.restraint_frames.get(self.index).copied().unwrap_or(0)
    }

    /// The rotation that the game shows for one of its headings.
    pub fn rotation_at(&self, heading: usize) -> usize {
        heading * self.rotations / HEADINGS
    }

    /// How the car is turned in one of the rank's images.
    pub fn view(&self, rotation: usize) -> Mat3 {
        let Attitude { pitch, roll, yaw_offset } = self.attitude();
        let step = 360.0 / self.rotations as f32;
        let first_yaw = match self.group.yaw_offset {
            Some(YawOffset::Heading) => yaw_offset % step,
            Some(YawOffset::Pose) | None => yaw_offset,
        };
        orientation([first_yaw + step * rotation as f32, pitch, roll])
    }
}
