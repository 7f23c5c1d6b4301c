//! What a search has touched and what it still wants, and which blocks are due another attempt.

use std::collections::BTreeSet;

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::{FxHashMap, FxHashSet};

use super::attempt::{Attempt, Hit, Method, Wanted};
use super::grid::Block;
use super::node::Node;
use super::target::{Spot, Target, Targets};

/// Attempts that run at once. It is fixed, so that the result does not depend on the machine.
const BATCH: usize = 8;
/// While the easiest way is wanted, an attempt offers this many.
const CHOICES: usize = 48;

/// What a search is for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// To get to these surfaces, which are all that no wall seals off.
    Survey { surfaces: &'a [bool] },
    /// To touch these goals and zones.
    Prizes { prizes: &'a FxHashSet<Target> },
    /// To find the easiest way to each of these goals, over these surfaces.
    Routes { surfaces: &'a [bool], goals: &'a FxHashSet<Target> },
    /// To get to one of these surfaces, to a goal or to a respawn.
    Escape { surfaces: &'a [bool] },
}

impl Purpose<'_> {
    pub fn is_served_by(self, target: Target) -> bool {
        match (self, target) {
            (Self::Survey { surfaces } | Self::Escape { surfaces }, Target::Surface(index)) => {
                surfaces[index as usize]
            }
            (Self::Prizes { prizes } | Self::Routes { goals: prizes, .. }, _) => {
                prizes.contains(&target)
            }
            (Self::Escape { .. }, Target::Goal(_) | Target::Respawn) => true,
            _ => false,
        }
    }

    pub fn is_an_escape(self) -> bool {
        matches!(self, Self::Escape { .. })
    }
}

/// What has been tried for one block.
#[derive(Clone, Copy, Default)]
struct Tried {
    /// By method: the first node that it has not started from.
    nodes: [u32; 2],
    /// By method: how many targets were wanted when it last stopped early, on finding a way.
    stopped_at: [Option<usize>; 2],
    has_asked_for_means: bool,
}

struct Job {
    block: Block,
    wanted: Vec<Wanted>,
    starts: Vec<u32>,
}

struct Outcome {
    hits: Vec<Hit>,
    means: Vec<(Block, Target, u32)>,
    ticks: u64,
}

pub struct Backlog<'a> {
    targets: &'a Targets<'a>,
    purpose: Purpose<'a>,
    /// With the most air moves that the body had left there.
    touched: FxHashMap<Target, u32>,
    /// The means that could lead to something wanted: one bit for each count of air moves.
    asked_for: FxHashMap<(Block, Target), u8>,
    nodes_in: FxHashMap<Block, Vec<u32>>,
    with_new_nodes: FxHashSet<Block>,
    tried: FxHashMap<Block, Tried>,
    /// By method.
    due: [BTreeSet<Block>; 2],
}

impl<'a> Backlog<'a> {
    pub fn new(targets: &'a Targets<'a>, purpose: Purpose<'a>) -> Self {
        // A target far from every node may still have means that lead to it from near one.
        let first = if purpose.is_an_escape() {
            BTreeSet::new()
        } else {
            targets.course.grid.blocks().collect()
        };
        Self {
            targets,
            purpose,
            touched: FxHashMap::default(),
            asked_for: FxHashMap::default(),
            nodes_in: FxHashMap::default(),
            with_new_nodes: FxHashSet::default(),
            tried: FxHashMap::default(),
            due: [first, BTreeSet::new()],
        }
    }

    /// Turns to other targets, and tries their blocks afresh.
    pub fn pursue(&mut self, purpose: Purpose<'a>) {
        self.purpose = purpose;
        for block in self.targets.course.grid.blocks() {
            let is_wanted =
                |spot: &Spot| purpose.is_served_by(spot.target) && self.is_new(spot.target, 0);
            if self.targets.in_block(block).iter().any(is_wanted) {
                self.start_again(block);
            }
        }
    }

    fn start_again(&mut self, block: Block) {
        self.tried.remove(&block);
        for due in &mut self.due {
            due.insert(block);
        }
    }

    /// It was never touched or, for a wall, never with this many air moves left.
    pub fn is_new(&self, target: Target, air_moves: u32) -> bool {
        let is_wall = matches!(target, Target::Wall(..));
        self.touched.get(&target).is_none_or(|&had| is_wall && air_moves > had)
    }

    pub fn touch(&mut self, target: Target, air_moves: u32) {
        self.touched.insert(target, air_moves);
    }

    pub fn add_node(&mut self, index: u32, block: Block) {
        self.nodes_in.entry(block).or_default().push(index);
        self.with_new_nodes.insert(block);
    }

    fn want(&self, block: Block, spot: Spot) -> Option<Wanted> {
        let asked = match self.purpose {
            Purpose::Routes { surfaces, .. } if let Target::Surface(index) = spot.target => {
                u8::from(surfaces[index as usize])
            }
            _ if !spot.target.is_a_means() => u8::from(self.purpose.is_served_by(spot.target)),
            Purpose::Escape { .. } => 1,
            _ => *self.asked_for.get(&(block, spot.target))?,
        };
        let is_wanted = |&count: &u32| asked >> count & 1 == 1 && self.is_new(spot.target, count);
        (0..u8::BITS).find(is_wanted).map(|air_moves| Wanted { spot, air_moves })
    }

    fn next_job(&mut self, method: Method) -> Option<Job> {
        let grid = &self.targets.course.grid;
        let changed: FxHashSet<Block> =
            self.with_new_nodes.drain().flat_map(|block| grid.destinations(block)).collect();
        for due in &mut self.due {
            due.extend(&changed);
        }
        while let Some(block) = self.due[method as usize].pop_first() {
            let spots = self.targets.in_block(block).iter();
            let wanted: Vec<Wanted> = spots.filter_map(|&spot| self.want(block, spot)).collect();
            if wanted.is_empty() {
                continue;
            }
            let tried = self.tried.entry(block).or_default();
            // What it stopped at has been reached, so the same starts may serve the rest.
            if tried.stopped_at[method as usize].take_if(|&mut was| wanted.len() < was).is_some() {
                tried.nodes[method as usize] = 0;
            }
            let (tried, mut starts) = (*tried, Vec::new());
            for nodes in grid.sources(block).filter_map(|source| self.nodes_in.get(&source)) {
                let first = nodes.partition_point(|&node| node < tried.nodes[method as usize]);
                starts.extend(&nodes[first..]);
            }
            if !starts.is_empty() || (!tried.has_asked_for_means && self.asks_for_means(block)) {
                return Some(Job { block, wanted, starts });
            }
        }
        None
    }

    fn asks_for_means(&self, block: Block) -> bool {
        let mut spots = self
            .targets
            .course
            .grid
            .sources(block)
            .flat_map(|source| self.targets.in_block(source));
        !self.purpose.is_an_escape() && spots.any(|spot| spot.target.is_a_means())
    }

    /// Makes a batch of attempts, on every core. `None` if there was none to make.
    pub fn attempt(
        &mut self,
        method: Method,
        nodes: &[Node],
        wants_choices: bool,
    ) -> Option<Vec<Hit>> {
        let course = self.targets.course;
        let jobs: Vec<Job> = std::iter::from_fn(|| self.next_job(method)).take(BATCH).collect();
        let enough = if wants_choices { CHOICES } else { 1 };
        let outcomes: Vec<Outcome> =
            jobs.par_iter().map(|job| self.run(job, method, nodes, enough)).collect();
        let (mut hits, mut means) = (Vec::new(), Vec::new());
        for (job, outcome) in jobs.iter().zip(outcomes) {
            course.progress.add_ticks(outcome.ticks);
            let tried = self.tried.entry(job.block).or_default();
            tried.nodes[method as usize] = nodes.len() as u32;
            match outcome.hits.is_empty() {
                true => tried.has_asked_for_means = true,
                false => tried.stopped_at[method as usize] = Some(job.wanted.len()),
            }
            hits.extend(outcome.hits);
            means.extend(outcome.means);
        }
        for (block, target, air_moves) in means {
            self.ask_for(block, target, air_moves);
        }
        (!jobs.is_empty()).then_some(hits)
    }

    fn run(&self, job: &Job, method: Method, nodes: &[Node], enough: usize) -> Outcome {
        let mut attempt = Attempt::new(self.targets, job.block, &job.wanted, enough);
        attempt.run(method, job.starts.iter().map(|&index| (index, &nodes[index as usize])));
        let mut means = Vec::new();
        if attempt.hits.is_empty() && !self.purpose.is_an_escape() {
            means = attempt.means(job.block, |target| self.touched.get(&target).copied());
        }
        Outcome { hits: attempt.hits, means, ticks: attempt.ticks }
    }

    fn ask_for(&mut self, block: Block, target: Target, air_moves: u32) {
        let asked = self.asked_for.entry((block, target)).or_default();
        if *asked >> air_moves & 1 == 0 {
            *asked |= 1 << air_moves;
            self.start_again(block);
        }
    }

    pub fn bytes(&self) -> usize {
        self.touched.capacity() * size_of::<(Target, u32)>()
    }
}
