//! The Play screen: from this terminal's keys to the session's controls, and saving a run.

use crate::base::units::Ticks;
use crate::game::level::Level;
use crate::judge::play::{self, Button, Control, Session};
use crate::jump::sim::{Cell, Input, Params, Side};
use crate::ui::tui::step::Step;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// It lasts until the release, where there is one.
    Hold(Button),
    Tap,
    Pause,
    Tick(Step),
    Rewind,
    SlowMotion,
    Restart,
    Zoom,
    SaveLog,
    SaveInputs,
}

pub struct Play {
    pub session: Session,
    pub map_name: String,
    /// The terminal has been seen to report a key's release.
    pub has_releases: bool,
    /// Steps up from the largest scale at which the map's height fits.
    pub zoom: u16,
    /// The tick on which a control last came; it takes effect on the next.
    touched: Option<Ticks>,
}

impl Play {
    pub fn new(map: &Level, params: Params) -> Self {
        let session = Session::new(map.world.clone(), params);
        Self { session, map_name: map.name.clone(), has_releases: false, zoom: 0, touched: None }
    }

    pub fn enter(&mut self, map: &Level, start: Cell) {
        let mut world = map.world.clone();
        world.start = start;
        self.session = Session::new(world, *self.session.params());
        self.map_name.clone_from(&map.name);
    }

    /// On a built-in course, a move that is switched on brings the course that has a use for it.
    pub fn retune(&mut self, params: Params) {
        let before = *self.session.params();
        self.session.retune(params);
        if before.has_special_moves() != params.has_special_moves()
            && self.map_name == play::course(&before).name
        {
            let course = play::course(&params);
            self.enter(&course, course.world.start);
        }
    }

    pub fn release(&mut self, button: Button) {
        self.session.control(Control::Release(self.meaning(button)));
    }

    /// Up is a second jump key, unless the tuning has a use for it.
    fn meaning(&self, button: Button) -> Button {
        if button == Button::Up && !self.session.params().uses_up() { Button::Jump } else { button }
    }

    /// The first release also ends a run that was started without waiting for one.
    pub fn key_released(&mut self, button: Option<Button>) {
        if !std::mem::replace(&mut self.has_releases, true) && !self.session.is_replaying() {
            self.session.control(Control::Run(None));
        }
        button.into_iter().for_each(|button| self.release(button));
    }

    /// For leaving the screen, after which releases no longer come.
    pub fn release_all(&mut self) {
        for button in [
            Button::Run(Side::Left),
            Button::Run(Side::Right),
            Button::Up,
            Button::Down,
            Button::Jump,
            Button::Dash,
            Button::Sprint,
        ] {
            self.release(button);
        }
    }

    /// Nothing will move until a key is pressed.
    pub fn is_still(&self) -> bool {
        let now = self.session.now();
        let at_rest = now.state.ground.is_firm()
            && now.state.vx.0 == 0.0
            && now.state.rise.is_none()
            && now.state.dash_cooldown == Ticks::ZERO;
        let is_left_alone = Input { sprint: false, ..now.input } == Input::NONE
            && self.touched != Some(now.state.tick);
        self.session.is_paused() || (at_rest && is_left_alone && !self.session.is_replaying())
    }

    pub fn control(&mut self, control: Control) {
        self.touched = Some(self.session.now().state.tick);
        self.session.control(control);
    }

    pub fn hold(&mut self, button: Button) {
        let (running, button) = (self.session.now().input.run, self.meaning(button));
        self.control(match button {
            _ if self.has_releases => Control::Press(button),
            // The opposite arrow brakes first, so that stopping on a ledge takes one key.
            Button::Run(side) if running == Some(side.opposite()) && self.is_grounded() => {
                Control::Run(None)
            }
            Button::Run(side) => Control::Run(Some(side)),
            Button::Up => Control::Up,
            Button::Dash => Control::Dash,
            Button::Sprint => Control::Sprint,
            Button::Down => Control::Down,
            Button::Jump => Control::FullJump,
        });
    }

    fn is_grounded(&self) -> bool {
        self.session.now().state.ground.is_firm()
    }
}
