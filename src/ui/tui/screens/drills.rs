//! The Drills screen: the picked drill, and the tick that its replay has reached.

use std::time::Duration;

use crate::game::import::Trial;
use crate::judge::drills::{self, Attempt, Drill, Verdict};
use crate::jump::tuning::Tuning;
use crate::ui::tui::step::Step;

/// Slow enough to see single ticks.
const REPLAYED_TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Pick(Step),
    Select(usize),
    Tick(Step),
    Replay,
}

#[derive(Default)]
pub struct Drills {
    /// The user's, after the built-in ones.
    pub own: Vec<Drill>,
    /// Those that ran on the game's script. They are listed first.
    pub trials: Vec<Trial>,
    /// Those that ran on our own controller.
    pub attempts: Vec<Attempt>,
    run_for: Option<Tuning>,
    pub picked: usize,
    /// `None` rests on the tick that decides the drill.
    tick: Option<usize>,
    /// Time not yet replayed, while a replay runs.
    replaying: Option<Duration>,
}

impl Drills {
    pub fn follow(&mut self, tuning: &Tuning) {
        if self.run_for.replace(*tuning) != Some(*tuning) {
            self.attempts =
                drills::run(drills::built_in().iter().chain(&self.own), tuning).collect();
        }
    }

    fn picked_attempt(&self) -> Option<&Attempt> {
        self.attempts.get(self.picked.checked_sub(self.trials.len())?)
    }

    /// The picked drill, and the index of the sample on show.
    pub fn shown(&self) -> Option<(&Attempt, usize)> {
        let attempt = self.picked_attempt()?;
        Some((attempt, self.tick.unwrap_or(attempt.decided_on).min(attempt.samples.len() - 1)))
    }

    /// The picked drill, if it failed.
    pub fn failed(&self) -> Option<&Attempt> {
        self.picked_attempt().filter(|attempt| attempt.verdict == Verdict::Failed)
    }

    pub fn is_replaying(&self) -> bool {
        self.replaying.is_some()
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let Some(owed) = self.replaying.map(|owed| (owed + elapsed).min(2 * REPLAYED_TICK)) else {
            return;
        };
        self.replaying = Some(owed);
        if let (Some(left), Some((attempt, tick))) = (owed.checked_sub(REPLAYED_TICK), self.shown())
        {
            let next = Some(tick + 1).filter(|&next| next < attempt.samples.len());
            (self.tick, self.replaying) = (next, next.map(|_| left));
        }
    }

    pub fn act(&mut self, action: Action) {
        let was_replaying = self.replaying.take().is_some();
        match action {
            Action::Pick(step) => {
                self.act(Action::Select(
                    step.round(self.picked, self.trials.len() + self.attempts.len()),
                ));
            }
            Action::Select(index) => (self.picked, self.tick) = (index, None),
            Action::Tick(step) => {
                self.tick =
                    self.shown().map(|(attempt, tick)| step.within(tick, attempt.samples.len()));
            }
            Action::Replay if was_replaying => {}
            Action::Replay => {
                (self.tick, self.replaying) = (self.tick.or(Some(0)), Some(Duration::ZERO));
            }
        }
    }
}
