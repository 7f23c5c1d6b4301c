//! How the game treats its players: holds, presses that did nothing, and the sink on landing.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::base::text::{counted, significant};
use crate::judge::playtest::{Histogram, Presses};
use crate::ui::tui::app::App;
use crate::ui::tui::view::theme;
use crate::ui::tui::view::ui::{Ui, span, wrapped};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const LABEL_COLUMNS: u16 = 14;

pub fn draw(ui: &mut Ui, app: &App, area: Rect) {
    let Some(verdict) = &app.report.log else { return };
    let mut lines = match &verdict.presses {
        Some(presses) => lines(presses, area.width),
        None => wrapped(
            "Add a jump_held column to see holds, and presses that did nothing.",
            area.width,
            theme::QUIET,
        ),
    };
    if let Some(sink) = verdict.sink {
        lines.push(format!("The body sinks {} px on landing.", significant(sink.0, 2)).into());
    }
    ui.lines(area, lines);
}

fn lines(presses: &Presses, width: u16) -> Vec<Line<'static>> {
    let ticks = u32::from(width.saturating_sub(LABEL_COLUMNS)) / 5 * 5;
    let bars = |label: &str, counts: &Histogram, style: Style| {
        // The last column takes in everything longer.
        let count = |tick| {
            counts
                .range(tick..=if tick == ticks { u32::MAX } else { tick })
                .map(|(_, count)| count)
                .sum::<usize>()
        };
        let most = (1..=ticks).map(count).max().unwrap_or(0);
        let bar = |tick| match count(tick) {
            0 => span("·", theme::FRAME),
            count => span(BARS[(count * BARS.len()).div_ceil(most) - 1], style),
        };
        let heading =
            span(format!("{label:10}{:>3} ", counts.values().sum::<usize>()), theme::PLAIN);
        std::iter::once(heading).chain((1..=ticks).map(bar)).collect::<Line>()
    };
    let scale: String = (1..=ticks / 5).map(|mark| format!("{:>5}", mark * 5)).collect();
    let mut lines = vec![
        bars("held", &presses.holds, theme::LOGGED),
        bars("too late", &presses.late, theme::WARN),
        bars("too early", &presses.early, theme::WARN),
        span(format!("{:>13} {scale}", "by ticks"), theme::QUIET).into(),
    ];
    let (coyote, buffer) = (presses.rescued_by_coyote, presses.rescued_by_buffer);
    if presses.lost() > 0 {
        let rescue = format!(
            "{} lost; a tick more of coyote saves {coyote}, of buffer {buffer}.",
            presses.lost()
        );
        lines.extend(wrapped(&rescue, width, theme::PLAIN));
    }
    if presses.launches_without_press > 0 {
        lines.push(
            span(
                format!("{} had no press.", counted(presses.launches_without_press, "jump")),
                theme::WARN,
            )
            .into(),
        );
    }
    lines
}
