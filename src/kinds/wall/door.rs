//! A door's images. The game paints two at a time: the *leaf*, which moves, and over it the *frame*.
//!
//! They come in nine groups of four, which are leaf and frame in each of the two front directions:
//!
//! ```text
//!   group 0         closed
//!   groups 1 to 4   opening towards −X: the leaf of poses 1 to 4, mirrored
//!   groups 5 to 8   opening towards +X, as modelled
//! ```
//!
//! Only the leaf is mirrored. If the whole door were turned round, unlike posts would change places as it opened.

use super::variant::DOOR_POSES;
use super::views::{FRONT_DIRECTIONS, wall_camera};
use crate::kinds::scenery::{Unseen, with_unseen};
use crate::plan::{Context, SpriteList};
use crate::scene::{Instance, Pose, Style, Transform, Triangle};
use glam::{Mat3, Vec3};
use std::sync::Arc;

const MIRROR_X: Transform = Transform::rotation(Mat3::from_diagonal(Vec3::new(-1.0, 1.0, 1.0)));
/// A corner that shifts by no more than this, in model units, stands still.
const STILL: f32 = 1e-4;
/// The leaf, and the frame.
const IMAGES_PER_VIEW: usize = 2;

/// `poses` run from closed to open.
pub fn push_door(context: &Context, sprites: &mut SpriteList, poses: &[Pose]) {
    let Door { frame, leaves } = Door::new(poses);
    let opening = &leaves[1..];
    push_group(context, sprites, &leaves[0], &frame);
    for leaf in opening {
        let mirrored: Pose = leaf.iter().map(|instance| instance.moved(MIRROR_X)).collect();
        push_group(context, sprites, &mirrored, &frame);
    }
    for leaf in opening {
        push_group(context, sprites, leaf, &frame);
    }
}

/// The number of a leaf's image; its frame's is the next. `view` is 0 or 1, as in [`FRONT_DIRECTIONS`].
pub fn leaf_image(pose: usize, is_mirrored: bool, view: usize) -> usize {
    let group = if pose == 0 || is_mirrored { pose } else { DOOR_POSES - 1 + pose };
    IMAGES_PER_VIEW * (FRONT_DIRECTIONS.len() * group + view)
}

fn push_group(context: &Context, sprites: &mut SpriteList, leaf: &[Instance], frame: &[Instance]) {
    let leaf_scene = sprites.shots.add_scene(with_unseen(leaf, frame, Unseen::Shading));
    // The game paints the frame over the leaf, so the leaf must cut it.
    let frame_scene = sprites.shots.add_scene(with_unseen(frame, leaf, Unseen::Hiding));
    for direction in FRONT_DIRECTIONS {
        let camera = wall_camera(context, direction);
        sprites.push_shot(leaf_scene, camera, Style::Shaded);
        sprites.push_shot(frame_scene, camera, Style::Shaded);
    }
}

struct Door {
    frame: Pose,
    /// One for each pose.
    leaves: Vec<Pose>,
}

#[derive(Clone, Copy, PartialEq)]
enum DoorPart {
    Leaf,
    Frame,
}

/// The part that each face of each instance belongs to.
type FaceParts = Vec<Vec<DoorPart>>;

impl Door {
    /// If leaf and frame cannot be told apart, all of it is leaf.
    fn new(poses: &[Pose]) -> Self {
        let Some(parts) = face_parts(poses) else { return Self { frame: Vec::new(), leaves: poses.to_vec() } };
        Self {
            frame: faces_of(DoorPart::Frame, &poses[0], &parts),
            leaves: poses.iter().map(|pose| faces_of(DoorPart::Leaf, pose, &parts)).collect(),
        }
    }
}

/// A face is of the leaf if it moves between the first pose and the last. `None` if none does, or if the poses' faces
/// cannot be paired.
fn face_parts(poses: &[Pose]) -> Option<FaceParts> {
    let closed = poses.first()?;
    let open = poses.last()?;
    if poses.iter().any(|pose| face_counts(pose) != face_counts(closed)) {
        return None;
    }
    let parts: FaceParts = closed.iter().zip(open).map(|(closed, open)| instance_parts(closed, open)).collect();
    let has_leaf = parts.iter().any(|faces| faces.contains(&DoorPart::Leaf));
    has_leaf.then_some(parts)
}

fn face_counts(pose: &[Instance]) -> Vec<usize> {
    pose.iter().map(|instance| instance.mesh.triangles().len()).collect()
}

fn instance_parts(closed: &Instance, open: &Instance) -> Vec<DoorPart> {
    let mut parts = Vec::new();
    for (before, after) in closed.mesh.triangles().iter().zip(open.mesh.triangles()) {
        let before = before.positions.map(|corner| closed.transform.apply(corner));
        let after = after.positions.map(|corner| open.transform.apply(corner));
        let is_still = before.iter().zip(after).all(|(before, after)| before.abs_diff_eq(after, STILL));
        parts.push(if is_still { DoorPart::Frame } else { DoorPart::Leaf });
    }
    parts
}

fn faces_of(wanted: DoorPart, pose: &[Instance], parts: &FaceParts) -> Pose {
    let mut kept = Vec::new();
    for (instance, parts) in pose.iter().zip(parts) {
        let mut faces: Vec<Triangle> = Vec::new();
        for (&face, &part) in instance.mesh.triangles().iter().zip(parts) {
            if part == wanted {
                faces.push(face);
            }
        }
        kept.push(Instance { mesh: Arc::new(instance.mesh.with_triangles(faces)), ..*instance });
    }
    kept
}
