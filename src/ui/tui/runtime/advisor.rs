//! Answers one query about the levels on its own thread. Dropping it cancels the work.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;

use super::Wake;
use crate::game::retune::Players;
use crate::judge::reach::Progress;
use crate::ui::tui::action::Message;
use crate::ui::tui::advice::Query;

pub struct Advisor(Arc<Progress>);

impl Advisor {
    pub fn start(query: Box<Query>, players: Option<Players>, sender: Sender<Wake>) -> Self {
        let progress = Arc::new(Progress::default());
        let advisor = Self(Arc::clone(&progress));
        thread::spawn(move || {
            if let Some(answer) = query.answer(players, &progress) {
                drop(sender.send(Wake::Message(Message::Advice(query, Box::new(answer)))));
            }
        });
        advisor
    }
}

impl Drop for Advisor {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
