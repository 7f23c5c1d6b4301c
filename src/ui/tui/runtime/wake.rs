//! What reaches the loop from other threads.

use crate::ui::tui::action::Message;

pub enum Wake {
    Message(Message),
    Resized,
    InputClosed,
}
