//! Two lines on the Tune screen: how the levels stand, and how far the picked knob can turn.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::ui::{Ui, hint, padded, row, span, split_right};
use super::{levels, theme};
use crate::base::text::counted;
use crate::judge::range::{Limit, Range};
use crate::judge::report::tally;
use crate::ui::tui::action::Action;
use crate::ui::tui::app::App;
use crate::ui::tui::screens::Screen;
use crate::ui::tui::step::Step;

/// They stay the same from knob to knob, so that nothing above them moves.
pub fn rows(app: &App) -> u16 {
    match app.own_levels().next() {
        Some(_) => 2,
        None => (!app.draft.ledges().is_empty()).into(),
    }
}

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    if area.height > 1 {
        let line = padded(row(area, 0));
        ui.write(line, state(app));
        ui.button(line, Action::Show(Screen::Level));
    }
    if area.height > 0 && app.has_a_range() {
        range(ui, app, padded(row(area, usize::from(area.height) - 1)));
    }
}

fn state(app: &App) -> Line<'static> {
    let (tuning, all) = (app.shown_tuning(), app.own_levels().count());
    let reports: Vec<_> =
        app.own_levels().filter_map(|(_, level)| level.report_of(&tuning)).collect();
    let is_comparing = app.advice.keeping.is_none();
    let (worst, text) = tally(&reports);
    let (mark, style) = worst.map_or(("✓", theme::GOOD), theme::severity);
    let mut line = Line::from(span(format!("{}  ", counted(all, "level")), theme::QUIET));
    if reports.len() == all && !is_comparing {
        line.push_span(span(format!("{mark} {text}"), style));
        let first =
            app.broken_level().filter(|_| all > 1).map(|(name, _)| levels::short_name(app, name));
        line.extend(first.map(|name| span(format!("  the warning is for {name}"), theme::QUIET)));
        return line;
    }
    match app.broken_routes() {
        Some(0) => line.push_span(span("✓ known routes still land  ", theme::GOOD)),
        Some(count) => {
            let text = format!("! a known route breaks in {}  ", counted(count, "level"));
            line.push_span(span(text, theme::WARN));
        }
        None => {}
    }
    let to_go = match all - reports.len() {
        0 => "comparing…".to_owned(),
        count => format!("searching, {count} to go…"),
    };
    line.push_span(span(to_go, theme::QUIET));
    line
}

fn range(ui: &mut Ui, app: &App, area: Rect) {
    let label = span(format!("{}  ", app.knob.label()), theme::QUIET);
    let (ends, verdict) = match app.range() {
        None => (Vec::new(), span("finding how far it can go…", theme::QUIET)),
        Some(Err(limit)) => (vec![(Step::Back, limit)], span("cannot mend this alone", theme::BAD)),
        Some(Ok(range)) => {
            let is_inside = app.shown_value(app.knob).number().is_some_and(|now| range.holds(now));
            let ends = [(Step::Back, &range.lower), (Step::On, &range.upper)].into_iter();
            let ends = ends.filter_map(|(step, end)| Some((step, end.limit.as_ref()?)));
            let style = if is_inside { theme::GOOD } else { theme::BAD.bold() };
            (ends.collect(), span(format!("safe: {}", range.span()), style))
        }
    };
    let used = ui.write(area, vec![label, verdict]);
    let mut rest = split_right(area, area.width.saturating_sub(used.width)).1;
    // With little room, the level's name says most.
    let width = |detail| {
        ends.iter().map(|&(step, limit)| end(app, step, limit, detail).width()).sum::<usize>()
    };
    let is_roomy = width(true) <= rest.width.into();
    for &(step, limit) in &ends {
        let used = ui.write(rest, end(app, step, limit, is_roomy));
        ui.button(used, Action::RangeEnd(step));
        rest = split_right(rest, rest.width.saturating_sub(used.width)).1;
    }
    let fineness = app.range().and_then(|range| range.as_ref().ok()).map(Range::fineness);
    if let Some(text) = fineness.filter(|text| text.len() + 2 <= rest.width.into()) {
        ui.write_right(rest, span(text, theme::FRAME));
    }
}

fn end(app: &App, step: Step, limit: &Limit, with_detail: bool) -> Line<'static> {
    let level = limit.level.as_ref().filter(|_| app.levels.rows.len() > 1);
    let text = match level.map(|name| levels::short_name(app, name)) {
        Some(name) if with_detail => format!("{name}, {}", limit.loss.in_short()),
        Some(name) => name,
        None => limit.loss.in_short(),
    };
    let key = hint(if step == Step::On { ")" } else { "(" }, &text);
    [Span::raw("  ")].into_iter().chain(key).collect()
}
