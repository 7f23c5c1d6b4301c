//! `measure` and `--prove` in real Godot. The expected figures are worked out from the script here.

use serde_json::Value;

use crate::running::contents;
use crate::support::{Folder, assert_near, codes};

/// A launch of 300 against 900, with gravity before the move: 5 + 4.75 + ... + 0.25.
const HEIGHT: f64 = 52.5;
/// Godot keeps a body up to 0.08 above its floor.
const MARGIN: f64 = 0.1;

const PLAYER: &str = "extends CharacterBody2D
const GRAVITY = 900.0
const JUMP_SPEED = 300.0
const SPEED = 120.0
var launch_share = 1.0
var since_floor = 99
var since_press = 99
var air_jumps = 0
MEMBERS
func _physics_process(delta):
	since_floor = 0 if is_on_floor() else since_floor + 1
	since_press = 0 if Input.is_action_just_pressed('ui_accept') else since_press + 1
	if is_on_floor():
		air_jumps = 1
	velocity.x = SPEED * (Input.get_action_strength('ui_right') - Input.get_action_strength('ui_left'))
	velocity.y += GRAVITY * delta
	if since_press <= 4 and since_floor <= 6:
		velocity.y = -JUMP_SPEED * launch_share
		since_press = 99
		since_floor = 99
	elif since_press == 0 and air_jumps > 0:
		velocity.y = -200.0
		air_jumps -= 1
		since_press = 99
	if Input.is_action_just_released('ui_accept') and velocity.y < 0:
		velocity.y *= 0.5
	MOVE
";

struct Godot {
    is_old: bool,
    command: String,
}

fn engines() -> Vec<Godot> {
    let old = Godot { is_old: true, command: "godot3-server".to_owned() };
    let new = std::env::var("GODOT4").ok().map(|command| Godot { is_old: false, command });
    [old].into_iter().chain(new).collect()
}

impl Godot {
    fn pick<'a>(&self, old: &'a str, new: &'a str) -> &'a str {
        if self.is_old { old } else { new }
    }

    /// The start of a scene that has these files, and a box of each of these sizes.
    fn scene(&self, files: &[(&str, &str)], boxes: &[(f64, f64)]) -> String {
        let mut text = format!("[gd_scene format={}]\n", self.pick("2", "3"));
        let quote = self.pick("", "\"");
        for (id, (kind, path)) in (1..).zip(files) {
            text += &format!(
                "[ext_resource type=\"{kind}\" path=\"res://{path}\" id={quote}{id}{quote}]\n"
            );
        }
        let (key, share) = if self.is_old { ("extents", 0.5) } else { ("size", 1.0) };
        for (id, (width, height)) in (1..).zip(boxes) {
            text += &format!("[sub_resource type=\"RectangleShape2D\" id={quote}{id}{quote}]\n");
            text += &format!("{key} = Vector2({}, {})\n", width * share, height * share);
        }
        text
    }

    fn id(&self, id: usize) -> String {
        if self.is_old { format!("( {id} )") } else { format!("(\"{id}\")") }
    }

    fn shape(&self, parent: &str, id: usize) -> String {
        let node = format!("[node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{parent}\"]");
        format!("{node}\nshape = SubResource{}\n", self.id(id))
    }

    /// Three ledges over a pit, with the goal on the last. `planted` is the level's own script,
    /// which the stand-in does not run.
    fn game(&self, planted: &str) -> Folder {
        let folder = Folder::new();
        let body = self.pick("KinematicBody2D", "CharacterBody2D");
        let script = PLAYER
            .replace("CharacterBody2D", body)
            .replace("MEMBERS", self.pick("var velocity = Vector2.ZERO", ""))
            .replace(
                "MOVE",
                self.pick("velocity = move_and_slide(velocity, Vector2.UP)", "move_and_slide()"),
            )
            .replace('\'', "\"");
        let mut player = self.scene(&[("Script", "player.gd")], &[(12.0, 14.0)]);
        player += &format!(
            "[node name=\"Player\" type=\"{body}\"]\nscript = ExtResource{}\n",
            self.id(1)
        );
        player += &self.shape(".", 1);
        let files = [("PackedScene", "player.tscn"), ("Script", "level.gd")];
        let mut level = self.scene(&files, &[(96.0, 32.0), (16.0, 16.0)]);
        level +=
            &format!("[node name=\"Level\" type=\"Node2D\"]\nscript = ExtResource{}\n", self.id(2));
        for (name, x, y) in [("Ground", 48, 112), ("Ground2", 192, 80), ("Ground3", 352, 80)] {
            level += &format!("[node name=\"{name}\" type=\"StaticBody2D\" parent=\".\"]\n");
            level += &format!("position = Vector2({x}, {y})\n{}", self.shape(name, 1));
        }
        level += "[node name=\"Goal\" type=\"Area2D\" parent=\".\"]\nposition = Vector2(376, 56)\n";
        level += &self.shape("Goal", 2);
        level +=
            &format!("[node name=\"Player\" parent=\".\" instance=ExtResource{}]\n", self.id(1));
        level += "position = Vector2(21, 80)\n";
        let settings = format!(
            "config_version={}\n[application]\nconfig/name=\"Game\"\nrun/main_scene=\"res://level.tscn\"\n",
            self.pick("4", "5")
        );
        folder.write("game/project.godot", settings).write("game/player.gd", script);
        folder.write("game/player.tscn", player).write("game/level.tscn", level);
        folder
            .write("game/level.gd", format!("extends Node2D\nfunc _ready():\n\tpass\n{planted}\n"));
        folder
    }

    fn run(&self, folder: &Folder, args: &str) -> crate::support::Run {
        folder.run(&format!("{args} --with {}", self.command))
    }
}

const WEAKER: &str = "\tget_child(4).launch_share = 0.8";
/// 4 + 3.75 + ... + 0.25.
const WEAKER_HEIGHT: f64 = 34.0;

fn height(report: &Value) -> &Value {
    &report["game"]["measured"]["height"]
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_measures_each_move_and_leaves_the_project_alone() {
    for godot in engines() {
        let file = godot.pick(
            "var file = File.new()\n\tfile.open(path, 2)",
            "var file = FileAccess.open(path, 2)",
        );
        let saves = format!(
            "\tsave(\"res://player.gd.bak\")\n\tsave(\"user://save\")\nfunc save(path):\n\t{file}\n\tfile.close()"
        );
        let folder = godot.game(&saves);
        folder.write("home/.keep", "");
        let before = contents(&folder.path(""));
        let mut command = folder.command(&format!("measure game --json --with {}", godot.command));
        let output = command
            .env("HOME", folder.path("home"))
            .env("TMPDIR", folder.path("home"))
            .output()
            .unwrap();
        let report: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        let measured = &report["game"]["measured"];
        assert_eq!(
            (&report["game"]["evidence"], &report["levels"]),
            (&"engine".into(), &Value::Null)
        );
        assert_near(height(&report), HEIGHT, MARGIN);
        // 5 + 4.75 + 4.5, and then 2.125 + 1.875 + ... + 0.125.
        assert_near(&measured["tap"], 14.25 + 10.125, MARGIN);
        assert_near(&measured["run_speed"], 120.0, 0.1);
        assert_near(&measured["running_jump"], 82.0, 2.1);
        assert_near(&measured["airtime_ticks"], 41.0, 1.0);
        assert_eq!(
            [&measured["air_jumps"], &measured["coyote_ticks"], &measured["buffer_ticks"]],
            [1, 6, 4]
        );
        assert!(contents(&folder.path("")) == before, "it wrote outside its scratch copy");
    }
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_shows_a_planted_difference_which_holds_until_the_scripts_change() {
    for godot in engines() {
        let folder = godot.game(WEAKER);
        assert_near(height(&folder.run("check game --json").json()), HEIGHT, MARGIN);
        let run = godot.run(&folder, "measure game -o game/hangtime.toml");
        assert!(
            run.stdout
                .lines()
                .any(|line| line.contains("standing jump") && line.ends_with("differs")),
            "{run:?}"
        );
        let report = folder.run("check game --json").json();
        assert_eq!(report["game"]["evidence"], "engine");
        assert_near(&report["simulated"]["apex"], WEAKER_HEIGHT, 2.0 * MARGIN);
        assert!(!codes(&report, "warning").contains(&"game-differs"), "{report}");

        folder.write("game/level.gd", folder.read("game/level.gd").replace("0.8", "0.9"));
        let report = folder.run("check game --json").json();
        assert_eq!(report["game"]["evidence"], "script");
        assert_near(&report["simulated"]["apex"], HEIGHT, MARGIN);
        assert!(codes(&report, "warning").contains(&"game-differs"), "{report}");
    }
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_lets_a_patch_be_written_only_if_it_hits_its_target() {
    for godot in engines() {
        let folder = godot.game(WEAKER);
        let run = godot.run(&folder, "apply game --height 64px --prove");
        assert!(run.code == 0 && run.stdout.contains("proved in the engine"), "{run:?}");
        assert_near(height(&godot.run(&folder, "measure game --json").json()), 64.0, 0.64);

        let folder = godot.game("\tget_child(4).launch_share = 300.0 / get_child(4).JUMP_SPEED");
        let before = contents(&folder.path(""));
        let run = godot.run(&folder, "apply game --height 64px --prove");
        assert!(run.code == 2 && run.stderr.contains("standing jump is 52.5"), "{run:?}");
        assert!(contents(&folder.path("")) == before);
    }
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_gives_no_figure_for_a_jump_that_differs_each_time() {
    for godot in engines() {
        let dice = "func _physics_process(_delta):\n\tget_child(4).launch_share = 0.5 + randf()";
        let run = godot.run(&godot.game(dice), "measure game");
        assert!(run.code == 2 && run.stderr.contains("the same jump twice"), "{run:?}");
    }
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_plays_a_route_and_names_the_jump_that_a_planted_difference_breaks() {
    for godot in engines() {
        let run = godot.run(&godot.game(""), "level game --prove --json");
        assert_eq!(
            (run.code, &run.json()["levels"][0]["goals"][0]["proof"]),
            (0, &"held".into()),
            "{run:?}"
        );

        // The last ledge is moved out of reach as the level starts.
        let run = godot.run(
            &godot.game("\tget_child(2).position.y -= 160"),
            "level game/level.tscn --prove --json",
        );
        let report = run.json();
        assert_eq!((run.code, &report["goals"][0]["proof"]), (1, &"failed".into()), "{run:?}");
        assert_eq!(codes(&report, "error"), ["route-fails"]);
        assert!(
            run.stdout.contains("at the jump from 1") && run.stdout.contains("the engine's"),
            "{run:?}"
        );
    }
}
