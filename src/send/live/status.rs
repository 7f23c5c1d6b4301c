//! How the running game stands against the tuning: what screens and commands display.

use super::protocol::Held;
use crate::base::text;
use crate::jump::tuning::Knob;

/// A probe reads back a 32-bit float, which keeps about seven digits.
const READ_BACK_ERROR: f64 = 1e-6;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// The game that is connected, by its own name.
    pub game: Option<String>,
    /// Rows have come from a logger, which can set nothing.
    pub has_logger: bool,
    /// Each knob that moves a variable of the game, or would have to.
    pub knobs: Vec<(&'static Knob, Answer)>,
    /// Why no knob can be set, or why the last game was dropped.
    pub problem: Option<String>,
}

/// Where a knob has several variables, the greatest answer stands for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Took,
    Waiting,
    Refused(String),
}

/// What a tuning asks of a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub assignments: Vec<Assignment>,
    /// The knobs that no assignment can give the game, each with the reason.
    pub refused: Vec<(&'static Knob, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub name: String,
    pub number: f64,
    pub knobs: Vec<&'static Knob>,
}

impl Assignment {
    pub fn is_held_by(&self, held: Held) -> bool {
        let Held::Number(held) = held else { return false };
        (held - self.number).abs() <= READ_BACK_ERROR * self.number.abs().max(0.01)
    }

    /// `cure` says what to do if the variable is a constant, where its line is known.
    pub fn answer(&self, held: Held, cure: Option<&str>) -> Answer {
        let name = &self.name;
        Answer::Refused(match held {
            _ if self.is_held_by(held) => return Answer::Took,
            Held::Number(number) => format!(
                "{name} holds {}, not {}; if its type is a whole number, make it a float",
                text::significant(number, 6),
                text::significant(self.number, 6)
            ),
            Held::Missing => format!("the probe cannot reach {name}; keep it on the player"),
            Held::Constant => {
                format!("{name} is a constant; {}", cure.unwrap_or("make it a variable"))
            }
            Held::Unlisted => format!("the probe does not list {name}; attach it again"),
        })
    }
}

impl Status {
    pub fn answer(&self, knob: &Knob) -> Option<&Answer> {
        self.knobs.iter().find(|(own, _)| *own == knob).map(|(_, answer)| answer)
    }

    pub fn refusals(&self) -> impl Iterator<Item = (&'static Knob, &str)> {
        self.knobs.iter().filter_map(|(knob, answer)| match answer {
            Answer::Refused(reason) => Some((*knob, reason.as_str())),
            _ => None,
        })
    }

    pub fn is_waiting(&self) -> bool {
        self.knobs.iter().any(|(_, answer)| *answer == Answer::Waiting)
    }

    /// What has happened since an earlier status, a sentence each.
    pub fn changes_since(&self, before: &Self) -> Vec<String> {
        let mut lines = Vec::new();
        match (&before.game, &self.game) {
            (None, Some(game)) => lines.push(format!("{game} has connected")),
            (Some(game), None) => lines.push(format!("{game} has gone; waiting for it")),
            _ => {}
        }
        if self.problem != before.problem {
            lines.extend(self.problem.clone());
        }
        let changed = || self.knobs.iter().filter(|(knob, now)| before.answer(knob) != Some(now));
        let took = changed().filter(|(_, answer)| *answer == Answer::Took);
        let took = text::listed(took.map(|(knob, _)| knob.label()), 8);
        if !took.is_empty() {
            lines.push(format!("the game took {took}"));
        }
        for (knob, answer) in changed() {
            if let Answer::Refused(reason) = answer {
                lines.push(format!("the game cannot take {}: {reason}", knob.label()));
            }
        }
        lines
    }

    pub(super) fn note(&mut self, knob: &'static Knob, answer: Answer) {
        match self.knobs.iter_mut().find(|(own, _)| *own == knob) {
            Some((_, Answer::Refused(_))) => {}
            Some((_, earlier)) => *earlier = answer.max(earlier.clone()),
            None => self.knobs.push((knob, answer)),
        }
    }
}
