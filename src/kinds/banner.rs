//! Banners: laid out like a wall, with a pole at each end for guests to walk between.
//!
//! Each direction has two images. The game sorts the first behind the guests and the second in front of them, so the
//! first holds the far pole, and the second all the rest.

use super::row::{Evidence, KindKeys, KindRow, Peer, Template, starter};
use super::scenery::{
    Anchor, ColourFlags, NO_SCROLLING, PaintPoint, PieceKeys, Recolouring, Removal, Unseen, VIEWS, anchored_camera,
    check_headroom_on_path, check_no_preview, peer_conventions, presentation, price_properties, scenery_manifest,
    scrolling_mode, still_pose, subset, with_unseen,
};
use crate::config::{ObjectType, Properties};
use crate::error::Problems;
use crate::format::Format;
use crate::plan::{Context, DIRECTION, Draw, Input, KindPlan, Layout, Paint, Put, SpriteList, SpritePlan};
use crate::scene::{Instance, Side, Style, Triangle};
use schemars::JsonSchema;
use serde::Deserialize;
use std::slice;

const OBJECT_TYPE: ObjectType = ObjectType { name: "footpath_banner", dat_digit: '4' };

pub const KIND: KindRow = KindRow {
    object_type: Some(OBJECT_TYPE),
    format: Format::Parkobj,
    needs_meshes: true,
    decode: |decoder| Ok(Box::new(Banner { piece: decoder.decode()?, keys: decoder.decode()? })),
    schemas: |generator| vec![PieceKeys::json_schema(generator), BannerKeys::json_schema(generator)],
    peer: Some(Peer { evidence: |root| Evidence::of_object_type(root, OBJECT_TYPE), conventions: peer_conventions }),
    starter: starter!("harbour/banner", ["banner.obj", "materials.mtl"]),
    template: Template { room: [0.25, 1.0, 1.0], keys: "price: 50 # in tens of pence\n" },
};

const IMAGES_PER_VIEW: usize = 2;
/// By direction. The game paints from the tile's far corner, so these put the banner on its edge.
const ANCHORS: [Anchor; VIEWS] =
    [Anchor::new(14.08, 8.0), Anchor::new(16.0, 23.04), Anchor::new(-16.0, 23.04), Anchor::new(-14.08, 8.0)];
/// Keeps a pole's inner face with the pole, even if its centroid rounds inwards.
const POLE_TOLERANCE: f32 = 1e-5;

/// One end of the banner.
struct End {
    /// Of its Z.
    sign: f32,
    /// The directions in which it is the far one.
    far_in_views: [usize; 2],
}

const ENDS: [End; 2] = [End { sign: 1.0, far_in_views: [0, 1] }, End { sign: -1.0, far_in_views: [2, 3] }];

#[derive(Deserialize, JsonSchema)]
struct BannerKeys {
    /// Where the game scrolls text on it: 0 to 36.
    scrolling_mode: Option<u8>,
}

struct Banner {
    piece: PieceKeys,
    keys: BannerKeys,
}

impl KindKeys for Banner {
    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        check_no_preview(context);
        let pose = still_pose(context, &self.piece);
        check_headroom_on_path(context, slice::from_ref(&pose));
        let recolouring = Recolouring { most_colours: 1, has_glass: false };
        let colours = ColourFlags::new(context, &self.piece, slice::from_ref(&pose), recolouring);
        let properties = self.properties(&colours, context.problems);
        let plan = SpritePlan {
            sprites: images(context, &pose),
            manifest: scenery_manifest(context, properties, &self.piece.properties, &[]),
            third_colour: false,
            presentation: presentation(pose, None),
            layout: Box::new(move || layout(colours.paint())),
        };
        Some(plan.into())
    }
}

impl Banner {
    fn properties(&self, colours: &ColourFlags, problems: &mut Problems) -> Properties {
        let mut properties = price_properties(&self.piece, Removal::Unpriced, None, problems);
        // Always written, since the game's default is a mode with text.
        properties.put("scrollingMode", scrolling_mode(self.keys.scrolling_mode, problems).unwrap_or(NO_SCROLLING));
        colours.put_picked(&mut properties);
        properties
    }
}

fn images(context: &Context, pose: &[Instance]) -> SpriteList {
    let mut sprites = SpriteList::new(&context.settings.lights);
    let pole_start = pole_start(pose);
    for end in ENDS {
        let is_pole = |triangle: &Triangle| end.sign * triangle.centroid().z >= pole_start * (1.0 - POLE_TOLERANCE);
        let pole = subset(pose, |triangle, _| is_pole(triangle));
        let rest = subset(pose, |triangle, _| !is_pole(triangle));
        let pole_scene = sprites.shots.add_scene(with_unseen(&pole, &rest, Unseen::Shading));
        let rest_scene = sprites.shots.add_scene(with_unseen(&rest, &pole, Unseen::Shading));
        for view in end.far_in_views {
            let camera = anchored_camera(context, view, ANCHORS[view]);
            sprites.push_shot(pole_scene, camera, Style::Shaded);
            sprites.push_shot(rest_scene, camera, Style::Shaded);
        }
    }
    sprites
}

/// How far from the middle the poles begin: at the nearest `Back` face, or nowhere if there is none.
fn pole_start(pose: &[Instance]) -> f32 {
    let marked = subset(pose, |_, material| material.keywords.side == Some(Side::Back));
    marked.iter().flat_map(Instance::drawn_points).map(|point| point.z.abs()).fold(f32::INFINITY, f32::min)
}

fn layout(paint: Paint) -> Layout {
    let mut layout = Layout::new(VIEWS);
    for image in 0..IMAGES_PER_VIEW {
        layout.simple_layer(paint, [DIRECTION], |[view]| {
            Some(Draw::image(IMAGES_PER_VIEW * view + image).at(PaintPoint::FAR_CORNER.on_screen()))
        });
    }
    layout
}
