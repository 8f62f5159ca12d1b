//! All of a ride's poses, whether they were listed or generated.

use super::table::PoseKey;
use crate::scene::Pose;
use std::collections::HashMap;

/// The poses of one thing, in the game's order.
pub type Row = Vec<Pose>;

#[derive(Default)]
pub struct RidePoses {
    rows: HashMap<PoseKey, Vec<Row>>,
    /// The part of a facility that guests walk in through.
    pub doorway: Option<Pose>,
}

impl RidePoses {
    pub fn insert(&mut self, key: PoseKey, rows: Vec<Row>) {
        self.rows.insert(key, rows);
    }

    /// Empty if the config has none for this key.
    pub fn rows(&self, key: PoseKey) -> &[Row] {
        self.rows.get(&key).map_or(&[], Vec::as_slice)
    }
}
