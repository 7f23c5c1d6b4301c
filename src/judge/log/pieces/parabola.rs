//! The one fitter of arcs to a log: a parabola, alone or with a sudden loss of speed in it.

use crate::judge::log::stats::least_squares;
use crate::judge::log::ticks::Point;

/// Height above a stretch's first point, by ticks since it.
#[derive(Clone, Copy)]
pub struct Parabola {
    offset: f64,
    speed: f64,
    /// Speed lost per tick.
    pub gravity: f64,
}

/// A parabola, and the sum of the squares of its misses.
#[derive(Clone, Copy)]
pub struct Fitted {
    pub parabola: Parabola,
    pub error: f64,
}

impl Parabola {
    pub fn through(three: &[Point]) -> Self {
        let gravity = 2.0 * (three[1].speed - three[2].speed) / (three[2].tick - three[0].tick);
        let speed = three[1].speed + gravity * (three[1].tick - three[0].tick) / 2.0;
        Self { offset: 0.0, speed, gravity }
    }

    /// The one that is level at `top`, and passes through `other`.
    pub fn topped_at(top: &Point, other: &Point) -> Self {
        let gravity = 2.0 * (top.height - other.height) / (other.tick - top.tick).powi(2);
        Self { offset: 0.0, speed: 0.0, gravity }
    }

    pub fn nearest(points: &[Point]) -> Option<Fitted> {
        let rows = relative(points).map(|(ticks, height)| (terms(ticks), height));
        let ([offset, speed, gravity], error) = least_squares(rows)?;
        Some(Fitted { parabola: Self { offset, speed, gravity }, error })
    }

    /// The same with some speed lost at once after the point `join`, and that speed.
    pub fn nearest_with_join(points: &[Point], join: usize) -> Option<(Fitted, f64)> {
        let at = points[join].tick - points[0].tick;
        let rows = relative(points).map(|(ticks, height)| {
            let [one, linear, square] = terms(ticks);
            ([one, linear, square, -(ticks - at).max(0.0)], height)
        });
        let ([offset, speed, gravity, lost], error) = least_squares(rows)?;
        Some((Fitted { parabola: Self { offset, speed, gravity }, error }, lost))
    }

    pub fn speed_after(self, ticks: f64) -> f64 {
        self.speed - self.gravity * ticks
    }

    pub fn miss(self, first: &Point, point: &Point) -> f64 {
        let ticks = point.tick - first.tick;
        let rise = ticks * (self.speed - self.gravity * ticks / 2.0);
        (point.height - first.height - self.offset - rise).abs()
    }
}

/// Ticks and height since the first point.
fn relative(points: &[Point]) -> impl Iterator<Item = (f64, f64)> {
    points.iter().map(|point| (point.tick - points[0].tick, point.height - points[0].height))
}

/// What the offset, the speed and the gravity are each multiplied by.
fn terms(ticks: f64) -> [f64; 3] {
    [1.0, ticks, -ticks * ticks / 2.0]
}
