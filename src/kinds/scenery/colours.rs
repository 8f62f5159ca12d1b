//! Which of a piece's colours the player picks.

use super::keys::PieceKeys;
use super::parts::shows_material;
use crate::config::Properties;
use crate::error::Problems;
use crate::mesh::Conventions;
use crate::plan::{Context, Paint, Put};
use crate::scene::{Pose, Region};

/// One of the three colours, by each of its names.
struct Slot {
    key: &'static str,
    property: &'static str,
    region: Region,
}

const SLOTS: [Slot; 3] = [
    Slot { key: "has_primary_colour", property: "hasPrimaryColour", region: Region::Remap1 },
    Slot { key: "has_secondary_colour", property: "hasSecondaryColour", region: Region::Remap2 },
    Slot { key: "has_tertiary_colour", property: "hasTertiaryColour", region: Region::Remap3 },
];

/// What the game can recolour on a piece.
#[derive(Clone, Copy)]
pub struct Recolouring {
    /// How many colours its kind can have.
    pub most_colours: usize,
    /// Glass is tinted with the first colour.
    pub has_glass: bool,
}

/// What the config and the model say of one colour.
struct Demand {
    given: Option<bool>,
    has_faces: bool,
    tints_glass: bool,
}

/// Whether the player picks each of the colours that the kind can have.
pub struct ColourFlags {
    is_picked: Vec<bool>,
}

impl ColourFlags {
    /// Takes the flags that the config gives, works out the rest, and warns where they do not suit the model.
    pub fn new(context: &mut Context, piece: &PieceKeys, poses: &[Pose], recolouring: Recolouring) -> Self {
        let given = [piece.has_primary_colour, piece.has_secondary_colour, piece.has_tertiary_colour];
        let demands: [Demand; 3] = std::array::from_fn(|index| Demand {
            given: given[index],
            has_faces: shows_material(poses, |material| material.keywords.region == SLOTS[index].region),
            tints_glass: recolouring.has_glass && index == 0,
        });

        let possible = &demands[..recolouring.most_colours];
        let mut is_picked = Vec::new();
        for (index, demand) in possible.iter().enumerate() {
            // The game has no later colour without the earlier ones.
            let is_needed = possible[index..].iter().any(|later| later.given.unwrap_or(later.has_faces));
            is_picked.push(context.settings.given_or_inferred(demand.given, false, || is_needed || demand.tints_glass));
        }

        let flags = Self { is_picked };
        for (index, demand) in demands.iter().enumerate() {
            flags.check(index, demand, context.problems);
        }
        if context.settings.conventions == Conventions::Standard {
            flags.check_unused(&demands, poses, context);
        }
        flags.check_chain(poses, recolouring, context.problems);
        flags
    }

    /// The game animates the chain's indices only in an image that it recolours.
    fn check_chain(&self, poses: &[Pose], recolouring: Recolouring, problems: &mut Problems) {
        if self.count() > 0 || !shows_material(poses, |material| material.keywords.region == Region::Chain) {
            return;
        }
        let fix = if recolouring.most_colours > 0 {
            "set `has_primary_colour: true`, or use an ordinary material"
        } else {
            "use an ordinary material"
        };
        problems.warn("meshes", "its `Chain` faces are nearly black on an object with no colours", fix);
    }

    fn check(&self, index: usize, demand: &Demand, problems: &mut Problems) {
        let Slot { key, region, .. } = SLOTS[index];
        match self.is_picked.get(index) {
            None if demand.has_faces || demand.given == Some(true) => {
                let cause = format!("the game never recolours {region:?} faces of this kind");
                problems.warn(key, cause, "use an ordinary material");
            }
            Some(false) if demand.has_faces || demand.tints_glass => {
                let what = if demand.has_faces { format!("{region:?} faces") } else { "glass".into() };
                let cause = format!("the player cannot pick the colour of the model's {what}");
                problems.warn(key, cause, format!("set `{key}: true`"));
            }
            Some(true) if index > 0 && !self.is_picked[index - 1] => {
                let fix = format!("set `{}: true`", SLOTS[index - 1].key);
                problems.warn(key, "the game needs the colour before this one too", fix);
            }
            _ => {}
        }
    }

    /// A colour with no faces is needed all the same if a later one has some, and for glass, chains and supports.
    fn check_unused(&self, demands: &[Demand], poses: &[Pose], context: &mut Context) {
        let tints_more = context.root.has("supports_have_primary_colour")
            || context.root.has("scrolling_mode")
            || shows_material(poses, |material| material.keywords.region == Region::Chain);
        for (index, Slot { key, region, .. }) in SLOTS.iter().enumerate().take(self.is_picked.len()) {
            let is_needed = demands[index..].iter().any(|demand| demand.has_faces || demand.tints_glass);
            if demands[index].given == Some(true) && !is_needed && !(index == 0 && tints_more) {
                let cause = format!("no material is {region:?}, so the colour that the player picks changes nothing");
                context.problems.warn(*key, cause, "give a material that keyword under `materials`");
            }
        }
    }

    /// How many colours the game paints the piece with.
    pub fn count(&self) -> usize {
        self.is_picked.iter().rposition(|&is_picked| is_picked).map_or(0, |last| last + 1)
    }

    pub fn paint(&self) -> Paint {
        Paint::Colours(self.count())
    }

    pub fn has_third(&self) -> bool {
        self.count() == SLOTS.len()
    }

    /// Writes each flag, true or false.
    pub fn put_all(&self, properties: &mut Properties) {
        for (slot, &is_picked) in SLOTS.iter().zip(&self.is_picked) {
            properties.put(slot.property, is_picked);
        }
    }

    /// Writes only the flags that are true.
    pub fn put_picked(&self, properties: &mut Properties) {
        for (slot, &is_picked) in SLOTS.iter().zip(&self.is_picked) {
            properties.flag(slot.property, is_picked);
        }
    }
}
