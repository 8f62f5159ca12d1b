//! How much work goes into one dispatch.
//!
//! A system resets a GPU that is busy for too long: Windows after two seconds, and macOS sooner. The slowest devices
//! take a hundred times as long as the fastest, so the first dispatch is small, and each next one is sized from how
//! long the last took. Work is counted in *cost*, of which the cheapest workgroup has 1.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

const FIRST_BUDGET: u32 = 8192;
/// Enough for the dearest workgroup, which has 256 shadow lights.
const LEAST_BUDGET: u32 = 128;
/// The most workgroups that every device takes in a row: a million pixels, or 16 MB to read back.
const MOST_BUDGET: u32 = 65535;
/// Far enough below the systems' limits for the next scene to be several times as dense.
const TARGET: Duration = Duration::from_millis(100);

pub struct Pacer {
    budget: AtomicU32,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { budget: AtomicU32::new(FIRST_BUDGET) }
    }
}

impl Pacer {
    /// The cost that the next dispatch may have.
    pub fn budget(&self) -> u32 {
        self.budget.load(Relaxed)
    }

    /// The budget shrinks at once, but grows only by doubling, and only on the evidence of a dispatch that used it.
    pub fn record(&self, cost: u32, time: Duration) {
        let budget = self.budget();
        let fitting = (f64::from(cost) * TARGET.div_duration_f64(time)) as u32;
        let next = if time > TARGET { fitting } else { fitting.min(2 * cost).max(budget) };
        self.budget.store(next.clamp(LEAST_BUDGET, MOST_BUDGET), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The budgets of the first dispatches on a device that does this much in a second.
    fn budgets(cost_per_second: f64) -> Vec<u32> {
        let pacer = Pacer::default();
        let dispatch = |_| {
            let budget = pacer.budget();
            pacer.record(budget, Duration::from_secs_f64(f64::from(budget) / cost_per_second));
            budget
        };
        (0..5).map(dispatch).collect()
    }

    #[test]
    fn a_fast_device_works_up_to_the_most_and_a_slow_one_drops_to_a_tenth_of_a_second() {
        assert_eq!(budgets(1e8), [8192, 16384, 32768, 65535, 65535]);
        assert_eq!(budgets(16_384.0)[..2], [8192, 1638]);
        assert_eq!(budgets(1.0), [8192, 128, 128, 128, 128]);
    }

    #[test]
    fn a_small_quick_dispatch_says_nothing_of_a_large_one() {
        let pacer = Pacer::default();
        pacer.record(10, Duration::from_micros(1));
        assert_eq!(pacer.budget(), FIRST_BUDGET);
    }
}
