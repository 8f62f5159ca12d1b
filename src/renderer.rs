//! Rendering from code, with no config.

use crate::error::Result;
use crate::palette::{Dither, Quantizer, Sprite};
use crate::scene::{
    Camera, DEFAULT_UNITS_PER_TILE, Instance, Light, Mesh, Plan, Region, Role, Style, Transform, default_lights,
};
use crate::trace::{Backend, Set, Take, Task, Ticket, Tracer, Usage};
use glam::Mat3;
use std::sync::Arc;

/// A backend, with the lights, scale and dither that its scenes are drawn with.
pub struct Renderer {
    tracer: Tracer,
    lights: Vec<Light>,
    dither: Dither,
    stability: f32,
    units_per_tile: f32,
}

impl Renderer {
    /// Starts `backend`, with the default lights, scale and dither.
    pub fn new(backend: Backend) -> Result<Self> {
        let tracer = Tracer::new(backend);
        tracer.start()?;
        Ok(Self {
            tracer,
            lights: default_lights(),
            dither: Dither::default(),
            stability: 0.0,
            units_per_tile: DEFAULT_UNITS_PER_TILE,
        })
    }

    /// Replaces the lights.
    pub fn with_lights(self, lights: impl Into<Vec<Light>>) -> Self {
        Self { lights: lights.into(), ..self }
    }

    /// Replaces the dither.
    pub fn with_dither(self, dither: Dither) -> Self {
        Self { dither, ..self }
    }

    /// Above 1, snaps colours to multiples of `stability` before dithering.
    pub fn with_dither_stability(self, stability: f32) -> Self {
        Self { stability, ..self }
    }

    /// Sets how many model units span a tile.
    pub fn with_units_per_tile(self, units_per_tile: f32) -> Self {
        Self { units_per_tile, ..self }
    }

    /// Begins an empty scene.
    pub fn scene(&self) -> SceneBuilder<'_> {
        SceneBuilder { renderer: self, instances: Vec::new() }
    }
}

/// A scene that is being put together. It cannot be rendered until it is finished:
///
/// ```compile_fail,E0599
/// # let renderer = x7gpu::Renderer::new(x7gpu::Backend::Portable).unwrap();
/// renderer.scene().render(x7gpu::STANDARD_VIEWS[0]);
/// ```
#[must_use]
pub struct SceneBuilder<'a> {
    renderer: &'a Renderer,
    instances: Vec<Instance>,
}

impl<'a> SceneBuilder<'a> {
    /// Adds a solid model at the origin. Pass an `Arc` to use one mesh many times.
    pub fn model(self, mesh: impl Into<Arc<Mesh>>) -> Self {
        self.place(mesh, Transform::IDENTITY, Role::Solid)
    }

    /// Adds a model. `transform` acts in game space.
    pub fn place(mut self, mesh: impl Into<Arc<Mesh>>, transform: Transform, role: Role) -> Self {
        self.instances.push(Instance { mesh: mesh.into(), transform, role });
        self
    }

    /// Ends the scene.
    pub fn finish(self) -> Scene<'a> {
        /// A finished scene is there to be looked at again, so its occlusion is worth keeping.
        const EXPECTED_VIEWS: usize = 16;
        let mut plan = Plan { lights: self.renderer.lights.clone(), ..Plan::default() };
        plan.add_scene(self.instances);
        let scale = Camera::new(Mat3::IDENTITY, self.renderer.units_per_tile).scale;
        let usage = Usage { scale, lit_views: EXPECTED_VIEWS, true_colour: false };
        Scene { renderer: self.renderer, set: Arc::new(Set::new(plan.scenes[0].clone(), usage)), plan }
    }
}

/// A finished scene. Its views share its hierarchy and its occlusion, and it may be used from many threads.
pub struct Scene<'a> {
    renderer: &'a Renderer,
    plan: Plan,
    set: Arc<Set>,
}

impl Scene<'_> {
    /// The scene turned by `view`, which may be any rotation.
    pub fn render(&self, view: Mat3) -> Result<Sprite> {
        Ok(self.draw(&[view], Style::Shaded)?.swap_remove(0))
    }

    /// The same sprites as [`Self::render`] gives, in parallel.
    pub fn render_views(&self, views: &[Mat3]) -> Result<Vec<Sprite>> {
        self.draw(views, Style::Shaded)
    }

    /// The pixels that [`Self::render`] draws, in unlit grey.
    pub fn silhouette(&self, view: Mat3) -> Result<Sprite> {
        Ok(self.draw(&[view], Style::Silhouette)?.swap_remove(0))
    }

    fn draw(&self, views: &[Mat3], style: Style) -> Result<Vec<Sprite>> {
        let Renderer { tracer, lights, dither, stability, units_per_tile } = self.renderer;
        let mut plan = self.plan.clone();
        for &view in views {
            Transform::new(view, glam::Vec3::ZERO)?;
            plan.add_shot(crate::scene::SceneId(0), Camera::new(view, *units_per_tile), style);
        }
        plan.check_limits()?;
        let takes: Vec<Take> = plan
            .shots
            .iter()
            .enumerate()
            .map(|(shot, own)| Take { ticket: Ticket { plan: 0, shot }, camera: own.camera, style, focus: None })
            .collect();
        let quantizer = Quantizer::game(*dither, *stability, plan.uses(Region::Remap3));
        let tasks = || vec![Task { set: self.set.clone(), lights, takes: takes.clone() }];
        Ok(tracer.develop(&[&plan], tasks, |_, frame| quantizer.sprite(frame))?.0.swap_remove(0))
    }
}
