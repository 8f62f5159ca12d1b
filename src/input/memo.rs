//! Does a piece of work once for all who ask, and forgets when it holds too much.

use crate::error::Result;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const MOST_BYTES: usize = 128 << 20;

type Slot<V> = Arc<OnceLock<Result<Arc<V>>>>;

pub(crate) struct Memo<K, V>(Mutex<(HashMap<K, Slot<V>>, usize)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    /// Other threads that want `key` wait for `make`. So it must not use rayon, which could start one of them beneath it.
    pub fn get(&self, key: K, bytes: impl Fn(&V) -> usize, make: impl FnOnce() -> Result<V>) -> Result<Arc<V>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = {
            let mut state = lock();
            if state.1 > MOST_BYTES && !state.0.contains_key(&key) {
                state.0.retain(|_, slot| {
                    matches!(slot.get(), Some(Ok(value)) if Arc::strong_count(value) > 1) || slot.get().is_none()
                });
                state.1 = 0;
            }
            state.0.entry(key).or_default().clone()
        };
        slot.get_or_init(|| make().inspect(|value| lock().1 += bytes(value)).map(Arc::new)).clone()
    }
}
