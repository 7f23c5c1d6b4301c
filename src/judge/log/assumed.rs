//! What the reader took for granted, in words, each with the flag that overrides it.

use serde::Serialize;

use super::rows::{Clock, Decimal, Layout, Options, Role, TimeUnit};
use super::ticks::{InferredFormat, TickGrid};
use crate::base::text;
use crate::base::units::YAxis;
use crate::judge::log::tolerance;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Assumption {
    pub what: String,
    /// The flag that overrides it.
    pub flag: &'static str,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assumed {
    pub list: Vec<Assumption>,
    pub format: InferredFormat,
}

impl Assumed {
    pub(super) fn new(options: &Options, layout: Option<&Layout>, format: InferredFormat) -> Self {
        let mut list = Vec::new();
        let Some(layout) = layout else { return Self { list, format } };
        let mut assume = |overridden: bool, what: &str, flag| {
            if !overridden {
                list.push(Assumption { what: what.to_owned(), flag });
            }
        };
        if layout.is_guessed {
            let name = |role: &Option<Role>| role.map_or("_".to_owned(), |role| role.to_string());
            let names: Vec<String> = layout.roles().iter().take(12).map(name).collect();
            assume(false, &format!("the columns are {}", names.join(",")), "--columns");
        }
        if layout.has_doubled_commas() {
            assume(
                options.decimal.is_some(),
                "commas both separate and mark decimals",
                "--decimal",
            );
        } else if layout.decimal() == Decimal::Comma {
            assume(options.decimal.is_some(), "commas mark decimals", "--decimal");
        }
        match format.y_axis {
            Some(YAxis::Up) => assume(options.y_axis.is_some(), "y points up", "--y-down"),
            Some(YAxis::Down) => assume(options.y_axis.is_some(), "y points down", "--y-up"),
            None => {}
        }
        let is_timed =
            layout.roles().iter().any(|role| matches!(role, Some(Role::Time | Role::Dt)));
        let unit = match format.time_unit {
            Some(TimeUnit::S) => "t is in seconds",
            Some(TimeUnit::Ms) => "t is in milliseconds",
            Some(TimeUnit::Us) => "t is in microseconds",
            Some(TimeUnit::Ns) => "t is in nanoseconds",
            Some(TimeUnit::Ticks) | None => "t counts ticks at the tuning's rate",
        };
        match is_timed {
            true => assume(
                options.time_unit.is_some() || format.time_unit.is_none(),
                unit,
                "--time-unit",
            ),
            false => assume(
                false,
                "there is no time column, so each row is a tick at the tuning's rate",
                "--tick",
            ),
        }
        match format.clock {
            Some(Clock::Steady) => assume(
                options.clock.is_some(),
                "the tick is fixed and only the clock is uneven",
                "--clock",
            ),
            Some(Clock::Logged) => {
                assume(
                    options.clock.is_some(),
                    "each row took as long as its time says",
                    "--clock",
                );
            }
            None => {}
        }
        if format.has_repeats {
            assume(options.repeats.is_some(), "rows repeat between physics ticks", "--repeats");
        }
        if let Some(TickGrid { rate, is_blended, .. }) = format.grid {
            let how = if is_blended { "blend" } else { "sample" };
            assume(
                false,
                &format!("rows are drawn frames that {how} {rate} Hz physics"),
                "--repeats",
            );
        }
        if format.starts_late {
            assume(
                options.first_row.is_some(),
                "the first row comes a tick after take-off",
                "--first-row",
            );
        }
        if format.rounding_step >= tolerance::NOTABLE_ROUNDING {
            let what =
                format!("positions are rounded to {}", text::number(format.rounding_step, 5));
            assume(options.rounding_step.is_some(), &what, "--rounded-to");
        }
        Self { list, format }
    }
}
