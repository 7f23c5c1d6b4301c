//! What a thing's scripts do when the player touches it, as a run of them shows.

use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::game::project::{NodeId, Placed, Player, Project, ROOT, Scene};

/// Kinds of thing that are run for one level. The rest are known by their names.
const MOST_KINDS: usize = 40;
/// Saved keys that say only where a thing is.
const PLACING: [&str; 4] = ["position", "rotation", "scale", "z_index"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Hurts,
    /// Another scene is loaded.
    Leaves,
    Throws,
    Teleports,
    /// It is gone, and the player has something for it.
    IsCollected,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Touch {
    /// `None` where the run showed nothing.
    pub effect: Option<Effect>,
    /// The variables of the player's and of the singletons' that it turns on or raises.
    pub raises: Vec<String>,
    /// One of them may be a move, since it is a flag or is named after one.
    pub may_give_a_move: bool,
}

/// Gives a `Touch` for each thing, or none at all if the game does not run.
pub type Toucher = fn(&Project, &Player, &[Placed]) -> Vec<Touch>;

/// Levels repeat a few kinds of thing, and each is run once.
pub struct Touches {
    toucher: Toucher,
    known: Mutex<FxHashMap<String, Touch>>,
}

impl Touches {
    pub fn new(toucher: Toucher) -> Self {
        Self { toucher, known: Mutex::default() }
    }

    pub fn of(
        &self,
        project: &Project,
        player: &Player,
        scene: &Arc<Scene>,
        sensors: impl Iterator<Item = NodeId>,
    ) -> FxHashMap<NodeId, Touch> {
        let kinds: Vec<(NodeId, String)> =
            sensors.filter_map(|node| Some((node, kind(scene, node)?))).collect();
        let mut tried: Vec<&(NodeId, String)> = Vec::new();
        for thing in &kinds {
            if tried.len() < MOST_KINDS && tried.iter().all(|other| other.1 != thing.1) {
                tried.push(thing);
            }
        }
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<_> = tried.iter().filter(|(_, kind)| !known().contains_key(kind)).collect();
        if !new.is_empty() {
            let placed = new.iter().map(|(node, _)| Placed { scene: scene.clone(), node: *node });
            let touches = (self.toucher)(project, player, &placed.collect::<Vec<_>>());
            known().extend(new.iter().map(|(_, kind)| kind.clone()).zip(touches));
        }
        let known = known();
        let was_tried = |(_, kind): &&(NodeId, String)| tried.iter().any(|other| other.1 == *kind);
        let kinds = kinds.iter().filter(was_tried);
        kinds.filter_map(|(node, kind)| Some((*node, known.get(kind)?.clone()))).collect()
    }
}

/// All that can make a touch of one sensor differ from another's. `None` if no script hears of it.
fn kind(scene: &Scene, sensor: NodeId) -> Option<String> {
    let mut kind = String::new();
    for id in scene.ancestors(sensor) {
        let node = &scene[id];
        if id != ROOT {
            kind += node.name.trim_end_matches(|end: char| !end.is_alphabetic());
        }
        for object in node.objects().filter(|object| object.script.is_some()) {
            let _ = write!(kind, "\n{:?}", object.script);
            let fields = object.fields.iter().filter(|(key, _)| !PLACING.contains(key));
            for (key, saved) in fields.filter(|(key, _)| !key.starts_with("m_")) {
                let _ = write!(kind, " {key} {}", saved.origin.written());
            }
        }
    }
    for wire in scene.connections.iter().filter(|wire| wire.from == sensor) {
        let _ = write!(kind, "\n{} {}", scene[wire.to].name, wire.method);
    }
    kind.contains('\n').then_some(kind)
}
