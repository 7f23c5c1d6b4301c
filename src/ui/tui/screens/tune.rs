//! The Tune screen: which view is up, the scale of the arc, and the scrub cursor.

use crate::base::units::{Seconds, Tiles};
use crate::judge::reach::{LedgeCheck, Moves};
use crate::judge::report::Report;
use crate::jump::analysis::Measured;
use crate::jump::analysis::moves::Kind;
use crate::jump::sim::Flight;
use crate::jump::tuning::{Group, Knob, Tuning, knobs};
use crate::ui::tui::step::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    Arc,
    Reach,
    Moves,
    Run,
    Time,
    Hold,
    Rates,
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    NextView(Step),
    ShowView(View),
    ShowMove(Kind),
    Scrub(Step),
    StopScrub,
    Refit,
}

/// How much of the world a plot must show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    pub across: Tiles,
    pub up: Tiles,
}

impl Extent {
    pub fn with(self, across: Tiles, up: Tiles) -> Self {
        Self { across: self.across.max(across), up: self.up.max(up) }
    }

    /// Stays still until `need` leaves it or shrinks to a corner of it.
    pub fn follow(&mut self, need: Self) {
        let shrunk = need.across < self.across * 0.4 && need.up < self.up * 0.4;
        // Growing by a leap leaves room for the next several presses.
        let grown = |need: Tiles, old: Tiles| if need > old { need * 1.3 } else { old };
        *self = match shrunk || *self == Self::default() {
            true => Self { across: need.across * 1.15, up: need.up * 1.12 },
            false => Self { across: grown(need.across, self.across), up: grown(need.up, self.up) },
        };
    }
}

#[derive(Clone, Debug)]
pub struct Tune {
    pub view: View,
    pub shown_move: Kind,
    /// The run view has room for one picture, and shows the jumps in place of the speeds.
    pub shows_jumps: bool,
    /// The tick under the cursor.
    pub scrub: Option<usize>,
    pub extent: Extent,
    /// What the reach view counts on; `None` is what levels are sized to.
    pub moves: Option<Moves>,
    pub reach_extent: Extent,
    /// The named ledge that was picked to be moved.
    pub ledge: Option<usize>,
}

impl Tune {
    pub fn new() -> Self {
        Self {
            view: View::Arc,
            shown_move: Kind::Coyote,
            shows_jumps: false,
            scrub: None,
            extent: Extent::default(),
            moves: None,
            reach_extent: Extent::default(),
            ledge: None,
        }
    }

    pub fn moves(&self, report: &Report) -> Moves {
        self.moves.map_or(report.reach.everyday_moves(), |moves| report.reach.within(moves))
    }

    pub fn refit(&mut self) {
        (self.extent, self.reach_extent) = Default::default();
    }

    pub fn follow(&mut self, report: &Report, ghost: Option<&Ghost>) {
        let measured = &report.measured;
        let flown = |need: Extent, measured: &Measured| {
            let Flight { distance, apex, .. } = measured.full;
            need.with(measured.tiles(distance), measured.tiles(apex))
        };
        let target = measured.targets().map_or(Tiles(0.1), |targets| targets.height);
        let mut need = flown(Extent { across: Tiles(0.1), up: target }, measured);
        need = ghost.map_or(need, |ghost| flown(need, &ghost.measured));
        if let Some(seen) = report.log.as_ref().and_then(|verdict| verdict.measured()) {
            // A log in the wrong units would otherwise shrink the simulation to a dot.
            let across = across_at(measured, seen.airtime.unwrap_or(seen.apex_time));
            need = need.with(
                across.min(need.across * 2.0),
                measured.tiles(seen.height).min(need.up * 2.0),
            );
        }
        let with_ledges = |need: Extent| {
            let near =
                |check: &&LedgeCheck| check.gap < need.across * 2.0 && check.rise < need.up * 2.0;
            report
                .ledges
                .iter()
                .filter(near)
                .fold(need, |need, check| need.with(check.gap + Tiles(1.0), check.rise))
        };
        self.extent.follow(with_ledges(need));
        let moves = self.moves(report);
        let across = report.reach.limit(Tiles::ZERO, moves).unwrap_or_default() + Tiles(0.5);
        self.reach_extent
            .follow(with_ledges(Extent { across, up: report.reach.apex(moves) + Tiles(0.5) }));
        self.scrub = self.scrub.map(|tick| tick.min(measured.full.airtime.0 as usize));
    }

    /// Picking a knob brings up the move that it belongs to.
    pub fn follow_knob(&mut self, knob: &Knob) {
        self.shown_move = match knob.group {
            _ if knob == &knobs::RUN_BOOST => Kind::Standing,
            _ if [&knobs::STOMP_HEIGHT, &knobs::STOMP_HELD].contains(&knob) => Kind::Stomp,
            Group::Bounce => Kind::Spring,
            Group::Dash => Kind::Dash,
            Group::Water => Kind::Stroke,
            Group::Grace => Kind::Coyote,
            Group::Air => Kind::Air,
            Group::Wall => Kind::Wall,
            _ => self.shown_move,
        };
    }
}

/// Where a logged moment goes on the tile grid: as far along as the simulated jump would be.
pub fn across_at(measured: &Measured, time: Seconds) -> Tiles {
    measured.tiles(measured.full.distance) * (time / measured.seconds(measured.full.airtime))
}

/// A tuning kept for comparison.
#[derive(Clone, Debug)]
pub struct Ghost {
    pub name: &'static str,
    /// What the tuning on the screen is called beside it.
    pub rival: &'static str,
    pub measured: Measured,
    /// The request that gives it, which on a game is less than a whole tuning.
    pub asked: Tuning,
}

impl Ghost {
    pub fn new(name: &'static str, tuning: &Tuning) -> Self {
        Self { name, rival: "yours", measured: Measured::of(tuning), asked: *tuning }
    }
}
