//! Faults that leave the plain jump's arc alone: lost presses, extra jumps, groups that differ, the run.

mod build;
mod differences;
mod holds;
mod rules;

pub use build::{Build, Observation};
pub use differences::top_run_speed;
pub use holds::ignores_release;

pub fn all(build: &Build) -> Vec<Observation> {
    let lists = [
        rules::ignored_presses(build),
        rules::forbidden_launches(build),
        holds::all(build),
        differences::all(build),
    ];
    lists.into_iter().flatten().collect()
}
