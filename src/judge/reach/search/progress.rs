//! What a running search shares with whoever started it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

/// Ticks stepped before a search gives up.
pub const USUAL_BUDGET: u64 = 300_000_000;

/// For following a search, or stopping it.
#[derive(Debug, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    reached: AtomicUsize,
    surfaces: AtomicUsize,
    ticks: AtomicU64,
}

impl Progress {
    /// For one of several searches: it counts from nothing, and is cancelled along with this.
    pub fn afresh(&self) -> Self {
        Self { cancelled: Arc::clone(&self.cancelled), ..Self::default() }
    }

    /// The search notices within a few milliseconds.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Surfaces reached so far, and how many there are.
    pub fn surfaces(&self) -> (usize, usize) {
        (self.reached.load(Relaxed), self.surfaces.load(Relaxed))
    }

    pub fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(super) fn expect_surfaces(&self, count: usize) {
        self.surfaces.store(count, Relaxed);
        self.reached.store(0, Relaxed);
    }

    pub(super) fn add_surface(&self) {
        self.reached.fetch_add(1, Relaxed);
    }

    pub(super) fn add_ticks(&self, count: u64) {
        self.ticks.fetch_add(count, Relaxed);
    }
}
