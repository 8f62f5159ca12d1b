//! The keys of `kind: sheet`.

use crate::config::{Many, Named, Placement, Verbatim};
use crate::mesh::WHOLE_SCENE;
use crate::plan::{Input, InputKind};
use crate::product::Atlas;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SheetKeys {
    /// By default every mesh, at the origin, but for those that `lod` swaps in.
    pub model: Option<Many<Placement>>,
    /// Evenly spaced camera positions, counter-clockwise from +X as seen from above (8).
    pub directions: Option<u16>,
    /// Degrees added to each of them.
    pub direction_offset: f32,
    /// The camera's degrees above the horizon (30, which is 2:1 dimetric).
    pub elevation: Option<f32>,
    /// In place of `directions`: each camera position.
    pub views: Option<Vec<ViewKeys>>,
    /// The size. By default the game's, from `units_per_tile`.
    #[serde(alias = "scale")]
    pub pixels_per_unit: Option<f32>,
    /// Renders at each of these multiples of that size.
    pub scales: Option<Many<f32>>,
    /// The point that lands on each frame's pivot.
    pub target: [f32; 3],
    /// Turns the whole model first: degrees about Y, Z and X.
    pub rotation: [f32; 3],
    /// Meshes to replace or leave out at small scales.
    pub lod: Vec<LodKeys>,
    /// Animations by name. By default one, `default`, of the model's frames.
    #[schemars(with = "IndexMap<String, Option<ClipKeys>>")]
    pub clips: Named<ClipKeys>,
    /// Layers by name, each rendered alone.
    #[schemars(with = "IndexMap<String, Option<PartKeys>>")]
    pub parts: Named<PartKeys>,
    /// More pictures with the same layout.
    pub passes: Many<Pass>,
    /// `true_color` (the default), `game`, or a .json, .gpl or indexed .png file.
    pub palette: Option<String>,
    /// The largest side of a page, in pixels (4096).
    pub page_size: Option<u16>,
    /// Copied into the atlas, as it is written.
    pub tags: Option<Verbatim>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct ViewKeys {
    /// By default its number.
    pub name: Option<String>,
    /// Degrees counter-clockwise from +X.
    pub direction: f32,
    /// By default the sheet's.
    pub elevation: Option<f32>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct LodKeys {
    /// The mesh that is too fine.
    pub mesh_index: u16,
    /// Applies to the `scales` under this.
    pub below: f32,
    /// The mesh to use instead. Without it, the mesh is left out.
    pub replace_with: Option<u16>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ClipKeys {
    /// An animation in a glTF or .blend file, several to play at once, or `scene` for all that moves.
    pub animation: Option<Many<String>>,
    /// Another file to take `animation` from (by default `scene`), which has the same bones.
    pub file: Option<String>,
    /// Holds the root on the spot, though it still rises and turns.
    pub in_place: bool,
    /// Replaces the sheet's `model`; its lists, spins and swings are the clip's poses.
    pub model: Option<Many<Placement>>,
    /// In place of `model`: the placements of each pose.
    pub poses: Option<Vec<Many<Placement>>>,
    /// By default the animation's length times `fps`, or the number of poses.
    pub frames: Option<u16>,
    /// Frames a second (12).
    pub fps: Option<f32>,
    /// A loop (the default) stops one step short of the animation's end; a one-shot reaches it.
    #[serde(rename = "loop")]
    pub loops: Option<bool>,
}

impl ClipKeys {
    pub fn animations(&self) -> Option<Vec<String>> {
        let of_whole_file = || self.file.as_ref().map(|_| vec![WHOLE_SCENE.into()]);
        self.animation.as_deref().map(Vec::from).or_else(of_whole_file)
    }

    /// For the clip at `key`.
    pub fn input(&self, key: &str) -> Option<Input> {
        Some(Input::new(&format!("{key}.file"), self.file.as_ref()?, InputKind::Animations(self.animations()?)))
    }
}

/// Node names, or a mapping.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename = "ByShape")]
#[schemars(untagged, rename = "Part")]
pub enum PartKeys {
    List(Many<String>),
    Map(SelectionKeys),
}

impl PartKeys {
    pub fn selection(&self) -> SelectionKeys {
        match self {
            Self::List(nodes) => SelectionKeys { nodes: nodes.clone(), ..SelectionKeys::default() },
            Self::Map(selection) => selection.clone(),
        }
    }
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SelectionKeys {
    /// These nodes, with those under them that no other part names.
    pub nodes: Many<String>,
    /// Likewise the nodes whose names begin so.
    pub prefix: Many<String>,
    /// All of these meshes that no other part names.
    pub mesh_index: Many<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pass {
    Depth,
    #[serde(alias = "normals")]
    Normal,
}

impl Pass {
    /// In the order that an atlas lists them.
    pub const ALL: [Self; 2] = [Self::Depth, Self::Normal];

    pub fn name(self) -> &'static str {
        match self {
            Self::Depth => Atlas::DEPTH,
            Self::Normal => Atlas::NORMAL,
        }
    }
}
