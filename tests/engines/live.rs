//! Proof that the probes work: a knob is turned, and a game in `tests/games` jumps differently.

use std::net::TcpListener;
use std::process::Command;
use std::sync::mpsc::TryRecvError;
use std::time::Duration;

use crate::rigs;
use crate::running::{Running, contents};
use crate::support::{Folder, repo};

/// In pixels. The tunings' heights are at least 5 apart.
const TOLERANCE: f64 = 0.5;
/// Longer than a probe waits between two tries to connect.
const RETRY: Duration = Duration::from_millis(1500);

/// In its commands, `GAMES` is the folder `tests/games` and `GODOT4` is that variable's value.
pub struct Game {
    pub engine: &'static str,
    tick_rate: f64,
    /// The first move is at the full launch speed. Otherwise gravity comes before it.
    launches_late: bool,
    build: Option<&'static str>,
    run: &'static str,
}

pub const GODOT3: Game = Game {
    engine: "godot3",
    tick_rate: 60.0,
    launches_late: true,
    build: None,
    run: "godot3-server",
};
const GODOT4: Game = Game { engine: "godot4", run: "GODOT4 --headless --path .", ..GODOT3 };
pub const LOVE: Game = Game { engine: "love", run: "love .", ..GODOT3 };
pub const PYGAME: Game = Game { engine: "pygame", run: "python main.py", ..GODOT3 };
pub const PYGAME_LAUNCHED: Game = Game { run: "python hangtime_probe.py", ..PYGAME };
pub const PHASER: Game =
    Game { engine: "phaser", launches_late: false, run: "node GAMES/browser.mjs", ..GODOT3 };
pub const UNITY: Game = Game {
    engine: "unity",
    tick_rate: 50.0,
    build: Some(
        "mcs -warn:4 -out:game.exe GAMES/Editor.cs -recurse:Assets/*.cs -define:UNITY_EDITOR,UNITY_2019_2_OR_NEWER,UNITY_2020_2_OR_NEWER",
    ),
    run: "mono game.exe",
    ..GODOT3
};

pub const UNITY_CROWDED: Game = Game { run: "mono game.exe 20000", ..UNITY };

const RELEASES: [Game; 4] = [
    Game { run: "love . --fused", ..LOVE },
    Game { run: "python -c 'import sys; sys.frozen = True; import main'", ..PYGAME },
    Game { run: "env NODE_ENV=production node GAMES/browser.mjs", ..PHASER },
    Game { build: Some("mcs -out:game.exe GAMES/Editor.cs -recurse:Assets/*.cs"), ..UNITY },
];

pub fn godots() -> impl Iterator<Item = Game> {
    std::iter::once(GODOT3).chain(std::env::var_os("GODOT4").map(|_| GODOT4))
}

fn filled_in(line: &str) -> String {
    let quoted = |text: &str| shlex::try_quote(text).unwrap().into_owned();
    line.replace("GAMES", &quoted(&repo("tests/games").to_string_lossy()))
        .replace("GODOT4", &quoted(&std::env::var("GODOT4").unwrap_or_default()))
}

/// Over a minute of play. An unoptimised build on a busy machine can take half of that to read a game.
const MOST_JUMPS: usize = 60;

/// Each landing in these games ends in a respawn, so two jumps in a row have one between them.
#[track_caller]
fn await_two_jumps(live: &Running, height: f64) {
    let mut seen = Vec::new();
    for _ in 0..MOST_JUMPS {
        seen.extend(live.next_jump()["apex_height"].as_f64());
        let is_right = |seen: &f64| (seen - height).abs() < TOLERANCE;
        if seen.last_chunk::<2>().is_some_and(|two| two.iter().all(is_right)) {
            return;
        }
    }
    panic!("no two jumps of {height} px in {seen:?}");
}

impl Game {
    pub fn start(&self, folder: &Folder, inner: &str) -> Running {
        if let Some(build) = self.build {
            rigs::run_silently(folder, &filled_in(build));
        }
        let words = shlex::split(&filled_in(self.run)).unwrap();
        let mut command = Command::new(&words[0]);
        rigs::at_home(&mut command, folder).args(&words[1..]).current_dir(folder.path(inner));
        Running::start(
            command.envs(["SDL_VIDEODRIVER", "SDL_AUDIODRIVER"].map(|name| (name, "dummy"))),
        )
    }

    /// Returns the height that the tuning gives: v²/2g, more or less half a tick of the speed.
    fn tune(&self, folder: &Folder, speed: f64, gravity: f64) -> f64 {
        let engine = format!("engine = '{}'\nfall_mult = 1\n", self.engine);
        folder
            .write("hangtime.toml", format!("{engine}gravity = {gravity}\njump_speed = {speed}\n"));
        let sign = if self.launches_late { 1.0 } else { -1.0 };
        speed * speed / (2.0 * gravity) + sign * speed / self.tick_rate / 2.0
    }

    pub fn prove_probe(&self) {
        self.prove_probe_in(&Folder::with_game(self.engine, "."));
    }

    /// The exported controller takes the place of the game's own player.
    pub fn prove_controller(self) {
        let folder = Folder::with_game(self.engine, ".");
        self.tune(&folder, 300.0, 900.0);
        let is_godot = self.engine.starts_with("godot");
        let place = if is_godot { "player.gd" } else { "." };
        let own = contents(&folder.path("")).into_iter().map(|(name, _)| name);
        for name in own.filter(|name| name.starts_with("player.") && !name.ends_with("tscn")) {
            std::fs::remove_file(folder.path(&name)).unwrap();
        }
        let export = format!("export {} --kind controller -o {place}", self.engine);
        assert_eq!(folder.run(&export).code, 0);
        for (name, bytes) in contents(&repo("tests/games/exported").join(self.engine)) {
            folder.write(&name, bytes);
        }
        Self { launches_late: self.engine == "godot4", ..self }.prove_probe_in(&folder);
    }

    /// Nothing is called a player but a thing that never jumps, and the position has an odd name.
    pub fn prove_behaviour_finds_the_player(&self) {
        let folder = Folder::with_game(self.engine, ".");
        let edit = |name: &str, changes: &[(&str, &str)]| {
            let mut text = folder.read(name);
            for (old, new) in changes {
                assert!(text.contains(old), "{name} lacks {old}");
                text = text.replace(old, new);
            }
            folder.write(name, text);
        };
        match self.engine {
            "love" => {
                edit(
                    "player.lua",
                    &[("x = 0, y = 0", "posX = 0, posY = 0"), ("self.y", "self.posY")],
                );
                edit("player.lua", &[("Player:update", "Player:move")]);
                let decoy = "player = { x = 5, y = 5 }\nlocal STEP";
                edit("main.lua", &[("player,", "frog,"), ("player:update", "frog:move")]);
                edit("main.lua", &[("local STEP", decoy)]);
            }
            "pygame" => {
                edit(
                    "player.py",
                    &[("self.x", "self.at_x"), ("self.y", "self.at_y"), ("Player", "Frog")],
                );
                edit(
                    "main.py",
                    &[("Player", "Frog"), ("player =", "frog ="), ("player.", "frog.")],
                );
                let goal = "player_rect = pygame.Rect(5, 5, 9, 9)\n    clock =";
                edit("main.py", &[("clock =", goal)]);
            }
            _ => {
                let statue = "scene.player = { body: world.add(new Body(world)) };\n\
                    scene.player.body.moves = false;\nlet [player";
                edit("main.js", &[("let [player", statue)]);
                // The search goes by names again for each new player.
                edit(
                    "main.js",
                    &[
                        ("world.disableBody(player.body);", ""),
                        ("[spawn(), 0];\n  }", "[player, 0];\n  }"),
                    ],
                );
            }
        }
        let height = self.tune(&folder, 300.0, 900.0);
        let (live, port) = Running::live(&folder, "");
        assert_eq!(folder.run(&format!("attach . --port {port}")).code, 0);
        let _game = self.start(&folder, "");
        await_two_jumps(&live, height);
        await_two_jumps(&live, self.tune(&folder, 400.0, 1000.0));
    }

    fn prove_probe_in(&self, folder: &Folder) {
        let first = self.tune(folder, 300.0, 900.0);
        let (live, port) = Running::live(folder, "");
        assert_eq!(folder.run(&format!("attach . --port {port}")).code, 0);
        let mut before = contents(&folder.path(""));
        before.retain(|(name, _)| name != "hangtime.toml");
        let game = self.start(folder, "");
        await_two_jumps(&live, first);

        await_two_jumps(&live, self.tune(folder, 400.0, 1000.0));
        let after = contents(&folder.path(""));
        assert!(before.iter().all(|file| after.contains(file)), "the game changed on disk");

        // With nothing listening the game goes on in silence, and it finds the next workbench.
        drop(live);
        std::thread::sleep(RETRY);
        let third = self.tune(folder, 350.0, 1100.0);
        // A robot's keyboard leaves some of these games in doubt, where a file corrects and flags ask.
        self.tune(folder, 300.0, 900.0);
        let asking = "live --json --jump-speed 350 --gravity 1100";
        await_two_jumps(&Running::start(&mut folder.command(asking)), third);
        let signs = ["hangtime", "SCRIPT ERROR", "tcp", "socket"];
        let mut printed = game.stderr.try_iter().chain(game.stdout.try_iter());
        assert_eq!(printed.find(|line| signs.iter().any(|sign| line.contains(sign))), None);
    }
}

pub fn prove_releases_are_inert() {
    for release in RELEASES {
        let (folder, listener) =
            (Folder::with_game(release.engine, "."), TcpListener::bind("127.0.0.1:0").unwrap());
        let port = listener.local_addr().unwrap().port();
        assert_eq!(folder.run(&format!("attach . --port {port}")).code, 0);
        let game = release.start(&folder, "");
        std::thread::sleep(2 * RETRY);
        listener.set_nonblocking(true).unwrap();
        assert!(listener.accept().is_err(), "{} connected", release.engine);
        game.stderr.try_iter().for_each(drop);
        assert_eq!(game.stderr.try_recv(), Err(TryRecvError::Empty), "{} ended", release.engine);
    }
}
