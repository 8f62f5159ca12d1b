//! Shares scenes and their views out among the cores.

use super::caster::Caster;
use super::embree::{Embree, EmbreeCaster};
use super::lit_scene::LitScene;
use super::portable::PortableCaster;
use super::tile::{self, Banding};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::trace::backend::Backend;
use crate::trace::dedup::{SceneAtRest, ShotGroup, Sink};
use crate::trace::flat_scene::FlatScene;
use crate::trace::patches::Baking;
use crate::trace::view::View;
use rayon::prelude::*;
use std::sync::{Arc, LazyLock, OnceLock};

/// With fewer views than this for each thread, the threads share each view too.
const VIEWS_TO_KEEP_A_THREAD_BUSY: usize = 16;
/// A thread takes at most this many views at a time, so that none is left with a long run at the end.
const MOST_VIEWS_AT_A_TIME: usize = 8;

static EMBREE: LazyLock<Result<Embree>> = LazyLock::new(Embree::load);

/// Which caster answers the rays.
pub enum Cpu {
    Portable,
    Embree(&'static Embree),
}

/// What the CPU keeps of a scene between its views.
pub struct CpuScene {
    flat: Arc<FlatScene>,
    /// Built for the first view that is lit.
    lit: OnceLock<Result<LitScene>>,
}

impl CpuScene {
    pub fn new(scene: &SceneAtRest) -> Self {
        Self { flat: Arc::new(FlatScene::new(scene, Baking::OnDemand)), lit: OnceLock::new() }
    }
}

impl Cpu {
    pub fn embree() -> Result<Self> {
        EMBREE.as_ref().map(Self::Embree).map_err(Error::clone)
    }

    pub fn backend(&self) -> Backend {
        match self {
            Self::Portable => Backend::Portable,
            Self::Embree(_) => Backend::Embree,
        }
    }

    pub fn describe(&self) -> String {
        let threads = match rayon::current_num_threads() {
            1 => "1 thread".into(),
            many => format!("{many} threads"),
        };
        match self {
            Self::Portable => threads,
            Self::Embree(embree) => format!("{}, {threads}", embree.describe()),
        }
    }

    /// Each scene is built, drawn and dropped in turn.
    pub fn trace(&self, groups: &[ShotGroup], progress: &Progress, sink: Sink) -> Result<()> {
        let banding = banding(groups.iter().map(|group| group.shots.len()).sum());
        // Long ones start first, so that the short ones fill the gaps at the end.
        let mut ordered: Vec<&ShotGroup> = groups.iter().collect();
        ordered.sort_by_cached_key(|group| std::cmp::Reverse(group.shots.len() * group.scene.triangles()));
        let trace_group =
            |group: &ShotGroup| self.draw_in(banding, &CpuScene::new(&group.scene), group, progress, sink);
        ordered.into_iter().par_bridge().try_for_each(trace_group)
    }

    /// `scene` was made from the group's.
    pub fn draw(&self, scene: &CpuScene, group: &ShotGroup, progress: &Progress, sink: Sink) -> Result<()> {
        self.draw_in(banding(group.shots.len()), scene, group, progress, sink)
    }

    fn draw_in(
        &self,
        banding: Banding,
        scene: &CpuScene,
        group: &ShotGroup,
        progress: &Progress,
        sink: Sink,
    ) -> Result<()> {
        let needs_light = scene.flat.drawn() > 0 && group.shots.iter().any(|shot| shot.style.is_lit());
        let lit = if needs_light { Some(self.lit(scene)?) } else { None };
        group.shots.par_iter().with_max_len(MOST_VIEWS_AT_A_TIME).try_for_each(|shot| {
            let view = View::new(&scene.flat, shot, group.lights);
            sink(shot.address, tile::draw(&scene.flat, lit, &view, banding, progress)?)
        })
    }

    fn lit<'a>(&self, scene: &'a CpuScene) -> Result<&'a LitScene> {
        let build = || {
            let caster: Box<dyn Caster> = match self {
                Self::Portable => Box::new(PortableCaster::new(&scene.flat)),
                Self::Embree(embree) => Box::new(EmbreeCaster::new(embree, &scene.flat)?),
            };
            Ok(LitScene::new(&scene.flat, caster))
        };
        scene.lit.get_or_init(build).as_ref().map_err(Error::clone)
    }
}

fn banding(views: usize) -> Banding {
    if views < VIEWS_TO_KEEP_A_THREAD_BUSY * rayon::current_num_threads() { Banding::Low } else { Banding::Square }
}
