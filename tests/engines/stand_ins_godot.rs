//! The arc that is imported from a Godot game, against the one that the real engine gives it.

use std::io::Write;
use std::process::Command;

use crate::rigs::at_home;
use crate::support::{Folder, repo};

const FOR_GODOT3: [&str; 2] = ["godot3-animation-gives-control", "godot3-lasting-force"];
const FOR_GODOT4: [&str; 13] = [
    "body-is-a-child-of-the-script",
    "godot-animation-sets-a-variable",
    "godot-constant-force",
    "godot-custom-integrator",
    "godot-deferred-launch",
    "godot-disabled-parent-node",
    "godot-gravity-set-by-an-autoload",
    "godot-gravity-set-by-server",
    "godot-gravity-vector",
    "godot-one-key-two-actions",
    "godot-override-cfg",
    "godot-set-axis-velocity",
    "wall-state-without-push",
];

/// In pixels. A body rests up to its safe margin of 0.08 off the floor, and a rigid one sinks 0.3.
const SAME_HEIGHT: f64 = 0.4;

const RECORDER: &str = r#"[gd_scene format=2]
[ext_resource path="res://arc.gd" type="Script" id=1]
[node name="Arc" type="Node2D"]
script = ExtResource( 1 )
"#;

/// The heights of the first flight.
fn in_the_air(heights: impl Iterator<Item = f64>) -> Vec<f64> {
    let is_up = |height: &f64| *height > SAME_HEIGHT;
    heights.skip_while(|height| !is_up(height)).take_while(is_up).collect()
}

fn imported_arc(folder: &Folder) -> Vec<f64> {
    let import = folder.run("import . -o imported.toml");
    assert_eq!(import.code, 0, "{}", import.stderr);
    let trace = folder.run("trace imported.toml --inputs J*150").stdout;
    let mut rows = trace.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let column = rows.next().unwrap().iter().position(|&title| title == "y").unwrap();
    let places: Vec<f64> = rows.map(|row| row[column].parse().unwrap()).collect();
    in_the_air(places.iter().map(|y| (y - places[0]).abs()))
}

fn real_arc(folder: &Folder, engine: &[&str]) -> Vec<f64> {
    folder.write("arc.gd", include_str!("godot3/arc.gd")).write("arc.tscn", RECORDER);
    let mut command = Command::new("timeout");
    command.arg("60").args(engine).args(["--path", ".", "--fixed-fps", "60", "res://arc.tscn"]);
    let output = at_home(&mut command, folder).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(printed.contains("height ") && !printed.contains("SCRIPT ERROR"), "{printed}");
    in_the_air(printed.lines().filter_map(|line| line.strip_prefix("height ")?.parse().ok()))
}

fn compare(case: &str, engine: &[&str]) {
    let folder = Folder::new();
    for file in std::fs::read_dir(repo("tests/data/cases/scripts").join(case)).unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), folder.path("").join(file.file_name())).unwrap();
    }
    let (imported, real) = (imported_arc(&folder), real_arc(&folder, engine));
    let agrees = real.len() > 10
        && imported.len().abs_diff(real.len()) <= 1
        && imported.iter().zip(&real).all(|(ours, theirs)| (ours - theirs).abs() < SAME_HEIGHT);
    assert!(agrees, "{case}\nimported: {imported:?}\nreal: {real:?}");
}

#[test]
#[ignore = "needs the engines that .ci/install-engines installs"]
fn the_stand_in_gives_the_arc_of_godot3() {
    for case in FOR_GODOT3 {
        compare(case, &["godot3-server"]);
    }
}

#[test]
#[ignore = "needs the binary that GODOT4 names"]
fn the_stand_in_gives_the_arc_of_godot4() {
    let Ok(godot) = std::env::var("GODOT4") else {
        // The test harness hides `eprintln!` in a test that passes.
        let skipped = "skipped: GODOT4 is not set, so the stand-in was not compared with Godot 4";
        return writeln!(std::io::stderr(), "{skipped}").unwrap();
    };
    for case in FOR_GODOT4 {
        compare(case, &[&godot, "--headless"]);
    }
}
