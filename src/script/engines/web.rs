//! A browser: script tags, key events, animation frames and timers.

use crate::script::ir::Expr;
use crate::script::meaning::key;
use crate::script::name::{Name, name};
use crate::script::number::Number;
use crate::script::run::{Args, Cast, Host, Machine, Value};

/// An interval this short, in milliseconds, is a game's loop.
const LONGEST_TICK: f64 = 50.0;

pub struct Web;

pub fn boot(m: &mut Machine, cast: &Cast) {
    load(m, cast);
    announce(m);
}

/// Runs the page's scripts in order, and then the player's.
pub fn load(m: &mut Machine, cast: &Cast) {
    let project = m.program.project;
    if let Some(page) = project.settings.entry.as_ref().and_then(|it| project.source(it).ok()) {
        let sources = page.text.split("<script").skip(1).filter_map(|tag| {
            tag.split('>').next()?.split_once("src=")?.1.split(['"', '\'']).nth(1)
        });
        for source in
            sources.filter(|it| !it.contains("//") && !it.to_lowercase().contains("phaser."))
        {
            let file = project
                .files()
                .iter()
                .find(|it| it.ends_with(source.trim_start_matches(['.', '/'])));
            file.filter(|it| !project.is_third_party(it)).map(|it| m.load(it));
        }
    }
    m.load(&cast.scripts[0]);
}

/// Tells the scripts that the page is ready.
pub fn announce(m: &mut Machine) {
    fire(m, "DOMContentLoaded", &[]);
    fire(m, "load", &[]);
}

/// Calls what listens for an event, by `addEventListener` or by an `on` property.
pub fn fire(m: &mut Machine, event: &str, args: &[Value]) {
    let listeners =
        m.stage.listeners.iter().filter(|(name, _)| name.text() == event).map(|it| it.1);
    let properties = ["window", "document", "document.body"]
        .map(|owner| m.field(m.assumed, Name::new(&format!("{owner}.on{event}"))));
    for function in listeners.chain(properties).filter(|it| it.id().is_some()).collect::<Vec<_>>() {
        m.call(function, args);
    }
}

pub fn key_event(m: &mut Machine, button: Name, is_down: bool) -> Value {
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
    let number = Value::whole((0..128_usize).find(|it| key(&it.to_string()) == own).unwrap_or(13));
    let kind = Value::text(if is_down { "keydown" } else { "keyup" });
    m.thing(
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

impl Host for Web {
    fn call(
        &self,
        m: &mut Machine,
        _: Value,
        path: Name,
        args: &[Value],
        _: &[Expr],
    ) -> Option<Value> {
        let milliseconds = m.to_number(args.at(1), 0.0);
        match path.plain() {
            "addeventlistener" => m.stage.listeners.push((args.at(0).name()?, args.function()?)),
            "requestanimationframe" | "requestanimframe" => m.after(0.0, None, args.at(0)),
            "setinterval" if (1.0..=LONGEST_TICK).contains(&milliseconds.value) => {
                m.stage.rate = Some(Number::from(1000.0) / milliseconds);
                m.stage.listeners.push((name!("<interval>"), args.at(0)));
            }
            "settimeout" => m.after(milliseconds.value / 1000.0, None, args.at(0)),
            _ => return None,
        }
        Some(Value::whole(1))
    }

    fn input(&self, m: &mut Machine, button: Name, is_down: bool) {
        let event = key_event(m, button, is_down);
        fire(m, if is_down { "keydown" } else { "keyup" }, &[event]);
    }

    fn physics(&self, m: &mut Machine) {
        fire(m, "<interval>", &[]);
    }
}
