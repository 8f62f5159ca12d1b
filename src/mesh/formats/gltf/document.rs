//! A file's JSON with its buffers.

use super::damage::{damaged, item};
use super::meshopt::Compression;
use crate::error::Problem;
use crate::input::Blob;
use crate::limits;
use gltf::json::{self, Index};
use std::sync::{Arc, OnceLock};

pub struct Document {
    pub root: json::Root,
    /// One for each of the root's.
    buffers: Vec<Arc<Blob>>,
    /// One for each of the root's views.
    compressed: Vec<Option<CompressedView>>,
}

struct CompressedView {
    compression: Compression,
    decoded: OnceLock<Result<Vec<u32>, Problem>>,
}

/// A part of a buffer.
pub struct BufferView<'a> {
    pub bytes: &'a [u8],
    /// From the start of one element to the next, if other data lies between them.
    pub stride: Option<usize>,
}

impl Document {
    pub fn new(root: json::Root, buffers: Vec<Arc<Blob>>) -> Result<Self, Problem> {
        let mut compressed = Vec::new();
        let mut decoded_bytes = 0usize;
        for view in &root.buffer_views {
            let compression = Compression::of(view)?;
            decoded_bytes = decoded_bytes.saturating_add(compression.as_ref().map_or(0, Compression::decoded_bytes));
            compressed.push(compression.map(|compression| CompressedView { compression, decoded: OnceLock::new() }));
        }
        if decoded_bytes as u64 > limits::FILE_BYTES {
            let cause = format!("its meshopt data unpacks to more than the limit of {} MB", limits::FILE_BYTES >> 20);
            return Err(Problem::error(cause).with_fix("decimate the model"));
        }
        Ok(Self { root, buffers, compressed })
    }

    pub fn view(&self, index: Index<json::buffer::View>) -> Result<BufferView<'_>, Problem> {
        let view = item(&self.root.buffer_views, index)?;
        let in_buffer = |buffer: Index<json::Buffer>, offset: usize, length: usize| {
            let cut_short =
                || damaged(format!("`buffers[{buffer}]` is cut short: `bufferViews[{index}]` runs past it"));
            slice(&item(&self.buffers, buffer)?.bytes, offset, length).ok_or_else(cut_short)
        };
        let bytes = match &self.compressed[index.value()] {
            Some(CompressedView { compression, decoded }) => {
                let packed = in_buffer(compression.buffer, compression.byte_offset, compression.byte_length)?;
                let words = decoded.get_or_init(|| compression.decode(packed)).as_ref().map_err(Problem::clone)?;
                &bytemuck::cast_slice(words)[..compression.decoded_bytes()]
            }
            None => {
                in_buffer(view.buffer, view.byte_offset.unwrap_or_default().0 as usize, view.byte_length.0 as usize)?
            }
        };
        Ok(BufferView { bytes, stride: view.byte_stride.map(|stride| stride.0) })
    }
}

/// `None` if it would run past the end.
pub fn slice(bytes: &[u8], offset: usize, length: usize) -> Option<&[u8]> {
    bytes.get(offset..)?.get(..length)
}
