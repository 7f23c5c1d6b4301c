//! What a constant can be for, and the names that say so.

use crate::game::script::Name;
use crate::game::words::Words;
use crate::jump::finding::Aspect;
use crate::jump::tuning::{Knob, knobs};

/// The spellings are the keys of `--map` and `[import]`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Gravity,
    GravityScale,
    JumpSpeed,
    Height,
    ApexTime,
    FallGravity,
    FallMult,
    FallTime,
    MaxFall,
    Cut,
    /// The speed that a release clamps the rise to.
    Clamp,
    TapHeight,
    ReleaseGravity,
    ReleaseMult,
    Sustain,
    ApexHang,
    HangBelow,
    Coyote,
    Buffer,
    RunSpeed,
    Acceleration,
    Braking,
    AccelTime,
    BrakeTime,
    AirControl,
    AirJumps,
    /// Jumps in all, the one from the ground included.
    Jumps,
    AirSpeed,
    WallSlide,
    WallJump,
    WallKick,
    WallCoyote,
    WallLock,
    FastFall,
    ReleaseAbove,
    MinHold,
    CeilingGrace,
    TakeoffPush,
    Overspeed,
    CornerNudge,
    Drag,
    /// An upward acceleration while the button is held.
    Thrust,
    ThrustTime,
    DashSpeed,
    DashTime,
    ClimbSpeed,
    SpringHeight,
    StompHeight,
    /// The speeds that a spring and a stomp launch at.
    SpringSpeed,
    StompSpeed,
    Tick,
    /// The length of a tick.
    Step,
    Tile,
}

/// Words that any name may have.
const FILLERS: &str = "player default base normal initial init the to of in at per px pixels units \
    s seconds ms ticks 2 d y value const k m c f physics cfg setting wait";

/// The words that a name must have, then those that it may. Within a role, earlier rows win.
const NAMES: &[(Role, &str, &str)] = &[
    (Role::Gravity, "gravity rise", "jump accel"),
    (Role::Gravity, "gravity up", "jump"),
    (Role::Gravity, "gravity jump", "hold"),
    (Role::Gravity, "gravity", "speed accel world constant"),
    (Role::Gravity, "fall accel", ""),
    (Role::GravityScale, "gravity mult", "rise jump"),
    (Role::JumpSpeed, "jump speed", "start up"),
    (Role::JumpSpeed, "jump speed max", ""),
    (Role::JumpSpeed, "jump", "v vy vsp"),
    (Role::Height, "jump height", "max tiles apex"),
    (Role::ApexTime, "apex time", "jump till until reach"),
    (Role::ApexTime, "rise time", "jump"),
    (Role::ApexTime, "jump time", ""),
    (Role::FallGravity, "gravity fall", "jump"),
    (Role::FallGravity, "gravity down", ""),
    (Role::FallMult, "fall mult", "gravity jump move"),
    (Role::FallMult, "down mult gravity", ""),
    (Role::FallTime, "fall time", "jump"),
    (Role::MaxFall, "max fall", "speed"),
    (Role::MaxFall, "max gravity", "speed"),
    (Role::MaxFall, "max down speed", ""),
    (Role::MaxFall, "max vy", ""),
    (Role::MaxFall, "max dy", ""),
    (Role::MaxFall, "max vsp", ""),
    (Role::MaxFall, "max vspd", ""),
    (Role::MaxFall, "max vspeed", ""),
    (Role::Clamp, "jump min speed", ""),
    (Role::Clamp, "cut speed", "jump max"),
    (Role::Clamp, "cut clamp", "jump speed"),
    (Role::Cut, "jump cut", "mult speed on height"),
    (Role::Cut, "cut", "mult"),
    (Role::Cut, "jump variable mult", "height"),
    (Role::Cut, "min jump cut", "mult"),
    (Role::Cut, "jump brake", "mult"),
    (Role::TapHeight, "jump min height", ""),
    (Role::ReleaseGravity, "gravity cut", "jump"),
    (Role::ReleaseGravity, "gravity min jump", ""),
    (Role::ReleaseMult, "min jump mult", "gravity"),
    (Role::ReleaseMult, "gravity cut mult", "jump end"),
    (Role::Sustain, "jump hold", "time max"),
    (Role::Sustain, "hold", "time max"),
    (Role::Sustain, "jump var time", ""),
    (Role::ApexHang, "hang mult gravity", "jump apex"),
    (Role::ApexHang, "apex mult gravity", "jump"),
    (Role::ApexHang, "apex hang", "mult"),
    (Role::HangBelow, "half gravity threshold", ""),
    (Role::HangBelow, "hang threshold", "jump time apex speed"),
    (Role::HangBelow, "apex threshold", "jump speed"),
    (Role::HangBelow, "hang below", "speed"),
    (Role::HangBelow, "hang speed", "apex"),
    (Role::Coyote, "coyote", "jump time max ground ledge late threshold set speed"),
    (Role::Coyote, "ground buffer time", ""),
    (Role::Coyote, "coyote timer", "jump time max ground wait set"),
    (Role::Buffer, "buffer jump", "time max input press pressed threshold set size speed"),
    (Role::Buffer, "jump cut coyote", "time"),
    (Role::Buffer, "buffer time", "max input"),
    (Role::Buffer, "buffer", "input"),
    (Role::Buffer, "buffer timer", "jump time max input wait set"),
    (Role::RunSpeed, "max run", "speed"),
    (Role::RunSpeed, "max speed move", "x"),
    (Role::RunSpeed, "max speed", "x h ground walk"),
    (Role::RunSpeed, "top speed", ""),
    (Role::RunSpeed, "max dx", ""),
    (Role::RunSpeed, "run speed", ""),
    (Role::RunSpeed, "move speed", ""),
    (Role::RunSpeed, "walk speed", ""),
    (Role::RunSpeed, "speed", ""),
    (Role::Acceleration, "accel", "run ground move walk x speed rate"),
    (Role::Braking, "brake", "run ground move speed rate"),
    (Role::AccelTime, "accel time", "run ground"),
    (Role::BrakeTime, "brake time", "run ground"),
    (Role::AirControl, "air control", "mult"),
    (Role::AirControl, "air mult", ""),
    (Role::AirJumps, "air jumps", "max count allowed"),
    (Role::AirJumps, "extra jumps", "max count"),
    (Role::AirJumps, "double jumps", "max"),
    (Role::AirJumps, "air jump count", "max"),
    (Role::AirJumps, "extra jump count", "max"),
    (Role::Jumps, "jumps max", "count"),
    (Role::Jumps, "jump max", "count"),
    (Role::Jumps, "jumps allowed", ""),
    (Role::Jumps, "jumps number", ""),
    (Role::Jumps, "jumps total", ""),
    (Role::AirSpeed, "double jump speed", ""),
    (Role::AirSpeed, "air jump speed", ""),
    (Role::WallSlide, "wall slide speed", "max"),
    (Role::WallJump, "wall jump speed", ""),
    (Role::WallKick, "wall kick speed", ""),
    (Role::WallCoyote, "wall coyote", "time"),
    (Role::WallLock, "wall lock", "jump time"),
    (Role::FastFall, "fast fall", ""),
    (Role::ReleaseAbove, "cut above", ""),
    (Role::MinHold, "min hold", "jump time"),
    (Role::CeilingGrace, "ceiling coyote", "jump var time"),
    (Role::TakeoffPush, "jump push", ""),
    (Role::Overspeed, "overspeed brake", ""),
    (Role::CornerNudge, "corner nudge", ""),
    (Role::CornerNudge, "corner correction", "rise"),
    (Role::DashSpeed, "dash speed", ""),
    (Role::DashTime, "dash", "time"),
    (Role::ClimbSpeed, "climb speed", "ladder"),
    (Role::ClimbSpeed, "ladder speed", ""),
    (Role::Tick, "rate", "update"),
    (Role::Tick, "tps", "target"),
    (Role::Tick, "hz", "fixed"),
    (Role::Tick, "room speed", ""),
    (Role::Tick, "iterations", ""),
    (Role::Tick, "fps", "target max game"),
    (Role::Step, "fixed timestep", ""),
    (Role::Step, "fixed dt", ""),
    (Role::Step, "fixed delta time", ""),
    (Role::Step, "fixed step", "time"),
    (Role::Step, "timestep", ""),
    (Role::Step, "dt", ""),
    (Role::Tile, "tile size", ""),
    (Role::Tile, "tile width", ""),
    (Role::Tile, "tile height", ""),
    (Role::Tile, "tile", ""),
];

impl Role {
    /// What a name says that it is, and how far down the list that is.
    pub fn of(path: &[Name]) -> Option<(Self, usize)> {
        let path: Vec<&str> = path.iter().map(|it| it.text()).collect();
        let key = match path[..] {
            [.., owner, axis @ ("x" | "y")] => format!("{owner}.{axis}"),
            _ => (*path.last()?).to_owned(),
        };
        let own = Words::of([&key]);
        let lower = key.to_lowercase().replace('_', "");
        let is_vertical = path.last().is_some_and(|&last| last == "y");
        let bare = own.without(FILLERS);
        let is_downward = lower.contains("terminal")
            || bare.has("speed")
                && (lower.contains("term")
                    || own.has("y v")
                    || is_vertical && lower.contains("vel"));
        if is_downward && bare.has("max") && bare.only("max speed fall v") {
            return Some((Self::MaxFall, 0));
        }
        if lower == "tickspersecond" || lower == "physicstickspersecond" {
            return Some((Self::Tick, 0));
        }
        let owner = path.iter().rev().skip_while(|part| !key.starts_with(**part)).nth(1);
        let with_owner = Words::of(owner.copied().into_iter().chain([key.as_str()]));
        // A bare `rate` or a vertical `speed` is something else.
        let fits = |&(role, _): &(Self, usize)| match role {
            Self::Tick => !own.has("rate") || own.has("ticks physics") && !lower.contains("frame"),
            Self::RunSpeed => {
                !own.has("y")
                    && !is_vertical
                    && (own.has("max move run") || !lower.contains("vel"))
                    && !["force", "power", "amount", "strength"]
                        .iter()
                        .any(|word| lower.contains(word))
            }
            // `HoldMinTime` is as likely to be about carrying something.
            Self::MinHold => own.has("jump") || own.has_pair("min", "hold"),
            Self::Sustain | Self::DashTime => own.iter().count() > 1,
            _ => true,
        };
        Self::called(&with_owner).filter(fits).or_else(|| Self::called(&own).filter(fits))
    }

    fn called(words: &Words) -> Option<(Self, usize)> {
        let words = words.without(FILLERS);
        let matches = |(_, must, may): &&(Self, &str, &str)| {
            must.split(' ').all(|word| words.has(word)) && words.without(must).only(may)
        };
        NAMES.iter().zip(1..).find(|(row, _)| matches(row)).map(|(row, rank)| (row.0, rank))
    }

    /// The roles that a reading holds in its place, where it is only another way to say them.
    pub fn gives(self) -> Vec<Self> {
        match self {
            Self::GravityScale => vec![Self::Gravity],
            Self::Height | Self::ApexTime => vec![Self::Gravity, Self::JumpSpeed],
            Self::FallMult | Self::FallTime => vec![Self::FallGravity],
            Self::TapHeight => vec![Self::Clamp],
            Self::ReleaseMult => vec![Self::ReleaseGravity],
            Self::Jumps => vec![Self::AirJumps],
            Self::Step => vec![Self::Tick],
            _ => vec![self],
        }
    }

    /// The knobs that state it.
    pub fn knobs(self) -> Vec<&'static Knob> {
        match self {
            Self::Gravity | Self::JumpSpeed => {
                vec![&knobs::HEIGHT, &knobs::APEX_TIME, &knobs::GRAVITY, &knobs::JUMP_SPEED]
            }
            Self::FallGravity => vec![&knobs::FALL_MULT, &knobs::FALL_GRAVITY],
            Self::Cut | Self::Clamp => vec![&knobs::CUT, &knobs::SUSTAIN_CUT, &knobs::TAP_RATIO],
            Self::ReleaseGravity => vec![&knobs::RELEASE_GRAVITY, &knobs::TAP_RATIO],
            Self::Sustain => vec![&knobs::SUSTAIN, &knobs::BOOST_HEIGHT, &knobs::TAP_RATIO],
            Self::Acceleration => vec![&knobs::ACCEL_TIME],
            Self::Braking => vec![&knobs::BRAKE_TIME],
            Self::Overspeed => vec![&knobs::OVERSPEED_TIME],
            Self::AirSpeed => vec![&knobs::AIR_HEIGHT],
            Self::SpringSpeed => vec![&knobs::SPRING_HEIGHT],
            Self::StompSpeed => vec![&knobs::STOMP_HEIGHT],
            _ => knobs::find(&self.to_string()).into_iter().collect(),
        }
    }

    /// What is in doubt when its value is.
    pub fn affects(self) -> &'static [Aspect] {
        match self {
            Self::FallGravity
            | Self::FallMult
            | Self::FallTime
            | Self::MaxFall
            | Self::FastFall => &[Aspect::Airtime, Aspect::RunningJump],
            Self::Cut
            | Self::Clamp
            | Self::TapHeight
            | Self::ReleaseGravity
            | Self::ReleaseMult
            | Self::ReleaseAbove
            | Self::MinHold => &[Aspect::Tap],
            Self::Coyote => &[Aspect::Coyote],
            Self::Buffer => &[Aspect::Buffer],
            Self::RunSpeed
            | Self::Acceleration
            | Self::Braking
            | Self::AccelTime
            | Self::BrakeTime
            | Self::AirControl
            | Self::TakeoffPush
            | Self::Overspeed => Aspect::RUNNING,
            Self::AirJumps | Self::Jumps | Self::AirSpeed => &[Aspect::AirJumps],
            Self::WallSlide
            | Self::WallJump
            | Self::WallKick
            | Self::WallCoyote
            | Self::WallLock => &[Aspect::Wall],
            Self::DashSpeed | Self::DashTime => &[Aspect::Dash],
            Self::SpringHeight | Self::StompHeight | Self::SpringSpeed | Self::StompSpeed => {
                &[Aspect::Bounce]
            }
            Self::CeilingGrace | Self::CornerNudge | Self::ClimbSpeed | Self::Tile => {
                &[Aspect::Levels]
            }
            _ => Aspect::ARC,
        }
    }

    /// It shapes the jump, so failing to write it stops `apply`.
    pub fn is_vital(self) -> bool {
        self <= Self::Buffer
    }

    pub fn label(self) -> String {
        self.to_string().replace('-', " ")
    }
}
