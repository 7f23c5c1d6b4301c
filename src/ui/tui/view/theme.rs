//! What each colour means, and the fallbacks for terminals with no colour or no braille.
//!
//! Only the terminal's own named colours are used, so that its theme, dark or light, is kept.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

use crate::jump::finding::Severity;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
/// Secondary text.
pub const QUIET: Style = Style::new().dim();
/// Borders, grids and tracks: nothing that has to be read.
pub const FRAME: Style = Style::new().fg(Color::DarkGray);
/// The simulation, the selection and keys.
pub const ACCENT: Style = Style::new().fg(Color::Cyan);
pub const PICKED: Style = ACCENT.bold();
pub const TAP: Style = Style::new().fg(Color::Magenta);
/// What a real engine did.
pub const LOGGED: Style = Style::new().fg(Color::LightBlue);
pub const GOOD: Style = Style::new().fg(Color::Green);
pub const WARN: Style = Style::new().fg(Color::Yellow);
pub const BAD: Style = Style::new().fg(Color::Red);

/// A mark and a colour, so that colour is never the only signal.
pub fn severity(severity: Severity) -> (&'static str, Style) {
    match severity {
        Severity::Error => ("✗", BAD.bold()),
        Severity::Warning => ("!", WARN.bold()),
        Severity::Note => ("·", QUIET),
    }
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub ascii: bool,
    pub no_color: bool,
}

/// Each row is an ASCII character, then the symbols that it stands in for.
const STAND_INS: &[&str] = &[
    "-─╌–▔▃",
    "=━▀▄⏎",
    "|│┊▏┃",
    "+╭╮╰╯├┤┬┴┼✓┏",
    "#■█▓▒▅▆▇",
    ".·□○░…",
    "o●◆◇",
    "*•",
    ">▸→›▶",
    "<←‹◀",
    "^↑▲△",
    "v↓▼▾",
    "x×✗",
    "1¹",
    "2²",
    "3³",
    "4⁴",
    "5⁵",
    "6⁶",
    "OÖ",
    "/◢",
    "\\◣",
    "~≈±",
    "_▁▂",
];

impl Look {
    /// The last pass over a frame. It also keeps control characters off the terminal.
    pub fn finish(self, frame: &mut Buffer) {
        for cell in &mut frame.content {
            let first = cell.symbol().chars().next().unwrap_or(' ');
            if cell.symbol().contains(char::is_control) {
                cell.set_char('?');
            } else if self.ascii && !first.is_ascii() {
                let row = STAND_INS.iter().find(|row| row.contains(first));
                cell.set_char(row.and_then(|row| row.chars().next()).unwrap_or('?'));
            }
            if self.no_color {
                if cell.fg == Color::DarkGray {
                    cell.modifier |= Modifier::DIM;
                }
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
        }
    }
}
