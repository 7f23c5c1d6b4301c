//! The run in a game: what an import finds of it, and what `apply` writes for it.

use serde_json::Value;

use crate::support::Folder;

const PLAYER: &str = "extends CharacterBody2D

const WALK = 120.0
const SPRINT = 180.0
const DRIFT = 90.0
const GAIN = 600.0
const SKID = 2400.0
const LEAP = 300.0
const BOOST = 60.0

func _physics_process(delta):
\tvar way = Input.get_axis(\"left\", \"right\")
\tvar top = WALK
\tvar rate = GAIN
\tvar launch = LEAP
\tRULE
\tvelocity.x = move_toward(velocity.x, way * top, rate * delta)
\tif not is_on_floor():
\t\tvelocity.y += 900.0 * delta
\telif Input.is_action_just_pressed(\"jump\"):
\t\tvelocity.y = -launch
\tmove_and_slide()
";

const SPRINTS: &str = "if Input.is_action_pressed(\"hurry\"): top = SPRINT";
const SKIDS: &str = "if way * velocity.x < 0: rate = SKID";
const DRIFTS: &str = "if not is_on_floor(): velocity.x = clamp(velocity.x, -DRIFT, DRIFT)\n\tif not is_on_floor(): top = DRIFT";
const BOOSTS: &str = "launch += BOOST * abs(velocity.x) / WALK";

fn game(rule: &str) -> Folder {
    let folder = Folder::new();
    folder.write("player.gd", PLAYER.replace("RULE", rule));
    folder
}

/// The report on what was imported, and the doubts.
fn imported(folder: &Folder, script: &str) -> (Value, Vec<String>) {
    let import = folder.run(&format!("import {script} --tile 10 -o found.toml --force"));
    assert_eq!(import.code, 0, "{import:?}");
    let doubts = import.stderr.lines().filter(|line| line.starts_with("unsure"));
    (folder.run("check found.toml --json").json(), doubts.map(str::to_owned).collect())
}

/// Air speed and sprint in tiles a second, the turn in seconds, and the boost as a share.
fn run_of(report: &Value) -> [f64; 4] {
    ["air_run_speed", "sprint_speed", "turn_time", "run_boost"]
        .map(|key| (report["knobs"][key].as_f64().unwrap() * 1e3).round() / 1e3)
}

#[test]
fn each_rule_of_a_run_is_found_by_playing_and_no_other_is() {
    let on_the_ground = SPRINTS.replace("if ", "if is_on_floor() and ");
    let at_once = format!("{on_the_ground}\n\tif not is_on_floor(): velocity.x = way * WALK");
    for (rule, expected) in [
        ("pass", [0.0, 0.0, 0.0, 0.0]),
        (DRIFTS, [9.0, 0.0, 0.0, 0.0]),
        (SPRINTS, [0.0, 18.0, 0.0, 0.0]),
        (&at_once, [12.0, 18.0, 0.0, 0.0]),
        (SKIDS, [0.0, 0.0, 120.0 / 2400.0, 0.0]),
        (BOOSTS, [0.0, 0.0, 0.0, 60.0 / 300.0]),
    ] {
        let (report, doubts) = imported(&game(rule), "player.gd");
        assert_eq!((run_of(&report), doubts), (expected, Vec::new()), "{rule}");
    }
}

#[test]
fn a_sprint_that_tires_is_a_doubt_about_levels() {
    let tires = SPRINTS.replace("if ", "if Engine.get_physics_frames() < 200 and ");
    let (_, doubts) = imported(&game(&tires), "player.gd");
    assert!(doubts.iter().any(|doubt| doubt.contains("the sprint runs out")), "{doubts:?}");
}

#[test]
fn apply_writes_the_one_number_behind_each_knob_of_the_run() {
    for (rule, flag, line) in [
        (DRIFTS, "--air-run-speed 100px/s", "DRIFT = 100.0"),
        (SPRINTS, "--sprint-speed 200px/s", "SPRINT = 200.0"),
        (SKIDS, "--turn-time 0.1", "SKID = 1200.0"),
        (BOOSTS, "--run-boost 0.1", "BOOST = 30.0"),
    ] {
        let folder = game(rule);
        let before = folder.read("player.gd");
        let apply = folder.run(&format!("apply player.gd {flag}"));
        assert_eq!(apply.code, 0, "{apply:?}");
        let after = folder.read("player.gd");
        let changed = after.lines().zip(before.lines()).filter(|(new, old)| new != old);
        let changed: Vec<&str> = changed.map(|(new, _)| new).collect();
        assert_eq!(changed, [format!("const {line}")], "{flag}");
    }
}

#[test]
fn a_controller_gives_its_run_back() {
    let run = "--accel-time 0.2 --air-run-speed 6 --turn-time 0.05 --tile 10";
    for (engine, file, sprint) in [
        ("godot4", "player.gd", 12.0),
        ("love", "jump_controller.lua", 0.0),
        ("unity", "JumpController.cs", 0.0),
    ] {
        let folder = Folder::new();
        let export = format!("export {engine} --kind controller {run} --sprint-speed {sprint}");
        folder.write(file, folder.run(&export).stdout);
        assert_eq!(run_of(&imported(&folder, file).0), [6.0, sprint, 0.05, 0.0], "{engine}");
    }
}

#[test]
fn the_gap_reach_is_the_speed_in_the_air_times_the_airtime() {
    let report = Folder::new().run("check --air-run-speed 5 --sprint-speed 12 --json").json();
    let airtime = report["simulated"]["airtime_ticks"].as_f64().unwrap() / 60.0;
    let reach = report["simulated"]["gap_reach_tiles"].as_f64().unwrap();
    assert!((reach - 5.0 * airtime).abs() < 1e-9, "{reach}");
}
