//! Reads what version 0.1 stored, so that its outputs still count as x7gpu's own.
//!
//! Its stamp had one digest, `content`, of the files that hold pixels. The rest of an output is taken as unchanged
//! if it is exactly what that version wrote for those pixels.

use super::indexed_png;
use super::stamp::{Provenance, Stamp};
use crate::trace::Backend;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct FirstStamp {
    sprites: String,
    layout: Option<String>,
    content: String,
    count: usize,
    backend: Backend,
}

impl FirstStamp {
    pub fn from_json(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok()
    }

    pub fn has_content(&self, bytes: &[u8]) -> bool {
        self.content == format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
    }

    /// For a sheet, whose order that version hashed in another way. An atlas names its frames, so none can be misplaced.
    pub fn without_layout(self) -> Self {
        Self { layout: None, ..self }
    }

    /// `unchanged` are the files of the output that are as they were written. They include the stamped one, which
    /// has no seal.
    pub fn migrate<'a>(self, unchanged: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Stamp {
        let Self { sprites, layout, content: _, count, backend } = self;
        let provenance = Provenance {
            sources: None,
            images: sprites,
            layout,
            count,
            largest_side: 0,
            backend,
            warnings: Vec::new(),
        };
        Stamp::new(Some(&provenance), unchanged)
    }
}

/// Whether this is one of the files that it wrote with no stamp: an indexed PNG, or a report.
pub fn is_unstamped_output(bytes: &[u8]) -> bool {
    indexed_png::is_as_encoded_here(bytes) || is_report(bytes)
}

fn is_report(bytes: &[u8]) -> bool {
    bytes.starts_with(b"{\n  \"version\": \"0.1.0\",\n  \"objects\": [")
        && serde_json::from_slice::<Value>(bytes).is_ok_and(|report| format!("{report:#}\n").as_bytes() == bytes)
}
