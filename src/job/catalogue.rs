//! Many objects at once, on one backend and one thread pool.

use super::Workshop;
use super::build::Step;
use super::discover::discover;
use super::outcome::{Built, Event, Observer, Outcome};
use crate::config::Config;
use crate::error::{Problem, Result};
use crate::input::extension;
use crate::output::write::{Output, Protected};
use crate::trace::Backend;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, Once, OnceLock, PoisonError};
use std::time::Instant;

/// Small objects go to the GPU together, until there are this many of them or of their shots.
const GPU_GROUP_OBJECTS: usize = 32;
const GPU_GROUP_SHOTS: usize = 1024;

/// One of several equal shares of a catalogue, written `K/N` with K from 1 to N.
///
/// An object's share depends only on its id, so adding objects moves no others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl std::str::FromStr for Shard {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or_else(|| Problem::error("write K/N, with K from 1 to N"))
    }
}

impl Shard {
    fn holds(&self, name: &str) -> bool {
        xxhash_rust::xxh3::xxh3_64(name.as_bytes()) % self.count + 1 == self.index
    }
}

/// Turns configs that share an id into errors. Letter case is ignored, as most file systems ignore it.
pub(super) fn refuse_shared_ids(found: &mut [(PathBuf, Result<Config>)]) {
    let mut holders = HashMap::<String, Vec<PathBuf>>::new();
    for (path, config) in found.iter().filter_map(|(path, config)| Some((path, config.as_ref().ok()?))) {
        holders.entry(config.id().to_lowercase()).or_default().push(path.clone());
    }
    for (path, entry) in found {
        if let Ok(config) = entry
            && let Some(other) = holders[&config.id().to_lowercase()].iter().find(|other| *other != path)
        {
            let problem =
                Problem::error(format!("`{}` is also the id of {}", config.id(), other.display())).at_key("id");
            *entry = Err(config.document.locate(problem.with_fix("give each object its own `id`")).into());
        }
    }
}

/// The state that the threads of one run share.
struct Run<'a> {
    workshop: &'a Workshop,
    found: Vec<(PathBuf, Result<Config>)>,
    configs: Protected,
    /// Every object's meshes and pictures, listed only once a picture is about to be replaced.
    inputs: OnceLock<Protected>,
    next: AtomicUsize,
    outcomes: Mutex<Vec<(usize, Outcome)>>,
    observer: Observer<'a>,
    told_of_start: Once,
    told_of_fallback: Once,
}

impl Workshop {
    /// Builds every config that `paths` name or hold. One that fails does not stop the others.
    pub fn build_all(&self, paths: &[PathBuf], observer: impl Fn(Event) + Sync) -> Vec<Outcome> {
        let mut found = discover(paths);
        refuse_shared_ids(&mut found);
        let configs = found.iter().map(|(path, _)| path).collect();
        if let Some(shard) = self.options.shard {
            found.retain(|(path, config)| {
                shard.holds(&config.as_ref().map_or_else(|_| path.to_string_lossy(), |config| config.id().into()))
            });
        }
        observer(Event::Found(found.len()));

        // More objects than cores are in flight, so that one's parsing or writing overlaps another's tracing.
        // Each is a task of its own in the pool: one that looped could be stolen, and hold up its thief.
        let in_flight = (rayon::current_num_threads() + 1).min(found.len());
        let (next, outcomes) = Default::default();
        let run = Run {
            workshop: self,
            found,
            configs,
            inputs: OnceLock::new(),
            next,
            outcomes,
            observer: &observer,
            told_of_start: Once::new(),
            told_of_fallback: Once::new(),
        };
        rayon::scope(|scope| (0..in_flight).for_each(|_| scope.spawn(|scope| run.work(scope))));
        let mut outcomes = run.outcomes.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcomes.sort_by_key(|outcome| outcome.0);
        outcomes.into_iter().map(|outcome| outcome.1).collect()
    }
}

impl Run<'_> {
    /// Builds the next object, or group of small ones, and then queues its own successor.
    fn work<'scope>(&'scope self, scope: &rayon::Scope<'scope>) {
        let guard = |outputs: &[Output]| self.guard(outputs);
        let (mut turns, mut orders, mut shots) = (Vec::new(), Vec::new(), 0);
        loop {
            let (index, began) = (self.next.fetch_add(1, Ordering::Relaxed), Instant::now());
            let Some((_, config)) = self.found.get(index) else { break };
            match config.as_ref().map_err(Clone::clone).and_then(|config| self.workshop.prepare(config, &guard)) {
                Ok(Step::Trace(order)) => {
                    shots += order.shots();
                    turns.push((index, began));
                    orders.push(order);
                    if !self.start_is_gpu() || orders.len() >= GPU_GROUP_OBJECTS || shots >= GPU_GROUP_SHOTS {
                        break;
                    }
                }
                Ok(Step::Done(built)) => self.record(index, began, Ok(built)),
                Err(error) => self.record(index, began, Err(error)),
            }
        }
        if orders.is_empty() {
            return;
        }
        let results = self.workshop.fulfil(&orders.iter().map(Box::as_ref).collect::<Vec<_>>(), &guard, self.observer);
        if let Some(error) = self.workshop.tracer.gpu_failure() {
            self.told_of_fallback.call_once(|| (self.observer)(Event::LeftGpu(error)));
        }
        turns.into_iter().zip(results).for_each(|((index, began), result)| self.record(index, began, result));
        scope.spawn(|scope| self.work(scope));
    }

    fn guard(&self, outputs: &[Output]) -> Result<()> {
        self.configs.check(outputs)?;
        if !outputs.iter().any(|output| extension(&output.path) == "png" && output.path.exists()) {
            return Ok(());
        }
        // Listed outside the lock: a thread that waited on it might be needed for the listing.
        let listed =
            self.inputs.get().is_none().then(|| self.found.iter().flat_map(|entry| self.paths(entry)).collect());
        self.inputs.get_or_init(|| listed.unwrap_or_default()).check(outputs)
    }

    fn paths(&self, (path, config): &(PathBuf, Result<Config>)) -> Vec<PathBuf> {
        config.as_ref().map_or_else(|_| vec![path.clone()], |config| self.workshop.gather(config).paths(config))
    }

    fn start_is_gpu(&self) -> bool {
        let Ok((backend, device)) = self.workshop.tracer.start() else { return false };
        self.told_of_start.call_once(|| (self.observer)(Event::Started(backend, &device)));
        backend == Backend::Gpu
    }

    fn record(&self, index: usize, began: Instant, result: Result<Built>) {
        let (path, config) = &self.found[index];
        let outcome = Outcome {
            path: path.clone(),
            id: config.as_ref().ok().map(|config| config.id().into()),
            time: began.elapsed(),
            inputs: result.as_ref().map_or_else(|_| self.paths(&self.found[index]), |built| built.inputs.clone()),
            result,
        };
        (self.observer)(Event::Finished(&outcome));
        self.outcomes.lock().unwrap_or_else(PoisonError::into_inner).push((index, outcome));
    }
}
