//! Spaces frames out so that a held key or a run in Play cannot flood a slow link.

use std::time::{Duration, Instant};

/// 38 KB/s at 80×24. A larger window is allowed more, since every change in it is larger.
const BYTES_PER_CELL_PER_SECOND: f64 = 20.0;

/// After a pause this much may go at once, so that a single key is never kept waiting.
const BURST: Duration = Duration::from_millis(250);

pub struct Throttle {
    /// When everything sent so far will have been paid for.
    paid_until: Instant,
}

impl Throttle {
    pub fn new(now: Instant) -> Self {
        Self { paid_until: now }
    }

    pub fn sent(&mut self, now: Instant, bytes: usize, cells: u32) {
        let cost = bytes as f64 / (BYTES_PER_CELL_PER_SECOND * f64::from(cells.max(80 * 24)));
        self.paid_until = self.paid_until.max(now) + Duration::from_secs_f64(cost);
    }

    /// How long the next frame must wait.
    pub fn wait(&self, now: Instant) -> Duration {
        self.paid_until.saturating_duration_since(now + BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_frame_goes_at_once_and_a_flood_is_held_under_fifty_kilobytes_a_second() {
        let start = Instant::now();
        let (mut throttle, mut now) = (Throttle::new(start), start);
        throttle.sent(now, 2000, 80 * 24);
        assert_eq!(throttle.wait(now), Duration::ZERO);
        for _ in 0..100 {
            now += throttle.wait(now);
            throttle.sent(now, 2000, 80 * 24);
        }
        assert!(200_000.0 / (now - start).as_secs_f64() < 50_000.0);
    }
}
