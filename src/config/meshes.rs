//! A list of meshes, and how each is changed as it is read.

use super::{Many, Named};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// The keys of [`MeshKeys`], but for `file`.
pub(super) const CHANGES: [&str; 8] = ["frame", "show", "hide", "up", "orientation", "scale", "fit", "origin"];

/// One mesh, a list of them, or a mapping from names to them.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Meshes")]
pub enum MeshListKeys {
    Scalar(String),
    File(Box<MeshKeys>),
    List(Vec<MeshEntry>),
    Map(#[schemars(with = "IndexMap<String, Option<MeshEntry>>")] Named<MeshEntry>),
}

/// A file's name, or a mapping.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Mesh")]
pub enum MeshEntry {
    Scalar(String),
    Map(Box<MeshKeys>),
}

/// The changes apply in the order of the keys here.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MeshKeys {
    /// Required: .obj; or, optionally with `#Node`, .gltf, .glb, .blend, .fbx, .dae, .ply, .stl or .usd.
    pub file: String,
    /// The frame of its timeline to take. By default a .blend's saved one, and a glTF file at rest.
    pub frame: Option<f32>,
    /// Objects, collections or nodes to draw, though the file hides them.
    pub show: Many<String>,
    /// Those to leave out.
    pub hide: Many<String>,
    /// Which of its axes points up (y).
    pub up: Option<Up>,
    /// Degrees about Y, Z and X. X is applied first.
    pub orientation: Option<[f32; 3]>,
    /// One number, or one for each of X, Y and Z.
    pub scale: Option<Scale>,
    /// Scales it evenly to this size, in tiles.
    pub fit: Option<Fit>,
    /// What comes to lie on the origin: `ground`, `centre`, or a point in the file's own coordinates.
    pub origin: Option<Origin>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Up {
    Y,
    Z,
    X,
    #[serde(rename = "-y")]
    MinusY,
    #[serde(rename = "-z")]
    MinusZ,
    #[serde(rename = "-x")]
    MinusX,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Scale")]
pub enum Scale {
    Scalar(f32),
    List([f32; 3]),
}

impl Scale {
    pub fn factors(self) -> [f32; 3] {
        match self {
            Self::Scalar(factor) => [factor; 3],
            Self::List(factors) => factors,
        }
    }

    pub fn largest(self) -> f32 {
        self.factors().into_iter().map(f32::abs).fold(0.0, f32::max)
    }
}

/// With several, it is as large as all of them allow.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fit {
    /// Along X.
    pub length: Option<f32>,
    /// Along Z.
    pub width: Option<f32>,
    /// Along Y.
    pub height: Option<f32>,
}

impl Fit {
    /// Along X, Y and Z.
    pub fn by_axis(self) -> [Option<f32>; 3] {
        [self.length, self.height, self.width]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Origin")]
pub enum Origin {
    Scalar(Landmark),
    List([f32; 3]),
}

/// A point of the box around what is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Landmark {
    /// The middle of its underside.
    Ground,
    /// Its middle.
    Centre,
    /// The same.
    Center,
}

/// An item of a list of meshes.
#[derive(Debug, Clone)]
pub struct ListedMesh {
    /// Such as `meshes[0]` or `meshes.barrel`.
    pub key: String,
    /// What a placement may call it: its name in a mapping, or else its file's.
    pub name: String,
    pub keys: MeshKeys,
}

impl ListedMesh {
    /// The key that gives its file, or the nearest around that.
    pub fn file_key(&self) -> String {
        if self.is_plain() { self.key.clone() } else { format!("{}.file", self.key) }
    }

    /// Whether it is only a file.
    pub fn is_plain(&self) -> bool {
        self.keys == MeshKeys::of_file(&self.keys.file)
    }
}

impl MeshKeys {
    fn of_file(file: &str) -> Self {
        Self { file: file.into(), ..Self::default() }
    }
}

impl MeshEntry {
    fn keys(&self) -> MeshKeys {
        match self {
            Self::Scalar(file) => MeshKeys::of_file(file),
            Self::Map(keys) => MeshKeys::clone(keys),
        }
    }
}

impl Default for MeshListKeys {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

impl MeshListKeys {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Scalar(_) | Self::File(_) => false,
            Self::List(entries) => entries.is_empty(),
            Self::Map(entries) => entries.is_empty(),
        }
    }

    /// `list` is the key that it stands at.
    pub fn listed(&self, list: &str) -> Vec<ListedMesh> {
        let unnamed = |key: String, keys: MeshKeys| ListedMesh { key, name: keys.file.clone(), keys };
        match self {
            Self::Scalar(file) => vec![unnamed(format!("{list}[0]"), MeshKeys::of_file(file))],
            Self::File(keys) => vec![unnamed(list.into(), MeshKeys::clone(keys))],
            Self::List(entries) => entries
                .iter()
                .enumerate()
                .map(|(index, entry)| unnamed(format!("{list}[{index}]"), entry.keys()))
                .collect(),
            Self::Map(entries) => {
                let named = |(name, entry): (&String, &MeshEntry)| ListedMesh {
                    key: format!("{list}.{name}"),
                    name: name.clone(),
                    keys: entry.keys(),
                };
                entries.iter().map(named).collect()
            }
        }
    }
}
