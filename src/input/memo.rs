//! Does a piece of work once for all who ask, and forgets when it holds too much.

use crate::error::Result;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Each time that this much has been added, what nobody is using is dropped.
const SWEEP_BYTES: usize = 128 << 20;

type Slot<V> = Arc<OnceLock<Result<Arc<V>>>>;

struct State<K, V> {
    slots: HashMap<K, Slot<V>>,
    bytes_since_sweep: usize,
}

pub(crate) struct Memo<K, V> {
    state: Mutex<State<K, V>>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { state: Mutex::new(State { slots: HashMap::new(), bytes_since_sweep: 0 }) }
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    /// The value of `key`, from `make` if it is not known. `bytes` says how much memory a value holds.
    ///
    /// Other threads that want `key` wait for `make`. So it must not use rayon, which could start one of them
    /// beneath it.
    pub fn get(&self, key: K, bytes: impl Fn(&V) -> usize, make: impl FnOnce() -> Result<V>) -> Result<Arc<V>> {
        let slot = self.slot(key);
        let fill = || {
            let value = make()?;
            self.lock().bytes_since_sweep += bytes(&value);
            Ok(Arc::new(value))
        };
        slot.get_or_init(fill).clone()
    }

    fn slot(&self, key: K) -> Slot<V> {
        if !self.lock().slots.contains_key(&key) {
            self.trim();
        }
        self.lock().slots.entry(key).or_default().clone()
    }

    /// Drops the values that `is_stale` picks, and all failures.
    pub fn forget(&self, is_stale: impl Fn(&V) -> bool) {
        self.lock().slots.retain(|_, slot| matches!(slot.get(), Some(Ok(value)) if !is_stale(value)));
    }

    /// If it has grown by much, drops what nobody is using.
    pub fn trim(&self) {
        self.trim_if_over(SWEEP_BYTES);
    }

    pub fn trim_if_over(&self, bytes: usize) {
        let mut state = self.lock();
        if state.bytes_since_sweep > bytes {
            state.slots.retain(|_, slot| is_in_use(slot));
            state.bytes_since_sweep = 0;
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<K, V>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_in_use<V>(slot: &Slot<V>) -> bool {
    match slot.get() {
        None => true,
        Some(Ok(value)) => Arc::strong_count(value) > 1,
        Some(Err(_)) => false,
    }
}
