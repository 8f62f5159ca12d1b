//! All the tracing that an object needs, described before any of it is done.

use super::{Bounds, Camera, Light, Mesh, Region, Transform};
use crate::error::Problem;
use crate::limits;
use glam::Vec3;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// How a model meets the camera. Models of every role cast shadows and occlude.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Drawn.
    #[default]
    Solid,
    /// Not drawn, and hides what is behind it.
    Mask,
    /// Not drawn, and hides nothing.
    Ghost,
}

/// A mesh, placed in a scene.
#[derive(Debug, Clone)]
pub(crate) struct Instance {
    pub mesh: Arc<Mesh>,
    pub transform: Transform,
    pub role: Role,
}

impl Instance {
    pub fn solid(mesh: Mesh) -> Self {
        Self { mesh: Arc::new(mesh), transform: Transform::IDENTITY, role: Role::Solid }
    }

    pub fn with_role(&self, role: Role) -> Self {
        Self { role, ..self.clone() }
    }

    /// As it stands behind something else that is drawn: a ghost stays one.
    pub fn masking(&self) -> Self {
        self.with_role(if self.role == Role::Ghost { Role::Ghost } else { Role::Mask })
    }

    pub fn moved(&self, motion: Transform) -> Self {
        Self { transform: motion * self.transform, ..self.clone() }
    }

    pub fn uses(&self, region: Region) -> bool {
        self.mesh.materials().iter().any(|material| material.keywords.region == region)
    }

    /// The corners of its triangles, placed.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.mesh.triangles().iter().flat_map(|triangle| triangle.positions).map(|point| self.transform.apply(point))
    }

    pub fn tight_bounds(&self) -> Bounds {
        Bounds::of(self.points())
    }

    /// A box around the placed mesh: quick, but loose if it is turned.
    pub fn bounds(&self) -> Bounds {
        self.mesh.bounds().mapped(self.transform.matrix, self.transform.position)
    }
}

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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SceneId(pub usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ShotId(pub usize);

/// Draws one of a scene's instances. Shots that differ only in this share the scene's hierarchy and light.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Focus {
    /// Counted among those that have triangles.
    pub instance: usize,
    /// What the other solid ones become.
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

#[derive(Debug, Clone, Default)]
pub(crate) struct Plan {
    pub lights: Vec<Light>,
    pub scenes: Vec<Vec<Instance>>,
    pub shots: Vec<Shot>,
}

impl Plan {
    pub fn add_scene(&mut self, instances: impl IntoIterator<Item = Instance>) -> SceneId {
        self.scenes.push(instances.into_iter().filter(|instance| !instance.mesh.triangles().is_empty()).collect());
        SceneId(self.scenes.len() - 1)
    }

    pub fn add_shot(&mut self, scene: SceneId, camera: Camera, style: Style) -> ShotId {
        self.add_focused_shot(scene, camera, style, None)
    }

    pub fn add_focused_shot(&mut self, scene: SceneId, camera: Camera, style: Style, focus: Option<Focus>) -> ShotId {
        self.shots.push(Shot { scene, camera, style, focus });
        ShotId(self.shots.len() - 1)
    }

    /// Whether any face is in `region`.
    pub fn uses(&self, region: Region) -> bool {
        self.scenes.iter().flatten().any(|instance| instance.uses(region))
    }

    /// Refuses a plan that is past a limit, without looking at any triangle.
    pub fn check_limits(&self) -> Result<(), Problem> {
        if self.lights.len() > limits::LIGHTS {
            return Err(
                Problem::error(format!("more than {} lights, which is the limit", limits::LIGHTS)).at_key("lights")
            );
        }
        let mut bounds = Vec::new();
        for scene in &self.scenes {
            Mesh::check_count(scene.iter().map(|instance| instance.mesh.triangles().len()).sum())?;
            bounds.push(scene.iter().map(Instance::bounds).fold(Bounds::EMPTY, Bounds::union));
        }
        let too_big = |cause: String| {
            Problem::error(cause)
                .with_fix("set `units_per_tile` to the length of a tile's edge in the model's own units")
        };
        let mut pixels = 0.0;
        for shot in self.shots.iter().filter(|shot| !self.scenes[shot.scene.0].is_empty()) {
            let drawn =
                shot.focus.map_or(bounds[shot.scene.0], |focus| self.scenes[shot.scene.0][focus.instance].bounds());
            let Bounds { min, max } = shot.camera.project_bounds(&drawn);
            let (size, reach) = (max - min, min.abs().max(max.abs()).max_element());
            if !(shot.camera.scale > 0.0 && size.is_finite()) || size.truncate().max_element() > limits::SPRITE_SIDE {
                let (width, height, limit) = (size.x, size.y, limits::SPRITE_SIDE);
                return Err(too_big(format!(
                    "the model would be {width:.0} x {height:.0} pixels, and the limit is {limit} a side"
                )));
            }
            if reach > limits::SPRITE_REACH {
                let limit = limits::SPRITE_REACH;
                return Err(too_big(format!(
                    "the model lies {reach:.0} pixels from its origin, and the limit is {limit}"
                )));
            }
            pixels += f64::from(size.x * size.y);
        }
        if pixels > limits::PIXELS {
            return Err(too_big(format!(
                "the sprites would have {pixels:.1e} pixels, and the limit is {:.0e}",
                limits::PIXELS
            )));
        }
        Ok(())
    }
}

/// By content: plans that hash alike trace alike.
impl Hash for Plan {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for light in &self.lights {
            (light.kind as u8, light.shadow, bytemuck::bytes_of(&light.direction), light.strength.to_bits())
                .hash(state);
        }
        for scene in &self.scenes {
            scene.len().hash(state);
            for Instance { mesh, transform: Transform { matrix, position }, role } in scene {
                (mesh.digest(), bytemuck::bytes_of(matrix), bytemuck::bytes_of(position), role).hash(state);
            }
        }
        for Shot { scene, camera: Camera { view, scale, origin }, style, focus } in &self.shots {
            (scene, bytemuck::bytes_of(view), scale.to_bits(), bytemuck::bytes_of(origin), style, focus).hash(state);
        }
    }
}
