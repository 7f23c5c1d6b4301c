//! Our own controllers, with nothing left to say that they are ours, run like anyone's script.

use crate::layers::files;
use crate::support::{Folder, column, repo};

/// Exports round their constants, which moves a figure by less than this share.
const ROUNDING: f64 = 2e-3;
const SIMULATED: [&str; 5] = ["apex", "tap_hop", "airtime_ticks", "coyote_ticks", "buffer_ticks"];

fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| {
        let is_directive = ["#if", "#el", "#endif"].iter().any(|word| line.starts_with(word));
        let is_private = line.starts_with('#') && line[1..].starts_with(char::is_lowercase);
        let opens = ["--", "//", "/*", "*", "#"].iter().any(|sign| line.starts_with(sign));
        opens && !is_directive && !is_private
    };
    let code: Vec<&str> = script.lines().filter(|line| !is_comment(line.trim_start())).collect();
    code.join("\n")
}

fn figures(folder: &Folder, tuning: &str) -> Vec<(&'static str, f64)> {
    let report = folder.run(&format!("check {tuning} --json")).json();
    let knob = |key: &str| report["knobs"][key].as_f64().unwrap();
    let tap = folder.run(&format!("trace {tuning} --inputs 'J*5 .*300'")).stdout;
    let heights = column(&tap, "y");
    let mut all = SIMULATED.map(|key| (key, report["simulated"][key].as_f64().unwrap())).to_vec();
    all.extend([
        ("tick", knob("tick")),
        ("air jumps", knob("air_jumps")),
        ("run speed", knob("run_speed") * knob("tile")),
        ("a tap of 5 ticks", heights.iter().map(|y| (y - heights[0]).abs()).fold(0.0, f64::max)),
    ]);
    all
}

fn faults_of(engine: &str, file: &str, tuning: &str) -> Vec<String> {
    let folder = Folder::new();
    let export = folder.run(&format!("export {engine} --kind controller {tuning}"));
    folder.write(file, without_comments(&export.stdout));
    let import = folder.run(&format!("import {file} -o back.toml"));
    if import.code != 0 || import.stderr.lines().any(|line| line.starts_with("unsure")) {
        return vec![format!("{tuning}: {}", import.stderr)];
    }
    let mut faults = Vec::new();
    for ((name, made), (_, back)) in
        figures(&folder, tuning).into_iter().zip(figures(&folder, "back.toml"))
    {
        if (made - back).abs() > made * ROUNDING {
            faults.push(format!("{tuning}: {name} is {made}, and came back as {back}"));
        }
    }
    faults
}

fn assert_every_preset_comes_back(engine: &str, file: &str) {
    let mut faults = Vec::new();
    for preset in files(&repo("presets/feel")) {
        let name = preset.file_stem().unwrap().to_string_lossy();
        faults.extend(faults_of(engine, file, &format!("--preset {name}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_godot_3_controller_imports_as_its_tuning() {
    assert_every_preset_comes_back("godot3", "player.gd");
}

#[test]
fn the_godot_4_controller_imports_as_its_tuning() {
    assert_every_preset_comes_back("godot4", "player.gd");
}

#[test]
fn the_unity_controller_imports_as_its_tuning() {
    assert_every_preset_comes_back("unity", "JumpController.cs");
}

#[test]
fn the_phaser_controller_imports_as_its_tuning() {
    assert_every_preset_comes_back("phaser", "jump-controller.js");
}

#[test]
fn the_love_controller_imports_as_its_tuning() {
    assert_every_preset_comes_back("love", "jump_controller.lua");
}

#[test]
fn the_ebitengine_controller_imports_as_its_tuning() {
    assert_every_preset_comes_back("ebitengine", "controller.go");
}

#[test]
fn the_godot_controller_rounds_to_whole_pixels_as_the_step_does() {
    for rounding in ["up", "down", "shorter", "nearest"] {
        let tuning = format!("--gravity 1548 --jump-speed 540 --whole-pixels {rounding}");
        assert_eq!(faults_of("godot4", "player.gd", &tuning), Vec::<String>::new());
    }
}
