//! Runs a player's script without its game, by calling what nothing else in it calls.

use std::rc::Rc;

use crate::game::script::ir::{Expr, Function, Variable};
use crate::game::script::language::Language;
use crate::game::script::meaning::{Edge, Meaning};
use crate::game::script::name::{Name, name};
use crate::game::script::program::mentions;
use crate::game::script::run::{Cast, Floor, Form, Host, Id, Key, Machine, Value};

const TICKING: &str = "update step ticks physics move advance fly loop input inputs keys act control controls gravity process";
const STARTING: &str = "new load init initialize create setup";
/// Far enough from zero that no jump crosses it, where rounding to pixels changes its direction.
const START: f64 = 400.0;

pub struct Callable {
    pub name: Name,
    pub value: Value,
    pub code: Rc<Function>,
}

/// The button that stands for calling the script's own `jump`.
pub fn call_button() -> Name {
    name!("<call>")
}

pub fn functions_of(m: &mut Machine, id: Id) -> Vec<Callable> {
    let mut names: Vec<Name> = Vec::new();
    for holder in
        m.chain(id).take_while(|&it| it == id || !matches!(m.object(it).form, Form::Scope { .. }))
    {
        names.extend(
            m.object(holder)
                .fields
                .keys()
                .filter_map(|it| if let Key::Name(name) = it { Some(*name) } else { None }),
        );
        let parts = m.members(holder).map(|it| it.parts.clone()).unwrap_or_default();
        names.extend(
            parts
                .iter()
                .flat_map(|it| &it.members)
                .filter(|(_, it)| it.is_shared())
                .map(|(_, it)| it.name),
        );
    }
    let mut found: Vec<Callable> = Vec::new();
    for name in names {
        let value = m.get(id.into(), name);
        if let Some(code) = m.code_of(value).filter(|_| found.iter().all(|it| it.name != name)) {
            found.push(Callable { name, value: m.bound(value, id.into()), code });
        }
    }
    found
}

/// What a parameter is likely to be given, by its name.
fn argument(m: &mut Machine, parameter: &Variable, function: Value, button: Name) -> Value {
    let name = parameter.name;
    match (name.plain(), name.meaning()) {
        ("self", _) if let Value::Function(_, Some(owner)) = function => owner.into(),
        (_, Meaning::Step) => {
            (m.stage.frame_length * m.number_in(m.assumed, name!("<per second>"), 1.0)).into()
        }
        ("time" | "now", _) if m.language == Language::JavaScript => (m.stage.time * 1000.0).into(),
        ("x" | "y", _) => START.into(),
        ("pos" | "position", _) if m.language == Language::Python => m.list(vec![START.into(); 2]),
        ("key" | "k", _) => Value::Text(button.key()),
        ("btn" | "button" | "jump", _) => (m.ask(Edge::Pressed, Value::Text(call_button()))).into(),
        ("scene", _) => m.thing("Scene", &[]).into(),
        _ if let Some(floor) = floor_for(m, name) => floor,
        _ => {
            match m.global(parameter.kind).and_then(Value::id).filter(|&it| m.members(it).is_some())
            {
                Some(class) if parameter.kind.words().has("input") => buttons(m, class).into(),
                Some(class) => m.stored(m.assumed, name).unwrap_or_else(|| {
                    let made = m.instance(class);
                    m.put(m.assumed, name, made);
                    made.into()
                }),
                None => Value::Unknown(name),
            }
        }
    }
}

/// A controller is handed its floor: as a sprite with a body, or as a function that collides.
fn floor_for(machine: &mut Machine, parameter: Name) -> Option<Value> {
    let floor = match parameter.plain() {
        "player" | "sprite" => machine.host.lone_sprite(machine)?,
        "collide" if machine.language != Language::JavaScript => {
            machine.method(Value::Nil, name!("<collide>"))
        }
        _ => return None,
    };
    machine.put(machine.assumed, name!("<has floor>"), true);
    Some(floor)
}

/// Takes a body and a goal, and gives the place that it reaches, as bump.lua's `move` does.
pub fn collide(machine: &mut Machine, path: Name, args: &[Value]) -> Option<Value> {
    let (&[_, x, Value::Number(y)], "<collide>") = (args, path.text()) else { return None };
    let is_stopped = machine.stage.floor != Floor::Gone && y.value > START;
    Some(machine.several(&[x, if is_stopped { START.into() } else { y.into() }]))
}

/// A struct with a flag for each button.
fn buttons(machine: &mut Machine, class: Id) -> Id {
    let made = machine.instance(class);
    let parts = machine.members(class).map(|members| members.parts.clone()).unwrap_or_default();
    for (_, field) in parts.iter().flat_map(|part| &part.members) {
        if field.kind.plain() == "bool" {
            let is_down = machine.ask(Edge::Held, Value::Text(field.name));
            machine.put(made, field.name, is_down);
        }
    }
    made
}

/// The host of a script in a language that has no stand-in.
struct Alone;

impl Host for Alone {
    fn call(
        &self,
        machine: &mut Machine,
        _: Value,
        path: Name,
        args: &[Value],
        _: &[Expr],
    ) -> Option<Value> {
        collide(machine, path, args)
    }
}

fn arguments(m: &mut Machine, function: Value, button: Name) -> Vec<Value> {
    let code = m.code_of(function).unwrap_or_default();
    code.parameters
        .iter()
        .take_while(|it| it.value.is_none())
        .map(|it| argument(m, it, function, button))
        .collect()
}

fn call(m: &mut Machine, function: Value, button: Name) -> Value {
    let args = arguments(m, function, button);
    m.call(function, &args)
}

/// The class or table of a script that is most like a player's, and what it is called.
fn find_owner(m: &mut Machine, module: Id) -> Option<(Name, Id)> {
    let named = [module, m.globals].map(|it| m.object(it).fields.clone()).into_iter().flatten();
    let named = named.filter_map(|(key, value)| {
        if let (Key::Name(name), Value::Object(id)) = (key, value) {
            Some((name, id))
        } else {
            None
        }
    });
    let is_table = !matches!(m.object(module).form, Form::Scope { .. });
    let mut all: Vec<(Name, Id)> =
        is_table.then_some((name!("player"), module)).into_iter().chain(named).collect();
    all.retain(|&(_, id)| {
        !matches!(m.object(id).form, Form::Scope { .. })
            && functions_of(m, id).iter().any(|it| it.name.words().has(TICKING))
    });
    all.into_iter()
        .min_by_key(|(name, _)| (!name.words().has("player"), name.words().is_elsewhere()))
}

fn make_player(m: &mut Machine, module: Id, name: Name, owner: Id) -> Id {
    // Go has functions for constructors.
    let maker = Name::new(&format!("New{name}"));
    if let Some(maker) = m.stored(module, maker).or(m.stored(m.globals, maker)) {
        return call(m, maker, Name::default()).id().unwrap_or(owner);
    }
    let functions = functions_of(m, owner);
    if m.members(owner).is_some() {
        let constructor =
            functions.iter().find(|it| matches!(it.name.plain(), "constructor" | "init"));
        let args =
            constructor.map(|it| arguments(m, it.value, Name::default())).unwrap_or_default();
        return m.create(owner, &args).id().unwrap_or(owner);
    }
    let starters = functions.iter().filter(|it| it.name.words().only(STARTING));
    starters.fold(owner, |made, it| call(m, it.value, Name::default()).id().unwrap_or(made))
}

pub fn boot(m: &mut Machine, cast: &Cast, in_ms: bool) {
    m.put(m.assumed, name!("<per second>"), if in_ms { 1000.0 } else { 1.0 });
    if matches!(m.language, Language::Go | Language::Cpp | Language::Rust) {
        m.host = &Alone;
        let project = m.program.project;
        let beside = project
            .scripts()
            .into_iter()
            .filter(|it| it.parent() == cast.scripts[0].parent() && **it != cast.scripts[0]);
        beside.filter(|_| project.settings.entry.is_some()).take(40).for_each(|it| _ = m.load(it));
    }
    let module = m.load(&cast.scripts[0]).id().unwrap_or(m.globals);
    // The script's own main loop would run the player twice.
    m.cancel(|_| true);
    m.stage.listeners.retain(|it| it.0 != name!("<interval>"));
    let holder = match find_owner(m, module) {
        Some((name, owner)) => {
            let player = make_player(m, module, name, owner);
            for name in [name.plain_name(), name!("player")] {
                m.put(
                    m.globals,
                    name,
                    m.field(m.globals, name)
                        .id()
                        .filter(|&it| it != owner && m.members(it).is_none())
                        .unwrap_or(player),
                );
            }
            player
        }
        None => module,
    };
    // With no flags set for it, a script runs only if it took its floor from us.
    if !m.stage.pins_floor && m.stored(m.assumed, name!("<has floor>")).is_none() {
        return;
    }
    let mut functions = functions_of(m, holder);
    if functions.is_empty() {
        functions = functions_of(m, m.globals);
    }
    for function in &functions {
        let (words, name) = (function.name.words(), function.name);
        let is_called = functions.iter().any(|other| {
            other.name != name
                && !other.name.words().has("main")
                && mentions(&other.code.body, |it| it == name)
        });
        let event = match name.plain() {
            _ if is_called => continue,
            "keypressed" | "keydown" | "onkeydown" => "<key down>",
            "keyreleased" | "keyup" | "onkeyup" => "<key up>",
            _ if words.has("jump") && words.has("cut") => "<call up>",
            _ if words.has("jump") && !words.is_elsewhere() && !words.has("is can") => {
                "<call down>"
            }
            _ if words.has("right") && words.has("move go walk") => "<right>",
            _ if words.has("left") && words.has("move go walk") => "<left>",
            _ if words.has(TICKING)
                && !words.has("left right up down to draw")
                && !words.is_elsewhere() =>
            {
                "<tick>"
            }
            _ if holder == module && words.only(STARTING) => {
                call(m, function.value, Name::default());
                continue;
            }
            _ => continue,
        };
        m.stage.listeners.push((Name::new(event), function.value));
    }
    m.note_button(call_button());
}

/// Where a button of the screen or another script would call the player's `Jump`.
pub fn listen_for_jump(m: &mut Machine) {
    for id in m
        .stage
        .live
        .clone()
        .into_iter()
        .filter(|&it| m.object(it).class.is_some())
        .collect::<Vec<_>>()
    {
        let is_jump = |it: &Callable| {
            let has_flag = it.code.parameters.iter().any(|it| it.name.plain() == "jump");
            it.name.words().has("jump") && it.name.words().only("jump try do on button") || has_flag
        };
        if let Some(jump) = functions_of(m, id).into_iter().find(is_jump) {
            return m.stage.listeners.push((name!("<call down>"), jump.value));
        }
    }
}

fn fire(m: &mut Machine, event: Name, button: Name) {
    for (_, function) in m.stage.listeners.clone().into_iter().filter(|it| it.0 == event) {
        call(m, function, button);
    }
}

pub fn input(m: &mut Machine, button: Name, is_down: bool) {
    match (button == call_button(), is_down) {
        (true, true) => fire(m, name!("<call down>"), name!("space")),
        (true, false) => fire(m, name!("<call up>"), name!("space")),
        (false, true) => fire(m, name!("<key down>"), button),
        (false, false) => fire(m, name!("<key up>"), button),
    }
}

pub fn frame(m: &mut Machine) {
    for (event, button) in [(name!("<right>"), name!("right")), (name!("<left>"), name!("left"))] {
        if m.stage.down.contains(&button) {
            fire(m, event, button);
        }
    }
    fire(m, name!("<tick>"), Name::default());
}
