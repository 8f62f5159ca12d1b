//! Numbers out of buffers.
//!
//! An accessor is a list of *elements*, such as positions, of `width` *components* each. They lie in a buffer view,
//! perhaps with other data between them:
//!
//! ```text
//!   | offset | x y z . . . | x y z . . . | x y z |
//!            |<- stride -->|
//! ```

use super::damage::{damaged, item, valid};
use super::document::{BufferView, Document, slice};
use crate::error::Problem;
use crate::limits;
use gltf::json::accessor::ComponentType;
use gltf::json::accessor::sparse::Sparse;
use gltf::json::{Accessor, Index};

/// Enough for four components at the three corners of every triangle.
const MOST_NUMBERS: usize = 12 * limits::TRIANGLES;

/// An accessor whose elements have `N` components.
pub fn read_vectors<const N: usize>(document: &Document, index: Index<Accessor>) -> Result<Vec<[f32; N]>, Problem> {
    let numbers = read_numbers(document, index, N)?;
    let (elements, _) = numbers.as_chunks::<N>();
    Ok(elements.iter().map(|element| element.map(|number| number as f32)).collect())
}

/// The same, or nothing if there is no accessor.
pub fn read_optional_vectors<const N: usize>(
    document: &Document,
    index: Option<Index<Accessor>>,
) -> Result<Vec<[f32; N]>, Problem> {
    index.map_or(Ok(Vec::new()), |index| read_vectors(document, index))
}

/// What an accessor's whole numbers are multiplied by, if they come from elsewhere.
pub fn scale_of(document: &Document, index: Index<Accessor>) -> Result<f32, Problem> {
    let format = ElementFormat::of(item(&document.root.accessors, index)?, index)?;
    let one = [1, 0, 0, 0];
    Ok(if format.component == ComponentType::F32 { 1.0 } else { format.number(&one) as f32 })
}

pub fn read_indices(document: &Document, index: Index<Accessor>) -> Result<Vec<usize>, Problem> {
    Ok(read_numbers(document, index, 1)?.into_iter().map(|number| number as usize).collect())
}

/// All the components, which are finite. 64 bits hold every index and every float exactly.
fn read_numbers(document: &Document, index: Index<Accessor>, width: usize) -> Result<Vec<f64>, Problem> {
    let accessor = item(&document.root.accessors, index)?;
    let count = accessor.count.0 as usize;
    let format = ElementFormat::of(accessor, index)?;
    if format.width != width || count.saturating_mul(width) > MOST_NUMBERS {
        return Err(damaged(format!("accessor {index} has the wrong type, or more elements than the limit")));
    }
    let mut numbers = match accessor.buffer_view {
        Some(view) => format.read(document.view(view)?, accessor.byte_offset.unwrap_or_default().0, count)?,
        None => vec![0.0; count * width],
    };
    if let Some(sparse) = &accessor.sparse {
        apply_sparse(document, sparse, format, &mut numbers)?;
    }
    if !numbers.iter().all(|number| number.is_finite()) {
        return Err(damaged(format!("accessor {index} holds a number that is not finite")));
    }
    Ok(numbers)
}

/// Overwrites the elements that a sparse accessor lists.
fn apply_sparse(
    document: &Document,
    sparse: &Sparse,
    format: ElementFormat,
    numbers: &mut [f64],
) -> Result<(), Problem> {
    let Sparse { count, indices, values, .. } = sparse;
    let count = count.0 as usize;
    let component = valid(&indices.component_type, "a sparse accessor's `componentType`")?.0;
    let index_format = ElementFormat { width: 1, component, is_normalized: false };
    let indices = index_format.read(document.view(indices.buffer_view)?, indices.byte_offset.0, count)?;
    let values = format.read(document.view(values.buffer_view)?, values.byte_offset.0, count)?;
    for (&index, value) in indices.iter().zip(values.chunks(format.width)) {
        let Some(element) = numbers.chunks_mut(format.width).nth(index as usize) else {
            return Err(damaged("a sparse index is out of range"));
        };
        element.copy_from_slice(value);
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct ElementFormat {
    width: usize,
    component: ComponentType,
    /// Whether whole numbers stand for 0 to 1, or −1 to 1.
    is_normalized: bool,
}

impl ElementFormat {
    fn of(accessor: &Accessor, index: Index<Accessor>) -> Result<Self, Problem> {
        Ok(Self {
            component: valid(&accessor.component_type, format_args!("`accessors[{index}].componentType`"))?.0,
            width: valid(&accessor.type_, format_args!("`accessors[{index}].type`"))?.multiplicity(),
            is_normalized: accessor.normalized,
        })
    }

    fn read(self, view: BufferView, offset: u64, count: usize) -> Result<Vec<f64>, Problem> {
        let size = self.width * self.component.size();
        let stride = view.stride.unwrap_or(size).max(size);
        let length = if count == 0 { 0 } else { (count - 1).saturating_mul(stride).saturating_add(size) };
        let Some(bytes) = slice(view.bytes, offset as usize, length) else {
            return Err(damaged("an accessor runs past its buffer"));
        };
        let mut numbers = Vec::with_capacity(count * self.width);
        for element in bytes.chunks(stride) {
            for component in element[..size].chunks(self.component.size()) {
                numbers.push(self.number(component));
            }
        }
        Ok(numbers)
    }

    /// `bytes` are those of one component.
    fn number(self, bytes: &[u8]) -> f64 {
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        match self.component {
            ComponentType::I8 => self.scaled(bytes[0] as i8, i8::MAX),
            ComponentType::U8 => self.scaled(bytes[0], u8::MAX),
            ComponentType::I16 => self.scaled(i16::from_le_bytes([bytes[0], bytes[1]]), i16::MAX),
            ComponentType::U16 => self.scaled(u16::from_le_bytes([bytes[0], bytes[1]]), u16::MAX),
            ComponentType::U32 => self.scaled(u32::from_le_bytes(four()), u32::MAX),
            ComponentType::F32 => f32::from_le_bytes(four()).into(),
        }
    }

    fn scaled<T: Into<f64>>(self, value: T, largest: T) -> f64 {
        if self.is_normalized { (value.into() / largest.into()).max(-1.0) } else { value.into() }
    }
}
