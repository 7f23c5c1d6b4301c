//! The stand-ins for LÖVE, pygame and Phaser, against the engines themselves.
//!
//! Each game is played in its engine, and imported. The two jumps must agree on every tick.

use std::fs;
use std::process::Command;

use crate::rigs::at_home;
use crate::support::{Folder, column, repo};

/// Frames to settle, to jump, to settle again, and to run.
const REST: usize = 60;
const JUMP: usize = 100;
const RUN: usize = 60;
/// As a share of the height or the speed. Box2D has 32-bit floats, and rests a hair above its floor.
const CLOSE: f64 = 0.003;

#[derive(Clone, Copy)]
enum Engine {
    Love,
    Pygame,
    Phaser,
}

/// A case's folder, a change to its script, and the script's words for the player's x and y.
struct Game {
    case: &'static str,
    change: [&'static str; 2],
    place: &'static str,
}

impl Engine {
    /// The game's script, its driver, the key that jumps, and the command that plays it.
    fn parts(self) -> [&'static str; 4] {
        match self {
            Self::Love => ["main.lua", "love.lua", "space", "love ."],
            Self::Pygame => ["main.py", "pygame.py", "space", "python3 driver.py"],
            Self::Phaser => ["game.js", "phaser.mjs", "up", "node driver.mjs"],
        }
    }

    fn copy(self, game: &Game) -> Folder {
        let ([script, ..], folder) = (self.parts(), Folder::new());
        for entry in fs::read_dir(repo("tests/data/cases/scripts").join(game.case)).unwrap() {
            let path = entry.unwrap().path();
            folder.write(path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        }
        let ([old, new], text) = (game.change, folder.read(script));
        assert!(text.contains(old), "{} has no {old}", game.case);
        folder.write(script, text.replacen(old, new, 1));
        folder
    }

    /// The player's x and y after each frame.
    fn play(self, game: &Game) -> Vec<[f64; 2]> {
        let ([script, driver, jump, command], folder) = (self.parts(), self.copy(game));
        let driver = fs::read_to_string(repo("tests/data/drivers").join(driver)).unwrap();
        let driver = driver.replace("PLACE", game.place);
        match self {
            Self::Love => folder
                .write(script, folder.read(script) + &driver)
                .write("conf.lua", fs::read(repo("tests/games/love/conf.lua")).unwrap()),
            Self::Pygame => folder.write("driver.py", driver),
            Self::Phaser => folder.write("driver.mjs", driver),
        };
        let keys = [(".", REST), (jump, JUMP), (".", REST * 2), ("right", RUN)];
        folder
            .write("inputs.txt", keys.map(|(key, frames)| vec![key; frames].join("\n")).join("\n"));
        let mut limited = Command::new("timeout");
        limited.arg("120").args(command.split(' '));
        let output = at_home(&mut limited, &folder).output().unwrap();
        assert!(output.status.success(), "{}: {output:?}", game.case);
        let place = |line: &str| {
            let mut numbers = line.strip_prefix("place")?.split_whitespace();
            Some([numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?])
        };
        String::from_utf8_lossy(&output.stdout).lines().filter_map(place).collect()
    }

    fn compare(self, game: &Game) {
        let (name, places, folder) = ((game.case, game.change), self.play(game), self.copy(game));
        assert_eq!(folder.run("import . -o feel.toml").code, 0, "{name:?}");
        let ours = column(&folder.run("trace feel.toml --inputs J*100").stdout, "y");
        let ours = rise_and_fall(&ours);
        let ys: Vec<f64> = places[REST - 1..].iter().map(|[_, y]| *y).collect();
        let (theirs, apex) = (rise_and_fall(&ys), ours.iter().copied().fold(0.0, f64::max));
        assert!(ours.len() > 10 && ours.len().abs_diff(theirs.len()) <= 1, "{name:?}: {theirs:?}");
        for (tick, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
            assert!(
                (ours - theirs).abs() <= apex * CLOSE,
                "{name:?}, tick {tick}: {ours}, not {theirs}"
            );
        }
        let knobs = &folder.run("check feel.toml --json").json()["knobs"];
        let speed = knobs["run_speed"].as_f64().unwrap() * knobs["tile"].as_f64().unwrap();
        let [.., [before, _], [last, _]] = places[..] else { panic!("{name:?} did not run") };
        let real = (last - before) * 60.0;
        assert!((speed - real).abs() <= real * CLOSE, "{name:?} runs at {real}, not {speed}");
    }
}

/// The heights of the first jump, while it is in the air. These engines' y grows downward.
fn rise_and_fall(ys: &[f64]) -> Vec<f64> {
    let heights = ys.iter().map(|y| ys[0] - y);
    let in_air: Vec<f64> = heights.skip_while(|&up| up < 0.5).take_while(|&up| up >= 0.5).collect();
    let top = in_air.windows(2).position(|two| two[1] < two[0]).unwrap_or(0);
    let falling = in_air[top..].windows(2).take_while(|two| two[1] <= two[0]).count();
    in_air[..=top + falling].to_vec()
}

#[test]
#[ignore = "needs the engines that .ci/install-engines installs"]
fn the_stand_in_for_love_jumps_and_runs_as_love_does() {
    const UPRIGHT: &str = "player:setFixedRotation(true)";
    let changed = |case, new| Game { case, change: [UPRIGHT, new], place: "player:getPosition()" };
    for game in [
        changed("love-body-set-type", UPRIGHT),
        changed("love-polygon-mass", UPRIGHT),
        changed("love-speed-limit", UPRIGHT),
        changed("love-world-set-gravity", UPRIGHT),
        changed("love-polygon-mass", "player:setFixedRotation(true) player:setMass(3)"),
        changed("love-polygon-mass", "player:setMass(3) player:setFixedRotation(true)"),
        changed("love-body-set-type", "player:setFixedRotation(true) player:setGravityScale(1.5)"),
        changed(
            "love-body-set-type",
            "player:setFixedRotation(true) player:getFixtures()[1]:setFriction(0.9)",
        ),
    ] {
        Engine::Love.compare(&game);
    }
}

#[test]
#[ignore = "needs the engines that .ci/install-engines installs"]
fn the_stand_in_for_pygame_jumps_and_runs_as_pygame_ce_does() {
    const MOVE: &str = "player.move_ip(0, vel_y)";
    for new in
        [MOVE, "player.y += vel_y", "player.bottom += vel_y", "player = player.move(0, vel_y)"]
    {
        let case = "pygame-move-ip-truncates-the-step";
        Engine::Pygame.compare(&Game { case, change: [MOVE, new], place: "player.topleft" });
    }
}

#[test]
#[ignore = "needs the engines that .ci/install-engines installs"]
fn the_stand_in_for_phaser_jumps_and_runs_as_phaser_does() {
    const NO_DRAG: &str = "this.player.body.setAllowDrag(false);";
    let place = "scene.player.body.x, scene.player.body.y";
    for new in [
        NO_DRAG,
        "this.player.setDrag(0).setGravityY(500);",
        "this.player.setDrag(0).setMaxVelocity(100, 400);",
        "this.player.setDamping(true).setDrag(0, 0.1);",
    ] {
        Engine::Phaser.compare(&Game {
            case: "phaser-allow-drag-off",
            change: [NO_DRAG, new],
            place,
        });
    }
}
