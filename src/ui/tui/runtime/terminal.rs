//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableMouseCapture, EnableMouseCapture, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::changes::changes;

/// Whether our keyboard flags are on the terminal's stack. A panic's hook must know, too.
static REPORTS_RELEASES: AtomicBool = AtomicBool::new(false);

/// Dropping it restores the terminal. Failures to restore are ignored: the terminal may be gone.
pub struct Terminal {
    /// What is on the screen, so that only changes are sent.
    shown: Buffer,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let mut terminal = Self { shown: Buffer::default() };
        terminal.take()?;
        Ok(terminal)
    }

    fn take(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        self.shown = Buffer::default();
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
    }

    pub fn area() -> io::Result<Rect> {
        // Some pseudo-terminals are never given a size.
        let (width, height) =
            Some(terminal::size()?).filter(|&size| size != (0, 0)).unwrap_or((80, 24));
        Ok(Rect::new(0, 0, width, height))
    }

    /// Sends what differs from the last frame, in one write. Returns the bytes sent.
    pub fn show(&mut self, frame: Buffer) -> io::Result<usize> {
        let mut bytes = Vec::new();
        if frame.area != self.shown.area {
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        let changes = changes(&self.shown, &frame);
        if !changes.is_empty() {
            CrosstermBackend::new(&mut bytes)
                .draw(changes.iter().map(|(x, y, cell)| (*x, *y, cell)))?;
        }
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()?;
        self.shown = frame;
        Ok(bytes.len())
    }

    /// Stops the process until the shell brings it back.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore();
            signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
            self.take()?;
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Asks for key releases without waiting for an answer: the first release is the answer.
pub fn report_releases(wanted: bool) {
    if REPORTS_RELEASES.swap(wanted, Ordering::Relaxed) == wanted {
        return;
    }
    let flags = KeyboardEnhancementFlags::all();
    // Windows refuses both, and reports releases anyway.
    let _ = match wanted {
        true => execute!(io::stdout(), PushKeyboardEnhancementFlags(flags)),
        false => execute!(io::stdout(), PopKeyboardEnhancementFlags),
    };
}

/// Does nothing the second time, so that a panic's report is not wiped by the guard.
pub fn restore() {
    // Each screen has its own stack of flags, so this comes before leaving ours.
    report_releases(false);
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Through the terminal, so that it reaches the user's own machine. No answer comes back.
pub fn copy(text: &str) -> io::Result<()> {
    execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
}
