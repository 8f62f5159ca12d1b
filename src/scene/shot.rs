//! All the tracing that an object needs, described before any of it is done.

use super::{Bounds, Camera, Instance, Light, Mesh, Pose, Region, Role};
use crate::error::Problem;
use crate::limits;
use bytemuck::bytes_of;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

/// What a shot's pixels hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    /// Lit colour, with the hard outline that a palette needs.
    Shaded,
    /// The same pixels, all mid-grey.
    Silhouette,
    /// Lit colour, and how much of each pixel is covered.
    Smooth,
    /// The pixels of `Smooth`, holding the nearest sample's screen-space normal (x, y) and depth.
    Geometry,
}

impl Style {
    pub fn is_lit(self) -> bool {
        matches!(self, Self::Shaded | Self::Smooth)
    }
}

/// An index into [`ShotList::scenes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SceneId(pub usize);

/// An index into [`ShotList::shots`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ShotId(pub usize);

/// Draws one of a scene's instances. Shots that differ only in this share the scene's hierarchy and light.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Focus {
    /// Counted among those that have triangles.
    pub instance: usize,
    /// What the drawn faces of the others become. Masks and ghosts stay what they are.
    pub others: Role,
}

/// One picture of one scene.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shot {
    pub scene: SceneId,
    pub camera: Camera,
    pub style: Style,
    pub focus: Option<Focus>,
}

/// Scenes, and the shots of them, under one set of lights.
#[derive(Debug, Clone, Default)]
pub(crate) struct ShotList {
    pub lights: Vec<Light>,
    pub scenes: Vec<Pose>,
    pub shots: Vec<Shot>,
    /// Those that draw guests, whose remaps are their clothes and not the object's paint.
    pub guest_scenes: HashSet<SceneId>,
}

impl ShotList {
    pub fn new(lights: &[Light]) -> Self {
        Self { lights: lights.into(), ..Self::default() }
    }

    pub fn add_scene(&mut self, instances: impl IntoIterator<Item = Instance>) -> SceneId {
        self.scenes.push(instances.into_iter().filter(|instance| !instance.mesh.triangles().is_empty()).collect());
        SceneId(self.scenes.len() - 1)
    }

    pub fn add_shot(&mut self, scene: SceneId, camera: Camera, style: Style) -> ShotId {
        self.add(Shot { scene, camera, style, focus: None })
    }

    pub fn add(&mut self, shot: Shot) -> ShotId {
        self.shots.push(shot);
        ShotId(self.shots.len() - 1)
    }

    pub fn shot(&self, id: ShotId) -> &Shot {
        &self.shots[id.0]
    }

    /// Whether any face is in `region`.
    pub fn uses(&self, region: Region) -> bool {
        self.scenes.iter().flatten().any(|instance| instance.uses(region))
    }

    /// Refuses a list that is past a limit, without looking at any triangle.
    pub fn check_limits(&self) -> Result<(), Problem> {
        if self.lights.len() > limits::LIGHTS {
            let cause = format!("more than {} lights, which is the limit", limits::LIGHTS);
            return Err(Problem::error(cause).at_key("lights"));
        }
        let mut whole_bounds = Vec::new();
        let mut drawn_bounds = Vec::new();
        for scene in &self.scenes {
            Mesh::check_count(scene.iter().map(|instance| instance.mesh.triangles().len()).sum())?;
            whole_bounds.push(Bounds::around(scene.iter().map(Instance::bounds)));
            drawn_bounds.push(Bounds::around(scene.iter().map(Instance::drawn_bounds)));
        }

        let mut pixels = 0.0;
        for shot in &self.shots {
            let SceneId(scene) = shot.scene;
            let drawn = match shot.focus {
                Some(focus) => self.scenes[scene][focus.instance].drawn_bounds(),
                None => drawn_bounds[scene],
            };
            pixels += checked_area(&shot.camera, &drawn, &whole_bounds[scene])?;
        }
        if pixels > limits::PIXELS {
            let limit = limits::PIXELS;
            return Err(too_big(format!("the sprites would have {pixels:.1e} pixels, and the limit is {limit:.0e}")));
        }
        Ok(())
    }
}

fn too_big(cause: String) -> Problem {
    Problem::error(cause).with_fix("set `units_per_tile` to the length of a tile's edge in the model's own units")
}

/// The pixels in a box around one shot. Masks and ghosts take none, so they have a wider limit of their own.
fn checked_area(camera: &Camera, drawn: &Bounds, whole: &Bounds) -> Result<f64, Problem> {
    if whole.is_empty() {
        return Ok(0.0);
    }
    let on_screen = camera.project_bounds(drawn);
    let size = (on_screen.max - on_screen.min).truncate();
    let is_sized = drawn.is_empty() || size.is_finite() && size.max_element() <= limits::SPRITE_SIDE;
    if !(camera.scale > 0.0 && is_sized) {
        let limit = limits::SPRITE_SIDE;
        let [width, height] = size.to_array();
        return Err(too_big(format!(
            "the model would be {width:.0} x {height:.0} pixels, and the limit is {limit} a side"
        )));
    }
    let reaches = [
        ("the model", on_screen.reach(), limits::SPRITE_REACH),
        ("a mask or ghost", camera.project_bounds(whole).reach(), limits::UNSEEN_REACH),
    ];
    for (what, reach, limit) in reaches {
        if reach > limit || reach.is_nan() {
            return Err(too_big(format!("{what} lies {reach:.0} pixels from its origin, and the limit is {limit}")));
        }
    }
    Ok(if drawn.is_empty() { 0.0 } else { f64::from(size.x * size.y) })
}

/// By content: lists that hash alike trace alike.
impl Hash for ShotList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for light in &self.lights {
            (light.kind as u8, light.shadow, bytes_of(&light.direction), light.strength.to_bits()).hash(state);
        }
        for scene in &self.scenes {
            scene.len().hash(state);
            for Instance { mesh, transform, role } in scene {
                (mesh.digest(), bytes_of(&transform.matrix), bytes_of(&transform.position), role).hash(state);
            }
        }
        for Shot { scene, camera, style, focus } in &self.shots {
            (scene, style, focus).hash(state);
            (bytes_of(&camera.view), camera.scale.to_bits(), bytes_of(&camera.origin)).hash(state);
        }
    }
}
