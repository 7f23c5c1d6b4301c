//! Target, simulated and compared figures side by side, and the constants for the engine.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::knobs::{change, ticks};
use super::theme;
use super::ui::{Ui, padded, span, split_top};
use crate::base::text::significant;
use crate::jump::analysis::Measured;
use crate::ui::tui::app::App;

type Figure = fn(&Measured) -> f64;

const FIGURES: [(&str, Figure); 5] = [
    ("height", |measured| measured.tiles(measured.full.apex).0),
    ("apex, s", |measured| measured.seconds(measured.full.apex_tick).0),
    ("air, s", |measured| measured.seconds(measured.full.airtime).0),
    ("distance", |measured| measured.tiles(measured.full.distance).0),
    ("tap", |measured| measured.tiles(measured.tap.apex).0),
];

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let (upper, lower) = split_top(area, FIGURES.len() as u16 + 3);
    let inside = padded(ui.pane(upper, "Figures"));
    ui.on_top_border(upper, span("tiles", theme::QUIET));
    ui.lines(inside, table(app));
    let inside = padded(ui.pane(lower, "Engine"));
    ui.on_top_border(lower, span(format!("y {}", app.measured().tuning.game.y_axis), theme::QUIET));
    ui.lines(inside, constants(app.measured(), inside.width));
}

fn table(app: &App) -> Vec<Line<'static>> {
    let measured = app.measured();
    let targets = measured
        .targets()
        .map(|targets| vec![targets.height.0, targets.apex_time.0])
        .unwrap_or_default();
    // The last column is the log's if there is one, and otherwise the change since the ghost.
    let seen = app.report.log.as_ref().and_then(|verdict| verdict.measured());
    let (versus, style, others): (_, _, Vec<String>) = match (seen, &app.ghost) {
        (Some(seen), _) => {
            let figures = [measured.tiles(seen.height).0, seen.apex_time.0]
                .into_iter()
                .chain(seen.airtime.map(|time| time.0));
            ("log", theme::LOGGED.bold(), figures.map(|figure| format!("{figure:.2}")).collect())
        }
        (None, Some(ghost)) => (
            "change",
            theme::PLAIN,
            FIGURES
                .iter()
                .map(|(_, figure)| change(figure(measured), figure(&ghost.measured)))
                .collect(),
        ),
        (None, None) => ("", theme::PLAIN, Vec::new()),
    };
    let heading =
        span(format!("{:8}{:>7}{:>7}{versus:>8}", "", "target", "sim"), theme::QUIET).into();
    let row = |(index, (label, figure)): (usize, &(&str, Figure))| {
        let target = targets.get(index).map(|target| format!("{target:.2}")).unwrap_or_default();
        Line::from(vec![
            span(format!("{label:8}"), theme::PLAIN),
            span(format!("{target:>7}"), theme::GOOD),
            span(format!("{:>7.2}", figure(measured)), theme::PICKED),
            span(format!("{:>8}", others.get(index).map_or("", String::as_str)), style),
        ])
    };
    std::iter::once(heading).chain(FIGURES.iter().enumerate().map(row)).collect()
}

fn constants(measured: &Measured, width: u16) -> Vec<Line<'static>> {
    let (jump, up) = (&measured.params.jump, measured.tuning.game.y_axis.sign());
    let row = |label: &str, value: f64, unit: &str| {
        Line::from(vec![
            span(format!("{label:13}"), theme::PLAIN),
            span(format!("{:>9}", significant(value, 6)), theme::STRONG),
            span(format!(" {unit}"), theme::QUIET),
        ])
    };
    let window = |label: &str, window| {
        let mut line = Line::from(span(format!("{label:8}"), theme::PLAIN));
        line.extend(ticks(window, width.saturating_sub(18)));
        line.push_span(span(format!(" {}", window.accepted), theme::QUIET));
        line
    };
    vec![
        row("launch", jump.speed.0 * up, "px/s"),
        row("rise gravity", -jump.rise_gravity.0 * up, "px/s²"),
        row("fall gravity", -jump.fall_gravity.0 * up, "px/s²"),
        row("landing", -measured.landing_speed().0 * up, "px/s"),
        row("fall a tick", measured.fall_per_tick().0, "px"),
        row("apex on tick", measured.full.apex_tick.0.into(), ""),
        row("lands on tick", measured.full.airtime.0.into(), ""),
        window("coyote", measured.coyote()),
        window("buffer", measured.buffer()),
    ]
}

/// The constants in one line, for a window with no room for their pane.
pub fn constants_line(measured: &Measured) -> Line<'static> {
    let jump = &measured.params.jump;
    let (rise, fall) = (significant(jump.rise_gravity.0, 4), significant(jump.fall_gravity.0, 4));
    Line::from(vec![
        span("gravity ", theme::QUIET),
        span(format!("{rise} / {fall}"), theme::PLAIN),
        span("  launch ", theme::QUIET),
        span(significant(jump.speed.0 * measured.tuning.game.y_axis.sign(), 4), theme::PLAIN),
    ])
}
