//! The line that names what just happened.

use std::fmt;

use crate::base::text::significant;
use crate::base::units::{Pixels, Ticks};
use crate::jump::sim::{BounceKind, Death, Events, JumpKind, Launch};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Jump(Launch),
    Dash,
    Bounce(BounceKind),
    Stroke,
    Nudge(Pixels),
    Bonk,
    PressExpired,
    DropThrough,
    Checkpoint,
    Death(Death),
    Goal,
}

impl Notice {
    /// The most telling thing in a tick. A goal counts only on the tick that enters it.
    pub(super) fn of(events: &Events, before: &Events) -> Option<Self> {
        let by_weight = [
            events.died.map(Self::Death),
            (events.goal.is_some() && before.goal.is_none()).then_some(Self::Goal),
            events.checkpoint.map(|_| Self::Checkpoint),
            events.bounced.map(Self::Bounce),
            events.dashed.then_some(Self::Dash),
            events.stroked.then_some(Self::Stroke),
            events.nudged.map(Self::Nudge),
            events.jumped.map(Self::Jump),
            events.bonked.then_some(Self::Bonk),
            events.dropped_through.then_some(Self::DropThrough),
            events.press_expired.then_some(Self::PressExpired),
        ];
        by_weight.into_iter().flatten().next()
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Jump(Launch { kind, early, late }) => match kind {
                JumpKind::Ground if early > Ticks::ZERO => {
                    write!(f, "buffered press, {early} before landing")
                }
                JumpKind::Ground => f.write_str("jump"),
                JumpKind::Coyote => write!(f, "coyote jump, {late} after the ledge"),
                JumpKind::Wall if late > Ticks::ZERO => {
                    write!(f, "wall jump, {late} after the wall")
                }
                JumpKind::Wall | JumpKind::Air => write!(f, "{kind} jump"),
            },
            Self::Nudge(by) => {
                let side = if by < Pixels::ZERO { "left" } else { "right" };
                write!(f, "corner nudge, {} px {side}", significant(by.abs().0, 2))
            }
            Self::Dash => f.write_str("dash"),
            Self::Bounce(kind) => kind.fmt(f),
            Self::Stroke => f.write_str("stroke"),
            Self::Bonk => f.write_str("bonk"),
            Self::PressExpired => f.write_str("press expired"),
            Self::DropThrough => f.write_str("dropped through"),
            Self::Checkpoint => f.write_str("checkpoint"),
            Self::Death(Death::Hazard) => f.write_str("hazard: back to the checkpoint"),
            Self::Death(Death::Enemy) => f.write_str("enemy: back to the checkpoint"),
            Self::Death(Death::Pit) => f.write_str("pit: back to the checkpoint"),
            Self::Goal => f.write_str("goal!"),
        }
    }
}
