//! From keys and clicks, whenever they arrive, to the buttons of each tick.

use std::time::Duration;

use crate::jump::sim::{Age, Ground, Input, Mode, Sample, Side, State};

/// Keys that arrive closer together than this are auto-repeat. macOS repeats every 90 ms at its
/// default setting, and other systems faster.
pub(super) const REPEAT_GAP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Run(Side),
    Up,
    Down,
    Jump,
    Dash,
    Sprint,
}

/// `Press` and `Release` are for the mouse and for terminals that report releases. The rest need
/// no release. The two kinds can be mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Pressing a button that is already down does nothing.
    Press(Button),
    Release(Button),
    /// Jump, held for one tick.
    Tap,
    /// Jump, held to the landing.
    FullJump,
    /// Runs until told otherwise; `None` stops.
    Run(Option<Side>),
    /// Drops through a thin floor, falls fast in the air, and stops the run on other ground.
    /// On a ladder it stops a climb, or else goes down.
    Down,
    /// Stops going down, or else holds up until the next dash or until a ladder is left.
    Up,
    Dash,
    /// Starts or stops sprinting.
    Sprint,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Controls {
    /// In the order pressed.
    held: Vec<Button>,
    /// Pressed since the last tick, so that a press shorter than a tick still counts.
    latched: Vec<Button>,
    run: Option<Side>,
    jump_to_landing: bool,
    down_to_landing: bool,
    stays_up: bool,
    sprints: bool,
    was_climbing: bool,
    /// `None` once the full-jump key has been quiet for longer than auto-repeat ever is.
    since_full_jump_key: Option<Duration>,
    /// The key came again in mid-jump: a second jump, unless more follow at once.
    doubted_press: bool,
}

impl Controls {
    pub fn apply(&mut self, control: Control, state: &State) {
        match control {
            Control::Press(button) if self.held.contains(&button) => {}
            Control::Press(button) => {
                self.held.push(button);
                self.latch(button);
                match button {
                    Button::Run(_) => self.run = None,
                    Button::Jump => self.jump_to_landing = false,
                    Button::Up | Button::Down | Button::Dash | Button::Sprint => {}
                }
            }
            Control::Release(button) => self.held.retain(|&held| held != button),
            Control::Tap => self.jump(false),
            Control::FullJump => {
                let repeats = self.since_full_jump_key.replace(Duration::ZERO).is_some();
                self.doubted_press = !repeats && self.jump_to_landing;
                if !repeats && !self.jump_to_landing {
                    self.jump(true);
                }
            }
            Control::Run(side) => self.run = side,
            Control::Dash => self.latch(Button::Dash),
            Control::Sprint => self.sprints = !self.sprints,
            Control::Up => self.stays_up = !std::mem::take(&mut self.down_to_landing),
            Control::Down if self.stays_up => self.stays_up = false,
            Control::Down => match state.ground {
                Ground::OneWay | Ground::Platform(_) => {
                    self.latch(Button::Down);
                    self.jump(false);
                }
                ground if ground.is_firm() => self.run = None,
                _ => self.down_to_landing = true,
            },
        }
    }

    /// Real time, whatever the simulation's speed.
    pub fn wait(&mut self, elapsed: Duration) {
        let quiet = self.since_full_jump_key.map(|since| since.saturating_add(elapsed));
        self.since_full_jump_key = quiet.filter(|&quiet| quiet < REPEAT_GAP);
        if self.since_full_jump_key.is_none() && std::mem::take(&mut self.doubted_press) {
            self.jump(true);
        }
    }

    /// The buttons for the tick that follows `state`.
    pub fn input(&mut self, state: &State) -> Input {
        let is_down = |button| self.held.contains(&button) || self.latched.contains(&button);
        let side = |button: &Button| match button {
            Button::Run(side) => Some(*side),
            _ => None,
        };
        // The simulation sees a press only after a tick with the button up.
        let must_lift = state.jump_held && self.latched.contains(&Button::Jump);
        let input = Input {
            run: self.latched.iter().chain(&self.held).rev().find_map(side).or(self.run),
            jump: !must_lift && (is_down(Button::Jump) || self.jump_to_landing),
            down: is_down(Button::Down) || self.down_to_landing,
            up: is_down(Button::Up) || self.stays_up,
            dash: is_down(Button::Dash),
            sprint: is_down(Button::Sprint) || self.sprints,
        };
        self.latched.retain(|button| must_lift && side(button).is_none());
        input
    }

    /// Lets go of whatever was held to the landing.
    pub fn see(&mut self, Sample { state, events, .. }: &Sample) {
        let is_climbing = state.mode == Mode::Climbing;
        let let_go = std::mem::replace(&mut self.was_climbing, is_climbing) && !is_climbing;
        self.stays_up &= !let_go && !events.dashed;
        // Each press under water is a stroke, and a ladder is a landing.
        self.jump_to_landing &= !is_climbing && !events.stroked;
        if events.died.is_some() {
            self.forget_all_but_held();
        } else if state.ground.is_firm() {
            let press_waits =
                state.last_press != Age::NEVER || self.latched.contains(&Button::Jump);
            self.jump_to_landing &= press_waits;
            self.down_to_landing = false;
        }
    }

    pub fn forget_all_but_held(&mut self) {
        *self = Self {
            held: std::mem::take(&mut self.held),
            sprints: self.sprints,
            since_full_jump_key: self.since_full_jump_key,
            ..Self::default()
        };
    }

    fn jump(&mut self, to_landing: bool) {
        self.latch(Button::Jump);
        self.jump_to_landing = to_landing;
    }

    fn latch(&mut self, button: Button) {
        self.latched.retain(|&latched| latched != button);
        self.latched.push(button);
    }
}
