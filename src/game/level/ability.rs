//! Moves that a player may start without.

use crate::game::words::{Words, has_word};
use crate::jump::sim::{BounceKind, Events, JumpKind, Params};
use crate::jump::tuning::{Knob, knobs};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ability {
    #[strum(to_string = "the double jump")]
    DoubleJump,
    #[strum(to_string = "the wall jump")]
    WallJump,
    #[strum(to_string = "the dash")]
    Dash,
    #[strum(to_string = "a stomp")]
    Stomp,
}

/// A move that starts off, and a variable that turns it on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unlock {
    pub flag: String,
    pub ability: Ability,
}

impl Unlock {
    /// For a variable that was seen to give a move. One that names none counts jumps.
    pub fn of(flag: &str) -> Self {
        let by_word = if has_word(flag, "wall") { Ability::WallJump } else { Ability::DoubleJump };
        Self { flag: flag.to_owned(), ability: Ability::named(flag).unwrap_or(by_word) }
    }
}

impl Ability {
    /// The one that a variable or a function is named after.
    pub fn named(name: &str) -> Option<Self> {
        let words = Words::of([name]);
        let is_a_jump = words.has("jump jumps");
        match () {
            () if words.has("dash") => Some(Self::Dash),
            () if words.has("wall") && is_a_jump => Some(Self::WallJump),
            () if words.has("double air extra") && is_a_jump => Some(Self::DoubleJump),
            () => words.has("stomp").then_some(Self::Stomp),
        }
    }

    pub fn is_in(self, params: &Params) -> bool {
        self.taken_from(*params) != *params
    }

    /// The one that is 0 without it.
    pub fn knob(self) -> &'static Knob {
        match self {
            Self::DoubleJump => &knobs::AIR_JUMPS,
            Self::WallJump => &knobs::WALL_JUMP,
            Self::Dash => &knobs::DASH_SPEED,
            Self::Stomp => &knobs::STOMP_HEIGHT,
        }
    }

    pub fn taken_from(self, mut params: Params) -> Params {
        match self {
            Self::DoubleJump => params.air.jumps = 0,
            Self::WallJump => params.wall.jump_speed = None,
            Self::Dash => params.dash = None,
            Self::Stomp => params.bounce.stomp = None,
        }
        params
    }

    pub fn is_used_in(self, events: &Events) -> bool {
        let jump = events.jumped.map(|launch| launch.kind);
        match self {
            Self::DoubleJump => jump == Some(JumpKind::Air),
            Self::WallJump => jump == Some(JumpKind::Wall),
            Self::Dash => events.dashed,
            Self::Stomp => events.bounced == Some(BounceKind::Stomp),
        }
    }
}
