//! Each level's own player, and what there is to reach besides an exit.
//!
//! The player jumps 52.5 px, and 105 px with its second jump, as measured in Godot 4.7-dev.

use serde_json::{Value, json};

use crate::support::{Folder, codes, data};

const SCRIPT: &str = "extends CharacterBody2D
@export var leap = 300.0
var has_double_jump = false
var spare = 0
func _physics_process(delta):
	if is_on_floor():
		spare = 1
	else:
		velocity.y += 900.0 * delta
	if Input.is_action_just_pressed(\"jump\") and (is_on_floor() or has_double_jump and spare > 0):
		spare -= 0 if is_on_floor() else 1
		velocity.y = -leap
	velocity.x = Input.get_axis(\"left\", \"right\") * 120.0
	move_and_slide()
";
const GIVES: &str = "body.has_double_jump = true\n\tqueue_free()";

/// A floor from 0 to 320 px, the player at 24, and the exit on a ledge of 80 px from 224 on.
fn level(player: &str, nodes: &str) -> String {
    let case = data("cases/levels/pick-up-gives-one-air-jump/level.tscn");
    let text = std::fs::read_to_string(case).unwrap();
    let (before, rest) = text.split_once("[node name=\"Pickup\"").unwrap();
    let exit = &rest[rest.find("[node name=\"Exit\"").unwrap()..];
    format!("{}\n{player}\n{exit}\n{nodes}", before.trim_end())
}

fn area(name: &str, (x, y): (i32, i32)) -> String {
    format!(
        "[node name=\"{name}\" type=\"Area2D\" parent=\".\"]\nposition = Vector2({x}, {y})\nscript = ExtResource(\"o\")\n\
         [node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{name}\"]\nshape = SubResource(\"zone\")\n"
    )
}

/// `on_touch` is what every `area` does.
fn game(on_touch: &str, levels: &[String]) -> Folder {
    let folder = Folder::new();
    let player = data("cases/levels/pick-up-gives-one-air-jump/player.tscn");
    let thing =
        "extends Area2D\nfunc _ready():\n\tbody_entered.connect(touched)\nfunc touched(body):";
    folder.write("project.godot", "config_version=5").write("player.gd", SCRIPT);
    folder.write("player.tscn", std::fs::read(player).unwrap());
    folder.write("orb.gd", format!("{thing}\n\t{on_touch}\n"));
    for (number, text) in (1..).zip(levels) {
        folder.write(&format!("level_{number}.tscn"), text);
    }
    folder
}

fn of(report: &Value, number: u32) -> &Value {
    let mut levels = report["levels"].as_array().unwrap().iter();
    levels.find(|level| level["path"] == format!("level_{number}.tscn")).unwrap()
}

#[test]
fn a_move_counts_from_its_pick_up_on_and_in_other_levels_it_is_needed() {
    let on_the_floor = level("", &area("Wings", (100, -16)));
    let on_the_ledge = level("", &area("Wings", (280, -96)));
    let folder = game(GIVES, &[on_the_floor, on_the_ledge, level("", "")]);
    let report = folder.run("level . --json").json();
    assert!(of(&report, 1)["goals"][0]["inputs"].is_string(), "{report}");
    assert_eq!(of(&report, 1)["needs"], json!([]));
    assert_eq!(of(&report, 2)["state"], "not-found");
    assert_eq!(of(&report, 3)["needs"], json!(["double-jump"]));
    assert!(folder.run("level level_3.tscn").stdout.contains("; needs the double jump"));
}

#[test]
fn a_move_that_nothing_turns_on_is_off() {
    let folder = game("body.has_double_jump = false", &[level("", "")]);
    assert_eq!(folder.run("level . --json").json()["levels"][0]["state"], "not-found");
}

/// A launch of 450 px/s rises 116 px, and one of 300 px/s under a gravity of 450 px/s² rises 102.
#[test]
fn a_change_reaches_a_levels_own_player_as_the_patch_does() {
    let folder = game("pass", &[level("", ""), level("", ""), level("leap = 450.0", "")]);
    let reached = |args: &str| {
        let report = folder.run(&format!("{args} --json")).json();
        [1, 3].map(|number| of(&report, number)["goals"][0]["verdict"] == "reached")
    };
    assert_eq!(reached("check ."), [false, true]);
    // The launch is not written where a level has its own, and gravity is shared.
    assert_eq!(reached("level . --jump-speed 200"), [false, true]);
    assert_eq!(reached("level . --gravity 1800"), [false, false]);
    assert_eq!(reached("level . --gravity 450"), [true, true]);
}

#[test]
fn a_chosen_character_is_searched_with_its_own_numbers_from_any_folder() {
    let folder = game("pass", &[level("", "")]);
    let strong = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://player.tscn\" id=\"1\"]\n\
        [node name=\"Player\" instance=ExtResource(\"1\")]\nleap = 450.0\n";
    folder.write("strong.tscn", strong);
    std::fs::create_dir(folder.path("elsewhere")).unwrap();
    for command in ["level ..", "check ..", "level ../level_1.tscn", "level .. --against .."] {
        for path in ["strong.tscn", "../strong.tscn", "res://strong.tscn"] {
            let mut run = folder.command(&format!("{command} --player {path}"));
            let output = run.current_dir(folder.path("elsewhere")).output().unwrap();
            assert_eq!(output.status.code(), Some(0), "{command} {path}: {output:?}");
        }
    }
    assert_eq!(folder.run("level .").code, 1);
}

#[test]
fn a_teleporter_beside_the_route_is_said_and_beside_a_miss_it_is_a_doubt() {
    let pad = area("Pad", (100, -16));
    let folder = game("body.position = Vector2(280, -96)", &[level("", &pad)]);
    assert_eq!(folder.run("level level_1.tscn --json").json()["state"], "unsure");
    let report = folder.run("level level_1.tscn --gravity 450 --json").json();
    assert!(codes(&report, "note").contains(&"skipped-near-route"), "{report}");
}

#[test]
fn a_miss_is_unsure_where_the_script_names_a_move_that_no_trial_showed() {
    let folder = game("pass", &[level("", "")]);
    folder.write("player.gd", format!("{SCRIPT}func wall_jump():\n\tvelocity.y = -leap\n"));
    let run = folder.run("level .");
    assert!(run.code == 0 && run.stdout.contains("is named after the wall jump"), "{run:?}");
}

/// The ledge is 2 tiles high, and is the map's top edge.
#[test]
fn a_lost_pick_up_fails_and_a_gate_fails_only_as_it_opens() {
    let folder = Folder::new();
    folder.write("map.txt", "......####\nSo....####\n##########\n");
    let report = folder.run("level map.txt --json").json();
    assert_eq!(
        (&report["state"], &report["coverage"]["surface_tiles"]),
        (&json!("fine"), &json!(10))
    );
    folder.write("map.txt", "...........o\n......######\nS.....######\n############\n");
    folder.write("low.toml", "[jump]\nheight = 1\n");
    let outcome = |args: &str| {
        let run = folder.run(&format!("level map.txt --json {args}"));
        (run.json()["state"].as_str().unwrap().to_owned(), run.code)
    };
    assert_eq!(outcome("low.toml"), ("no-goal".into(), 0));
    assert_eq!(outcome("low.toml --against starter"), ("goal-lost".into(), 1));
    assert_eq!(outcome("--gate 10,0"), ("gate-open".into(), 1));
    assert_eq!(outcome("--gate 10,0 --against low.toml"), ("gate-open".into(), 1));
    assert_eq!(outcome("--gate 10,0 --against starter"), ("gate-open".into(), 0));
}
