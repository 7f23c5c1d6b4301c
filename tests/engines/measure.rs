//! `measure` and `--prove` in real Godot. The expected figures are worked out from the game's script.

use serde_json::Value;

use crate::godot::engines;
use crate::running::contents;
use crate::support::{assert_near, codes};

/// A launch of 300 against 900, with gravity before the move: 5 + 4.75 + ... + 0.25.
const HEIGHT: f64 = 52.5;
/// Godot keeps a body up to 0.08 above its floor.
const MARGIN: f64 = 0.1;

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

#[test]
#[ignore = "needs godot3-server"]
fn godot_gets_past_a_title_and_times_a_window_by_the_games_clock() {
    for godot in engines() {
        // The player jumps only once the title has set it free.
        let folder = godot.game("\tif not Engine.has_meta(\"is_begun\"):\n\t\tget_child(4).free()");
        let free = "_physics_process(delta):\n\tif not Engine.has_meta(\"is_begun\"):\n\t\treturn";
        let clock = godot.pick("OS.get_ticks_msec()", "Time.get_ticks_msec()");
        let timed = format!("\tif is_on_floor():\n\t\tstood_at = {clock}\n\t\tair_jumps = 1");
        let script = folder.read("game/player.gd").replace("_physics_process(delta):", free);
        let script = script
            .replace("\tif is_on_floor():\n\t\tair_jumps = 1", &timed)
            .replace("since_floor <= 6", &format!("{clock} - stood_at < 160"))
            .replace("since_floor = 99\n\telif", "stood_at = 0\n\telif");
        folder.write("game/player.gd", script + "var stood_at = 0\n");
        let change = godot.pick("change_scene", "change_scene_to_file");
        let begin = format!(
            "extends Control\nfunc _on_play():\n\tEngine.set_meta(\"is_begun\", true)\n\
             \tget_tree().{change}(\"res://level.tscn\")\n"
        );
        let mut title = godot.scene(&[("Script", "title.gd")], &[]);
        title += &format!(
            "[node name=\"Title\" type=\"Control\"]\nscript = ExtResource{}\n",
            godot.id(1)
        );
        title += "[node name=\"Quit\" type=\"Button\" parent=\".\"]\n";
        title += "[node name=\"Play\" type=\"Button\" parent=\".\"]\n";
        title += "[connection signal=\"pressed\" from=\"Play\" to=\".\" method=\"_on_play\"]\n";
        folder.write("game/title.gd", begin).write("game/title.tscn", title);
        folder.write(
            "game/project.godot",
            folder.read("game/project.godot").replace("level", "title"),
        );

        let run = godot.run(&folder, "measure game --json");
        assert_near(height(&run.json()), HEIGHT, MARGIN);
        // The ninth tick is 150 ms after the floor, and the tenth 167.
        assert_eq!(run.json()["game"]["measured"]["coyote_ticks"], 9, "{run:?}");
    }
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_does_not_take_the_player_alone_for_one_that_its_level_overrides() {
    for godot in engines() {
        let folder = godot.game("\tget_tree().quit()");
        let export = godot.pick("export var launch_share", "@export var launch_share");
        folder.write(
            "game/player.gd",
            folder.read("game/player.gd").replace("var launch_share", export),
        );
        assert_near(height(&godot.run(&folder, "measure game --json").json()), HEIGHT, MARGIN);
        folder.write("game/level.tscn", folder.read("game/level.tscn") + "launch_share = 0.8\n");
        assert_eq!(godot.run(&folder, "measure game").code, 2);
    }
}
