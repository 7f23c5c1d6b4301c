//! Every state from which one flight might get to a block's targets.
//!
//! It is worked out backwards from the targets, a phase at a time, for a body that flies the best
//! of the open-air arcs, steers at once and is stopped by the map. So it errs towards yes, and the
//! real step function need only try what it lets through.

use std::ops::{BitAnd, BitOr};

use super::arcs::{DashArc, Outlook, most_air_moves};
use super::course::Course;
use super::grid::{BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS_ASIDE, Block, MOST_AIR_MOVES};
use crate::jump::sim::Rect;

const WIDTH: i32 = (2 * BLOCKS_ASIDE + 1) * BLOCK_WIDTH;
/// In tiles. A height is only trusted to this, since a 32-bit float rounds it on every tick.
const HEIGHT_ROUNDING: f64 = 0.02;

/// In tiles: enough to tell which side of a square's edge a place is on.
const BORDER: f64 = 1e-4;

/// One bit for each square of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Row([u64; 4]);

impl BitOr for Row {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Row {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Row {
    /// Both ends are included.
    fn span(from: i32, to: i32) -> Self {
        let below = |bit: i32| u64::MAX.checked_shr((64 - bit.clamp(0, 64)) as u32).unwrap_or(0);
        Self([0, 64, 128, 192].map(|first| below(to + 1 - first) & !below(from - first)))
    }

    fn widened(self) -> Self {
        let [a, b, c, d] = self.0;
        let spread = |word: u64| word | word << 1 | word >> 1;
        Self([
            spread(a) | b << 63,
            spread(b) | c << 63 | a >> 63,
            spread(c) | d << 63 | b >> 63,
            spread(d) | c >> 63,
        ])
    }
}

/// Rows from the bottom up.
type Squares = Vec<Row>;

fn add(squares: &mut [Row], more: &[Row]) {
    for (row, &more) in squares.iter_mut().zip(more) {
        *row = *row | more;
    }
}

/// Where the feet touch a target, and how many air moves the body must have left by then.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub feet: Rect,
    pub air_moves: u32,
}

pub struct Approach<'a> {
    course: &'a Course<'a>,
    /// The bottom left square.
    left: i32,
    bottom: i32,
    room: Squares,
    /// By air moves left, then by phase.
    leads_there: Vec<Vec<Squares>>,
    /// Of the lowest target, in tiles.
    lowest: f64,
}

impl<'a> Approach<'a> {
    pub fn to(course: &'a Course<'a>, block: Block, aims: &[Aim]) -> Self {
        let grid = &course.grid;
        let lowest = aims.iter().map(|aim| aim.feet.bottom).fold(f64::INFINITY, f64::min);
        let bottom = grid.square_at(lowest).max(-BLOCK_HEIGHT) - grid.below;
        let room_on = |row: i32| {
            let mut words = [0; 4];
            for (index, across) in
                (block.across - BLOCKS_ASIDE..=block.across + BLOCKS_ASIDE).enumerate()
            {
                let bits = u64::from(grid.room(course.world, course.params, across, row));
                words[index / 2] |= bits << (index % 2 * BLOCK_WIDTH as usize);
            }
            Row(words)
        };
        let exact: Squares =
            (bottom - 1..=(block.up + 1) * BLOCK_HEIGHT + grid.above).map(room_on).collect();
        // Whole squares can put the body a square higher or lower than it really is.
        let room = exact.windows(3).map(|rows| rows[0] | rows[1] | rows[2]).collect();
        let left = (block.across - BLOCKS_ASIDE) * BLOCK_WIDTH;
        let mut approach = Self { course, left, bottom, room, leads_there: Vec::new(), lowest };
        let mut ends = vec![Row::default(); approach.room.len()];
        for air_moves in 0..=most_air_moves(course.params).min(MOST_AIR_MOVES) {
            for aim in aims.iter().filter(|aim| aim.air_moves == air_moves) {
                approach.mark(&mut ends, aim.feet, &exact[1..]);
            }
            let phases = approach.back_from(&ends);
            ends = approach.before_an_air_move(&phases, ends);
            approach.leads_there.push(phases);
        }
        approach
    }

    /// Marks the squares of `feet` that have room, and those around them.
    fn mark(&self, ends: &mut [Row], feet: Rect, exact_room: &[Row]) {
        // An area leaves out its border, where the body only touches. A line has nothing else.
        let border = |length: f64| if length > 4.0 * BORDER { -BORDER } else { BORDER };
        let inside = feet.grown(border(feet.right - feet.left), border(feet.top - feet.bottom));
        let (rows, span) = self.squares_of(inside);
        for row in rows {
            for near in row.saturating_sub(1)..(row + 2).min(ends.len()) {
                ends[near] = ends[near] | (span & exact_room[row]).widened() & self.room[near];
            }
        }
    }

    fn squares_of(&self, area: Rect) -> (std::ops::Range<usize>, Row) {
        let grid = &self.course.grid;
        let row = |y: f64, more: i32| {
            (grid.square_at(y) + more - self.bottom).clamp(0, self.room.len() as i32) as usize
        };
        let [from, to] = [area.left, area.right].map(|x| grid.square_at(x) - self.left);
        (row(area.bottom, 0)..row(area.top, 1), Row::span(from, to.min(WIDTH - 1)))
    }

    /// For each phase, the squares from which the rest of the arc meets one of `ends`.
    fn back_from(&self, ends: &[Row]) -> Vec<Squares> {
        let (arcs, square) = (&self.course.arcs, self.course.grid.square);
        // Rounding the totals, and not each phase, keeps the errors from adding up.
        let row = |phase: usize| {
            let squares = arcs.heights[phase] / square;
            if phase < arcs.top { squares.floor() } else { squares.ceil() }
        };
        let col = |phase: usize| (phase as f64 * arcs.stride / square).ceil();
        let mut phases = vec![ends.to_vec()];
        for phase in (0..arcs.heights.len() - 1).rev() {
            let (across, up) = (col(phase + 1) - col(phase), row(phase + 1) - row(phase));
            let later = &phases[phases.len() - 1];
            let mut squares = later.clone();
            self.step_back(&mut squares, across as i32, up as i32, ends);
            if phase < arcs.top {
                // A release or a ceiling can end a rise at any time.
                add(&mut squares, later);
            }
            phases.push(squares);
        }
        phases.reverse();
        phases
    }

    /// To the squares from which a move of exactly `up`, and at most `across`, ends in `squares`.
    fn step_back(&self, squares: &mut [Row], across: i32, up: i32, ends: &[Row]) {
        let steps = across.max(up.abs());
        for step in 0..steps {
            let is_due = |total: i32| (step + 1) * total / steps > step * total / steps;
            if is_due(up.abs()) {
                let last = squares.len() - 1;
                let (kept, to, emptied) =
                    if up > 0 { (1..=last, 0, last) } else { (0..=last - 1, 1, 0) };
                squares.copy_within(kept, to);
                squares[emptied] = Row::default();
            }
            let widens = is_due(across);
            for ((row, &room), &end) in squares.iter_mut().zip(&self.room).zip(ends) {
                let moved = *row & room;
                *row = if widens { moved.widened() & room | end } else { moved | end };
            }
        }
    }

    /// Adds to `ends` the squares from which an air jump or a dash leads into `phases`.
    fn before_an_air_move(&self, phases: &[Squares], mut ends: Squares) -> Squares {
        let arcs = &self.course.arcs;
        if let Some(DashArc { across, upright, exit }) = arcs.dash {
            let squares = |tiles: f64| (tiles / self.course.grid.square).ceil() as i32;
            let mut dashed = phases[exit.phase].clone();
            for step in 0..squares(across) {
                let before = dashed.clone();
                self.step_back(&mut dashed, 1, 0, &ends);
                for way in [1, -1].into_iter().filter(|_| step < squares(upright)) {
                    let mut aimed = before.clone();
                    // A diagonal goes further than a step across or up at a time would.
                    self.step_back(&mut aimed, step % 2, way, &ends);
                    add(&mut dashed, &aimed);
                }
            }
            ends = dashed;
        }
        if let Some(jump) = arcs.air_jump {
            add(&mut ends, &phases[jump.phase]);
        }
        ends
    }

    /// For a body whose feet are `y` tiles up.
    pub fn admits(&self, outlook: &Outlook, y: f64) -> bool {
        let (left, right) = outlook.across;
        outlook.top + HEIGHT_ROUNDING > self.lowest
            && self.meets(Rect { left, right, bottom: y, top: y }, outlook.phase, outlook.air_moves)
    }

    /// Some square of `feet` leads to a target.
    pub fn meets(&self, feet: Rect, phase: usize, air_moves: u32) -> bool {
        let squares =
            &self.leads_there[(air_moves as usize).min(self.leads_there.len() - 1)][phase];
        let (mut rows, span) = self.squares_of(feet.grown(BORDER, 0.0));
        rows.any(|row| squares[row] & span != Row::default())
    }
}
