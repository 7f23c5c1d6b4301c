//! The formulas between targets and constants, in continuous time.

use super::{Basis, Constants, Fall, ReleaseModel, Targets, Tuning};
use crate::base::units::{Acceleration, Pixels, Seconds, Speed, TileSize};

/// A sustain may take this much of the target's time or height; the rest is needed to slow down.
const MOST_SUSTAINED: f64 = 0.8;

/// A boost that would last longer than this is cut short, to keep the simulation short.
const LONGEST_SUSTAIN: Seconds = Seconds(10.0);

/// The part of the rise that is flown at launch speed.
#[derive(Clone, Copy)]
enum Boost {
    Time(Seconds),
    Height(Pixels),
}

impl Tuning {
    /// The design's height and time: as given, or what the constants give in continuous time.
    pub fn targets(&self) -> Targets {
        if let Basis::Targets(targets) = self.jump.basis {
            return targets;
        }
        let (gravity, jump_speed) = (self.constants().gravity, self.running_launch());
        let (longer, higher) = self.hang_stretch();
        let (held, coasting) = (self.sustain_time(jump_speed), jump_speed / gravity);
        let height = match self.jump.basis {
            Basis::HeightAndGravity { height, .. } => height,
            _ => jump_speed * (held + coasting * higher / 2.0) / self.game.tile,
        };
        Targets { height, apex_time: held + coasting * longer }
    }

    /// The constants as given, or by formula from the targets. `params` has the solved ones.
    pub fn constants(&self) -> Constants {
        match self.jump.basis {
            Basis::Targets(targets) => self.constants_for(targets),
            Basis::Constants(constants) => constants,
            Basis::HeightAndGravity { height, gravity } => {
                let running = self.launch_for(height * self.game.tile, gravity);
                Constants { gravity, jump_speed: running / self.run_boost_factor() }
            }
        }
    }

    /// With no hang and no sustain this is exactly √(2gh).
    fn launch_for(&self, Pixels(height): Pixels, Acceleration(gravity): Acceleration) -> Speed {
        let slowing = gravity / self.hang_stretch().1;
        Speed(match self.boost() {
            Boost::Time(Seconds(held)) => {
                slowing * ((held * held + 2.0 * height / slowing).sqrt() - held)
            }
            Boost::Height(Pixels(boost)) => (2.0 * slowing * (height - boost)).sqrt(),
        })
    }

    /// With no hang and no sustain these are exactly 2h/t² and 2h/t.
    pub(super) fn constants_for(&self, targets: Targets) -> Constants {
        let (height, time) = ((targets.height * self.game.tile).0, targets.apex_time.0);
        let (longer, higher) = self.hang_stretch();
        let (speed, gravity) = match self.boost() {
            Boost::Time(Seconds(held)) => {
                let span = 2.0 * held + (time - held) * higher / longer;
                (2.0 * height / span, 2.0 * height * longer / (span * (time - held)))
            }
            Boost::Height(Pixels(boost)) => {
                let speed = (boost + 2.0 * (height - boost) * longer / higher) / time;
                (speed, speed * speed * higher / (2.0 * (height - boost)))
            }
        };
        Constants {
            gravity: Acceleration(gravity),
            jump_speed: Speed(speed) / self.run_boost_factor(),
        }
    }

    /// How many times faster a jump leaves from a full run than from standing.
    fn run_boost_factor(&self) -> f64 {
        1.0 + self.run.run_speed.if_on().map_or(0.0, |_| self.jump.run_boost)
    }

    pub(super) fn running_launch(&self) -> Speed {
        self.constants().jump_speed * self.run_boost_factor()
    }

    pub fn fall_gravity(&self) -> Acceleration {
        match self.fall.gravity {
            Fall::TimesRise(times) => self.constants().gravity * times,
            Fall::Fixed(gravity) => gravity,
        }
    }

    pub fn fall_mult(&self) -> f64 {
        match self.fall.gravity {
            Fall::TimesRise(times) => times,
            Fall::Fixed(gravity) => gravity / self.constants().gravity,
        }
    }

    /// The same jump in tiles, in a world whose tiles have another size.
    pub fn retiled(mut self, tile: TileSize) -> Self {
        let scale = tile.0 / self.game.tile.0;
        match &mut self.jump.basis {
            Basis::Constants(Constants { gravity, jump_speed }) => {
                (*gravity, *jump_speed) = (*gravity * scale, *jump_speed * scale);
            }
            Basis::HeightAndGravity { gravity, .. } => *gravity = *gravity * scale,
            Basis::Targets(_) => {}
        }
        if let Fall::Fixed(gravity) = &mut self.fall.gravity {
            *gravity = *gravity * scale;
        }
        self.game.tile = tile;
        self
    }

    /// The same tuning, starting from these constants.
    pub(super) fn with_constants(&self, constants: Constants) -> Self {
        let mut tuning = *self;
        // Targets can shorten a sustain, and it must stay that short without them.
        match self.boost() {
            _ if self.tap.release != ReleaseModel::Sustain => {}
            Boost::Time(held) => tuning.tap.sustain = held,
            Boost::Height(boost) => tuning.tap.boost_height = boost / self.game.tile,
        }
        (tuning.jump.basis, tuning.jump.exact) = (Basis::Constants(constants), false);
        tuning
    }

    /// Switches to the constants that are in force, which leaves the arc as it is.
    pub(super) fn start_from_constants(&mut self) {
        let tap_ratio = self.tap.tap_ratio;
        *self = self.solved();
        self.tap.tap_ratio = tap_ratio;
    }

    /// Switches to the height and the gravity, which leaves the arc as it is.
    pub(super) fn keep_gravity(&mut self) {
        let (height, gravity) = (self.targets().height, self.solved().constants().gravity);
        self.jump.basis = Basis::HeightAndGravity { height, gravity };
    }

    /// How much longer and how much higher the apex hang makes the coasting part of the rise.
    fn hang_stretch(&self) -> (f64, f64) {
        let (below, extra) = (self.jump.hang_below, 1.0 / self.jump.apex_hang - 1.0);
        (1.0 + below * extra, 1.0 + below * below * extra)
    }

    fn boost(&self) -> Boost {
        let (mut time, mut height) = (self.tap.sustain, self.tap.boost_height);
        match self.jump.basis {
            Basis::Targets(targets) => {
                time = time.min(targets.apex_time * MOST_SUSTAINED);
                height = height.min(targets.height * MOST_SUSTAINED);
            }
            Basis::HeightAndGravity { height: whole, .. } => {
                height = height.min(whole * MOST_SUSTAINED);
            }
            Basis::Constants(_) => {}
        }
        match height.if_on() {
            _ if self.tap.release != ReleaseModel::Sustain => Boost::Time(Seconds::ZERO),
            Some(height) => Boost::Height(height * self.game.tile),
            None => Boost::Time(time),
        }
    }

    pub(super) fn sustain_time(&self, jump_speed: Speed) -> Seconds {
        match self.boost() {
            Boost::Time(time) => time,
            Boost::Height(height) => (height / jump_speed).min(LONGEST_SUSTAIN),
        }
    }

    /// The launch speed of a jump that reaches `share` of the ground jump's height, with the same
    /// gravity, sustain time and apex hang.
    pub(super) fn launch_speed_for(&self, share: f64) -> Speed {
        let Constants { gravity, jump_speed } = self.constants();
        if share == 0.0 || share == 1.0 {
            return jump_speed * share;
        }
        // In shares `s` of the ground jump's speed, height goes with 2·held·s + s² + extra·min(s, below)².
        let held = gravity * self.sustain_time(jump_speed) / jump_speed;
        let (below, extra) = (self.jump.hang_below, 1.0 / self.jump.apex_hang - 1.0);
        let hang = extra * below * below;
        let height = share * (2.0 * held + 1.0 + hang);
        let root = |square: f64, rest: f64| ((held * held + square * rest).sqrt() - held) / square;
        let hangs_all_the_way = height < 2.0 * held * below + below * below + hang;
        jump_speed
            * if hangs_all_the_way { root(1.0 + extra, height) } else { root(1.0, height - hang) }
    }
}
