//! The settings of the dash, of bounces and of water, in world units and whole ticks.

use serde::Serialize;

use crate::base::units::{Speed, Ticks};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DashParams {
    pub speed: Speed,
    /// At least one.
    pub ticks: Ticks,
    pub directions: DashDirections,
    pub with_gravity: bool,
    /// How many there are between two refills.
    pub in_air: u8,
    pub refill: DashRefill,
    /// From the start of one dash to the start of the next.
    pub cooldown: Ticks,
    /// The speed along the dash's line when it ends.
    pub exit_speed: Speed,
    /// The share of that which an upward dash keeps as rise.
    pub exit_up: f64,
}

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
pub enum DashDirections {
    /// Left and right.
    Level,
    /// Up and down too, which win over left and right.
    Four,
    /// Diagonals too, at the same speed.
    Eight,
}

/// What gives the dashes back. Each includes those before it.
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
pub enum DashRefill {
    /// A ladder counts as floor.
    Floor,
    FloorOrBounce,
    /// Walls too.
    AnyContact,
}

impl DashParams {
    /// Whether it can go up or down.
    pub fn aims(&self) -> bool {
        self.directions != DashDirections::Level
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum BounceKind {
    Spring,
    Stomp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BounceParams {
    pub spring: Option<Bounce>,
    pub stomp: Option<Bounce>,
    /// Letting go of the button does to a bounce what it does to a jump.
    pub can_be_cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounce {
    pub speed: Speed,
    /// With the button down at that moment.
    pub held_speed: Speed,
}

impl BounceParams {
    pub fn of(&self, kind: BounceKind) -> Option<Bounce> {
        match kind {
            BounceKind::Spring => self.spring,
            BounceKind::Stomp => self.stomp,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterParams {
    pub gravity_share: f64,
    pub max_fall: Option<Speed>,
    /// Multiplies the launch of a jump, where there is no stroke.
    pub launch_share: f64,
    /// With none, a press in water does what it does on land.
    pub stroke: Option<Speed>,
}
