//! The newest state of each object, which the watcher posts and pages read.
//!
//! Every post raises a version number. A page asks for what has changed since the version that it has, and its
//! request waits until something has: a long poll.

use super::object::Preview;
use super::page::object_json;
use crate::error::Problem;
use serde_json::{Value, json};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How long a request for news waits for some.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// JSON text, and the version that it came in.
#[derive(Default, Clone)]
struct Posted {
    version: u64,
    json: Arc<str>,
}

impl Posted {
    fn if_newer(&self, known: u64) -> &str {
        if self.version > known { &self.json } else { "null" }
    }
}

#[derive(Default, Clone)]
struct Slot {
    name: String,
    preview: Posted,
    problems: Posted,
    /// What the page last said that it shows.
    choices: Option<Vec<usize>>,
}

#[derive(Clone)]
struct State {
    version: u64,
    slots: Vec<Slot>,
}

pub struct Board {
    state: Mutex<State>,
    changed: Condvar,
}

impl Board {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let slots = names.map(|name| Slot { name, ..Slot::default() }).collect();
        Self { state: Mutex::new(State { version: 0, slots }), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post(&self, index: usize, json: String, field: fn(&mut Slot) -> &mut Posted) {
        let mut state = self.lock();
        state.version += 1;
        let posted = Posted { version: state.version, json: json.into() };
        *field(&mut state.slots[index]) = posted;
        self.changed.notify_all();
    }

    pub fn show(&self, index: usize, preview: &Preview) {
        self.post(index, object_json(preview), |slot| &mut slot.preview);
    }

    /// The last good picture stays.
    pub fn report(&self, index: usize, problems: &[Problem]) {
        let entry = |problem: &Problem| json!({ "error": problem.is_error(), "text": format!("{problem:#}") });
        self.post(index, problems.iter().map(entry).collect::<Value>().to_string(), |slot| &mut slot.problems);
    }

    pub fn choices(&self, index: usize) -> Option<Vec<usize>> {
        self.lock().slots[index].choices.clone()
    }

    pub fn set_choices(&self, index: usize, choices: &[usize]) {
        if let Some(slot) = self.lock().slots.get_mut(index) {
            slot.choices = Some(choices.into());
        }
    }

    /// What has changed since version `known`, as soon as anything has: `[version, [[name, object, problems], …]]`.
    pub fn news(&self, known: u64) -> String {
        let waited = self.changed.wait_timeout_while(self.lock(), LONGEST_WAIT, |state| state.version == known);
        let (state, _timeout) = waited.unwrap_or_else(PoisonError::into_inner);
        let State { version, slots } = state.clone();
        drop(state);
        // A page that is ahead has outlived an earlier server.
        let known = if known > version { 0 } else { known };
        let entry = |slot: &Slot| {
            format!("[{},{},{}]", json!(slot.name), slot.preview.if_newer(known), slot.problems.if_newer(known))
        };
        format!("[{version},[{}]]", slots.iter().map(entry).collect::<Vec<_>>().join(","))
    }
}
