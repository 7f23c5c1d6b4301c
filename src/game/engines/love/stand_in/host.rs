//! LÖVE: its callbacks, its window and its files.

use super::physics;
use crate::game::script::ir::{Expr, Place};
use crate::game::script::name::{Name, name};
use crate::game::script::run::{Args, Cast, Host, Machine, Stage, Value};
use crate::game::script::stand_in::{files, loose, placing, pointer};

pub struct Love;

pub fn boot(machine: &mut Machine, cast: &Cast) {
    let project = machine.program.project;
    let entry = project.settings.entry.as_ref().unwrap_or(&cast.scripts[0]);
    // Libraries of game states look here for the callbacks that there are.
    let handlers = machine.table();
    for event in ["keypressed", "keyreleased", "mousepressed", "mousereleased", "mousemoved"] {
        machine.put(handlers, Name::new(event), true);
    }
    machine.put(machine.assumed, name!("love.handlers"), handlers);
    machine.put(machine.globals, name!("_G"), machine.globals);
    let configuration = entry.with_file_name("conf.lua");
    if project.files().contains(&configuration) {
        machine.load(&configuration);
        callback(machine, "conf", &[Value::Unknown(name!("conf"))]);
        let sides = [name!("conf.window.width"), name!("conf.window.height")];
        pointer::set_window(
            machine,
            sides.map(|side| machine.number_in(machine.assumed, side, 0.0)),
        );
    }
    machine.load(entry);
    let arguments = machine.table();
    callback(machine, "load", &[arguments.into()]);
    let run = machine.field(machine.assumed, name!("love.run"));
    if let Some(run) = machine.code_of(run)
        && let Some(place) = own_step(&run.body, Place::NOWHERE)
    {
        machine.skipped.push(place);
    }
}

/// Where a game's own main loop updates with anything but the time since the last frame.
fn own_step(code: &Expr, place: Place) -> Option<Place> {
    let is_dt = |part: &Expr| matches!(part, Expr::Name(name) if *name == name!("dt"));
    let is_from_timer = |value: &Expr| match value {
        Expr::Number(number) => number.value == 0.0,
        Expr::Call(call) => call.callee.path().is_some_and(|path| path.contains(&name!("timer"))),
        _ => false,
    };
    let is_own = match code {
        Expr::At(inner, statement) => return own_step(statement, *inner),
        Expr::Let(variable) if variable.name == name!("dt") => {
            !variable.value.as_ref().is_none_or(is_from_timer)
        }
        Expr::Assign(_, two) if is_dt(&two[0]) => !is_from_timer(&two[1]),
        Expr::Call(call) if call.callee.path() == Some(vec![name!("love"), name!("update")]) => {
            !call.arguments.first().is_some_and(is_dt)
        }
        _ => false,
    };
    let inside = || code.children().into_iter().find_map(|child| own_step(child, place));
    if is_own { Some(place) } else { inside() }
}

fn callback(machine: &mut Machine, name: &str, args: &[Value]) {
    let function = machine.field(machine.assumed, name!("love").dot(Name::new(name)));
    machine.call(function, args);
}

impl Host for Love {
    fn call(
        &self,
        machine: &mut Machine,
        on: Value,
        path: Name,
        args: &[Value],
        _: &[Expr],
    ) -> Option<Value> {
        if let Some(value) = physics::call(machine, on, path, args) {
            return Some(value);
        }
        Some(match (path.owner(), path.plain()) {
            ("graphics", "newimage") => files::picture(machine, args.at(0)),
            (_, size @ ("getwidth" | "getheight" | "getdimensions")) => {
                let sides = match on.id() {
                    Some(picture) => machine.field(picture, name!("size")).pair()?,
                    None if path.owner() == "graphics" => pointer::window(machine),
                    None => return None,
                };
                match size {
                    "getdimensions" => machine.several(&sides.map(Value::from)),
                    _ => sides[usize::from(size == "getheight")].into(),
                }
            }
            ("window", "setmode") => {
                pointer::set_window(machine, placing::pair(machine, args, 0));
                true.into()
            }
            ("mouse", "getposition") => machine.several(&pointer::place(machine)),
            ("mouse", "getx") => pointer::place(machine)[0],
            ("mouse", "gety") => pointer::place(machine)[1],
            ("mouse", "isdown") => {
                let is_left =
                    args.iter().any(|button| button.number().is_some_and(|n| n.value == 1.0));
                (is_left && machine.stage.is_clicking()).into()
            }
            ("joystick", "getjoysticks") => machine.table().into(),
            ("joystick", "getjoystickcount") => Value::whole(0),
            ("timer", "getdelta") => machine.stage.frame_length.into(),
            ("filesystem", "getinfo" | "exists" | "isfile") => files::about(machine, args.at(0)),
            ("filesystem", "lines") => files::lines(machine, args.at(0))?,
            ("filesystem", "getdirectoryitems") => files::listing(machine, args.at(0))?,
            ("filesystem", "load") => {
                let file = machine.program.project.resolve(args.at(0).name()?.text())?;
                let value = machine.load(&file);
                machine.method(value, name!("<itself>"))
            }
            (_, "<itself>") => on,
            _ => return loose::collide(machine, path, args),
        })
    }

    fn input(&self, machine: &mut Machine, button: Name, is_down: bool) {
        if button == Stage::click() {
            let [x, y] = pointer::place(machine);
            let event = if is_down { "mousepressed" } else { "mousereleased" };
            callback(machine, "mousemoved", &[x, y, 0.0.into(), 0.0.into()]);
            return callback(machine, event, &[x, y, 1.0.into()]);
        }
        let key = Value::Text(button.key());
        let event = if is_down { "keypressed" } else { "keyreleased" };
        callback(machine, event, &[key, key, false.into()]);
    }

    fn frame(&self, machine: &mut Machine) {
        callback(machine, "update", &[machine.stage.frame_length.into()]);
    }

    fn draw(&self, machine: &mut Machine) {
        callback(machine, "draw", &[]);
    }
}
