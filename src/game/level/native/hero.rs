//! The player in a scene: where it stands, how large it is and what stops it.

use super::clues::deeds;
use super::stage::{Collider, Filter, Physics, Stage};
use crate::game::level::meaning::Meaning;
use crate::game::level::shape::{self, Extent, Point, Shape};
use crate::game::project::{NodeId, Player};
use crate::game::words::words;

#[derive(Clone, Copy, Debug)]
pub struct Hero {
    origin: Point,
    /// Of its collision shapes.
    extent: Option<Extent>,
    pub filter: Filter,
    /// As in `Level`.
    pub overhang: f64,
}

/// A corner holds a body up only under a part of its outline that is less steep than 45°. That is
/// Godot's usual limit for a floor.
fn overhang(shapes: &[Shape]) -> Option<f64> {
    /// Less than this is a box that is drawn a little askew.
    const LEAST: f64 = 0.02;
    let (low, high) = shape::extent_of(shapes)?;
    let (width, height) = shape::minus(high, low);
    let mut foot: Vec<Point> = Vec::new();
    for corners in shapes.iter().flat_map(|shape| &shape.outlines) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (across, down) = shape::minus(to, from);
            let is_low = high.1 - from.1.max(to.1) < width.min(height) / 4.0;
            if is_low && down.abs() < across.abs() {
                foot.extend([from, to]);
            }
        }
    }
    let breadth = shape::extent(foot).map_or(0.0, |(left, right)| right.0 - left.0);
    Some((1.0 - breadth / width) / 2.0).filter(|share| *share > LEAST)
}

impl Hero {
    /// The nodes that are the game's player, or else the bodies that seem to be one.
    pub fn nodes(stage: &Stage, colliders: &[Collider], player: Option<&Player>) -> Vec<NodeId> {
        let scene = &stage.scene;
        let known = player.into_iter().flat_map(|player| player.nodes_in(scene));
        let known: Vec<NodeId> = known.filter(|&id| stage.place(id).is_some()).collect();
        let bodies = || colliders.iter().filter(|collider| collider.physics != Physics::Static);
        let is_named = |collider: &&Collider| {
            let mut names =
                [&scene[collider.node].name].into_iter().chain(&scene[collider.node].groups);
            let is_a_body = collider.physics != Physics::Sensor
                || scene[collider.node].object.class == "GMObject";
            // Beside a known player, `oPlayerShield` is something else.
            let is_bare =
                |name: &str| words(name).iter().filter(|word| word.len() > 3).count() == 1;
            is_a_body
                && names.any(|name| {
                    Meaning::all(name).eq([Meaning::Player]) && (player.is_none() || is_bare(name))
                })
        };
        let listens = |script| {
            let source = stage.project.source(script);
            source.is_ok_and(|source| deeds(&source.text).contains(&Meaning::Player))
        };
        let is_alone = |collider: &&Collider| {
            let characters = bodies().filter(|other| other.physics == Physics::Character);
            let may_be_it = || match player {
                None if Meaning::of(&scene[collider.node].name).is_none() => true,
                _ => scene.subtree(collider.node).flat_map(|id| scene[id].scripts()).any(listens),
            };
            collider.physics == Physics::Character
                && characters.take(8).all(|other| other.node == collider.node)
                && may_be_it()
        };
        match known.is_empty() {
            true => Vec::from_iter(
                bodies()
                    .find(is_named)
                    .or_else(|| bodies().find(is_alone))
                    .map(|collider| collider.node),
            ),
            false => known,
        }
    }

    pub fn at(stage: &Stage, colliders: &[Collider], node: NodeId) -> Option<Self> {
        let is_part =
            |collider: &&Collider| stage.scene.ancestors(collider.node).any(|id| id == node);
        // The shapes that stop it, and of those the ones on the body itself.
        let rank =
            |collider: &Collider| (collider.physics == Physics::Sensor, collider.node != node);
        let best = colliders.iter().filter(is_part).map(rank).min();
        let own: Vec<&Collider> = colliders
            .iter()
            .filter(is_part)
            .filter(|collider| Some(rank(collider)) == best)
            .collect();
        let shapes: Vec<_> = own.iter().flat_map(|collider| collider.shapes.clone()).collect();
        Some(Self {
            origin: stage.place(node)?.origin,
            extent: shape::extent_of(&shapes),
            overhang: overhang(&shapes).unwrap_or(0.0),
            filter: own.first().map_or(Filter::ALL, |collider| collider.filter),
        })
    }

    pub fn size(&self) -> Option<Point> {
        self.extent
            .map(|(low, high)| shape::minus(high, low))
            .filter(|size| size.0.min(size.1) > 0.0)
    }

    pub fn feet(&self) -> Point {
        self.extent.map_or(self.origin, shape::feet)
    }

    /// Where its feet are when it is put at a marker.
    pub fn feet_at(&self, marker: Point) -> Point {
        shape::plus(marker, shape::minus(self.feet(), self.origin))
    }
}
