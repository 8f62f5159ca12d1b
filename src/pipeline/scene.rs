//! Scenes that are put together in code, with no config, and looked at one view at a time.

use super::renderer::Renderer;
use crate::error::{Problems, Result};
use crate::look::{Finish, Finisher, Look};
use crate::palette::{Mixes, Palette, Quantizer};
use crate::picture::Sprite;
use crate::progress::Progress;
use crate::scene::{Camera, Instance, Mesh, Pose, Region, Role, STANDARD_VIEWS, SceneId, ShotList, Style, Transform};
use crate::trace::KeptScene;
use glam::{Mat3, Vec3};
use std::sync::Arc;

impl Renderer {
    /// Begins an empty scene.
    pub fn scene(&self) -> SceneBuilder {
        SceneBuilder { renderer: self.clone(), pose: Vec::new(), expected_views: STANDARD_VIEWS.len() }
    }
}

/// A scene that is being put together. It cannot be rendered until it is finished:
///
/// ```compile_fail,E0599
/// # let renderer = x7gpu::Renderer::new(x7gpu::Backend::Portable).unwrap();
/// renderer.scene().render(x7gpu::STANDARD_VIEWS[0]);
/// ```
#[must_use]
pub struct SceneBuilder {
    renderer: Renderer,
    pose: Pose,
    expected_views: usize,
}

impl SceneBuilder {
    /// Adds a solid model at the origin. Pass an `Arc` to use one mesh many times.
    pub fn model(self, mesh: impl Into<Arc<Mesh>>) -> Self {
        self.place(mesh, Transform::IDENTITY, Role::Solid)
    }

    /// Adds a model. `transform` acts in game space.
    pub fn place(mut self, mesh: impl Into<Arc<Mesh>>, transform: Transform, role: Role) -> Self {
        self.pose.push(Instance { mesh: mesh.into(), transform, role });
        self
    }

    /// Says how many views will be taken in all; by default four. The more there are, the more occlusion is worth
    /// working out once for all of them. The pixels are those of a config that has this many views of the scene.
    pub fn expected_views(self, views: usize) -> Self {
        Self { expected_views: views, ..self }
    }

    /// Ends the scene.
    pub fn finish(self) -> Scene {
        let mut shots = ShotList::new(&self.renderer.lights);
        shots.add_scene(self.pose);
        let mixes = (self.renderer.look == Look::Natural).then(|| {
            let finish = Finish { palette: &Palette::Game, third_colour: shots.uses(Region::Remap3), exposure: 1.0 };
            let mut finisher = Finisher::new(&finish, &shots, [].iter(), &mut Problems::default());
            finisher.finish_shots(&mut shots);
            finisher.mixes
        });
        let scale = Camera::new(Mat3::IDENTITY, self.renderer.units_per_tile).scale;
        let kept = KeptScene::new(&shots.scenes[0], scale, self.expected_views);
        Scene { renderer: self.renderer, shots, mixes, kept }
    }
}

/// A finished scene. It keeps its hierarchy and its occlusion from one view to the next, on any backend. It borrows
/// nothing, and may be used from many threads.
pub struct Scene {
    renderer: Renderer,
    /// With the scene, and no shot.
    shots: ShotList,
    /// For the natural look.
    mixes: Option<Mixes>,
    kept: KeptScene,
}

impl Scene {
    /// The scene turned by `view`, which may be any rotation or reflection.
    pub fn render(&self, view: Mat3) -> Result<Sprite> {
        Ok(self.draw(&[view], Style::Shaded)?.remove(0))
    }

    /// The same sprites as [`Self::render`] gives, in parallel.
    pub fn render_views(&self, views: &[Mat3]) -> Result<Vec<Sprite>> {
        self.draw(views, Style::Shaded)
    }

    /// The pixels that [`Self::render`] draws, in unlit grey.
    pub fn silhouette(&self, view: Mat3) -> Result<Sprite> {
        Ok(self.draw(&[view], Style::Silhouette)?.remove(0))
    }

    fn draw(&self, views: &[Mat3], style: Style) -> Result<Vec<Sprite>> {
        let Renderer { tracer, look, dither, dither_stability, units_per_tile, .. } = &self.renderer;
        let mut shots = self.shots.clone();
        for &view in views {
            let rigid = Transform::new(view, Vec3::ZERO)?;
            shots.add_shot(SceneId(0), Camera::new(rigid.matrix, *units_per_tile), style);
        }
        shots.check_limits()?;
        let mixes = if style.is_lit() { self.mixes.as_ref() } else { None };
        let quantizer = Quantizer {
            mixes,
            ..Quantizer::game(dither.unwrap_or(look.usual_dither()), *dither_stability, shots.uses(Region::Remap3))
        };
        tracer.trace_kept(&self.kept, &shots, &Progress::new(), |_, frame| Ok(quantizer.sprite(frame)))
    }
}
