//! Fuzz targets: no input may make one panic, overflow its stack or hang.
//!
//! The crate has no library, so this is one of its modules. `just fuzz scripts` runs a target under
//! libFuzzer, and `cargo test` runs each on a few changed copies of its seeds.
#![allow(clippy::unwrap_used, reason = "a target that cannot start should fail")]

#[allow(dead_code, clippy::duplicate_mod, reason = "it is private to `live`, and stands alone")]
#[path = "../../src/send/live/protocol.rs"]
mod protocol;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::game::engines;
use crate::game::project::{Engine, Project, extension};
use crate::game::script::{Cast, Language, Program, Rates, advance, name};
use crate::judge::log::Log;

/// Enough for a small script's first frames. A game's whole budget takes seconds to spend.
const STEPS: u64 = 20_000;
/// As much as a game is given.
const STACK_BYTES: usize = 256 << 20;
/// A longer seed slows every input that is made from it.
const LONGEST_SEED: usize = 2048;
const TARGETS: [&str; 4] = ["scripts", "scenes", "logs", "protocol"];

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn run(target: &str, input: &[u8]) {
    match target {
        "scripts" => scripts(input),
        "scenes" => scenes(input),
        "logs" => _ = Log::read(input, &Default::default()),
        "protocol" => lines(input),
        _ => panic!("the target is one of {TARGETS:?}"),
    }
}

/// A game of one file. The input's first line is its extension, and the rest is its text.
fn game(input: &[u8]) -> Option<(Project, PathBuf)> {
    static EMPTY: LazyLock<Project> =
        LazyLock::new(|| engines::open(&repository("tests/fuzz/game/main.lua")).unwrap());
    let input = String::from_utf8_lossy(input);
    let (kind, text) = input.split_once('\n')?;
    if !kind.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
        return None;
    }
    let path = EMPTY.root.join("main").with_extension(kind);
    let mut project = EMPTY.with_edits([(path.clone(), text.to_owned())]);
    let engine = match kind {
        "gd" | "tscn" | "tres" => "godot4",
        "cs" | "unity" | "prefab" | "asset" => "unity",
        "gml" | "yy" => "gamemaker",
        "ts" => "phaser",
        "p8" => "pico8",
        "lua" => "love",
        _ => "",
    };
    project.engine = engines::named(engine).map_or(&Engine::PLAIN, |home| home.engine);
    Some((project, path))
}

fn scripts(input: &[u8]) {
    let Some((project, path)) = game(input) else { return };
    if Language::of(&path).is_none() {
        return;
    }
    let play = || {
        let program = Program::new(&project);
        program.limit_steps(STEPS);
        let cast = Cast { scripts: vec![path.clone()], placed: None };
        let stand_in = engines::stand_in(&project, &cast);
        let start = (stand_in.starts)().swap_remove(0);
        let mut machine = stand_in.boot(&program, &cast, &start, Rates { tick: 60.0, frame: 60.0 });
        // The seeds from `tests/programs` do their work in this function.
        let holders = [machine.load(&path).id(), Some(machine.globals)].into_iter().flatten();
        for holder in holders.chain(machine.stage.live.clone()) {
            machine.send(holder, name!("probe"), &[]);
        }
        for down in [&[][..], &[name!("space"), name!("right")], &[]] {
            advance(&mut machine, down);
        }
        program.say_stops();
    };
    // A thread of its own gives it the stack, and an empty tape.
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, play).unwrap().join().unwrap();
    });
}

fn scenes(input: &[u8]) {
    if let Some((project, path)) = game(input) {
        _ = project.scene(&path);
        _ = engines::levels_with(&project, None).read(&path, &Default::default());
    }
}

fn lines(mut input: &[u8]) {
    while let Ok(Some(line)) = protocol::read_line(&mut input) {
        if let Some(protocol::Line::Row(row)) = protocol::Line::parse(&line) {
            assert!(row.x.is_finite() && row.y.is_finite());
        }
    }
}

fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.to_owned()] };
    let mut found: Vec<PathBuf> = entries.flat_map(|entry| files(&entry.unwrap().path())).collect();
    found.sort();
    found
}

/// Good inputs to start from, out of the other tests' data.
fn seeds(target: &str) -> Vec<Vec<u8>> {
    let (folders, is_wanted): (&[&str], fn(&Path) -> bool) = match target {
        "scripts" => {
            (&["tests/data/scripts", "tests/programs"], |path| Language::of(path).is_some())
        }
        "scenes" => {
            (&["tests/data"], |path| ["tscn", "prefab", "unity", "yy"].contains(&&*extension(path)))
        }
        "logs" => (&["tests/data/engine-logs", "tests/data/odd-logs"], |_| true),
        _ => {
            return vec![
                b"hangtime 1 game\nrow 0.5 1 2e3 1 0 - 1\ntook 3 a=1.5 b=missing\n".to_vec(),
            ];
        }
    };
    let mut seeds = Vec::new();
    for path in folders.iter().flat_map(|folder| files(&repository(folder))) {
        let (true, Ok(text)) = (is_wanted(&path), fs::read_to_string(&path)) else { continue };
        let heading = if target == "logs" { String::new() } else { extension(&path) + "\n" };
        // A file of small programs has a heading over each.
        let mut parts = vec![heading.clone()];
        for line in text.split_inclusive('\n') {
            match parts.last_mut() {
                _ if line.trim_start_matches(['-', '/', '#']).starts_with(" === ") => {
                    parts.push(heading.clone());
                }
                Some(part) if part.len() + line.len() <= LONGEST_SEED => *part += line,
                _ => break,
            }
        }
        seeds.extend(parts.into_iter().map(String::into_bytes));
    }
    seeds
}

#[cfg(feature = "fuzz")]
static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").unwrap());

#[cfg(feature = "fuzz")]
libfuzzer_sys::fuzz_target!(
    init: {
        let corpus = PathBuf::from(std::env::var_os("FUZZ_CORPUS").unwrap());
        for (index, seed) in seeds(&TARGET).into_iter().enumerate() {
            fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
        }
    },
    |input: &[u8]| run(&TARGET, input)
);

#[test]
fn no_target_fails_on_its_seeds_cut_short_or_spliced() {
    const MOST_SEEDS: usize = 40;
    for target in TARGETS {
        let seeds = seeds(target);
        assert!(!seeds.is_empty(), "{target}");
        for (index, seed) in seeds.iter().enumerate().step_by(seeds.len().div_ceil(MOST_SEEDS)) {
            let other = &seeds[(index + 1) % seeds.len()];
            let start = &seed[..seed.len() * 2 / 3];
            for input in [seed, start, &[start, &other[other.len() / 2..]].concat()] {
                run(target, input);
            }
        }
    }
}
