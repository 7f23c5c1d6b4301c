//! Running a game's scripts: to import its jump, and to confirm a patch.

use std::process::Stdio;
use std::time::Duration;

use crate::measure::{Cost, Figure, time};
use crate::support::{Folder, repo};

const PATIENCE: Duration = Duration::from_secs(1);

pub fn import() -> Vec<Figure> {
    let folder = Folder::new();
    let jobs = [
        ("`import` of the tutorial's Godot game", "import", "docs/examples/game", ""),
        ("`import` of a small LÖVE game", "import", "tests/games/love", ""),
        ("`import` of a pygame game that never jumps", "import", "tests/games/pygame", ""),
        ("`apply` on the tutorial's game", "apply", "docs/examples/game", "--height 4 --dry-run"),
    ];
    let mut figures = Vec::new();
    for (what, name, game, flags) in jobs {
        let mut command = folder.command(&format!("{name} {flags}"));
        command.arg(repo(game)).stderr(Stdio::null());
        let [ours, start] = Cost::best_of(5, [command, folder.command("check")]);
        figures.push(Figure {
            what: what.to_owned(),
            measured: time(ours.cpu),
            baseline: format!("`check` with no game: {}", time(start.cpu)),
            target: "under 1 s".to_owned(),
            met: ours.cpu < PATIENCE,
        });
    }
    figures
}

/// By the clock, since the engine is another process.
pub fn engine() -> Vec<Figure> {
    const LIMIT: Duration = Duration::from_secs(10);
    let mut figures = Vec::new();
    for godot in crate::godot::engines() {
        let folder = godot.game("");
        for (job, alone) in [("measure game", "import game"), ("level game --prove", "level game")]
        {
            let mut commands = [&format!("{job} --with {}", godot.command), alone]
                .map(|line| folder.command(line));
            for command in &mut commands {
                command.stderr(Stdio::null());
            }
            let [ours, baseline] = Cost::best_of(3, commands);
            figures.push(Figure {
                what: format!("`{job}` in Godot {}", godot.pick("3", "4")),
                measured: time(ours.clock),
                baseline: format!("`{alone}`: {}", time(baseline.clock)),
                target: "under 10 s".to_owned(),
                met: ours.clock < LIMIT,
            });
        }
    }
    figures
}
