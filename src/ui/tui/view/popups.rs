//! Draws the popups.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::ui::{Ui, item, padded, row, scrolled, span, split_left, split_top, wrapped};
use super::{live, retuning, theme};
use crate::base::{disk, text};
use crate::jump::analysis::Measured;
use crate::jump::finding::Finding;
use crate::jump::tuning::{Edit, presets};
use crate::ui::tui::action::Target;
use crate::ui::tui::app::App;
use crate::ui::tui::keymap::{Binding, EVERYWHERE};
use crate::ui::tui::popup::{Popup, Prompt, Question};

const WIDTH: u16 = 72;

pub fn draw(ui: &mut Ui, app: &App) {
    let width = WIDTH.min(ui.frame.area.width).saturating_sub(4);
    match &app.popup {
        // The preset list takes the place of the knobs, so that its preview can be seen.
        None | Some(Popup::Presets(_) | Popup::Blind(_)) => {}
        Some(Popup::Attach(plan)) => {
            let (title, yes) = match plan {
                Ok(_) => ("Add a probe to the game?", "add it"),
                Err(_) => ("Listen for a game anyway?", "listen"),
            };
            message(ui, title, live::attaching(plan, width), &[("y", yes), ("n", "no")]);
        }
        Some(Popup::Apply(applying)) => retuning::applying(ui, app, applying),
        Some(Popup::Tally(test)) => {
            let keys = [("A", "swap them"), ("esc", "close")];
            message(ui, "Blind test", live::tally(app, test, width), &keys);
        }
        Some(Popup::Help(scrolled)) => help(ui, app, *scrolled),
        Some(Popup::Prompt(prompt)) => self::prompt(ui, app, prompt, width),
        Some(Popup::Explain(finding)) => {
            let fix = finding.fix.as_ref().map(|fix| ("f", fix.summary.as_str()));
            let keys: Vec<_> = fix.into_iter().chain([("esc", "close")]).collect();
            message(ui, finding.code.name, explanation(finding, width), &keys);
        }
        Some(Popup::Quit) => {
            let changes = match app.draft.is_retuned() {
                true => format!("Unsaved changes: {}.", app.changes_since(app.draft.saved())),
                false => "The ledges have unsaved changes.".to_owned(),
            };
            let lines = wrapped(&changes, width, theme::PLAIN).into_iter().take(4).collect();
            message(
                ui,
                "Quit without saving?",
                lines,
                &[("s", "save and quit"), ("y", "quit"), ("n", "stay")],
            );
        }
        Some(Popup::Replace(write)) => {
            let warning = format!(
                "{} exists, and holds something that is not on this screen.",
                disk::shown(&write.path)
            );
            message(
                ui,
                "Replace the file?",
                wrapped(&warning, width, theme::PLAIN),
                &[("y", "replace it"), ("n", "leave it")],
            );
        }
        Some(Popup::Collision(theirs)) => {
            message(
                ui,
                "The file changed on disk",
                collision(app, theirs),
                &[("m", "keep mine"), ("t", "take the file's")],
            );
        }
    }
}

/// A dialog with its keys on the bottom border. Returns where the lines went.
fn message(ui: &mut Ui, title: &str, lines: Vec<Line>, keys: &[(&str, &str)]) -> Rect {
    let area = ui.dialog(WIDTH, lines.len() as u16 + 4, title);
    let roomy = usize::from(area.height) >= lines.len() + 4;
    let inside = area.inner(Margin::new(2, if roomy { 2 } else { 1 }));
    ui.lines(inside, lines);
    ui.border_keys(
        area,
        &keys.iter().map(|&(key, meaning)| (key, meaning, None)).collect::<Vec<_>>(),
    );
    inside
}

fn explanation(finding: &Finding, width: u16) -> Vec<Line<'static>> {
    let mut lines = wrapped(&finding.message, width, theme::STRONG);
    for (heading, text) in [("Cause", finding.code.cause), ("Cure", finding.code.cure)] {
        lines.push(Line::default());
        for (index, mut line) in
            wrapped(text, width.saturating_sub(7), theme::PLAIN).into_iter().enumerate()
        {
            line.spans.insert(
                0,
                span(format!("{:7}", if index == 0 { heading } else { "" }), theme::PICKED),
            );
            lines.push(line);
        }
    }
    lines
}

fn collision(app: &App, theirs: &[Edit]) -> Vec<Line<'static>> {
    let mut lines = vec![
        "Its changes collide with yours. Either choice can be undone.".into(),
        Line::default(),
    ];
    lines.push(span(format!("{:18}{:18}the file's", "", "mine"), theme::QUIET).into());
    lines.extend(theirs.iter().map(|Edit { knob, value }| {
        format!(
            "{:18}{:18}{}",
            knob.label(),
            knob.show(knob.get(app.draft.tuning())),
            knob.show(*value)
        )
        .into()
    }));
    lines
}

/// A prompt's title, and its advice.
fn wording(question: Question, app: &App) -> (String, String) {
    let (title, advice) = match question {
        Question::Value(knob) => {
            let like = knob.measure().map_or_else(
                || format!("one of {}", knob.choices().join(", ")),
                |measure| format!("as in {}", measure.example()),
            );
            let now = knob.show(knob.get(&app.restated_for(knob)));
            return (knob.label(), format!("Now {now}. Type {like}."));
        }
        Question::KnobName => ("Find a knob", "Part of its name will do."),
        Question::LedgeName => ("Add a ledge", "Name a jump that your levels depend on."),
        Question::TuningPath => ("Save the tuning as", "A TOML file."),
        Question::LogPath => {
            ("Watch a log", "The file that your game writes. It need not exist yet.")
        }
        Question::RowsPath => ("Write the game's rows as a log", "A CSV that check --log reads."),
        Question::RunLogPath => ("Write this run as a log", "A CSV that watch reads."),
        Question::RunInputsPath => {
            ("Write this run's inputs", "A script that trace --inputs replays.")
        }
        Question::MapPath => {
            ("Open a map", "Text, Tiled or LDtk. It is read again when it changes.")
        }
        Question::ExportPath => ("Write the export", "It asks before replacing a file."),
        Question::LinkedExportPath => {
            ("Link the export", "Saves now, and writes this file on every save.")
        }
        Question::LinkedScriptPath => (
            "Link a script of yours",
            "Saves now, and rewrites the script's jump numbers on every save.",
        ),
        Question::EngineCommand => (
            "Run the game's code in its engine?",
            "It runs in a scratch copy, which is no sandbox, and the figures are saved in the game's \
             tuning. Type what starts the engine, or nothing to try its usual names.",
        ),
        Question::UnlinkedPath => ("Unlink a file", "Saves now. The file stays as it is."),
    };
    (title.to_owned(), advice.to_owned())
}

fn prompt(ui: &mut Ui, app: &App, prompt: &Prompt, width: u16) {
    let (title, advice) = wording(prompt.question, app);
    let mut lines = vec![Line::default()];
    lines.extend(match &prompt.problem {
        Some(problem) => wrapped(problem, width, theme::BAD),
        None => wrapped(&advice, width, theme::QUIET),
    });
    let inside = message(ui, &title, lines, &[("enter", "accept"), ("esc", "cancel")]);
    let (mark, field) = split_left(row(inside, 0), 2);
    ui.write(mark, span("›", theme::PICKED));
    let hidden = prompt.input.visual_scroll(usize::from(field.width.saturating_sub(1)));
    ui.write(
        field,
        span(
            text::printable(prompt.input.value()).chars().skip(hidden).collect::<String>(),
            theme::STRONG,
        ),
    );
    let cursor = split_left(field, prompt.input.visual_cursor().saturating_sub(hidden) as u16).1;
    ui.frame.set_style(split_left(cursor, 1).0, theme::PLAIN.reversed());
}

fn help(ui: &mut Ui, app: &App, scrolled: usize) {
    const COLUMN: u16 = 39;
    let section = |title: String, bindings: &[Binding]| {
        let keys =
            bindings.iter().map(|binding| binding.shown.chars().count()).max().unwrap_or(0).min(9);
        let line = |binding: &Binding| {
            Line::from(vec![
                span(format!("{:keys$} ", binding.shown), theme::PICKED),
                span(binding.help, theme::PLAIN),
            ])
        };
        std::iter::once(span(title, theme::STRONG).into())
            .chain(bindings.iter().map(line))
            .collect::<Vec<Line>>()
    };
    let mut left = section("Everywhere".to_owned(), EVERYWHERE);
    let mut right = section(format!("On {}", app.screen), app.screen.keys());
    right.extend([Line::default(), span("Mouse", theme::STRONG).into()]);
    right.extend(wrapped(
        "Click a knob, tab or hint. Drag a slider. The wheel walks lists and ticks.",
        COLUMN - 3,
        theme::PLAIN,
    ));
    if ui.frame.area.width < 2 * COLUMN + 2 {
        left.push(Line::default());
        left.append(&mut right);
    }
    let (columns, rows) = (if right.is_empty() { 1 } else { 2 }, left.len().max(right.len()));
    let room = ui.frame.area.width.saturating_sub(2) / columns;
    let area = ui.dialog(room.min(COLUMN + 6) * columns + 2, rows as u16 + 2, "Help: keys");
    let inside = area.inner(Margin::new(1, 1));
    let hidden = rows.saturating_sub(inside.height.into());
    let (first, second) = split_left(inside, inside.width / columns);
    ui.lines(split_left(first, 1).1, left.into_iter().skip(scrolled.min(hidden)));
    ui.lines(padded(second), right.into_iter().skip(scrolled.min(hidden)));
    let keys = [("↑↓", "scroll", None), ("esc", "close", None)];
    ui.border_keys(area, &keys[usize::from(hidden == 0)..]);
}

pub fn presets(ui: &mut Ui, picked: usize, area: Rect) {
    let inside = ui.pane(area, "Presets");
    ui.on_top_border(area, span("tiles", theme::QUIET));
    let first = scrolled(picked, presets::FEEL.len(), inside.height);
    for (line, (index, preset)) in inside.rows().zip(presets::FEEL.iter().enumerate().skip(first)) {
        ui.write(line, item(preset.name, index == picked));
        if let Ok(m) = preset.tuning().map(|tuning| Measured::of(&tuning)) {
            ui.write_right(
                padded(line),
                span(format!("{:.2}", m.tiles(m.full.apex).0), theme::QUIET),
            );
        }
        ui.targets.push((line, Target::Row(index)));
    }
    let below = padded(split_top(inside, presets::FEEL.len() as u16 + 1).1);
    let notes = presets::FEEL[picked].notes().collect::<Vec<_>>().join(" ");
    ui.lines(below, wrapped(&notes, below.width, theme::QUIET));
    ui.border_keys(area, &[("enter", "take", None), ("b", "pin", None), ("esc", "back", None)]);
}
