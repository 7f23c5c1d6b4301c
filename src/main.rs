//! A terminal workbench for tuning how a 2D platformer's jump feels.
//!
//! `docs/architecture.md` maps the modules and the order in which they may import each other.
#![cfg_attr(feature = "fuzz", no_main, allow(dead_code, unused_imports))]

mod analysis;
mod cli;
mod disk;
mod drills;
mod export;
mod finding;
mod follow;
#[cfg(any(test, feature = "fuzz"))]
#[path = "../tests/fuzz/mod.rs"]
mod fuzz;
mod header;
mod import;
mod level;
mod link;
mod live;
mod log;
#[cfg(test)]
mod manual;
mod play;
mod playtest;
mod project;
mod reach;
mod report;
mod retune;
mod script;
mod sim;
mod text;
mod tui;
mod tuning;
mod units;
mod words;

#[cfg(not(feature = "fuzz"))]
fn main() -> std::process::ExitCode {
    cli::run()
}
