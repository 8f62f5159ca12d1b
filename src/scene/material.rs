//! Surfaces, and the keywords that their names carry.

use super::TextureMap;
use glam::Vec3;

/// The part of the palette that a surface is drawn in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Region {
    /// Fixed colours.
    #[default]
    Ordinary,
    /// The first colour that the player picks.
    Remap1,
    /// The second.
    Remap2,
    /// The third.
    Remap3,
    /// Greys only.
    Greyscale,
    /// Guests' skin.
    Peep,
    /// The animated lift chain.
    Chain,
}

impl Region {
    pub(crate) const ALL: [Self; 7] =
        [Self::Ordinary, Self::Remap1, Self::Remap2, Self::Remap3, Self::Greyscale, Self::Peep, Self::Chain];
    pub(crate) const REMAPS: [Self; 3] = [Self::Remap1, Self::Remap2, Self::Remap3];
}

/// How a surface blends with what lies behind its outline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outline {
    /// Fades to black, and claims pixels that it covers by a quarter.
    Edge,
    /// The same, but darker.
    DarkEdge,
}

/// A side of a double-sided wall or a banner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// Seen from inside the tile.
    Front,
    /// Seen from outside.
    Back,
}

/// What a material's name asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Keywords {
    /// `Remap1`, `Remap2`, `Remap3`, `Greyscale`, `Peep` or `Chain`.
    pub region: Region,
    /// `Mask`: hides what is behind it, and is not drawn.
    pub mask: bool,
    /// `VisibleMask`: drawn, but gives way to outlines as a mask does.
    pub visible_mask: bool,
    /// `Edge` or `DarkEdge`.
    pub outline: Option<Outline>,
    /// `NoAO`: no ambient occlusion.
    pub no_ao: bool,
    /// `NoBleed`: its colour stays out of other materials' pixels.
    pub no_bleed: bool,
    /// `Ghost`: unseen, but casts shadows.
    pub ghost: bool,
    /// `Glass`: goes to the glass overlay of kinds that have one.
    pub glass: bool,
    /// `Back` or `Front`.
    pub side: Option<Side>,
}

const REGIONS: [(&str, Region); 6] = [
    ("Remap1", Region::Remap1),
    ("Remap2", Region::Remap2),
    ("Remap3", Region::Remap3),
    ("Greyscale", Region::Greyscale),
    ("Peep", Region::Peep),
    ("Chain", Region::Chain),
];

impl Keywords {
    /// Finds the keywords, which are case-sensitive, anywhere in `name`.
    pub fn parse(name: &str) -> Self {
        fn first<T: Copy>(name: &str, choices: &[(&str, T)]) -> Option<T> {
            choices.iter().find(|(word, _)| name.contains(word)).map(|choice| choice.1)
        }
        Self {
            region: first(name, &REGIONS).unwrap_or_default(),
            mask: name.contains("Mask") && !name.contains("VisibleMask"),
            visible_mask: name.contains("VisibleMask"),
            outline: first(name, &[("DarkEdge", Outline::DarkEdge), ("Edge", Outline::Edge)]),
            no_ao: name.contains("NoAO"),
            no_bleed: name.contains("NoBleed"),
            ghost: name.contains("Ghost"),
            glass: name.contains("Glass"),
            side: first(name, &[("Back", Side::Back), ("Front", Side::Front)]),
        }
    }

    /// The keywords that took effect.
    pub fn words(&self) -> Vec<String> {
        let region = (self.region != Region::Ordinary).then(|| format!("{:?}", self.region));
        let flags = [
            (self.mask, "Mask"),
            (self.visible_mask, "VisibleMask"),
            (self.no_ao, "NoAO"),
            (self.no_bleed, "NoBleed"),
            (self.ghost, "Ghost"),
            (self.glass, "Glass"),
        ];
        let named =
            [region, self.outline.map(|outline| format!("{outline:?}")), self.side.map(|side| format!("{side:?}"))];
        named.into_iter().flatten().chain(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into())).collect()
    }
}

/// A surface's colours, all in linear light.
#[derive(Debug, Clone)]
pub struct Material {
    /// As in the mesh file.
    pub name: String,
    /// Usually those of `name`.
    pub keywords: Keywords,
    /// Multiplies the texture, if there is one.
    pub diffuse: Vec3,
    /// The colour of highlights.
    pub specular: Vec3,
    /// The tightness of highlights.
    pub exponent: f32,
    /// Added to the lit colour.
    pub ambient: Vec3,
    /// The diffuse texture.
    pub texture: Option<TextureMap>,
}

impl Material {
    /// A mid-grey material with the keywords of `name`.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            keywords: Keywords::parse(name),
            diffuse: Vec3::splat(0.5),
            specular: Vec3::splat(0.5),
            exponent: 50.0,
            ambient: Vec3::ZERO,
            texture: None,
        }
    }
}
