//! The lines round every screen: the header, standing notices, the status and the key hints.

use ratatui::layout::Rect;
use ratatui::text::Line;
use strum::VariantArray;

use super::ui::{Ui, hint, padded, row, span, split_left, split_right, wrapped};
use super::{live, retuning, theme};
use crate::base::text;
use crate::jump::tuning::{Measure, Value, presets};
use crate::ui::tui::action::Action;
use crate::ui::tui::app::{App, Status};
use crate::ui::tui::keymap::{Binding, EVERYWHERE};
use crate::ui::tui::popup::Popup;
use crate::ui::tui::screens::Screen;
use crate::ui::tui::screens::play;

pub fn header(ui: &mut Ui, app: &App, area: Rect) {
    let mut room = area;
    for (index, &screen) in Screen::VARIANTS.iter().enumerate().rev() {
        let is_shown = screen == app.screen;
        let key = match ['¹', '²', '³', '⁴', '⁵', '⁶'].get(index) {
            _ if area.width >= 100 => format!(" {} ", index + 1),
            Some(raised) if !is_shown => raised.to_string(),
            _ => " ".to_owned(),
        };
        let tab = match is_shown {
            true => Line::from(span(format!("{key}{screen} "), theme::PICKED.reversed())),
            false => {
                Line::from(vec![span(key, theme::QUIET), span(format!("{screen} "), theme::PLAIN)])
            }
        };
        let used = ui.write_right(room, tab);
        ui.button(used, Action::Show(screen));
        room.width -= used.width;
    }
    let (setup, game) = (&app.draft.setup, app.measured().tuning.game);
    let path = app
        .retuning
        .folder
        .as_ref()
        .filter(|_| app.retuning.shown().is_some())
        .or(setup.path.as_ref());
    let name = path.map_or_else(|| setup.name(), |path| crate::base::disk::shown(path));
    let unsaved = if app.draft.is_unsaved() { "*" } else { "" };
    let mut line = Line::from(vec![
        span("hangtime  ", theme::PICKED),
        span(
            text::end_of(&text::printable(&name), room.width.saturating_sub(13).into()),
            theme::STRONG,
        ),
        span(unsaved, theme::WARN.bold()),
    ]);
    let facts = [
        Some(Measure::Hertz.show(game.tick.0)),
        game.engine.map(str::to_owned),
        Some(game.integrator.to_string()),
        Some(format!("{} tiles", Measure::TileSize.show(game.tile.0))),
    ];
    for (index, fact) in facts.into_iter().flatten().enumerate() {
        let part = span(format!("{}{fact}", if index == 0 { "  " } else { " · " }), theme::QUIET);
        if line.width() + part.width() > usize::from(padded(room).width) {
            break;
        }
        line.push_span(part);
    }
    ui.write(padded(room), line);
}

/// What stays on every screen until it is dealt with.
pub fn notices(app: &App, width: u16) -> Vec<Line<'static>> {
    const HEADING: &str = " ✗ not reloaded: ";
    let indent = HEADING.chars().count();
    let room = width.saturating_sub(indent as u16 + 1);
    let problem = app.broken_file.iter().flat_map(|problem| wrapped(problem, room, theme::PLAIN));
    let broken = problem.take(3).enumerate().map(|(row, mut line)| {
        let heading = if row == 0 { HEADING } else { "" };
        line.spans.insert(0, span(format!("{heading:indent$}"), theme::BAD.bold()));
        line
    });
    let recovered = app.recovered.iter().map(|_| {
        let mut line = Line::from(span(
            " ! Recovered an unsaved tuning from the last run.  ",
            theme::WARN.bold(),
        ));
        line.extend(hint("R", "restore  ").into_iter().chain(hint("X", "drop")));
        line
    });
    broken.chain(recovered).chain(live::notice(app)).chain(retuning::notice(app)).collect()
}

pub fn foot(ui: &mut Ui, app: &App, area: Rect) {
    let said = status(app);
    if let [mark, message] = said.spans.as_slice()
        && (app.status.is_some() || live::refusal(app).is_some())
        && said.width() > padded(area).width.into()
    {
        // News that needs both rows may have them: it lasts only until the next key.
        let (margin, room) = split_left(padded(area), 2);
        ui.write(margin, mark.clone());
        return ui.lines(room, wrapped(&message.content, room.width, theme::PLAIN));
    }
    ui.write(padded(area), said);
    let line = padded(row(area, 1));
    let (mut room, end) = split_right(line, 14);
    let used = ui.write(end, hint("?", "help  "));
    ui.button(used, Action::Help);
    let used = ui.write_right(end, hint("q", "quit"));
    ui.button(used, Action::Quit);
    for (keys, binding) in hints(app.screen) {
        let hint = hint(keys, binding.hint);
        if hint.width() + 2 > usize::from(room.width) {
            break;
        }
        let used = ui.write(room, hint);
        // A hint for a pair of directions has no one thing to do when clicked.
        if !keys.contains(['↑', '←', ' '])
            && !matches!(binding.keys[0].1, Action::Play(play::Action::Hold(_)))
        {
            ui.button(used, binding.keys[0].1);
        }
        room = split_left(room, used.width + 2).1;
    }
}

/// The hints in order of need. Where a screen takes the arrows, the knob keys show as letters.
fn hints(screen: Screen) -> Vec<(&'static str, &'static Binding)> {
    let is_live = |binding: &Binding| screen.action(binding.keys[0].0) == Some(binding.keys[0].1);
    let (knobs, rest) = EVERYWHERE.split_at(2);
    let groups = if is_live(&knobs[0]) {
        [knobs, screen.keys(), rest]
    } else {
        [screen.keys(), knobs, rest]
    };
    let keys = |binding: &'static Binding| match is_live(binding) {
        true => binding.short(),
        false => binding.shown.rsplit("  ").next().unwrap_or_default(),
    };
    groups
        .into_iter()
        .flatten()
        .filter(|binding| !binding.hint.is_empty())
        .map(|binding| (keys(binding), binding))
        .collect()
}

fn status(app: &App) -> Line<'static> {
    let said = |mark: &str, style, message: &str| {
        Line::from(vec![span(mark, style), span(text::printable(message), theme::PLAIN)])
    };
    match (&app.status, &app.popup) {
        (Some(Status::Done(message)), _) => said("✓ ", theme::GOOD.bold(), message),
        (Some(Status::Problem(message)), _) => said("✗ ", theme::BAD.bold(), message),
        (None, Some(Popup::Presets(index))) => {
            span(presets::FEEL[*index].summary(), theme::PLAIN).into()
        }
        (None, _) => {
            live::refusal(app).map_or_else(|| feel(app), |why| said("✗ ", theme::BAD.bold(), &why))
        }
    }
}

/// Away from Tune the knob panes may be hidden, so the line also carries the knob's value.
fn feel(app: &App) -> Line<'static> {
    let knob = app.knob;
    let mut line = Line::default();
    if app.screen != Screen::Tune {
        let value = knob.show(app.shown_value(knob));
        line.push_span(span(format!("▸ {} {value}  ", knob.label()), theme::PICKED));
    }
    line.push_span(span(knob.feel, theme::PLAIN.italic()));
    if let Some(usual) = knob.usual.as_ref().filter(|_| line.width() < 50) {
        let show = |number: &f64| knob.show(Value::Number(*number));
        line.push_span(span(
            format!("  Usually {} to {}.", show(usual.start()), show(usual.end())),
            theme::QUIET,
        ));
    }
    line
}
