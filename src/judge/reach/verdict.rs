//! Judges the named ledges against the reach, and offers the knob that would cure each.

use super::curve::ROUNDING;
use super::ledge::Ledge;
use super::moves::Moves;
use super::table::{Fit, GAP_TO_SPARE, HEIGHT_TO_SPARE, Margin, Reach, window_ms};
use crate::base::text::{number, quoted, significant};
use crate::base::units::{Ticks, TileSize, Tiles};
use crate::jump::finding::level_codes as codes;
use crate::jump::finding::{Finding, Fix, Severity};
use crate::jump::sim::Params;
use crate::jump::tuning::{Edit, Knob, Tuning, knobs};

/// A fix is proved by flying the jump again, which is too slow to do for a whole file of ledges.
const MOST_FIXES: usize = 3;
/// A fix goes this far past what is needed, since reach moves in whole ticks.
/// The last two are for a flight of which a dash is part, since that does not scale.
const OVERSHOOTS: [Tiles; 4] = [Tiles(0.1), Tiles(0.4), Tiles(1.2), Tiles(3.0)];

#[derive(Clone, Debug, PartialEq)]
pub struct LedgeCheck {
    pub ledge: Ledge,
    pub rise: Tiles,
    pub gap: Tiles,
    /// The ledge's moves, less those that the tuning lacks.
    pub moves: Moves,
    pub fit: Fit,
    pub margin: Margin,
    pub window: Option<Ticks>,
}

/// The verdict on each ledge, and the findings about them.
pub fn check_ledges(
    ledges: &[Ledge],
    tuning: &Tuning,
    params: &Params,
    reach: &Reach,
) -> (Vec<LedgeCheck>, Vec<Finding>) {
    let checks: Vec<_> = ledges.iter().map(|l| LedgeCheck::of(l, reach, params.tile)).collect();
    let faulty = checks.iter().filter_map(|check| Some((check, check.finding(params)?)));
    let with_fix = |(index, (check, finding)): (usize, (&LedgeCheck, Finding))| {
        let fix = (index < MOST_FIXES).then(|| check.fix(tuning, &checks)).flatten();
        Finding { knob: fix.as_ref().map(|fix| fix.edits[0].knob), fix, ..finding }
    };
    let mut findings: Vec<Finding> = faulty.enumerate().map(with_fix).collect();
    if params.wall.jump_speed.is_some() && ledges.iter().any(|ledge| !ledge.reachable) {
        let message = "gates are judged without wall jumps, which this tuning has; \
            check them in their map with `hangtime level`";
        findings.push(Finding::new(&codes::GATE_IGNORES_WALLS, Severity::Note, message));
    }
    (checks, findings)
}

impl LedgeCheck {
    pub fn of(ledge: &Ledge, reach: &Reach, tile: TileSize) -> Self {
        let (rise, gap) = (ledge.rise.in_tiles(tile), ledge.gap.in_tiles(tile));
        let moves = reach.within(ledge.moves);
        let fit = reach.fit(rise, gap, moves);
        let window = if fit != Fit::OutOfReach { reach.window(rise, gap, moves) } else { None };
        let margin = reach.margin(rise, gap, moves);
        Self { ledge: ledge.clone(), rise, gap, moves, fit, margin, window }
    }

    /// It is in reach if it must be, and out of reach if it must not.
    pub fn passes(&self) -> bool {
        self.ledge.reachable == (self.fit != Fit::OutOfReach)
    }

    fn is_too_tight(&self) -> bool {
        self.fit == Fit::Tight && !self.ledge.optional
    }

    /// The margin that decides the verdict, as in `0.3 tiles (4.8 px) too high`.
    pub fn margin_text(&self, params: &Params) -> String {
        let tile = params.tile;
        let length = |tiles: Tiles| {
            let pixels = significant(((tiles.abs() * tile).0 * 1e6).round() / 1e6, 3);
            format!("{} tiles ({pixels} px)", number(tiles.abs().0, 2))
        };
        let window = self.window.map(|ticks| {
            format!(", a take-off window of {} ms ({ticks})", window_ms(ticks, params))
        });
        let window = window.unwrap_or_default();
        match (self.fit, self.margin.gap) {
            (_, None) => format!("{} too high", length(self.margin.height)),
            (Fit::OutOfReach, Some(gap)) if gap.abs() <= ROUNDING => "nothing to spare".to_owned(),
            (Fit::OutOfReach, Some(gap)) => format!("{} too far", length(gap)),
            (_, Some(gap)) if !self.height_decides() => {
                format!("{} of distance to spare{window}", length(gap))
            }
            _ => format!("{} of height to spare{window}", length(self.margin.height)),
        }
    }

    fn height_decides(&self) -> bool {
        let nearer = |gap| self.margin.height / HEIGHT_TO_SPARE < gap / GAP_TO_SPARE;
        self.gap == Tiles::ZERO || self.margin.gap.is_none_or(nearer)
    }

    fn finding(&self, params: &Params) -> Option<Finding> {
        let (code, severity, state) = match (self.passes(), self.ledge.reachable) {
            (false, true) => (&codes::LEDGE_OUT_OF_REACH, Severity::Error, "is out of reach"),
            (false, false) => {
                (&codes::GATE_IN_REACH, Severity::Error, "must stay out of reach but is reached")
            }
            _ if self.is_too_tight() => {
                (&codes::LEDGE_TIGHT, Severity::Warning, "is too tight for the critical path")
            }
            _ => return None,
        };
        let message = format!(
            "{} (rise {}, gap {}) {state} {}: {}",
            quoted(&self.ledge.name),
            number(self.rise.0, 2),
            number(self.gap.0, 2),
            self.moves.phrase(),
            self.margin_text(params),
        );
        Some(Finding::new(code, severity, message))
    }

    /// One knob that clears this ledge's finding and fails no ledge that passes now.
    fn fix(&self, tuning: &Tuning, all: &[Self]) -> Option<Fix> {
        let cures = |edit: &Edit| {
            let Ok(params) = tuning.edited(&[*edit]).map(|tuning| tuning.params()) else {
                return false;
            };
            let depth = all.iter().map(|check| -check.rise).fold(Tiles::ZERO, Tiles::max);
            let reach = Reach::down_to(&params, depth + self.margin.height.abs());
            let again = |check: &Self| Self::of(&check.ledge, &reach, params.tile);
            again(self).finding(&params).is_none()
                && all.iter().all(|check| !check.passes() || again(check).passes())
        };
        let edit = OVERSHOOTS.iter().filter_map(|&extra| self.guess(tuning, extra)).find(cures)?;
        let (_, more, less) = self.lever();
        let summary = if self.ledge.reachable { more } else { less };
        Some(Fix { summary: summary.to_owned(), edits: vec![edit] })
    }

    /// The knob that the deciding margin grows with, and what it is to turn it up and down.
    fn lever(&self) -> (&'static Knob, &'static str, &'static str) {
        match self.moves {
            _ if !self.height_decides() => (&knobs::RUN_SPEED, "run faster", "run slower"),
            Moves::Spring => (&knobs::SPRING_HEIGHT, "spring higher", "spring lower"),
            Moves::Stomp => (&knobs::STOMP_HEIGHT, "bounce higher", "bounce lower"),
            _ => (&knobs::HEIGHT, "jump higher", "jump lower"),
        }
    }

    /// As if the whole height or distance scaled with the knob.
    fn guess(&self, tuning: &Tuning, extra: Tiles) -> Option<Edit> {
        let (knob, ..) = self.lever();
        let (needed, spare, rule) = if self.height_decides() {
            (self.rise, self.margin.height, HEIGHT_TO_SPARE)
        } else {
            let flown = self.gap - tuning.body.body_width;
            (flown, self.margin.gap?, GAP_TO_SPARE)
        };
        let wanted = match (self.ledge.reachable, self.ledge.optional) {
            (false, _) => needed - extra,
            (true, true) => needed + extra,
            (true, false) => needed + rule + extra,
        };
        let value = knob.get(tuning).number()? * (wanted / (needed + spare).if_on()?);
        Some(Edit::number(knob, significant(value, 3).parse().ok()?))
    }
}
