//! The first pass over an OBJ: what its faces index, and how many triangles they make.

use super::numbers::{finite_number, not_a_number};
use super::statements::{Statement, Statements, locate};
use crate::error::Problem;
use crate::input::Blob;
use crate::limits::POLYGON_CORNERS;
use crate::scene::Mesh;
use glam::{Vec2, Vec3};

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
        match statement.keyword() {
            "v" => self.positions.push(leading_numbers(statement, 3)?.into()),
            // Its second number may be left out.
            "vt" => self.uvs.push(leading_numbers(statement, 1)?.into()),
            "vn" => self.normals.push(leading_numbers(statement, 3)?.into()),
            "f" => {
                self.triangle_count += corner_count(statement)? - 2;
                Mesh::check_count(self.triangle_count)?;
            }
            "curv" | "surf" => {
                let problem = Problem::error("free-form curves and surfaces cannot be drawn");
                return Err(problem.with_fix("export the model as polygons"));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Those that are not `required` are zero if they are left out. Any further ones are a weight or a vertex colour.
fn leading_numbers<const N: usize>(statement: &Statement, required: usize) -> Result<[f32; N], Problem> {
    let mut words = statement.arguments().split_ascii_whitespace();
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
