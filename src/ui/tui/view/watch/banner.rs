//! The verdict, large enough to read from the other chair, and how fresh the log is.

use chrono::{DateTime, Local};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text::{self, counted, signed_percent};
use crate::judge::follow::Status;
use crate::judge::playtest::{Figures, Outcome, Verdict};
use crate::ui::tui::app::App;
use crate::ui::tui::view::theme;
use crate::ui::tui::view::ui::{Ui, padded, span, split_bottom, split_left, wrapped};

const WORD_COLUMNS: u16 = 36;

const OK: [&str; 3] = ["▄▀▀▄ █ ▄▀", "█  █ █▀▄ ", " ▀▀  ▀  ▀"];
const MISMATCH: [&str; 3] = [
    "█▄ ▄█ █ ▄▀▀ █▄ ▄█ ▄▀▄ ▀█▀ ▄▀▀ █ █",
    "█ ▀ █ █  ▀▄ █ ▀ █ █▀█  █  █   █▀█",
    "▀   ▀ ▀ ▀▀  ▀   ▀ ▀ ▀  ▀   ▀▀ ▀ ▀",
];

pub fn outcome_style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Ok => theme::GOOD.bold(),
        Outcome::Mismatch => theme::BAD.bold(),
        Outcome::NoFullJump => theme::QUIET,
        Outcome::Behind => theme::WARN.bold(),
    }
}

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let name = app.watch.name.as_deref().unwrap_or_default();
    let inside = padded(ui.pane(area, &text::end_of(name, area.width.saturating_sub(46).into())));
    ui.on_top_border(area, freshness(app));
    let (Some(verdict), None) = (&app.report.log, trouble(app)) else {
        return ui
            .lines(inside, wrapped(&trouble(app).unwrap_or_default(), inside.width, theme::PLAIN));
    };
    if inside.height < 3 {
        in_one_line(ui, app, verdict, inside);
    } else {
        in_large(ui, app, verdict, inside);
    }
    footnote(ui, app, verdict, area);
}

fn in_one_line(ui: &mut Ui, app: &App, verdict: &Verdict, inside: Rect) {
    let words = |figures: Figures| {
        format!(
            "{:.2} tiles in {:.2} s",
            app.measured().tiles(figures.height).0,
            figures.apex_time.0
        )
    };
    let mut line = vec![span(format!("{}  ", verdict.outcome), outcome_style(verdict.outcome))];
    match verdict.measured() {
        Some(seen) => line.extend([
            span("log ", theme::QUIET),
            span(words(seen), theme::LOGGED.bold()),
            span(
                format!(" {}", signed_percent(seen.height / verdict.target.height - 1.0)),
                theme::PLAIN,
            ),
        ]),
        None => line.push(span("jump, and hold past the top", theme::PLAIN)),
    }
    line.extend([span("  target ", theme::QUIET), span(words(verdict.target), theme::GOOD)]);
    ui.write(inside, line);
}

fn in_large(ui: &mut Ui, app: &App, verdict: &Verdict, inside: Rect) {
    let style = outcome_style(verdict.outcome);
    let is_roomy = inside.width >= WORD_COLUMNS + 40 && !ui.look.ascii;
    let (word, table) = split_left(inside, if is_roomy { WORD_COLUMNS } else { 18 });
    let letters = match verdict.outcome {
        Outcome::Ok if is_roomy => OK.map(str::to_owned).to_vec(),
        Outcome::Mismatch if is_roomy => MISMATCH.map(str::to_owned).to_vec(),
        outcome => vec![outcome.to_string()],
    };
    ui.empty_state(word, letters.into_iter().map(|row| span(row, style).into()).collect());
    let figures = |label: &str, figures: Option<Figures>, style: Style| {
        let mut line = Line::from(span(format!("{label:7}"), theme::QUIET));
        if let Some(Figures { height, apex_time, airtime }) = figures {
            let air =
                airtime.map(|airtime| format!(", air {:.2} s", airtime.0)).unwrap_or_default();
            line.push_span(span(format!("{:5.2}", app.measured().tiles(height).0), style.bold()));
            line.push_span(span(format!(" tiles in {:.2} s{air}", apex_time.0), style));
        } else {
            line.push_span(span("jump, and hold past the top", theme::PLAIN));
        }
        line
    };
    ui.lines(
        table,
        [
            figures("target", Some(verdict.target), theme::GOOD),
            figures("sim", Some(verdict.simulated), theme::ACCENT),
            figures("log", verdict.measured(), theme::LOGGED),
        ],
    );
}

/// On the bottom border: the verdict for a reader who cannot see the large letters, and one remark.
fn footnote(ui: &mut Ui, app: &App, verdict: &Verdict, area: Rect) {
    let style = outcome_style(verdict.outcome);
    if let Some(seen) = verdict.measured().filter(|_| area.height > 3) {
        let error = signed_percent(seen.height / verdict.target.height - 1.0);
        let said = vec![
            span(format!(" {}", verdict.outcome), style),
            span(format!(" {error} "), theme::PLAIN),
        ];
        ui.write(padded(split_bottom(area, 1).1), said);
    }
    let before = app.watch.before.as_ref().and_then(|before| before.measured());
    if let Some(hint) = app.watch.followed.hint() {
        ui.on_bottom_border(split_left(area, 18).1, span(hint, theme::WARN));
    } else if let Some(before) = before {
        let tiles = |figures: Figures| app.measured().tiles(figures.height).0;
        let since =
            verdict.measured().map(|now| format!(", now {:+.2}", tiles(now) - tiles(before)));
        let said = format!(
            "before the {} {:.2} in {:.2} s{}",
            match app.watch.is_marked() {
                true => "marker",
                false if app.live.is_connected() => "change",
                false => "restart",
            },
            tiles(before),
            before.apex_time.0,
            since.unwrap_or_default()
        );
        ui.on_bottom_border(area, span(said, theme::PLAIN));
    } else if verdict.follows_simulation {
        ui.on_bottom_border(area, span("the engine follows the simulation", theme::QUIET));
    }
}

/// Why there is nothing to judge, and what to do about it.
pub fn trouble(app: &App) -> Option<String> {
    let (name, log) = (app.watch.name.as_deref()?, app.watch.log());
    match &app.watch.followed.status {
        Status::Failed(message) => Some(message.clone()),
        _ if log.reading.rows > 0
            && let Err(error) = log.require_rows() =>
        {
            Some(format!("{name} {error}"))
        }
        _ if !log.flights.is_empty() => None,
        Status::Missing => Some(format!(
            "Waiting for {name} to appear. Start the game; Export (6) has a logger for it."
        )),
        _ if app.live.port.is_some() && !app.live.is_connected() && log.reading.rows == 0 => {
            Some("Start the game. Its jumps appear here as they land.".to_owned())
        }
        _ if app.live.is_connected() && log.reading.rows == 0 => {
            Some("The probe has not found the player yet. Go into a level.".to_owned())
        }
        _ if log.reading.first_skipped.is_some() => {
            log.require_rows().err().map(|error| format!("{name} {error}"))
        }
        _ => (log.reading.rows == 0)
            .then(|| format!("Waiting for rows from {name}. Flush the log after each one.")),
    }
}

/// A time of day rather than an age, so that a quiet log leaves the screen still.
pub fn freshness(app: &App) -> Vec<Span<'static>> {
    let watch = &app.watch;
    let (state, style) = match &watch.followed.status {
        _ if watch.is_paused() => {
            (format!("paused, {} waiting", counted(watch.waiting(), "jump")), theme::WARN.bold())
        }
        Status::Waiting | Status::Missing => ("○ waiting".to_owned(), theme::QUIET),
        Status::Loading(share) => (format!("loading {:.0}%", share * 100.0), theme::ACCENT),
        Status::Live => ("● live".to_owned(), theme::GOOD),
        Status::Stale => ("○ stale".to_owned(), theme::WARN),
        Status::Ended => ("○ ended".to_owned(), theme::QUIET),
        Status::Failed(_) => ("✗ unreadable".to_owned(), theme::BAD),
    };
    let last = watch
        .followed
        .last_row
        .map(|time| DateTime::<Local>::from(time).format(" · last row %H:%M:%S").to_string());
    vec![span(state, style), span(last.unwrap_or_default(), theme::QUIET)]
}
