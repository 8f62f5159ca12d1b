//! Separates a file's JSON from its binary data.

use super::damage::damaged;
use crate::error::Problem;
use crate::input::Blob;
use std::borrow::Cow;

const HEADER_BYTES: usize = 12;

pub struct Container<'a> {
    pub json: Cow<'a, str>,
    /// The content of the buffer that has no URI. Empty unless the file is a GLB.
    pub binary: Cow<'a, [u8]>,
}

impl<'a> Container<'a> {
    pub fn of(file: &'a Blob) -> Result<Self, Problem> {
        let Some(&[b'g', b'l', b'T', b'F', .., a, b, c, d]) = file.bytes.first_chunk::<HEADER_BYTES>() else {
            return Ok(Self { json: file.text(), binary: Cow::default() });
        };
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        if !(HEADER_BYTES..=file.bytes.len()).contains(&length) {
            return Err(damaged("it is cut short"));
        }
        let glb = gltf::Glb::from_slice(&file.bytes).map_err(damaged)?;
        Ok(Self { json: String::from_utf8_lossy(&glb.json).into_owned().into(), binary: glb.bin.unwrap_or_default() })
    }
}
