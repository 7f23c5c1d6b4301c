//! Runs one search of a map on its own thread. Dropping it cancels the search.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;

use super::Wake;
use crate::judge::reach::{Progress, Survey, USUAL_BUDGET};
use crate::judge::report::LevelReport;
use crate::ui::tui::action::Message;
use crate::ui::tui::effect::{Search, SearchNews};

pub struct Searcher {
    search: Box<Search>,
    progress: Arc<Progress>,
}

impl Searcher {
    pub fn start(search: Box<Search>, sender: Sender<Wake>) -> Self {
        let searcher = Self { search: search.clone(), progress: Arc::default() };
        let progress = searcher.progress.clone();
        thread::spawn(move || {
            let Search { map, tuning } = &*search;
            if let Some(survey) = Survey::of(map, &tuning.params(), USUAL_BUDGET, &progress) {
                let news = SearchNews::Done(Box::new(LevelReport::new(map, tuning, survey)));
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
