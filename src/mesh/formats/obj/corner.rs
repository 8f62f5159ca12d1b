//! A face's corners: `v`, `v/vt`, `v//vn` or `v/vt/vn`.

use super::vertices::{Attribute, Vertices};
use crate::error::Problem;
use atoi::FromRadix10SignedChecked;

/// Indices into [`Vertices`], from 0.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position: usize,
    pub uv: Option<usize>,
    pub normal: Option<usize>,
}

/// A file counts from 1; or with a negative index, back from the latest item before the face.
pub struct CornerReader<'a> {
    vertices: &'a Vertices,
    /// How many of each [`Attribute`] have been passed.
    passed: [usize; 3],
    /// Some exporters name texture coordinates that they never write.
    pub has_met_absent_uvs: bool,
}

impl<'a> CornerReader<'a> {
    pub fn new(vertices: &'a Vertices) -> Self {
        Self { vertices, passed: [0; 3], has_met_absent_uvs: false }
    }

    /// To be called for each `v`, `vt` and `vn`.
    pub fn pass(&mut self, attribute: Attribute) {
        self.passed[attribute as usize] += 1;
    }

    pub fn read(&mut self, word: &str) -> Result<Corner, Problem> {
        let mut parts = word.as_bytes().split(|&byte| byte == b'/');
        let mut next_index = |attribute| match parts.next() {
            None | Some([]) => Ok(None),
            Some(digits) => self.resolve(attribute, whole_number(digits).ok_or_else(|| malformed(word))?),
        };
        let position = next_index(Attribute::Position)?.ok_or_else(|| malformed(word))?;
        let uv = next_index(Attribute::Uv)?;
        let normal = next_index(Attribute::Normal)?;
        if parts.any(|part| !part.is_empty()) {
            return Err(malformed(word));
        }
        Ok(Corner { position, uv, normal })
    }

    fn resolve(&mut self, attribute: Attribute, index: i64) -> Result<Option<usize>, Problem> {
        let count = if index > 0 { self.vertices.count(attribute) } else { self.passed[attribute as usize] };
        let from_zero = if index > 0 { index - 1 } else { count as i64 + index };
        if (0..count as i64).contains(&from_zero) {
            return Ok(Some(from_zero as usize));
        }
        if attribute == Attribute::Uv && index > 0 && count == 0 {
            self.has_met_absent_uvs = true;
            return Ok(None);
        }
        let cause = format!("a face uses {} {index}, but there are {count}, numbered from 1", attribute.name());
        Err(Problem::error(cause).with_fix("export the model again"))
    }
}

fn whole_number(digits: &[u8]) -> Option<i64> {
    let (number, length) = i64::from_radix_10_signed_checked(digits);
    if length == digits.len() { number } else { None }
}

fn malformed(word: &str) -> Problem {
    Problem::error(format!("`{word}` is not a corner of a face")).with_fix("write v, v/vt, v//vn or v/vt/vn")
}
