//! The slow half of retuning, on a thread: confirming patches, and reading scripts that have changed.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::game::{Game, Opening};
use super::patch::Patch;

/// How often the scripts are looked at. It is also how long a knob must rest to be confirmed.
const POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub enum News {
    /// The game's numbers are not known, and none may be sent to it: why, or `None` while it is being read.
    Unread(Option<String>),
    Read(Arc<Game>),
    Confirmed(Arc<Game>, Box<Patch>),
}

/// Stops when dropped.
pub struct Watcher(Sender<(Arc<Game>, Arc<Patch>)>);

impl Watcher {
    /// Reads the game first, unless it is given. `report` is called on another thread.
    pub fn start(
        opening: Opening,
        game: Option<Arc<Game>>,
        report: impl FnMut(News) + Send + 'static,
    ) -> Self {
        let (sender, patches) = mpsc::channel();
        thread::spawn(move || watch(&opening, game, &patches, report));
        Self(sender)
    }

    /// Of those that queue up, only the newest is confirmed.
    pub fn confirm(&self, game: &Arc<Game>, patch: &Arc<Patch>) {
        let _ = self.0.send((Arc::clone(game), Arc::clone(patch)));
    }
}

fn watch(
    opening: &Opening,
    mut game: Option<Arc<Game>>,
    patches: &Receiver<(Arc<Game>, Arc<Patch>)>,
    mut report: impl FnMut(News),
) {
    if game.is_none() {
        game = read(opening, None, &mut report);
    }
    let mut seen = game.as_ref().map(|game| game.stamps.clone());
    let mut waiting = None;
    loop {
        match patches.recv_timeout(POLL) {
            Ok(newer) => waiting = Some(newer),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                // A script that has changed meanwhile is read again below, and then so is the patch.
                if let Some((game, patch)) = waiting.take()
                    && let Ok(patch) = Patch::clone(&patch).confirm(&game)
                {
                    report(News::Confirmed(game, Box::new(patch)));
                }
            }
        }
        let now = game.as_ref().map(|game| game.stamps_now());
        if now != seen {
            report(News::Unread(None));
            let newer = read(opening, game.as_deref(), &mut report);
            seen = newer.as_ref().map(|newer| newer.stamps.clone()).or(now);
            game = newer.or(game);
        }
    }
}

fn read(
    opening: &Opening,
    earlier: Option<&Game>,
    report: &mut impl FnMut(News),
) -> Option<Arc<Game>> {
    let game = match Game::open(opening.clone()) {
        // It is most likely half edited, and its names would say less than is known.
        Ok(game) if !game.has_run() && earlier.is_some_and(Game::has_run) => Err(game
            .reading
            .doubts
            .first()
            .map_or("it no longer runs".to_owned(), ToString::to_string)),
        read => read.map(Arc::new).map_err(|error| error.to_string()),
    };
    report(game.clone().map_or_else(|why| News::Unread(Some(why)), News::Read));
    game.ok()
}
