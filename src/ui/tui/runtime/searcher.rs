//! Runs one search of a map on its own thread. Dropping it cancels the search.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;

use super::Wake;
use crate::game::retune::{Kit, Players};
use crate::judge::reach::{Progress, USUAL_BUDGET};
use crate::judge::report::LevelReport;
use crate::ui::tui::action::Message;
use crate::ui::tui::effect::{Search, SearchNews};

pub struct Searcher {
    search: Box<Search>,
    progress: Arc<Progress>,
}

impl Searcher {
    pub fn start(search: Box<Search>, players: Option<Players>, sender: Sender<Wake>) -> Self {
        let searcher = Self { search: search.clone(), progress: Arc::default() };
        let progress = searcher.progress.clone();
        thread::spawn(move || {
            let Search { map, tuning } = &*search;
            let kit = Kit::for_level(map, tuning, players.as_ref());
            if let Some(report) = LevelReport::search(map, &kit, USUAL_BUDGET, &progress) {
                let news = SearchNews::Done(Box::new(report));
                drop(sender.send(Wake::Message(Message::Search(search, news))));
            }
        });
        searcher
    }

    pub fn progress(&self) -> Message {
        Message::Search(self.search.clone(), SearchNews::Reached(self.progress.surfaces()))
    }
}

impl Drop for Searcher {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
