//! The game's own numbers: the one behind the picked knob, and the diff and moves of the whole patch.

use ratatui::layout::Margin;
use ratatui::style::Style;
use ratatui::text::Line;

use super::theme;
use super::ui::{Ui, hint, span, wrapped};
use crate::base::text;
use crate::game::import::Literal;
use crate::game::retune::Proposal;
use crate::ui::tui::app::App;
use crate::ui::tui::popup::Applying;

const WIDTH: u16 = 78;

/// A literal's value with the sign that its script gives it.
fn signed(literal: &Literal, value: f64) -> String {
    let is_negative = literal.span.source.text[..literal.span.at].ends_with('-');
    text::significant(if is_negative { -value } else { value }, 7)
}

/// The line under the header.
pub fn notice(app: &App) -> Option<Line<'static>> {
    let (session, patch) = (app.retuning.shown()?, app.retuning.patch.as_ref()?);
    let mut line = Line::from(" ");
    let is_unmet = patch.unmet.iter().any(|unmet| unmet.knob == app.knob);
    match patch.number_behind(&session.game, app.knob).filter(|_| !is_unmet) {
        Some((literal, new)) => {
            line.extend(literal.name.map(|_| span(format!("{} ", literal.label()), theme::STRONG)));
            line.push_span(span(signed(literal, literal.value), theme::PLAIN));
            line.extend(new.map(|new| span(format!(" → {}", signed(literal, new)), theme::PICKED)));
            line.push_span(span(
                format!("  {}", text::end_of(&literal.span.shown, 30)),
                theme::QUIET,
            ));
        }
        None if is_unmet => {
            line.push_span(span(
                format!("{} is only previewed: it needs code", app.knob.label()),
                theme::WARN,
            ));
        }
        None => line.push_span(span(
            format!("the game has no number for {}", app.knob.label()),
            theme::QUIET,
        )),
    }
    if !patch.is_empty() {
        line.push_span("  ");
        line.extend(hint(
            "D",
            &format!("see and apply {}", text::counted(patch.count(), "number")),
        ));
    }
    Some(line)
}

fn lines(proposal: &Proposal, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut tell = |sentences: Vec<String>, mark: &str, style: Style| {
        for sentence in sentences {
            lines.extend(wrapped(&format!("{mark} {}", text::printable(&sentence)), width, style));
        }
    };
    tell(Vec::from_iter(proposal.check().err().map(|error| error.to_string())), "✗", theme::BAD);
    tell(proposal.side_effects(), "!", theme::WARN.bold());
    tell(proposal.warnings(), "!", theme::WARN);
    if proposal.count() == 0 {
        lines.push("The game has these numbers already.".into());
    }
    for line in
        proposal.diff().lines().filter(|line| !line.starts_with("--- ") && !line.starts_with(' '))
    {
        let line = line.replace('\t', "  ");
        lines.extend(match line.strip_prefix("+++ ") {
            Some(file) => Some(span(file, theme::STRONG).into()),
            None if line.starts_with('+') => Some(span(line, theme::GOOD).into()),
            None if line.starts_with('-') => Some(span(line, theme::BAD).into()),
            None => None,
        });
    }
    lines.push(Line::default());
    for row in proposal.moves() {
        let style =
            if row.ends_with('%') || row.ends_with("new") { theme::PLAIN } else { theme::QUIET };
        lines.push(span(row, style).into());
    }
    lines
}

pub fn applying(ui: &mut Ui, app: &App, applying: &Applying) {
    let (width, proposal) =
        (WIDTH.min(ui.frame.area.width).saturating_sub(4), app.proposal(applying));
    let lines = match &proposal {
        Some(proposal) => lines(proposal, width),
        None => vec!["Running the scripts with the new numbers…".into()],
    };
    let area = ui.dialog(WIDTH, lines.len() as u16 + 2, "Write this into the game?");
    let inside = area.inner(Margin::new(2, 1));
    let hidden = lines.len().saturating_sub(inside.height.into());
    ui.lines(inside, lines.into_iter().skip(applying.scrolled.min(hidden)));
    let mut keys = Vec::new();
    if let Some(proposal) =
        proposal.filter(|proposal| proposal.check().is_ok() && proposal.count() > 0)
    {
        let has_effects = !proposal.side_effects().is_empty();
        keys.push(("y", if has_effects { "write it all the same" } else { "write it" }, None));
    }
    keys.push(("n", "leave it", None));
    keys.extend((hidden > 0).then_some(("↑↓", "scroll", None)));
    ui.border_keys(area, &keys);
}
