//! How a knob is exported: a named constant, read from the `Params` that the step runs on.

use crate::base::units::{Ticks, YAxis};
use crate::jump::sim::Params;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// An upward speed, signed along y.
    Velocity,
    /// A downward acceleration, signed along y.
    Gravity,
    Speed,
    Acceleration,
    Length,
    Ratio,
    Hertz,
    /// Ticks, a count, or 1 for a rule that is on.
    Whole,
}

impl Quantity {
    /// How many times a value is divided by time.
    pub fn per_time(self) -> i32 {
        match self {
            Self::Velocity | Self::Speed => 1,
            Self::Gravity | Self::Acceleration => 2,
            _ => 0,
        }
    }

    pub fn sign(self, y_axis: YAxis) -> f64 {
        match self {
            Self::Velocity => y_axis.sign(),
            Self::Gravity => -y_axis.sign(),
            _ => 1.0,
        }
    }
}

/// Each gives `None` where the tuning does not use the constant.
enum Place {
    Real(fn(&mut Params) -> Option<&mut f64>),
    Whole(fn(&Params) -> Option<u32>),
}

pub struct Exported {
    pub key: &'static str,
    pub unit: Quantity,
    /// Its comment, without the unit or the full stop.
    pub note: &'static str,
    place: Place,
}

pub(super) const fn real(
    key: &'static str,
    unit: Quantity,
    place: fn(&mut Params) -> Option<&mut f64>,
    note: &'static str,
) -> Exported {
    Exported { key, unit, note, place: Place::Real(place) }
}

pub(super) const fn whole(
    key: &'static str,
    get: fn(&Params) -> Option<u32>,
    note: &'static str,
) -> Exported {
    Exported { key, unit: Quantity::Whole, note, place: Place::Whole(get) }
}

pub(super) fn unless(unused: f64, value: &mut f64) -> Option<&mut f64> {
    (*value != unused).then_some(value)
}

pub(super) fn if_any(ticks: Ticks) -> Option<u32> {
    (ticks > Ticks::ZERO).then_some(ticks.0)
}

impl Exported {
    pub fn value_in(&self, mut params: Params) -> Option<f64> {
        match self.place {
            Place::Real(place) => place(&mut params).copied(),
            Place::Whole(get) => get(&params).map(f64::from),
        }
    }

    /// The number, if an export may round or convert it. The tick rate is the engine's to keep.
    pub fn real_in<'a>(&self, params: &'a mut Params) -> Option<&'a mut f64> {
        match self.place {
            Place::Real(place) if self.unit != Quantity::Hertz => place(params),
            _ => None,
        }
    }
}
