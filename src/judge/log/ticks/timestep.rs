//! How long a log's ticks are.

use crate::base::units::Seconds;

/// How long the log's ticks are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timestep {
    /// There is no clock: a tick is as long as the tuning says.
    Counted,
    /// `relative_error` is the share by which an uneven clock may have the period wrong.
    Fixed { period: Seconds, relative_error: f32 },
    /// `relative_error` is the share of a tick by which rounding may have moved a time.
    Varying { mean: Seconds, relative_error: f32 },
}

impl Timestep {
    /// The share of a step by which the clock may misplace a sample.
    pub fn time_uncertainty(self) -> f64 {
        if let Self::Varying { relative_error, .. } = self {
            f64::from(relative_error)
        } else {
            0.0
        }
    }

    /// The length of a tick: the `expected` one, unless the clock shows otherwise.
    pub fn period(self, expected: Seconds) -> Seconds {
        match self {
            Self::Counted => expected,
            Self::Fixed { period, relative_error }
                if (period / expected - 1.0).abs() <= f64::from(relative_error) =>
            {
                expected
            }
            Self::Fixed { period, .. } | Self::Varying { mean: period, .. } => period,
        }
    }
}
