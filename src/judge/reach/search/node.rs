//! A place that a search has got to, and which others it counts as the same.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::arcs::air_moves;
use super::course::{Contact, Course};
use super::jump::Flight;
use super::trail::Tip;
use crate::base::units::{Speed, Ticks};
use crate::jump::sim::{Age, Ground, Input, Mode, Resolution, Side, State};

/// For a body that has hold of something, for one that falls, and for where plain jumps start.
const ON_CONTACT: Resolution = Resolution { across: 2.0, up: 4.0 };
const IN_A_FALL: Resolution = Resolution { across: 1.0, up: 0.5 };
const FOR_PLAIN_JUMPS: Resolution = Resolution { across: 0.5, up: 0.5 };

/// The air moves left, then the height on a wall: a climb can hang on a fraction of a pixel.
pub type Rank = (u32, u32);
const RANKS_PER_TILE: f64 = 32.0;

/// A body somewhere in the map, and how it got there.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub state: State,
    pub contact: Option<Contact>,
    pub tip: Tip,
    pub flight: Flight,
    /// The stored node that it last had hold of something at. Its margin is checked from there.
    pub leg: u32,
    /// It has landed from a jump that breaks the sizing rule.
    pub is_tight: bool,
    /// It has gone through an enemy that it cannot stomp.
    pub is_hurt: bool,
    /// It has jumped in the air or off a ladder, dashed or stomped.
    pub is_showy: bool,
    /// It is running into a wall.
    pub is_blocked: bool,
    /// The next step to this side is off an edge.
    pub edge: Option<Side>,
    /// An input that was already held on from here.
    pub has_held: Option<Input>,
}

impl Node {
    /// Of the nodes that share this key, only the first is kept, and any with a better `rank`.
    pub fn key(&self, course: &Course) -> u64 {
        let mut state = self.settled();
        let resolution = match self.contact {
            Some(Contact::Floor | Contact::Wall) => ON_CONTACT,
            Some(Contact::Bounce) => {
                (state.vy, state.jump_held) = (self.state.vy, self.state.jump_held);
                ON_CONTACT
            }
            Some(Contact::Ladder | Contact::Water) | None => {
                state.vx =
                    course.params.run.speed * f64::from(state.run_step(course.params).signum());
                if self.contact.is_some() { ON_CONTACT } else { IN_A_FALL }
            }
        };
        let key = state.key(course.params, resolution);
        let time = (course.phase(&self.state), course.lap(&self.state));
        FxBuildHasher.hash_one((key, self.contact, self.is_blocked, time))
    }

    pub fn rank(&self, course: &Course) -> Rank {
        let height = (course.place(&self.state).1 * RANKS_PER_TILE) as u32;
        (air_moves(&self.state), if self.contact == Some(Contact::Wall) { height } else { 0 })
    }

    /// Plain jumps are made only from the best of the nodes that share this key.
    pub fn takeoff_key(&self, course: &Course) -> u64 {
        let state = State { vx: Speed::ZERO, dash_cooldown: Ticks::ZERO, ..self.settled() };
        let on_a_floor = self.contact == Some(Contact::Floor);
        let heading = on_a_floor.then(|| self.state.run_step(course.params).signum());
        let floor =
            self.flight.origin.filter(|_| on_a_floor).map(|surface| course.surfaces.get(surface));
        let floor = floor.map(|floor| (floor.cell.row, floor.stretch.0 as i32));
        let on_a_platform = matches!(state.ground, Ground::Platform(_));
        let phase = if on_a_platform { course.phase(&self.state) } else { None };
        let key = state.key(course.params, FOR_PLAIN_JUMPS);
        FxBuildHasher.hash_one((key, self.contact, state.wall, floor, heading, phase))
    }

    /// Without what the next launch replaces, or what waiting wears off.
    fn settled(&self) -> State {
        State {
            vy: Speed::ZERO,
            rise: None,
            jump_held: false,
            last_ground: Age::NEVER,
            last_wall: Age::NEVER,
            steering_lock: Ticks::ZERO,
            air_jumps_left: 0,
            dashes_left: 0,
            dash_held: false,
            ..self.state
        }
    }

    /// Falls are kept too, so that a long one need not be planned from its start.
    pub fn is_worth_keeping(&self) -> bool {
        let falls = self.state.vy < Speed::ZERO && self.state.mode == Mode::OnFoot;
        self.contact.is_some() || falls
    }
}
