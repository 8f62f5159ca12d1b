//! The first pass over an OBJ: what its faces index, and how many triangles they make.

use super::numbers::{finite_number, not_a_number};
use super::statements::{Statement, Statements, locate};
use crate::error::Problem;
use crate::input::Blob;
use crate::limits::POLYGON_CORNERS;
use crate::scene::{Mesh, Triangle};
use glam::{Vec2, Vec3};
use std::str::SplitAsciiWhitespace;

/// A colour with a channel as high as this is not one that runs to 1, a little overexposed.
const LEAST_BYTE_COLOUR: f32 = 2.0;

/// One of the three lists that a face's corner indexes.
#[derive(Clone, Copy, PartialEq)]
pub enum Attribute {
    Position,
    Uv,
    Normal,
}

impl Attribute {
    pub fn of_keyword(keyword: &str) -> Option<Self> {
        match keyword {
            "v" => Some(Self::Position),
            "vt" => Some(Self::Uv),
            "vn" => Some(Self::Normal),
            _ => None,
        }
    }

    /// As messages call one.
    pub fn name(self) -> &'static str {
        match self {
            Self::Position => "vertex",
            Self::Uv => "texture coordinate",
            Self::Normal => "normal",
        }
    }
}

/// Its numbers need not be finite: that matters only if a face uses them.
#[derive(Default)]
pub struct Vertices {
    pub positions: Vec<Vec3>,
    /// As they are written, for the first so many positions. Any between that have none have white.
    colours: Vec<Vec3>,
    /// Whether they run to 255, and not to 1.
    has_byte_colours: bool,
    pub has_points_or_lines: bool,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
    /// How many the file's faces make, at most.
    pub triangle_count: usize,
}

impl Vertices {
    /// `text` is the file's.
    pub fn read(file: &Blob, text: &str) -> Result<Self, Problem> {
        let mut vertices = Self::default();
        for statement in Statements::of(text) {
            vertices.add(&statement).map_err(|problem| locate(problem, file, statement.offset))?;
        }
        vertices.positions.shrink_to_fit();
        vertices.uvs.shrink_to_fit();
        vertices.normals.shrink_to_fit();
        Ok(vertices)
    }

    pub fn count(&self, attribute: Attribute) -> usize {
        match attribute {
            Attribute::Position => self.positions.len(),
            Attribute::Uv => self.uvs.len(),
            Attribute::Normal => self.normals.len(),
        }
    }

    fn add(&mut self, statement: &Statement) -> Result<(), Problem> {
        let words = || statement.arguments().split_ascii_whitespace();
        match statement.keyword() {
            "v" => self.add_position(statement)?,
            // Its second number may be left out.
            "vt" => self.uvs.push(leading_numbers(statement, &mut words(), 1)?.into()),
            "vn" => self.normals.push(leading_numbers(statement, &mut words(), 3)?.into()),
            "f" => {
                self.triangle_count += corner_count(statement)? - 2;
                Mesh::check_count(self.triangle_count)?;
            }
            "l" | "p" => self.has_points_or_lines = true,
            "curv" | "surf" => {
                let problem = Problem::error("free-form curves and surfaces cannot be drawn");
                return Err(problem.with_fix("export the model as polygons"));
            }
            _ => {}
        }
        Ok(())
    }

    /// One more number is a weight, and three more are a colour.
    fn add_position(&mut self, statement: &Statement) -> Result<(), Problem> {
        let mut words = statement.arguments().split_ascii_whitespace();
        self.positions.push(leading_numbers(statement, &mut words, 3)?.into());
        if let (Some(red), Some(green), Some(blue)) = (words.next(), words.next(), words.next())
            && let [Ok(red), Ok(green), Ok(blue)] = [red, green, blue].map(finite_number)
        {
            let colour = Vec3::new(red, green, blue);
            self.has_byte_colours |= colour.max_element() >= LEAST_BYTE_COLOUR;
            self.colours.resize(self.positions.len() - 1, Vec3::MAX);
            self.colours.push(colour);
        }
        Ok(())
    }

    pub fn has_colours(&self) -> bool {
        !self.colours.is_empty()
    }

    /// In sRGB, as scanners and Blender write them.
    pub fn colour(&self, position: usize) -> [u8; 4] {
        let Some(&colour) = self.colours.get(position) else { return Triangle::WHITE };
        let bytes = if self.has_byte_colours { colour } else { colour * 255.0 };
        bytes.extend(255.0).round().to_array().map(|value| value as u8)
    }
}

/// Those that are not `required` are zero if they are left out.
fn leading_numbers<const N: usize>(
    statement: &Statement,
    words: &mut SplitAsciiWhitespace,
    required: usize,
) -> Result<[f32; N], Problem> {
    let mut numbers = [0.0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        match words.next() {
            Some(word) => *number = word.parse().map_err(|_| not_a_number(word))?,
            None if index < required => {
                return Err(Problem::error(format!("`{}` has too few numbers", statement.keyword())));
            }
            None => {}
        }
    }
    Ok(numbers)
}

fn corner_count(face: &Statement) -> Result<usize, Problem> {
    let count = face.arguments().split_ascii_whitespace().count();
    if count < 3 {
        let problem = Problem::error(format!("a face needs three corners, and this has {count}"));
        return Err(problem.with_fix("if the file is cut short, export it again"));
    }
    if count > POLYGON_CORNERS {
        return Err(Problem::error(format!("a face has {count} corners, and the limit is {POLYGON_CORNERS}")));
    }
    Ok(count)
}

/// The problem with item `index` of `attribute`, which has a number that is not finite. Places are not kept, so this
/// reads the file again.
pub fn not_finite(file: &Blob, attribute: Attribute, index: usize) -> Problem {
    let text = file.text();
    let mut items = Statements::of(&text).filter(|item| Attribute::of_keyword(item.keyword()) == Some(attribute));
    let item = items.nth(index).expect("the first pass read it");
    let problem = item.arguments().split_ascii_whitespace().find_map(|word| finite_number(word).err());
    locate(problem.expect("one of its numbers is not finite"), file, item.offset)
}
