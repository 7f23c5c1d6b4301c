//! The knob panes: one scrolling column, with a heading for each group.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::ui::{Ui, hint, padded, scrolled, span, split_bottom, split_left, split_right};
use super::{live, theme};
use crate::base::text;
use crate::judge::range::{End, Range};
use crate::jump::analysis::Window;
use crate::jump::finding::Severity;
use crate::jump::tuning::{Knob, Measure, Value, knobs};
use crate::ui::tui::action::{Action, Target};
use crate::ui::tui::app::App;
use crate::ui::tui::step::Step;

/// The column's width in a window this wide.
pub fn width(window: u16) -> u16 {
    match window {
        ..76 => 30,
        76..WIDE => 36,
        _ => 40,
    }
}

/// From this width on, every screen has room for the knobs.
pub const WIDE: u16 = 118;

/// Draws the knobs at the left if there is room. Returns what is left.
pub fn beside(ui: &mut Ui, app: &App, area: Rect) -> Rect {
    if area.width < WIDE {
        return area;
    }
    let (column, rest) = split_left(area, width(area.width));
    draw(ui, app, column);
    rest
}

enum Row {
    Heading(&'static str),
    Knob(&'static Knob),
    /// How many knobs are folded away.
    More(usize),
}

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let (shown, mut rows) = (app.knobs(), Vec::new());
    let headed: Vec<_> = shown.iter().map(|&knob| (app.heading(knob), knob)).collect();
    for group in headed.chunk_by(|a, b| a.0 == b.0) {
        rows.push(Row::Heading(group[0].0));
        rows.extend(group.iter().map(|&(_, knob)| Row::Knob(knob)));
    }
    let tuning = &app.measured().tuning;
    let folded = knobs::ALL.iter().filter(|knob| (knob.applies)(tuning) && !shown.contains(knob));
    rows.push(Row::More(folded.count()));
    let picked = rows.iter().position(|row| matches!(row, Row::Knob(knob) if *knob == app.knob));
    // The top border doubles as the first row, and names the group that is cut off there.
    let list = split_bottom(area, 1).0;
    let first = scrolled(picked.unwrap_or(0), rows.len(), list.height);
    let heading = |row: &Row| if let Row::Heading(name) = *row { Some(name) } else { None };
    ui.pane(area, rows[..=first].iter().rev().find_map(heading).unwrap_or_default());
    ui.targets
        .push((area, Target::Wheel(Action::PickKnob(Step::Back), Action::PickKnob(Step::On))));
    for (line, row) in list.rows().zip(&rows[first..]).skip(1) {
        match *row {
            Row::Heading(name) => {
                ui.write(
                    line,
                    span(format!("├{}┤", "─".repeat(usize::from(line.width) - 2)), theme::FRAME),
                );
                ui.write(padded(line), span(format!(" {name} "), theme::STRONG));
            }
            Row::Knob(knob) => knob_row(ui, app, knob, padded(line)),
            Row::More(count) => {
                let words = if count == 0 { "fewer knobs" } else { &format!("{count} more knobs") };
                ui.write(split_left(padded(line), 2).1, hint("M", words));
                ui.button(line, Action::Fold);
            }
        }
    }
    if first > 0 {
        ui.on_top_border(area, span("↑", theme::QUIET));
    }
    let below = rows.iter().skip(first + usize::from(list.height));
    let legend = match below.clone().filter_map(heading).collect::<Vec<_>>() {
        _ if below.clone().count() == 0 && app.retuning.shown().is_some() => {
            "• turned  ? in doubt".to_owned()
        }
        _ if below.count() == 0 => "• set, not a default".to_owned(),
        names if names.is_empty() => "↓ more".to_owned(),
        names => format!("↓ {}", names.join(" ")),
    };
    ui.on_bottom_border(area, span(legend, theme::QUIET));
}

fn knob_row(ui: &mut Ui, app: &App, knob: &'static Knob, area: Rect) {
    let (value, picked) = (app.shown_value(knob), knob == app.knob);
    let is_stated = app.asked_tuning().states(knob);
    let is_in_doubt = app.retuning.facts.doubts.iter().any(|doubt| doubt.is_about(knob));
    let worst =
        app.report.findings.iter().filter(|f| f.knob == Some(knob)).map(|f| f.severity).max();
    let mark = match worst.filter(|&severity| severity > Severity::Note).map(theme::severity) {
        _ if picked => span("▸", theme::PICKED),
        Some((mark, style)) => span(mark, style),
        None => span(" ", theme::PLAIN),
    };
    let is_off =
        value == Value::OFF || knob.off.is_some_and(|(off, _)| value == Value::Number(off));
    let (label_style, value_style) = match (picked, is_off) {
        (true, _) => (theme::PICKED, theme::PICKED),
        (false, true) => (theme::PLAIN, theme::QUIET),
        (false, false) => (theme::PLAIN, if is_stated { theme::STRONG } else { theme::PLAIN }),
    };
    let stated = match is_in_doubt {
        true => span("?", theme::WARN.bold()),
        false => span(if is_stated { "•" } else { " " }, theme::ACCENT),
    };
    let (words, gauge) = split_right(area, area.width.saturating_sub(25).min(12));
    ui.write(
        words,
        vec![mark, live::mark(app, knob).unwrap_or(stated), span(knob.label(), label_style)],
    );
    let shown = ui.write_right(words, span(format!(" {}", steady(knob, value)), value_style));
    ui.button(area, Action::Select(knob));
    if picked {
        ui.button(shown, Action::Type);
    }
    let gauge = padded(gauge);
    let window = [
        (&knobs::COYOTE, app.measured().coyote()),
        (&knobs::BUFFER, app.measured().buffer()),
        (&knobs::WALL_COYOTE, app.measured().wall_coyote()),
    ];
    match (value, window.iter().find(|(timed, _)| *timed == knob)) {
        (_, Some((_, window))) => {
            // Each cell of the track is a tick.
            let tick = app.measured().params.tick.period().0;
            ui.write(gauge, span("─".repeat(gauge.width.into()), theme::FRAME));
            ui.write(gauge, ticks(*window, gauge.width));
            ui.targets.push((gauge, Target::Slider(knob, tick, tick * f64::from(gauge.width))));
        }
        (Value::Number(number), None) => {
            let range = picked.then(|| app.range()).flatten().and_then(|range| range.as_ref().ok());
            slider(ui, knob, (!is_off).then_some(number), range, gauge);
        }
        (Value::Word(word), None) => {
            let dot = |&choice: &&str| {
                if choice == word {
                    span("●", if is_off { theme::QUIET } else { theme::ACCENT })
                } else {
                    span("○", theme::FRAME)
                }
            };
            if knob.choices().len() <= usize::from(gauge.width) {
                ui.write(gauge, knob.choices().iter().map(dot).collect::<Line>());
            }
            ui.targets.push((gauge, Target::Choice(knob)));
        }
    }
}

/// Lengths and times keep two decimals, so that the column does not jitter as they turn.
fn steady(knob: &Knob, value: Value) -> String {
    let shown = knob.show(value);
    match (knob.measure(), shown.split_once(' ')) {
        (Some(Measure::Tiles | Measure::Seconds), Some((digits, unit))) => {
            let two_places = format!("{:.2}", value.number().unwrap_or(0.0));
            format!("{} {unit}", if digits.len() < two_places.len() { &two_places } else { digits })
        }
        _ => shown,
    }
}

/// A box for each tick promised, filled if the timer accepts it.
pub fn ticks(window: Window, room: u16) -> Line<'static> {
    let (accepted, promised) = (window.accepted.0 as usize, window.promised.0 as usize);
    let style = if accepted == promised { theme::GOOD } else { theme::WARN };
    if accepted.max(promised) > usize::from(room) {
        let of = if accepted == promised { String::new() } else { format!("/{promised}") };
        return span(format!("■×{accepted}{of}"), style).into();
    }
    Line::from(vec![
        span("■".repeat(accepted), style),
        span("□".repeat(promised.saturating_sub(accepted)), theme::BAD),
    ])
}

/// The usual range is the heavy part of the track, and the safe one its green part. A knob that is
/// off has no `value`.
fn slider(ui: &mut Ui, knob: &'static Knob, value: Option<f64>, safe: Option<&Range>, area: Rect) {
    let number = value.or(knob.off.map(|(off, _)| off)).unwrap_or_default();
    let (least, most) = (*knob.limits.start(), *knob.limits.end());
    let (low, high) = match &knob.usual {
        Some(usual) => {
            let margin = (usual.end() - usual.start()) * 0.4;
            ((usual.start() - margin).max(least), (usual.end() + margin).min(most))
        }
        None if most <= 1.0 => (least, most),
        // A power of two holds still while the number turns.
        None => {
            let above = if number > 0.0 { (1.25 * number).log2().ceil().exp2() } else { 1.0 };
            (least, above.clamp(least, most))
        }
    };
    let usual = knob.usual.clone().unwrap_or(low..=high);
    // What fails past an end of the safe range must show.
    let limited = |end: &End| end.limit.as_ref().map(|_| end.value);
    let beyond = (high - low) / f64::from(area.width.max(1));
    let low = safe
        .and_then(|safe| limited(&safe.lower))
        .map_or(low, |end| low.min(end - beyond).max(least));
    let high = safe
        .and_then(|safe| limited(&safe.upper))
        .map_or(high, |end| high.max(end + beyond).min(most));
    let last = area.width.saturating_sub(1);
    let place = |number: f64| {
        (((number - low) / (high - low)).clamp(0.0, 1.0) * f64::from(last)).round() as u16
    };
    let end = |end: &End, open: u16| limited(end).map_or(open, place);
    let safe_cells = safe.map(|safe| end(&safe.lower, 0)..=end(&safe.upper, last));
    for index in 0..area.width {
        let (symbol, style) = match &safe_cells {
            _ if index == place(number) && value.is_some() => match safe {
                Some(safe) if !safe.holds(number) => ('●', theme::BAD.bold()),
                _ => ('●', if usual.contains(&number) { theme::ACCENT } else { theme::WARN }),
            },
            Some(cells) if cells.contains(&index) => ('━', theme::GOOD),
            Some(_) => ('·', theme::BAD),
            _ if (place(*usual.start())..=place(*usual.end())).contains(&index) => {
                ('━', theme::FRAME)
            }
            _ => ('─', theme::FRAME),
        };
        ui.put(area.x + index, area.y, symbol, style);
    }
    ui.targets.push((area, Target::Slider(knob, low, high)));
}

/// `+0.25`, or nothing for no change.
pub fn change(now: f64, before: f64) -> String {
    match text::number((now - before).abs(), 2).as_str() {
        "0" => "same".to_owned(),
        _ => format!("{:+.2}", now - before),
    }
}
