//! The cells to send for a new frame. Over a slow link, cursor moves and colours cost more than the text.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use ratatui::text::Span;

/// A cursor move takes about this many bytes, so a shorter gap is cheaper to write over.
const MOVE_BYTES: u16 = 7;

/// Columns, rows and cells, in the order of reading.
pub fn changes(shown: &Buffer, frame: &Buffer) -> Vec<(u16, u16, Cell)> {
    let mut sent = Vec::<(u16, u16, Cell)>::new();
    for (x, y, cell) in shown.diff(frame) {
        if is_blank(cell) && is_blank(&shown[(x, y)]) && !follows_wide(shown, x, y) {
            continue;
        }
        let gap = sent.last().filter(|last| last.1 == y).map_or(x, |last| last.0 + 1)..x;
        let is_cheap = gap.end - gap.start < MOVE_BYTES
            && gap.clone().all(|x| is_blank(&frame[(x, y)]) && !follows_wide(frame, x, y));
        for x in gap.filter(|_| is_cheap).chain([x]) {
            let cell = &frame[(x, y)];
            // A blank looks the same in any ink, so it takes the one in hand.
            let ink = sent.last().map(|last| &last.2).filter(|ink| is_bare(ink) && is_blank(cell));
            let cell = ink.map_or_else(|| cell.clone(), |ink| ink.clone().set_char(' ').clone());
            sent.push((x, y, cell));
        }
    }
    sent
}

/// Its style shows only in its character.
fn is_bare(cell: &Cell) -> bool {
    cell.bg == Color::Reset && !cell.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED)
}

fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " " && is_bare(cell)
}

fn follows_wide(frame: &Buffer, x: u16, y: u16) -> bool {
    x > 0 && Span::raw(frame[(x - 1, y)].symbol()).width() > 1
}

#[cfg(test)]
mod tests {
    use ratatui::style::Stylize;
    use ratatui::text::Line;

    use super::*;

    fn sent(
        shown: impl Into<Line<'static>>,
        frame: impl Into<Line<'static>>,
    ) -> Vec<(u16, String, Color)> {
        let changes =
            changes(&Buffer::with_lines([shown.into()]), &Buffer::with_lines([frame.into()]));
        changes.into_iter().map(|(x, _, cell)| (x, cell.symbol().to_owned(), cell.fg)).collect()
    }

    #[test]
    fn a_short_gap_is_written_over_in_the_same_ink() {
        let cyan = |x, symbol: &str| (x, symbol.to_owned(), Color::Cyan);
        let frame = vec!["a".cyan(), "  ".into(), "b".cyan()];
        assert_eq!(sent("x  y", frame), [cyan(0, "a"), cyan(1, " "), cyan(2, " "), cyan(3, "b")]);
        assert_eq!(sent("x        y", "a        b").len(), 2);
    }

    #[test]
    fn the_second_half_of_a_wide_character_is_left_alone() {
        let columns: Vec<u16> = sent("x y", "跳b").into_iter().map(|(x, ..)| x).collect();
        assert_eq!(columns, [0, 2]);
    }

    #[test]
    fn a_blank_keeps_no_background_from_its_neighbour() {
        let frame = Buffer::with_lines([Line::from(vec!["a".on_red(), " ".into()])]);
        assert_eq!(changes(&Buffer::with_lines(["xy"]), &frame)[1].2.bg, Color::Reset);
    }
}
