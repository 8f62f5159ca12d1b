//! How a mesh file is to be understood.

use crate::scene::Transform;
use schemars::JsonSchema;
use serde::Deserialize;

/// The tool that a model was made to look right in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Conventions {
    /// The game shows what the modelling program shows.
    #[default]
    Standard,
    /// openrct2-x7-renderer: mirrored, textures upside down, sRGB colours, smooth unless normals are given.
    X7,
    /// RCTGen: mirrored, textures upside down, linear colours.
    Rctgen,
}

impl Conventions {
    /// Takes the author's space to game space, and back.
    pub(crate) fn mirror(self) -> Transform {
        if self == Self::Standard { Transform::MIRROR_Z } else { Transform::IDENTITY }
    }

    /// A motion given in the author's space, as it acts in game space.
    pub(crate) fn motion(self, motion: Transform) -> Transform {
        self.mirror() * motion * self.mirror()
    }
}

/// How an MTL file's `Kd`, `Ks` and `Ka` are encoded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MaterialColors {
    /// As a colour picker shows them.
    Srgb,
    /// As amounts of light.
    Linear,
}

/// How to read a mesh file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MeshOptions {
    /// Handedness, texture origin, cut-outs and default shading.
    pub conventions: Conventions,
    /// Overrides what the conventions say of MTL colours.
    pub material_colors: Option<MaterialColors>,
}
