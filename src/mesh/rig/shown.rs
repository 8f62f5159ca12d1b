//! Why a node that a config shows may still not be drawn.

use super::hierarchy::Rig;
use crate::error::Problem;
use glam::{Mat3, Mat4};

impl Rig {
    /// A warning if nothing is drawn at rest of the nodes called `name`, or of those under them.
    pub fn check_shown(&self, name: &str) -> Option<Problem> {
        let named = (0..self.nodes.len()).filter(|&node| self.nodes[node].name == name);
        let shaped: Vec<usize> =
            named.flat_map(|node| self.subtree(node)).filter(|&node| self.nodes[node].shape.is_some()).collect();
        let Some(mut outermost) = shaped.first().copied() else {
            let cause = format!("`show` has no effect: `{name:.60}` has no faces, or `hide` leaves them out");
            return Some(Problem::warning(cause).with_fix("name a node that has some and is not under `hide`"));
        };
        let has_size = |node: usize| keeps_an_area(self.rest_pose()[node]);
        // A skin is placed by its joints, and not by its node.
        if shaped.iter().any(|&node| has_size(node) || self.nodes[node].skin.is_some()) {
            return None;
        }
        while let Some(parent) = self.nodes[outermost].parent.filter(|&parent| !has_size(parent)) {
            outermost = parent;
        }
        let scaled = &self.nodes[outermost].name;
        let cause = format!("`{name:.60}` is shown but has no size at this frame: `{scaled:.60}` is scaled to zero");
        Some(Problem::warning(cause).with_fix("choose a `frame` at which it has its size"))
    }
}

fn keeps_an_area(matrix: Mat4) -> bool {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_mat4(matrix);
    [x.cross(y), y.cross(z), z.cross(x)].iter().any(|normal| normal.abs().max_element() > 0.0)
}
