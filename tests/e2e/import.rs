//! `import` and `apply` on files as editors leave them.

use crate::support::{Folder, assert_near};

const SCRIPT: &str = "extends CharacterBody2D
# const GRAVITY = 500, café
const GRAVITY = 900.0 # was 900.0
const JUMP_VELOCITY := -300
const NOTE = \"JUMP_VELOCITY = -300\"
const WALL_GRAVITY = 900.0

func _physics_process(delta):
\tvelocity.y += GRAVITY * delta
\tif Input.is_action_just_pressed(\"jump\"):
\t\tvelocity.y = JUMP_VELOCITY
\tmove_and_slide()";
const APPLY: &str = "apply player.gd --gravity 1100 --jump-speed 410.5";

fn applied() -> String {
    SCRIPT.replace("900.0 #", "1100.0 #").replace(":= -300", ":= -410.5")
}

fn game(script: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("player.gd", script);
    folder
}

#[test]
fn import_prints_a_tuning_and_lists_what_it_took_and_left() {
    let folder = game(SCRIPT);
    let run = folder.run("import player.gd");
    insta::assert_snapshot!(format!("{}\n{}", run.stdout, run.stderr));
    let report = folder.write("feel.toml", run.stdout).run("check feel.toml --json").json();
    assert_near(&report["derived"]["formula_apex"], 300.0 * 300.0 / (2.0 * 900.0), 1e-9);
}

#[test]
fn import_replaces_a_tuning_only_when_forced() {
    let folder = game(SCRIPT);
    assert!(
        folder
            .write("t.toml", "# mine")
            .run("import player.gd -o t.toml")
            .refusal()
            .contains("--force")
    );
    assert_eq!(folder.read("t.toml"), "# mine");
    folder.run("import player.gd -o player.gd --force").refusal();
    assert_eq!(folder.run("import player.gd -o t.toml --force").code, 0);
}

#[test]
fn apply_changes_only_the_literals_in_any_encoding_and_only_once() {
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Form; 7] = [
        &|text| text.into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replacen('\n', "\r\n", 3).into(),
        &|text| format!("\u{feff}{text}\n").into(),
        &|text| text.chars().map(|latin1| latin1 as u8).collect(),
        &|text| wide(text, u16::to_le_bytes),
        &|text| wide(text, u16::to_be_bytes),
    ];
    for form in forms {
        let folder = game(form(SCRIPT));
        let bytes = || std::fs::read(folder.path("player.gd")).unwrap();
        let diff = folder.run(&format!("{APPLY} --dry-run")).stdout;
        assert!(diff.contains("-const JUMP_VELOCITY := -300\n+const"), "{diff}");
        assert_eq!(bytes(), form(SCRIPT));
        assert!(folder.run(APPLY).stdout.contains("changed 2 numbers"));
        assert!(folder.run(APPLY).stdout.starts_with("nothing to change"));
        assert_eq!(bytes(), form(&applied()));
    }
}

#[cfg(unix)]
#[test]
fn apply_keeps_permissions_and_symlinks_and_leaves_no_other_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let real = folder.write("shared/hero.gd", SCRIPT).path("shared/hero.gd");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o751)).unwrap();
    symlink("shared/hero.gd", folder.path("player.gd")).unwrap();
    assert_eq!(folder.run(APPLY).code, 0);
    assert!(folder.path("player.gd").is_symlink());
    assert_eq!(folder.read("shared/hero.gd"), applied());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o751);
    assert_eq!(folder.path("shared").read_dir().unwrap().count(), 1);
}

#[test]
fn apply_refuses_expressions_and_rivals_and_changes_nothing() {
    let cases = [
        ("const GRAVITY = 9.0 * 100 #", "is an expression"),
        ("const SCALE = 100\nconst GRAVITY = 9.0 * SCALE #", "is an expression"),
        ("const GRAVITY = 450 + 450 #", "is an expression"),
        ("const GRAVITY = 900.0\nconst GRAVITY = 900.0 #", "ambiguous"),
        ("const GRAVITY = 900.0\nconst GRAVITY = 700.0 #", "ambiguous"),
    ];
    for (gravity, cause) in cases {
        let script = SCRIPT.replace("const GRAVITY = 900.0 #", gravity);
        let folder = game(&script);
        let run = folder.run(APPLY);
        assert!(run.refusal().contains(cause) && run.refusal().contains("player.gd:"), "{run:?}");
        assert_eq!(folder.read("player.gd"), script);
    }
}

#[test]
fn unusual_names_are_asked_for_and_the_answer_is_kept_in_the_tuning() {
    let folder = Folder::new();
    folder.write("hero.lua", "local PULL = 0.5\nlocal OOMPH = -8\nlocal mercy = 6\n");
    assert!(folder.run("import hero.lua").refusal().contains("`PULL`, `OOMPH`, `mercy`"));
    let map = "--map gravity=PULL --map jump-speed=OOMPH --map coyote=mercy:ticks";
    assert_eq!(folder.run(&format!("import hero.lua {map} -o feel.toml")).code, 0);
    folder.run("apply hero.lua feel.toml --jump-speed 9px/tick --coyote 4ticks");
    assert_eq!(folder.read("hero.lua"), "local PULL = 0.5\nlocal OOMPH = -9\nlocal mercy = 4\n");
    assert!(folder.run("import hero.lua --map gravty=PULL").refusal().contains("gravity"));
    assert!(folder.run("import hero.lua --map gravity=PUL").refusal().contains("do not set it"));
}

#[test]
fn a_scene_overrides_its_script_and_is_changed_only_when_named() {
    let scene = "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://player.gd\" id=\"1\"]\n\
        [node name=\"Player\"]\nscript = ExtResource(\"1\")\nGRAVITY = 1500.0\n";
    let folder = game(SCRIPT.replace("const GRAVITY = 900", "@export var GRAVITY = 900"));
    folder.write("project.godot", "config_version=5\n").write("scenes/player.tscn", scene);
    assert!(folder.run("import player.gd").stdout.contains("gravity = 1500"));
    let script = folder.read("player.gd");
    assert!(folder.run(APPLY).refusal().contains("player.tscn:5 overrides `GRAVITY` with 1500"));
    assert_eq!(folder.read("player.gd"), script);
    assert_eq!(folder.read("scenes/player.tscn"), scene);
    assert_eq!(folder.run("apply scenes/player.tscn --gravity 1100").stderr, "");
    assert_eq!(folder.read("scenes/player.tscn"), scene.replace("1500", "1100"));
}

#[test]
fn a_prefab_overrides_its_script() {
    let folder = Folder::new();
    let prefab = "%YAML 1.1\n--- !u!114 &2\nMonoBehaviour:\n  m_Script: {fileID: 11500000, guid: 0ab0ab0ab0ab0ab0ab0ab0ab0ab0abcd, type: 3}\n  jumpForce: 14\n";
    folder
        .write(
            "Assets/Hero.cs",
            "class Hero : MonoBehaviour {\n  public float jumpForce = 10f;\n}\n",
        )
        .write("Assets/Hero.cs.meta", "guid: 0ab0ab0ab0ab0ab0ab0ab0ab0ab0abcd\n")
        .write("Assets/Prefabs/Hero.prefab", prefab);
    assert!(folder.run("import Assets/Hero.cs").stdout.contains("jump_speed = 14"));
    let run = folder.run("apply Assets/Hero.cs --jump-speed 12");
    assert!(run.refusal().contains("Hero.prefab:5 overrides `jumpForce` with 14"), "{run:?}");
    assert!(folder.run("apply Assets --jump-speed 12").refusal().contains("only its name says"));
    assert_eq!(folder.run("apply Assets --jump-speed 12 --map jump-speed=jumpForce").code, 0);
    assert_eq!(folder.read("Assets/Prefabs/Hero.prefab"), prefab.replace(": 14", ": 12"));
    assert!(folder.read("Assets/Hero.cs").contains("jumpForce = 10f;"));
}

const WHOLE: &str = "extends CharacterBody2D
const WALK = 120.0
const LAUNCH = -280.0
var grace = 0.0
func _physics_process(delta):
\tgrace = 0.1 if is_on_floor() else grace - delta
\tif not is_on_floor():
\t\tvelocity += get_gravity() * delta
\tif Input.is_action_just_pressed(\"jump\") and grace > 0:
\t\tvelocity.y = LAUNCH
\t\tgrace = 0
\tvelocity.x = Input.get_axis(\"left\", \"right\") * WALK
\tmove_and_slide()
";

#[test]
fn a_sure_import_has_no_unsure_line_and_each_doubt_has_one_with_its_place() {
    let sure = game(WHOLE).run("import player.gd --strict");
    assert!(sure.code == 0 && !sure.stderr.contains("unsure"), "{sure:?}");
    let doubts = [
        (
            "= LAUNCH",
            "= LAUNCH * (2 if Shop.boots else 1)",
            "player.gd:10: `Shop.boots` is not known",
        ),
        ("* WALK", "* (WALK / 2 if Shop.cart else WALK)", "the other way the run is 60 px/s"),
        ("= LAUNCH", "= LAUNCH * Shop.power", "depends on `Shop.power`"),
        ("gravity() * delta", "gravity() * delta * (1 - position.y / 50)", "miss its height"),
        (
            "gravity() * delta",
            "gravity() * delta * (0.2 + velocity.y * velocity.y / 8000)",
            "is a plain arc",
        ),
        ("\tmove_and_slide()", "\tmove_and_slide()\nfunc (", "could not be parsed"),
        ("* WALK", "* 0", "no run speed"),
    ];
    for (old, new, line) in doubts {
        let run = game(WHOLE.replace(old, new)).run("import player.gd --strict");
        let said = run.stderr.lines().any(|it| it.starts_with("unsure ") && it.contains(line));
        assert!(run.code == 1 && said, "{new}: {run:?}");
    }
}

#[test]
fn an_air_jump_that_is_taken_for_the_ground_jump_is_doubted() {
    let script = WHOLE
        .replace("var grace = 0.0", "var grace = 1.0")
        .replace("\tgrace = 0.1 if is_on_floor() else grace - delta\n", "");
    let run = game(script).run("import player.gd --strict");
    assert!(run.code == 1 && run.stderr.contains("not the same after a landing"), "{run:?}");
}

#[test]
fn a_count_of_jumps_that_a_pick_up_raises_is_imported_as_raised() {
    let script = WHOLE
        .replace("var grace = 0.0", "var max_jumps = 1\nvar used = 0")
        .replace("grace = 0.1 if is_on_floor() else grace - delta", "if is_on_floor(): used = 0")
        .replace("grace > 0", "used < max_jumps")
        .replace("grace = 0", "used += 1");
    let folder = game(script);
    assert!(!folder.run("import .").stdout.contains("air_jumps"));
    folder.write("boots.gd", "extends Area2D\nfunc take(hero):\n\thero.max_jumps = 2\n");
    let run = folder.run("import .");
    assert!(run.stdout.contains("air_jumps = 1"), "{run:?}");
    assert!(run.stderr.contains("start locked are imported as on (`max_jumps`)"), "{run:?}");
}

#[test]
fn springs_and_stomps_are_measured_by_touching_those_of_the_levels() {
    let folder = game(format!("{WHOLE}func bounce():\n\tvelocity.y = LAUNCH / 2\n"));
    let touched = |deed| format!("func _on_body_entered(body):\n\t{deed}\n");
    let node =
        |name, kind, rest| format!("[node name=\"{name}\" type=\"{kind}\" parent=\".\"]\n{rest}\n");
    let script =
        |name| format!("[ext_resource type=\"Script\" path=\"res://{name}.gd\" id=\"{name}\"]\n");
    let level = [
        "[gd_scene format=3]\n".to_owned(),
        ["player", "spring", "slime"].map(script).concat(),
        "[node name=\"Level\" type=\"Node2D\"]\n".to_owned(),
        node(
            "Tiles",
            "TileMapLayer",
            "tile_map_data = PackedByteArray(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)",
        ),
        node("Player", "CharacterBody2D", "script = ExtResource(\"player\")"),
        node("A", "Area2D", "script = ExtResource(\"spring\")\npower = 490.0"),
        node("B", "Area2D", "script = ExtResource(\"spring\")\npower = 490.0"),
        node("Weak", "Area2D", "script = ExtResource(\"spring\")"),
        node("Slime", "Area2D", "script = ExtResource(\"slime\")"),
    ];
    let spring = touched("body.velocity.y = -power");
    folder
        .write("project.godot", "config_version=5\n")
        .write("spring.gd", format!("extends Area2D\n@export var power = 100.0\n{spring}"))
        .write("slime.gd", format!("extends Area2D\n{}", touched("body.bounce()")))
        .write("level.tscn", level.concat());
    let run = folder.run("import . -o feel.toml");
    assert!(run.stderr.contains("unsure `Weak` in level.tscn throws the player"), "{run:?}");
    // v² / 2g at 980 px/s², and half a tick's rise: more from the floor, where the first tick has no gravity.
    let knobs = &folder.run("check feel.toml --json").json()["knobs"];
    let tile = knobs["tile"].as_f64().unwrap();
    assert_near(&knobs["spring_height"], (122.5 + 490.0 / 120.0) / tile, 0.01);
    assert_near(&knobs["stomp_height"], (10.0 - 140.0 / 120.0) / tile, 0.01);
}

#[test]
fn gravity_that_is_added_once_a_frame_is_found_with_its_line() {
    let script = WHOLE
        .replace("_physics_process", "_process")
        .replace("get_gravity() * delta", "Vector2(0, 14)");
    // 280² / (2 × 14 × 60) + 280 / 120 = 49 at 60 fps.
    let run = game(script).run("import player.gd");
    assert!(run.stderr.contains("[frame-rate-dependent] player.gd:8:"), "{run:?}");
    assert!(run.stderr.contains(", 49 and "), "{run:?}");
}

#[test]
fn drills_on_a_script_find_a_coyote_window_that_a_jump_leaves_open() {
    assert_eq!(game(WHOLE).run("drills player.gd").code, 0);
    let run = game(WHOLE.replace("\t\tgrace = 0\n", "")).run("drills player.gd");
    assert!(run.code == 1 && run.stdout.contains("FAIL  second-press"), "{run:?}");
}

#[test]
fn under_the_engines_gravity_the_launch_is_solved_and_only_once() {
    let folder = game(WHOLE);
    assert!(folder.run("apply player.gd").refusal().contains("nothing to apply"));
    assert!(
        folder.run("apply player.gd --height 60px").stdout.contains("the jump is 60.01 px high")
    );
    assert!(folder.run("apply player.gd --height 60px").stdout.starts_with("nothing to change"));
    let changed = folder.read("player.gd");
    assert_eq!(changed.lines().zip(WHOLE.lines()).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn apply_writes_nothing_where_the_patched_script_misses_the_height() {
    let script = WHOLE.replace("\tmove_and", "\tvelocity.y = max(velocity.y, -300)\n\tmove_and");
    let folder = game(&script);
    assert!(folder.run("apply player.gd --height 90px").refusal().contains("nothing was changed"));
    assert_eq!(folder.read("player.gd"), script);
}

#[test]
fn importing_over_a_tuning_keeps_its_comments_links_and_body() {
    let folder = game(WHOLE);
    let mine = "format = 1\n# mine\n[body]\nbody_width = 0.5\n[fall]\nmax_fall = 9\n[link]\nscripts = [\"player.gd\"]\n";
    assert_eq!(folder.write("t.toml", mine).run("import player.gd -o t.toml --force").code, 0);
    let text = folder.read("t.toml");
    assert!(
        ["# mine", "body_width = 0.5", "[link]", "jump_speed = 280"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );
    assert!(!text.contains("max_fall = 9"), "{text}");
}

#[cfg(unix)]
#[test]
fn no_write_follows_a_link_out_of_the_project() {
    let folder = Folder::new();
    folder.write("outside/player.gd", WHOLE).write("game/project.godot", "config_version=5\n");
    std::os::unix::fs::symlink("../outside/player.gd", folder.path("game/player.gd")).unwrap();
    folder.run("apply game --jump-speed 300").refusal();
    assert_eq!(folder.read("outside/player.gd"), WHOLE);
}

#[test]
fn an_override_that_every_scene_has_is_imported_and_changed_in_each() {
    let player = "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://player.gd\" id=\"1\"]\n\
        [node name=\"Player\" type=\"CharacterBody2D\"]\nscript = ExtResource(\"1\")\n";
    let scene = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://player.tscn\" id=\"1\"]\n\
        [node name=\"Top\" type=\"Node2D\"]\n[node name=\"Player\" parent=\".\" instance=ExtResource(\"1\")]\nLAUNCH = -350.0\n";
    let folder = game(WHOLE.replace("const LAUNCH", "@export var LAUNCH"));
    folder.write("project.godot", "config_version=5\n").write("player.tscn", player);
    folder.write("one.tscn", scene).write("two.tscn", scene);
    assert!(folder.run("import .").stdout.contains("jump_speed = 350"));
    assert!(folder.run("apply . --jump-speed 400").stdout.contains("changed 2 numbers"));
    for file in ["one.tscn", "two.tscn"] {
        assert_eq!(folder.read(file), scene.replace("350", "400"));
    }
}

#[test]
fn a_whole_export_stays_whole() {
    let folder = game(SCRIPT.replace("const JUMP_VELOCITY :=", "export(int) var JUMP_VELOCITY ="));
    folder.run("apply player.gd --jump-speed 410.2");
    assert!(folder.read("player.gd").contains("JUMP_VELOCITY = -410\n"));
}

#[test]
fn fixed_point_numbers_stay_whole_and_hexadecimal() {
    let folder = Folder::new();
    folder.write("a.c", "enum { GRAVITY = 48 };\n#define JUMP_SPEED 0x0600u\n");
    folder.run("apply a.c --gravity 56.2px/tick2 --jump-speed 1700.3px/tick");
    assert_eq!(folder.read("a.c"), "enum { GRAVITY = 56 };\n#define JUMP_SPEED 0x06A4u\n");
}

#[test]
fn what_needs_code_stops_a_flag_and_is_a_warning_for_a_file() {
    let folder = game(SCRIPT);
    assert!(folder.run(&format!("{APPLY} --coyote 0.1")).refusal().contains("needs code"));
    assert_eq!(folder.read("player.gd"), SCRIPT);
    folder.write("feel.toml", "coyote = 0.1\n");
    assert_eq!(folder.run(&format!("{APPLY} feel.toml --dry-run")).code, 0);
    assert_eq!(folder.run(&format!("{APPLY} feel.toml --strict")).code, 1);
    assert_eq!(folder.read("player.gd"), applied());
    assert_eq!(folder.run(&format!("{APPLY} --strict")).code, 0);
}

#[test]
fn a_sustain_that_falls_between_ticks_lands_as_in_the_tuning() {
    for (hold, tick) in [("18", 60), ("0.35", 50)] {
        let folder = Folder::new();
        folder.write(
            "a.js",
            format!("const GRAVITY = 900, JUMP_SPEED = 200, JUMP_HOLD = {hold}, FPS = {tick};"),
        );
        let run = folder.run("apply a.js --height 3.3 --apex-time 0.35 --strict");
        assert_eq!(run.code, 0, "{run:?}");
    }
}

#[test]
fn a_height_that_could_be_a_speed_is_doubted_until_it_is_mapped() {
    let folder = Folder::new();
    folder
        .write("a.py", "GRAVITY = 0.8\nJUMP_HEIGHT = 15\n")
        .write("b.py", "GRAVITY = 980\nJUMP_HEIGHT = 400\n");
    assert!(folder.run("import a.py").refusal().contains("a height or a launch speed"));
    assert_eq!(folder.run("import a.py --map height=JUMP_HEIGHT").code, 0);
    assert!(folder.run("import b.py").stderr.contains("is taken as a height"));
}

#[test]
fn a_link_is_kept_in_the_tuning() {
    let folder = game(SCRIPT);
    assert!(folder.run("apply player.gd --link").refusal().contains("needs a tuning file"));
    folder.run("import player.gd -o feel.toml");
    assert_eq!(folder.run("apply player.gd feel.toml --link").code, 0);
    assert!(folder.read("feel.toml").ends_with("[link]\nscripts = [\"player.gd\"]\n"));
}

#[test]
fn a_file_that_is_no_script_gets_one_line() {
    let folder = game(" ".repeat((2 << 20) + 1));
    folder.write("empty.gd", "").write("binary.asset", [0, 1, 2]).write("notes.txt", SCRIPT);
    let cases = [
        ("player.gd", "over 2 MB"),
        ("empty.gd", "found no gravity"),
        ("binary.asset", "Force Text"),
        ("notes.txt", "language"),
        ("gone.gd", "no such file"),
    ];
    for (file, cause) in cases {
        assert!(folder.run(&format!("import {file}")).refusal().contains(cause), "{file}");
    }
}
