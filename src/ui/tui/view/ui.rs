//! The surface that every pane draws on, and the few shapes that they share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::theme::{self, Look};
use crate::ui::tui::action::{Action, Target};

pub struct Ui {
    pub frame: Buffer,
    pub look: Look,
    /// What the mouse can hit; later ones lie on top.
    pub targets: Vec<(Rect, Target)>,
    /// Something in the frame moves by itself.
    pub is_moving: bool,
}

pub fn span(text: impl Into<String>, style: Style) -> Span<'static> {
    Span::styled(text.into(), style)
}

/// A key and what it does.
pub fn hint(key: &str, meaning: &str) -> Line<'static> {
    Line::from(vec![span(key, theme::PICKED), span(format!(" {meaning}"), theme::QUIET)])
}

/// An entry of a list, marked if it is the picked one.
pub fn item(text: &str, is_picked: bool) -> Span<'static> {
    if is_picked {
        span(format!("▸ {text}"), theme::PICKED)
    } else {
        span(format!("  {text}"), theme::PLAIN)
    }
}

/// One row of `area`; empty if it has no such row.
pub fn row(area: Rect, index: usize) -> Rect {
    area.rows().nth(index).unwrap_or(Rect { height: 0, ..area })
}

/// The first `rows` of `area`, and the rest.
pub fn split_top(area: Rect, rows: u16) -> (Rect, Rect) {
    let height = rows.min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

/// All but the last `rows` of `area`, and those.
pub fn split_bottom(area: Rect, rows: u16) -> (Rect, Rect) {
    split_top(area, area.height.saturating_sub(rows))
}

pub fn split_left(area: Rect, columns: u16) -> (Rect, Rect) {
    let width = columns.min(area.width);
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

pub fn split_right(area: Rect, columns: u16) -> (Rect, Rect) {
    split_left(area, area.width.saturating_sub(columns))
}

/// With a column of air at each side.
pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// The first of `count` rows to show in `height`, keeping `picked` near the middle.
pub fn scrolled(picked: usize, count: usize, height: u16) -> usize {
    picked.saturating_sub(usize::from(height) / 2).min(count.saturating_sub(height.into()))
}

pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    textwrap::wrap(text, usize::from(width.max(1)))
        .into_iter()
        .map(|line| span(line, style).into())
        .collect()
}

impl Ui {
    /// Writes on the first row of `area`, with an ellipsis if it does not fit. Returns the part used.
    pub fn write<'a>(&mut self, area: Rect, line: impl Into<Line<'a>>) -> Rect {
        let (line, area) = (line.into(), row(area, 0).intersection(self.frame.area));
        if area.is_empty() {
            return Rect { width: 0, ..area };
        }
        let mut x = area.x;
        for part in &line.spans {
            // Starting from nothing keeps a border's or a grid's colour out of the text.
            let style = Style::reset().patch(line.style).patch(part.style);
            x = self
                .frame
                .set_stringn(x, area.y, &part.content, usize::from(area.right() - x), style)
                .0;
        }
        if line.width() > usize::from(area.width) {
            self.frame[(area.right() - 1, area.y)].set_char('…');
        }
        Rect { width: x - area.x, ..area }
    }

    pub fn write_right<'a>(&mut self, area: Rect, line: impl Into<Line<'a>>) -> Rect {
        let line = line.into();
        self.write(split_right(area, line.width() as u16).1, line)
    }

    pub fn write_centred<'a>(&mut self, area: Rect, line: impl Into<Line<'a>>) -> Rect {
        let line = line.into();
        self.write(split_left(area, area.width.saturating_sub(line.width() as u16) / 2).1, line)
    }

    pub fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
        for (row, line) in area.rows().zip(lines) {
            self.write(row, line);
        }
    }

    pub fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.frame.cell_mut((x, y)) {
            cell.set_char(symbol).set_style(Style::reset().patch(style));
        }
    }

    /// Draws a titled border and returns its inside.
    pub fn pane(&mut self, area: Rect, title: &str) -> Rect {
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(theme::FRAME)
            .render(area, &mut self.frame);
        if !title.is_empty() {
            self.write(
                padded(area),
                span(format!(" {} ", crate::base::text::printable(title)), theme::STRONG),
            );
        }
        area.inner(Margin::new(1, 1))
    }

    /// A pane whose title is a row of views to choose from. Returns its inside.
    pub fn tabbed_pane<T: Copy + PartialEq + ToString>(
        &mut self,
        area: Rect,
        views: &[T],
        shown: T,
        show: impl Fn(T) -> Action,
    ) -> Rect {
        let (inside, mut tabs) = (self.pane(area, ""), padded(area));
        for &view in views {
            let style = if view == shown { theme::PICKED.underlined() } else { theme::QUIET };
            let used =
                self.write(tabs, vec![" ".into(), span(view.to_string(), style), " ".into()]);
            self.button(used, show(view));
            tabs = split_left(tabs, used.width.saturating_sub(1)).1;
        }
        split_right(inside, 1).0
    }

    /// A pane for a chart, which names the chart's units. Returns its inside.
    pub fn chart_pane(&mut self, area: Rect, title: &str, units: &str) -> Rect {
        let inside = self.pane(area, title);
        self.on_top_border(area, span(units, theme::QUIET));
        split_right(inside, 1).0
    }

    /// A pane in the middle of the screen, over whatever is there.
    pub fn dialog(&mut self, width: u16, height: u16, title: &str) -> Rect {
        let screen = self.frame.area;
        let (width, height) = (width.min(screen.width), height.min(screen.height));
        let area =
            Rect::new((screen.width - width) / 2, (screen.height - height) / 2, width, height);
        Clear.render(area, &mut self.frame);
        self.pane(area, title);
        area
    }

    /// Writes at the right end of a pane's top border.
    pub fn on_top_border<'a>(&mut self, pane: Rect, line: impl Into<Line<'a>>) -> Rect {
        let mut line = line.into();
        line.spans.insert(0, " ".into());
        line.push_span(" ");
        self.write_right(padded(pane), line)
    }

    pub fn on_bottom_border<'a>(&mut self, pane: Rect, line: impl Into<Line<'a>>) -> Rect {
        self.on_top_border(split_bottom(pane, 1).1, line)
    }

    /// Key hints on a pane's bottom border, each a button if it has an action.
    pub fn border_keys(&mut self, pane: Rect, keys: &[(&str, &str, Option<Action>)]) {
        let mut room = pane;
        for &(key, meaning, action) in keys.iter().rev() {
            let used = self.on_bottom_border(room, hint(key, meaning));
            self.targets.extend(action.map(|action| (used, Target::Button(action))));
            room.width = room.width.saturating_sub(used.width);
        }
    }

    pub fn button(&mut self, area: Rect, action: Action) {
        self.targets.push((area, Target::Button(action)));
    }

    /// Says what to do on a screen that has nothing to show yet.
    pub fn empty_state(&mut self, area: Rect, lines: Vec<Line>) {
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let area = split_top(area, area.height.saturating_sub(lines.len() as u16) / 2).1;
        self.lines(split_left(area, area.width.saturating_sub(width) / 2).1, lines);
    }
}
