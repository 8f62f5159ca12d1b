//! Shares scenes and their views out among the cores.

use super::caster::Caster;
use super::embree::{Embree, EmbreeCaster};
use super::families::{Family, families};
use super::lit_scene::LitScene;
use super::maps::{
    Lighting, Method, Occlusion, ShadowMaps, StackFrames, Still, WaitingFrame, bake_patches, occlude_pixels, stand_in,
};
use super::portable::PortableCaster;
use super::shade::Stage;
use super::stacks::stacks;
use super::tile::{self, Banding};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::trace::backend::Backend;
use crate::trace::dedup::{SceneAtRest, ShotGroup, Sink};
use crate::trace::flat_scene::FlatScene;
use crate::trace::patches::Baking;
use crate::trace::simd::InstructionSet;
use crate::trace::view::View;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

/// With fewer views than this for each thread, the threads share each view too.
const VIEWS_TO_KEEP_A_THREAD_BUSY: usize = 4;
/// A thread takes at most this many views at a time, so that none is left with a long run at the end.
const MOST_VIEWS_AT_A_TIME: usize = 8;

static EMBREE: LazyLock<Result<Embree>> = LazyLock::new(Embree::load);

#[derive(Clone, Copy)]
pub struct Cpu {
    /// It answers the rays; or else the portable caster does.
    embree: Option<&'static Embree>,
    pub lighting: Lighting,
    pub instructions: InstructionSet,
}

/// What the CPU keeps of a stack's scenes between their views.
pub struct CpuStack {
    layers: Vec<LitScene>,
    method: Method,
}

impl Cpu {
    pub fn portable() -> Result<Self> {
        Ok(Self { embree: None, lighting: Lighting::Quickest, instructions: InstructionSet::in_use()? })
    }

    pub fn embree() -> Result<Self> {
        let embree = Some(EMBREE.as_ref().map_err(Error::clone)?);
        Ok(Self { embree, lighting: Lighting::Rays, ..Self::portable()? })
    }

    pub fn backend(&self) -> Backend {
        if self.embree.is_some() { Backend::Embree } else { Backend::Portable }
    }

    pub fn describe(&self) -> String {
        let threads = match rayon::current_num_threads() {
            1 => "1 thread".into(),
            many => format!("{many} threads"),
        };
        let library = self.embree.map(|embree| format!("{}, ", embree.describe())).unwrap_or_default();
        format!("{library}{threads}, {}", self.instructions.name)
    }

    /// Each family's scenes are built, drawn and dropped in turn.
    pub fn trace(&self, groups: &[ShotGroup], progress: &Progress, sink: Sink) -> Result<()> {
        let mut families = families(stacks(groups), self.lighting);
        let banding =
            banding(families.iter().flat_map(|family| &family.stacks).map(|stack| stack[0].shots.len()).sum());
        // Long ones start first, so that the short ones fill the gaps at the end.
        let work = |group: &&ShotGroup| group.shots.len() * group.scene.triangles();
        families.sort_by_cached_key(|family| Reverse(family.stacks.iter().flatten().map(work).sum::<usize>()));
        families.into_iter().par_bridge().try_for_each(|Family { stacks, method, still, .. }| {
            let build = |groups: &Vec<&ShotGroup>| {
                let scenes: Vec<&SceneAtRest> = groups.iter().map(|group| &group.scene).collect();
                self.build(&scenes, method, progress)
            };
            let built: Vec<CpuStack> = stacks.par_iter().map(build).collect::<Result<_>>()?;
            draw_family(&built, &stacks, &still, banding, progress, sink)
        })
    }

    /// For a scene that is looked at again and again.
    pub fn build_alone(&self, group: &ShotGroup, progress: &Progress) -> Result<CpuStack> {
        let scenes = [&group.scene];
        self.build(&scenes, self.lighting.choose(&scenes, group.lights, 1).method, progress)
    }

    fn build(&self, scenes: &[&SceneAtRest], method: Method, progress: &Progress) -> Result<CpuStack> {
        let baking = match method.occlusion {
            Occlusion::Rays => Baking::OnDemand,
            Occlusion::SweptPatches(_) => Baking::Always,
            Occlusion::SweptPixels(_) => Baking::Never,
        };
        let build_layer = |scene: &&SceneAtRest| {
            let flatten =
                |scene: &SceneAtRest, baking| Arc::new(FlatScene::new(scene, baking, self.instructions.level));
            let coarse = || Some(flatten(&stand_in(scene, method.occlusion.sweep()?.texel)?, Baking::Never));
            let (flat, blockers) = rayon::join(|| flatten(scene, baking), coarse);
            let blockers = blockers.unwrap_or_else(|| flat.clone());
            let is_lit = flat.drawn() > 0 && scene.usage.lit_views > 0;
            let caster: Option<Box<dyn Caster>> = match self.embree {
                Some(embree) if is_lit => Some(Box::new(EmbreeCaster::new(embree, &flat)?)),
                None if is_lit && method.occlusion == Occlusion::Rays => Some(Box::new(PortableCaster::new(&flat))),
                _ => None,
            };
            Ok(LitScene::new(flat, blockers, caster))
        };
        let layers: Vec<LitScene> = scenes.par_iter().map(build_layer).collect::<Result<_>>()?;
        if let Occlusion::SweptPatches(sweep) = method.occlusion {
            bake_patches(sweep, &layers, progress)?;
        }
        Ok(CpuStack { layers, method })
    }
}

impl CpuStack {
    /// It was built from the group's scene.
    pub fn draw(&self, group: &ShotGroup, progress: &Progress, sink: Sink) -> Result<()> {
        let still = Still::all([group.scene.pose.len()]);
        draw_family(std::slice::from_ref(self), &[vec![group]], &still, banding(group.shots.len()), progress, sink)
    }

    /// A frame for each layer.
    fn draw_shot(
        &self,
        banding: Banding,
        groups: &[&ShotGroup],
        shot: usize,
        progress: &Progress,
    ) -> Result<Vec<WaitingFrame>> {
        let scenes: Vec<&FlatScene> = self.layers.iter().map(|layer| &*layer.flat).collect();
        let mut views: Vec<View> = scenes
            .iter()
            .zip(groups)
            .map(|(scene, group)| View::new(scene, &group.shots[shot], group.lights))
            .collect();
        let zero_depth = views[0].zero_depth;
        views.iter_mut().for_each(|view| view.measure_depth_from(zero_depth));
        let shadows = match self.method.shadow_texel {
            Some(texel) if views[0].style.is_lit() => ShadowMaps::new(&scenes, &views, texel),
            _ => ShadowMaps::default(),
        };
        let stage = |(layer, view): (usize, View)| Stage {
            scene: &self.layers[layer],
            eye: -view.projection.axes[2].normalize(),
            view,
            shadow_maps: shadows.of_layer(layer, scenes[layer]),
            occludes_later: matches!(self.method.occlusion, Occlusion::SweptPixels(_)),
        };
        let stages: Vec<Stage> = views.into_iter().enumerate().map(stage).collect();
        tile::draw(&stages, banding, progress)
    }
}

/// Each of `built` was made from the scenes of one of `stacks`.
fn draw_family(
    built: &[CpuStack],
    stacks: &[Vec<&ShotGroup>],
    still: &Still,
    banding: Banding,
    progress: &Progress,
    sink: Sink,
) -> Result<()> {
    let shots = |stack: usize| (0..stacks[stack][0].shots.len()).into_par_iter().with_max_len(MOST_VIEWS_AT_A_TIME);
    let draw = |stack: usize, shot: usize| built[stack].draw_shot(banding, &stacks[stack], shot, progress);
    let hand_over = |stack: usize, shot: usize, layers: Vec<WaitingFrame>| {
        stacks[stack].iter().zip(layers).try_for_each(|(group, layer)| sink(group.shots[shot].address, layer.frame))
    };
    let Occlusion::SweptPixels(sweep) = built[0].method.occlusion else {
        // With any other method, a family is one stack.
        return shots(0).try_for_each(|shot| hand_over(0, shot, draw(0, shot)?));
    };
    let draw_stack = |stack: usize| shots(stack).map(|shot| draw(stack, shot)).collect();
    let mut frames: Vec<StackFrames> = (0..stacks.len()).into_par_iter().map(draw_stack).collect::<Result<_>>()?;
    let scenes: Vec<&[LitScene]> = built.iter().map(|stack| stack.layers.as_slice()).collect();
    occlude_pixels(sweep, &scenes, still, &mut frames, progress)?;
    frames.into_par_iter().enumerate().try_for_each(|(stack, views)| {
        views.into_par_iter().enumerate().try_for_each(|(shot, layers)| hand_over(stack, shot, layers))
    })
}

fn banding(views: usize) -> Banding {
    if views < VIEWS_TO_KEEP_A_THREAD_BUSY * rayon::current_num_threads() { Banding::Low } else { Banding::Square }
}
