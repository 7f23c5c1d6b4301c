//! Commands one after another on one game. Heights are summed here, from the numbers in its files.

use crate::layers::files;
use crate::support::{Folder, assert_near, codes, repo};

const PLAYER: &str = "extends CharacterBody2D

const SPEED = 300.0
const JUMP_VELOCITY = -400.0

func _physics_process(delta):
\tif not is_on_floor():
\t\tvelocity += get_gravity() * delta
\tif Input.is_action_just_pressed(\"ui_accept\") and is_on_floor():
\t\tvelocity.y = JUMP_VELOCITY
\tvelocity.x = Input.get_axis(\"ui_left\", \"ui_right\") * SPEED
\tmove_and_slide()
";
const SLIME: &str = "extends CharacterBody2D

func _physics_process(delta):
\tvelocity += get_gravity() * delta
\tmove_and_slide()
";
const GODOT_GRAVITY: f64 = 980.0;
const TILE: f64 = 16.0;
/// A launch is rounded where that gives a jump up to 0.4% higher.
const ROUNDING: f64 = 0.004;

fn scene(name: &str, script: &str) -> String {
    format!(
        "[gd_scene format=3]\n\n[ext_resource type=\"Script\" path=\"res://{script}\" id=\"1\"]\n\n\
         [node name=\"{name}\" type=\"CharacterBody2D\"]\nscript = ExtResource(\"1\")\n"
    )
}

/// Godot's template for a player, and an enemy that falls by the project's gravity too.
fn game() -> Folder {
    let folder = Folder::new();
    folder
        .write("game/project.godot", "config_version=5\n\n[application]\nconfig/name=\"Hop\"\n")
        .write("game/player.gd", PLAYER)
        .write("game/player.tscn", scene("Player", "player.gd"))
        .write("game/slime.gd", SLIME)
        .write("game/slime.tscn", scene("Slime", "slime.gd"));
    folder
}

fn number_after(text: &str, words: &str) -> Option<f64> {
    text.split_once(words)?.1.lines().next()?.trim().parse().ok()
}

/// Pixels high, and ticks of rise. The launch tick has no gravity.
fn jump(folder: &Folder) -> (f64, usize) {
    let launch = number_after(&folder.read("game/player.gd"), "JUMP_VELOCITY = -").unwrap();
    let saved = number_after(&folder.read("game/project.godot"), "default_gravity=");
    let loss = saved.unwrap_or(GODOT_GRAVITY) / 60.0;
    let speeds = (0..).map(|tick| launch - loss * f64::from(tick));
    let steps: Vec<f64> = speeds.take_while(|&speed| speed > 0.0).map(|it| it / 60.0).collect();
    (steps.iter().sum(), steps.len())
}

#[track_caller]
fn assert_tiles_high(folder: &Folder, tiles: f64) {
    let ratio = jump(folder).0 / (tiles * TILE);
    assert!((1.0 - 1e-6..=1.0 + ROUNDING).contains(&ratio), "{ratio} of {tiles} tiles");
}

fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    let text = folder.read(name);
    assert!(text.contains(old), "{text}");
    folder.write(name, text.replace(old, new));
}

#[test]
fn a_quicker_jump_needs_the_projects_gravity_and_so_needs_accepting() {
    let folder = game();
    let refused = folder.run("apply game --apex-time 0.3");
    assert_eq!(refused.code, 2, "{refused:?}");
    assert!(refused.stderr.contains("slime.gd") && refused.stderr.contains("--accept"));
    assert_eq!(folder.read("game/player.gd"), PLAYER);

    assert_eq!(folder.run("apply game --apex-time 0.3 --accept").code, 0);
    assert!(folder.read("game/project.godot").contains("config/name=\"Hop\""));
    assert_eq!(folder.read("game/slime.gd"), SLIME);
    assert_eq!(jump(&folder).1, 18);
    assert_tiles_high(&folder, 85.0 / TILE);
}

#[test]
fn a_saved_tuning_never_hides_or_undoes_an_edit_by_hand() {
    let folder = game();
    assert_eq!(folder.run("import game -o game/hangtime.toml").code, 0);
    edit(&folder, "game/player.gd", "-400.0", "-250.0");

    let report = folder.run("check game --json").json();
    assert_near(&report["game"]["measured"]["height"], jump(&folder).0, 0.01);
    assert!(codes(&report, "warning").contains(&"game-differs"), "{report}");

    assert_eq!(folder.run("apply game --run-speed 10").code, 0);
    let expected = PLAYER.replace("-400.0", "-250.0").replace("300.0", "160.0");
    assert_eq!(folder.read("game/player.gd"), expected);
}

#[test]
fn a_value_typed_into_the_games_tuning_waits_until_it_is_applied() {
    let folder = game();
    folder.write("game/hangtime.toml", "# Higher, for the crate\n[jump]\nheight = 6\n");
    let before = folder.run("check game --json").json();
    assert_near(&before["game"]["measured"]["height"], 85.0, 0.01);
    assert!(codes(&before, "warning").contains(&"game-differs"), "{before}");

    let preview = folder.run("check game game/hangtime.toml --json").json();
    assert_eq!(folder.run("apply game").code, 0);
    assert_tiles_high(&folder, 6.0);
    assert_near(&preview["game"]["measured"]["height"], jump(&folder).0, 0.01);
    assert!(folder.read("game/hangtime.toml").starts_with("# Higher, for the crate\n"));
    let after = folder.run("check game --json").json();
    assert!(!codes(&after, "warning").contains(&"game-differs"), "{after}");

    // What was applied is spent: it is not put back over a later edit.
    folder.write("game/player.gd", PLAYER);
    assert_eq!(folder.run("apply game").code, 0);
    assert_eq!(folder.read("game/player.gd"), PLAYER);
}

#[test]
fn an_override_is_used_and_never_written() {
    let folder = game();
    folder.write("game/hangtime.toml", "run_speed = 9\n[import]\noverride = [\"run_speed\"]\n");
    let report = folder.run("check game --json").json();
    assert!(!codes(&report, "warning").contains(&"game-differs"), "{report}");
    assert_near(&report["knobs"]["run_speed"], 9.0, 1e-9);
    let applied = folder.run("apply game --height 4");
    assert!(applied.code == 0 && applied.stderr.contains("corrects what was read"), "{applied:?}");
    assert_tiles_high(&folder, 4.0);
    assert!(folder.read("game/player.gd").contains("SPEED = 300.0"));
}

#[test]
fn every_preset_is_applied_to_the_tutorials_game_and_what_it_lacks_is_named() {
    let folder = Folder::new();
    let game = repo("docs/examples/game");
    for preset in files(&repo("presets/feel")) {
        let name = preset.file_stem().unwrap().to_string_lossy();
        let mut apply = folder.command(&format!("apply --preset {name} --dry-run --accept"));
        let output = apply.arg(&game).output().unwrap();
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        // It jumps only inside its coyote time, and has no sustain to stand in for its cut.
        let diff = String::from_utf8_lossy(&output.stdout);
        assert!(
            !diff.contains("COYOTE_TIME = 0.0\n") && !diff.contains("JUMP_CUT = 1.0"),
            "{name}"
        );
    }
}

#[test]
fn a_cut_is_changed_by_its_own_number_and_not_by_the_falls() {
    let script = "extends CharacterBody2D
const GRAVITY = 900.0
const FALL_MULTIPLIER = 1.2
const LAUNCH = -330.0
var heaviness = 1.0
func _physics_process(delta):
\tif is_on_floor():
\t\theaviness = 1.0
\tif Input.is_action_just_released(\"jump\") and velocity.y < 0:
\t\tvelocity.y = (velocity.y + GRAVITY * FALL_MULTIPLIER * delta) * 0.5
\tif velocity.y > 0:
\t\theaviness = FALL_MULTIPLIER
\tvelocity.y += GRAVITY * heaviness * delta
\tif Input.is_action_just_pressed(\"jump\") and is_on_floor():
\t\tvelocity.y = LAUNCH
\tmove_and_slide()
";
    let folder = Folder::new();
    folder.write("player.gd", script);
    let run = folder.run("apply player.gd --cut 0.3");
    let after = folder.read("player.gd");
    assert!(run.code == 0 && after.contains("delta) * 0.3"), "{run:?}");
    assert!(after.contains("FALL_MULTIPLIER = 1.2\n"), "{after}");
}

#[test]
fn no_output_is_written_into_a_games_script() {
    let folder = game();
    for command in [
        "import game -o game/player.gd --force",
        "export toml -o game/player.gd --force",
        "export godot4 -o game/player.gd --force",
        "live game --record game/player.gd",
    ] {
        assert!(folder.run(command).refusal().contains("player.gd"), "{command}");
        assert_eq!(folder.read("game/player.gd"), PLAYER, "{command}");
    }
}

#[cfg(unix)]
mod workbench {
    use super::*;
    use crate::terminal::Terminal;

    fn open(folder: &Folder) -> Terminal {
        let mut terminal = Terminal::run("exec hangtime game", &folder.path(""), (80, 24));
        terminal.wait_for("JUMP_VELOCITY -400").wait_for("player.gd:4");
        terminal
    }

    #[test]
    fn one_key_shows_the_diff_and_the_moves_and_another_writes_them() {
        let folder = game();
        let mut terminal = open(&folder);
        terminal.press("=6\r").wait_for("JUMP_VELOCITY -400 → -42").press("D");
        terminal.wait_for("-const JUMP_VELOCITY = -400.0").wait_for("standing jump");
        terminal.press("n").wait_for("q quit");
        assert_eq!(folder.read("game/player.gd"), PLAYER);
        terminal.press("D").wait_for("write it").press("y").wait_for("changed 1 number");
        assert_tiles_high(&folder, 6.0);
    }

    #[test]
    fn it_names_what_else_would_move_before_it_writes() {
        let folder = game();
        let mut terminal = open(&folder);
        terminal.press("/apex time\r=0.3\rD").wait_for("slime.gd").wait_for("all the same");
        assert_eq!(jump(&folder).1, 25);
    }

    #[test]
    fn a_script_is_read_again_and_its_edit_outlives_an_apply() {
        let folder = game();
        let mut terminal = open(&folder);
        terminal.press("/run speed\r=10\r").wait_for("SPEED 300 → 160");
        edit(&folder, "game/player.gd", "-400.0", "-250.0");
        terminal.wait_for("read the scripts again").press("D").wait_for("write it");
        terminal.press("y").wait_for("changed 1 number");
        let expected = PLAYER.replace("-400.0", "-250.0").replace("300.0", "160.0");
        assert_eq!(folder.read("game/player.gd"), expected);
    }

    #[test]
    fn a_save_straight_after_an_apply_asks_nothing() {
        let folder = game();
        assert_eq!(folder.run("import game -o game/hangtime.toml").code, 0);
        let mut terminal = open(&folder);
        terminal.press("=6\rD").wait_for("write it").press("ys").wait_for("saved");
        assert_eq!(terminal.press("q").finish(), 0);
        assert_tiles_high(&folder, 6.0);
        let report = folder.run("check game --json").json();
        assert!(!codes(&report, "warning").contains(&"game-differs"), "{report}");
    }

    #[test]
    fn a_save_leaves_the_scripts_alone_and_its_change_waits_for_apply() {
        let folder = game();
        let mut terminal = open(&folder);
        assert_eq!(terminal.press("=6\r").wait_for("→ -42").press("sq").finish(), 0);
        assert_eq!(folder.read("game/player.gd"), PLAYER);
        assert_eq!(folder.run("apply game").code, 0);
        assert_tiles_high(&folder, 6.0);
    }
}
