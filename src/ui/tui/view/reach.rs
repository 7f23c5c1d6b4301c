//! Reach on the tile grid: every ledge's corner as safe, tight or out of reach, and the named ledges.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::dots::Pen;
use super::grid::Grid;
use super::theme;
use super::ui::{Ui, hint, padded, row, span, split_bottom};
use crate::base::text::number;
use crate::base::units::Tiles;
use crate::judge::reach::{Fit, LedgeCheck, Moves, window_ms};
use crate::jump::sim::{Arc, Hold, Params};
use crate::ui::tui::app::App;

const DOTS_IN_A_ROW: f64 = 4.0;

fn mark(fit: Fit) -> (&'static str, Style) {
    match fit {
        Fit::Safe => ("■", theme::GOOD),
        Fit::Tight => ("□", theme::WARN.bold()),
        Fit::OutOfReach => ("×", theme::FRAME),
    }
}

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let (reach, params, moves) =
        (&app.report.reach, &app.measured().params, app.tune.moves(&app.report));
    let (plot, foot) = split_bottom(area, 2);
    let mut grid = Grid::bare(plot, app.tune.reach_extent);
    if moves == Moves::Run {
        // The heel leaves one edge and the toe finds the other, so this is the toe's path.
        let toe = |sample: &crate::jump::sim::Sample| {
            grid.at(
                (sample.state.x + params.body.width) / params.tile,
                sample.state.y / params.tile,
            )
        };
        let path: Vec<_> = Arc::fly(params, Hold::Full).0.iter().map(toe).collect();
        grid.dots.path(path, Pen::TRAIL);
    }
    grid.show(ui);
    for (gap, rise) in grid.corners() {
        let (symbol, style) = mark(reach.fit(rise, gap, moves));
        grid.dots.label(ui, grid.at(gap, rise), 0, span(symbol, style));
    }
    ledges(ui, app, &grid);

    let key = |fit: Fit| [span(mark(fit).0, mark(fit).1), span(format!(" {fit}  "), theme::QUIET)];
    ui.write(
        padded(foot),
        [Fit::Safe, Fit::Tight, Fit::OutOfReach].into_iter().flat_map(key).collect::<Line>(),
    );
    let widest = reach.limit(Tiles::ZERO, moves).unwrap_or_default();
    let line = padded(row(foot, 1));
    ui.write_right(line, hint("[ ]", "moves"));
    ui.write(
        line,
        vec![
            span(format!("{}: gaps to ", moves.phrase()), theme::QUIET),
            span(format!("{:.2} ", widest.0), theme::STRONG),
        ],
    );
}

/// A drop has no place above the floor, so it sits on it with its depth.
pub fn ledges(ui: &mut Ui, app: &App, grid: &Grid) {
    let picked = app.picked_ledge().and_then(|index| app.report.ledges.get(index));
    let is_picked = |check| picked.is_some_and(|picked| std::ptr::eq(picked, check));
    // The picked one comes last, to lie on top.
    for check in app.report.ledges.iter().filter(|check| !is_picked(*check)).chain(picked) {
        let (sign, style) = match (check.passes(), check.fit) {
            (false, _) => ("✗", theme::BAD.bold()),
            (true, Fit::Tight) => ("!", theme::WARN.bold()),
            (true, _) => ("✓", theme::GOOD.bold()),
        };
        let drop = if check.rise < Tiles::ZERO {
            format!(" ↓{}", number(-check.rise.0, 1))
        } else {
            String::new()
        };
        let ((x, y), (right, top)) =
            (grid.at(check.gap, check.rise.max(Tiles::ZERO)), grid.dots.size());
        let edge = if x > right || y > top { "→" } else { "┏━" };
        let style = if is_picked(check) { style.reversed() } else { style };
        let label = span(format!("{edge}{sign} {}{drop} ", check.ledge.name), style);
        grid.dots.label(ui, (x.min(right), y.min(top)), 0, label);
    }
    for (line, row) in
        picked.into_iter().flat_map(|check| ledge_figures(check, &app.measured().params)).zip(0..)
    {
        let at = (0.0, grid.dots.size().1 - f64::from(row) * DOTS_IN_A_ROW);
        grid.dots.label(ui, at, 0, span(line, theme::STRONG));
    }
}

fn ledge_figures(check: &LedgeCheck, params: &Params) -> [String; 2] {
    let kind = match (check.ledge.reachable, check.ledge.optional) {
        (false, _) => "gate: ",
        (true, true) => "optional: ",
        (true, false) => "",
    };
    let (rise, gap) = (number(check.rise.0, 3), number(check.gap.0, 3));
    let window = check.window.map(|ticks| format!(", {} ms", window_ms(ticks, params)));
    let verdict = format!(" {} {}{} ", check.fit, check.moves.phrase(), window.unwrap_or_default());
    [format!(" {kind}rise {rise}, gap {gap} "), verdict]
}

/// The reach table for the moves on show, drops included.
pub fn table(ui: &mut Ui, app: &App, area: Rect) {
    let (reach, moves) = (&app.report.reach, app.tune.moves(&app.report));
    let (params, inside) = (&app.measured().params, padded(ui.pane(area, "Reach")));
    ui.on_top_border(area, span(moves.phrase(), theme::QUIET));
    let line = |rise: Tiles| {
        let found = reach.span(rise, moves)?;
        let window = found.critical.and_then(|gap| reach.window(rise, gap, moves));
        Some(Line::from(vec![
            span(format!("{:>+4}", rise.0), theme::PLAIN),
            span(format!("{:>8.2}", found.limit.0), theme::WARN),
            span(
                format!(
                    "{:>7}",
                    found.critical.map_or("-".to_owned(), |gap| format!("{:.2}", gap.0))
                ),
                theme::GOOD,
            ),
            span(
                format!(
                    "{:>11}",
                    window
                        .map(|ticks| format!("{} ms", window_ms(ticks, params)))
                        .unwrap_or_default()
                ),
                theme::QUIET,
            ),
        ]))
    };
    let heading = span("rise  widest   safe   take-off", theme::QUIET).into();
    ui.lines(inside, std::iter::once(heading).chain(reach.rises(&[moves]).filter_map(line)));
}
