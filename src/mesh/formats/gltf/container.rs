//! Separates a file's JSON from its binary data.
//!
//! A GLB is a header and then chunks, of which the first is the JSON. Each field has four bytes, and numbers are
//! little-endian:
//!
//! ```text
//!   | "glTF" version length | length "JSON" text... | length "BIN\0" data... | chunks of extensions
//! ```

use super::damage::damaged;
use crate::error::Problem;
use crate::input::Blob;
use std::borrow::Cow;

const SIGNATURE: &[u8] = b"glTF";
const VERSION: usize = 2;
const HEADER_BYTES: usize = 12;
const JSON_CHUNK: &[u8] = b"JSON";
const BINARY_CHUNK: &[u8] = b"BIN\0";

pub struct Container<'a> {
    pub json: Cow<'a, str>,
    /// The content of the buffer that has no URI. Empty unless the file is a GLB.
    pub binary: &'a [u8],
}

impl<'a> Container<'a> {
    pub fn of(file: &'a Blob) -> Result<Self, Problem> {
        let Some(rest) = file.bytes.strip_prefix(SIGNATURE) else {
            return Ok(Self { json: file.text(), binary: &[] });
        };
        let mut reader = GlbReader { rest };
        let version = reader.number()?;
        if version != VERSION {
            let problem =
                Problem::error(format!("this GLB is of version {version}, and x7gpu reads version {VERSION}"));
            return Err(problem.with_fix("export it again as glTF 2.0"));
        }
        if !(HEADER_BYTES..=file.bytes.len()).contains(&reader.number()?) {
            return Err(cut_short());
        }
        let json = reader.chunk(JSON_CHUNK)?.ok_or_else(|| damaged("it does not begin with its JSON"))?;
        let binary = reader.chunk(BINARY_CHUNK)?.unwrap_or_default();
        Ok(Self { json: String::from_utf8_lossy(json), binary })
    }
}

struct GlbReader<'a> {
    rest: &'a [u8],
}

impl<'a> GlbReader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], Problem> {
        self.rest.split_off(..count).ok_or_else(cut_short)
    }

    fn number(&mut self) -> Result<usize, Problem> {
        Ok(u32::from_le(bytemuck::pod_read_unaligned(self.bytes(size_of::<u32>())?)) as usize)
    }

    /// The content of the next chunk; `None` if there is none, or it is of another kind.
    fn chunk(&mut self, kind: &[u8]) -> Result<Option<&'a [u8]>, Problem> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        let length = self.number()?;
        if self.bytes(kind.len())? != kind {
            return Ok(None);
        }
        self.bytes(length).map(Some)
    }
}

fn cut_short() -> Problem {
    damaged("it is cut short")
}
