//! A plain config: the four views of each frame. It is the smallest kind, and the one to copy for a new one.

use super::row::{KindKeys, KindRow, Template, starter};
use crate::config::{KEYS_FOR_GAME_OBJECTS, Many, Placement};
use crate::format::Format;
use crate::plan::{
    Context, DIRECTION, Draw, Input, KindPlan, Layout, ModelReader, Paint, Presentation, RestPose, SpriteList,
    SpritePlan,
};
use crate::scene::{Region, Style};
use schemars::JsonSchema;
use serde::Deserialize;

const VIEWS: usize = 4;
/// How long the preview shows each frame.
const TICKS_PER_FRAME: f32 = 4.0;

pub const KIND: KindRow = KindRow {
    object_type: None,
    format: Format::Sprites,
    needs_meshes: true,
    decode: |decoder| Ok(Box::new(decoder.decode::<SpritesKeys>()?)),
    schemas: |generator| vec![SpritesKeys::json_schema(generator)],
    peer: None,
    starter: starter!(
        "lighthouse",
        ["lighthouse.obj", "materials.mtl"],
        config: "kind: sprites\n# Each frame is rendered in the game's four views.\nmeshes: [lighthouse.obj]\n"
    ),
    template: Template { room: [1.0, 4.0, 1.0], keys: "" },
};

#[derive(Deserialize, JsonSchema)]
struct SpritesKeys {
    /// By default every mesh, at the origin.
    model: Option<Many<Placement>>,
}

impl KindKeys for SpritesKeys {
    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        for key in KEYS_FOR_GAME_OBJECTS {
            if context.root.has(key) && !context.settings.for_peer {
                context.problems.no_effect(key, "plain sprites have no place for it");
            }
        }
        let model = ModelReader::new(context).model_or_all("model", self.model.as_deref(), context.problems);
        let mut sprites = SpriteList::new(&context.settings.lights);
        let mut rest_poses = Vec::new();
        for (frame, pose) in model.poses().into_iter().enumerate() {
            let scene = sprites.shots.add_scene(pose.clone());
            for view in 0..VIEWS {
                sprites.push_shot(scene, context.camera(view), Style::Shaded);
            }
            rest_poses.push(RestPose::new(format!("frame_{frame}"), pose));
        }

        let frames = model.frames();
        let colours = if sprites.shots.uses(Region::Remap3) { 3 } else { 2 };
        let plan = SpritePlan {
            sprites,
            manifest: None,
            third_colour: false,
            presentation: Presentation { rest_poses, footprint: None, colours: [None; 3] },
            layout: Box::new(move || layout(frames, colours)),
        };
        Some(plan.into())
    }
}

fn layout(frames: usize, colours: usize) -> Layout {
    let mut layout = Layout::new(VIEWS);
    let frame = layout.animation(frames, TICKS_PER_FRAME);
    layout.simple_layer(Paint::Colours(colours), [frame, DIRECTION], |[frame, view]| {
        Some(Draw::image(VIEWS * frame + view))
    });
    layout
}
