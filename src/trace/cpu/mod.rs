//! The CPU backends. The camera's samples are rasterized; shadow and occlusion rays go to a [`Caster`].

mod caster;
mod embree;
mod occlusion;
mod portable;
mod raster;
mod resolve;
mod shade;
mod texture;
mod tile;

pub(super) use embree::Embree;

use super::Sink;
use super::share::Task;
use super::stage::Stage;
use super::view::View;
use crate::error::Result;
use crate::scene::Frame;
use caster::Caster;
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

/// What the CPU keeps of a scene between its views.
pub(crate) struct Resident {
    caster: Box<dyn Caster>,
    /// Filled in as views come across them. A patch's value depends on nothing but the patch.
    patches: Vec<AtomicU32>,
}

/// Casts with Embree if it has one, and else with the portable caster.
pub(super) struct Cpu(pub Option<Arc<Embree>>);

impl Cpu {
    fn caster(&self, stage: &Arc<Stage>) -> Result<Box<dyn Caster>> {
        Ok(match &self.0 {
            Some(embree) => Box::new(embree::EmbreeCaster::new(embree, stage)?),
            None => Box::new(portable::Portable::new(stage)),
        })
    }

    pub fn trace(&self, mut tasks: Vec<Task>, sink: Sink) -> Result<()> {
        let few_views = tasks.iter().map(|task| task.takes.len()).sum::<usize>() < 16 * rayon::current_num_threads();
        // Long tasks start first, so that the short ones fill the gaps at the end.
        tasks.sort_by_key(|task| std::cmp::Reverse(task.takes.len() * task.set.triangles()));
        tasks.into_iter().par_bridge().try_for_each(|task| {
            let stage = task.set.stage(false);
            let settle = || {
                Ok(Resident {
                    caster: self.caster(stage)?,
                    patches: (0..stage.patches).map(|_| AtomicU32::new(0)).collect(),
                })
            };
            let resident = if stage.drawn > 0 && task.takes.iter().any(|take| take.is_lit()) {
                Some(task.set.resident.get_or_init(settle).as_ref().map_err(Clone::clone)?)
            } else {
                None
            };
            task.takes.par_iter().with_max_len(8).for_each(|take| {
                let view = View::new(stage, take, task.lights);
                let mut frame = Frame::transparent(view.rect);
                tile::draw(stage, resident, &view, few_views, &mut frame);
                sink(take.ticket, frame);
            });
            Ok(())
        })
    }
}
