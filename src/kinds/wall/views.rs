//! The views of a wall that the game has images for.
//!
//! A wall stands on the edge of its tile that has the number of its direction. On the far edges its front shows, and
//! on the near ones its back. Only a double-sided wall has images of its back: for any other, the game paints the
//! image of the opposite edge.
//!
//! ```text
//!     3 ╱╲ 0    front
//!     2 ╲╱ 1    back
//! ```

use super::slope::Slope;
use crate::kinds::scenery::{Anchor, anchored_camera};
use crate::plan::Context;
use crate::scene::Camera;

const FAR_RIGHT: usize = 0;
const NEAR_RIGHT: usize = 1;
const NEAR_LEFT: usize = 2;
const FAR_LEFT: usize = 3;

/// The directions that show the front, in the order of their images.
pub const FRONT_DIRECTIONS: [usize; 2] = [FAR_LEFT, FAR_RIGHT];

/// What one image shows.
#[derive(Clone, Copy, PartialEq)]
pub struct WallView {
    pub slope: Slope,
    pub direction: usize,
}

/// The images of one side, in the game's order.
pub type Block = [WallView; 6];

pub const FRONT: Block = [
    WallView { slope: Slope::Flat, direction: FAR_LEFT },
    WallView { slope: Slope::Flat, direction: FAR_RIGHT },
    WallView { slope: Slope::MinusZ, direction: FAR_LEFT },
    WallView { slope: Slope::PlusZ, direction: FAR_RIGHT },
    WallView { slope: Slope::PlusZ, direction: FAR_LEFT },
    WallView { slope: Slope::MinusZ, direction: FAR_RIGHT },
];
pub const BACK: Block = [
    WallView { slope: Slope::Flat, direction: NEAR_RIGHT },
    WallView { slope: Slope::Flat, direction: NEAR_LEFT },
    WallView { slope: Slope::PlusZ, direction: NEAR_RIGHT },
    WallView { slope: Slope::MinusZ, direction: NEAR_LEFT },
    WallView { slope: Slope::MinusZ, direction: NEAR_RIGHT },
    WallView { slope: Slope::PlusZ, direction: NEAR_LEFT },
];
/// All that a wall needs if it cannot stand on a slope.
pub const FLAT_FRONT: [WallView; 2] = [FRONT[0], FRONT[1]];

impl WallView {
    pub fn shows_back(self) -> bool {
        !FRONT_DIRECTIONS.contains(&self.direction)
    }

    /// Its place in the block of its side.
    pub fn place_in_block(self) -> usize {
        let block = if self.shows_back() { BACK } else { FRONT };
        block.iter().position(|&view| view == self).expect("a block has each slope in both its directions")
    }
}

/// The game paints a wall from its far end, so its middle lies down and to one side.
pub fn wall_camera(context: &Context, direction: usize) -> Camera {
    const RUNNING_RIGHT: Anchor = Anchor::new(15.0, 8.5);
    const RUNNING_LEFT: Anchor = Anchor::new(-15.0, 7.5);
    let anchor = if matches!(direction, FAR_RIGHT | NEAR_LEFT) { RUNNING_RIGHT } else { RUNNING_LEFT };
    anchored_camera(context, direction, anchor)
}
