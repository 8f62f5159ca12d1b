//! Chooses what traces, and starts it only when there is something to trace.

use super::cpu::{Cpu, Embree};
use super::gpu::Gpu;
use super::share::tasks;
use super::{Sink, Task, Ticket};
use crate::error::{Error, Result};
use crate::scene::{Frame, Plan};
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

/// What traces the rays. All draw the same picture, to within a shade here and there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Backend {
    /// A hardware GPU, else Embree, else the portable caster.
    #[default]
    Auto,
    /// Compute shaders on Vulkan, Metal or DirectX 12, even on a software device.
    Gpu,
    /// Embree 4 or 3, loaded at run time.
    Embree,
    /// Pure Rust; always there.
    Portable,
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl Backend {
    /// Starts the backend, and says which it is and what device it runs on.
    pub fn probe(self) -> Result<(Backend, String)> {
        Engine::open(self).map(|engine| (engine.backend(), engine.device()))
    }
}

static EMBREE: LazyLock<Result<Arc<Embree>>> = LazyLock::new(|| Embree::load().map(Arc::new));

pub(super) enum Engine {
    Gpu(Box<Gpu>),
    Cpu(Cpu),
}

impl Engine {
    pub(super) fn open(backend: Backend) -> Result<Self> {
        match backend {
            Backend::Portable => Ok(Self::Cpu(Cpu(None))),
            Backend::Embree => Ok(Self::Cpu(Cpu(Some(EMBREE.clone()?)))),
            Backend::Gpu => Ok(Self::Gpu(Box::new(Gpu::open(true)?))),
            Backend::Auto => {
                // Embree first: it may not load once a graphics driver has brought in an older C++ library.
                let cpu = Self::best_cpu();
                Ok(Gpu::open(false).map_or(cpu, |gpu| Self::Gpu(Box::new(gpu))))
            }
        }
    }

    fn best_cpu() -> Self {
        Self::Cpu(Cpu(EMBREE.clone().ok()))
    }

    fn backend(&self) -> Backend {
        match self {
            Self::Gpu(_) => Backend::Gpu,
            Self::Cpu(Cpu(Some(_))) => Backend::Embree,
            Self::Cpu(Cpu(None)) => Backend::Portable,
        }
    }

    fn device(&self) -> String {
        let threads = match rayon::current_num_threads() {
            1 => "1 thread".into(),
            many => format!("{many} threads"),
        };
        match self {
            Self::Gpu(gpu) => gpu.describe(),
            Self::Cpu(Cpu(Some(embree))) => format!("{}, {threads}", embree.describe()),
            Self::Cpu(Cpu(None)) => threads,
        }
    }

    fn trace(&self, tasks: Vec<Task>, sink: Sink) -> Result<Backend> {
        match self {
            Self::Gpu(gpu) => gpu.trace(tasks, sink)?,
            Self::Cpu(cpu) => cpu.trace(tasks, sink)?,
        }
        Ok(self.backend())
    }
}

/// A backend, started on first use.
pub(crate) struct Tracer {
    pub choice: Backend,
    pub(super) engine: OnceLock<Result<Engine>>,
    /// Why `auto` gave up on the GPU, and what it uses instead.
    fallback: OnceLock<(Error, Engine)>,
}

impl Tracer {
    pub fn new(choice: Backend) -> Self {
        Self { choice, engine: OnceLock::new(), fallback: OnceLock::new() }
    }

    fn engine(&self) -> Result<&Engine> {
        match self.fallback.get() {
            Some((_, cpu)) => Ok(cpu),
            None => self.engine.get_or_init(|| Engine::open(self.choice)).as_ref().map_err(Error::clone),
        }
    }

    /// Starts the backend if need be; says which it is, and on what device.
    pub fn start(&self) -> Result<(Backend, String)> {
        let engine = self.engine()?;
        if let Engine::Gpu(gpu) = engine {
            // Every job draws, and compiling can go on while the caller parses.
            gpu.pipeline(false);
        }
        Ok((engine.backend(), engine.device()))
    }

    /// Why the work moved from the GPU to the CPU, if it did.
    pub fn gpu_failure(&self) -> Option<&Error> {
        self.fallback.get().map(|fallback| &fallback.0)
    }

    /// Every shot of every plan, through `develop` as soon as it is traced. Also says which backend did it.
    pub fn trace<T: Send>(
        &self,
        plans: &[&Plan],
        develop: impl Fn(Ticket, Frame) -> T + Sync,
    ) -> Result<(Vec<Vec<T>>, Backend)> {
        self.develop(plans, || plans.iter().enumerate().flat_map(|(index, plan)| tasks(index, plan)).collect(), develop)
    }

    /// As [`Self::trace`], for a caller that keeps its own sets. If the GPU fails under `auto`, the CPU starts over.
    pub fn develop<'a, T: Send>(
        &self,
        plans: &[&Plan],
        tasks: impl Fn() -> Vec<Task<'a>>,
        develop: impl Fn(Ticket, Frame) -> T + Sync,
    ) -> Result<(Vec<Vec<T>>, Backend)> {
        let slots: Vec<Vec<Mutex<Option<T>>>> =
            plans.iter().map(|plan| plan.shots.iter().map(|_| Mutex::new(None)).collect()).collect();
        let sink = |ticket: Ticket, frame| {
            let print = develop(ticket, frame);
            *slots[ticket.plan][ticket.shot].lock().unwrap_or_else(PoisonError::into_inner) = Some(print);
        };
        let engine = self.engine()?;
        let backend = match engine.trace(tasks(), &sink) {
            Err(error) if self.choice == Backend::Auto && engine.backend() == Backend::Gpu => {
                self.fallback.get_or_init(|| (error, Engine::best_cpu())).1.trace(tasks(), &sink)
            }
            result => result,
        }?;
        let filled = |slot: Mutex<Option<T>>| slot.into_inner().ok().flatten().expect("a backend answers every ticket");
        Ok((slots.into_iter().map(|own| own.into_iter().map(filled).collect()).collect(), backend))
    }
}
