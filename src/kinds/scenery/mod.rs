//! What the kinds of scenery share. A *piece* is any of them but a group.

mod colours;
mod glass;
mod height;
mod keys;
mod parts;
mod peer;
mod poses;
mod price;
mod properties;
mod scrolling;
mod unused;
mod views;

pub(super) use colours::{ColourFlags, Recolouring};
pub(super) use glass::{GlassSplit, wants_glass};
pub(super) use height::{HEIGHT_STEP, check_headroom, check_headroom_on_path, height_in_steps, top_in_pixels};
pub(super) use keys::PieceKeys;
pub(super) use parts::{Split, Unseen, split_drawn, subset, with_unseen};
pub(super) use peer::peer_conventions;
pub(super) use poses::{piece_poses, presentation, still_pose};
pub(super) use price::{Removal, price_properties};
pub(super) use properties::scenery_manifest;
pub(super) use scrolling::{NO_SCROLLING, scrolling_mode};
pub(super) use unused::check_no_preview;
pub(super) use views::{
    Anchor, HALF_TILE, PaintPoint, TILE_SIDE, VIEWS, anchored_camera, cameras, floor_offset, push_views,
};
