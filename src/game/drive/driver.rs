//! What `drive` asks of an engine, and the messages that the engine's script reads and writes.
//!
//! The script is given a folder in `HANGTIME_MAILBOX`. It waits for `ask-1.json` there, which is a
//! `Trial`, plays it, and writes an `Answer` to `answer-1.json` as one line with its newline. Then
//! it waits for `ask-2.json`. The game's clock stands still while it waits. It quits if the folder
//! is gone, or if nothing is asked for a minute.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::error::DriveError;
use super::scratch::Scratch;
use crate::game::project::{Player, Project};

/// Stands for the tick rate in an engine's arguments.
pub const RATE: &str = "{rate}";

pub struct Subject<'a> {
    pub project: &'a Project,
    /// Only a hint, unless the user chose it.
    pub player: Option<Player>,
    pub is_chosen: bool,
    /// The scene that holds the player as most levels do.
    pub level: Option<PathBuf>,
}

impl Subject<'_> {
    /// The keys that its scripts spell in one of these ways, in lower case, and the usual ones.
    pub fn keys(&self, spellings: fn(&str) -> Vec<String>) -> Vec<String> {
        const USUAL: [&str; 4] = ["space", "up", "right", "left"];
        const OTHERS: &str = "w z x c j k d a q lshift lctrl s v b n m f e l h i";
        let project = self.project;
        let own = project.scripts().into_iter().filter(|script| !project.is_third_party(script));
        let sources: Vec<_> = own.filter_map(|script| project.source(script).ok()).collect();
        let is_spelled = |name: &String| sources.iter().any(|source| source.text.contains(name));
        let others = OTHERS.split(' ').filter(|key| spellings(key).iter().any(is_spelled));
        USUAL.into_iter().chain(others).map(str::to_owned).collect()
    }
}

pub struct Driver {
    /// The engine's usual names on the path, best first.
    pub commands: &'static [&'static str],
    /// An error if the scratch's command is not this engine. The game is not copied yet.
    pub check: fn(&Scratch) -> Result<(), DriveError>,
    /// Puts the engine's script into the copy, and takes a live probe out of it.
    pub prepare: fn(&mut Scratch, &Subject) -> Result<(), DriveError>,
    /// The ways to start the game, most faithful first.
    pub starts: fn(&Subject) -> Vec<Start>,
    /// The start of one level, staged or as it is, for an engine that can load one and move a body.
    pub level: Option<fn(&Subject, &Path, bool) -> Start>,
    /// The buttons that the game may read. Their words say which to try first.
    pub buttons: fn(&Subject) -> Vec<String>,
    /// An error of the player's scripts in the engine's output, where the engine goes on after one.
    pub fault: fn(&Subject, &str) -> Option<String>,
}

impl Driver {
    /// Of an engine that plays only a whole game, and stops at an error.
    pub const PLAIN: Self = Self {
        commands: &[],
        check: |_| Ok(()),
        prepare: |_, _| Ok(()),
        starts: |_| Vec::new(),
        level: None,
        buttons: |_| Vec::new(),
        fault: |_, _| None,
    };
}

#[derive(Clone, Debug, Default)]
pub struct Start {
    /// As in `in level_1.tscn`.
    pub told: String,
    /// They follow the user's command, which runs in the copy's root.
    pub args: Vec<String>,
    pub env: Vec<(&'static str, String)>,
    /// Buttons that may get past a title.
    pub confirms: Vec<String>,
    /// After the lead-in the script stands the body on an endless floor under an open sky. It
    /// obeys `Step::put`, and a trial that is not fresh goes on from the last.
    pub is_staged: bool,
    /// The game starts as it does for a player, so its scripts' errors are its own.
    pub is_whole: bool,
    /// The script obeys `Trial::tether`.
    pub has_tether: bool,
}

impl Start {
    /// A whole game, with no window and no sound. A click is on a button that says start or play,
    /// or so many percent down the middle of the window.
    pub fn under_sdl(told: String, args: Vec<String>) -> Self {
        let env = ["SDL_VIDEODRIVER", "SDL_AUDIODRIVER"].map(|name| (name, "dummy".to_owned()));
        let confirms = ["return", "space", "click", "click 42", "click 34", "click 60"];
        let confirms = confirms.map(str::to_owned).into();
        let whole = Self { is_whole: true, has_tether: true, ..Self::default() };
        Self { told, args, env: env.into(), confirms, ..whole }
    }
}

/// From the end of the first step, the watched body is moved back after each tick to the x that it
/// had then, and to no more than `height` over it. Its points, and `Step::put`, are where it would
/// have been. The list ends once it falls so fast that it would meet the floor.
#[derive(Clone, Debug, Serialize)]
pub struct Tether {
    pub height: f64,
    /// Other bodies that hold the same place, and are moved along.
    pub copies: Vec<String>,
}

/// In world units, with y down.
pub type Point = [f64; 2];

#[derive(Clone, Debug, Default, Serialize)]
pub struct Step {
    pub ticks: usize,
    /// Every other button is up.
    pub held: Vec<String>,
    /// The x, or the x and y, that the watched body is moved to first, with its speed unchanged.
    pub put: Vec<f64>,
}

impl Step {
    pub fn new(ticks: usize, held: &[&str]) -> Self {
        Self {
            ticks,
            held: held.iter().map(|&button| button.to_owned()).collect(),
            put: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Trial {
    /// Start the game afresh, and play `lead` first. A new process is always fresh.
    pub fresh: bool,
    /// Gets past a title. Nothing is recorded in it.
    pub lead: Vec<Step>,
    /// The one body to record. `None` asks for all that could be the player, likeliest first.
    pub watch: Option<String>,
    pub steps: Vec<Step>,
    pub tether: Option<Tether>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Answer {
    /// Ticks a second. If that is news, the game is started again at this rate.
    pub rate: f64,
    /// By a name that is the same in each run: a `Point` after each tick of the steps. The list
    /// ends early if the body is gone.
    pub bodies: Map<String, Json>,
    /// The script cannot start the game again, and quits. The next trial gets a new process.
    #[serde(default)]
    pub spent: bool,
    /// Why the script gives up on this start.
    pub problem: Option<String>,
}
