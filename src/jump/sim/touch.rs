//! What the tiles that are not solid do to a body that touches them.

use super::contact::{Rect, TOUCH};
use super::move_params::BounceKind;
use super::params::Params;
use super::state::{Death, Events, State};
use super::tile::{Cell, Tile};
use super::world::World;
use crate::base::units::Speed;

impl World {
    pub fn has_in(&self, area: Rect, wanted: Tile) -> bool {
        let mut found = false;
        self.touching(area, |_, tile| found |= tile == wanted);
        found
    }
}

impl State {
    /// Hazards, checkpoints, goals, enemies and springs along both legs of the move, then the pit.
    pub(super) fn touch_tiles(
        &mut self,
        params: &Params,
        world: &World,
        path: [Rect; 2],
        events: &mut Events,
    ) {
        let ([from, corner], to) = (path, self.rect(params));
        let (mut hurt, mut checkpoint, mut goal) = (false, None, None);
        let (mut spring, mut enemy) = (false, false);
        // Of several tiles of a kind, the one nearest the feet counts.
        let distance = |cell: Cell| {
            let (x, y) = world.feet_at(cell);
            ((to.left + to.right) / 2.0 - x.0).abs() + (to.bottom - y.0).abs()
        };
        let keep_nearest = |best: &mut Option<Cell>, cell| {
            if best.is_none_or(|best| distance(cell) < distance(best)) {
                *best = Some(cell);
            }
        };
        let mut visit = |cell, tile| match tile {
            Tile::Hazard => hurt = true,
            Tile::Goal => keep_nearest(&mut goal, cell),
            Tile::Checkpoint => keep_nearest(&mut checkpoint, cell),
            Tile::Spring => spring = true,
            Tile::Enemy => enemy = params.bounce.stomp.is_some(),
            _ => {}
        };
        let across = Rect {
            left: from.left.min(corner.left),
            right: from.right.max(corner.right),
            ..corner
        };
        let along =
            Rect { bottom: corner.bottom.min(to.bottom), top: corner.top.max(to.top), ..to };
        world.touching(across, &mut visit);
        world.touching(along, &mut visit);
        if hurt {
            // Whatever else the move touched may lie beyond the hazard.
            events.died = Some(Death::Hazard);
            return;
        }
        let is_rising = self.vy > Speed::ZERO;
        // A body that was thrown is still inside what threw it for a tick or more.
        let is_leaving = |tile| is_rising && world.has_in(from, tile);
        if enemy && !is_leaving(Tile::Enemy) {
            let was_in_air = events.landed.is_some() || !self.ground.is_firm();
            let fell_on =
                was_in_air && to.bottom < corner.bottom && !world.has_in(across, Tile::Enemy);
            if !fell_on && !world.has_in(from, Tile::Enemy) {
                events.died = Some(Death::Enemy);
                return;
            }
            events.bounced = Some(BounceKind::Stomp);
        }
        if spring && params.bounce.spring.is_some() && !is_leaving(Tile::Spring) {
            events.bounced = Some(BounceKind::Spring);
        }
        if let Some(bounce) = events.bounced.and_then(|kind| params.bounce.of(kind)) {
            self.bounce(params, bounce);
        }
        events.died = (to.top < TOUCH).then_some(Death::Pit);
        events.goal = goal;
        events.checkpoint = checkpoint.filter(|&cell| cell != self.checkpoint);
        self.checkpoint = checkpoint.unwrap_or(self.checkpoint);
    }
}
