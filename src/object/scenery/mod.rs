//! Scenery of every kind. What they share is here; each differs in a table and a few lines.

pub(super) mod banner;
pub(super) mod group;
pub(super) mod large;
mod layout;
pub(super) mod path_addition;
pub(super) mod small;
mod tiling;
pub(super) mod wall;

use super::header::Put;
use super::planner::Planner;
use crate::config::{Many, PieceSpec, Placement, Properties};
use crate::error::suggest;
use crate::scene::{Bounds, Camera, Instance, Material, Region, Role, SceneId, Triangle};
use glam::Vec2;
use std::sync::Arc;

const CURSORS: &str = "ARROW BLANK UP_ARROW UP_DOWN_ARROW HAND_POINT ZZZ DIAGONAL_ARROWS PICKER CROSS_HAIR HAND_OPEN \
    HAND_CLOSED TREE_DOWN FOUNTAIN_DOWN STATUE_DOWN BENCH_DOWN BIN_DOWN LAMPPOST_DOWN FENCE_DOWN FLOWER_DOWN PATH_DOWN \
    DIG_DOWN WATER_DOWN HOUSE_DOWN VOLCANO_DOWN WALK_DOWN PAINT_DOWN ENTRANCE_DOWN";

const COLOUR_KEYS: [(&str, &str); 3] = [
    ("has_primary_colour", "hasPrimaryColour"),
    ("has_secondary_colour", "hasSecondaryColour"),
    ("has_tertiary_colour", "hasTertiaryColour"),
];
const NO_SCROLLING: u8 = 255;

/// How many colours the game paints an object with.
fn colours(properties: &Properties) -> usize {
    COLOUR_KEYS.iter().rposition(|keys| properties.get(keys.1).is_some_and(|on| *on == true)).map_or(0, |last| last + 1)
}

/// The faces that `keep` accepts, given each triangle where it stands in the scene.
fn subset(scene: &[Instance], keep: impl Fn(&Triangle, &Material) -> bool) -> Vec<Instance> {
    let part = |instance: &Instance| {
        let place = Triangle::mapping(instance.transform.matrix, instance.transform.position);
        let mesh = instance.mesh.subset(|triangle, material| keep(&place(triangle), material));
        if mesh.triangles().len() == instance.mesh.triangles().len() {
            instance.clone()
        } else {
            Instance { mesh: Arc::new(mesh), ..*instance }
        }
    };
    scene.iter().map(part).collect()
}

/// `drawn`, with the rest of the model unseen around it: as ghosts for its light, or as masks to cut it too.
fn among(drawn: &[Instance], rest: &[Instance], role: Role) -> Vec<Instance> {
    let unseen =
        rest.iter().map(|instance| if role == Role::Mask { instance.masking() } else { instance.with_role(role) });
    drawn.iter().cloned().chain(unseen).collect()
}

/// The model without its glass; and the glass, cut by the rest.
fn split_glass(scene: &[Instance]) -> [Vec<Instance>; 2] {
    let body = subset(scene, |_, material| !material.keywords.glass);
    let glass = among(&subset(scene, |_, material| material.keywords.glass), &body, Role::Mask);
    [body, glass]
}

fn has_material(poses: &[Vec<Instance>], test: impl Fn(&Material) -> bool) -> bool {
    poses
        .iter()
        .flatten()
        .filter(|instance| instance.role == Role::Solid)
        .flat_map(|instance| instance.mesh.materials())
        .any(test)
}

impl Planner<'_> {
    /// Direction `view`, with the model origin at sprite coordinate `anchor`.
    fn anchored(&self, view: usize, anchor: [f32; 2]) -> Camera {
        self.camera(view).anchored(Vec2::from(anchor))
    }

    fn push_views(&mut self, scene: SceneId, anchor: [f32; 2]) {
        (0..4).for_each(|view| self.push_shot(scene, self.anchored(view, anchor)));
    }

    /// The listed poses, or else the frames of `model`. There is at least one.
    fn piece_poses(&mut self, piece: &PieceSpec, listed: Option<&[Many<Placement>]>) -> Vec<Vec<Instance>> {
        let poses = match listed {
            Some(frames) => self.listed_poses("animation.frames", frames, &["door"]),
            None => self.model_or_all("model", "meshes", piece.model.as_deref(), &[]).poses(),
        };
        self.showcase("model", poses[0].clone());
        poses
    }

    fn still_piece(&mut self, piece: &PieceSpec) -> Vec<Instance> {
        let scene = self.still("model", "meshes", piece.model.as_deref(), &[]);
        self.showcase("model", scene.clone());
        scene
    }

    /// A key's value; else what the model shows, unless the config was written for a tool with another default.
    fn or_inferred<T>(&self, given: Option<T>, peer_default: T, inferred: impl FnOnce() -> T) -> T {
        given.unwrap_or_else(|| if self.config.for_peer { peer_default } else { inferred() })
    }

    /// How high the drawn model reaches above `base`, in whole steps of `step` pixels.
    fn steps_high<'a>(&self, scene: impl IntoIterator<Item = &'a Instance>, base: f32, step: f32) -> u8 {
        let drawn = scene.into_iter().filter(|instance| instance.role == Role::Solid);
        let top = drawn.map(Instance::tight_bounds).fold(Bounds::EMPTY, Bounds::union).max.y / self.vertical_unit();
        ((top - base) / step - 0.01).ceil().clamp(1.0, 255.0) as u8
    }

    fn money(&mut self, key: &str, amount: f64) -> f64 {
        if !(-32768.0..=32767.0).contains(&amount) {
            self.problems.error(key, "the game would wrap this amount", "keep it within 32767");
        } else if amount.fract() != 0.0 {
            self.problems.warn(key, format!("the game reads this as {}", amount.trunc()), "use a whole number");
        }
        amount
    }

    /// `Glass` faces turn glass on, unless another variant has claimed its images.
    fn has_glass(&mut self, given: Option<bool>, poses: &[Vec<Instance>], has_room: bool) -> bool {
        let wanted = self.or_inferred(given, false, || has_material(poses, |material| material.keywords.glass));
        if wanted && given.is_none() && !has_room {
            self.problems.warn(
                "meshes",
                "its `Glass` faces are drawn solid: the game has no glass on what moves, withers or has two sides",
                "set `has_glass: false` if that is meant",
            );
            return false;
        }
        wanted
    }

    /// Price, cursor and group; and the removal price, for the kinds that pass one.
    fn trade(&mut self, piece: &PieceSpec, removal: Option<Option<f64>>, cursor: Option<&str>) -> Properties {
        let (mut properties, price) = (Properties::new(), piece.price.unwrap_or(1.0));
        properties.put("price", self.money("price", price));
        properties.put_some(
            "removalPrice",
            removal.map(|given| given.map_or(price, |amount| self.money("removal_price", amount))),
        );
        let known = || CURSORS.split_whitespace().map(|name| format!("CURSOR_{name}"));
        if let Some(name) = piece.cursor.as_ref().filter(|name| known().all(|known| known != **name)) {
            let fix = suggest(name, known().collect::<Vec<_>>().iter().map(String::as_str));
            self.problems.warn("cursor", "the game has no such cursor, and shows its usual one", fix);
        }
        properties.put_some("cursor", cursor.map(|default| piece.cursor.as_deref().unwrap_or(default)));
        properties.put_some("sceneryGroup", Some(piece.scenery_group.as_str()).filter(|group| !group.is_empty()));
        properties
    }

    /// The first `most` colour flags, of those that the kind has. Glass is tinted with the first colour.
    fn colour_flags(
        &mut self,
        piece: &PieceSpec,
        poses: &[Vec<Instance>],
        most: usize,
        glass: bool,
    ) -> Vec<(&'static str, bool)> {
        let used = Region::REMAPS.map(|region| has_material(poses, |material| material.keywords.region == region));
        let given = [piece.has_primary_colour, piece.has_secondary_colour, piece.has_tertiary_colour];
        let wanted =
            |index: usize| (index..most).any(|later| given[later].unwrap_or(used[later])) || glass && index == 0;
        let on: [bool; 3] =
            std::array::from_fn(|index| index < most && self.or_inferred(given[index], false, || wanted(index)));
        for (index, (key, _)) in COLOUR_KEYS.into_iter().enumerate() {
            let region = Region::REMAPS[index];
            if index >= most && (used[index] || given[index] == Some(true)) {
                self.problems.warn(
                    key,
                    format!("the game never recolours {region:?} faces of this kind"),
                    "use an ordinary material",
                );
            } else if (used[index] || glass && index == 0) && !on[index] {
                let what = if used[index] { format!("{region:?} faces") } else { "glass".into() };
                self.problems.warn(
                    key,
                    format!("the player cannot pick the colour of the model's {what}"),
                    format!("set `{key}: true`"),
                );
            } else if index > 0 && on[index] && !on[index - 1] {
                self.problems.warn(
                    key,
                    "the game needs the colour before this one too",
                    format!("set `{}: true`", COLOUR_KEYS[index - 1].0),
                );
            }
        }
        self.out.third_colour = on[2];
        COLOUR_KEYS.iter().zip(on).take(most).map(|(keys, on)| (keys.1, on)).collect()
    }

    fn scrolling_mode(&mut self, mode: Option<u8>) -> Option<u8> {
        let mode = mode.filter(|&mode| mode != NO_SCROLLING);
        if mode.is_some_and(|mode| mode > 36) {
            self.problems.error(
                "scrolling_mode",
                "the game would read past its table of modes",
                "use 0 to 36, or leave it out",
            );
        }
        mode
    }
}
