//! Buffer views that meshoptimizer compressed.

use super::damage::damaged;
use super::extensions::{MESHOPT, extension};
use crate::error::Problem;
use bytemuck::{cast_slice_mut, zeroed_vec};
use gltf::json::{self, Index};
use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter as filters;
use serde::Deserialize;

const MOST_STRIDE: usize = 256;

/// Where a view's compressed bytes are, and what they stand for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compression {
    pub buffer: Index<json::Buffer>,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

/// Whether a buffer only stands for what compressed views decode to, and so need not exist.
pub fn is_fallback(buffer: &json::Buffer) -> bool {
    let Some(extensions) = &buffer.extensions else { return false };
    MESHOPT.iter().any(|&name| extensions.others.get(name).is_some_and(|meshopt| meshopt["fallback"] == true))
}

impl Compression {
    pub fn of(view: &json::buffer::View) -> Result<Option<Self>, Problem> {
        let extensions = view.extensions.as_ref().map(|extensions| &extensions.others);
        MESHOPT.iter().find_map(|name| extension(extensions, name).transpose()).transpose()
    }

    pub fn decoded_bytes(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    /// The bytes come in words, since the decoders need them aligned.
    pub fn decode(&self, compressed: &[u8]) -> Result<Vec<u32>, Problem> {
        let mut words: Vec<u32> = zeroed_vec(self.decoded_bytes().div_ceil(size_of::<u32>()));
        let bytes = &mut cast_slice_mut::<u32, u8>(&mut words)[..self.decoded_bytes()];
        let stride = self.byte_stride;
        let is_whole_triangles = self.count.is_multiple_of(3);
        let is_decoded = match (self.mode, stride) {
            (Mode::Attributes, 4..=MOST_STRIDE) if stride.is_multiple_of(4) => {
                decode_vertex_buffer(bytes, self.count, stride, compressed).is_ok() && self.unfilter(bytes)
            }
            (Mode::Triangles, 2) if is_whole_triangles => {
                decode_index_buffer::<u16>(cast_slice_mut(bytes), compressed).is_ok()
            }
            (Mode::Triangles, 4) if is_whole_triangles => {
                decode_index_buffer::<u32>(cast_slice_mut(bytes), compressed).is_ok()
            }
            (Mode::Indices, 2) => decode_index_sequence::<u16>(cast_slice_mut(bytes), compressed).is_ok(),
            (Mode::Indices, 4) => decode_index_sequence::<u32>(cast_slice_mut(bytes), compressed).is_ok(),
            _ => false,
        };
        if is_decoded { Ok(words) } else { Err(damaged("its meshopt data cannot be decoded")) }
    }

    /// Returns whether the filter goes with the stride.
    fn unfilter(&self, bytes: &mut [u8]) -> bool {
        match (self.filter, self.byte_stride) {
            (Filter::None, _) => {}
            (Filter::Octahedral, 4) => filters::decode_filter_oct8(cast_slice_mut(bytes)),
            (Filter::Octahedral, 8) => filters::decode_filter_oct16(cast_slice_mut(bytes)),
            (Filter::Quaternion, 8) => filters::decode_filter_quat(cast_slice_mut(bytes)),
            (Filter::Exponential, _) => filters::decode_filter_exp(cast_slice_mut(bytes)),
            (Filter::Color, 4) => filters::decode_filter_color8(bytes),
            (Filter::Color, 8) => filters::decode_filter_color16(cast_slice_mut(bytes)),
            _ => return false,
        }
        true
    }
}
