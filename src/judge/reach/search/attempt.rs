//! One try at the targets that are left in a block. It reads the search and changes nothing, so
//! many run at once, and it hands back inputs for the search to play again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::approach::{Aim, Approach};
use super::arcs::{Climbs, air_moves, most_air_moves};
use super::course::{Contact, Course};
use super::grid::{Block, MOST_AIR_MOVES};
use super::node::Node;
use super::plan::{self, Pilot, STEERS};
use super::target::{Spot, Target, Targets};
use super::trail::{Tip, Trail};
use crate::base::units::{Seconds, Speed};
use crate::jump::sim::{
    Events, Ground, Input, Mode, Rect, Resolution, Side, State, StateKey, step,
};

/// How finely the search of every input tells states apart.
const FINE: Resolution = Resolution { across: 4.0, up: 4.0 };
/// How often it may change buttons.
const INPUT_INTERVAL: Seconds = Seconds(0.05);
/// It holds an input for at most this many intervals while that changes nothing.
const MOST_INTERVALS: u32 = 8;
/// In tiles: a stored node stands for the others within this far across.
const NODE_SPACING: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Plans,
    AllInputs,
}

impl Method {
    /// An attempt works outwards from its targets, and gives up after this much play. By then it is
    /// only finding other ways to the same dead end.
    fn patience(self) -> Seconds {
        match self {
            Self::Plans => Seconds(2000.0),
            Self::AllInputs => Seconds(4000.0),
        }
    }
}

/// A target, and how many air moves the body must have left on it.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub spot: Spot,
    pub air_moves: u32,
}

/// Inputs that touch a target, from a stored node.
#[derive(Debug)]
pub struct Hit {
    pub from: u32,
    pub inputs: Vec<Input>,
}

/// A body on its way, from a stored node.
#[derive(Clone, Copy)]
struct Flying {
    state: State,
    contact: Option<Contact>,
    edge: Option<Side>,
    from: u32,
    tip: Tip,
}

pub struct Attempt<'a> {
    course: &'a Course<'a>,
    targets: &'a Targets<'a>,
    wanted: &'a [Wanted],
    /// Around all of them.
    area: Rect,
    approach: Approach<'a>,
    climbs: Climbs,
    trail: Trail,
    /// It stops at this many hits.
    enough: usize,
    pub hits: Vec<Hit>,
    pub ticks: u64,
}

impl<'a> Attempt<'a> {
    /// `wanted` is not empty.
    pub fn new(
        targets: &'a Targets<'a>,
        block: Block,
        wanted: &'a [Wanted],
        enough: usize,
    ) -> Self {
        let aim = |wanted: &Wanted| Aim { feet: wanted.spot.feet, air_moves: wanted.air_moves };
        let aims: Vec<Aim> = wanted.iter().map(aim).collect();
        let area = aims.iter().fold(aims[0].feet, |area, aim| area.joined(aim.feet));
        Self {
            course: targets.course,
            targets,
            wanted,
            area: area.grown(NODE_SPACING, NODE_SPACING),
            approach: Approach::to(targets.course, block, &aims),
            climbs: Climbs::default(),
            trail: Trail::default(),
            enough,
            hits: Vec::new(),
            ticks: 0,
        }
    }

    /// From those of the stored nodes that could get there, the nearest first.
    pub fn run<'n>(&mut self, method: Method, nodes: impl Iterator<Item = (u32, &'n Node)>) {
        let mut bodies: Vec<Flying> =
            nodes.filter_map(|(from, node)| self.start(from, node)).collect();
        let mut open: BinaryHeap<_> =
            bodies.iter().zip(0..).map(|(body, n)| self.priority(body, n)).collect();
        let (course, mut seen, mut inputs) = (self.course, FxHashSet::default(), Vec::new());
        let most_ticks = u64::from(course.ticks(method.patience()));
        while let Some(Reverse((_, next))) = open.pop() {
            if self.hits.len() >= self.enough
                || self.ticks > most_ticks
                || course.progress.is_cancelled()
            {
                return;
            }
            let from = bodies[next];
            if method == Method::Plans {
                self.fly_plans(from);
                continue;
            }
            self.list_inputs(&from, &mut inputs);
            for &input in &inputs {
                if let Some(body) = self.hold(from, input, &mut seen) {
                    open.push(self.priority(&body, bodies.len()));
                    bodies.push(body);
                }
                self.trail.prune();
            }
        }
    }

    /// By whole tiles from the targets, and among equals the first that was found.
    fn priority(&self, body: &Flying, index: usize) -> Reverse<(u32, usize)> {
        let ((x, y), area) = (self.course.place(&body.state), self.area);
        let across = (area.left - x).max(x - area.right).max(0.0);
        Reverse(((across + (area.bottom - y).max(y - area.top).max(0.0)) as u32, index))
    }

    fn is_hopeful(&mut self, body: &Flying, slack: f64) -> bool {
        let Course { arcs, params, .. } = self.course;
        let held_up =
            matches!(body.contact, Some(Contact::Floor | Contact::Ladder | Contact::Water));
        let mut outlook = arcs.outlook(
            params,
            &body.state,
            held_up || body.state.has_footing(),
            &mut self.climbs,
        );
        outlook.across = (outlook.across.0 - slack, outlook.across.1 + slack);
        if let Ground::Platform(index) = body.state.ground {
            let (vx, vy) = body.state.platform_velocity(params, self.course.world, index);
            outlook = arcs.thrown(params, outlook, vx, vy);
        }
        self.approach.admits(&outlook, self.course.place(&body.state).1)
    }

    /// `None` if nothing that it does could touch a target.
    fn start(&mut self, from: u32, node: &Node) -> Option<Flying> {
        let body = Flying {
            state: node.state,
            contact: node.contact,
            edge: node.edge,
            from,
            tip: Tip::default(),
        };
        self.is_hopeful(
            &body,
            if node.contact == Some(Contact::Floor) { NODE_SPACING } else { 0.0 },
        )
        .then_some(body)
    }

    /// Steps once. `None` if that ends the flight, on a target or in a death.
    fn tick(&mut self, body: &mut Flying, input: Input) -> Option<Events> {
        let course = self.course;
        let (state, events) = step(course.params, course.world, body.state, input);
        if course.slips(&body.state, &state, &events) {
            return None;
        }
        body.state = state;
        body.contact = course.contact(&body.state, &events);
        self.ticks += 1;
        self.trail.extend(&mut body.tip, input);
        let ((x, y), mut is_hit) = (course.place(&body.state), false);
        let is_over_map = !course.zones.is_empty() && y > course.world.height().into();
        if self.area.holds(x, y) || events.goal.is_some() || events.died.is_some() || is_over_map {
            self.targets.touched(&body.state, &events, body.contact, |target| {
                let is_it = |wanted: &Wanted| {
                    wanted.spot.target == target && air_moves(&body.state) >= wanted.air_moves
                };
                is_hit |= self.wanted.iter().any(is_it);
            });
        }
        if is_hit {
            let mut inputs = self.trail.script(body.tip).0;
            inputs.extend(plan::run_on(&body.state, input));
            self.hits.push(Hit { from: body.from, inputs });
        }
        (!is_hit && events.died.is_none()).then_some(events)
    }

    /// Flies every plan from a node, each for as long as it could still get there.
    fn fly_plans(&mut self, start: Flying) {
        let interval = self.course.ticks(INPUT_INTERVAL);
        for plan in plan::all(self.course, &start.state, start.edge) {
            let (mut body, mut pilot, mut events) =
                (start, Pilot::new(self.course, plan), Events::default());
            while let Some(input) = pilot.next(&body.state, &events) {
                let Some(next) = self.tick(&mut body, input) else { break };
                let is_due = (body.state.tick.0 - start.state.tick.0).is_multiple_of(interval);
                if next.landed.is_some() || (is_due && !self.is_hopeful(&body, 0.0)) {
                    break;
                }
                events = next;
            }
            self.trail.prune();
        }
    }

    /// Those that could make a difference.
    fn list_inputs(&self, body: &Flying, inputs: &mut Vec<Input>) {
        let (course, state) = (self.course, &body.state);
        let (params, in_the_air) = (course.params, !state.ground.is_firm());
        let rising = state.vy > Speed::ZERO && state.rise.is_some();
        let slows_a_fall = in_the_air && params.minds_the_button_in_a_fall();
        let may_bounce = params.bounce.stomp.or(params.bounce.spring).is_some();
        let holds = match state.jump_held {
            true => rising || slows_a_fall,
            false => course.can_jump(state) || (slows_a_fall && may_bounce),
        };
        let falls_fast = params.jump.fast_fall > 1.0 && state.vy < Speed::ZERO;
        let (climbs, dashes) =
            (course.is_by_a_ladder(state), course.can_dash(state) && !state.dash_held);
        let aims = dashes && params.uses_up();
        let none = Input::NONE;
        let buttons = [
            (holds, Input { jump: true, ..none }),
            (true, none),
            (course.can_drop(state) && !state.jump_held, Input { jump: true, down: true, ..none }),
            (falls_fast || climbs, Input { down: true, ..none }),
            (climbs, Input { up: true, ..none }),
            (dashes, Input { dash: true, ..none }),
            (aims, Input { dash: true, up: true, ..none }),
            (aims && in_the_air, Input { dash: true, down: true, ..none }),
        ];
        inputs.clear();
        match state.mode {
            Mode::Dashing(dash) if u32::from(dash.ticks_left) > course.ticks(INPUT_INTERVAL) => {
                inputs.push(Input { run: dash.across, ..none });
            }
            _ => {
                for (_, buttons) in buttons.into_iter().filter(|&(is_useful, _)| is_useful) {
                    inputs.extend(STEERS.map(|run| Input { run, ..buttons }));
                }
            }
        }
    }

    /// Holds an input until it makes a difference. Returns the body if it is new and still hopeful.
    fn hold(
        &mut self,
        mut body: Flying,
        input: Input,
        seen: &mut FxHashSet<StateKey>,
    ) -> Option<Flying> {
        let (params, interval) = (self.course.params, self.course.ticks(INPUT_INTERVAL));
        let (run_step, first_key) = (body.state.run_step(params), body.state.key(params, FINE));
        for _ in 0..MOST_INTERVALS {
            let speed = body.state.vx;
            for _ in 0..interval {
                self.tick(&mut body, input)?;
            }
            if !self.is_hopeful(&body, 0.0) {
                return None;
            }
            let key = body.state.key(params, FINE);
            if seen.insert(key) {
                self.trail.keep();
                return Some(body);
            }
            // Slow steering needs several intervals to show, and so does slow movement.
            let is_steering = body.state.vx != speed && body.state.run_step(params) == run_step;
            if !is_steering && key != first_key {
                return None;
            }
        }
        None
    }

    /// The means nearby from which a flight might get to a target, each with the fewest air moves
    /// that it would take beyond those that `had` gives.
    pub fn means(
        &self,
        block: Block,
        had: impl Fn(Target) -> Option<u32>,
    ) -> Vec<(Block, Target, u32)> {
        let Course { grid, arcs, params, .. } = self.course;
        let most = most_air_moves(params).min(MOST_AIR_MOVES);
        let mut means = Vec::new();
        for source in grid.sources(block) {
            for &Spot { target, feet } in
                self.targets.in_block(source).iter().filter(|spot| spot.target.is_a_means())
            {
                let is_wall = matches!(target, Target::Wall(..));
                let (phase, kick) =
                    if is_wall { (arcs.wall_jump.phase, arcs.kick) } else { (0, NODE_SPACING) };
                let leads_there =
                    |&air_moves: &u32| self.approach.meets(feet.grown(kick, 0.0), phase, air_moves);
                let needed = match had(target) {
                    had if is_wall && !params.wall.refills => {
                        (had.map_or(0, |had| had + 1)..=most).find(leads_there)
                    }
                    None => leads_there(&most).then_some(0),
                    Some(_) => None,
                };
                means.extend(needed.map(|air_moves| (source, target, air_moves)));
            }
        }
        means
    }
}
