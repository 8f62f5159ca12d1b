//! Numbers out of buffers.

use super::{GltfFile, damaged, item, valid};
use crate::error::Problem;
use crate::limits;
use gltf::json::accessor::ComponentType;
use gltf::json::{self, Index};

/// A number of any type. 64 bits hold every index and every float exactly.
fn number(bytes: &[u8], kind: ComponentType, normalized: bool) -> f64 {
    let (value, full) = match (kind, bytes) {
        (ComponentType::I8, &[a]) => (f64::from(a as i8), 127.0),
        (ComponentType::I16, &[a, b]) => (i16::from_le_bytes([a, b]).into(), 32767.0),
        (ComponentType::F32, &[a, b, c, d]) => return f32::from_le_bytes([a, b, c, d]).into(),
        _ => (
            bytes.iter().rfold(0.0, |value, &byte| value * 256.0 + f64::from(byte)),
            256f64.powi(bytes.len() as i32) - 1.0,
        ),
    };
    if normalized { (value / full).max(-1.0) } else { value }
}

/// `count` elements of `width` numbers, from `offset` of a view.
fn elements(
    (bytes, stride): (&[u8], Option<usize>),
    offset: u64,
    count: usize,
    width: usize,
    kind: ComponentType,
    normalized: bool,
) -> Result<Vec<f64>, Problem> {
    let size = width * kind.size();
    let stride = stride.filter(|&stride| stride >= size).unwrap_or(size);
    let end = count.checked_sub(1).map_or(Some(0), |last| last.checked_mul(stride)?.checked_add(size));
    let bytes = end
        .and_then(|end| bytes.get(offset as usize..)?.get(..end))
        .ok_or_else(|| damaged("an accessor runs past its buffer"))?;
    Ok(bytes
        .chunks(stride)
        .flat_map(|element| element[..size].chunks(kind.size()))
        .map(|bytes| number(bytes, kind, normalized))
        .collect())
}

impl GltfFile {
    /// A view's bytes and stride.
    pub(super) fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>), Problem> {
        let view = item(&self.root.buffer_views, index)?;
        let bytes = item(&self.buffers, view.buffer)?.bytes.get(view.byte_offset.unwrap_or_default().0 as usize..);
        let bytes = bytes
            .and_then(|bytes| bytes.get(..view.byte_length.0 as usize))
            .ok_or_else(|| damaged("a buffer is cut short"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    /// An accessor whose elements have `width` numbers each, all finite.
    pub(super) fn numbers(&self, index: Index<json::Accessor>, width: usize) -> Result<Vec<f64>, Problem> {
        let accessor = item(&self.root.accessors, index)?;
        let (count, kind) = (accessor.count.0 as usize, valid(&accessor.component_type)?.0);
        if valid(&accessor.type_)?.multiplicity() != width || count.saturating_mul(width) > 9 * limits::TRIANGLES {
            return Err(damaged(format_args!(
                "accessor {} has the wrong type, or more elements than the limit",
                index.value()
            )));
        }
        let mut numbers = match accessor.buffer_view {
            Some(view) => elements(
                self.view(view)?,
                accessor.byte_offset.unwrap_or_default().0,
                count,
                width,
                kind,
                accessor.normalized,
            )?,
            None => vec![0.0; count * width],
        };
        if let Some(json::accessor::sparse::Sparse { count, indices, values, .. }) = &accessor.sparse {
            let places = elements(
                self.view(indices.buffer_view)?,
                indices.byte_offset.0,
                count.0 as usize,
                1,
                valid(&indices.component_type)?.0,
                false,
            )?;
            let values = elements(
                self.view(values.buffer_view)?,
                values.byte_offset.0,
                places.len(),
                width,
                kind,
                accessor.normalized,
            )?;
            for (&place, value) in places.iter().zip(values.chunks(width)) {
                numbers
                    .chunks_mut(width)
                    .nth(place as usize)
                    .ok_or_else(|| damaged("a sparse index is out of range"))?
                    .copy_from_slice(value);
            }
        }
        match numbers.iter().all(|number| number.is_finite()) {
            true => Ok(numbers),
            false => Err(damaged(format_args!("accessor {} holds a number that is not finite", index.value()))),
        }
    }

    pub(super) fn vectors<const N: usize>(&self, index: Index<json::Accessor>) -> Result<Vec<[f32; N]>, Problem> {
        Ok(self
            .numbers(index, N)?
            .as_chunks::<N>()
            .0
            .iter()
            .map(|element| element.map(|number| number as f32))
            .collect())
    }
}
