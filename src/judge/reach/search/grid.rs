//! The map as small squares, in blocks, with one bit for each square that the feet could be in.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::arcs::{Arcs, most_air_moves};
use super::surfaces::HAIR;
use crate::jump::sim::{Cell, Params, Rect, World};

/// The size of a block, in squares.
pub const BLOCK_WIDTH: i32 = 32;
pub const BLOCK_HEIGHT: i32 = 16;
/// A flight to a block is looked for from this many blocks to either side.
pub const BLOCKS_ASIDE: i32 = 3;
/// More air moves than this in one flight are not told apart.
pub const MOST_AIR_MOVES: u32 = 3;
/// In tiles. A jump that would not fit the blocks aside gets larger squares.
const SMALLEST_SQUARE: f64 = 0.25;

/// Counted from the bottom left of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block {
    pub across: i32,
    pub up: i32,
}

type Room = [u32; BLOCK_HEIGHT as usize];

#[derive(Debug)]
pub struct Grid {
    /// The side of a square, in tiles.
    pub square: f64,
    /// How far below and above a block a flight to it is looked for, in squares.
    pub below: i32,
    pub above: i32,
    /// In blocks. They cover the map's roof too.
    width: i32,
    height: i32,
    room: Vec<OnceLock<Room>>,
}

impl Grid {
    pub fn of(world: &World, params: &Params, arcs: &Arcs) -> Self {
        let air_moves = f64::from(most_air_moves(params).min(MOST_AIR_MOVES));
        let below = air_moves * arcs.air_move_height() - arcs.heights[0];
        let above = -arcs.heights[arcs.heights.len() - 1];
        let needed = arcs.width().max(below / 2.0) / f64::from(BLOCKS_ASIDE * BLOCK_WIDTH);
        let doubled = std::iter::successors(Some(SMALLEST_SQUARE), |side| Some(side * 2.0));
        let square = doubled.take(16).find(|&side| side >= needed).unwrap_or(needed);
        let blocks = |tiles: i32, size: i32| (f64::from(tiles) / square) as i32 / size + 1;
        let (width, height) =
            (blocks(world.width(), BLOCK_WIDTH), blocks(world.height(), BLOCK_HEIGHT));
        Self {
            square,
            below: (below / square) as i32 + 2,
            above: (above / square) as i32 + 2,
            width,
            height,
            room: (0..width * height).map(|_| OnceLock::new()).collect(),
        }
    }

    /// The column or row of squares that holds this length from the bottom left.
    pub fn square_at(&self, tiles: f64) -> i32 {
        // A cast rounds towards zero, so the count starts well outside the map.
        const OUTSIDE: i32 = 1 << 20;
        (tiles / self.square + HAIR + f64::from(OUTSIDE)) as i32 - OUTSIDE
    }

    /// Outside the map, the nearest.
    pub fn block_at(&self, x: f64, y: f64) -> Block {
        Block {
            across: (self.square_at(x) / BLOCK_WIDTH).clamp(0, self.width - 1),
            up: (self.square_at(y) / BLOCK_HEIGHT).clamp(0, self.height - 1),
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        self.blocks_in(0..=self.width, 0..=self.height)
    }

    /// The blocks from which a flight to this one is looked for.
    pub fn sources(&self, block: Block) -> impl Iterator<Item = Block> + use<> {
        self.around(block, self.below, self.above)
    }

    /// The blocks that have this one among their sources.
    pub fn destinations(&self, block: Block) -> impl Iterator<Item = Block> + use<> {
        self.around(block, self.above, self.below)
    }

    fn around(&self, block: Block, down: i32, up: i32) -> impl Iterator<Item = Block> + use<> {
        let blocks = |squares: i32| (squares + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT;
        let across = block.across - BLOCKS_ASIDE..=block.across + BLOCKS_ASIDE;
        self.blocks_in(across, block.up - blocks(down)..=block.up + blocks(up))
    }

    fn blocks_in(
        &self,
        across: RangeInclusive<i32>,
        up: RangeInclusive<i32>,
    ) -> impl Iterator<Item = Block> + use<> {
        let within = |range: RangeInclusive<i32>, count: i32| {
            (*range.start()).max(0)..(range.end() + 1).min(count)
        };
        let up = within(up, self.height);
        within(across, self.width)
            .flat_map(move |across| up.clone().map(move |up| Block { across, up }))
    }

    /// The cells whose bottom left corner is in the block.
    pub fn cells(&self, world: &World, block: Block) -> impl Iterator<Item = Cell> {
        let tiles = |index: i32, size: i32, count: i32| {
            let edge =
                |index: i32| ((f64::from(index * size) * self.square).ceil() as i32).min(count);
            edge(index)..edge(index + 1)
        };
        let cols = tiles(block.across, BLOCK_WIDTH, world.width());
        tiles(block.up, BLOCK_HEIGHT, world.height() + 1)
            .flat_map(move |level| cols.clone().map(move |col| world.cell(col, level)))
    }

    pub fn index(&self, block: Block) -> usize {
        (block.up * self.width + block.across) as usize
    }

    /// One row of squares in a column of blocks: the lowest bit is the leftmost.
    pub fn room(&self, world: &World, params: &Params, across: i32, row: i32) -> u32 {
        let block = Block { across, up: row.div_euclid(BLOCK_HEIGHT) };
        if !(0..self.width).contains(&across) {
            0
        } else if !(0..self.height).contains(&block.up) {
            u32::MAX
        } else {
            let room =
                self.room[self.index(block)].get_or_init(|| self.room_in(world, params, block));
            room[row.rem_euclid(BLOCK_HEIGHT) as usize]
        }
    }

    /// A square has room if nothing is in the part of the body that all its places share.
    fn room_in(&self, world: &World, params: &Params, block: Block) -> Room {
        let shared = |length: f64| ((length - self.square) / 2.0).max(0.0) + 100.0 * HAIR;
        let height = (params.body.height / params.tile).0;
        let (across, up) = (shared((params.body.width / params.tile).0), shared(height));
        let has_room = |col: i32, row: i32| {
            let [x, y] = [col, row].map(|index| (f64::from(index) + 0.5) * self.square);
            let middle = Rect { left: x, right: x, bottom: y, top: y }.shifted(0.0, height / 2.0);
            world.has_room_for(middle.grown(across, up))
        };
        std::array::from_fn(|row| {
            let row = block.up * BLOCK_HEIGHT + row as i32;
            let bits =
                (0..BLOCK_WIDTH).filter(|bit| has_room(block.across * BLOCK_WIDTH + bit, row));
            bits.fold(0, |room, bit| room | 1 << bit)
        })
    }
}
