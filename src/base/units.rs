//! What the numbers mean. Only the operators that make physical sense exist.
//!
//! A pixel is one world unit, so it is a metre in a game that measures in metres. Up is positive.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::Serialize;

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize)]
        pub struct $name(pub f64);

        #[allow(dead_code, reason = "every quantity gets the same helpers")]
        impl $name {
            pub const ZERO: Self = Self(0.0);

            pub fn abs(self) -> Self {
                Self(self.0.abs())
            }

            pub fn min(self, other: Self) -> Self {
                Self(self.0.min(other.0))
            }

            pub fn max(self, other: Self) -> Self {
                Self(self.0.max(other.0))
            }

            /// Knobs use zero for "off".
            pub fn if_on(self) -> Option<Self> {
                (self.0 > 0.0).then_some(self)
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                self.0 -= other.0;
            }
        }

        impl Neg for $name {
            type Output = Self;
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl Mul<f64> for $name {
            type Output = Self;
            fn mul(self, factor: f64) -> Self {
                Self(self.0 * factor)
            }
        }

        impl Div<f64> for $name {
            type Output = Self;
            fn div(self, divisor: f64) -> Self {
                Self(self.0 / divisor)
            }
        }

        impl Div for $name {
            type Output = f64;
            fn div(self, other: Self) -> f64 {
                self.0 / other.0
            }
        }
    };
}

/// Declares `$rate × $per = $amount` and the two divisions that follow from it.
macro_rules! product {
    ($rate:ident * $per:ident = $amount:ident) => {
        impl Mul<$per> for $rate {
            type Output = $amount;
            fn mul(self, per: $per) -> $amount {
                $amount(self.0 * per.0)
            }
        }

        impl Div<$per> for $amount {
            type Output = $rate;
            fn div(self, per: $per) -> $rate {
                $rate(self.0 / per.0)
            }
        }

        impl Div<$rate> for $amount {
            type Output = $per;
            fn div(self, rate: $rate) -> $per {
                $per(self.0 / rate.0)
            }
        }
    };
}

quantity!(
    /// A length as a level designer counts it.
    Tiles
);
quantity!(
    /// A length in world units.
    Pixels
);
quantity!(Seconds);
quantity!(
    /// Ticks per second.
    Hertz
);
quantity!(TilesPerSecond);
quantity!(
    /// World units per second.
    Speed
);
quantity!(
    /// World units per second squared.
    Acceleration
);
quantity!(
    /// World units per tile.
    TileSize
);

product!(Speed * Seconds = Pixels);
product!(Acceleration * Seconds = Speed);
product!(TilesPerSecond * Seconds = Tiles);
product!(Tiles * TileSize = Pixels);
product!(TilesPerSecond * TileSize = Speed);

/// A whole number of physics steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const ZERO: Self = Self(0);

    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// One fewer, stopping at zero.
    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

impl std::fmt::Display for Ticks {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} tick{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

impl Seconds {
    pub fn millis(self) -> u32 {
        (self.0 * 1000.0).round() as u32
    }
}

impl Hertz {
    /// The length of one tick.
    pub fn period(self) -> Seconds {
        Seconds(1.0 / self.0)
    }

    /// The nearest whole number of ticks, ties to even.
    pub fn ticks_in(self, time: Seconds) -> Ticks {
        Ticks((time.0 * self.0).round_ties_even() as u32)
    }

    pub fn time_of(self, ticks: Ticks) -> Seconds {
        self.period() * f64::from(ticks.0)
    }
}

/// Which way an engine's y grows.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::VariantNames,
    strum::FromRepr,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum YAxis {
    Down,
    Up,
}

impl YAxis {
    /// Multiplies an upward quantity into the engine's y, and back.
    pub fn sign(self) -> f64 {
        match self {
            Self::Down => -1.0,
            Self::Up => 1.0,
        }
    }
}
