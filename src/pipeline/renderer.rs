//! Carries out plans on a backend.

use super::plan::Plan;
use super::rendered::Rendered;
use crate::error::{Problem, Result};
use crate::limits;
use crate::look::Look;
use crate::palette::{Dither, Quantizer, Swatches, true_colour};
use crate::plan::ShotPicture;
use crate::progress::Progress;
use crate::scene::{DEFAULT_UNITS_PER_TILE, Frame, Light, ShotList, Style, default_lights};
use crate::trace::{Backend, ShotAddress, Tracer};
use rayon::prelude::*;
use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A backend. It renders plans, and [scenes](Self::scene) that are put together in code.
///
/// Clones share the backend, and it may be used from many threads.
#[derive(Clone)]
pub struct Renderer {
    pub(crate) tracer: Arc<Tracer>,
    /// The rest are for scenes. A plan has its config's.
    pub(super) lights: Vec<Light>,
    pub(super) look: Look,
    /// `None` for the look's own.
    pub(super) dither: Option<Dither>,
    pub(super) dither_stability: f32,
    pub(super) units_per_tile: f32,
}

impl Renderer {
    /// Starts `backend`. [`Backend::Auto`] waits for the work before it chooses.
    pub fn new(backend: Backend) -> Result<Self> {
        let renderer = Self::unstarted(backend);
        renderer.tracer.start()?;
        Ok(renderer)
    }

    /// The backend starts when there is first something to render.
    pub(crate) fn unstarted(backend: Backend) -> Self {
        Self {
            tracer: Arc::new(Tracer::new(backend)),
            lights: default_lights(),
            look: Look::default(),
            dither: None,
            dither_stability: 0.0,
            units_per_tile: DEFAULT_UNITS_PER_TILE,
        }
    }

    /// Replaces the lights of its scenes.
    pub fn with_lights(self, lights: impl Into<Vec<Light>>) -> Self {
        Self { lights: lights.into(), ..self }
    }

    /// Replaces the look of its scenes.
    pub fn with_look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// Replaces the dither of its scenes.
    pub fn with_dither(self, dither: Dither) -> Self {
        Self { dither: Some(dither), ..self }
    }

    /// Above 1, snaps its scenes' colours to multiples of `stability` before dithering.
    pub fn with_dither_stability(self, stability: f32) -> Self {
        Self { dither_stability: stability, ..self }
    }

    /// Sets how many model units span a tile in its scenes.
    pub fn with_units_per_tile(self, units_per_tile: f32) -> Self {
        Self { units_per_tile, ..self }
    }

    /// Traces every shot of `plan`, and makes its images.
    pub fn render(&self, plan: &Plan, progress: &Progress) -> Result<Rendered> {
        Ok(self.render_all(&[plan], progress)?.remove(0))
    }

    /// The same for several at once, with the same result for each. A GPU is the faster for it.
    pub fn render_all(&self, plans: &[&Plan], progress: &Progress) -> Result<Vec<Rendered>> {
        let shot_lists: Vec<&ShotList> = plans.iter().map(|plan| &plan.content.shots).collect();
        let keepers: Vec<Keeper> = plans.iter().map(|plan| Keeper::new(plan)).collect();
        let keep = |address: ShotAddress, frame: Frame| keepers[address.list].keep(address.shot, frame);
        let traced = self.tracer.trace(&shot_lists, progress, keep)?;
        let assemble = |(plan, pictures): (&&Plan, _)| Rendered::assemble(plan, pictures, traced.backend);
        Ok(plans.par_iter().zip(traced.shots).map(assemble).collect())
    }
}

/// Turns a plan's frames, as they are traced, into the much smaller pictures that are kept of them.
struct Keeper<'a> {
    plan: &'a Plan,
    swatches: Cow<'static, [Swatches]>,
    /// Of the pictures that are not indexed. The others are bounded by the limit on pixels.
    bytes: AtomicUsize,
}

impl<'a> Keeper<'a> {
    fn new(plan: &'a Plan) -> Self {
        Self { plan, swatches: plan.content.palette.swatches(plan.content.third_colour), bytes: AtomicUsize::new(0) }
    }

    fn keep(&self, shot: usize, frame: Frame) -> Result<ShotPicture> {
        let Plan { content, dither, dither_stability, .. } = self.plan;
        let style = content.shots.shots[shot].style;
        let mixes = if style.is_lit() { self.plan.mixes.as_deref() } else { None };
        let quantizer = Quantizer { swatches: &self.swatches, dither: *dither, stability: *dither_stability, mixes };
        let picture = match style {
            Style::Shaded | Style::Silhouette => ShotPicture::Indexed(quantizer.sprite(frame)),
            Style::Smooth => ShotPicture::TrueColour(true_colour(&frame, mixes.is_some())),
            Style::Geometry => ShotPicture::Geometry(frame.compact()),
        };
        if let ShotPicture::TrueColour(bitmap) | ShotPicture::Geometry(bitmap) = &picture
            && self.bytes.fetch_add(bitmap.memory(), Relaxed) + bitmap.memory() > limits::SHEET_BYTES
        {
            let cause = format!("its drawn pixels take more than {} MB, which is the limit", limits::SHEET_BYTES >> 20);
            let problem = Problem::error(cause).with_fix("use fewer or smaller frames, or split it in two");
            return Err(self.plan.document.locate_error(problem));
        }
        Ok(picture)
    }
}
