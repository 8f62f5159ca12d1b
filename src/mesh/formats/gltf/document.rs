//! A file's JSON with its buffers.

use super::damage::{damaged, item};
use crate::error::Problem;
use crate::input::Blob;
use gltf::json::{self, Index};
use std::sync::Arc;

pub struct Document {
    pub root: json::Root,
    /// One for each of the root's.
    pub buffers: Vec<Arc<Blob>>,
}

/// A part of a buffer.
pub struct BufferView<'a> {
    pub bytes: &'a [u8],
    /// From the start of one element to the next, if other data lies between them.
    pub stride: Option<usize>,
}

impl Document {
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<BufferView<'_>, Problem> {
        let view = item(&self.root.buffer_views, index)?;
        let buffer = item(&self.buffers, view.buffer)?;
        let offset = view.byte_offset.unwrap_or_default().0 as usize;
        let Some(bytes) = slice(&buffer.bytes, offset, view.byte_length.0 as usize) else {
            return Err(damaged(format!(
                "`buffers[{}]` is cut short: `bufferViews[{index}]` runs past it",
                view.buffer
            )));
        };
        Ok(BufferView { bytes, stride: view.byte_stride.map(|stride| stride.0) })
    }
}

/// `None` if it would run past the end.
pub fn slice(bytes: &[u8], offset: usize, length: usize) -> Option<&[u8]> {
    bytes.get(offset..)?.get(..length)
}
