//! A track with its pieces, and what kind of motion each piece is.

use super::fit::{FEWEST_STEPS, Piece};
use super::scale::Scale;
use crate::judge::log::ticks::Track;
use crate::judge::log::tolerance;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Resting,
    /// A slope, a lift, a ladder, a dash, a sustained rise or a capped fall.
    Steady,
    /// Bent by gravity, on the way up or down.
    Ballistic,
    /// Too short to tell.
    Brief,
}

pub struct Path<'a> {
    pub track: &'a Track<'a>,
    pub scale: Scale,
    pieces: Vec<(Piece, Motion)>,
    /// For each point, the piece that arrives at it.
    piece_at: Vec<u32>,
}

impl<'a> Path<'a> {
    pub fn new(track: &'a Track<'a>, pieces: Vec<Piece>, scale: Scale) -> Self {
        let mut piece_at = Vec::with_capacity(track.points.len());
        for (index, piece) in pieces.iter().enumerate() {
            piece_at.resize(piece.to + 1, index as u32);
        }
        let pieces = pieces.into_iter().map(|piece| (piece, motion(track, &piece, scale)));
        Self { track, scale, pieces: pieces.collect(), piece_at }
    }

    /// The piece with the step that arrives at `point`. Past the end, the last.
    pub fn piece(&self, point: usize) -> &Piece {
        &self.pieces[self.index(point)].0
    }

    pub fn motion(&self, point: usize) -> Motion {
        if point > self.track.last() { Motion::Brief } else { self.pieces[self.index(point)].1 }
    }

    /// The pieces from the one that arrives at `point`.
    pub fn onward(&self, point: usize) -> impl Iterator<Item = &(Piece, Motion)> {
        self.pieces[self.index(point)..].iter()
    }

    pub fn starts_piece(&self, point: usize) -> bool {
        self.piece(point).from + 1 == point
    }

    /// How many ticks rounding hides the start of a fall for.
    pub fn hidden_ticks(&self) -> f64 {
        hidden_ticks(self.track, self.scale)
    }

    fn index(&self, point: usize) -> usize {
        self.piece_at[point.min(self.track.last())] as usize
    }
}

fn hidden_ticks(track: &Track, scale: Scale) -> f64 {
    (track.noise.rounding_step / scale.gravity).sqrt().min(tolerance::MOST_HIDDEN_TICKS)
}

fn motion(track: &Track, piece: &Piece, scale: Scale) -> Motion {
    let fastest = piece.first_speed.abs().max(piece.last_speed.abs());
    let is_too_short = piece.steps() < FEWEST_STEPS
        || piece.faintest_gravity(track.noise) + piece.gravity.max(0.0)
            > tolerance::TOO_BRIEF * scale.gravity;
    match () {
        () if piece.is_bent(track.noise)
            && piece.gravity > tolerance::LEAST_GRAVITY * scale.gravity =>
        {
            Motion::Ballistic
        }
        // The top of a rounded arc is level for a while too, and longer under an apex hang.
        () if fastest < tolerance::STILL * scale.gravity
            && piece.steps()
                >= FEWEST_STEPS + (tolerance::LEVEL_TOP * hidden_ticks(track, scale)) as usize =>
        {
            Motion::Resting
        }
        () if is_too_short || fastest == 0.0 => Motion::Brief,
        () => Motion::Steady,
    }
}
