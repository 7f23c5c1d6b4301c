#[path = "../../../tests/programs/mod.rs"]
mod programs;

use std::fs;
use std::path::Path;

use self::programs::{Probe, probes};
use super::run::Host;
use super::*;
use crate::game::engines;

/// As much as a game is given.
const STACK_BYTES: usize = 256 << 20;

struct NoEngine;

impl Host for NoEngine {}

/// Writes a script into a folder of its own, and hands it over as a program.
fn with_script<T: Send>(name: &str, code: &str, run: impl Fn(&Program, &Path) -> T + Sync) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().canonicalize().unwrap().join(name);
    fs::write(&path, code).unwrap();
    let project = engines::open(&path).unwrap();
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, || run(&Program::new(&project), &path)).unwrap().join().unwrap()
    })
}

/// Calls the script's `probe`, with some branches taken the other way.
fn call_probe<'a>(
    program: &'a Program<'a>,
    path: &Path,
    flipped: Vec<Assumption>,
) -> (Value, Machine<'a>) {
    let language = Language::of(path).unwrap();
    let mut machine = Machine::new(program, &NoEngine, language);
    machine.flipped = flipped;
    let loaded = machine.load(path);
    let holder = match language {
        Language::GdScript | Language::CSharp => {
            let class = machine.class_in(path).unwrap();
            machine.create(class, &[]).id()
        }
        _ => loaded.id(),
    };
    let value = machine.send(holder.unwrap_or(machine.globals), name!("probe"), &[]);
    (value.unwrap_or_default(), machine)
}

/// What `probe` gives, or `None` where an import that measured it would have a doubt.
fn sure_answer(program: &Program, path: &Path) -> Option<f64> {
    let (value, machine) = call_probe(program, path, Vec::new());
    let number = machine.to_number(value, 1.0);
    let is_guess = number.formula().leaves().iter().any(|(leaf, _)| matches!(leaf, Leaf::Guess(_)));
    let matters = |&assumption: &Assumption| {
        let (other, machine) = call_probe(program, path, vec![assumption]);
        machine.to_number(other, 1.0).value != number.value
    };
    let is_whole = machine.skipped.is_empty() && program.faults.borrow().is_empty();
    (is_whole && !is_guess && !machine.doubts.iter().any(matters)).then_some(number.value)
}

fn fault_of(probe: &Probe) -> Option<String> {
    let name = Path::new("Probe").with_extension(probe.file.extension().unwrap());
    let fault = match with_script(name.to_str().unwrap(), &probe.code, sure_answer) {
        Some(value) if !probe.is_answered_by(value) => {
            format!("WRONG, {value} for {}", probe.answer)
        }
        Some(_) if probe.is_unsure => "is now right".to_owned(),
        None if !probe.is_unsure => "is now unsure".to_owned(),
        _ => return None,
    };
    Some(format!("{}: {fault}", probe.shown()))
}

fn check(language: &str) {
    let probes = probes(language);
    let faults: Vec<String> = probes.iter().filter_map(fault_of).collect();
    assert!(faults.is_empty(), "of {} in {language}:\n{}", probes.len(), faults.join("\n"));
}

#[test]
fn each_lua_program_is_right_or_unsure() {
    check("lua");
}

#[test]
fn each_javascript_program_is_right_or_unsure() {
    check("javascript");
}

#[test]
fn each_python_program_is_right_or_unsure() {
    check("python");
}

#[test]
fn each_csharp_program_is_right_or_unsure() {
    check("csharp");
}

#[test]
fn each_gdscript_program_is_right_or_unsure() {
    check("godot3");
    check("godot4");
}

fn first_stop(name: &str, code: &str) -> String {
    with_script(name, code, |program, path| {
        call_probe(program, path, Vec::new());
        program.say_stops().into_iter().next().unwrap_or_default()
    })
}

#[test]
fn a_run_that_stops_says_where_and_why() {
    for (name, code, expected) in [
        ("a.lua", "x = 1\nwhile x do\n if y then break end\nend", "a.lua:2: this loop waits"),
        ("a.js", "\nfunction probe() { probe() }", "a.js:2: calls are nested too deeply"),
        ("a.lua", "\nlocal a = require('lib.gone')", "a.lua:2: `lib.gone` is not among"),
        (
            "a.lua",
            "function probe()\n error('no map')\nend",
            "a.lua:2: the script raised the error `no map`",
        ),
        ("a.py", "import heapq\nheapq.heapify([])", "a.py:2: hangtime cannot run `heapq.heapify`"),
        ("a.py", "x = 1\ny = = 2\n", "a.py:2: this line could not be parsed"),
    ] {
        let said = first_stop(name, code);
        assert!(said.starts_with(expected), "{said}");
    }
    assert_eq!(first_stop("a.py", "import math\nimport pygame\n"), "");
}

#[test]
fn a_loop_up_to_an_unknown_count_ends_when_its_test_is_taken_the_other_way() {
    let code =
        "function probe() { let n = 0; for (let i = 0; i < engine.count; i++) { n++; } return n; }";
    with_script("a.js", code, |program, path| {
        let (_, usual) = call_probe(program, path, Vec::new());
        let (turns, other) = call_probe(program, path, usual.doubts);
        assert!(turns.is_true() && other.skipped.is_empty());
    });
}
