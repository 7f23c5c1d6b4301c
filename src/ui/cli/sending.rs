//! Keeps a running game in step with a tuning file and the game's scripts, for `live`.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use color_eyre::Result;

use super::{game, warn};
use crate::base::{disk, text};
use crate::game::retune::{News, Opened, Session, Watcher, Wishes};
use crate::jump::tuning::{Setup, Tuning, TuningFile};
use crate::send::live::{Live, Numbers};

/// How often the tuning file is read. Comparing its text works on every mount, with every editor.
const POLL: Duration = Duration::from_millis(20);

pub struct Sending {
    wishes: Wishes,
    /// The tuning by itself, which jumps are judged against where the game does not run here.
    setup: Setup,
    live: Live,
    retune: Result<Retune, Numbers>,
}

struct Retune {
    opened: Opened,
    session: Session,
    /// What is asked of the game.
    asked: Tuning,
    /// Why there are no numbers to send just now.
    withheld: Option<Numbers>,
    watcher: Watcher,
    news: Receiver<News>,
}

impl Retune {
    fn open(wishes: &Wishes) -> Result<Self> {
        let opened = game::open(wishes)?;
        let game = opened.readable()?;
        opened.findings.iter().for_each(|finding| warn(&finding.message));
        let (session, (sender, news)) =
            (Session::on_game(Arc::clone(&game), &opened.change), mpsc::channel());
        let watcher =
            Watcher::start(game.opening.clone(), Some(game), move |news| drop(sender.send(news)));
        Ok(Self {
            asked: session.tuning_for(&opened.change)?,
            opened,
            session,
            withheld: None,
            watcher,
            news,
        })
    }

    fn take_file(&mut self, file: TuningFile, wishes: &Wishes) -> Result<()> {
        let said = std::mem::take(&mut self.opened.findings);
        self.opened.setup.file = file;
        self.opened.renew(wishes, &self.session.game)?;
        for finding in self.opened.findings.iter().filter(|finding| !said.contains(finding)) {
            warn(&finding.message);
        }
        self.asked = self.session.tuning_for(&self.opened.change)?;
        Ok(())
    }

    fn hear(&mut self, news: News, wishes: &Wishes) -> Result<()> {
        match news {
            News::Unread(why) => {
                self.withheld = Some(why.map_or(Numbers::Awaited, Numbers::Unknown));
            }
            News::Confirmed(game, patch) => self.session.confirmed(&game, *patch),
            News::Read(game) => {
                self.withheld = None;
                let overtaken = self.session.reread(game, &self.asked);
                if !overtaken.is_empty() {
                    let knobs = text::listed(overtaken.iter().map(|knob| knob.label()), 8);
                    warn(&format!("the scripts have changed, and the game keeps their {knobs}"));
                }
                self.take_file(self.opened.setup.file.clone(), wishes)?;
            }
        }
        Ok(())
    }

    /// The numbers, and the jump that they should give if the scripts run here.
    fn numbers(&mut self) -> Result<(Numbers, Option<Tuning>)> {
        let (patch, game) = (self.session.patch(&self.asked)?, &self.session.game);
        if patch.run.is_none() && !patch.is_empty() {
            self.watcher.confirm(game, &patch);
        }
        let numbers = self.withheld.clone().unwrap_or_else(|| Numbers::of(game, &patch));
        Ok((numbers, game.has_run().then_some(patch.tuning)))
    }
}

impl Sending {
    /// `wishes` have no path where the tuning is in no game.
    pub fn start(wishes: Wishes, setup: Setup, live: Live) -> Self {
        let retune = match wishes.path.as_os_str().is_empty() {
            true => Err(Numbers::of_no_game()),
            false => Retune::open(&wishes).map_err(|error| Numbers::Unknown(error.to_string())),
        };
        Self { wishes, setup, live, retune }
    }

    pub fn follow(mut self) {
        let (mut seen, mut has_news) = (self.setup.file.text().to_owned(), true);
        loop {
            if has_news && let Err(error) = self.send() {
                warn(&format!("{error}; the game keeps the last tuning"));
            }
            std::thread::sleep(POLL);
            has_news = self.look(&mut seen).unwrap_or_else(|error| {
                warn(&format!("{error}; the game keeps the last tuning"));
                false
            });
        }
    }

    /// Whether the file or the scripts have changed.
    fn look(&mut self, seen: &mut String) -> Result<bool> {
        let mut has_news = false;
        if let Ok(retune) = &mut self.retune {
            while let Ok(news) = retune.news.try_recv() {
                retune.hear(news, &self.wishes)?;
                has_news = true;
            }
        }
        let Some(path) = self.setup.path.clone() else { return Ok(has_news) };
        // An editor that saves in place empties the file for a moment first.
        let text =
            TuningFile::read_text(&path).ok().filter(|text| text != seen && !text.is_empty());
        let Some(text) = text else { return Ok(has_news) };
        seen.clone_from(&text);
        let file = TuningFile::parse(text, &disk::shown(&path))?;
        self.setup.tuning =
            Setup::from_file(self.wishes.preset, file.clone(), &self.wishes.flags)?.tuning;
        match &mut self.retune {
            Ok(retune) => retune.take_file(file, &self.wishes)?,
            // The file may have gained the mapping that the game needs.
            Err(_) if !self.wishes.path.as_os_str().is_empty() => {
                self.retune =
                    Retune::open(&self.wishes).map_err(|error| Numbers::Unknown(error.to_string()));
            }
            Err(_) => {}
        }
        Ok(true)
    }

    fn send(&mut self) -> Result<()> {
        let (numbers, tuning) = match &mut self.retune {
            Ok(retune) => retune.numbers()?,
            Err(none) => (none.clone(), None),
        };
        self.live.send(tuning.unwrap_or(self.setup.tuning), numbers);
        Ok(())
    }
}
