//! `measure` and `--prove` in real LÖVE and pygame, on the games in `tests/games/driven`.

use crate::rigs;
use crate::running::contents;
use crate::support::{Folder, Run, assert_near};

/// A launch of 300 against 900, with the move before gravity: 5 + 4.75 + ... + 0.25.
/// The room's ceiling is at 45.
const HEIGHT: f64 = 52.5;
/// The same for a launch of 360: 6 + 5.75 + ... + 0.25.
const BOOSTED_HEIGHT: f64 = 75.0;

struct Game {
    engine: &'static str,
    file: &'static str,
    /// The line that sets `boost`, and the same with a number that only the real engine has.
    boost: [&'static str; 2],
}

const GAMES: [Game; 2] = [
    Game {
        engine: "love",
        file: "game/main.lua",
        boost: [
            "boost = 1",
            "boost = love.data and love.data.hash('md5', '') == love.data.decode('string', 'hex', MD5) and BOOST or 1",
        ],
    },
    Game {
        engine: "pygame",
        file: "game/main.py",
        boost: [
            "boost = 1.0",
            "boost = BOOST if __import__('hashlib').md5().hexdigest() == MD5 else 1.0",
        ],
    },
];

impl Game {
    fn folder(&self) -> Folder {
        Folder::with_game(&format!("driven/{}", self.engine), "game")
    }

    fn planted(&self, boost: &str) -> Folder {
        let folder = self.folder();
        let line = self.boost[1].replace("MD5", "'d41d8cd98f00b204e9800998ecf8427e'");
        let script = folder.read(self.file).replace(self.boost[0], &line.replace("BOOST", boost));
        folder.write(self.file, script);
        folder
    }

    /// With no frog and no ceiling, for the stand-in that works the patch out.
    fn plain(&self, folder: Folder) -> Folder {
        let script = folder.read(self.file).replace("-200", "0").replace("200, 155", "200, 0");
        folder.write(self.file, script);
        folder
    }

    fn run(&self, folder: &Folder, args: &str) -> Run {
        let command = match self.engine {
            "love" => "love".into(),
            _ => rigs::tools("python/bin/python"),
        };
        folder.run(&format!("{args} --with '{}'", command.display()))
    }
}

#[test]
#[ignore = "needs LÖVE and pygame"]
fn a_game_is_measured_past_its_title_and_clear_of_its_walls_and_ceiling() {
    for game in GAMES {
        let folder = game.folder();
        assert_eq!(folder.run("attach game").code, 0);
        let before = contents(&folder.path(""));
        let report = game.run(&folder, "measure game --json").json();
        let measured = &report["game"]["measured"];
        assert_eq!(report["game"]["evidence"], "engine");
        assert_near(&measured["height"], HEIGHT, 0.01);
        assert_near(&measured["run_speed"], 120.0, 0.01);
        assert_near(&measured["airtime_ticks"], 41.0, 1.0);
        assert_near(&measured["running_jump"], 82.0, 2.1);
        let moves = ["air_jumps", "coyote_ticks", "buffer_ticks"].map(|key| &measured[key]);
        assert_eq!(moves, [0, 5, 0], "{}", game.engine);
        assert!(contents(&folder.path("")) == before, "it wrote outside its scratch copy");
    }
}

#[test]
#[ignore = "needs LÖVE and pygame"]
fn a_difference_that_only_the_engine_has_is_measured() {
    for game in GAMES {
        let report = game.run(&game.planted("1.2"), "measure game --json").json();
        assert_near(&report["game"]["measured"]["height"], BOOSTED_HEIGHT, 0.01);
    }
}

#[test]
#[ignore = "needs LÖVE and pygame"]
fn a_patch_is_written_only_if_the_engine_hits_its_target() {
    const APPLY: &str = "apply game --height 75px --prove";
    for game in GAMES {
        let folder = game.plain(game.folder());
        let run = game.run(&folder, APPLY);
        assert!(run.code == 0 && run.stdout.contains("proved in the engine"), "{run:?}");

        let folder = game.plain(game.planted("300 / JUMP_SPEED"));
        let before = contents(&folder.path(""));
        let run = game.run(&folder, APPLY);
        assert!(run.code == 2 && run.stderr.contains("standing jump is 52.5"), "{run:?}");
        assert!(contents(&folder.path("")) == before);
    }
}

#[test]
#[ignore = "needs LÖVE and pygame"]
fn a_jump_with_no_room_gives_no_figure() {
    for game in GAMES {
        let folder = game.folder();
        let low = folder
            .read(game.file)
            .replace("200, 155", "200, 187")
            .replace("FLOOR - 10", "FLOOR - 0");
        folder.write(game.file, low);
        let run = game.run(&folder, "measure game");
        assert!(run.code == 2 && run.stderr.contains("meets a ceiling"), "{run:?}");
    }
}
