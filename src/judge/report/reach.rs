//! The reach table and the named ledges, as text and as JSON.

use std::ops::RangeInclusive;

use serde_json::{Map, Value as Json, json};
use strum::VariantArray;

use super::Report;
use crate::base::text::{listed, number};
use crate::base::units::{Ticks, Tiles};
use crate::judge::reach::{FRAME_RATES, LedgeCheck, Moves, Span, frame_rates, window_ms};

const COLUMN: usize = 21;
const MOST_RUNS: usize = 6;

impl Report {
    pub(super) fn reach_lines(&self) -> Vec<String> {
        if !self.measured.full.is_a_jump() {
            return Vec::new();
        }
        let mut lines = vec![
            String::new(),
            "Reach in tiles: the widest gap / on the critical path (its take-off window in ms)"
                .to_owned(),
        ];
        let (floor, others): (Vec<_>, Vec<_>) =
            self.reach.moves().partition(|moves| moves.is_from_a_floor());
        lines.extend(self.table_lines(&floor));
        if !others.is_empty() {
            lines.push(String::new());
            lines.extend(self.table_lines(&others));
        }
        if !self.ledges.is_empty() {
            lines.extend([String::new(), "Ledges:".to_owned()]);
        }
        lines.extend(self.ledges.iter().map(|check| self.ledge_line(check)));
        lines
    }

    fn table_lines(&self, columns: &[Moves]) -> Vec<String> {
        let line = |label: String, cell: &dyn Fn(Moves) -> String| {
            let cells = columns.iter().map(|&moves| format!("{:<COLUMN$}", cell(moves)));
            format!("  {label:>4}   {}", cells.collect::<String>()).trim_end().to_owned()
        };
        let row = |rise: Tiles| {
            let label = if rise == Tiles::ZERO { "0".to_owned() } else { format!("{:+}", rise.0) };
            line(label, &|moves| self.reach_cell(rise, moves))
        };
        let heading = line("rise".to_owned(), &|moves| moves.to_string());
        std::iter::once(heading).chain(self.reach.rises(columns).map(row)).collect()
    }

    fn reach_cell(&self, rise: Tiles, moves: Moves) -> String {
        let Some(span) = self.reach.span(rise, moves) else { return "-".to_owned() };
        // Rounded down, so that a gap of the printed width is never too wide.
        let shown = |tiles: Tiles| format!("{:.2}", (tiles.0 * 100.0 + 1e-6).floor() / 100.0);
        let window = self
            .critical_window(rise, span, moves)
            .map(|ticks| format!(" ({})", self.millis(ticks)));
        let critical = span.critical.map_or("-".to_owned(), shown);
        format!("{} / {critical}{} ", shown(span.limit), window.unwrap_or_default())
    }

    fn millis(&self, window: Ticks) -> u32 {
        window_ms(window, &self.measured.params)
    }

    fn critical_window(&self, rise: Tiles, span: Span, moves: Moves) -> Option<Ticks> {
        self.reach.window(rise, span.critical?, moves)
    }

    fn ledge_line(&self, check: &LedgeCheck) -> String {
        format!(
            "  {:<4} {}{} (rise {}, gap {}): {} {}, {}",
            if check.passes() { "ok" } else { "FAIL" },
            if check.ledge.reachable { "" } else { "gate " },
            check.ledge.name,
            number(check.rise.0, 2),
            number(check.gap.0, 2),
            check.fit,
            check.moves.phrase(),
            check.margin_text(&self.measured.params),
        )
    }

    fn ledge_rates(&self) -> Vec<Vec<RangeInclusive<u32>>> {
        frame_rates(&self.measured.tuning, self.ledges.iter().map(|check| &check.ledge))
    }

    pub(super) fn ledge_rate_lines(&self) -> Vec<String> {
        let run = |run: &RangeInclusive<u32>| match run.start() == run.end() {
            true => run.start().to_string(),
            false => format!("{} to {}", run.start(), run.end()),
        };
        let line = |(check, runs): (&LedgeCheck, Vec<RangeInclusive<u32>>)| {
            let (verdict, rates) = match &runs[..] {
                [] => (!check.ledge.reachable, "no rate".to_owned()),
                [all] if *all == FRAME_RATES => (check.ledge.reachable, "every rate".to_owned()),
                _ => (false, format!("{} Hz", listed(runs.iter().map(run), MOST_RUNS))),
            };
            let gate = if check.ledge.reachable { "" } else { "gate " };
            format!(
                "  {:<4} {gate}{}: in reach at {rates}",
                if verdict { "ok" } else { "!" },
                check.ledge.name
            )
        };
        let heading =
            format!("Ledges in a game with a variable step, from {} Hz:", run(&FRAME_RATES));
        let heading = [String::new(), heading].into_iter().filter(|_| !self.ledges.is_empty());
        heading.chain(self.ledges.iter().zip(self.ledge_rates()).map(line)).collect()
    }

    pub(super) fn reach_json(&self) -> Json {
        let is_listed =
            |moves: &Moves| *moves <= Moves::AirJumps || moves.is_in(&self.measured.params);
        let columns: Vec<Moves> = Moves::VARIANTS.iter().copied().filter(is_listed).collect();
        let by_moves = |value: &dyn Fn(Moves) -> Json| {
            let entry = |&moves: &Moves| (moves.to_string().replace('-', "_"), value(moves));
            columns.iter().map(entry).collect::<Map<_, _>>()
        };
        let row = |rise: Tiles| {
            let mut row = Map::from_iter([("rise_tiles".to_owned(), json!(rise))]);
            row.extend(by_moves(&|moves| {
                json!(self.reach.span(rise, moves).map(|span| json!({
                    "limit_tiles": span.limit,
                    "critical_tiles": span.critical,
                    "window_ticks": self.critical_window(rise, span, moves),
                    "window_ms": self.critical_window(rise, span, moves).map(|ticks| self.millis(ticks)),
                })))
            }));
            row
        };
        json!({
            "apex_tiles": by_moves(&|moves| json!(self.reach.apex(moves))),
            "rows": self.reach.rises(&columns).map(row).collect::<Vec<_>>(),
        })
    }

    pub(super) fn ledges_json(&self) -> Json {
        let ledge = |(check, rates): (&LedgeCheck, Vec<RangeInclusive<u32>>)| {
            let rates = rates.iter().map(|run| json!({ "from": run.start(), "to": run.end() }));
            json!({
                "name": check.ledge.name,
                "rise_tiles": check.rise,
                "gap_tiles": check.gap,
                "moves": check.moves,
                "must_be_reachable": check.ledge.reachable,
                "verdict": check.fit,
                "passed": check.passes(),
                "height_margin_tiles": check.margin.height,
                "gap_margin_tiles": check.margin.gap,
                "window_ticks": check.window,
                "window_ms": check.window.map(|ticks| self.millis(ticks)),
                "frame_rates": rates.collect::<Vec<_>>(),
            })
        };
        self.ledges.iter().zip(self.ledge_rates()).map(ledge).collect()
    }
}
