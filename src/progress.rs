//! Following a render from outside, and stopping it.

use crate::error::{Error, Result};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

type Observer<'a> = Box<dyn Fn(&Progress) + Send + Sync + 'a>;

/// Counts the shots of the renders that it is given to, and can cancel them. Any thread may use it.
#[derive(Default)]
pub struct Progress<'a> {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
    observer: Option<Observer<'a>>,
}

impl<'a> Progress<'a> {
    /// One that tells nobody. Another thread can still read it, or cancel.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `observer` after each shot, on the thread that traced it.
    pub fn with_observer(observer: impl Fn(&Progress) + Send + Sync + 'a) -> Self {
        Self { observer: Some(Box::new(observer)), ..Self::default() }
    }

    /// The shots that are traced.
    pub fn done(&self) -> usize {
        self.done.load(Relaxed)
    }

    /// The shots of all the renders that have begun.
    pub fn total(&self) -> usize {
        self.total.load(Relaxed)
    }

    /// Makes the render stop soon, with [`Error::Cancelled`]. The renderer stays fit for use.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn expect_shots(&self, shots: usize) {
        self.total.fetch_add(shots, Relaxed);
    }

    pub(crate) fn finish_shot(&self) {
        self.done.fetch_add(1, Relaxed);
        if let Some(observer) = &self.observer {
            observer(self);
        }
    }
}
