//! What the rows have shown about how they were written.

use super::grid::TickGrid;
use crate::base::units::YAxis;
use crate::judge::log::rows::{Clock, TimeUnit};

/// What the rows have shown so far about how they were written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InferredFormat {
    pub y_axis: Option<YAxis>,
    pub time_unit: Option<TimeUnit>,
    /// `None` while the times are even.
    pub clock: Option<Clock>,
    pub has_repeats: bool,
    /// The physics behind rows that were written per frame, and how many windows have been searched for it.
    pub grid: Option<TickGrid>,
    pub grid_searches: u32,
    /// There is no clock, and the steps of a flight are too uneven to be ticks of one length.
    pub is_ragged: bool,
    pub starts_late: bool,
    /// What positions are rounded to; zero if they are not.
    pub rounding_step: f64,
    /// How far the body moved and came straight back on the first rows, in world units.
    pub initial_reversal: f64,
    /// The share of the first rows on which y turns sharply back.
    pub zigzag_share: f64,
    /// Presses on the floor since the last flight that no launch followed.
    pub dead_presses: usize,
}
