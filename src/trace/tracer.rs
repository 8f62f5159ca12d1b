//! Starts a backend when there is something to trace, and hands it the work.

use super::backend::{Backend, Device};
use super::cpu::{Cpu, CpuStack};
use super::dedup::{GroupShot, SceneAtRest, ShotAddress, ShotGroup, Sink, at_rest, group_shots};
use super::estimate::{Forecast, cpu_seconds, is_worth_a_gpu};
use super::gpu::{DeviceScenes, Gpu};
use super::patches::Usage;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::scene::{Frame, Instance, ShotList, Transform};
use std::sync::{Mutex, OnceLock, PoisonError};

impl Backend {
    /// Starts the backend, and says what it runs on. For `Auto`, that is what it takes for a small job.
    pub fn probe(self) -> Result<Device> {
        Tracer::new(self).start()
    }
}

/// What was kept of each frame: by list, then by shot.
pub(crate) struct Traced<T> {
    pub shots: Vec<Vec<T>>,
    pub backend: Backend,
}

/// A scene that is looked at again and again. What a backend builds for it stays.
pub(crate) struct KeptScene {
    scene: SceneAtRest,
    /// From there to where the scene stands.
    motion: Transform,
    on_cpu: OnceLock<CpuStack>,
    on_gpu: OnceLock<Result<DeviceScenes>>,
}

impl KeptScene {
    /// It is prepared as a list with this many `views` of it would be, at `scale` pixels to a unit.
    pub fn new(pose: &[Instance], scale: f32, views: usize) -> Self {
        let (pose, motion) = at_rest(pose);
        let usage = Usage { scale, lit_views: views, true_colour: false, blends: false };
        Self { scene: SceneAtRest { pose, usage }, motion, on_cpu: OnceLock::new(), on_gpu: OnceLock::new() }
    }
}

#[derive(Clone, Copy)]
enum Engine<'a> {
    Cpu(&'a Cpu),
    Gpu(&'a Gpu),
}

impl Engine<'_> {
    fn backend(self) -> Backend {
        match self {
            Self::Cpu(cpu) => cpu.backend(),
            Self::Gpu(_) => Backend::Gpu,
        }
    }
}

/// A backend that is named is used, or is an error. `Auto` begins on the CPU, moves to the GPU for good when it sees
/// enough work, and moves back for good if that fails.
pub(crate) struct Tracer {
    pub(super) choice: Backend,
    pub(super) open_gpu: Box<dyn Fn() -> Result<Gpu> + Send + Sync>,
    pub(super) cpu: OnceLock<Result<Cpu>>,
    pub(super) gpu: OnceLock<Result<Gpu>>,
    gpu_failure: OnceLock<Error>,
}

impl Tracer {
    pub fn new(choice: Backend) -> Self {
        Self {
            choice,
            open_gpu: Box::new(if choice == Backend::Auto { Gpu::open_if_fast } else { Gpu::open }),
            cpu: OnceLock::new(),
            gpu: OnceLock::new(),
            gpu_failure: OnceLock::new(),
        }
    }

    /// The one in use, without starting it.
    pub fn backend(&self) -> Backend {
        match self.choice {
            Backend::Auto if matches!(self.gpu.get(), Some(Ok(_))) && self.gpu_failure.get().is_none() => Backend::Gpu,
            Backend::Auto => Backend::Portable,
            named => named,
        }
    }

    fn engine(&self) -> Result<Engine<'_>> {
        let engine = match self.backend() {
            Backend::Gpu => self.gpu.get_or_init(&self.open_gpu).as_ref().map(Engine::Gpu),
            Backend::Embree => self.cpu.get_or_init(Cpu::embree).as_ref().map(Engine::Cpu),
            Backend::Portable | Backend::Auto => self.cpu.get_or_init(Cpu::portable).as_ref().map(Engine::Cpu),
        };
        engine.map_err(Error::clone)
    }

    /// Starts the backend, if it has not started.
    pub fn start(&self) -> Result<Device> {
        Ok(match self.engine()? {
            Engine::Cpu(cpu) => Device { backend: cpu.backend(), description: cpu.describe(), is_software: false },
            Engine::Gpu(gpu) => gpu.describe(),
        })
    }

    /// Why the work moved from the GPU to the CPU, if it did.
    pub fn gpu_failure(&self) -> Option<&Error> {
        self.gpu_failure.get()
    }

    /// Tells `auto` of one more object of a catalogue: its shots, or `None` if it needs no tracing.
    pub fn foresee(&self, forecast: &Forecast, list: Option<&ShotList>) {
        self.consider_gpu(|| forecast.add(list.map_or(0.0, |list| cpu_seconds(&group_shots(0, list)))));
    }

    fn consider_gpu(&self, cpu_seconds: impl FnOnce() -> f64) {
        if self.choice == Backend::Auto && self.gpu.get().is_none() && is_worth_a_gpu(cpu_seconds()) {
            self.gpu.get_or_init(&self.open_gpu);
        }
    }

    /// Every shot of every list, through `keep` as soon as it is traced.
    pub fn trace<T: Send>(
        &self,
        lists: &[&ShotList],
        progress: &Progress,
        keep: impl Fn(ShotAddress, Frame) -> Result<T> + Sync,
    ) -> Result<Traced<T>> {
        let groups: Vec<ShotGroup> =
            lists.iter().enumerate().flat_map(|(index, list)| group_shots(index, list)).collect();
        self.consider_gpu(|| cpu_seconds(&groups));
        self.collect(lists, progress, keep, |engine, sink| match engine {
            Engine::Cpu(cpu) => cpu.trace(&groups, progress, sink),
            Engine::Gpu(gpu) => gpu.trace(&groups, progress, sink),
        })
    }

    /// The same for a list whose only scene is `kept`.
    pub fn trace_kept<T: Send>(
        &self,
        kept: &KeptScene,
        list: &ShotList,
        progress: &Progress,
        keep: impl Fn(ShotAddress, Frame) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let of_scene = |(shot, taken)| GroupShot::new(ShotAddress { list: 0, shot }, taken, &kept.motion);
        let shots = list.shots.iter().enumerate().map(of_scene).collect();
        let group = ShotGroup { scene: kept.scene.clone(), lights: &list.lights, shots };
        self.consider_gpu(|| cpu_seconds(std::slice::from_ref(&group)));
        let mut traced = self.collect(&[list], progress, keep, |engine, sink| match engine {
            Engine::Cpu(cpu) => {
                // It is built outside the lock: while this thread waits for others, it may take up work that needs it.
                let built = match kept.on_cpu.get() {
                    Some(built) => built,
                    None => {
                        let built = cpu.build_alone(&group, progress)?;
                        kept.on_cpu.get_or_init(|| built)
                    }
                };
                built.draw(&group, progress, sink)
            }
            Engine::Gpu(gpu) => {
                let scenes = kept.on_gpu.get_or_init(|| gpu.upload_one(&kept.scene)).as_ref().map_err(Error::clone)?;
                gpu.draw(scenes, std::slice::from_ref(&group), progress, sink)
            }
        })?;
        Ok(traced.shots.remove(0))
    }

    /// Has `run` send every frame to a sink. If the GPU fails under `auto`, the CPU starts over.
    fn collect<T: Send>(
        &self,
        lists: &[&ShotList],
        progress: &Progress,
        keep: impl Fn(ShotAddress, Frame) -> Result<T> + Sync,
        run: impl Fn(Engine, Sink) -> Result<()>,
    ) -> Result<Traced<T>> {
        progress.check()?;
        progress.expect_shots(lists.iter().map(|list| list.shots.len()).sum());
        let slots: Vec<Vec<Mutex<Option<T>>>> =
            lists.iter().map(|list| list.shots.iter().map(|_| Mutex::new(None)).collect()).collect();
        let sink = |address: ShotAddress, frame: Frame| {
            let kept = keep(address, frame)?;
            let earlier =
                slots[address.list][address.shot].lock().unwrap_or_else(PoisonError::into_inner).replace(kept);
            if earlier.is_none() {
                progress.finish_shot();
            }
            progress.check()
        };

        let mut engine = self.engine()?;
        match run(engine, &sink) {
            Err(error @ Error::Backend { .. }) if self.choice == Backend::Auto && engine.backend() == Backend::Gpu => {
                self.gpu_failure.get_or_init(|| error);
                engine = self.engine()?;
                run(engine, &sink)?;
            }
            result => result?,
        }
        let filled = |slot: Mutex<Option<T>>| slot.into_inner().ok().flatten().expect("a backend draws every shot");
        let shots = slots.into_iter().map(|list| list.into_iter().map(filled).collect()).collect();
        Ok(Traced { shots, backend: engine.backend() })
    }
}
