//! One search from one place: what it has seen, what it tries next, and when it stops.
//!
//! It tries the plainest thing that is left: walking, ordinary jumps, jumps from an edge, falls,
//! every plan, landings that break the sizing rule or have no margin, and last every input. So
//! routes are as easy as the map allows, and the costly stages see only what the cheap ones missed.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arcs::air_moves;
use super::attempt::Method;
use super::backlog::{Backlog, Purpose};
use super::course::{Contact, Course, PHASE_STEP};
use super::jump::Flight;
use super::margin::{self, Ending};
use super::node::{Node, Rank};
use super::plan::{self, Pilot, Plan, STEERS};
use super::target::{Target, Targets};
use super::trail::{Tip, Trail};
use crate::base::units::{Speed, Ticks, Tiles};
use crate::jump::sim::{
    BounceKind, Events, Ground, Input, JumpKind, Launch, Mode, Script, Side, State, step,
};

/// A search stops here. Growing a table briefly takes up to as much again.
const MOST_BYTES: usize = 350 << 20;
/// A move goes on this far through known states, which is a little over the size of one.
const OVERRUN: Tiles = Tiles(0.6);
/// A fall's states are larger.
const OVERFALL: Tiles = Tiles(2.2);

/// What a search leaves behind.
#[derive(Debug, Default)]
pub struct Found {
    /// Surfaces in the order reached, each with the body as it got there.
    pub reached: Vec<(u32, State)>,
    /// To each goal and zone.
    pub routes: FxHashMap<Target, Script>,
    /// From one surface straight to another.
    pub links: FxHashSet<(u32, u32)>,
    /// Surfaces that lead straight to a goal or a respawn.
    pub exits: FxHashSet<u32>,
    /// How many of its purpose's targets it touched.
    pub served: usize,
}

/// What is done from a stored node, plainest first.
#[derive(Clone, Copy, Debug)]
enum Stage {
    Walk,
    Jump,
    Leap,
    Fall,
}

/// Why an arrival is put off until nothing easier is left, the lesser fault first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Fault {
    /// Games differ most from the step in these moves, so a route uses them only where it must.
    Showy,
    Tight,
    NoMargin,
    Enemy,
}

/// A surface, the side by which it is left, and the phase of a platform.
type Edge = (Option<u32>, Side, Option<u32>);
/// How far out and how fast, towards that side.
type Run = (f64, f64);

pub struct Explorer<'a> {
    course: &'a Course<'a>,
    targets: &'a Targets<'a>,
    purpose: Purpose<'a>,
    /// While there are any, it minds how easy each way is.
    goals_left: usize,
    pub found: Found,
    backlog: Backlog<'a>,
    trail: Trail,
    nodes: Vec<Node>,
    /// By stage.
    queues: [VecDeque<u32>; 4],
    /// By each node's key, the best rank so far.
    kept: FxHashMap<u64, Rank>,
    /// By take-off key: the best node so far, and its speed and rank.
    takeoffs: FxHashMap<u64, (u32, (i32, Rank))>,
    /// For each edge, the runs that no other beats at both.
    best_runs: FxHashMap<Edge, Vec<Run>>,
    /// By fault.
    put_off: [Vec<(Node, Events)>; 4],
    put_off_keys: FxHashSet<(u64, Fault, Option<Target>)>,
    ticks: u64,
    /// No route is longer than this.
    latest: Ticks,
}

impl<'a> Explorer<'a> {
    pub fn new(targets: &'a Targets<'a>, state: State, purpose: Purpose<'a>) -> Self {
        let goals_left = if let Purpose::Routes { goals, .. } = purpose { goals.len() } else { 0 };
        let (course, events) = (targets.course, Events::default());
        let mut explorer = Self {
            course,
            targets,
            purpose,
            goals_left,
            found: Found::default(),
            backlog: Backlog::new(targets, purpose),
            trail: Trail::default(),
            nodes: Vec::new(),
            queues: Default::default(),
            kept: FxHashMap::default(),
            takeoffs: FxHashMap::default(),
            best_runs: FxHashMap::default(),
            put_off: Default::default(),
            put_off_keys: FxHashSet::default(),
            ticks: 0,
            latest: Ticks::ZERO,
        };
        let mut start = Node {
            state,
            contact: course.contact(&state, &events),
            tip: Tip::default(),
            flight: Flight::from(course, &state),
            leg: 0,
            is_tight: false,
            is_hurt: false,
            is_showy: false,
            is_blocked: false,
            edge: None,
            has_held: None,
        };
        explorer.keep(&mut start, &events);
        explorer.queues[Stage::Jump as usize].extend(start.contact.is_none().then_some(0));
        explorer
    }

    /// Goes on from all that it has found, for another purpose.
    pub fn pursue(&mut self, purpose: Purpose<'a>) -> bool {
        (self.purpose, self.found.served) = (purpose, 0);
        self.backlog.pursue(purpose);
        self.run()
    }

    /// Says whether it got to the end, rather than being cancelled or running out of budget.
    pub fn run(&mut self) -> bool {
        self.run_until(|_| false)
    }

    /// The same search, which also ends once what it has found `is_enough`.
    pub fn run_until(&mut self, mut is_enough: impl FnMut(&Found) -> bool) -> bool {
        let progress = self.course.progress;
        let enough = match self.purpose {
            Purpose::Survey { surfaces } => surfaces.iter().filter(|&&is_open| is_open).count(),
            Purpose::Prizes { prizes } | Purpose::Routes { goals: prizes, .. } => prizes.len(),
            Purpose::Escape { .. } => 1,
        };
        while self.found.served < enough && !is_enough(&self.found) && self.try_the_plainest() {
            self.trail.prune();
            progress.add_ticks(std::mem::take(&mut self.ticks));
            // A route that `trace` would refuse is no proof.
            let too_long = self.latest.0 as usize > Script::MOST_TICKS * 9 / 10;
            let spent = progress.ticks() > self.course.budget || self.bytes() > MOST_BYTES;
            if spent || too_long || progress.is_cancelled() {
                while self.take_up() {}
                return false;
            }
        }
        true
    }

    fn try_the_plainest(&mut self) -> bool {
        let stages = [Stage::Walk, Stage::Jump, Stage::Leap, Stage::Fall].into_iter();
        let next = stages
            .zip(&mut self.queues)
            .find_map(|(stage, queue)| Some((stage, queue.pop_front()?)));
        let Some((stage, index)) = next else {
            let has_showy = !self.put_off[Fault::Showy as usize].is_empty();
            return (has_showy && self.take_up())
                || self.attempt(Method::Plans)
                || self.take_up()
                || self.attempt(Method::AllInputs);
        };
        let (course, node) = (self.course, self.nodes[index as usize]);
        let plans = match (stage, node.edge) {
            (Stage::Walk | Stage::Fall, _) => {
                self.walk(&node);
                Vec::new()
            }
            (_, Some(side)) if self.is_best_run(&node, side) => plan::plain_leaps(course, side),
            (_, None) if self.is_best_takeoff(index, &node) => plan::plain(course, &node.state),
            _ => Vec::new(),
        };
        for plan in plans {
            self.fly(node, plan);
        }
        true
    }

    /// Plays again whatever a batch of attempts found.
    fn attempt(&mut self, method: Method) -> bool {
        let Some(hits) = self.backlog.attempt(method, &self.nodes, self.goals_left > 0) else {
            return false;
        };
        for hit in hits {
            let mut node = self.nodes[hit.from as usize];
            for input in hit.inputs {
                self.tick(&mut node, input);
            }
        }
        true
    }

    /// Keeps the arrivals that were put off for the lesser fault that any has.
    fn take_up(&mut self) -> bool {
        let Some(arrivals) = self.put_off.iter_mut().find(|arrivals| !arrivals.is_empty()) else {
            return false;
        };
        self.put_off_keys.clear();
        for (mut node, events) in std::mem::take(arrivals) {
            if self.news(&node, &events).is_some() {
                self.keep(&mut node, &events);
            }
        }
        true
    }

    /// Holds each direction for as long as that finds anything new.
    fn walk(&mut self, from: &Node) {
        let mut steers = STEERS;
        if self.course.phase(&from.state).is_some() {
            // Standing still comes first, so that a route waits for a platform that way.
            steers.reverse();
        }
        for run in steers {
            self.hold(*from, Input { run, ..Input::NONE });
        }
        if self.course.is_by_a_ladder(&from.state) {
            self.hold(*from, Input { up: true, ..Input::NONE });
            self.hold(*from, Input { down: true, ..Input::NONE });
        }
    }

    fn hold(&mut self, mut node: Node, input: Input) {
        let course = self.course;
        if node.has_held.take() == Some(input) {
            return;
        }
        let mut last_news = node.state;
        let mut last_step = node;
        for _ in 0..course.longest_flight {
            let before = node;
            if !course.is_overhanging(&before.state) {
                last_step = before;
            }
            let Some((events, is_news)) = self.tick(&mut node, input) else { return };
            let (was, now) = (&before.state, &node.state);
            if was.ground.is_firm() && node.contact.is_none() {
                return self.go_over_the_edge(&last_step, &node, input.run);
            }
            if is_news {
                // The node that was just kept need not try this input again.
                if let Some(kept) = self.nodes.last_mut() {
                    kept.has_held = Some(input);
                }
            }
            if is_news || (now.ground.is_firm() && now.vx != was.vx) {
                last_news = *now;
            }
            let is_waiting = now.dash_cooldown > Ticks::ZERO
                || course.phase(now).is_some()
                    && now.tick.0 - last_news.tick.0 <= course.ticks(PHASE_STEP);
            let is_still = now.vx == Speed::ZERO
                && was.vx == Speed::ZERO
                && (now.has_footing() && now.vy == Speed::ZERO);
            let gone =
                ((now.x - last_news.x).abs() + (now.y - last_news.y).abs()) / course.params.tile;
            let limit = if node.contact.is_some() { OVERRUN } else { OVERFALL };
            let has_arrived =
                !is_news && events.landed.is_some() || events.bounced.is_some() || node.is_tight;
            if (is_still && !is_waiting) || gone > limit || has_arrived {
                return;
            }
        }
    }

    /// Keeps the last step of a run off an edge, unless another got as far out, as fast.
    fn go_over_the_edge(&mut self, last_step: &Node, over: &Node, steer: Option<Side>) {
        let side = if last_step.state.vx < Speed::ZERO { Side::Left } else { Side::Right };
        let (edge, run) = self.run_of(last_step, side);
        let best = self.best_runs.entry(edge).or_default();
        let beats = |a: &Run, b: &Run| a.0 >= b.0 && a.1 >= b.1;
        if best.iter().any(|other| beats(other, &run)) {
            return;
        }
        if !self.course.is_overhanging(&last_step.state) && !last_step.is_hurt {
            best.retain(|other| !beats(&run, other));
            best.push(run);
            self.store(Node { edge: Some(side), ..*last_step }, &[Stage::Leap]);
        }
        self.fly(*over, Plan::coast(steer));
        self.fly(*over, Plan::coast(Some(side.opposite())));
    }

    fn run_of(&self, node: &Node, side: Side) -> (Edge, Run) {
        let state = &node.state;
        let phase =
            self.course.phase(state).filter(|_| matches!(state.ground, Ground::Platform(_)));
        ((node.flight.origin, side, phase), (state.x.0 * side.sign(), state.vx.0 * side.sign()))
    }

    fn is_best_run(&self, node: &Node, side: Side) -> bool {
        let (edge, run) = self.run_of(node, side);
        self.best_runs.get(&edge).is_some_and(|best| best.contains(&run))
    }

    fn is_best_takeoff(&self, index: u32, node: &Node) -> bool {
        self.takeoffs.get(&node.takeoff_key(self.course)).is_none_or(|&(best, _)| best == index)
    }

    /// Whether the next node to be stored beats the others that plain jumps could start from there.
    fn offer_takeoff(&mut self, node: &Node) -> bool {
        let merit = (node.state.run_step(self.course.params).abs(), node.rank(self.course));
        let this = (self.nodes.len() as u32, merit);
        let best = self.takeoffs.entry(node.takeoff_key(self.course)).or_insert(this);
        if merit > best.1 {
            *best = this;
        }
        *best == this
    }

    fn fly(&mut self, mut node: Node, plan: Plan) {
        let (mut pilot, mut events) = (Pilot::new(self.course, plan), Events::default());
        while let Some(input) = pilot.next(&node.state, &events) {
            let Some((next, _)) = self.tick(&mut node, input) else { return };
            events = next;
        }
    }

    /// Steps once, and keeps whatever that finds. Also says whether it kept anything. `None` is a death.
    fn tick(&mut self, node: &mut Node, input: Input) -> Option<(Events, bool)> {
        let (course, origin) = (self.course, node.flight.origin);
        let (state, events) = step(course.params, course.world, node.state, input);
        self.ticks += 1;
        if course.slips(&node.state, &state, &events) {
            return None;
        }
        let was_climbing = node.state.mode == Mode::Climbing;
        self.latest = self.latest.max(state.tick);
        self.trail.extend(&mut node.tip, input);
        (node.state, node.contact) = (state, course.contact(&state, &events));
        (node.edge, node.has_held) = (None, None);
        node.is_blocked = input.run.is_some() && state.vx == Speed::ZERO && state.ground.is_firm();
        node.flight.note(&state, &events);
        if events.died.is_some() || events.goal.is_some() {
            self.found.exits.extend(origin);
        }
        if events.died.is_some() {
            self.found.served += usize::from(self.purpose.is_served_by(Target::Respawn));
            return None;
        }
        if self.goals_left > 0 {
            let is_odd = |launch: Launch| launch.kind == JumpKind::Air || was_climbing;
            let has_stomped = events.bounced == Some(BounceKind::Stomp);
            node.is_showy |= events.jumped.is_some_and(is_odd) || events.dashed || has_stomped;
            node.is_hurt |= course.meets_an_enemy(&state);
        } else {
            // No node is kept for a prize, so that the search goes the same way with it and without.
            self.targets.prizes(&state, &events, |prize| self.touch(node, prize));
        }
        if state.ground.is_firm() {
            let jump = node.flight.land(course, &state);
            node.is_tight |= self.goals_left > 0 && jump.is_some_and(|jump| jump.is_tight());
            self.found.links.extend(origin.zip(node.flight.origin).filter(|(from, to)| from != to));
        }
        let is_at_goal = self.goals_left > 0 && events.goal.is_some();
        let is_eventful = node.contact.is_some() || is_at_goal || course.falls_into_a_row(&state);
        let Some(target) = is_eventful.then(|| self.news(node, &events)).flatten() else {
            return Some((events, false));
        };
        let Some(fault) = self.fault(node, &events) else {
            self.keep(node, &events);
            return Some((events, true));
        };
        if self.put_off_keys.insert((node.key(course), fault, target)) {
            self.trail.keep();
            self.put_off[fault as usize].push((*node, events));
        }
        Some((events, false))
    }

    /// `None` if the node is like one that is kept already. Otherwise a new target that it touches.
    fn news(&self, node: &Node, events: &Events) -> Option<Option<Target>> {
        let (air_moves, mut new) = (air_moves(&node.state), None);
        self.targets.touched(&node.state, events, node.contact, |target| {
            new = new.or(self.backlog.is_new(target, air_moves).then_some(target));
        });
        let is_unlike = || {
            self.kept.get(&node.key(self.course)).is_none_or(|&best| node.rank(self.course) > best)
        };
        (new.is_some() || (node.is_worth_keeping() && is_unlike())).then_some(new)
    }

    fn fault(&mut self, node: &Node, events: &Events) -> Option<Fault> {
        let course = self.course;
        let goal = events.goal.and_then(|cell| course.goal_at.get(&cell).copied());
        let goal = goal.filter(|&goal| self.backlog.is_new(Target::Goal(goal), 0));
        if node.is_hurt {
            return Some(Fault::Enemy);
        }
        let least = node.is_showy.then_some(Fault::Showy);
        if self.goals_left == 0 || (node.contact.is_none() && goal.is_none()) {
            return least;
        }
        let from = &self.nodes[node.leg as usize].state;
        let inputs = self.trail.last(node.tip, (node.state.tick.0 - from.tick.0) as usize);
        self.ticks += inputs.len() as u64;
        if !margin::holds(
            course,
            from,
            &inputs,
            goal.map_or(Ending::Like(&node.state), Ending::AtGoal),
        ) {
            return Some(Fault::NoMargin);
        }
        let in_mid_air = events.goal.and_then(|cell| node.flight.touch(course, cell));
        (node.is_tight || in_mid_air.is_some_and(|jump| jump.is_tight()))
            .then_some(Fault::Tight)
            .or(least)
    }

    /// Marks what a node touches, and stores it to go on from.
    fn keep(&mut self, node: &mut Node, events: &Events) {
        self.targets.touched(&node.state, events, node.contact, |target| self.touch(node, target));
        let best = self.kept.entry(node.key(self.course)).or_default();
        *best = node.rank(self.course).max(*best);
        (node.is_tight, node.is_hurt, node.is_showy) = (false, false, false);
        let stages: &[Stage] = match node.contact {
            Some(Contact::Bounce) if self.offer_takeoff(node) => &[Stage::Jump],
            Some(Contact::Bounce) => &[],
            Some(Contact::Ladder) if node.state.mode != Mode::Climbing => &[Stage::Walk],
            Some(_) if self.offer_takeoff(node) => &[Stage::Walk, Stage::Jump],
            Some(_) => &[Stage::Walk],
            None => &[Stage::Fall],
        };
        if node.contact.is_some() {
            node.leg = self.nodes.len() as u32;
        }
        self.store(*node, stages);
    }

    fn touch(&mut self, node: &Node, target: Target) {
        let air_moves = air_moves(&node.state);
        if !self.backlog.is_new(target, air_moves) {
            return;
        }
        self.backlog.touch(target, air_moves);
        let serves = usize::from(self.purpose.is_served_by(target));
        self.found.served += serves;
        self.goals_left = self.goals_left.saturating_sub(serves);
        match target {
            Target::Surface(index) => {
                self.found.reached.push((index, node.state));
                self.found.links.extend(node.flight.origin.map(|origin| (index, origin)));
                if matches!(self.purpose, Purpose::Survey { .. }) {
                    self.course.progress.add_surface();
                }
            }
            Target::Goal(_) | Target::Zone(_) if !self.purpose.is_an_escape() => {
                self.found.routes.insert(target, self.trail.script(node.tip));
            }
            _ => {}
        }
    }

    fn store(&mut self, node: Node, stages: &[Stage]) {
        let (index, (x, y)) = (self.nodes.len() as u32, self.course.place(&node.state));
        self.trail.keep();
        self.nodes.push(node);
        self.backlog.add_node(index, self.course.grid.block_at(x, y));
        for &stage in stages.iter() {
            self.queues[stage as usize].push_back(index);
        }
    }

    fn bytes(&self) -> usize {
        let nodes = self.nodes.len() + self.put_off.iter().map(Vec::len).sum::<usize>();
        let keys =
            self.kept.capacity() + self.put_off_keys.capacity() + self.found.links.capacity();
        let routes = self.found.routes.len() * self.latest.0 as usize * size_of::<Input>();
        nodes * size_of::<Node>() + keys * 16 + routes + self.trail.bytes() + self.backlog.bytes()
    }
}
