//! A part of a drawing, with the role that it is given.

use super::drawing::{Layer, Part, Reason, Role, Track};
use super::shape::{self, Extent, Shape, Transform};
use crate::base::text::quoted;

pub struct Cast<'a> {
    pub layer: &'a Layer,
    /// The layer's place in the drawing.
    pub depth: usize,
    pub part: &'a Part,
    pub role: Role,
    pub reason: Reason<'a>,
    /// Its own labels give it no special role, and do not deny that it collides.
    pub is_plain: bool,
}

impl Cast<'_> {
    pub fn title(&self) -> String {
        self.part.title().unwrap_or_else(|| quoted(&self.layer.name))
    }

    pub fn ignore(&mut self, reason: Reason<'static>) {
        (self.role, self.reason) = (Role::Ignored, reason);
    }

    /// Only ground is followed along its path.
    pub fn track(&self) -> Option<&Track> {
        let is_finite =
            |track: &&Track| track.stops.iter().all(|((x, y), time)| (x + y + time.0).is_finite());
        self.part.track.as_ref().filter(|_| self.role.is_ground()).filter(is_finite)
    }

    /// The box around each of its cells and shapes, in the map's tiles and then through `outer`.
    pub fn extents(&self, outer: Transform) -> impl Iterator<Item = Extent> {
        let placing = self.layer.placing.then(outer);
        let (low, high) = shape::extent_of(&self.part.form).unwrap_or(((0.0, 0.0), (1.0, 1.0)));
        let cells = self.part.cells.iter().filter_map(move |cell| {
            let at = (f64::from(cell.col), f64::from(cell.row));
            let corners = [low, (high.0, low.1), high, (low.0, high.1)];
            shape::extent(corners.map(|corner| placing.point(shape::plus(at, corner))))
        });
        cells.chain(self.part.shapes.iter().map(move |shape| Shape::extent(&shape.placed(placing))))
    }

    pub fn extent(&self, outer: Transform) -> Option<Extent> {
        shape::extent(self.extents(outer).flat_map(<[_; 2]>::from))
    }
}
