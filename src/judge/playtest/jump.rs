//! One flight as the tuning sees it: its kind, its hold, and whether it is what it should be.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::arcs::Arcs;
use super::model::Held;
use crate::base::text::judged_percent;
use crate::base::units::{Pixels, Seconds, Ticks, TileSize};
use crate::judge::log::{Ending, Flight, LaunchCause, Shape, Timestep, tolerance};
use crate::jump::sim::Release;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// No release in the arc, whatever its height.
    Full,
    Tap,
    Partial,
    Bonk,
    Fall,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figures {
    pub height: Pixels,
    pub apex_time: Seconds,
    pub airtime: Option<Seconds>,
}

/// How a jump from the floor came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Plain,
    Coyote,
    Buffered,
    Slope,
    MovingFloor,
    /// Only in a game whose launch goes by the run.
    Running,
}

#[derive(Clone, Debug, Serialize)]
pub struct Jump {
    pub kind: Kind,
    pub takeoff_row: u64,
    pub takeoff_time: Seconds,
    pub apex_height: Pixels,
    pub apex_time: Seconds,
    /// `None` if the log stops in mid-air.
    pub airtime: Option<Seconds>,
    /// How long the button was down before a release, in the tuning's ticks.
    #[serde(rename = "hold_ticks")]
    pub hold: Option<Ticks>,
    /// Against the target for a full jump, and against the simulation of its own hold for a released one.
    pub height_error: Option<f64>,
    /// `None` for a jump that is comparable with neither.
    pub ok: Option<bool>,
    /// Of the launch at its take-off. `None` for a fall.
    pub cause: Option<LaunchCause>,
    #[serde(skip)]
    pub group: Group,
    /// It is a jump from the floor, flown with other numbers than the plain ones.
    #[serde(skip)]
    pub is_unlike_plain: bool,
    /// The index of the jump that leads its family.
    #[serde(skip)]
    pub(super) family: Option<usize>,
    #[serde(skip)]
    pub flight: Arc<Flight>,
    /// The hold of the simulated arc that it follows tick for tick, if it follows one.
    #[serde(skip)]
    pub(super) follows: Option<Held>,
    #[serde(skip)]
    tile: TileSize,
}

/// What every jump is judged by.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub arcs: &'a Arcs,
    /// The engine's own arcs, once a diagnosis has found them. They tell kinds apart where the tuning's cannot.
    pub engine: Option<&'a Arcs>,
    pub target: Figures,
    pub tolerance: f64,
    /// The highest jump that shows no release.
    pub tallest: Option<&'a Flight>,
}

impl Judge<'_> {
    pub fn judge(&self, flight: &Arc<Flight>) -> Jump {
        let params = &self.arcs.model.params;
        let period = flight.period(params.dt);
        let in_tuning_ticks = |ticks: f64| params.tick.ticks_in(period * ticks).0;
        let is_single = flight.air_launches().is_empty()
            && flight.shape != Shape::Fall
            && !flight.is_obstructed;
        let follows =
            is_single.then(|| self.followed(self.arcs, flight, in_tuning_ticks)).flatten();
        let by_engine = || {
            self.engine
                .filter(|_| is_single)
                .and_then(|arcs| Some((arcs, self.followed(arcs, flight, |ticks| ticks as u32)?)))
        };

        let released_after = match follows.map(|held| (self.arcs, held)).or_else(by_engine) {
            Some((arcs, held)) => Ok(held
                .filter(|_| arcs.is_released(held))
                .map(|held| arcs.model.params.tick.time_of(Ticks(held)))),
            None => match self.release_by_shape(flight) {
                Ok(Some(ticks)) if self.arcs.grazes_ceiling(flight, Some(ticks as u32)) => {
                    Err(Kind::Bonk)
                }
                Ok(None) if self.arcs.grazes_ceiling(flight, None) => Err(Kind::Bonk),
                other => other.map(|ticks| ticks.map(|ticks| period * ticks)),
            },
        };
        let kind = match released_after {
            Ok(None) => Kind::Full,
            Ok(Some(time)) if time <= tolerance::LONGEST_TAP => Kind::Tap,
            Ok(Some(_)) => Kind::Partial,
            Err(kind) => kind,
        };
        let hold = released_after.ok().flatten().map(|time| params.tick.ticks_in(time));
        let (apex_height, apex_time) = self.apex(flight, period, follows);
        // The tuning counts from the press, even where that tick moves nothing.
        let idle = period * f64::from(params.jump.idle_launch && kind != Kind::Fall);
        let apex_time = apex_time + idle;
        let is_comparable =
            released_after.is_ok() && is_single && (follows.is_some() || !flight.is_carried);
        let expected = hold.map_or(self.target.height, |hold| self.arcs.apex(Some(hold.0)));
        let is_down = flight.ending != Ending::Open || flight.is_back_down();
        Jump {
            kind,
            takeoff_row: flight.takeoff_row,
            takeoff_time: flight.takeoff_time(params.dt),
            apex_height,
            apex_time,
            airtime: is_down.then(|| idle + period * flight.tick(flight.len() - 1)),
            hold,
            height_error: is_comparable
                .then(|| (apex_height - expected) / expected)
                .filter(|error| error.is_finite()),
            ok: is_comparable.then(|| match hold {
                None => !self.misses_height(apex_height) && !self.misses_time(apex_time),
                Some(_) => {
                    follows.is_some()
                        || (apex_height - expected).abs()
                            <= expected * self.tolerance + flight.rounding_step
                }
            }),
            cause: None,
            group: Group::Plain,
            is_unlike_plain: false,
            family: None,
            flight: Arc::clone(flight),
            follows,
            tile: params.tile,
        }
    }

    pub fn misses_height(&self, height: Pixels) -> bool {
        (height - self.target.height).abs() > self.target.height * self.tolerance
    }

    /// By more than both the tolerance and one tick.
    pub fn misses_time(&self, time: Seconds) -> bool {
        let allowed = (self.target.apex_time * self.tolerance)
            .max(self.arcs.model.params.dt * tolerance::ONE_TICK);
        (time - self.target.apex_time).abs() > allowed
    }

    fn followed(&self, arcs: &Arcs, flight: &Flight, ticks: impl Fn(f64) -> u32) -> Option<Held> {
        let by_button = flight.button.as_ref().map(|button| Some(ticks(f64::from(button.held))));
        let by_shape = match flight.shape {
            Shape::Cut(sample) => Some(ticks(flight.tick(sample as usize))),
            // A release that keeps no speed looks like a ceiling; a button still down says it was one.
            Shape::Stopped(sample)
                if flight.button.as_ref().is_some_and(|button| button.held > sample + 1) =>
            {
                return None;
            }
            _ => None,
        };
        arcs.followed(flight, by_button.into_iter().chain([by_shape]))
    }

    /// The log's own ticks before the release, if there was one; or else the kind of a flight that is no plain jump.
    fn release_by_shape(&self, flight: &Flight) -> Result<Option<f64>, Kind> {
        let held = flight
            .button
            .as_ref()
            .map(|button| button.held)
            .filter(|held| (*held as usize) < flight.top + 1);
        // These releases bend the arc without a corner.
        let is_smooth = matches!(
            self.arcs.model.params.release.model,
            Release::Sustain(_) | Release::Gravity(_)
        );
        let stops_dead = match self.arcs.model.params.release.model {
            Release::Cut { kept } => kept < tolerance::DEAD_STOP,
            Release::Clamp { to } => to < self.arcs.model.params.jump.speed * tolerance::DEAD_STOP,
            _ => false,
        };
        let taller = self.tallest.filter(|tallest| {
            flight.apex() + flight.rounding_step < tallest.apex() * tolerance::NEARLY_FULL
        });
        let at = |sample: u32| Some(flight.tick((sample as usize).min(flight.top)));
        match (flight.shape, held) {
            _ if !flight.air_launches().is_empty() => Err(Kind::Double),
            (Shape::Fall, _) => Err(Kind::Fall),
            (Shape::Stopped(sample), Some(held)) if held == sample && stops_dead => Ok(at(held)),
            (Shape::Stopped(_), _) => Err(Kind::Bonk),
            (Shape::Cut(_), None) if flight.button.is_some() => Ok(None),
            (Shape::Cut(sample), _) => Ok(at(sample)),
            (_, Some(held)) if held == 0 || taller.is_some() => Ok(at(held)),
            (Shape::Clean, None) if flight.button.is_none() && !flight.is_obstructed => Ok(taller
                .and_then(|taller| {
                    let by_height = || {
                        self.arcs.hold_for(flight.apex() * (self.arcs.apex(None) / taller.apex()))
                    };
                    parting(flight, taller).or_else(|| is_smooth.then(|| f64::from(by_height())))
                })),
            _ => Ok(None),
        }
    }

    /// Rounding flattens the top of an arc, so the simulation that a rounded jump follows knows it better.
    fn apex(&self, flight: &Flight, period: Seconds, follows: Option<Held>) -> (Pixels, Seconds) {
        if flight.rounding_step < flight.apex() * tolerance::EXACT_ARC
            || flight.shape == Shape::Fall
        {
            return (flight.apex(), period * flight.tick(flight.top));
        }
        let flat = (flight.top..flight.len())
            .take_while(|&sample| flight.height(sample) == flight.apex().0)
            .count();
        let seen = (flight.apex(), period * flight.tick(flight.top + (flat - 1) / 2));
        let simulated = follows.map(|held| (self.arcs.apex(held), self.arcs.apex_time(held)));
        simulated
            .filter(|(apex, _)| (*apex - flight.apex()).abs() <= flight.rounding_step)
            .unwrap_or(seen)
    }
}

/// The tick after which a jump falls behind a taller one that it kept up with, as one with a smooth release does.
fn parting(flight: &Flight, taller: &Flight) -> Option<f64> {
    let is_exact = |flight: &Flight| {
        flight.rounding_step < flight.apex() * tolerance::ROUNDING_MATTERS
            && !matches!(flight.timestep, Timestep::Varying { .. })
    };
    let step = |flight: &Flight, to: usize| flight.height(to) - flight.height(to - 1);
    // From the second step, because a contact margin changes the first.
    let is_behind = |to: &usize| {
        (step(flight, *to) - step(taller, *to)).abs()
            > tolerance::LAST_DIGIT * taller.height(1)
                + tolerance::ROUNDED_TWICE * flight.rounding_step.0
    };
    let behind = (2..=flight.top.min(taller.top)).find(is_behind)?;
    (is_exact(flight) && is_exact(taller) && behind > 2).then(|| flight.tick(behind - 1))
}

impl Jump {
    /// `OK`, `MISMATCH`, or nothing for a jump that is not judged.
    pub fn word(&self) -> &'static str {
        self.ok.map_or("", |ok| if ok { "OK" } else { "MISMATCH" })
    }

    pub(super) fn leave_unjudged(&mut self) {
        (self.ok, self.height_error) = (None, None);
    }

    /// What to call it in a list: its cause, or for a jump from the floor or a fall, its kind.
    pub fn name(&self) -> String {
        match self.cause {
            None | Some(LaunchCause::Jump) => self.kind.to_string(),
            Some(LaunchCause::AirJump) => "air".to_owned(),
            Some(LaunchCause::WallJump) => "wall".to_owned(),
            Some(cause) => cause.to_string(),
        }
    }

    /// Why a jump from the floor has no verdict, where its kind does not say.
    pub fn remark(&self) -> Option<&'static str> {
        match self.group {
            _ if self.ok.is_some() || self.cause != Some(LaunchCause::Jump) => None,
            Group::Slope => Some("from a slope"),
            Group::MovingFloor => Some("from a moving floor"),
            Group::Running => Some("at a run"),
            _ if self.flight.is_carried => Some("already rising"),
            _ if self.is_unlike_plain => Some("unlike the plain jumps"),
            _ if self.flight.is_obstructed => Some("cut short"),
            _ => None,
        }
    }

    pub(super) fn held(&self) -> Held {
        self.follows.unwrap_or(self.hold.map(|hold| hold.0))
    }

    pub(super) fn figures(&self) -> Figures {
        Figures { height: self.apex_height, apex_time: self.apex_time, airtime: self.airtime }
    }
}

/// One line, in columns: `  12.35 s  tap      1.03 tiles in 0.167 s, air 0.333 s, held 1 tick, +0.5% -> OK`.
impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>7.2} s  {:<7} ", self.takeoff_time.0, self.name())?;
        match self.kind {
            Kind::Fall if self.cause.is_none() => write!(
                f,
                "{:>5.2} tiles down",
                -self.flight.height(self.flight.len() - 1) / self.tile.0
            )?,
            _ => write!(
                f,
                "{:>5.2} tiles in {:.3} s",
                (self.apex_height / self.tile).0,
                self.apex_time.0
            )?,
        }
        if let Some(airtime) = self.airtime {
            write!(f, ", air {:.3} s", airtime.0)?;
        }
        if let Some(hold) = self.hold {
            write!(f, ", held {hold}")?;
        }
        match self.height_error {
            Some(error) => write!(f, ", {} -> {}", judged_percent(error), self.word()),
            None => self.remark().map_or(Ok(()), |remark| write!(f, ", {remark}")),
        }
    }
}
