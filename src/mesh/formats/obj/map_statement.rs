//! An MTL file's `map_Kd`, or another map: options, and then a file's name, which may have spaces in it.
//!
//! ```text
//!   map_Kd  -s 2 2  -clamp on  old brick.png
//! ```

use super::numbers::finite_number;
use super::statements::{Statement, unquoted};
use crate::error::Problem;
use crate::scene::Wrap;
use glam::Vec2;

#[derive(Clone, Copy, PartialEq)]
pub struct UvTransform {
    scale: Vec2,
    shift: Vec2,
}

impl UvTransform {
    pub const IDENTITY: Self = Self { scale: Vec2::ONE, shift: Vec2::ZERO };

    pub fn apply(self, uv: Vec2) -> Vec2 {
        uv * self.scale + self.shift
    }
}

pub struct MapStatement {
    /// Where it is in its file.
    pub offset: usize,
    pub file_name: String,
    pub uv_transform: UvTransform,
    pub wrap: Wrap,
    /// Of a normal map.
    pub strength: f32,
}

impl MapStatement {
    pub fn parse(statement: &Statement) -> Result<Self, Problem> {
        let mut words = Words { rest: statement.arguments() };
        let mut uv_transform = UvTransform::IDENTITY;
        let mut wrap = Wrap::Repeat;
        let mut strength = 1.0;
        while let Some(most) = most_arguments(words.peek()) {
            let option = words.take();
            let arguments = words.take_arguments(most);
            let pair = |second_default: f32| -> Result<Vec2, Problem> {
                // With no arguments, the file's name is what stands where a number should.
                let first = finite_number(arguments.first().unwrap_or(&words.rest))?;
                let second = arguments.get(1).map_or(Ok(second_default), |word| finite_number(word))?;
                Ok(Vec2::new(first, second))
            };
            match option {
                "-s" => uv_transform.scale = pair(1.0)?,
                "-o" => uv_transform.shift = pair(0.0)?,
                "-bm" => strength = pair(0.0)?.x,
                "-clamp" if arguments == ["on"] => wrap = Wrap::Clamp,
                _ => {}
            }
        }
        Ok(Self { offset: statement.offset, file_name: unquoted(words.rest).into(), uv_transform, wrap, strength })
    }
}

/// `None` if the word is not an option.
fn most_arguments(option: &str) -> Option<usize> {
    match option {
        "-s" | "-o" | "-t" => Some(3),
        "-mm" => Some(2),
        "-bm" | "-boost" | "-texres" | "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type"
        | "-colorspace" => Some(1),
        _ => None,
    }
}

/// Takes words off the front of a text, and leaves the rest as it was written.
struct Words<'a> {
    rest: &'a str,
}

impl<'a> Words<'a> {
    fn peek(&self) -> &'a str {
        self.rest.split([' ', '\t']).next().unwrap_or_default()
    }

    fn take(&mut self) -> &'a str {
        let word = self.peek();
        self.rest = self.rest[word.len()..].trim_ascii_start();
        word
    }

    /// Those after the first are optional numbers. The last word is never one, since it is the file's.
    fn take_arguments(&mut self, most: usize) -> Vec<&'a str> {
        let mut arguments = Vec::new();
        while arguments.len() < most {
            let is_last_word = self.peek() == self.rest;
            if is_last_word || !arguments.is_empty() && finite_number(self.peek()).is_err() {
                break;
            }
            arguments.push(self.take());
        }
        arguments
    }
}
