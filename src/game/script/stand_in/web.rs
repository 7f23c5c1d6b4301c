//! A browser: script tags, key events, animation frames and timers.

use super::{Clock, StandIn, Start, state_machine, timers};
use crate::game::script::ir::Expr;
use crate::game::script::meaning::key;
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Number, here};
use crate::game::script::run::{Args, Cast, Host, Machine, Stage, Value};

/// An interval this short, in milliseconds, is a game's loop.
const LONGEST_TICK: f64 = 50.0;

pub struct Web;

/// For a page that draws on a canvas by itself.
pub const STAND_IN: StandIn = StandIn {
    host: &Web,
    starts: || vec![Start::default(), Start::pinned(), Start::loose(false), Start::loose(true)],
    begin: |machine, cast, _| boot(machine, cast),
    clock: Clock::FreeFrames,
    ..StandIn::BARE
};

fn boot(machine: &mut Machine, cast: &Cast) {
    load(machine, cast);
    announce(machine);
}

/// Runs the page's scripts in order, and then the player's.
pub fn load(machine: &mut Machine, cast: &Cast) {
    let project = machine.program.project;
    if let Some(page) = project.settings.entry.as_ref().and_then(|page| project.source(page).ok()) {
        let sources = page.text.split("<script").skip(1).filter_map(|tag| {
            tag.split('>').next()?.split_once("src=")?.1.split(['"', '\'']).nth(1)
        });
        for source in sources
            .filter(|source| !source.contains("//") && !source.to_lowercase().contains("phaser."))
        {
            let file = project
                .files()
                .iter()
                .find(|file| file.ends_with(source.trim_start_matches(['.', '/'])));
            file.filter(|file| !project.is_third_party(file)).map(|file| machine.load(file));
        }
    }
    machine.load(&cast.scripts[0]);
}

/// Tells the scripts that the page is ready.
pub fn announce(machine: &mut Machine) {
    fire(machine, "DOMContentLoaded", &[]);
    fire(machine, "load", &[]);
}

/// Calls what listens for an event, by `addEventListener` or by an `on` property.
pub fn fire(machine: &mut Machine, event: &str, args: &[Value]) {
    let listeners = machine
        .stage
        .listeners
        .iter()
        .filter(|(name, _)| name.text() == event)
        .map(|listener| listener.1);
    let properties = ["window", "document", "document.body"]
        .map(|owner| machine.field(machine.assumed, Name::new(&format!("{owner}.on{event}"))));
    for function in
        listeners.chain(properties).filter(|function| function.id().is_some()).collect::<Vec<_>>()
    {
        machine.call(function, args);
    }
}

pub fn key_event(machine: &mut Machine, button: Name, is_down: bool) -> Value {
    let own = button.key().text();
    let (name, code) = match own {
        "space" => (" ".to_owned(), "Space".to_owned()),
        "return" => ("Enter".to_owned(), "Enter".to_owned()),
        "shift" => ("Shift".to_owned(), "ShiftLeft".to_owned()),
        "up" | "down" | "left" | "right" => {
            let arrow = format!("Arrow{}{}", own[..1].to_uppercase(), &own[1..]);
            (arrow.clone(), arrow)
        }
        _ => (own.to_owned(), format!("Key{}", own.to_uppercase())),
    };
    let number =
        Value::whole((0..128_usize).find(|code| key(&code.to_string()) == own).unwrap_or(13));
    let kind = Value::text(if is_down { "keydown" } else { "keyup" });
    machine
        .thing(
            "KeyboardEvent",
            &[
                ("key", Value::text(&name)),
                ("code", Value::text(&code)),
                ("keyCode", number),
                ("which", number),
                ("repeat", false.into()),
                ("type", kind),
            ],
        )
        .into()
}

/// A short timeout that one line keeps setting is a game's loop.
fn is_set_again(machine: &mut Machine) -> bool {
    const TIMES: f64 = 4.0;
    let line = Name::new(&format!("<timeout at {:?}>", here()));
    let count = machine.number_in(machine.assumed, line, 0.0).value + 1.0;
    machine.put(machine.assumed, line, count);
    count >= TIMES && count * LONGEST_TICK / 1000.0 > machine.stage.time / 2.0
}

impl Host for Web {
    fn get(&self, machine: &mut Machine, owner: Value, name: Name) -> Option<Value> {
        state_machine::get(machine, owner, name)
    }

    fn call(
        &self,
        machine: &mut Machine,
        on: Value,
        path: Name,
        args: &[Value],
        _: &[Expr],
    ) -> Option<Value> {
        let (function, milliseconds) = (args.at(0), machine.to_number(args.at(1), 0.0));
        let is_tick = (1.0..=LONGEST_TICK).contains(&milliseconds.value);
        let seconds = milliseconds.value / 1000.0;
        Some(match path.plain() {
            "addeventlistener" => {
                machine.stage.listeners.push((args.at(0).name()?, args.function()?));
                Value::Nil
            }
            "removeeventlistener" => {
                let (event, listener) = (args.at(0).name()?, args.function()?.id());
                machine
                    .stage
                    .listeners
                    .retain(|(name, own)| (*name, own.id()) != (event, listener));
                Value::Nil
            }
            "requestanimationframe" | "requestanimframe" => {
                timers::start(machine, 0.0, false, function)
            }
            "setinterval" if is_tick => {
                machine.stage.rate = Some(Number::from(1000.0) / milliseconds);
                machine.stage.listeners.push((name!("<interval>"), function));
                function
            }
            "setinterval" => timers::start(machine, seconds, true, function),
            "settimeout" => {
                if is_tick && is_set_again(machine) {
                    machine.stage.rate = Some(Number::from(1000.0) / milliseconds);
                }
                timers::start(machine, seconds, false, function)
            }
            "clearinterval" | "cleartimeout" | "cancelanimationframe" => {
                timers::cancel(machine, function);
                let interval = (name!("<interval>"), function.id());
                machine.stage.listeners.retain(|(name, own)| (*name, own.id()) != interval);
                Value::Nil
            }
            _ => {
                return timers::call(machine, on, path, args)
                    .or_else(|| state_machine::call(machine, on, path, args));
            }
        })
    }

    fn input(&self, machine: &mut Machine, button: Name, is_down: bool) {
        if button == Stage::click() {
            let event = Value::Unknown(name!("mouse"));
            for name in if is_down { ["mousedown", "pointerdown"] } else { ["mouseup", "click"] } {
                fire(machine, name, &[event]);
            }
            return;
        }
        let event = key_event(machine, button, is_down);
        fire(machine, if is_down { "keydown" } else { "keyup" }, &[event]);
    }

    fn physics(&self, machine: &mut Machine) {
        fire(machine, "<interval>", &[]);
    }
}
