//! LÖVE is driven from `conf.lua` in the scratch copy, with stand-ins for its window and its sound.

use crate::game::attach::beside_entry;
use crate::game::drive::{DriveError, Driver, Scratch, Start, Subject};

pub const DRIVER: Driver = Driver {
    commands: &["love", "love2d"],
    prepare,
    starts,
    buttons: |subject| subject.keys(spellings),
    ..Driver::PLAIN
};

/// An input library may put a word in front, as in `key:x`.
fn spellings(key: &str) -> Vec<String> {
    ["\"*\"", "'*'", ":*\"", ":*'"].map(|spelling| spelling.replace('*', key)).into()
}

fn prepare(scratch: &mut Scratch, subject: &Subject) -> Result<(), DriveError> {
    if subject.project.settings.entry.is_none() {
        return Err(DriveError::Unfit("LÖVE cannot run a game with no main.lua".to_owned()));
    }
    let beside = |name| beside_entry(subject.project, name);
    scratch.write(beside("hangtime_conf.lua"), &scratch.read(beside("conf.lua")))?;
    scratch.write(beside("conf.lua"), include_str!("driver.lua"))?;
    scratch.write(beside("hangtime_screen.lua"), include_str!("screen.lua"))?;
    scratch.write(beside("hangtime_sight.lua"), include_str!("sight.lua"))?;
    scratch.write(beside("hangtime_probe.lua"), "")
}

fn starts(subject: &Subject) -> Vec<Start> {
    let main = subject.project.shown(&beside_entry(subject.project, "main.lua"));
    let folder = format!("./{}", main.rsplit_once('/').unwrap_or_default().0);
    vec![Start::under_sdl(format!("in {main}"), vec![folder])]
}
