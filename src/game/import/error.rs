//! Why a game cannot be imported, or a tuning applied to it.

use std::path::PathBuf;

use crate::base::disk::{DiskError, shown};
use crate::game::project::ProjectError;
use crate::game::script::Language;
use crate::jump::tuning::{FileError, Role, SettingError};

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Disk(#[from] DiskError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error("cannot tell the language of {}; scripts end in {}", shown(.0), Language::usual_extensions())]
    Language(PathBuf),
    #[error("{} is not text; for Unity, set Asset Serialization to Force Text", shown(.0))]
    NotText(PathBuf),
    #[error("cannot start a thread to run the scripts: {0}")]
    Thread(std::io::Error),
    #[error("{0}{1}")]
    Stopped(Box<Self>, String),
    #[error("cannot map {0}: {1}")]
    Mapping(String, String),
    #[error(
        "found no gravity and no jump speed, and no button makes {player} jump; name another script with --player, or the numbers with --map gravity=NAME --map jump-speed=NAME{unmatched_names}"
    )]
    NoJump { player: String, unmatched_names: String },
    #[error("found no {}; add the file that has it, pass --{role}, or name it with --map {role}=NAME{unmatched_names}", role.label())]
    Missing { role: Role, unmatched_names: String },
    #[error("the {} is ambiguous: it could be {rivals}; choose with --map {role}=NAME (or OWNER.NAME), or name fewer files", role.label())]
    Ambiguous { role: Role, rivals: String },
    #[error(
        "{here}: `{name}` could be a height or a launch speed; choose with --map height={name} or --map jump-speed={name}"
    )]
    HeightOrSpeed { name: String, here: String },
    #[error(
        "a launch of {speed} against a gravity of {gravity} is no jump in any usual units; check the names with --map, and give units as in --map gravity=NAME:ticks"
    )]
    Implausible { speed: String, gravity: String },
}
