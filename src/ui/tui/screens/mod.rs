//! What each screen remembers, and what its own keys do. `view` draws them.

pub mod drills;
pub mod export;
pub mod level;
pub mod levels;
pub mod play;
pub mod tune;
pub mod watch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::Display)]
pub enum Screen {
    Tune,
    Watch,
    Play,
    Drills,
    Level,
    Export,
}
