//! The reach table: how wide a gap each set of moves crosses, for each rise.

use serde::Serialize;
use strum::VariantArray;

use super::curve::{Curve, Point, ROUNDING};
use super::ledge::Ledge;
use super::legs::Legs;
use super::moves::Moves;
use crate::base::units::{Seconds, Ticks, Tiles};
use crate::jump::sim::Params;

/// The sizing rule: the critical path stays this far under the apex,
pub const HEIGHT_TO_SPARE: Tiles = Tiles(0.5);
/// and this far short of the reach.
pub const GAP_TO_SPARE: Tiles = Tiles(1.0);

/// A press with longer than this takes no timing.
pub const LONGEST_WINDOW: Seconds = Seconds(1.0);

/// Jumps are followed at least this far below their take-off.
const DEPTH: Tiles = Tiles(32.0);
const TABLE_DROP: i32 = 4;
/// A higher jump's table skips rises.
const MOST_RISES: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Fit {
    /// Within the sizing rule.
    #[strum(to_string = "safe")]
    Safe,
    #[strum(to_string = "tight")]
    Tight,
    #[strum(to_string = "out of reach")]
    OutOfReach,
}

/// What a jump has to spare. Negative is short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margin {
    pub height: Tiles,
    /// `None` when the ledge is too high at any distance.
    pub gap: Option<Tiles>,
}

/// One rise of the table, for one set of moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// Gaps narrower than this can be crossed.
    pub limit: Tiles,
    /// The widest gap for the critical path; `None` when the rise is too near the apex.
    pub critical: Option<Tiles>,
}

/// One set of moves that the tuning has.
#[derive(Clone, Debug, PartialEq)]
struct Column {
    moves: Moves,
    /// With a take-off from the edge, and with one in coyote time, as if that were from the edge.
    prompt: Curve,
    late: Curve,
    /// Where the body is on each tick of coyote time.
    coyote: Vec<Point>,
    /// One tick of the run-up.
    stride: Tiles,
    /// With the best of those take-offs. Levels are sized to this.
    usual: Curve,
    /// What goes further, but only with a press on one exact tick.
    trick: Curve,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    /// In the order of `Moves`, and never empty.
    columns: Vec<Column>,
    /// The body leaves from its heel and lands on its toe, so all of its width counts.
    width: Tiles,
}

impl Reach {
    pub fn of(params: &Params) -> Self {
        Self::down_to(params, DEPTH)
    }

    /// Follows the jumps far enough down for every one of `ledges`.
    pub fn deepen_for(&mut self, params: &Params, ledges: &[Ledge]) {
        let drops = ledges.iter().map(|ledge| -ledge.rise.in_tiles(params.tile));
        let depth = drops.fold(DEPTH, Tiles::max);
        if depth > DEPTH {
            *self = Self::down_to(params, depth);
        }
    }

    /// For a map of this height.
    pub fn at_least_down_to(params: &Params, depth: Tiles) -> Self {
        Self::down_to(params, depth.max(DEPTH))
    }

    pub fn down_to(params: &Params, depth: Tiles) -> Self {
        let sprinting = params.sprinting().filter(|_| Moves::Sprint.is_in(params));
        let at_a_run = Legs::of(params, depth);
        let at_a_sprint = sprinting.as_ref().map(|params| Legs::of(params, depth));
        let fastest = at_a_sprint.as_ref().unwrap_or(&at_a_run);
        let column = |&moves: &Moves| {
            let legs = if moves >= Moves::Sprint { fastest } else { &at_a_run };
            let coyote = legs.coyote();
            let prompt = legs.prompt(moves);
            let (mut late, mut usual) = (Curve::default(), prompt.clone());
            if (Moves::Coyote..=Moves::Dash).contains(&moves) && !coyote.is_empty() {
                late = legs.late(moves, vec![Point::default()]);
                usual = usual.or(legs.late(moves, coyote.clone()));
            }
            let trick = (moves == Moves::Dash).then(|| legs.dash_then_jump()).flatten();
            Column {
                moves,
                prompt,
                coyote,
                stride: legs.stride(),
                late,
                usual,
                trick: trick.unwrap_or_default(),
            }
        };
        Self {
            columns: Moves::VARIANTS
                .iter()
                .filter(|moves| moves.is_in(params))
                .map(column)
                .collect(),
            width: params.body.width / params.tile,
        }
    }

    /// The moves that this tuning has, fewest first.
    pub fn moves(&self) -> impl Iterator<Item = Moves> {
        self.columns.iter().map(|column| column.moves)
    }

    /// These moves if the tuning has them, and otherwise the most of them that it has from a floor.
    pub fn within(&self, moves: Moves) -> Moves {
        self.column(moves).moves
    }

    fn column(&self, moves: Moves) -> &Column {
        let serves =
            |column: &&Column| column.moves == moves || column.moves <= moves.min(Moves::Dash);
        self.columns.iter().rfind(serves).unwrap_or(&self.columns[0])
    }

    /// What a level is sized to. Coyote time is there to forgive, so it does not count by itself.
    pub fn everyday_moves(&self) -> Moves {
        match self.within(Moves::Dash) {
            Moves::Coyote => Moves::Run,
            moves => moves,
        }
    }

    pub fn apex(&self, moves: Moves) -> Tiles {
        self.column(moves).usual.top()
    }

    /// The widest gap, edge to edge, to a ledge `rise` above the take-off. A drop is negative.
    pub fn limit(&self, rise: Tiles, moves: Moves) -> Option<Tiles> {
        let Column { usual, trick, .. } = self.column(moves);
        Some(usual.across(rise)?.max(trick.across(rise).unwrap_or_default()) + self.width)
    }

    pub fn margin(&self, rise: Tiles, gap: Tiles, moves: Moves) -> Margin {
        let limit = self.limit(rise, moves);
        Margin { height: self.apex(moves) - rise, gap: limit.map(|limit| limit - gap) }
    }

    pub fn fit(&self, rise: Tiles, gap: Tiles, moves: Moves) -> Fit {
        match self.span(rise, moves) {
            Some(Span { critical: Some(widest), .. }) if gap <= widest + ROUNDING => Fit::Safe,
            Some(span) if gap < span.limit - ROUNDING => Fit::Tight,
            _ => Fit::OutOfReach,
        }
    }

    /// How many ticks a press may come on, running up at top speed. Only a running jump has such
    /// a timing, and a plain step up has none.
    pub fn window(&self, rise: Tiles, gap: Tiles, moves: Moves) -> Option<Ticks> {
        let column = self.column(moves);
        if !(Moves::Run..=Moves::Dash).contains(&column.moves) || gap <= Tiles::ZERO {
            return None;
        }
        let stride = column.stride.if_on()?;
        let spare = |curve: &Curve, from: Point| {
            let across = from.across + curve.across(rise - from.up)?;
            (across + self.width - gap - ROUNDING).if_on()
        };
        let early =
            spare(&column.prompt, Point::default()).map_or(0.0, |spare| (spare / stride).ceil());
        let late = column.coyote.iter().filter(|&&from| spare(&column.late, from).is_some());
        let ticks = (early as u32).saturating_add(late.count() as u32);
        let is_a_trick = spare(&column.trick, Point::default()).is_some();
        Some(Ticks(ticks.max(is_a_trick.into())))
    }

    /// The rises of a table of these moves, highest first.
    pub fn rises(&self, moves: &[Moves]) -> impl Iterator<Item = Tiles> + use<> {
        let apex = moves.iter().map(|&moves| self.apex(moves)).fold(Tiles::ZERO, Tiles::max);
        let top = (apex + ROUNDING).0.floor();
        let skip = (top / MOST_RISES).ceil().max(1.0);
        let rows = (-TABLE_DROP..=(top / skip) as i32).rev();
        rows.map(move |row| Tiles(f64::from(row) * if row > 0 { skip } else { 1.0 }))
    }

    /// One entry of the table; `None` when the rise is too high.
    pub fn span(&self, rise: Tiles, moves: Moves) -> Option<Span> {
        let limit = self.limit(rise, moves)?;
        let low_enough = rise <= (self.apex(moves) - HEIGHT_TO_SPARE).max(Tiles::ZERO) + ROUNDING;
        let usual = self.column(moves).usual.across(rise)? + self.width;
        let critical = low_enough.then(|| (usual - GAP_TO_SPARE).max(Tiles::ZERO));
        Some(Span { limit, critical })
    }
}

/// Each tick counts in full, up to the longest window that takes any timing.
pub fn window_ms(ticks: Ticks, params: &Params) -> u32 {
    params.tick.time_of(ticks).min(LONGEST_WINDOW).millis()
}
