//! The rows that a game has sent, kept in case the user wants them as a file.

use std::sync::{Arc, Mutex, PoisonError};

/// In bytes: about three hours at 60 Hz. Past it, the older half is forgotten.
const MOST_KEPT: usize = 32 << 20;

/// Its clones share one log.
#[derive(Clone, Debug, Default)]
pub struct KeptRows(Arc<Mutex<String>>);

impl KeptRows {
    pub fn add(&self, lines: &str) {
        let mut log = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if log.len() > MOST_KEPT {
            let (older, newer) = log.split_at(log.floor_char_boundary(MOST_KEPT / 2));
            let mut whole_lines = older.lines().rev().skip(1);
            let header = whole_lines.find(|line| line.starts_with(char::is_alphabetic));
            let newer = newer.split_once('\n').map_or("", |(_, rest)| rest);
            *log = format!("{}\n{newer}", header.unwrap_or_default());
        }
        *log += lines;
    }

    pub fn text(&self) -> String {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
