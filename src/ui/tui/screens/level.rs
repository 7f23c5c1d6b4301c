//! The Level screen: the map, its cursor, and the searches that colour it.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::base::units::Seconds;
use crate::game::level::{Level as Map, Purpose};
use crate::judge::range::Loss;
use crate::judge::reach::{Hop, Route, Survey};
use crate::judge::report::LevelReport;
use crate::jump::sim::{Cell, Sample};
use crate::jump::tuning::Tuning;
use crate::ui::tui::effect::MapFile;
use crate::ui::tui::effect::{Effect, Search, SearchNews};
use crate::ui::tui::step::Step;

/// Enough that undo, and turning a knob back, need no new search.
const KEPT_SEARCHES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    Map,
    Reading,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// By columns and rows.
    Move(i32, i32),
    Point(Cell),
    Visit(Step),
    NextView(Step),
    ShowView(View),
    Zoom,
    /// Or room, in a map that has several.
    NextLevel(Step),
    PickLevel(usize),
    Mark(Purpose),
    PlayHere,
    Replay,
    Stop,
}

pub struct Level {
    /// The built-in course until a file is opened. Play runs in it too.
    pub map: Arc<Map>,
    pub file: Option<MapFile>,
    /// Why the file cannot be read as it now is.
    pub problem: Option<String>,
    pub cursor: Cell,
    pub view: View,
    /// Steps up from the view in which the whole map fits.
    pub zoom: u16,
    /// Of an earlier tuning while a search runs.
    pub report: Option<LevelReport>,
    /// The tunings that `report` is of and against.
    pub reported: Option<(Tuning, Option<Tuning>)>,
    /// The picked goal's route, tick by tick.
    pub route: Vec<Sample>,
    pub goal: usize,
    /// The tuning being searched with, and the surface tiles reached so far out of all.
    pub running: Option<(Tuning, (usize, usize))>,
    /// The user stopped the search with this tuning.
    pub stopped: Option<Tuning>,
    /// Oldest first.
    pub searched: Vec<(Tuning, LevelReport)>,
}

impl Level {
    pub fn new(map: Map, file: Option<MapFile>) -> Self {
        Self {
            cursor: map.world.start,
            map: Arc::new(map),
            file,
            problem: None,
            view: View::Map,
            zoom: 0,
            report: None,
            reported: None,
            route: Vec::new(),
            goal: 0,
            running: None,
            stopped: None,
            searched: Vec::new(),
        }
    }

    pub fn result(&self, tuning: &Tuning) -> Option<&LevelReport> {
        self.searched.iter().find(|(with, _)| with == tuning).map(|(_, report)| report)
    }

    /// Brings the report up to date, and asks for the next search.
    pub fn follow(&mut self, tuning: Tuning, baseline: Option<(&str, Tuning)>) -> Option<Effect> {
        self.catch_up(tuning, baseline);
        self.stopped.take_if(|stopped| *stopped != tuning);
        self.search_with(self.needs(tuning, baseline).filter(|_| self.stopped.is_none()))
    }

    /// The first tuning that it has not been searched with.
    pub fn needs(&self, tuning: Tuning, baseline: Option<(&str, Tuning)>) -> Option<Tuning> {
        let mut both = [tuning].into_iter().chain(baseline.map(|(_, old)| old));
        both.find(|with| self.problem.is_none() && self.result(with).is_none())
    }

    /// Brings the report as far up to date as the finished searches allow.
    pub fn catch_up(&mut self, tuning: Tuning, baseline: Option<(&str, Tuning)>) {
        let old = baseline.and_then(|(name, old)| Some((name, old, &self.result(&old)?.survey)));
        let wanted = Some((tuning, old.map(|(_, old, _)| old)));
        if let Some(report) = self.result(&tuning).filter(|_| wanted != self.reported) {
            let compare =
                |(name, _, old): (_, _, &Survey)| report.clone().against(&self.map, name, old);
            (self.report, self.reported) =
                (Some(old.map_or_else(|| report.clone(), compare)), wanted);
            self.pick_goal(self.goal);
        }
    }

    /// `None` cancels the running search.
    pub fn search_with(&mut self, tuning: Option<Tuning>) -> Option<Effect> {
        if tuning == self.running.map(|(with, _)| with) {
            return None;
        }
        self.running = tuning.map(|with| (with, (0, 0)));
        Some(Effect::Search(
            tuning.map(|tuning| Box::new(Search { map: self.map.clone(), tuning })),
        ))
    }

    fn is_about(&self, search: &Search) -> bool {
        Arc::ptr_eq(&search.map, &self.map)
    }

    pub fn hear(&mut self, search: &Search, news: SearchNews) {
        match news {
            _ if !self.is_about(search) => {}
            SearchNews::Reached(surfaces) => {
                let own = self.running.iter_mut().filter(|(with, _)| *with == search.tuning);
                for (_, progress) in own {
                    *progress = surfaces;
                }
            }
            SearchNews::Done(report) => {
                self.searched.push((search.tuning, *report));
                if self.searched.len() > KEPT_SEARCHES {
                    let baseline = self.reported.and_then(|(_, old)| old);
                    self.searched.remove(usize::from(baseline == Some(self.searched[0].0)));
                }
            }
        }
    }

    /// The report is of the tuning on the screen.
    pub fn is_of(&self, tuning: &Tuning) -> bool {
        self.reported.is_some_and(|(with, _)| with == *tuning)
    }

    pub fn report_of(&self, tuning: &Tuning) -> Option<&LevelReport> {
        self.report.as_ref().filter(|_| self.is_of(tuning))
    }

    /// Puts the cursor on it, with the route to a goal that would be lost.
    pub fn show_loss(&mut self, loss: &Loss) {
        self.view = View::Map;
        if let Loss::Goal(goal, _) = loss {
            self.point_at(*goal);
        }
        loss.place().into_iter().for_each(|place| self.point_at(place));
    }

    pub fn picked_route(&self) -> Option<&Route> {
        self.report.as_ref()?.survey.goals.get(self.goal)?.route()
    }

    /// Of that route, with the hardest last, to lie on top.
    pub fn jumps(&self) -> Vec<(&Hop, Seconds)> {
        let mut jumps: Vec<_> =
            self.picked_route().iter().flat_map(|route| route.timed_jumps()).collect();
        jumps.sort_by_key(|(_, window)| Reverse(window.millis()));
        jumps
    }

    fn pick_goal(&mut self, goal: usize) {
        self.goal = goal;
        let played = self.picked_route().map(|route| route.samples(&self.map.world).collect());
        self.route = played.unwrap_or_default();
    }

    pub fn point_at(&mut self, Cell { col, row }: Cell) {
        let world = &self.map.world;
        self.cursor =
            Cell { col: col.clamp(0, world.width() - 1), row: row.clamp(0, world.height() - 1) };
        if let Some(goal) = self.map.goals.iter().position(|goal| goal.cells.contains(&self.cursor))
        {
            self.pick_goal(goal);
        }
    }

    /// The start, then each goal, gate and pick-up.
    pub fn visit(&mut self, step: Step) {
        let goals = self.map.goals.iter().map(|goal| goal.cell());
        let zones = self.map.gates.iter().chain(&self.map.pickups);
        let zones = zones.map(|zone| Cell { row: zone.cell.row.max(0), ..zone.cell });
        let mut places = vec![self.map.world.start];
        for place in goals.chain(zones) {
            places.extend((!places.contains(&place)).then_some(place));
        }
        self.point_at(step.among(&places, self.cursor));
    }
}
