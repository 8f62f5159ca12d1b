//! Equal shares of a catalogue, for several computers.

use crate::error::Problem;

/// One of several equal shares of a catalogue, written `K/N` with K from 1 to N.
///
/// An object's share depends only on its id, so adding objects moves no others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl std::str::FromStr for Shard {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.parse(), count.parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(Problem::error("write K/N, with K from 1 to N")),
        }
    }
}

impl Shard {
    pub(super) fn holds(&self, id: &str) -> bool {
        xxhash_rust::xxh3::xxh3_64(id.as_bytes()) % self.count + 1 == self.number
    }
}
