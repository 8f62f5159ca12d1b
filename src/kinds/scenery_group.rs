//! A tab of the scenery window. Its two images are the whole tab, and not only its icon: idle, and selected.

use super::row::{Evidence, KindKeys, KindRow, Peer, Template, starter};
use super::scenery::{peer_conventions, scenery_manifest};
use crate::config::{Many, ObjectType, Placement, Properties};
use crate::format::Format;
use crate::palette::{REMAP_WINDOWS, fitted};
use crate::picture::{Rect, Sprite};
use crate::plan::{
    Context, Draw, Input, KindPlan, Layout, ModelReader, Paint, Picture, Presentation, Put, Recipe, RestPose,
    SpriteList, SpritePlan, zoom_to_fit,
};
use crate::scene::{Pose, Style};
use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

const OBJECT_TYPE: ObjectType = ObjectType { name: "scenery_group", dat_digit: '7' };

pub const KIND: KindRow = KindRow {
    object_type: Some(OBJECT_TYPE),
    format: Format::Parkobj,
    needs_meshes: false,
    decode: |decoder| Ok(Box::new(decoder.decode::<SceneryGroupKeys>()?)),
    schemas: |generator| vec![SceneryGroupKeys::json_schema(generator)],
    peer: Some(Peer { evidence: |root| Evidence::of_object_type(root, OBJECT_TYPE), conventions: peer_conventions }),
    starter: starter!(
        "harbour/group",
        ["lifebuoy.obj", "materials.mtl"],
        config: concat!(include_str!("../../assets/harbour/group/object.yaml"), "entries: [] # remove this, or list their ids\n")
    ),
    template: Template { room: [1.0, 1.0, 1.0], keys: "" },
};

const DEFAULT_PRIORITY: u8 = 40;
const TAB: Rect = Rect::of_size(31, 27);
/// The game leaves one row more than a tab needs.
const TAB_WIDGET: Rect = Rect::of_size(TAB.width, TAB.height + 1);
const ICON: Rect = Rect::of_size(25, 21);
/// The direction that an icon is rendered from.
const ICON_VIEW: usize = 1;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct SceneryGroupKeys {
    /// Its place among the tabs (40).
    priority: Option<u8>,
    /// The ids of its objects.
    entries: Many<String>,
    /// The tab's icon, if there is no `preview`. By default every mesh, at the origin.
    model: Option<Many<Placement>>,
    /// Passed on into the object's `properties`.
    properties: Properties,
}

#[derive(Clone, Copy, PartialEq)]
enum TabState {
    Idle,
    Selected,
}

/// In the order of their images.
const TAB_STATES: [TabState; 2] = [TabState::Idle, TabState::Selected];

impl KindKeys for SceneryGroupKeys {
    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        let mut sprites = SpriteList::new(&context.settings.lights);
        let mut rest_poses = Vec::new();
        if let Some(picture) = context.preview() {
            push_given_tabs(&mut sprites, picture);
            self.check_no_model(context);
        } else {
            let pose = ModelReader::new(context).still("model", self.model.as_deref(), context.problems);
            rest_poses.push(RestPose::new("icon", pose.clone()));
            push_rendered_tabs(context, &mut sprites, pose);
        }

        let mut properties = Properties::new();
        properties.put("priority", self.priority.unwrap_or(DEFAULT_PRIORITY));
        properties.put("entries", self.entries.to_vec());
        let plan = SpritePlan {
            sprites,
            manifest: scenery_manifest(context, properties, &self.properties, &[]),
            third_colour: false,
            presentation: Presentation { rest_poses, footprint: None, colours: [None; 3] },
            layout: Box::new(layout),
        };
        Some(plan.into())
    }
}

impl SceneryGroupKeys {
    /// For a group with a picture.
    fn check_no_model(&self, context: &mut Context) {
        let reason = "`preview` takes the place of the rendered icon";
        if self.model.is_some() {
            context.problems.no_effect("model", reason);
        }
        if !context.settings.keys.meshes.is_empty() {
            context.problems.no_effect("meshes", reason);
        }
    }
}

/// A picture as wide as a tab is the whole tab, and a narrower one its icon.
fn push_given_tabs(sprites: &mut SpriteList, picture: &Picture) {
    let given = sprite_from(picture);
    for state in TAB_STATES {
        let tab = if given.width() >= TAB.width { given.clone() } else { given.centred_on(empty_tab(state)) };
        sprites.push(Recipe::Given(tab));
    }
}

/// A true-colour picture that is too large for a tab is shrunk to an icon.
fn sprite_from(picture: &Picture) -> Sprite {
    match picture {
        Picture::Indexed(sprite) => sprite.clone(),
        Picture::TrueColour(picture) => {
            let whole = Rect::of_size(picture.width() as usize, picture.height() as usize);
            let fits = whole.width <= TAB_WIDGET.width && whole.height <= TAB_WIDGET.height;
            let frame = if fits { whole } else { ICON };
            fitted(picture, frame.width, frame.height)
        }
    }
}

fn push_rendered_tabs(context: &Context, sprites: &mut SpriteList, pose: Pose) {
    let camera = context.camera(ICON_VIEW);
    let zoom = zoom_to_fit(&pose, &camera, Vec2::new(ICON.width as f32, ICON.height as f32), 1.0);
    let scene = sprites.shots.add_scene(pose);
    let icon = sprites.shots.add_shot(scene, camera.zoomed(zoom), Style::Shaded);
    for state in TAB_STATES {
        sprites.push(Recipe::Shot(icon).centred_on(empty_tab(state)));
    }
}

/// It is drawn in the first remap window, which the game paints in the window's colour.
fn empty_tab(state: TabState) -> Sprite {
    Sprite::from_fn(TAB, |x, y| tab_shade(x as usize, y as usize, state).map_or(0, |shade| REMAP_WINDOWS[0] + shade))
}

/// `None` outside the tab. It is lit from the upper left, and a selected tab is open to the page below it.
///
/// ```text
///     LLLLLD      L  light
///    L......D     D  dark
///   L........D    .  the face
///   LLLLLLLLLL    only if it is idle
/// ```
fn tab_shade(x: usize, y: usize, state: TabState) -> Option<u8> {
    const LIGHT: u8 = 9;
    const DARK: u8 = 2;
    const IDLE_FACE: u8 = 5;
    const SELECTED_FACE: u8 = 7;
    /// How many pixels are cut off each top corner, along an edge.
    const BEVEL: usize = 2;

    let from_side = x.min(TAB.width - 1 - x);
    let from_corner = from_side + y;
    if from_corner < BEVEL {
        return None;
    }
    let shade = if y == TAB.height - 1 && state == TabState::Idle {
        LIGHT
    } else if from_side == 0 || from_corner == BEVEL {
        if x < TAB.width / 2 { LIGHT } else { DARK }
    } else if y == 0 {
        LIGHT
    } else if state == TabState::Selected {
        SELECTED_FACE
    } else {
        IDLE_FACE
    };
    Some(shade)
}

/// The viewer stands the tab on its origin.
fn layout() -> Layout {
    let mut layout = Layout::new(1);
    let state = layout.control("tab", ["idle", "selected"]);
    let offset = [-TAB.right() / 2, -TAB.bottom()];
    layout.simple_layer(Paint::Colours(1), [state], |[state]| Some(Draw::image(state).at(offset)));
    layout
}
