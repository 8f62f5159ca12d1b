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

pub(crate) const KEYWORDS: [&str; 16] = [
    "Remap1",
    "Remap2",
    "Remap3",
    "Greyscale",
    "Peep",
    "Chain",
    "Mask",
    "VisibleMask",
    "Edge",
    "DarkEdge",
    "NoAO",
    "NoBleed",
    "Ghost",
    "Glass",
    "Back",
    "Front",
];

impl Keywords {
    /// `text` with `Remap 1`, `remap_1` and the like written as `Remap1`.
    pub(crate) fn join_remaps(text: &str) -> String {
        const STEM: &str = "remap";
        let mut joined = String::new();
        let mut copied = 0;
        for (start, _) in text.to_ascii_lowercase().match_indices(STEM) {
            let after = &text[start + STEM.len()..];
            let number = after.strip_prefix([' ', '_', '-']).unwrap_or(after);
            let digits = number.bytes().take_while(u8::is_ascii_digit).count();
            if matches!(&number[..digits], "1" | "2" | "3") {
                joined += &text[copied..start];
                joined += "Remap";
                copied = text.len() - number.len();
            }
        }
        joined + &text[copied..]
    }

    /// Adds one of [`KEYWORDS`], in place of any that it cannot go with.
    pub(crate) fn add(&mut self, word: &str) {
        let new = Self::parse(word);
        if new.region != Region::Ordinary {
            self.region = new.region;
        }
        if new.mask || new.visible_mask {
            self.mask = new.mask;
            self.visible_mask = new.visible_mask;
        }
        self.outline = new.outline.or(self.outline);
        self.side = new.side.or(self.side);
        self.no_ao |= new.no_ao;
        self.no_bleed |= new.no_bleed;
        self.ghost |= new.ghost;
        self.glass |= new.glass;
    }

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
