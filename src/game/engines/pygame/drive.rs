//! pygame is driven by a script that starts the game, with no window and on a clock of its own.

use crate::game::attach::beside_entry;
use crate::game::drive::{DriveError, Driver, Scratch, Start, Subject};

const SCRIPT: &str = "hangtime_driver.py";

pub const DRIVER: Driver = Driver {
    commands: &["python3", "python", "py"],
    prepare,
    starts,
    buttons: |subject| {
        subject.keys(|key| vec![format!("K_{key}"), format!("K_{}", key.to_uppercase())])
    },
    ..Driver::PLAIN
};

fn prepare(scratch: &mut Scratch, subject: &Subject) -> Result<(), DriveError> {
    if subject.project.settings.entry.is_none() {
        return Err(DriveError::Unfit("found no script that starts the game".to_owned()));
    }
    scratch.write(SCRIPT, include_str!("driver.py"))?;
    scratch.write("hangtime_sight.py", include_str!("sight.py"))?;
    scratch.write(beside_entry(subject.project, "hangtime_probe.py"), "")
}

/// A game names its files either from its root or from its first script's folder.
fn starts(subject: &Subject) -> Vec<Start> {
    let Some(entry) = &subject.project.settings.entry else { return Vec::new() };
    let entry = subject.project.shown(entry);
    let home = std::env::var(if cfg!(windows) { "APPDATA" } else { "HOME" }).unwrap_or_default();
    let mut starts = Vec::new();
    for folder in entry.rsplit_once('/').map(|(folder, _)| folder).into_iter().chain(["."]) {
        let told = match folder {
            "." => format!("in {entry}"),
            _ => format!("in {entry}, started from its folder"),
        };
        let mut start = Start::under_sdl(told, [SCRIPT, &entry, folder].map(str::to_owned).into());
        start.env.extend([("HANGTIME_HOME", home.clone()), ("PYTHONHASHSEED", "0".to_owned())]);
        starts.push(start);
    }
    starts
}
