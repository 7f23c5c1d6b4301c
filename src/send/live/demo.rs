//! A pretend game that takes knobs as a real one does, so that live tuning can be seen with no game.

use std::io;
use std::time::{Duration, Instant};

use super::hub::{GameId, Peer, SharedHub};
use super::protocol;
use super::status::{Assignment, Request};
use crate::judge::play;
use crate::jump::sim::Sample;
use crate::jump::tuning::{Edit, Knob, Tuning, knobs};

/// These show what a refusal looks like.
static BARE_NUMBERS: [&Knob; 2] = [&knobs::COYOTE, &knobs::BUFFER];

pub struct PretendGame {
    hub: SharedHub,
    id: GameId,
    first: Tuning,
    tuning: Tuning,
    samples: Box<dyn Iterator<Item = Sample>>,
    started: Instant,
    seconds: f64,
}

/// The game is handed its tuning, so it has no use for the lines.
struct Unread;

impl Peer for Unread {
    fn send(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }
}

impl PretendGame {
    pub fn start(hub: SharedHub, tuning: Tuning) -> Self {
        let id = hub.lock().connect(&protocol::greeting("demo"), Box::new(Unread));
        let mut game = Self {
            hub,
            id: id.unwrap_or_default(),
            first: tuning,
            tuning,
            samples: Box::new(std::iter::empty()),
            started: Instant::now(),
            seconds: 0.0,
        };
        game.take(tuning);
        game
    }

    pub fn take(&mut self, wanted: Tuning) {
        let kept = BARE_NUMBERS.map(|knob| Edit { knob, value: knob.get(&self.first) });
        self.tuning = wanted.edited(&kept).unwrap_or(wanted);
        self.samples = Box::new(play::buggy_game(&self.tuning.params()));
        let variable = |&knob: &&'static Knob| {
            let number =
                knob.get(&wanted).number().filter(|number| number.is_finite()).unwrap_or_default();
            Assignment { name: knob.key(), number, knobs: vec![knob] }
        };
        let settable = knobs::ALL.iter().filter(|knob| !BARE_NUMBERS.contains(knob));
        let is_turned = |edit: &&Edit| edit.knob.get(&wanted) != edit.value;
        let reason =
            "the demo writes it as a bare number, as many games do; a name would cure that";
        let request = Request {
            assignments: settable.map(variable).collect(),
            refused: kept
                .iter()
                .filter(is_turned)
                .map(|edit| (edit.knob, reason.to_owned()))
                .collect(),
        };
        let held: String = request
            .assignments
            .iter()
            .map(|assignment| format!(" {}={}", assignment.name, assignment.number))
            .collect();
        let mut hub = self.hub.lock();
        let serial = hub.ask(wanted, Ok(request));
        let _ = hub.hear(self.id, &format!("took {serial}{held}"));
    }

    pub fn until_next_tick(&self) -> Duration {
        Duration::from_secs_f64(self.seconds).saturating_sub(self.started.elapsed())
    }

    pub fn tick(&mut self) {
        let Some(Sample { input, state, .. }) = self.samples.next() else { return };
        let game = self.tuning.game;
        self.seconds += 1.0 / game.tick.0;
        let (x, y) = (state.x.0, state.y.0 * game.y_axis.sign());
        let (on_floor, held) = (u8::from(state.ground.is_firm()), u8::from(input.jump));
        let _ = self
            .hub
            .lock()
            .hear(self.id, &format!("row {} {x} {y} {on_floor} {held}", self.seconds));
    }
}
