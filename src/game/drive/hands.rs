//! Hands trials to an engine's script through files, starting the engine when it is needed.

use std::fs;
use std::time::{Duration, Instant};

use super::driver::{Answer, RATE, Start, Trial};
use super::error::DriveError;
use super::process::Process;
use super::scratch::Scratch;

/// For one trial, with the engine's start. The manual states it.
const ANSWER_LIMIT: Duration = Duration::from_secs(20);
/// Ticks a second. No game is outside these, and a trial's length follows from the rate.
const RATES: std::ops::RangeInclusive<f64> = 10.0..=1000.0;

pub struct Hands<'a> {
    scratch: &'a Scratch,
    pub start: &'a Start,
    /// Ticks a second, as far as that is known yet.
    pub rate: f64,
    pub deadline: Instant,
    /// With the count of trials that it was asked.
    running: Option<(Process, usize)>,
}

impl<'a> Hands<'a> {
    pub fn new(scratch: &'a Scratch, start: &'a Start, rate: f64, deadline: Instant) -> Self {
        scratch.forget_output();
        let rate = rate.clamp(*RATES.start(), *RATES.end());
        Self { scratch, start, rate, deadline, running: None }
    }

    fn launch(&self) -> Result<Process, DriveError> {
        let mailbox = self.scratch.beside("mailbox");
        // There may be none yet.
        let _ = fs::remove_dir_all(&mailbox);
        fs::create_dir(&mailbox)?;
        let rate = self.rate.round().to_string();
        let args: Vec<String> =
            self.start.args.iter().map(|arg| arg.replace(RATE, &rate)).collect();
        let mut command = self.scratch.engine(&args);
        command.envs(self.start.env.iter().cloned()).env("HANGTIME_MAILBOX", mailbox);
        Process::start(command, &self.scratch.log())
    }

    pub fn play(&mut self, trial: &Trial) -> Result<Answer, DriveError> {
        if Instant::now() > self.deadline {
            return Err(DriveError::Unclear("the time ran out".to_owned()));
        }
        let (mut process, asked) = match self.running.take() {
            Some((process, asked)) => (process, asked + 1),
            None => (self.launch()?, 1),
        };
        let file = |name: &str| self.scratch.beside("mailbox").join(format!("{name}-{asked}.json"));
        fs::write(file("draft"), serde_json::to_vec(trial).map_err(std::io::Error::from)?)?;
        fs::rename(file("draft"), file("ask"))?;
        let whole_line = |_| fs::read(file("answer")).ok().filter(|line| line.ends_with(b"\n"));
        let line = process.wait_for(ANSWER_LIMIT, &self.scratch.control, whole_line)?;
        let answer = serde_json::from_slice(&line).ok();
        let Some(answer) = answer.filter(|answer: &Answer| RATES.contains(&answer.rate)) else {
            return Err(DriveError::Unclear("the engine's answer makes no sense".to_owned()));
        };
        if let Some(problem) = answer.problem {
            return Err(DriveError::Unclear(problem));
        }
        if !answer.spent && answer.rate == self.rate {
            self.running = Some((process, asked));
        }
        self.rate = answer.rate;
        Ok(answer)
    }

    pub fn ticks(&self, seconds: f64) -> usize {
        (seconds * self.rate).round() as usize
    }
}
