//! What the words in a material's name ask for.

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
        let mut words = Vec::new();
        if self.region != Region::Ordinary {
            words.push(format!("{:?}", self.region));
        }
        if let Some(outline) = self.outline {
            words.push(format!("{outline:?}"));
        }
        if let Some(side) = self.side {
            words.push(format!("{side:?}"));
        }
        let switches = [
            ("Mask", self.mask),
            ("VisibleMask", self.visible_mask),
            ("NoAO", self.no_ao),
            ("NoBleed", self.no_bleed),
            ("Ghost", self.ghost),
            ("Glass", self.glass),
        ];
        for (word, is_on) in switches {
            if is_on {
                words.push(word.into());
            }
        }
        words
    }

    /// Whether the camera shows the surface.
    pub(crate) fn is_drawn(&self) -> bool {
        !self.mask && !self.ghost
    }
}

/// The meaning of the first of `choices` whose word is in `name`.
fn first<T: Copy>(name: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(word, _)| name.contains(word)).map(|&(_, meaning)| meaning)
}
