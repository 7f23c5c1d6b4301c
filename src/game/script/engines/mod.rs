//! A stand-in for each engine: its callbacks, its input, its bodies and what its editor saves.

mod body;
mod files;
mod gamemaker;
mod godot;
mod loose;
mod love;
mod phaser;
mod pico8;
mod placing;
mod pointer;
mod pygame;
mod saved;
mod state_machine;
mod timers;
mod touch;
mod unity;
mod unmodelled;
mod web;

pub use loose::call_button;
pub use touch::touch;
pub use unmodelled::unmodelled_in;

use super::ir::Place;
use super::language::Language;
use super::name::{Name, name};
use super::number::{Leaf, Number, move_to};
use super::program::Program;
use super::run::{Assumption, Cast, Host, Machine, Stage};
use crate::game::project::Engine;

/// Phaser's scenes that are tried as the one to play.
const MOST_SCENES: usize = 8;

/// One way to get a game running.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// Only the player's script runs, and its functions are called by what their names say.
    pub is_loose: bool,
    /// Which of the game's scenes, where its code lists them.
    pub scene: usize,
    /// A loose script is given its step in milliseconds.
    pub in_ms: bool,
    /// The script's own flags for standing are set for it.
    pub pins_floor: bool,
    /// A body that no file describes has no gravity of the engine's.
    pub is_weightless: bool,
    pub flipped: Vec<Assumption>,
    pub nudged: Option<(Place, f64)>,
}

impl Start {
    /// Has a branch go the other way from now.
    pub fn flip(&mut self, doubt: Assumption) {
        match self.flipped.iter().position(|&other| other == doubt) {
            Some(at) => _ = self.flipped.remove(at),
            None => self.flipped.push(doubt),
        }
    }
}

/// Ticks and frames a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    pub tick: f64,
    pub frame: f64,
}

struct Bare;

impl Host for Bare {}

/// The ways worth trying, the most faithful first.
pub fn starts(engine: Engine, language: Language) -> Vec<Start> {
    let whole = |scene| Start { scene, ..Start::default() };
    let pinned = Start { pins_floor: true, ..Start::default() };
    let loose = |in_ms| Start { is_loose: true, in_ms, ..pinned.clone() };
    match (engine, language) {
        (Engine::Godot3 | Engine::Godot4 | Engine::Unity | Engine::GameMaker, _) => {
            vec![whole(0), pinned]
        }
        (Engine::Phaser, _) => (0..MOST_SCENES).map(whole).chain([loose(true)]).collect(),
        (_, Language::JavaScript) => vec![whole(0), pinned.clone(), loose(false), loose(true)],
        (_, Language::Lua | Language::Python) => vec![whole(0), pinned.clone(), loose(false)],
        _ => vec![loose(false)],
    }
}

/// The game as its engine has it before the first frame.
pub fn boot<'a>(program: &'a Program<'a>, cast: &Cast, start: &Start, rates: Rates) -> Machine<'a> {
    type Boot = fn(&mut Machine, &Cast, &Start);
    let language = cast.scripts.first().and_then(|path| Language::of(path)).unwrap_or_default();
    let (host, begin): (&'static dyn Host, Boot) = match (program.project.engine, language) {
        (Engine::Godot3 | Engine::Godot4, _) => (&godot::Godot, |m, cast, _| godot::boot(m, cast)),
        (Engine::Unity, _) => {
            (&unity::Unity, |m, cast, start| unity::boot(m, cast, start.is_weightless))
        }
        (Engine::GameMaker, _) => (&gamemaker::GameMaker, |m, cast, _| gamemaker::boot(m, cast)),
        (Engine::Pico8, _) => (&pico8::Pico8, |m, cast, _| pico8::boot(m, cast)),
        (Engine::Phaser, _) => {
            (&phaser::Phaser, |m, cast, start| phaser::boot(m, cast, start.scene))
        }
        (_, Language::Lua) => (&love::Love, |m, cast, _| love::boot(m, cast)),
        (_, Language::Python) => (&pygame::Pygame, |m, cast, _| pygame::boot(m, cast)),
        (_, Language::JavaScript) => (&web::Web, |m, cast, _| web::boot(m, cast)),
        _ => (&Bare, |_, _, _| {}),
    };
    let mut m = Machine::new(program, host, language);
    (m.flipped, m.nudged) = (start.flipped.clone(), start.nudged);
    [m.stage.tick_length, m.stage.frame_length] =
        [rates.tick, rates.frame].map(|rate| Number::leaf(Leaf::Step, 1.0 / rate));
    m.stage.gravity = saved::setting(
        program,
        program.project.settings.gravity.as_ref(),
        name!("the engine's gravity"),
    );
    m.stage.bindings = Stage::bindings_of(&program.project.settings.inputs);
    (m.stage.on_floor, m.stage.pins_floor) = (true, start.pins_floor);
    if start.is_loose {
        if program.project.engine == Engine::Phaser {
            phaser::load(&mut m, cast);
        }
        loose::boot(&mut m, cast, start.in_ms);
    } else {
        begin(&mut m, cast, start);
        loose::listen_for_jump(&mut m);
    }
    m
}

/// Plays one frame with these buttons down.
pub fn advance(m: &mut Machine, down: &[Name]) {
    let host = m.host;
    m.stage.down = down.to_vec();
    m.stage.time += m.stage.frame_length.value;
    m.stage.owed += m.stage.frame_length.value;
    for (button, is_down) in m.stage.changes() {
        host.input(m, button, is_down);
        loose::input(m, button, is_down);
    }
    if host.starts_with_physics() {
        step_physics(m);
    }
    host.frame(m);
    loose::frame(m);
    m.run_due();
    if !host.starts_with_physics() {
        step_physics(m);
    }
    m.stage.was_down[0] = down.to_vec();
    move_to(Place::NOWHERE);
}

fn step_physics(m: &mut Machine) {
    // Sums of tick lengths are not exact.
    const SLACK: f64 = 1e-9;
    m.stage.in_physics = true;
    while m.stage.owed + SLACK >= m.stage.tick_length.value {
        m.stage.owed -= m.stage.tick_length.value;
        m.host.physics(m);
        m.stage.was_down[1] = m.stage.down.clone();
    }
    m.stage.in_physics = false;
}
