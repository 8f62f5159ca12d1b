//! Many objects at once, on one backend and one thread pool.
//!
//! A few more *workers* than cores take configs from one queue, so that one object's parsing or writing overlaps
//! another's tracing. A worker builds one object, or for a GPU one group of them, and then queues its own successor.
//! It does not loop: rayon may run a task beneath another that is waiting, and a long one would hold that up.

use super::discover::{discover, refuse_shared_ids};
use super::found::Found;
use super::incremental::{Builder, Job, Prepared};
use super::outcome::{Built, Event, Outcome};
use super::ownership::Inputs;
use super::workshop::Workshop;
use crate::error::Result;
use crate::input::extension;
use crate::pipeline::{Config, Plan};
use crate::progress::Progress;
use crate::trace::{Backend, Forecast};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, Once, OnceLock, PoisonError};
use std::time::Instant;

/// Small objects go to the GPU together, until there are this many of them or of their shots.
const GPU_GROUP_OBJECTS: usize = 32;
const GPU_GROUP_SHOTS: usize = 1024;
/// Each worker has one pack of scenes on the device, so this bounds its memory: one draws, and one is on its way.
const GPU_WORKERS: usize = 2;

impl Workshop {
    /// Builds every config that `paths` name or hold. One that fails does not stop the others.
    pub fn build_all(&self, paths: &[PathBuf], observer: impl Fn(Event) + Sync) -> Vec<Outcome> {
        let mut found = discover(paths);
        refuse_shared_ids(&mut found);
        let bases = found
            .iter()
            .filter_map(|entry| entry.config.as_ref().ok())
            .flat_map(|config| config.document().paths().split_off(1));
        let configs = found.iter().map(|entry| entry.path.clone()).chain(bases).collect();
        let (found, other_shards): (Vec<Found>, Vec<Found>) = found.into_iter().partition(|entry| {
            self.options.shard.is_none_or(|shard| match &entry.config {
                Ok(config) => shard.holds(config.id()),
                Err(_) => shard.holds(&entry.path.to_string_lossy()),
            })
        });
        observer(Event::Found(found.len()));

        let most_workers =
            if self.options.backend == Backend::Gpu { GPU_WORKERS } else { rayon::current_num_threads() + 1 };
        let workers = most_workers.min(found.len());
        let run = Run {
            workshop: self,
            outcomes: found.iter().map(|_| OnceLock::new()).collect(),
            forecast: Forecast::new(found.len()),
            found,
            other_shards,
            configs,
            inputs: OnceLock::new(),
            next: AtomicUsize::new(0),
            workers: AtomicUsize::new(workers),
            observer: &observer,
            told_of_backends: Mutex::default(),
            told_of_fallback: Once::new(),
        };
        rayon::scope(|scope| {
            for _ in 0..workers {
                scope.spawn(|scope| run.work(scope));
            }
        });
        run.outcomes.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

/// What the workers share.
struct Run<'a> {
    workshop: &'a Workshop,
    found: Vec<Found>,
    /// Not built, but what they read is not overwritten either.
    other_shards: Vec<Found>,
    /// One for each of `found`.
    outcomes: Vec<OnceLock<Outcome>>,
    /// Those of every shard.
    configs: Inputs,
    /// Every object's meshes and pictures, listed only once a picture is about to be replaced.
    inputs: OnceLock<Inputs>,
    /// The first of `found` that no worker has taken.
    next: AtomicUsize,
    workers: AtomicUsize,
    forecast: Forecast,
    observer: &'a (dyn Fn(Event) + Sync),
    told_of_backends: Mutex<HashSet<Backend>>,
    told_of_fallback: Once,
}

/// One config's turn.
#[derive(Clone, Copy)]
struct Turn {
    index: usize,
    began: Instant,
}

impl Run<'_> {
    fn work<'scope>(&'scope self, scope: &rayon::Scope<'scope>) {
        let builder = Builder { workshop: self.workshop, is_others_input: &|path| self.is_input(path) };
        let jobs = self.take_jobs(builder);
        if jobs.is_empty() {
            return;
        }
        self.render(builder, jobs);
        // If `auto` has moved to the GPU, the workers that it has no use for retire.
        let retires = |workers: usize| (self.is_on_gpu() && workers > GPU_WORKERS).then(|| workers - 1);
        if self.workers.fetch_update(Relaxed, Relaxed, retires).is_err() {
            scope.spawn(|scope| self.work(scope));
        }
    }

    fn is_on_gpu(&self) -> bool {
        self.workshop.renderer().tracer.backend() == Backend::Gpu
    }

    /// Takes configs until it has enough that need rendering, or there are no more.
    fn take_jobs(&self, builder: Builder) -> Vec<(Turn, Box<Job>)> {
        let mut jobs: Vec<(Turn, Box<Job>)> = Vec::new();
        loop {
            // The GPU's few workers prepare several objects side by side.
            let at_once = if self.is_on_gpu() { rayon::current_num_threads() } else { 1 };
            let first = self.next.fetch_add(at_once, Relaxed);
            let taken = first..self.found.len().min(first + at_once);
            if taken.is_empty() {
                return jobs;
            }
            jobs.extend(taken.into_par_iter().filter_map(|index| self.prepare(builder, index)).collect::<Vec<_>>());
            let shots: usize = jobs.iter().map(|(_, job)| job.plan.shot_count()).sum();
            let is_full = jobs.len() >= GPU_GROUP_OBJECTS || shots >= GPU_GROUP_SHOTS;
            if is_full || !jobs.is_empty() && !self.is_on_gpu() {
                return jobs;
            }
        }
    }

    /// `None` if the config is dealt with already.
    fn prepare(&self, builder: Builder, index: usize) -> Option<(Turn, Box<Job>)> {
        let turn = Turn { index, began: Instant::now() };
        let config = self.found[index].config.as_ref().map_err(Clone::clone);
        let result = match config.and_then(|config| builder.prepare(config)) {
            Ok(Prepared::NeedsRender(job)) => {
                self.workshop.renderer().tracer.foresee(&self.forecast, Some(&job.plan.content.shots));
                return Some((turn, job));
            }
            Ok(Prepared::Done(built)) => Ok(built),
            Err(error) => Err(error),
        };
        self.workshop.renderer().tracer.foresee(&self.forecast, None);
        self.record(turn, result);
        None
    }

    fn render(&self, builder: Builder, jobs: Vec<(Turn, Box<Job>)>) {
        let plans: Vec<&Plan> = jobs.iter().map(|(_, job)| &job.plan).collect();
        self.tell_of_backend();
        (self.observer)(Event::Planned(plans.iter().map(|plan| plan.shot_count()).sum()));
        let progress = Progress::with_observer(|_| (self.observer)(Event::Traced));
        let rendered = self.workshop.renderer().render_all(&plans, &progress);
        if let Some(error) = self.workshop.renderer().tracer.gpu_failure() {
            self.told_of_fallback.call_once(|| (self.observer)(Event::LeftGpu(error)));
        }
        match (rendered, &jobs[..]) {
            (Ok(rendered), _) => {
                let finish =
                    |((turn, job), rendered): ((Turn, Box<Job>), _)| self.record(turn, builder.finish(&job, rendered));
                jobs.into_par_iter().zip(rendered).for_each(finish);
            }
            (Err(error), [(turn, _)]) => self.record(*turn, Err(error)),
            // One of them may be to blame, and must not take the rest with it.
            (Err(_), _) => {
                for job in jobs {
                    self.render(builder, vec![job]);
                }
            }
        }
    }

    fn tell_of_backend(&self) {
        let Ok(device) = self.workshop.renderer().tracer.start() else { return };
        if self.told_of_backends.lock().unwrap_or_else(PoisonError::into_inner).insert(device.backend) {
            (self.observer)(Event::Started(device.backend, &device.description));
        }
    }

    /// Of an object's files, only a picture can have the name of another's mesh, texture or preview.
    fn is_input(&self, path: &Path) -> bool {
        let list = || self.found.iter().chain(&self.other_shards).flat_map(|entry| self.inputs_of(entry)).collect();
        self.configs.has(path) || extension(path) == "png" && self.inputs.get_or_init(list).has(path)
    }

    fn inputs_of(&self, entry: &Found) -> Vec<PathBuf> {
        match &entry.config {
            Ok(config) => self.workshop.inputs(config),
            Err(_) => vec![entry.path.clone()],
        }
    }

    fn record(&self, turn: Turn, mut result: Result<Built>) {
        let entry = &self.found[turn.index];
        if let Ok(built) = &mut result {
            built.warnings.extend(entry.warnings.iter().cloned());
        }
        let outcome = Outcome {
            path: entry.path.clone(),
            variant: entry.variant.clone(),
            id: entry.config.as_ref().ok().map(Config::id).map(String::from),
            time: turn.began.elapsed(),
            inputs: result.as_ref().map_or_else(|_| self.inputs_of(entry), |built| built.inputs.clone()),
            result,
        };
        (self.observer)(Event::Finished(self.outcomes[turn.index].get_or_init(|| outcome)));
    }
}
