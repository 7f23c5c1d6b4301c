//! A logged jump over the simulation with its residual, and full jumps against the tolerance band.

use ratatui::layout::Rect;

use crate::base::text::significant;
use crate::base::units::Tiles;
use crate::judge::log::LaunchCause;
use crate::judge::playtest::{Jump, Kind, Verdict};
use crate::jump::sim::{Arc, Hold, Sample};
use crate::ui::tui::app::App;
use crate::ui::tui::view::chart::Chart;
use crate::ui::tui::view::dots::Pen;
use crate::ui::tui::view::theme;
use crate::ui::tui::view::ui::{Ui, padded, span, split_bottom};

/// The residual's scale is never finer than this, so that a match looks flat.
const FINEST_RESIDUAL: Tiles = Tiles(0.01);

/// More full jumps than a chart can tell apart.
const TREND_JUMPS: usize = 60;

/// The legend goes on the bottom border of the `pane`.
pub fn jump(ui: &mut Ui, shown: Option<(&Jump, &Verdict)>, app: &App, area: Rect, pane: Rect) {
    let Some((jump, verdict)) = shown else {
        return ui.empty_state(
            area,
            vec![span("The first jump will appear here.", theme::QUIET).into()],
        );
    };
    let (measured, points) = (app.measured(), verdict.points(jump));
    let logged: Vec<_> =
        points.iter().map(|point| (point.time.0, measured.tiles(point.logged).0)).collect();
    let is_jump = jump.cause == Some(LaunchCause::Jump);
    let flown = Arc::fly(&measured.params, jump.hold.map_or(Hold::Full, Hold::For)).0;
    let flown = flown.iter().filter(|_| is_jump);
    let simulated: Vec<_> = flown
        .map(|Sample { state, .. }| (measured.seconds(state.tick).0, measured.tiles(state.y).0))
        .collect();

    let (upper, lower) =
        split_bottom(area, if area.height >= 13 && is_jump { area.height / 4 } else { 0 });
    let end = points
        .last()
        .map_or(1.0, |point| point.time.0)
        .max(measured.seconds(measured.full.airtime).0);
    let heights = logged.iter().chain(&simulated).map(|&(_, height)| height);
    let (low, high) = heights
        .fold((0.0, measured.tiles(measured.full.apex).0), |(low, high), height| {
            (height.min(low), height.max(high))
        });
    // A body that sinks a little on landing should not cost the chart a whole mark.
    let mut chart =
        Chart::new(upper, 0.0..=end, if low < -0.25 { low } else { 0.0 }..=high, lower.height == 0);
    chart.path(logged.iter().copied(), Pen::TAP.coloured(theme::LOGGED));
    chart.path(simulated, Pen::FULL);
    chart.show(ui);
    chart.dots.crosses(ui, logged.iter().map(|&point| chart.at(point)));

    let residual: Vec<_> =
        points.iter().filter_map(|point| Some((point.time.0, point.residual()?.0))).collect();
    let worst = residual.iter().map(|(_, off)| off.abs()).fold(0.0, f64::max);
    let bound = worst.max((FINEST_RESIDUAL * measured.params.tile).0);
    if lower.height > 0 {
        let mut strip = Chart::strip(lower, 0.0..=end, bound, lower.height > 2);
        strip.path(residual.iter().copied(), Pen::LOGGED);
        strip.show(ui);
        ui.write(padded(lower), span("diff", theme::QUIET));
    }

    let mut parts = Vec::new();
    if is_jump {
        parts.extend([Pen::FULL.sample(ui), span(" sim  ", theme::QUIET)]);
    }
    parts.extend([Pen::LOGGED.sample(ui), span(" log  ", theme::QUIET)]);
    match (jump.ok, jump.remark()) {
        (_, Some(remark)) => parts.push(span(format!("not judged: {remark}"), theme::QUIET)),
        _ if is_jump && matches!(jump.kind, Kind::Full | Kind::Tap | Kind::Partial) => {
            let worst = significant((worst * 1e3).round() / 1e3, 2);
            parts.extend([
                span("max diff ", theme::QUIET),
                span(format!("{worst} px"), theme::STRONG),
            ]);
            parts.extend(jump.hold.map(|hold| span(format!("  held {hold}"), theme::QUIET)));
        }
        _ => parts.push(span(format!("{} at row {}", jump.name(), jump.takeoff_row), theme::QUIET)),
    }
    ui.on_bottom_border(pane, parts);
}

pub fn trend(ui: &mut Ui, app: &App, area: Rect) {
    let (measured, Some(verdict)) = (app.measured(), &app.report.log) else { return };
    let full = |number| {
        Some((
            number,
            app.jump(number)
                .filter(|(jump, _)| {
                    jump.kind == Kind::Full
                        && jump.cause == Some(LaunchCause::Jump)
                        && !jump.flight.is_obstructed
                })?
                .0,
        ))
    };
    let jumps: Vec<_> = app.watch.listed().rev().filter_map(full).take(TREND_JUMPS).collect();
    let (Some(last), Some(first)) = (jumps.first(), jumps.last()) else {
        return ui.empty_state(
            area,
            vec![span("No full jump yet: hold the button.", theme::QUIET).into()],
        );
    };
    let point = |&(number, jump): &(usize, &Jump)| {
        (number as f64 + 1.0, measured.tiles(jump.apex_height).0)
    };
    let (target, tolerance) =
        (measured.tiles(verdict.target.height).0, measured.tuning.game.tolerance);
    let band = (target * (1.0 - tolerance), target * (1.0 + tolerance));
    let (low, high) = jumps
        .iter()
        .map(point)
        .fold(band, |(low, high), (_, height)| (low.min(height), high.max(height)));
    let mut chart = Chart::new(
        area,
        point(first).0 - 1.0..=point(last).0.max(point(first).0 + 9.0),
        low..=high,
        true,
    );
    chart.level_line(band.0, Pen::TARGET);
    chart.level_line(band.1, Pen::TARGET);
    if app.watch.before.is_some() || verdict.build_start > 0 {
        let marker = app.first_judged() as f64 + 0.5;
        chart.path([(marker, low), (marker, high)], Pen::GHOST.coloured(theme::WARN));
    }
    chart.show(ui);
    let edge = (chart.dots.size().0, chart.at((0.0, band.1)).1);
    chart.dots.label(ui, edge, 0, span(format!(" target ±{:.0}%", tolerance * 100.0), theme::GOOD));
    for entry in &jumps {
        let mark = if app.passed(entry.0) == Some(false) {
            span("✗", theme::BAD)
        } else {
            span("●", theme::LOGGED)
        };
        chart.dots.label(ui, chart.at(point(entry)), 0, mark);
    }
}
