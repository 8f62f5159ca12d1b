//! What tests change, to see the backend's guards work.

use crate::trace::bvh::MOST_DEPTH;

#[derive(Clone, Copy)]
pub struct Settings {
    /// Entries in a ray's stack.
    pub stack: u32,
    /// Slow, and only for measuring.
    pub counts_work: bool,
    /// The most bytes in a buffer of scenes, if the device allows more.
    pub largest_buffer: u64,
    /// How many of each dispatch's workgroups are never started, as on a device that gives up.
    pub skipped_workgroups: u32,
}

impl Settings {
    pub const NORMAL: Self =
        Self { stack: MOST_DEPTH, counts_work: false, largest_buffer: u64::MAX, skipped_workgroups: 0 };
}
