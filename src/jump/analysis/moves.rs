//! The moves beside the plain jump, each flown in a little world.

use crate::base::units::{Pixels, Speed, Ticks, Tiles};
use crate::jump::sim::{
    Arc, BounceKind, Cell, Events, Flight, Hold, Input, JumpKind, Params, Sample, Side, State,
    Tile, World, replay, step,
};

/// The most tiles that a little world spans either way. A longer jump meets its side.
const MOST_TILES: i32 = 1024;

/// The best air jump comes at the top, give or take what letting go of the button first costs.
const AROUND_THE_APEX: u32 = 3;

/// In tiles.
const DEEPEST_POOL: i32 = 64;

const RUN: Input = Input { run: Some(Side::Right), ..Input::NONE };

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Coyote,
    Air,
    Wall,
    /// From rest, where a run boosts the jump.
    Standing,
    Dash,
    Spring,
    Stomp,
    Stroke,
}

/// One move, steered to the right. A jump is held, and a bounce is not.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// `World::FLAT` where it needs no wall, ledge or water.
    pub world: World,
    /// They end when the feet are back down at the origin's height.
    pub samples: Vec<Sample>,
    /// Where the feet left the ground, the wall or the ledge, from the world's bottom left.
    pub origin: (Pixels, Pixels),
    /// The top, above the origin.
    pub height: Pixels,
    /// How far the body's middle travels from the origin.
    pub reach: Pixels,
}

impl Kind {
    /// `None` where the tuning has it off.
    pub fn fly(self, params: &Params) -> Option<Move> {
        match self {
            Self::Coyote => coyote_jump(params),
            Self::Air => air_jump(params, Hold::Full),
            Self::Wall => wall_jump(params),
            Self::Standing => standing_jump(params),
            Self::Dash => dash(params, false),
            Self::Spring => bounce(params, BounceKind::Spring, false),
            Self::Stomp => bounce(params, BounceKind::Stomp, false),
            Self::Stroke => stroke(params),
        }
    }

    /// The same move with the buttons used another way, and a word for that way.
    pub fn variant(self, params: &Params) -> Option<(&'static str, Move)> {
        let held = |kind| {
            params.bounce.of(kind).filter(|bounce| bounce.held_speed != bounce.speed)?;
            Some(("held", bounce(params, kind, true)?))
        };
        match self {
            Self::Air => Some(("tapped", air_jump(params, Hold::TAP)?)),
            Self::Dash if params.dash?.aims() => Some(("upward", dash(params, true)?)),
            Self::Spring => held(BounceKind::Spring),
            Self::Stomp => held(BounceKind::Stomp),
            _ => None,
        }
    }
}

fn is_a(kind: JumpKind) -> impl Fn(&Events) -> bool {
    move |events| events.jumped.is_some_and(|launch| launch.kind == kind)
}

fn at_a_run(params: &Params) -> State {
    State { vx: params.run.speed, ..State::start(params, &World::FLAT) }
}

/// A held ground jump, then one air jump at the moment that goes highest.
fn air_jump(params: &Params, hold: Hold) -> Option<Move> {
    if params.air.jumps == 0 {
        return None;
    }
    let (start, apex) = (at_a_run(params), Flight::of(params, Hold::Full).apex_tick.0);
    let let_go_on = |gap: u32| {
        let is_down =
            |Ticks(tick)| tick < gap || (tick > gap && hold.is_down_on(Ticks(tick - gap)));
        let arc = Arc::fly_in(params, &World::FLAT, start, is_down);
        Move::new(World::FLAT, arc.0, is_a(JumpKind::Air))
    };
    // An air jump that adds to the speed goes highest at once.
    (apex.saturating_sub(AROUND_THE_APEX).max(2)..=apex + AROUND_THE_APEX)
        .chain([2])
        .filter_map(let_go_on)
        .reduce(|best, next| if next.height > best.height { next } else { best })
}

fn standing_jump(params: &Params) -> Option<Move> {
    params.jump.run_boost?;
    Move::new(World::FLAT, Arc::from_rest(params).0, is_a(JumpKind::Ground))
}

/// At the top of a held jump, or along the ground where there is no dash in the air.
fn dash(params: &Params, upward: bool) -> Option<Move> {
    let rules = params.dash?;
    let rise = if rules.in_air > 0 { Flight::of(params, Hold::Full).apex_tick.0 } else { 0 };
    let mut inputs = vec![Input { jump: true, ..RUN }; rise as usize];
    let aimed = if upward { Input { up: true, ..Input::NONE } } else { RUN };
    inputs.extend(vec![Input { dash: true, ..aimed }; rules.ticks.0 as usize]);
    let mut samples: Vec<_> = replay(params, &World::FLAT, at_a_run(params), inputs).collect();
    let end = samples.last()?.state;
    if !end.ground.is_firm() {
        samples.extend(&Arc::fly_in(params, &World::FLAT, end, |_| false).0[1..]);
    }
    Move::new(World::FLAT, samples, |events| events.dashed)
}

fn bounce(params: &Params, kind: BounceKind, held: bool) -> Option<Move> {
    let arc = Arc::bounce(params, params.bounce.of(kind)?, held || params.bounce.can_be_cut);
    Move::new(World::FLAT, arc.0, |_| true)
}

/// One press, from the bottom of deep water.
fn stroke(params: &Params) -> Option<Move> {
    let water = params.water?;
    let Speed(speed) = water.stroke?;
    let rise = Pixels(speed * speed / (params.jump.rise_gravity.0 * water.gravity_share));
    let depth = (2 + whole_tiles(params, rise + params.body.height)).min(DEEPEST_POOL);
    let build = |width| {
        let mut world = terrace(width, depth + 1, 0);
        let pool = (0..width).flat_map(|col| (0..depth).map(move |row| Cell { col, row }));
        pool.for_each(|cell| world.set(cell, Tile::Water));
        world
    };
    let world = build(MOST_TILES);
    let start = State::spawn(params, &world, world.cell(2, 1), Ticks::ZERO);
    let arc = Arc::fly_in(params, &world, State { vx: params.run.speed, ..start }, |_| true);
    Some(Move::new(world, arc.0, |events| events.stroked)?.cropped(params, build))
}

/// Off a wall on the left, from one tile up.
fn wall_jump(params: &Params) -> Option<Move> {
    params.wall.jump_speed?;
    let height = 3 + whole_tiles(params, params.body.height);
    let build = |width| terrace(width, height, 1);
    let world = build(MOST_TILES);
    let x = Tiles(1.0) * params.tile + params.body.width / 2.0;
    let beside = State::spawn(params, &world, world.cell(MOST_TILES / 2, 2), Ticks::ZERO);
    let start = State { x, wall: Some(Side::Left), ..beside };
    let arc = Arc::fly_in(params, &world, start, |_| true);
    Some(Move::new(world, arc.0, is_a(JumpKind::Wall))?.cropped(params, build))
}

/// A run off a ledge at top speed, and a press on the last tick that the timer accepts.
fn coyote_jump(params: &Params) -> Option<Move> {
    let coyote = params.grace.coyote;
    params.run.speed.if_on().filter(|_| coyote > Ticks::ZERO)?;
    let ledge = 1 + whole_tiles(params, params.body.width);
    let height = 2 + whole_tiles(params, fall_in(params, coyote));
    let build = |width| terrace(width, height, ledge);
    let world = build(MOST_TILES);
    // With its heel on the very edge, the body leaves the ledge on its first tick.
    let on_top = State::spawn(params, &world, world.cell(0, height), Ticks::ZERO);
    let x = Tiles(ledge.into()) * params.tile + params.body.width / 2.0;
    let start = State { x, vx: params.run.speed, ..on_top };
    let mut samples: Vec<_> = replay(params, &world, start, vec![RUN; coyote.0 as usize]).collect();
    let jump = Arc::fly_in(params, &world, samples.last()?.state, |_| true);
    samples.extend(&jump.0[1..]);
    Some(Move::new(world, samples, is_a(JumpKind::Coyote))?.cropped(params, build))
}

impl Move {
    /// `None` if the samples hold no such launch.
    fn new(
        world: World,
        mut samples: Vec<Sample>,
        is_launch: impl Fn(&Events) -> bool,
    ) -> Option<Self> {
        let launch = samples.iter().position(|sample| is_launch(&sample.events))?;
        let origin = (samples[0].state.x, samples[0].state.y);
        let is_down_again =
            |pair: &[Sample]| pair[1].state.y < pair[0].state.y && pair[1].state.y <= origin.1;
        if let Some(flown) = samples[launch..].windows(2).position(is_down_again) {
            samples.truncate(launch + flown + 2);
        }
        let height = samples.iter().map(|s| s.state.y - origin.1).fold(Pixels::ZERO, Pixels::max);
        let reach = samples.last()?.state.x - origin.0;
        Some(Self { world, samples, origin, height, reach })
    }

    /// Leaves out the columns that the jump never came near.
    fn cropped(self, params: &Params, build: impl Fn(i32) -> World) -> Self {
        let furthest = self.origin.0 + self.reach + params.body.width;
        Self { world: build((whole_tiles(params, furthest) + 1).min(MOST_TILES)), ..self }
    }
}

/// A floor, with a block of `columns` and the whole height at its left end.
fn terrace(width: i32, height: i32, columns: i32) -> World {
    let mut world = World::new(width, height);
    let floor = (0..width).map(|col| Cell { col, row: height - 1 });
    let block = (0..columns).flat_map(|col| (0..height).map(move |row| Cell { col, row }));
    floor.chain(block).for_each(|cell| world.set(cell, Tile::Solid));
    world
}

fn whole_tiles(params: &Params, length: Pixels) -> i32 {
    ((length / params.tile).0.ceil() as i32).min(MOST_TILES)
}

fn fall_in(params: &Params, ticks: Ticks) -> Pixels {
    let above = Cell { col: 0, row: -1 - MOST_TILES };
    let start = State::spawn(params, &World::FLAT, above, Ticks::ZERO);
    let fall = |state, _| step(params, &World::FLAT, state, Input::default()).0;
    start.y - (0..ticks.0).fold(start, fall).y
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{prop_assert, prop_assert_eq, proptest};
    use strum::VariantArray;

    use super::*;
    use crate::jump::sim::tests::random::any_controller;
    use crate::jump::sim::tests::{Scene, assert_near};

    #[track_caller]
    fn assert_flies(kind: Kind, flags: &str, height: f64, reach: f64) {
        let flown = kind.fly(&Scene::flat(flags).params).unwrap();
        assert_near(flown.height.0, height);
        assert_near(flown.reach.0, reach);
    }

    #[test]
    fn an_air_jump_at_the_top_doubles_the_height() {
        // 15 ticks up, the last with the button up; then 16 more up, and 22 down.
        assert_flies(Kind::Air, "air-jumps=1 release=none", 120.0, 2.0 * 53.0);
    }

    #[test]
    fn a_wall_jump_flies_at_its_kick_through_the_lock() {
        assert_flies(Kind::Wall, "wall-jump=1 wall-kick=1.5 wall-lock=9ticks", 60.0, 30.0 + 42.0);
    }

    #[test]
    fn a_coyote_jump_trades_height_for_reach() {
        // Six ticks of falling cost 10.5 px. Then 16 ticks up, and 14 down to the ledge's height.
        assert_flies(Kind::Coyote, "", 49.5, 2.0 * 36.0);
    }

    #[test]
    fn a_tapped_air_jump_adds_a_taps_height() {
        // Letting go first costs 0.25 px. Then 7.5 px on its first tick,
        // and from 3.75 px a tick: 3.25 + 2.75 + ... + 0.25.
        let (word, tapped) = Kind::Air.variant(&Scene::flat("air-jumps=1").params).unwrap();
        assert_eq!(word, "tapped");
        assert_near(tapped.height.0, 59.75 + 7.5 + 12.25);
    }

    #[test]
    fn a_dash_at_the_top_adds_its_length_to_the_jump() {
        // 15 ticks up, 5 of dash, and 15 down.
        assert_flies(Kind::Dash, "dash-speed=6px/tick dash-time=5ticks", 60.0, 30.0 + 30.0 + 30.0);
    }

    #[test]
    fn a_standing_jump_gets_no_run_boost() {
        assert_near(
            Kind::Standing.fly(&Scene::flat("run-boost=0.25").params).unwrap().height.0,
            60.0,
        );
    }

    #[test]
    fn a_stroke_rises_under_the_waters_gravity() {
        // 3.75 + 3.5 + ... + 0.25, over 31 ticks up and down.
        assert_flies(Kind::Stroke, "swim-stroke=4px/tick water-gravity=0.5", 30.0, 62.0);
    }

    #[test]
    fn a_move_that_is_switched_off_is_not_shown() {
        let params = Scene::flat("coyote=off").params;
        assert!(Kind::VARIANTS.iter().all(|kind| kind.fly(&params).is_none()));
    }

    proptest! {
        #![proptest_config(crate::jump::tuning::tests::seeded(48))]

        #[test]
        fn every_jump_that_is_on_is_shown_and_meets_nothing_on_its_way(tuning in any_controller()) {
            let params = tuning.params();
            if Flight::of(&params, Hold::Full).apex_tick.0 > 1 {
                let runs_off = params.grace.coyote > Ticks::ZERO && params.run.speed.0 > 0.0;
                let shown = [Kind::Air, Kind::Wall, Kind::Coyote].map(|kind| kind.fly(&params));
                let on = [params.air.jumps > 0, params.wall.jump_speed.is_some(), runs_off];
                prop_assert_eq!(shown.each_ref().map(Option::is_some), on);
                for Move { samples, .. } in shown.into_iter().flatten() {
                    prop_assert!(samples.iter().all(|s| s.events.died.is_none() && !s.events.bonked));
                }
            }
        }
    }
}
