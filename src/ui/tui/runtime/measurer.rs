//! Measures the game in its engine, on a thread.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};

use super::Wake;
use crate::game::drive::Control;
use crate::game::retune::{Opened, RetuneError, Trying, Wishes};
use crate::ui::tui::action::Message;

/// Dropping it ends the engine, and waits until its scratch copy is gone.
pub struct Measurer(Control, Option<JoinHandle<()>>);

fn measure(wishes: &Wishes, trying: &Trying) -> Result<String, RetuneError> {
    let found = trying.open(&Opened::new(wishes)?, &[])?.measure()?;
    // The file may have been saved meanwhile, so it is read again.
    Opened::new(wishes)?.save(&found, wishes)?;
    Ok(format!("measured {}, and saved that", found.told))
}

impl Measurer {
    pub fn start(wishes: Wishes, with: Option<String>, sender: Sender<Wake>) -> Self {
        let tell = move |news| drop(sender.send(Wake::Message(Message::Said(news))));
        let report = tell.clone();
        let progress = Arc::new(move |step: &str| report(Ok(format!("measuring: {step}…"))));
        let control = Control { stop: Arc::default(), progress };
        let trying = Trying { with, control: control.clone() };
        let work = move || tell(measure(&wishes, &trying).map_err(|error| error.to_string()));
        Self(control, Some(thread::spawn(work)))
    }
}

impl Drop for Measurer {
    fn drop(&mut self) {
        self.0.stop.store(true, Ordering::Relaxed);
        drop(self.1.take().map(JoinHandle::join));
    }
}
