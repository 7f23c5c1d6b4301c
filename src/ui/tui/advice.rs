//! What the workbench works out about the levels besides their searches, each on a thread of its own.

use std::sync::Arc;

use crate::game::level::Level;
use crate::game::retune::{Dial, Players};
use crate::judge::range::{Kept, Limit, Range, Ranging, Rescue, broken_routes, passing};
use crate::judge::reach::{Ledge, Progress, USUAL_BUDGET};
use crate::jump::finding::Fix;
use crate::jump::tuning::{Knob, Tuning};

/// Enough to step through a pane of knobs and back.
const KEPT_RANGES: usize = 12;

/// Every level as the tuning that is compared with has it.
#[derive(Debug)]
pub struct Keeping {
    pub tuning: Tuning,
    pub levels: Vec<Kept>,
}

/// One of each kind runs at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Kind {
    Routes,
    Range,
    Fix,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Routes,
    Range {
        knob: &'static Knob,
        ledges: Vec<Ledge>,
    },
    /// For a place in `Keeping`'s levels, and that level's goal.
    Fix {
        level: usize,
        goal: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Query {
    pub topic: Topic,
    /// The jump on the screen.
    pub tuning: Tuning,
    /// What was asked for, to get that.
    pub asked: Tuning,
    pub keeping: Arc<Keeping>,
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// In how many levels a known route no longer lands.
    Routes(usize),
    /// Or what fails whatever this knob does.
    Range(Result<Range, Limit>),
    Fix(Option<Fix>),
}

#[derive(Default)]
pub struct Advice {
    /// `None` until each level has been searched with that tuning.
    pub keeping: Option<Arc<Keeping>>,
    /// By kind.
    running: [Option<Box<Query>>; 3],
    /// Oldest first.
    answered: Vec<(Query, Answer)>,
}

impl PartialEq for Query {
    /// A range does not change as its own knob turns.
    fn eq(&self, other: &Self) -> bool {
        let is_same_jump = match self.topic {
            Topic::Range { knob, .. } if self.asked != other.asked => {
                self.asked.differences(&other.asked).iter().all(|edit| edit.knob == knob)
            }
            Topic::Range { .. } => true,
            _ => self.tuning == other.tuning,
        };
        Arc::ptr_eq(&self.keeping, &other.keeping) && self.topic == other.topic && is_same_jump
    }
}

impl Query {
    pub fn kind(&self) -> Kind {
        match self.topic {
            Topic::Routes => Kind::Routes,
            Topic::Range { .. } => Kind::Range,
            Topic::Fix { .. } => Kind::Fix,
        }
    }

    /// `None` when it is cancelled, and for a knob that can have no range.
    pub fn answer(&self, players: Option<Players>, progress: &Progress) -> Option<Answer> {
        let (dial, budget) = (&Dial::new(self.tuning, players.map(Arc::new)), USUAL_BUDGET);
        let Keeping { tuning: old, levels } = &*self.keeping;
        let answer = match self.topic {
            Topic::Routes => Answer::Routes(broken_routes(levels, dial, progress)),
            Topic::Range { knob, ref ledges } => {
                let dial = &dial.restated_for(knob);
                let ledges = &[passing(ledges, old), passing(ledges, &self.tuning)].concat();
                let ranging = Ranging { dial, levels, ledges, budget, progress };
                Answer::Range(if self.tuning == *old {
                    Ok(ranging.of(knob)?)
                } else {
                    ranging.near(knob, old)?
                })
            }
            Topic::Fix { level, goal } => Answer::Fix(
                Rescue { dial, old: (&levels[level], old), goal, budget, progress }.fix(),
            ),
        };
        (!progress.is_cancelled()).then_some(answer)
    }
}

impl Keeping {
    pub fn place_of(&self, map: &Arc<Level>) -> Option<usize> {
        self.levels.iter().position(|kept| Arc::ptr_eq(&kept.level, map))
    }
}

impl Advice {
    pub fn answer_to(&self, query: &Query) -> Option<&Answer> {
        self.answered.iter().rfind(|(asked, _)| asked == query).map(|(_, answer)| answer)
    }

    /// Makes this the question of its kind that is being worked on, unless it has its answer.
    /// Gives the change to make to that kind's thread, if there is one.
    pub fn want(&mut self, kind: Kind, query: Option<Query>) -> Option<Option<Box<Query>>> {
        let query = query.filter(|query| self.answer_to(query).is_none()).map(Box::new);
        let running = &mut self.running[kind as usize];
        (*running != query).then(|| {
            running.clone_from(&query);
            query
        })
    }

    pub fn hear(&mut self, query: Query, answer: Answer) {
        let is_of_its_kind = |(asked, _): &(Query, Answer)| asked.kind() == query.kind();
        let most = if query.kind() == Kind::Range { KEPT_RANGES } else { 1 };
        if self.answered.iter().filter(|known| is_of_its_kind(known)).count() >= most {
            self.answered.remove(self.answered.iter().position(is_of_its_kind).unwrap_or(0));
        }
        self.answered.push((query, answer));
    }
}
