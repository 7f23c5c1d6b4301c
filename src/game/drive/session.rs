//! One scratch copy and one engine, from the user's command to the figures.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::driver::{Driver, Start, Subject};
use super::error::DriveError;
use super::find;
use super::hands::Hands;
use super::process::Control;
use super::rig::Rig;
use super::scratch::Scratch;
use super::trials::{self, Measurement};
use crate::base::text;

/// For finding the player, and again for the trials. The manual states it.
const TIME_LIMIT: Duration = Duration::from_secs(60);
const USUAL_RATE: f64 = 60.0;

pub struct Session<'a> {
    driver: &'a Driver,
    subject: Subject<'a>,
    scratch: Scratch,
}

/// The words of a command. The engine runs in another folder, so paths are made whole.
fn words(command: &str) -> Result<Vec<String>, DriveError> {
    let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    let words = shlex::split(&escaped).filter(|words| !words.is_empty()).ok_or_else(|| {
        DriveError::Unfit(format!("--with {} is no command", text::quoted(command)))
    })?;
    let whole = |(index, word): (usize, String)| {
        let is_path = (index > 0 || word.contains('/')) && Path::new(&word).is_file();
        let path = std::path::absolute(&word).ok().filter(|_| is_path);
        path.map_or(word, |path| path.to_string_lossy().into_owned())
    };
    Ok(words.into_iter().enumerate().map(whole).collect())
}

/// Folders that are not whole paths are passed over, since they could lead into the game.
fn on_the_path(name: &str) -> Option<Vec<String>> {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let folders = std::env::var_os("PATH")?;
    let mut files = std::env::split_paths(&folders).map(|folder| folder.join(&file));
    let found = files.find(|file| file.is_absolute() && file.is_file())?;
    Some(vec![found.to_string_lossy().into_owned()])
}

fn choose_command(
    driver: &Driver,
    scratch: &mut Scratch,
    with: Option<&str>,
) -> Result<(), DriveError> {
    if let Some(command) = with {
        scratch.command = words(command)?;
        return (driver.check)(scratch);
    }
    for command in driver.commands.iter().filter_map(|name| on_the_path(name)) {
        scratch.command = command;
        if (driver.check)(scratch).is_ok() {
            return Ok(());
        }
        scratch.control.go_on()?;
    }
    Err(DriveError::Unfit(format!(
        "found no engine for this game on the path (tried {}); say how to start it with --with COMMAND",
        driver.commands.join(", ")
    )))
}

impl<'a> Session<'a> {
    /// `edits` are the texts of files that differ from the project's.
    pub fn open(
        driver: &'a Driver,
        subject: Subject<'a>,
        with: Option<&str>,
        edits: &[(PathBuf, String)],
        control: Control,
    ) -> Result<Self, DriveError> {
        let mut scratch = Scratch::new(&subject.project.root, control)?;
        choose_command(driver, &mut scratch, with)?;
        (scratch.control.progress)(
            "running the game's code in a scratch copy, which is no sandbox",
        );
        scratch.fill()?;
        for (path, text) in edits {
            scratch.write(path, text)?;
        }
        (driver.prepare)(&mut scratch, &subject)?;
        Ok(Self { driver, subject, scratch })
    }

    fn hands<'b>(&'b self, start: &'b Start, deadline: Instant) -> Hands<'b> {
        let saved = self.subject.project.settings.tick_rate.as_ref();
        Hands::new(&self.scratch, start, saved.map_or(USUAL_RATE, |rate| rate.value), deadline)
    }

    /// Does the work again for as long as the engine misses files that were too large to copy.
    fn with_its_files<T>(
        &mut self,
        work: impl Fn(&Self) -> Result<T, DriveError>,
    ) -> Result<T, DriveError> {
        loop {
            let result = work(self);
            if !self.scratch.copy_missed(&self.scratch.output())? {
                return result;
            }
        }
    }

    fn measure_from(&self, start: &Start, deadline: Instant) -> Result<Measurement, DriveError> {
        let progress = &*self.scratch.control.progress;
        progress(&format!("looking for the player {}", start.told));
        let buttons = (self.driver.buttons)(&self.subject);
        let mut rig = find::player(self.hands(start, deadline), &buttons)?;
        rig.hands.deadline = Instant::now() + TIME_LIMIT;
        let found = trials::measure(&mut rig, progress)?;
        match (self.driver.fault)(&self.subject, &self.scratch.output()) {
            Some(fault) if !start.is_whole => Err(DriveError::Unclear(fault)),
            _ => {
                let (body, button) = (text::quoted(&rig.body), text::quoted(&rig.jump));
                Ok(Measurement {
                    told: format!("{body} {}, jumping on {button}", start.told),
                    ..found
                })
            }
        }
    }

    /// Finds the player above a level, and then hands it over in the level as it is.
    pub fn in_level<T>(
        &mut self,
        level: &Path,
        work: impl Fn(&mut Rig) -> Result<T, DriveError>,
    ) -> Result<T, DriveError> {
        let unfit = || DriveError::Unfit("routes can be proved only in Godot".to_owned());
        let start = self.driver.level.ok_or_else(unfit)?;
        let [staged, whole] = [true, false].map(|is_staged| start(&self.subject, level, is_staged));
        let deadline = Instant::now() + TIME_LIMIT;
        (self.scratch.control.progress)(&format!("playing the routes {}", whole.told));
        let played = self.with_its_files(|session| {
            let buttons = (session.driver.buttons)(&session.subject);
            let mut rig = find::player(session.hands(&staged, deadline), &buttons)?;
            rig.hands = session.hands(&whole, Instant::now() + TIME_LIMIT);
            work(&mut rig)
        });
        played.map_err(|error| error.with_output(&self.scratch.output()))
    }

    /// By the first start that gives a clean jump.
    pub fn measure(&mut self) -> Result<Measurement, DriveError> {
        let deadline = Instant::now() + TIME_LIMIT;
        let (mut reasons, mut output) = (Vec::new(), String::new());
        let mut starts = (self.driver.starts)(&self.subject).into_iter();
        while let Some(start) = starts.next() {
            // A slow level leaves half of the time for the other starts.
            let spare = deadline.saturating_duration_since(Instant::now()) / 2;
            let own_deadline = if starts.len() > 0 { deadline - spare } else { deadline };
            match self.with_its_files(|session| session.measure_from(&start, own_deadline)) {
                Ok(found) => return Ok(found),
                Err(error) if error.is_the_starts() => {
                    (self.scratch.control.progress)(&error.to_string());
                    reasons.push(format!("{}, {error}", start.told));
                }
                Err(error) => return Err(error.with_output(&self.scratch.output())),
            }
            output += &self.scratch.output();
            if Instant::now() > deadline {
                break;
            }
        }
        reasons.extend(self.scratch.hindrance.clone());
        Err(DriveError::Unclear(format!("nothing was measured: {}", reasons.join("; ")))
            .with_output(&output))
    }
}
