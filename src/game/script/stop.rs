//! Where and why runs of a game stopped short, for when it will not run.

use super::ir::Place;
use super::name::Name;
use super::program::Program;
use crate::base::text;

/// Nobody reads more, and a broken game has thousands.
const MOST_STOPS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The script raised an error, with this message, and nothing caught it.
    Error(Name),
    /// A module or a file that is not in the project.
    Missing(Name),
    Unparsed,
    EndlessLoop,
    TooDeep,
    OutOfMemory,
    OutOfSteps,
    /// A part of the language that the interpreter does not have.
    Unsupported(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub place: Place,
    pub cause: Cause,
}

impl Cause {
    fn rank(self) -> u8 {
        match self {
            Self::Unparsed => 0,
            Self::Missing(_) => 1,
            Self::EndlessLoop | Self::TooDeep | Self::OutOfMemory | Self::OutOfSteps => 2,
            Self::Error(_) => 3,
            Self::Unsupported(_) => 4,
        }
    }

    /// What happened, and what to try.
    fn explained(self) -> String {
        const ALONE: &str = "name the player's script to run it alone";
        const WATCH: &str = "measure the running game with `hangtime attach` and `hangtime watch`";
        match self {
            Self::Error(message) => {
                format!("the script raised the error {}; {ALONE}", text::quoted(message.text()))
            }
            Self::Missing(name) => format!(
                "{} is not among the game's files; add it, or name the folder that holds the whole game",
                text::quoted(name.text())
            ),
            Self::Unparsed => format!("this line could not be parsed; correct it, or {WATCH}"),
            Self::EndlessLoop => {
                format!("this loop waits for something that never happens here; {ALONE}")
            }
            Self::TooDeep => format!("calls are nested too deeply here; {ALONE}"),
            Self::OutOfMemory => format!("the run took too much memory by here; {ALONE}"),
            Self::OutOfSteps => format!("the run took too many steps by here; {ALONE}"),
            Self::Unsupported(what) => {
                format!("hangtime cannot run {}; {WATCH}", text::printable(what.text()))
            }
        }
    }
}

impl Program<'_> {
    pub fn note_stop(&self, place: Place, cause: Cause) {
        let stop = Stop { place, cause };
        let mut stops = self.stops.borrow_mut();
        let alike = stops.iter().filter(|other| other.cause.rank() == cause.rank()).count();
        if place != Place::NOWHERE && alike < MOST_STOPS && !stops.contains(&stop) {
            stops.push(stop);
        }
    }

    /// Where any run so far has stopped short. The likeliest reason for a game not to run is first.
    pub fn stops(&self) -> Vec<Stop> {
        let mut stops = self.stops.borrow().clone();
        stops.extend(
            self.faults.borrow().iter().map(|&place| Stop { place, cause: Cause::Unparsed }),
        );
        let is_library = |stop: &Stop| {
            self.source(stop.place).is_some_and(|source| self.project.is_third_party(&source.path))
        };
        stops.sort_by_cached_key(|stop| (is_library(stop), stop.cause.rank()));
        stops
    }

    /// Each stop as `main.lua:12: what happened; what to try`.
    pub fn say_stops(&self) -> Vec<String> {
        let said = |stop: &Stop| format!("{}: {}", self.shown(stop.place), stop.cause.explained());
        self.stops().iter().map(said).collect()
    }
}
