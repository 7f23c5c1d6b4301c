//! `measure` with no engine: a shell script stands for one, and the test answers its trials.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::running::{PATIENCE, contents};
use crate::support::{Folder, assert_near};
use crate::terminal::Terminal;

/// Nothing here can be run or read by name.
fn game(engine: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "game/project.godot",
        "config_version=5\n[application]\nrun/main_scene=\"res://a.tscn\"\n",
    );
    folder.write("game/a.tscn", "[gd_scene format=3]\n[node name=\"A\" type=\"Node2D\"]\n");
    folder.write("game/player.gd", "extends NativeHero\n").write("temp/.keep", "");
    folder
        .write("engine.sh", format!("[ \"$1\" = --version ] && exec echo 4.4.stable\n{engine}\n"));
    folder
}

fn start(folder: &Folder, args: &str) -> Child {
    let mut command = folder.command(&format!("measure game --with 'sh engine.sh' {args}"));
    command.env("TMPDIR", folder.path("temp")).env("NOTES", folder.path("notes"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts a second process, and notes its id and the mailbox.
const WAITS: &str = "sleep 100 &\necho \"$! $HANGTIME_MAILBOX\" > \"$NOTES\"\nwait";

fn until<T>(mut ready: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(result) = ready() {
            return result;
        }
        assert!(started.elapsed() < PATIENCE * 2, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn notes(folder: &Folder) -> (String, PathBuf) {
    let notes =
        until(|| fs::read_to_string(folder.path("notes")).ok().filter(|line| line.ends_with('\n')));
    let (id, mailbox) = notes.trim_end().split_once(' ').unwrap();
    (id.to_owned(), mailbox.into())
}

fn is_running(id: &str) -> bool {
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap();
    state.stdout.first().is_some_and(|&letter| letter != b'Z')
}

/// A hero that jumps 5 + 4.75 + ... on Z, runs 2 a tick, and has three ticks of coyote time.
/// Beside it, a frog hops whatever is pressed.
fn answer(trial: &Value) -> Value {
    let (mut x, mut y, mut speed, mut in_air, mut was_held) = (0.0, 0.0_f64, 0.0, 0, false);
    let (mut hero, mut frog) = (Vec::new(), Vec::new());
    for step in trial["steps"].as_array().unwrap() {
        let is_held = |button: &str| step["held"].as_array().unwrap().contains(&json!(button));
        (x, y) = (step["put"][0].as_f64().unwrap_or(x), step["put"][1].as_f64().unwrap_or(y));
        for _ in 0..step["ticks"].as_u64().unwrap() {
            speed += 0.25;
            if is_held("key Z") && !was_held && in_air <= 3 {
                (speed, in_air) = (-5.0, 99);
            }
            was_held = is_held("key Z");
            x += 2.0 * (f64::from(is_held("key D")) - f64::from(is_held("key A")));
            (y, in_air) = (y + speed, in_air + 1);
            if y >= 0.0 {
                (y, speed, in_air) = (0.0, 0.0, 0);
            }
            hero.push([x, y]);
            let hop = (frog.len() as f64 - 110.0).powi(2) / 10.0 - 30.0;
            frog.push([0.0, hop.min(0.0)]);
        }
    }
    json!({"rate": 60, "bodies": {"frog": frog, "hero": hero}})
}

/// Answers each trial, until the scratch copy is gone.
fn play(folder: &Folder) {
    let (_, mailbox) = notes(folder);
    for number in 1.. {
        let ask = || fs::read(mailbox.join(format!("ask-{number}.json"))).ok();
        let Some(trial) = until(|| ask().map(Some).or((!mailbox.exists()).then_some(None))) else {
            break;
        };
        let line = format!("{}\n", answer(&serde_json::from_slice(&trial).unwrap()));
        fs::write(mailbox.join(format!("answer-{number}.json")), line).unwrap();
    }
}

#[test]
fn the_workbench_asks_first_and_takes_the_measurement_as_the_game_and_not_as_a_change() {
    let folder = game(WAITS);
    let by_name = "extends NativeHero\nconst GRAVITY = 500\nconst JUMP_SPEED = 300\n";
    folder.write("game/player.gd", by_name);
    let line = "NOTES=$PWD/notes exec hangtime game";
    let mut terminal = Terminal::run(line, &folder.path(""), (100, 30));
    terminal.wait_for("E measure").press("E").wait_for("no sandbox").press("sh engine.sh");
    terminal.wait_for("sh engine.sh");
    assert!(!folder.path("notes").exists());
    terminal.press("\r");
    play(&folder);
    terminal.wait_for("900 px/s");
    // Nothing is unsaved, so it quits at once.
    let screen = terminal.screen().contents();
    assert!(!screen.contains("see and apply") && !screen.contains("previewed"), "{screen}");
    assert_eq!(terminal.press("q").finish(), 0);
    assert_eq!(folder.run("check game --json").json()["game"]["evidence"], "engine");
}

#[test]
fn a_game_that_cannot_be_read_is_known_once_it_is_measured_and_until_it_changes() {
    let folder = game(WAITS);
    assert_eq!(folder.run("check game").code, 2);
    let measure = start(&folder, "-o game/hangtime.toml");
    play(&folder);
    let output = measure.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("`hero`"), "{output:?}");

    let report = folder.run("check game --json").json();
    let measured = json!({
        "height": 52.5, "airtime_ticks": 41, "tap": 52.5, "run_speed": 120.0, "running_jump": 82.0,
        "air_jumps": 0, "coyote_ticks": 3, "buffer_ticks": 0,
    });
    assert_eq!(report["game"]["measured"], measured);
    assert_eq!(
        (&report["game"]["evidence"], &report["game"]["doubts"]),
        (&json!("engine"), &json!([]))
    );
    assert_near(&report["derived"]["rise_gravity"], 900.0, 0.01);
    assert_near(&report["simulated"]["apex"], 52.5, 0.1);
    assert_eq!(report["simulated"]["coyote_ticks"], 3);

    folder.write("game/player.gd", "extends OtherHero\n");
    assert_eq!(folder.run("check game").code, 2);
}

#[test]
fn an_interrupt_leaves_no_process_and_no_folder_and_the_copy_has_no_link_and_no_art() {
    let folder = game(WAITS);
    fs::File::create(folder.path("game/film.ogv")).unwrap().set_len(3 << 30).unwrap();
    std::os::unix::fs::symlink("player.gd", folder.path("game/linked.gd")).unwrap();
    let measure = start(&folder, "");
    let (id, mailbox) = notes(&folder);
    let copy = |name: &str| Path::new(&mailbox).with_file_name("game").join(name);
    assert!(copy("linked.gd").symlink_metadata().unwrap().is_file() && !copy("film.ogv").exists());
    assert!(is_running(&id));

    std::process::Command::new("kill").args(["-INT", &measure.id().to_string()]).status().unwrap();
    assert_eq!(measure.wait_with_output().unwrap().status.code(), Some(2));
    until(|| (!is_running(&id)).then_some(()));
    assert_eq!(fs::read_dir(folder.path("temp")).unwrap().count(), 1);
}

#[test]
fn an_engine_that_crashes_is_refused_with_its_last_lines_and_writes_only_in_the_copy() {
    let folder =
        game("echo x > player.gd; echo x > ~/save; printf 'no \\033[31mdisplay\\n' >&2; exit 3");
    let before = contents(&folder.path(""));
    let output = start(&folder, "-o game/hangtime.toml").wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2));
    assert!(
        said.contains("display") && said.contains("status: 3") && !said.contains('\u{1b}'),
        "{said}"
    );
    assert!(contents(&folder.path("")) == before);
}

#[test]
fn a_missing_engine_another_version_and_one_that_cannot_be_driven_are_plain_refusals() {
    let folder = game("");
    assert!(folder.run("measure game --with no-such-engine").refusal().contains("cannot start"));
    assert!(folder.run("measure game --with 'echo 3.5.stable'").refusal().contains("for Godot 4"));
    assert!(folder.run("apply game --height 3 --with godot").refusal().contains("--prove"));
    let unity = Folder::with_game("unity", "game");
    assert!(unity.run("measure game").refusal().contains("cannot be driven"));
}

#[test]
fn a_playtest_settles_the_doubts_about_what_it_shows() {
    let folder = Folder::new();
    folder.write("game/main.lua", "GRAVITY = 900\nJUMP_SPEED = 300\n");
    let mut log = String::from("t,y\n");
    for tick in 0..400 {
        let flown = f64::from(tick % 100 - 40).max(0.0);
        let height = (5.0 * flown - 0.125 * flown * (flown - 1.0)).max(0.0);
        log += &format!("{},{}\n", f64::from(tick) / 60.0, 100.0 - height);
    }
    folder.write("jump.csv", log);
    let doubts_height = |args: &str| {
        let report = folder.run(args).json();
        report["game"]["doubts"].to_string().contains("\"height\"")
    };
    assert!(doubts_height("check game --json"));
    let run = folder.run("measure game --log jump.csv -o game/hangtime.toml");
    assert_eq!(run.code, 0, "{run:?}");
    assert!(!doubts_height("check game --json"));
    assert_near(&folder.run("check game --json").json()["simulated"]["apex"], 52.5, 0.1);
}
