//! One row of a log, whatever it was written as.

use super::event::Event;

/// A value that the log lacks is NaN.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub t: f64,
    pub x: f64,
    pub y: f64,
    pub vy: f64,
    pub on_floor: Option<bool>,
    pub held: Option<bool>,
    pub event: Option<Event>,
}
