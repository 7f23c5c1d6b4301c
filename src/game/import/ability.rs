//! Moves that a player may start without.

use crate::game::script::Name;
use crate::jump::sim::{Events, JumpKind, Params};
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
}

/// A move that starts off, and a variable that turns it on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unlock {
    pub flag: String,
    pub ability: Ability,
}

impl Unlock {
    /// For a variable that was seen to give a move, and is named after it.
    pub(super) fn of(flag: Name) -> Self {
        let ability = match flag.words() {
            words if words.has("dash") => Ability::Dash,
            _ if flag.plain().contains("wall") => Ability::WallJump,
            _ => Ability::DoubleJump,
        };
        Self { flag: flag.text().to_owned(), ability }
    }
}

impl Ability {
    /// The one that is 0 without it.
    pub fn knob(self) -> &'static Knob {
        match self {
            Self::DoubleJump => &knobs::AIR_JUMPS,
            Self::WallJump => &knobs::WALL_JUMP,
            Self::Dash => &knobs::DASH_SPEED,
        }
    }

    pub fn taken_from(self, mut params: Params) -> Params {
        match self {
            Self::DoubleJump => params.air.jumps = 0,
            Self::WallJump => params.wall.jump_speed = None,
            Self::Dash => params.dash = None,
        }
        params
    }

    pub fn is_used_in(self, events: &Events) -> bool {
        let jump = events.jumped.map(|launch| launch.kind);
        match self {
            Self::DoubleJump => jump == Some(JumpKind::Air),
            Self::WallJump => jump == Some(JumpKind::Wall),
            Self::Dash => events.dashed,
        }
    }
}
