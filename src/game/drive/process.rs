//! An engine's process, which never outlives its owner.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::error::DriveError;
use crate::base::{disk, text};

const POLL: Duration = Duration::from_millis(1);
/// Time to tidy up after being asked to end, as `xvfb-run` does.
const GRACE: Duration = Duration::from_millis(500);
/// A game that has printed this much is in a loop.
const MOST_OUTPUT_BYTES: u64 = 64 << 20;

/// How whoever asked follows the work, and ends it.
#[derive(Clone)]
pub struct Control {
    pub stop: Arc<AtomicBool>,
    pub progress: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Control {
    pub(super) fn go_on(&self) -> Result<(), DriveError> {
        if self.stop.load(Ordering::Relaxed) { Err(DriveError::Stopped) } else { Ok(()) }
    }
}

pub struct Process {
    child: Child,
    log: PathBuf,
}

impl Process {
    /// What it prints is added to `log`.
    pub fn start(mut command: Command, log: &Path) -> Result<Self, DriveError> {
        let output = File::options().create(true).append(true).open(log)?;
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn().map_err(|error| {
            let name = text::quoted(&command.get_program().to_string_lossy());
            DriveError::Unfit(format!("cannot start {name}: {}", disk::reason(&error)))
        })?;
        Ok(Self { child, log: log.to_owned() })
    }

    /// Waits until `ready` gives something. It is told whether the process has ended.
    pub fn wait_for<T>(
        &mut self,
        limit: Duration,
        control: &Control,
        mut ready: impl FnMut(Option<ExitStatus>) -> Option<T>,
    ) -> Result<T, DriveError> {
        let started = Instant::now();
        loop {
            control.go_on()?;
            let status = self.child.try_wait()?;
            if let Some(result) = ready(status) {
                return Ok(result);
            } else if let Some(status) = status {
                return Err(DriveError::Quit(status.to_string()));
            } else if started.elapsed() > limit {
                return Err(DriveError::Hung(limit.as_secs()));
            } else if fs::metadata(&self.log).is_ok_and(|log| log.len() > MOST_OUTPUT_BYTES) {
                return Err(DriveError::Unfit("the engine prints without end".to_owned()));
            }
            sleep(POLL);
        }
    }

    /// Ends it with all that it started.
    #[cfg(unix)]
    fn end_group(&mut self, is_forced: bool) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let signal = if is_forced { Signal::KILL } else { Signal::TERM };
        // It fails only where they are gone already.
        let _ = kill_process_group(Pid::from_child(&self.child), signal);
    }

    #[cfg(not(unix))]
    fn end_group(&mut self, is_forced: bool) {
        if !is_forced {
            let id = self.child.id().to_string();
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end_group(false);
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < GRACE {
            sleep(POLL);
        }
        self.end_group(true);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
