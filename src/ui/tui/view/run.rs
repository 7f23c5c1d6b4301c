//! The run view: starting, stopping and turning, and the standing jump beside the running one.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::chart::Chart;
use super::dots::Pen;
use super::grid::Grid;
use super::theme;
use super::ui::{Ui, hint, padded, span, split_bottom, split_top};
use crate::jump::analysis::Measured;
use crate::jump::analysis::run::{Gait, Ramp};
use crate::jump::sim::{Arc, Hold};
use crate::ui::tui::app::App;

/// With this many rows, both pictures show at once.
const ROWS_FOR_BOTH: u16 = 20;
/// Each change is drawn for at least this many ticks, and a little past its end.
const FEWEST_TICKS: usize = 6;

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    if area.height >= ROWS_FOR_BOTH {
        let (upper, lower) = split_bottom(area, area.height * 2 / 5);
        speeds(ui, app.measured(), upper);
        jumps(ui, app, lower);
    } else if app.tune.shows_jumps {
        jumps(ui, app, area);
        ui.write_right(padded(area), hint("[ ]", "speeds"));
    } else {
        speeds(ui, app.measured(), area);
        ui.write_right(padded(area), hint("[ ]", "jumps"));
    }
}

fn pen(gait: Gait) -> Pen {
    match gait {
        Gait::Ground => Pen::FULL,
        Gait::Air => Pen::TAP,
        Gait::Sprint => Pen::GHOST,
    }
}

/// The three changes one after another, over a table of what each takes.
fn speeds(ui: &mut Ui, measured: &Measured, area: Rect) {
    let params = &measured.params;
    let gaits: Vec<(Gait, [Ramp; 3])> =
        Gait::all_in(params).into_iter().map(|gait| (gait, gait.ramps(params))).collect();
    let (heading, rest) = split_top(area, 1);
    let (plot, table) = split_bottom(rest, gaits.len() as u16 + 1);
    ui.write(padded(heading), span("tiles/s, over seconds", theme::QUIET));

    let lengths = [0, 1, 2].map(|change| {
        let longest = gaits.iter().map(|(_, ramps)| ramps[change].speeds.len()).max();
        longest.unwrap_or_default().max(FEWEST_TICKS) * 5 / 4
    });
    let fastest = (params.run.fastest() / params.tile).0;
    let end = params.dt.0 * lengths.iter().sum::<usize>() as f64;
    let mut chart = Chart::new(plot, 0.0..=end, -fastest..=fastest, true);
    for (gait, ramps) in gaits.iter().rev() {
        let mut start = 0;
        for (ramp, length) in ramps.iter().zip(lengths) {
            let point = |tick: usize| {
                let speed = ramp.speeds[tick.min(ramp.speeds.len() - 1)];
                (params.dt.0 * (start + tick) as f64, (speed / params.tile).0)
            };
            chart.path((0..length).map(point), pen(*gait));
            start += length;
        }
    }
    chart.show(ui);

    let header = format!("{:9}{:>10}{:>10}{:>10}", "s, tiles", "start", "stop", "turn");
    let mut lines = vec![Line::from(span(header, theme::QUIET))];
    for (gait, ramps) in &gaits {
        let mut line = vec![pen(*gait).sample(ui), span(format!(" {gait:6}"), theme::QUIET)];
        for ramp in ramps {
            let figures = ramp.taken.map_or("never".to_owned(), |(ticks, far)| {
                format!("{:.2} {:.2}", measured.seconds(ticks).0, measured.tiles(far).0)
            });
            line.push(span(format!("{figures:>10}"), theme::STRONG));
        }
        lines.push(line.into());
    }
    ui.lines(padded(table), lines);
}

fn jumps(ui: &mut Ui, app: &App, area: Rect) {
    let (measured, params) = (app.measured(), &app.measured().params);
    let jumps = [
        ("standing", Arc::from_rest(params), Pen::TAP),
        ("running", Arc::fly(params, Hold::Full), Pen::FULL),
    ];
    let (plot, legend) = split_bottom(area, jumps.len() as u16);
    let mut grid = Grid::ruled(plot, app.tune.extent);
    for ((name, arc, pen), row) in jumps.iter().zip(padded(legend).rows()) {
        grid.arc(&arc.0, params, *pen);
        let flight = arc.flight();
        let figure = |length| span(format!("{:6.2}", measured.tiles(length).0), theme::STRONG);
        let parts = vec![
            pen.sample(ui),
            span(format!(" {name:8}"), theme::QUIET),
            figure(flight.apex),
            span(" up", theme::QUIET),
            figure(flight.distance),
            span(" far", theme::QUIET),
        ];
        ui.write(row, parts);
    }
    grid.show(ui);
}
