//! The files that an engine can be given.

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    Constants,
    Controller,
    Logger,
}

impl Kind {
    /// One line on what the file is for.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Constants => "The numbers, for a controller that you already have.",
            Self::Controller => "A player that runs and jumps as the simulation does.",
            Self::Logger => "Writes the log that `hangtime watch` checks.",
        }
    }
}
