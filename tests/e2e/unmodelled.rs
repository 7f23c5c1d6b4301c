//! What Godot's and Unity's stand-ins cannot know is a doubt about the measures that it reaches.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, repo};

const GODOT_SCRIPT: &str = "extends CharacterBody2D

var spare = 0
var knack = 1.0
var airborne = 0.0

func _physics_process(delta):
	airborne = 0.0 if is_on_floor() else airborne + delta
	velocity.y += 900.0 * delta
	velocity.x = Input.get_axis(\"ui_left\", \"ui_right\") * 120.0
	var pressed = Input.is_action_just_pressed(\"ui_accept\")
	if pressed and is_on_floor():
		velocity.y = -300.0
		spare = 1
		airborne = 9.0
		pressed = false
	MORE
	move_and_slide()
";

const GODOT_SCENE: &str = "[gd_scene format=3]
[ext_resource type=\"Script\" path=\"res://player.gd\" id=\"1\"]
[node name=\"Player\" type=\"CharacterBody2D\"]
BEFORE
script = ExtResource(\"1\")
AFTER
";

/// Takes a line for the script, and properties to save before and after it.
fn godot(more: &str, [before, after]: [&str; 2]) -> Folder {
    let folder = Folder::new();
    folder
        .write("project.godot", "config_version=5\n")
        .write("player.gd", GODOT_SCRIPT.replace("MORE", more))
        .write("player.tscn", GODOT_SCENE.replace("BEFORE", before).replace("AFTER", after));
    folder
}

/// Takes a statement for the jump, and documents for the prefab.
fn unity(more: &str, documents: &str) -> Folder {
    let (folder, case) =
        (Folder::new(), "tests/data/cases/scripts/unity-disabled-behaviour-starts");
    for part in ["Assets", "ProjectSettings"] {
        std::fs::create_dir_all(folder.path(part)).unwrap();
        for file in std::fs::read_dir(repo(case).join(part)).unwrap() {
            let file = file.unwrap();
            std::fs::copy(file.path(), folder.path(part).join(file.file_name())).unwrap();
        }
    }
    let jump = "if (standing && Input.GetButtonDown(\"Jump\"))";
    let script = folder.read("Assets/PlayerMover.cs");
    assert!(script.contains(jump));
    folder
        .write("Assets/PlayerMover.cs", script.replace(jump, &format!("{jump} {more} {jump}")))
        .write("Assets/Player.prefab", folder.read("Assets/Player.prefab") + documents);
    folder
}

fn report(folder: &Folder) -> Value {
    folder.run("check . --json").json()
}

/// In alphabetical order.
fn doubted(folder: &Folder) -> String {
    let report = report(folder);
    let doubts = report["game"]["doubts"].as_array().unwrap().iter();
    let affected = doubts.flat_map(|doubt| doubt["affects"].as_array().unwrap());
    let affected: BTreeSet<&str> = affected.map(|aspect| aspect.as_str().unwrap()).collect();
    Vec::from_iter(affected).join(" ")
}

const ARC: &str = "airtime height running-jump tap";
const ARC_AND_RUN: &str = "airtime height run running-jump tap";

#[test]
fn a_call_in_godot_is_doubted_only_for_the_measures_that_it_reaches() {
    for (line, affected) in [
        ("modulate = Color.RED; floor_snap_length = 4.0; Engine.time_scale = 1.0", ""),
        ("if Input.is_action_pressed(\"ui_cancel\"): Engine.time_scale = 0.5", ""),
        ("if pressed: create_tween().tween_property(self, \"knack\", 2.0, 0.1)", ""),
        ("if velocity.y < -290: Engine.time_scale = 0.5", ARC),
        (
            "if velocity.x > 0: create_tween().tween_property(self, \"position:x\", 9, 1)",
            "run running-jump",
        ),
        ("if pressed: create_tween().tween_property(self, \"velocity:y\", -300, 0.1)", "air-jumps"),
        ("PhysicsServer2D.body_set_param(get_rid(), 1, 2.0)", ARC_AND_RUN),
    ] {
        assert_eq!(doubted(&godot(line, ["", ""])), affected, "{line}");
    }
}

#[test]
fn a_saved_property_in_godot_is_doubted_unless_it_is_known_to_be_harmless() {
    for (saved, affected) in [
        (["collision_mask = 3\nup_direction = Vector2(0, -1)", "forgotten_variable = 3"], ""),
        (["motion_mode = 1", ""], ARC_AND_RUN),
        (["buoyancy_of_a_later_version = 0.5", ""], ARC_AND_RUN),
    ] {
        assert_eq!(doubted(&godot("pass", saved)), affected, "{saved:?}");
    }
}

#[test]
fn a_branch_on_something_unknown_is_doubted_for_the_presses_that_it_changes() {
    for (line, affected) in [
        (
            "if Input.is_action_just_released(\"ui_accept\") and Perks.nimble: velocity.y *= 0.3",
            "tap",
        ),
        ("if pressed and spare > 0 and Perks.nimble: velocity.y = -300.0; spare = 0", "air-jumps"),
        (
            "if pressed and airborne < 0.1 and Perks.nimble: velocity.y = -300.0; airborne = 9.0",
            "coyote",
        ),
        ("if pressed and Perks.nimble: knack += 1", ""),
    ] {
        assert_eq!(doubted(&godot(line, ["", ""])), affected, "{line}");
    }
}

#[test]
fn a_ledge_jump_is_coyote_time_only_if_a_timer_ends_it() {
    for (line, ticks) in [
        // It adds to the fall, so after a third of a second it no longer lifts the body.
        ("if pressed and spare == 0: velocity.y -= 300.0; spare = 1", 0),
        // Only a player who has run for a few ticks gets it.
        (
            "knack = knack + 1 if velocity.x > 0 else 0\n\tif pressed and knack > 4 and airborne < 0.11: velocity.y = -300.0; airborne = 9.0",
            6,
        ),
        // 0.11 s is 6.6 ticks. A weaker jump is left after that.
        (
            "if pressed and spare == 0: velocity.y = -300.0 if airborne < 0.11 else -200.0; spare = 1",
            6,
        ),
    ] {
        let report = report(&godot(line, ["", ""]));
        assert_eq!(report["simulated"]["coyote_ticks"], ticks, "{line}");
    }
}

#[test]
fn a_call_or_a_component_in_unity_is_doubted_only_if_it_could_move_the_body() {
    let component = |class: &str, enabled: u8| {
        format!("--- !u!1 &90\n{class}:\n  m_GameObject: {{fileID: 1}}\n  m_Enabled: {enabled}\n")
    };
    for (statement, documents, affected) in [
        ("body.freezeRotation = true;", component("SpriteRenderer", 1), ""),
        ("body.AddTorque(1f);", component("SpringJoint2D", 0), ""),
        (";", component("ConstantForce2D", 1), ARC_AND_RUN),
        ("body.DOMoveY(3f, 1f);", String::new(), ARC),
        ("body.totalForce = Vector2.up;", String::new(), ARC),
    ] {
        assert_eq!(doubted(&unity(statement, &documents)), affected, "{statement} {documents}");
    }
}

#[test]
fn a_built_in_script_or_an_animation_tree_is_doubted_if_it_could_move_the_player() {
    let tree = |property: &str| {
        format!(
            "[sub_resource type=\"Animation\" id=\"a\"]
tracks/0/type = \"value\"
tracks/0/path = NodePath(\".:{property}\")
tracks/0/keys = {{\"times\": PackedFloat32Array(0), \"update\": 1, \"values\": [2.0]}}
[sub_resource type=\"AnimationLibrary\" id=\"l\"]
_data = {{\"run\": SubResource(\"a\")}}
[node name=\"Clips\" type=\"AnimationPlayer\" parent=\".\"]
libraries = {{\"\": SubResource(\"l\")}}
[node name=\"Tree\" type=\"AnimationTree\" parent=\".\"]
anim_player = NodePath(\"../Clips\")"
        )
    };
    let built_in = "[sub_resource type=\"GDScript\" id=\"s\"]\nscript/source = \"extends Node\"
[node name=\"Part\" type=\"Node\" parent=\".\"]\nscript = SubResource(\"s\")";
    let doubted_with = |nodes: &str| doubted(&godot("velocity.x *= knack", ["", nodes]));
    assert_eq!(doubted_with(&tree("modulate:a")), "");
    assert_eq!(doubted_with(&tree("knack")), "run running-jump");
    assert!(doubted_with(built_in).contains("height"));
}

#[test]
fn a_branch_is_tried_however_many_come_before_it() {
    let others: String = (0..50).map(|at| format!("if Perks.perk{at}: spare += 1\n\t")).collect();
    let script = format!("{others}if Perks.nimble: velocity.x *= 2");
    assert_eq!(doubted(&godot(&script, ["", ""])), "run running-jump");
}
