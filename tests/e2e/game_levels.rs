//! `level` on a whole game.

use serde_json::{Value, json};

use crate::support::{Folder, codes};

const HERO: &str = r#"[gd_scene format=3]
[ext_resource type="Script" path="res://player.gd" id="1"]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(12, 14)
[node name="Player" type="CharacterBody2D"]
script = ExtResource("1")
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("box")
"#;

/// It rises 85 px with a launch of 400, and 48 with one of 300.
fn script(launch: u32) -> String {
    format!(
        "extends CharacterBody2D\nconst SPEED = 120.0\nconst JUMP_VELOCITY = -{launch}.0\n\
         func _physics_process(delta):\n\tif not is_on_floor():\n\t\tvelocity += get_gravity() * delta\n\
         \tif Input.is_action_just_pressed(\"jump\") and is_on_floor():\n\t\tvelocity.y = JUMP_VELOCITY\n\
         \tvelocity.x = Input.get_axis(\"left\", \"right\") * SPEED\n\tmove_and_slide()\n"
    )
}

/// A floor, and a block of this name and height with the exit on it.
fn level(block: &str, height: u32) -> String {
    let polygon = |name: &str, points: &str| {
        format!(
            "[node name=\"{name}\" type=\"StaticBody2D\" parent=\".\"]\n\
             [node name=\"Shape\" type=\"CollisionPolygon2D\" parent=\"{name}\"]\npolygon = PackedVector2Array({points})\n"
        )
    };
    let top = 160 - height;
    format!(
        "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://player.tscn\" id=\"1\"]\n\
         [node name=\"Level\" type=\"Node2D\"]\n{}{}\
         [node name=\"Player\" parent=\".\" instance=ExtResource(\"1\")]\nposition = Vector2(8, 153)\n\
         [node name=\"Exit\" type=\"Area2D\" parent=\".\"]\nposition = Vector2(120, 152)\n",
        polygon("Floor", "0, 160, 128, 160, 128, 176, 0, 176"),
        polygon(block, &format!("64, {top}, 96, {top}, 96, 160, 64, 160")),
    )
}

fn write_game(folder: &Folder, name: &str, launch: u32) {
    let files = [
        ("project.godot", "config_version=5".to_owned()),
        ("player.tscn", HERO.to_owned()),
        ("player.gd", script(launch)),
        ("levels/level_1.tscn", level("Step", 16)),
        ("levels/level_2.tscn", level("Wall", 64)),
        ("levels/level_3.tscn", level("Door", 144)),
        ("levels/level_4.scn", "RSRC\0".to_owned()),
    ];
    std::fs::create_dir_all(folder.path(name).join("levels")).unwrap();
    files.iter().for_each(|(file, text)| _ = folder.write(&format!("{name}/{file}"), text));
}

fn game() -> Folder {
    let folder = Folder::new();
    write_game(&folder, "game", 400);
    folder
}

fn states(report: &Value) -> Vec<String> {
    let state = |it: &Value| {
        format!("{} {}", &it["path"].as_str().unwrap()[13..14], it["state"].as_str().unwrap())
    };
    report["levels"].as_array().unwrap().iter().map(state).collect()
}

#[test]
fn a_game_is_checked_with_its_own_jump_and_a_bad_level_stops_nothing() {
    let run = game().run("level game --json");
    let report = run.json();
    assert_eq!(
        (run.code, states(&report).join(", ").as_str()),
        (0, "4 unreadable, 3 unsure, 1 fine, 2 fine")
    );
    assert!(report["levels"][0]["error"].as_str().unwrap().contains("save it as text"));
    let unsure = &report["levels"][1];
    assert_eq!(
        (&unsure["goals"][0]["verdict"], codes(unsure, "warning")),
        (&json!("unsure"), vec!["goal-unsure"])
    );
    assert_eq!(report["levels"][2]["level"]["rows"][9], "S...##.G");
}

#[test]
fn only_a_loss_against_the_old_game_fails() {
    let folder = game();
    write_game(&folder, "low", 300);
    for args in ["low --against game", "game --jump-speed 300 --against game"] {
        let run = folder.run(&format!("level {args}"));
        let worst = run.stdout.lines().nth(1).unwrap();
        assert!(
            run.code == 1 && worst.contains("level_2.tscn  lost the goal at 7,9 and 4 tiles"),
            "{run:?}"
        );
    }
    assert_eq!(folder.run("level low").code, 1);
    assert_eq!(folder.run("level low --against low").code, 0);
    let gained = folder.run("level game --against low --json");
    assert!(
        gained.code == 0 && states(&gained.json()).contains(&"2 gained".to_owned()),
        "{gained:?}"
    );
    let one = folder.run("level low/levels/level_2.tscn --against game --json").json();
    assert_eq!(one["against"]["goals_lost"], json!([{ "col": 7, "row": 9 }]));
}

#[test]
fn an_edited_level_is_compared_with_its_old_self() {
    let folder = game();
    write_game(&folder, "new", 400);
    folder.write("new/levels/level_2.tscn", level("Wall", 112));
    let run = folder.run("level new --against game --json");
    assert_eq!((run.code, states(&run.json())[0].as_str()), (1, "2 goal-lost"));
}

#[test]
fn a_correction_in_the_games_tuning_serves_every_level() {
    let folder = game();
    let table =
        "[level]\nignore = 'Door, Dor'\nskip = 'level_4'\n[level.in.level_1]\ngoal = [2, 9]\n";
    folder.write("game/hangtime.toml", format!("height = 5\n{table}"));
    let report = folder.run("level game --json").json();
    assert_eq!(states(&report), ["1 fine", "2 fine", "3 fine"]);
    assert_eq!(report["notes"], json!(["nothing in any level is called `Dor`"]));
    let goals = [0, 1].map(|level| report["levels"][level]["goals"][0]["col"].clone());
    assert_eq!(goals, [2, 7]);
}

#[test]
fn the_body_comes_from_the_scene_unless_a_flag_gives_it() {
    let folder = game();
    let stop = |flags: &str| {
        let run =
            folder.run(&format!("trace --level game/levels/level_2.tscn --inputs R*90 {flags}"));
        *crate::support::column(&run.stdout, "x").last().unwrap()
    };
    // The wall is at 64 px, and x is the body's middle.
    assert_eq!(stop("") - stop("--body-width 4px"), -4.0);
}

#[test]
fn a_folder_with_no_levels_says_so() {
    let folder = Folder::new();
    folder.write("project.godot", "");
    assert!(folder.run("level . --preset starter").refusal().contains("found no scene"));
}

#[test]
fn a_folder_of_text_maps_is_a_game() {
    let folder = Folder::new();
    folder.write("a.txt", "S..G\n####\n").write("notes.txt", "# Some notes");
    let report = folder.run("level . --preset starter --json").json();
    let paths: Vec<&Value> =
        report["levels"].as_array().unwrap().iter().map(|it| &it["path"]).collect();
    assert_eq!(paths, [&json!("a.txt")]);
}

#[test]
fn a_move_of_the_players_that_is_not_simulated_makes_a_missed_goal_unsure() {
    let folder = Folder::new();
    write_game(&folder, "low", 300);
    folder.write("low/player.gd", script(300) + "func grab_ledge():\n\tpass\n");
    let run = folder.run("level low");
    assert!(run.code == 0 && run.stdout.contains("`grab_ledge` is not simulated"), "{run:?}");
}

#[test]
fn a_level_with_no_goal_says_so_and_does_not_fail() {
    let folder = Folder::new();
    folder.write("level_1.txt", "S...\n####\n").write("level_2.txt", "S..G\n####\n");
    let run = folder.run("level . --preset starter --strict");
    assert!(run.code == 0 && run.stdout.contains("no goal     level_1.txt  4 of 4"), "{run:?}");
    assert!(run.stdout.contains("2 levels: 1 with no goal, 1 fine"), "{run:?}");
    assert_eq!(
        folder.run("level . --preset starter --json").json()["levels"][0]["state"],
        "no-goal"
    );
    assert_eq!(folder.run("level level_1.txt --json").json()["state"], "no-goal");
}

#[test]
fn a_goal_that_is_only_fallen_through_is_not_fine() {
    let folder = Folder::new();
    folder.write("fall.txt", format!("{}#\nS\nG\n", ".".repeat(30)));
    let report = folder.run("level fall.txt --json").json();
    assert_eq!([&report["goals"][0]["verdict"], &report["state"]], ["reached", "unsure"]);
}

#[test]
fn a_removed_level_is_listed_and_fails_only_when_strict() {
    let folder = game();
    write_game(&folder, "new", 400);
    std::fs::remove_file(folder.path("new/levels/level_2.tscn")).unwrap();
    let run = folder.run("level new --against game --json");
    assert!(run.code == 0 && states(&run.json()).contains(&"2 removed".to_owned()), "{run:?}");
    let run = folder.run("level new --against game --strict");
    assert!(run.code == 1 && run.stdout.contains("removed     levels/level_2.tscn"), "{run:?}");
}

#[test]
fn a_level_fails_when_it_becomes_unreadable_but_not_when_it_always_was() {
    let folder = game();
    write_game(&folder, "new", 400);
    assert_eq!(folder.run("level new --against game --strict").code, 0);
    folder.write("new/levels/level_2.tscn", "<<<<<<< HEAD\n[node");
    let run = folder.run("level new --against game --json");
    assert!(run.code == 1 && states(&run.json()).contains(&"2 unreadable".to_owned()), "{run:?}");
}

#[test]
fn a_level_fails_when_its_search_no_longer_finishes() {
    let folder = Folder::new();
    let shelves = "--......".repeat(100) + "\n.\n.\n";
    let maps =
        [("old", "S...\n####".to_owned()), ("new", shelves.repeat(30) + "S\n" + &"#".repeat(800))];
    for (name, map) in maps {
        write_game(&folder, name, 400);
        folder.write(&format!("{name}/cave.txt"), map);
    }
    let run = folder.run("level new --against old --budget 1");
    assert!(run.code == 1 && run.stdout.contains("unfinished  cave.txt"), "{run:?}");
}

#[test]
fn a_tight_jump_is_a_note_in_a_game_so_that_strict_passes() {
    let folder = game();
    // The jump rises 85 px, which is under half a tile more.
    folder.write("game/levels/level_2.tscn", level("Wall", 80));
    for name in ["level_3.tscn", "level_4.scn"] {
        std::fs::remove_file(folder.path("game/levels").join(name)).unwrap();
    }
    assert_eq!(folder.run("level game --strict").code, 0);
    let run = folder.run("level game/levels/level_2.tscn --strict --json");
    assert!(run.code == 0 && codes(&run.json(), "note").contains(&"tight-jump"), "{run:?}");
}
