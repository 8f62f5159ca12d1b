//! The pass in front of `tobj`. It hands over only geometry, as one group, so that vertices keep their
//! identity across materials, and it keeps what `tobj` would lose: smoothing groups, formats and places.

use super::statements::{Statement, statements, unquoted};
use crate::error::Problem;
use crate::limits;
use crate::scene::Mesh;

/// What holds for a run of faces.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct State {
    /// An index into [`Tidied::materials`].
    pub material: Option<usize>,
    /// 0 is off.
    pub smoothing: u64,
    pub has_uvs: bool,
    pub has_normals: bool,
}

#[derive(Default)]
pub struct Tidied<'a> {
    /// For `tobj`.
    pub text: String,
    /// Each run's state, and how many faces it has.
    pub runs: Vec<(State, usize)>,
    /// The names that `usemtl` gave, and where each first did.
    pub materials: indexmap::IndexMap<String, usize>,
    pub warnings: Vec<(Problem, usize)>,
    source: &'a str,
    state: State,
    /// Positions, texture coordinates and normals so far.
    counts: [i64; 3],
    /// The largest index of each that a face has used, and where.
    largest: [(i64, usize); 3],
    triangles: usize,
}

/// A problem, and the byte that it is at.
pub type Fault = (Problem, usize);

const ELEMENTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

impl<'a> Tidied<'a> {
    pub fn new(source: &'a str) -> Result<Self, Fault> {
        let mut tidied = Self { text: String::with_capacity(source.len()), source, ..Self::default() };
        for statement in statements(source) {
            tidied.read(&statement).map_err(|problem| (problem, statement.offset))?;
        }
        for (kind, (index, offset)) in tidied.largest.into_iter().enumerate() {
            // Some exporters name texture coordinates that they never write.
            match tidied.counts[kind] {
                count if index <= count => {}
                0 if kind == 1 => {
                    let warning = Problem::warning("faces name texture coordinates, but the file has none");
                    tidied.warnings.push((warning.with_fix("export with UVs, if the model is textured"), offset));
                    tidied.runs.iter_mut().for_each(|run| run.0.has_uvs = false);
                }
                count => return Err((out_of_range(kind, index, count), offset)),
            }
        }
        Ok(tidied)
    }

    fn read(&mut self, statement: &Statement) -> Result<(), Problem> {
        let (keyword, rest) = statement.split();
        match keyword {
            "v" | "vt" | "vn" => {
                let kind = usize::from(keyword != "v") + usize::from(keyword == "vn");
                self.counts[kind] += 1;
                // Anything further is a weight or a vertex colour. `v` may be left out of `vt`.
                let mut words = rest.split_ascii_whitespace();
                self.text.push_str(keyword);
                for place in 0..if kind == 1 { 2 } else { 3 } {
                    let word = words.next().or((kind == 1 && place == 1).then_some("0"));
                    self.text
                        .extend([" ", word.ok_or_else(|| Problem::error(format!("`{keyword}` has too few numbers")))?]);
                }
                self.text.push('\n');
            }
            "f" => self.face(statement, rest)?,
            "usemtl" => {
                let entry = self.materials.entry(unquoted(rest).into());
                self.state.material = Some(entry.index());
                entry.or_insert(statement.offset);
            }
            "s" if rest.eq_ignore_ascii_case("off") || rest.is_empty() => self.state.smoothing = 0,
            "s" => self.state.smoothing = rest.parse().unwrap_or(1),
            "curv" | "surf" => {
                return Err(Problem::error("free-form curves and surfaces cannot be drawn")
                    .with_fix("export the model as polygons"));
            }
            _ => {}
        }
        Ok(())
    }

    fn face(&mut self, statement: &Statement, corners: &str) -> Result<(), Problem> {
        let (mut count, mut given) = (0, [0; 3]);
        for corner in corners.split_ascii_whitespace() {
            count += 1;
            let malformed = || {
                Problem::error(format!("`{corner}` is not a corner of a face"))
                    .with_fix("write v, v/vt, v//vn or v/vt/vn")
            };
            for (kind, part) in corner
                .as_bytes()
                .split(|&byte| byte == b'/')
                .enumerate()
                .filter(|&(kind, part)| kind == 0 || !part.is_empty())
            {
                let index = atoi::FromRadix10SignedChecked::from_radix_10_signed_checked(part);
                let (Some(index), true) = (index.0.filter(|_| index.1 == part.len() && !part.is_empty()), kind < 3)
                else {
                    return Err(malformed());
                };
                if index == 0 || index < -self.counts[kind] {
                    return Err(out_of_range(kind, index, self.counts[kind]));
                }
                if index > self.largest[kind].0 {
                    self.largest[kind] = (index, statement.offset);
                }
                given[kind] += 1;
            }
        }
        if count < 3 {
            return Err(Problem::error(format!("a face needs three corners, and this has {count}"))
                .with_fix("if the file is cut short, export it again"));
        }
        if count > limits::POLYGON_CORNERS {
            return Err(Problem::error(format!(
                "a face has {count} corners, and the limit is {}",
                limits::POLYGON_CORNERS
            )));
        }
        self.triangles += count - 2;
        Mesh::check_count(self.triangles)?;
        let state = State { has_uvs: given[1] == count, has_normals: given[2] == count, ..self.state };
        match self.runs.last_mut() {
            Some((last, faces)) if *last == state => *faces += 1,
            _ => self.runs.push((state, 1)),
        }
        self.text.extend([statement.line(), "\n"]);
        Ok(())
    }

    /// The first number that is not one. `tobj` says only that there is such a thing, and lets NaN through.
    pub fn find_bad_number(&self) -> Option<Fault> {
        statements(self.source).find_map(|statement| {
            let (keyword, rest) = statement.split();
            let mut words = rest
                .split_ascii_whitespace()
                .take(if keyword == "vt" { 2 } else { 3 })
                .filter(|_| matches!(keyword, "v" | "vt" | "vn"));
            let bad =
                words.find(|word| !word.parse::<f32>().is_ok_and(|value| value.is_finite() || keyword == "vn"))?;
            Some((not_a_number(bad), statement.offset))
        })
    }
}

pub fn not_a_number(word: &str) -> Problem {
    let fix = if word.contains(',') {
        "write decimals with a point, and no commas"
    } else {
        "mend the model and export it again"
    };
    Problem::error(format!("`{word}` is not a finite number")).with_fix(fix)
}

fn out_of_range(kind: usize, index: i64, count: i64) -> Problem {
    Problem::error(format!("a face uses {} {index}, but there are {count}, numbered from 1", ELEMENTS[kind]))
        .with_fix("export the model again")
}
