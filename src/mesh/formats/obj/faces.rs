//! The second pass over an OBJ: its faces, as triangles in game space.

use super::corner::{Corner, CornerReader};
use super::definition::Definition;
use super::library::Library;
use super::map_statement::UvTransform;
use super::smoothing::{NO_GROUP, Smoother};
use super::statements::{Statement, Statements, locate, unquoted};
use super::vertices::{Attribute, Vertices, not_finite};
use crate::error::Problem;
use crate::input::Blob;
use crate::mesh::conventions::Conventions;
use crate::mesh::polygon::triangulate;
use crate::scene::Triangle;
use glam::{Vec2, Vec3};
use indexmap::IndexMap;

/// The group of `s on`, and of every face under conventions that smooth them all.
const DEFAULT_GROUP: u32 = 1;
/// The material of the faces before the first `usemtl`.
const UNNAMED: u32 = 0;

pub struct Faces {
    /// Material 0 is unnamed, and those of `materials` follow it.
    pub triangles: Vec<Triangle>,
    /// By the names that `usemtl` gave.
    pub materials: IndexMap<String, MaterialUse>,
    /// Where the first face is that names texture coordinates, if the file has none.
    pub absent_uvs_offset: Option<usize>,
    pub has_colours: bool,
    pub has_points_or_lines: bool,
}

pub struct MaterialUse {
    /// Where its first `usemtl` is.
    pub offset: usize,
    pub has_faces: bool,
}

impl Faces {
    pub fn read(file: &Blob, library: &Library, conventions: Conventions) -> Result<Self, Problem> {
        let text = file.text();
        let vertices = Vertices::read(file, &text)?;
        let mut reader = FaceReader::new(file, &vertices, library, conventions);
        for statement in Statements::of(&text) {
            reader.read(&statement)?;
        }
        Ok(reader.finish())
    }
}

struct FaceReader<'a> {
    file: &'a Blob,
    vertices: &'a Vertices,
    library: &'a Library,
    conventions: Conventions,
    corner_reader: CornerReader<'a>,
    smoother: Smoother,
    faces: Faces,
    /// What the latest `usemtl` and `s` said.
    material: u32,
    uv_transform: UvTransform,
    smoothing_group: u32,
    /// The face in hand. It is kept so that no face allocates.
    polygon: Polygon,
}

/// A face, with its indices looked up. `uvs` and `normals` are empty unless every corner has one.
#[derive(Default)]
struct Polygon {
    corners: Vec<Corner>,
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
}

impl<'a> FaceReader<'a> {
    fn new(file: &'a Blob, vertices: &'a Vertices, library: &'a Library, conventions: Conventions) -> Self {
        let triangles = Vec::with_capacity(vertices.triangle_count);
        Self {
            file,
            vertices,
            library,
            conventions,
            corner_reader: CornerReader::new(vertices),
            smoother: Smoother::new(vertices.positions.len()),
            faces: Faces {
                triangles,
                materials: IndexMap::new(),
                absent_uvs_offset: None,
                has_colours: vertices.has_colours(),
                has_points_or_lines: vertices.has_points_or_lines,
            },
            material: UNNAMED,
            uv_transform: UvTransform::IDENTITY,
            smoothing_group: NO_GROUP,
            polygon: Polygon::default(),
        }
    }

    fn read(&mut self, statement: &Statement) -> Result<(), Problem> {
        match statement.keyword() {
            "f" => {
                self.read_corners(statement)?;
                self.polygon.look_up(self.vertices, self.file)?;
                self.add_polygon();
            }
            "usemtl" => self.use_material(statement),
            "s" => self.smoothing_group = smoothing_group(statement.arguments()),
            keyword => {
                if let Some(attribute) = Attribute::of_keyword(keyword) {
                    self.corner_reader.pass(attribute);
                }
            }
        }
        Ok(())
    }

    fn use_material(&mut self, statement: &Statement) {
        let name = unquoted(statement.arguments());
        let entry = self.faces.materials.entry(name.into());
        self.material = entry.index() as u32 + 1;
        entry.or_insert(MaterialUse { offset: statement.offset, has_faces: false });
        self.uv_transform = self.library.get(name).map_or(UvTransform::IDENTITY, Definition::uv_transform);
    }

    fn read_corners(&mut self, face: &Statement) -> Result<(), Problem> {
        self.polygon.corners.clear();
        for word in face.arguments().split_ascii_whitespace() {
            let corner = self.corner_reader.read(word).map_err(|problem| locate(problem, self.file, face.offset))?;
            self.polygon.corners.push(corner);
        }
        if self.corner_reader.has_met_absent_uvs {
            self.faces.absent_uvs_offset.get_or_insert(face.offset);
        }
        Ok(())
    }

    fn add_polygon(&mut self) {
        if self.material != UNNAMED {
            self.faces.materials[self.material as usize - 1].has_faces = true;
        }
        let group = if self.conventions == Conventions::X7 { DEFAULT_GROUP } else { self.smoothing_group };
        let is_smoothed = self.polygon.normals.is_empty() && group != NO_GROUP;
        triangulate(&self.polygon.positions, |corners| {
            let mut triangle = self.polygon.triangle(corners, self.material);
            for uv in &mut triangle.uvs {
                *uv = self.uv_transform.apply(*uv);
                // OBJ counts up from a texture's bottom, and its rows go down from the top.
                if self.conventions == Conventions::Standard {
                    uv.y = 1.0 - uv.y;
                }
            }
            if self.faces.has_colours {
                triangle.colours = corners.map(|corner| self.vertices.colour(self.polygon.corners[corner].position));
            }
            if is_smoothed {
                let vertices = corners.map(|corner| self.polygon.corners[corner].position);
                self.smoother.add(&mut triangle, self.faces.triangles.len(), vertices, group);
            }
            self.faces.triangles.push(triangle);
        });
    }

    fn finish(mut self) -> Faces {
        self.smoother.finish(&mut self.faces.triangles);
        let to_game = Triangle::mapping(self.conventions.mirror().matrix, Vec3::ZERO);
        for triangle in &mut self.faces.triangles {
            *triangle = to_game(triangle);
        }
        self.faces
    }
}

fn smoothing_group(argument: &str) -> u32 {
    if argument.is_empty() || argument.eq_ignore_ascii_case("off") {
        return NO_GROUP;
    }
    argument.parse().unwrap_or(DEFAULT_GROUP)
}

impl Polygon {
    /// Fills in the rest from `corners`.
    fn look_up(&mut self, vertices: &Vertices, file: &Blob) -> Result<(), Problem> {
        self.positions.clear();
        self.uvs.clear();
        self.normals.clear();
        for corner in &self.corners {
            let position = vertices.positions[corner.position];
            if !position.is_finite() {
                return Err(not_finite(file, Attribute::Position, corner.position));
            }
            self.positions.push(position);
            if let Some(index) = corner.uv {
                if !vertices.uvs[index].is_finite() {
                    return Err(not_finite(file, Attribute::Uv, index));
                }
                self.uvs.push(vertices.uvs[index]);
            }
            if let Some(index) = corner.normal {
                self.normals.push(vertices.normals[index]);
            }
        }
        if self.uvs.len() < self.corners.len() {
            self.uvs.clear();
        }
        if self.normals.len() < self.corners.len() {
            self.normals.clear();
        }
        Ok(())
    }

    /// A corner whose normal is missing, zero or not finite has that of the triangle's plane.
    fn triangle(&self, corners: [usize; 3], material: u32) -> Triangle {
        let mut triangle = Triangle::flat(corners.map(|corner| self.positions[corner]), material);
        for (place, corner) in corners.into_iter().enumerate() {
            if let Some(&uv) = self.uvs.get(corner) {
                triangle.uvs[place] = uv;
            }
            if let Some(normal) = self.normals.get(corner).and_then(|normal| normal.try_normalize()) {
                triangle.normals[place] = normal;
            }
        }
        triangle
    }
}
