//! A scene with every node in its place, and what the engines' readers find in it.

use std::path::PathBuf;
use std::sync::Arc;

use super::motion::Motions;
use crate::game::level::Problem;
use crate::game::level::drawing::Layer;
use crate::game::level::shape::{Point, Shape, Transform};
use crate::game::project::{Dialect, Node, NodeId, Project, Scene};

/// All lengths are in the game's own units, with y down.
pub struct Stage<'a> {
    pub project: &'a Project,
    pub scene: Arc<Scene>,
    pub reader: &'static Reader,
    /// By node. `None` for one that is switched off or is not in the world, such as a menu.
    places: Vec<Option<Transform>>,
}

/// How a node is placed, given its parent's place.
pub type Placer = fn(&Node, Transform) -> Option<Transform>;

impl<'a> Stage<'a> {
    pub fn new(
        project: &'a Project,
        scene: Arc<Scene>,
        base: Transform,
        reader: &'static Reader,
    ) -> Self {
        let mut places: Vec<Option<Transform>> = Vec::with_capacity(scene.nodes.len());
        for node in &scene.nodes {
            let parent = node.parent.map_or(Some(base), |parent| places[parent.0]);
            places.push(parent.and_then(|parent| (reader.place)(node, parent)));
        }
        Self { project, scene, reader, places }
    }

    pub fn place(&self, id: NodeId) -> Option<Transform> {
        self.places[id.0]
    }

    /// Those that are in the world.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &Node, Transform)> {
        self.scene.ids().filter_map(|id| Some((id, &self.scene[id], self.place(id)?)))
    }
}

/// What the engine does when the player meets a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Physics {
    Static,
    /// Solid, and a script or an animation may move it.
    Kinematic,
    /// Solid, and made for a script to walk it about.
    Character,
    /// Solid, and it falls and can be pushed.
    Dynamic,
    /// It only reports a touch.
    Sensor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    All,
    Top,
    /// One-way, from the side or from below.
    Other,
}

impl Sides {
    pub fn of(is_one_way: bool, place: Transform) -> Self {
        match is_one_way {
            false => Self::All,
            true if place.is_upright() => Self::Top,
            true => Self::Other,
        }
    }
}

/// The layers that something is on, and those that it collides with, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    pub layer: u32,
    pub mask: u32,
}

impl Filter {
    pub const ALL: Self = Self { layer: u32::MAX, mask: u32::MAX };

    /// Whether a body with this filter is stopped by the other. Godot 3 also asks the other's mask.
    pub fn is_stopped_by(self, other: Self, project: &Project) -> bool {
        let both_ways = project.engine.dialect == Dialect::Godot3;
        self.mask & other.layer != 0 || both_ways && other.mask & self.layer != 0
    }

    /// What the project calls the layers that it is on.
    pub fn layer_names(self, project: &Project) -> impl Iterator<Item = &str> {
        let names = project.settings.layers.iter().take(32).enumerate();
        let own = names.filter(move |(bit, _)| self != Self::ALL && self.layer >> bit & 1 == 1);
        own.map(|(_, name)| name.as_str()).filter(|name| !name.is_empty())
    }
}

#[derive(Clone, Debug)]
pub struct Collider {
    /// The body, game object or instance that it belongs to.
    pub node: NodeId,
    pub physics: Physics,
    pub sides: Sides,
    pub filter: Filter,
    pub shapes: Vec<Shape>,
    /// Why it is taken to be solid, where its files do not say.
    pub assumed: Option<&'static str>,
    /// Its true outline is only in a picture.
    pub is_rough: bool,
}

impl Collider {
    pub fn new(node: NodeId, physics: Physics, shapes: Vec<Shape>) -> Self {
        let (sides, filter) = (Sides::All, Filter::ALL);
        Self { node, physics, sides, filter, shapes, assumed: None, is_rough: false }
    }
}

/// What a scene's tile maps hold.
#[derive(Default)]
pub struct Tiles {
    /// With the node of each. A layer's placing takes its cells to the world.
    pub layers: Vec<(NodeId, Layer)>,
    /// Grids that the level could be measured in, each with the number of solid cells that use it.
    pub grids: Vec<(usize, Transform)>,
    /// Scenes that are placed as tiles.
    pub scenes: Vec<(PathBuf, Transform)>,
    /// What could not be read.
    pub problems: Vec<String>,
    /// What is approximated.
    pub notes: Vec<&'static str>,
}

/// One engine's way of saving a level.
pub struct Reader {
    pub place: Placer,
    pub colliders: fn(&Stage) -> Vec<Collider>,
    /// Takes the player's filter.
    pub tiles: fn(&Stage, Filter) -> Result<Tiles, Problem>,
    pub motions: fn(&Stage) -> Motions,
    /// The points of a node that draws a path, in its own space.
    pub path: fn(&Stage, NodeId) -> Option<Vec<Point>>,
    /// Its units are metres, with y up, and not pixels with y down.
    pub is_in_metres: bool,
}

pub fn point([x, y]: [f64; 2]) -> Point {
    (x, y)
}
