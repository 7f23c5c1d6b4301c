//! The knobs of what a level holds: springs, enemies, ladders and water.

use crate::jump::sim::Bounce;
use crate::jump::tuning::exported::{real, unless, whole};
use crate::jump::tuning::knob::{Field, Group, Knob, Step};
use crate::jump::tuning::{Dimension, Measure, Quantity, ReleaseModel, Role, Stated};

fn held_speed(bounce: &mut Bounce) -> Option<&mut f64> {
    unless(bounce.speed.0, &mut bounce.held_speed.0)
}

pub static SPRING_HEIGHT: Knob = Knob::new(
    Group::Bounce,
    "spring-height",
    Field::Length(|t| &mut t.bounce.spring_height),
    "How high a spring (* in a map) throws the body.",
)
.range(0.0..=1000.0, Step::By(0.25))
.usually(5.0..=12.0)
.off_at(0.0, "off")
.exported(&[real(
    "spring_velocity",
    Quantity::Velocity,
    |p| Some(&mut p.bounce.spring.as_mut()?.speed.0),
    "Vertical velocity off a spring",
)])
.in_games(&[
    Role::SpringHeight
        .is(Dimension::Length, |t, _| Some((t.bounce.spring_height.if_on()? * t.game.tile).0)),
    Role::SpringSpeed
        .is(Dimension::Speed, |_, p| Some(p.bounce.spring?.speed.0))
        .stated(Stated::Apart),
]);

pub static SPRING_HELD: Knob = Knob::new(
    Group::Bounce,
    "spring-held",
    Field::Ratio(Measure::Multiple, |t| &mut t.bounce.spring_held),
    "How many times higher a spring throws with the button held.",
)
.range(1.0..=100.0, Step::By(0.1))
.usually(1.2..=2.0)
.off_at(1.0, "off")
.when(|t| t.bounce.spring_height.if_on().is_some())
.exported(&[real(
    "spring_held_velocity",
    Quantity::Velocity,
    |p| held_speed(p.bounce.spring.as_mut()?),
    "Vertical velocity off a spring with the button held",
)]);

pub static STOMP_HEIGHT: Knob = Knob::new(
    Group::Bounce,
    "stomp-height",
    Field::Length(|t| &mut t.bounce.stomp_height),
    "How high the body bounces off an enemy (E). Any other touch kills.",
)
.range(0.0..=1000.0, Step::By(0.25))
.usually(1.0..=4.0)
.off_at(0.0, "off")
.exported(&[real(
    "stomp_velocity",
    Quantity::Velocity,
    |p| Some(&mut p.bounce.stomp.as_mut()?.speed.0),
    "Vertical velocity off an enemy",
)])
.in_games(&[
    Role::StompHeight
        .is(Dimension::Length, |t, _| Some((t.bounce.stomp_height.if_on()? * t.game.tile).0)),
    Role::StompSpeed
        .is(Dimension::Speed, |_, p| Some(p.bounce.stomp?.speed.0))
        .stated(Stated::Apart),
]);

pub static STOMP_HELD: Knob = Knob::new(
    Group::Bounce,
    "stomp-held",
    Field::Ratio(Measure::Multiple, |t| &mut t.bounce.stomp_held),
    "How many times higher a stomp bounces with the button held.",
)
.range(1.0..=100.0, Step::By(0.1))
.usually(1.5..=3.0)
.off_at(1.0, "off")
.when(|t| t.bounce.stomp_height.if_on().is_some())
.exported(&[real(
    "stomp_held_velocity",
    Quantity::Velocity,
    |p| held_speed(p.bounce.stomp.as_mut()?),
    "Vertical velocity off an enemy with the button held",
)]);

pub static BOUNCE_CUT: Knob = Knob::new(
    Group::Bounce,
    "bounce-cut",
    Field::Switch(|t| &mut t.bounce.bounce_cut),
    "The release cuts bounces as it cuts jumps, so the heights need a hold.",
)
.when(|t| {
    let bounces = (t.bounce.spring_height + t.bounce.stomp_height).if_on().is_some();
    bounces && t.tap.release != ReleaseModel::None
})
.exported(&[whole(
    "bounce_cut",
    |p| p.bounce.can_be_cut.then_some(1),
    "A release acts on bounces as it does on jumps",
)]);

pub static CLIMB_SPEED: Knob = Knob::new(
    Group::Ladder,
    "climb-speed",
    Field::Speed(|t| &mut t.ladder.climb_speed),
    "Speed on a ladder (H). Up or down takes hold, and a jump lets go.",
)
.range(0.0..=10_000.0, Step::By(0.5))
.usually(3.0..=7.0)
.off_at(0.0, "off")
.exported(&[real(
    "climb_speed",
    Quantity::Speed,
    |p| Some(&mut p.climb_speed.as_mut()?.0),
    "Speed on a ladder, in any direction",
)])
.in_games(&[Role::ClimbSpeed
    .is(Dimension::Speed, |_, p| Some(p.climb_speed?.0))
    .named("climb speed (ladder), ladder speed")]);

pub static WATER_GRAVITY: Knob = Knob::new(
    Group::Water,
    "water-gravity",
    Field::Ratio(Measure::Multiple, |t| &mut t.water.water_gravity),
    "Gravity in water (W) against on land. Low is floaty.",
)
.range(0.0..=1.0, Step::By(0.05))
.usually(0.2..=0.5)
.off_at(1.0, "off")
.exported(&[real(
    "water_gravity",
    Quantity::Ratio,
    |p| unless(1.0, &mut p.water.as_mut()?.gravity_share),
    "Multiplies gravity in water",
)]);

pub static WATER_MAX_FALL: Knob = Knob::new(
    Group::Water,
    "water-max-fall",
    Field::Speed(|t| &mut t.water.water_max_fall),
    "The fall cap in water. It also brakes a dive.",
)
.range(0.0..=10_000.0, Step::By(0.5))
.usually(3.0..=8.0)
.off_at(0.0, "off")
.exported(&[real(
    "water_max_fall_speed",
    Quantity::Speed,
    |p| Some(&mut p.water.as_mut()?.max_fall.as_mut()?.0),
    "The fall cap in water",
)]);

pub static WATER_LAUNCH: Knob = Knob::new(
    Group::Water,
    "water-launch",
    Field::Ratio(Measure::Multiple, |t| &mut t.water.water_launch),
    "A jump's launch speed in water against on land, where there is no stroke.",
)
.range(0.01..=10.0, Step::By(0.05))
.usually(0.5..=0.8)
.off_at(1.0, "off")
.when(|t| t.water.swim_stroke.if_on().is_none())
.exported(&[real(
    "water_launch",
    Quantity::Ratio,
    |p| unless(1.0, &mut p.water.as_mut().filter(|water| water.stroke.is_none())?.launch_share),
    "Multiplies the launch of a jump in water",
)]);

pub static SWIM_STROKE: Knob = Knob::new(
    Group::Water,
    "swim-stroke",
    Field::Speed(|t| &mut t.water.swim_stroke),
    "Upward speed from each press under water. At the surface a press jumps.",
)
.range(0.0..=10_000.0, Step::By(0.5))
.usually(5.0..=10.0)
.off_at(0.0, "off")
.exported(&[real(
    "stroke_velocity",
    Quantity::Velocity,
    |p| Some(&mut p.water.as_mut()?.stroke.as_mut()?.0),
    "Vertical velocity from a press under water",
)]);
