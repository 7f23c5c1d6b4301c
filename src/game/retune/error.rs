//! Why a change cannot be made.

use std::path::PathBuf;

use crate::base::disk::{DiskError, shown};
use crate::game::drive::DriveError;
use crate::game::import::ImportError;
use crate::game::project::ProjectError;
use crate::jump::tuning::{FileError, SettingError};

#[derive(Debug, thiserror::Error)]
pub enum RetuneError {
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Drive(#[from] DriveError),
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error(transparent)]
    Disk(#[from] DiskError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error("the scripts were changed, but their tuning is out of date: {0}")]
    Unrecorded(DiskError),
    #[error("{0}")]
    Unread(String),
    #[error("{0}; nothing was changed")]
    Refused(String),
    #[error("{} has changed since it was read; nothing was written", shown(.0))]
    Changed(PathBuf),
}
