//! The knobs of holding and letting go.

use crate::base::units::Tiles;
use crate::jump::sim::{Release, Sustain, TimerStyle};
use crate::jump::tuning::exported::{if_any, real, unless, whole};
use crate::jump::tuning::knob::{Field, Group, Knob, Step};
use crate::jump::tuning::{
    Aspect, Dimension, Measure, Quantity, ReleaseModel, ReleaseOrder, Role, Stated, Tuning,
};

fn sustains(tuning: &Tuning) -> bool {
    tuning.tap.release == ReleaseModel::Sustain
}

fn releases(tuning: &Tuning) -> bool {
    tuning.tap.release != ReleaseModel::None
}

fn tap_is_solved(tuning: &Tuning) -> bool {
    tuning.tap.tap_ratio > 0.0
}

pub static RELEASE: Knob = Knob::new(
    Group::Tap,
    "release",
    choice!(ReleaseModel, tap.release),
    "What letting go does: scale or clamp speed, end a boost, or add gravity.",
);

pub static CUT: Knob = Knob::new(
    Group::Tap,
    "cut",
    Field::Linked {
        measure: Measure::OfLaunch,
        get: |t| t.tap.cut,
        set: |t, kept| (t.tap.cut, t.tap.tap_ratio) = (kept, 0.0),
    },
    "Rise speed kept on release (clamp: of launch speed). Low is crisp.",
)
.range(0.0..=1.0, Step::By(0.05))
.usually(0.3..=0.6)
.when(|t| matches!(t.tap.release, ReleaseModel::Cut | ReleaseModel::Clamp) && !tap_is_solved(t))
.exported(&[
    real(
        "jump_cut",
        Quantity::Ratio,
        |p| match &mut p.release.model {
            Release::Cut { kept } => Some(kept),
            _ => None,
        },
        "A release multiplies the rise by this",
    ),
    real(
        "release_velocity",
        Quantity::Velocity,
        |p| match &mut p.release.model {
            Release::Clamp { to } => Some(&mut to.0),
            _ => None,
        },
        "A release slows the rise to this, once",
    ),
])
.in_games(&[
    Role::Cut
        .is(Dimension::Plain, |_, p| match p.release.model {
            Release::Cut { kept } | Release::Sustain(Sustain { kept, .. }) => Some(kept),
            _ => None,
        })
        .stated(Stated::Apart)
        .named(
            "jump cut (mult speed on height), cut (mult), jump variable mult (height), \
             min jump cut (mult), jump brake (mult)",
        ),
    Role::Clamp
        .is(Dimension::Speed, |_, p| match p.release.model {
            Release::Clamp { to } => Some(to.0),
            _ => None,
        })
        .stated(Stated::ShareOf(Role::JumpSpeed))
        .named("jump min speed, cut speed (jump max), cut clamp (jump speed)"),
    Role::TapHeight.says(Dimension::Length, &[Role::Clamp]).named("jump min height"),
])
.turned_as(&[&SUSTAIN_CUT, &TAP_RATIO]);

pub static RELEASE_GRAVITY: Knob = Knob::new(
    Group::Tap,
    "release-gravity",
    Field::Linked {
        measure: Measure::OfGravity,
        get: |t| t.tap.release_gravity,
        set: |t, times| (t.tap.release_gravity, t.tap.tap_ratio) = (times, 0.0),
    },
    "Gravity while rising with the button up. Gives a rounded tap.",
)
.range(1.0..=100.0, Step::By(0.1))
.usually(2.0..=3.0)
.when(|t| t.tap.release == ReleaseModel::Gravity && !tap_is_solved(t))
.exported(&[real(
    "release_gravity",
    Quantity::Gravity,
    |p| match &mut p.release.model {
        Release::Gravity(heavier) => Some(&mut heavier.0),
        _ => None,
    },
    "Gravity while rising with the button up",
)])
.in_games(&[
    Role::ReleaseGravity
        .is(Dimension::Acceleration, |_, p| match p.release.model {
            Release::Gravity(heavier) => Some(heavier.0),
            _ => None,
        })
        .stated(Stated::ShareOf(Role::Gravity))
        .named("gravity cut (jump), gravity min jump"),
    Role::ReleaseMult
        .says(Dimension::Plain, &[Role::ReleaseGravity])
        .named("min jump mult (gravity), gravity cut mult (jump end)"),
])
.turned_as(&[&TAP_RATIO]);

pub static SUSTAIN: Knob = Knob::new(
    Group::Tap,
    "sustain",
    Field::Time(|t| &mut t.tap.sustain),
    "How long holding keeps the launch speed, after the launch tick.",
)
.range(0.0..=5.0, Step::By(0.01))
.usually(0.1..=0.25)
.when(|t| sustains(t) && t.tap.boost_height == Tiles::ZERO)
.exported(&[whole(
    "sustain_ticks",
    |p| Some(p.release.model.sustain()?.ticks.0),
    "Holding keeps the launch velocity for this many ticks, the first included",
)])
.in_games(&[Role::Sustain
    .is(Dimension::Time, |t, p| p.release.model.sustain().and(Some(t.tap.sustain.0)))
    .affecting(Aspect::ARC)
    .named("jump hold (time max), hold (time max), jump var time")])
.turned_as(&[&BOOST_HEIGHT, &TAP_RATIO]);

pub static BOOST_HEIGHT: Knob = Knob::new(
    Group::Tap,
    "boost-height",
    Field::Length(|t| &mut t.tap.boost_height),
    "The sustain as a height gained at launch speed, instead of a time.",
)
.range(0.0..=1000.0, Step::By(0.1))
.usually(1.0..=3.0)
.off_at(0.0, "off")
.when(sustains);

pub static SUSTAIN_TIMER: Knob = Knob::new(
    Group::Tap,
    "sustain-timer",
    choice!(TimerStyle, tap.sustain_timer),
    "How the engine counts the sustain. One tick more is a visibly higher jump.",
)
.when(sustains);

pub static SUSTAIN_GRAVITY: Knob = Knob::new(
    Group::Tap,
    "sustain-gravity",
    Field::Switch(|t| &mut t.tap.sustain_gravity),
    "Gravity still acts on each tick of the sustain.",
)
.when(sustains);

pub static SUSTAIN_CUT: Knob = Knob::new(
    Group::Tap,
    "sustain-cut",
    Field::Ratio(Measure::Share, |t| &mut t.tap.sustain_cut),
    "Rise speed kept when a release ends the sustain. 0 stops dead.",
)
.range(0.0..=1.0, Step::By(0.05))
.off_at(1.0, "off")
.when(|t| sustains(t) && !tap_is_solved(t))
.exported(&[real(
    "jump_cut",
    Quantity::Ratio,
    |p| match &mut p.release.model {
        Release::Sustain(sustain) => unless(1.0, &mut sustain.kept),
        _ => None,
    },
    "A release multiplies the rise by this, once",
)]);

pub static CEILING_GRACE: Knob = Knob::new(
    Group::Tap,
    "ceiling-grace",
    Field::Time(|t| &mut t.tap.ceiling_grace),
    "A head bonk this soon after the launch does not end the sustain.",
)
.range(0.0..=5.0, Step::By(0.01))
.off_at(0.0, "off")
.when(sustains)
.exported(&[whole(
    "ceiling_grace_ticks",
    |p| if_any(p.release.model.sustain()?.ceiling_grace),
    "A ceiling ends the sustain only this many ticks after the launch",
)])
.in_games(&[Role::CeilingGrace
    .is(Dimension::Time, |t, _| Some(t.tap.ceiling_grace.0))
    .affecting(&[Aspect::Levels])
    .named("ceiling coyote (jump var time)")]);

pub static TAP_RATIO: Knob = Knob::new(
    Group::Tap,
    "tap-ratio",
    Field::Ratio(Measure::Share, |t| &mut t.tap.tap_ratio),
    "Solves the release so that a tap reaches this share of the full jump.",
)
.range(0.0..=1.0, Step::By(0.05))
.usually(0.15..=0.6)
.off_at(0.0, "off")
.when(releases);

pub static RELEASE_ORDER: Knob = Knob::new(
    Group::Tap,
    "release-order",
    choice!(ReleaseOrder, tap.release_order),
    "Whether the release comes before or after that tick's gravity.",
)
.when(|t| releases(t) && t.tap.release != ReleaseModel::Gravity);

pub static MIN_HOLD: Knob = Knob::new(
    Group::Tap,
    "min-hold",
    Field::Time(|t| &mut t.tap.min_hold),
    "Every press counts as held this long, so that quick taps match.",
)
.range(0.0..=5.0, Step::By(0.01))
.off_at(0.0, "off")
.when(releases)
.exported(&[whole(
    "min_hold_ticks",
    |p| if_any(p.release.min_hold).filter(|_| p.release.model != Release::None),
    "Every press counts as held for this many ticks",
)])
.in_games(&[Role::MinHold
    .is(Dimension::Time, |t, _| Some(t.tap.min_hold.0))
    .named("min hold (jump time)")]);

pub static RELEASE_ABOVE: Knob = Knob::new(
    Group::Tap,
    "release-above",
    Field::Ratio(Measure::OfLaunch, |t| &mut t.tap.release_above),
    "A release acts only above this share of launch speed.",
)
.range(0.0..=1.0, Step::By(0.05))
.off_at(0.0, "off")
.when(releases)
.exported(&[real(
    "release_above",
    Quantity::Speed,
    |p| {
        let acts = p.release.model.cuts() || matches!(p.release.model, Release::Gravity(_));
        unless(0.0, &mut p.release.threshold.0).filter(|_| acts)
    },
    "A release acts only on a rise faster than this",
)])
.in_games(&[Role::ReleaseAbove
    .is(Dimension::Speed, |_, p| Some(p.release.threshold.0))
    .named("cut above")]);

pub static CUT_REPEATS: Knob = Knob::new(
    Group::Tap,
    "cut-repeats",
    Field::Switch(|t| &mut t.tap.cut_repeats),
    "The cut comes on every tick that the button is up, not once.",
)
.when(|t| t.tap.release == ReleaseModel::Cut)
.exported(&[whole(
    "cut_repeats",
    |p| p.release.repeats.then_some(1),
    "The cut comes on every tick with the button up, not once",
)]);

pub static THRUST: Knob = Knob::new(
    Group::Tap,
    "thrust",
    Field::Ratio(Measure::OfGravity, |t| &mut t.tap.thrust),
    "An upward push while the button is held, against rise gravity.",
)
.range(0.0..=100.0, Step::By(0.05))
.usually(0.3..=1.2)
.off_at(0.0, "off")
.exported(&[real(
    "thrust",
    Quantity::Acceleration,
    |p| Some(&mut p.jump.thrust.as_mut()?.acceleration.0),
    "Pushes upward while the button is held",
)])
.in_games(&[Role::Thrust
    .is(Dimension::Acceleration, |_, p| Some(p.jump.thrust?.acceleration.0))
    .stated(Stated::ShareOf(Role::Gravity))
    .affecting(Aspect::ARC)]);

pub static THRUST_TIME: Knob = Knob::new(
    Group::Tap,
    "thrust-time",
    Field::Time(|t| &mut t.tap.thrust_time),
    "How long holding keeps up the thrust, after the launch tick.",
)
.range(0.0..=5.0, Step::By(0.01))
.usually(0.1..=0.35)
.when(|t| t.tap.thrust > 0.0)
.exported(&[whole(
    "thrust_ticks",
    |p| Some(p.jump.thrust?.ticks.0),
    "The thrust lasts this many ticks after the launch",
)])
.in_games(&[Role::ThrustTime
    .is(Dimension::Time, |t, _| Some(t.tap.thrust_time.0))
    .affecting(Aspect::ARC)]);
