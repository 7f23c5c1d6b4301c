//! The views beside the arc: against time, against hold length, and at other tick rates.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::chart::Chart;
use super::dots::Pen;
use super::ui::{Ui, padded, span, split_bottom, split_top, wrapped};
use super::{arc, theme};
use crate::base::text::{number, signed_percent};
use crate::jump::analysis::{AtRate, Measured, Window};
use crate::jump::sim::{Arc, Hold, Sample};
use crate::ui::tui::app::App;

type Quantity = fn(&Measured, &Sample) -> f64;

const HEIGHT: Quantity = |measured, sample| measured.tiles(sample.state.y).0;
const SPEED: Quantity = |measured, sample| {
    (sample.events.landed.map_or(sample.state.vy, |landing| -landing) / measured.params.tile).0
};

pub fn time(ui: &mut Ui, app: &App, area: Rect) {
    let cursor = app
        .tune
        .scrub
        .and_then(|tick| Arc::fly(&app.measured().params, Hold::Full).0.get(tick).copied());
    let (area, foot) = split_bottom(area, cursor.is_some().into());
    ui.lines(padded(foot), cursor.map(|sample| arc::cursor_line(app, &sample)));
    let (upper, lower) = split_top(area, area.height.saturating_sub(1) / 2);
    against_time(ui, app, upper, HEIGHT, "height, tiles", false);
    against_time(ui, app, lower, SPEED, "speed in tiles/s, over seconds", true);
}

pub fn speed(ui: &mut Ui, app: &App, area: Rect) {
    against_time(ui, app, area, SPEED, "", true);
}

fn against_time(ui: &mut Ui, app: &App, area: Rect, quantity: Quantity, title: &str, foot: bool) {
    let (heading, area) = split_top(area, (!title.is_empty()).into());
    ui.write(padded(heading), span(title, theme::QUIET));
    let curve = |measured: &Measured, hold| {
        let point =
            |sample: &Sample| (measured.seconds(sample.state.tick).0, quantity(measured, sample));
        Arc::fly(&measured.params, hold).0.iter().map(point).collect::<Vec<_>>()
    };
    let ghost =
        app.ghost.as_ref().map(|ghost| curve(&ghost.measured, Hold::Full)).unwrap_or_default();
    let curves = [
        (ghost, Pen::GHOST),
        (curve(app.measured(), Hold::TAP), Pen::TAP),
        (curve(app.measured(), Hold::Full), Pen::FULL),
    ];
    let points = curves.iter().flat_map(|(points, _)| points);
    let (end, low, high) = points
        .fold((0.0, 0.0, 0.0), |(end, low, high), &(t, v)| (t.max(end), v.min(low), v.max(high)));
    let mut chart = Chart::new(area, 0.0..=end, low..=high, foot);
    for (points, pen) in &curves {
        chart.path(points.iter().copied(), *pen);
    }
    chart.show(ui);
    if let Some(&point) = app.tune.scrub.and_then(|tick| curves[2].0.get(tick)) {
        chart.dots.label(ui, chart.at(point), 0, span("●", theme::STRONG));
    }
}

/// With `explained`, a heading and a line of figures are added.
pub fn hold(ui: &mut Ui, app: &App, area: Rect, explained: bool) {
    let (heading, rest) = split_top(area, explained.into());
    let (plot, foot) = split_bottom(rest, explained.into());
    let curve = |measured: &Measured| {
        let point = |(hold, apex)| (measured.seconds(hold).0 * 1000.0, measured.tiles(apex).0);
        measured.heights_by_hold().into_iter().map(point).collect::<Vec<_>>()
    };
    let (own, ghost) = (
        curve(app.measured()),
        app.ghost.as_ref().map(|ghost| curve(&ghost.measured)).unwrap_or_default(),
    );
    let (end, top) =
        own.iter().chain(&ghost).fold((0.0, 0.0), |(end, top), &(t, v)| (t.max(end), v.max(top)));
    let mut chart = Chart::new(plot, 0.0..=end, 0.0..=top, true);
    chart.path(ghost, Pen::GHOST);
    chart.path(own.iter().copied(), Pen::FULL);
    chart.show(ui);
    ui.write(padded(heading), span("height in tiles, by hold in ms", theme::QUIET));
    // Nobody taps for one tick: a quick human press lasts about this long.
    const QUICK_PRESS_MS: f64 = 80.0;
    if let Some((hold, height)) = own.iter().find(|(hold, _)| *hold >= QUICK_PRESS_MS) {
        let share = height / app.measured().tiles(app.measured().full.apex).0 * 100.0;
        let figure = span(format!("{height:.2} tiles, {share:.0}%"), theme::STRONG);
        ui.write(
            padded(foot),
            vec![span(format!("a quick {hold:.0} ms press: "), theme::QUIET), figure],
        );
    }
}

pub fn rates(ui: &mut Ui, app: &App, area: Rect) {
    let (own, area) = (app.measured(), padded(area));
    let window = |window: Window| match window.accepted == window.promised {
        true => span(format!("{:>7}", window.accepted.0), theme::PLAIN),
        false => span(
            format!("{:>7}", format!("{}/{}", window.accepted.0, window.promised.0)),
            theme::WARN,
        ),
    };
    let rates = app.report.rates();
    let usual =
        rates.iter().find(|row| row.rate == own.params.tick).map_or(own.full.apex, |row| row.apex);
    let line = |row: &AtRate| {
        let (is_own, off) = (row.rate == own.params.tick, row.apex / usual - 1.0);
        let style = if is_own { theme::PICKED } else { theme::PLAIN };
        let off_style = if off.abs() > 0.03 { theme::WARN } else { theme::QUIET };
        let (mark, change) =
            if is_own { ("▸", String::new()) } else { (" ", signed_percent(off)) };
        Line::from(vec![
            span(
                format!("{mark}{:>4}{:>7.2}", number(row.rate.0, 1), own.tiles(row.apex).0),
                style,
            ),
            span(format!("{change:>7}"), off_style),
            span(format!("{:>6.2}", row.airtime.0), style),
            window(row.coyote),
            window(row.buffer),
        ])
    };
    let mut lines = vec![span("   Hz height        air s coyote buffer", theme::QUIET).into()];
    lines.extend(rates.iter().map(line));
    lines.push(Line::default());
    let note =
        format!("{}. 4/5 is a window that accepts 4 of its 5 ticks.", app.report.rates_subject());
    lines.extend(wrapped(&note, area.width, theme::QUIET));
    ui.lines(area, lines);
}
