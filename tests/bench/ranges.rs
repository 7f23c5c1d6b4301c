//! A game of many levels: how soon a knob's step is judged, and what its range costs.

use std::time::{Duration, Instant};

use crate::commands::times;
use crate::measure::{Cost, Figure, median, time};
use crate::support::{Folder, repo};
use crate::terminal::{LEFT, RIGHT, Terminal};

const LEVELS: usize = 40;
/// In tiles.
const SIZE: (usize, usize) = (120, 24);
const KNOBS: &str = "--range height --range apex-time --range run-speed";
/// Longer than any pause between the frames of work that is still going on.
const QUIET: Duration = Duration::from_secs(4);

/// Platforms from left to right, with gaps and steps that the tutorial's jump can make, and a few ledges overhead.
fn level(number: usize) -> String {
    let (width, height) = SIZE;
    let mut rows = vec![vec![b'.'; width]; height];
    let mut seed = number * 7919 + 1;
    let mut below = |bound: usize| {
        seed = (seed * 1_103_515_245 + 12_345) % (1 << 31);
        (seed >> 8) % bound
    };
    let (mut left, mut top) = (0, height - 6);
    loop {
        let right = (left + 4 + below(6)).min(width);
        let is_last = right + 8 > width;
        for row in &mut rows[top..] {
            row[left..if is_last { width } else { right }].fill(b'#');
        }
        if left == 0 {
            rows[top - 1][1] = b'S';
        } else if is_last {
            rows[top - 1][width - 2] = b'G';
            return rows.into_iter().map(|row| String::from_utf8(row).unwrap() + "\n").collect();
        } else if below(3) == 0 {
            rows[top - 2][left + 1..left + 3].fill(b'-');
        }
        (left, top) = (
            right + 1 + below(3),
            (top + below(4)).saturating_sub(1 + below(2)).clamp(6, height - 2),
        );
    }
}

fn game(levels: usize) -> Folder {
    let folder = Folder::new();
    for name in ["project.godot", "player.gd", "player.tscn"] {
        folder.write(
            &format!("game/{name}"),
            std::fs::read(repo("docs/examples/game").join(name)).unwrap(),
        );
    }
    for number in 0..levels {
        folder.write(&format!("game/levels/{number}.txt"), level(number));
    }
    folder
}

/// From a key to the line that says whether the known routes still land.
fn knob_step(folder: &Folder) -> Duration {
    let mut terminal = Terminal::run("exec hangtime game", &folder.path(""), (140, 40));
    terminal.wait_for("q quit");
    let step = |key| {
        while terminal.screen().contents().contains('…') {
            terminal.settle(QUIET);
        }
        let began = Instant::now();
        terminal.press(key).wait_for("known route");
        let took = began.elapsed();
        terminal.settle(QUIET);
        took
    };
    // Each is to a value that has not been searched.
    median([RIGHT, RIGHT, RIGHT, "H", LEFT].map(step).to_vec())
}

pub fn ranges() -> Vec<Figure> {
    let (folder, tenfold) = (game(LEVELS), game(10 * LEVELS));
    let report = folder.run(&format!("level game --json {KNOBS}")).json();
    let levels = report["levels"].as_array().unwrap();
    assert!(
        levels.len() == LEVELS
            && levels.iter().all(|level| level["goals"][0]["verdict"] == "reached")
    );
    assert!(report["ranges"].as_array().unwrap().iter().all(|range| range["from"].is_number()));
    let with_ranges = format!("level game {KNOBS}");
    let [search, ranges, more] = Cost::best_of(
        1,
        [folder.command("level game"), folder.command(&with_ranges), tenfold.command(&with_ranges)],
    );
    let step = knob_step(&folder);
    vec![
        Figure {
            what: "A knob's step to the state of the known routes, in 40 levels of 120×24"
                .to_owned(),
            measured: time(step),
            baseline: format!("a search of them: {}", time(search.clock)),
            target: "under 50 ms".to_owned(),
            met: step < Duration::from_millis(50),
        },
        times("The ranges of three knobs, with that search", ranges, ("the search", search), 12.0),
        times("The same for ten times the levels", more, ("once", ranges), 13.0),
    ]
}
