//! Collects the parts of a level from its scene, and from the scenes that its tiles stand for.

use rustc_hash::FxHashSet;

use super::clues::{Clue, Clues};
use super::hero::Hero;
use super::motion::Motions;
use super::stage::{Collider, Filter, Physics, Reader, Stage};
use super::things::{self, Thing};
use super::touch::Touches;
use super::waypoints;
use crate::game::level::draft::Cause;
use crate::game::level::drawing::{Drawing, Part, Reason, Role, Track};
use crate::game::level::limits::Allowance;
use crate::game::level::meaning::{Labels, Meaning};
use crate::game::level::shape::{self, Shape, Transform};
use crate::game::level::{Options, Problem};
use crate::game::project::{NodeId, Player};

/// Scenes that are tiles, inside one another.
const MOST_NESTING: usize = 4;

pub struct Gatherer<'a> {
    pub reader: &'static Reader,
    pub hero: Option<Hero>,
    pub filter: Filter,
    pub options: &'a Options,
    pub touches: Option<(&'a Touches, &'a Player)>,
    pub allowance: &'a mut Allowance,
    pub clues: Clues,
    /// In the game's own units.
    pub drawing: Drawing,
    pub objects: Vec<Part>,
    pub grids: Vec<(usize, Transform)>,
}

/// One scene, with all that is known of its nodes.
struct Reading<'a> {
    stage: &'a Stage<'a>,
    clues: Vec<Clue>,
    motions: Motions,
}

impl Reading<'_> {
    fn chain(&self, id: NodeId) -> Vec<&Clue> {
        self.stage.scene.ancestors(id).map(|id| &self.clues[id.0]).collect()
    }

    /// Every name that the user could call it by, `first` first.
    fn labels(&self, id: NodeId, first: Option<&str>) -> Labels {
        let chain = self.chain(id);
        let whole = chain
            .iter()
            .take(3)
            .find(|holder| holder.is_a_thing)
            .and_then(|holder| holder.names.first());
        let all = whole.into_iter().chain(chain.iter().take(4).flat_map(|holder| &holder.names));
        let class = self.stage.scene[id].object.class.as_str();
        Labels::named(first.into_iter().chain(all.map(|(name, _)| name.as_str())).chain([class]))
    }

    /// How a piece of ground moves, if it does, and what is in doubt about that.
    fn motion(&self, collider: &Collider) -> (Option<Track>, Option<Cause>) {
        let above = || self.stage.scene.ancestors(collider.node);
        if let Some(track) = above().find_map(|id| self.motions.get(&id)) {
            return (track.clone(), track.is_none().then_some(Cause::MayOpen));
        }
        let near = || above().take(3).map(|id| (id, &self.clues[id.0]));
        let is_named = near().any(|(_, clue)| clue.says(Meaning::Moving));
        // A script further up that moves something is more likely to move something else.
        let is_own = |id| id == collider.node || collider.physics != Physics::Static || is_named;
        let mover = near().find(|(id, clue)| clue.deeds.contains(&Meaning::Moving) && is_own(*id));
        match mover.map(|(holder, _)| waypoints::track(self.stage, holder, collider.node)) {
            Some(Some(track)) => (Some(track), Some(Cause::GuessedPath)),
            Some(None) if is_named || collider.physics != Physics::Static => {
                (None, Some(Cause::UnknownPath))
            }
            Some(None) => (None, Some(Cause::MayOpen)),
            _ => (
                None,
                (is_named && near().any(|(_, holder)| holder.is_a_thing))
                    .then_some(Cause::UnknownPath),
            ),
        }
    }
}

impl Gatherer<'_> {
    /// `colliders` are the scene's, without the player's. `depth` is 0 for the level itself.
    pub fn add(
        &mut self,
        stage: &Stage,
        colliders: &[Collider],
        depth: usize,
    ) -> Result<(), Problem> {
        self.allowance.spend_things(stage.scene.nodes.len())?;
        let clues = self.clues.of_scene(stage, depth == 0);
        let reading = Reading { stage, clues, motions: (self.reader.motions)(stage) };
        for problem in &stage.scene.problems {
            self.drawing.leave_out(problem.clone());
        }
        self.add_colliders(&reading, colliders);
        self.add_markers(&reading, colliders);
        let tiles = (self.reader.tiles)(stage, self.filter)?;
        for problem in tiles.problems {
            self.drawing.leave_out(problem);
        }
        self.drawing
            .taken
            .extend(tiles.notes.first().filter(|_| depth == 0).map(|note| note.to_string()));
        let most = tiles.grids.iter().map(|(solid, _)| *solid).max();
        for (id, mut layer) in tiles.layers {
            self.allowance.spend_grid(layer.size() as i64, 1)?;
            let solid = layer.parts.iter().filter(|part| part.blocks).map(Part::size).sum();
            let is_main = depth == 0 && solid > 0 && Some(solid) == most;
            things::judge_tiles(&mut layer, &reading.clues[id.0], is_main, &mut self.clues);
            if stage.scene.ancestors(id).any(|id| reading.motions.contains_key(&id)) {
                let ground = layer.parts.iter_mut().filter(|part| part.blocks);
                for part in ground {
                    part.caveat = Some(Cause::UnknownPath);
                }
            }
            self.drawing.layers.push(layer);
        }
        self.grids.extend(tiles.grids.into_iter().filter(|_| depth == 0));
        for (path, place) in tiles.scenes.into_iter().filter(|_| depth < MOST_NESTING) {
            match stage.project.scene(&path) {
                Ok(scene) => {
                    let inner = Stage::new(stage.project, scene, place, self.reader);
                    self.add(&inner, &(self.reader.colliders)(&inner), depth + 1)?;
                }
                Err(error) => self.drawing.leave_out(error.to_string()),
            }
        }
        Ok(())
    }

    fn add_colliders(&mut self, reading: &Reading, colliders: &[Collider]) {
        let (project, scene) = (reading.stage.project, &reading.stage.scene);
        // An enemy is its body, and not also the areas in which it sees and strikes.
        let mut enemies = FxHashSet::default();
        let (sensors, bodies): (Vec<_>, Vec<_>) =
            colliders.iter().partition(|collider| collider.physics == Physics::Sensor);
        let solids: FxHashSet<NodeId> =
            bodies.iter().flat_map(|collider| scene.ancestors(collider.node)).collect();
        let noticing =
            sensors.iter().filter(|sensor| sensor.filter.is_stopped_by(self.filter, project));
        let run = |(touches, player): (&Touches, _)| {
            touches.of(project, player, scene, noticing.map(|sensor| sensor.node))
        };
        let touches = self.touches.map(run).unwrap_or_default();
        for collider in bodies.into_iter().chain(sensors) {
            let names = collider.filter.layer_names(project).map(|name| self.clues.meant(name));
            let layers = &Clue { names: names.collect(), ..Clue::default() };
            let meets_player = match collider.physics {
                Physics::Sensor => collider.filter.is_stopped_by(self.filter, project),
                _ => self.filter.is_stopped_by(collider.filter, project),
            };
            let whole =
                scene.ancestors(collider.node).take(3).find(|id| reading.clues[id.0].is_a_thing);
            let touch = touches.get(&collider.node);
            let thing = Thing {
                collider,
                chain: reading.chain(collider.node),
                layers,
                meets_player,
                touch,
                has_a_solid_part: solids.contains(&whole.unwrap_or(collider.node)),
                is_animated: scene
                    .ancestors(collider.node)
                    .any(|id| reading.motions.contains_key(&id)),
            };
            let judged = thing.judge();
            if collider.physics == Physics::Sensor
                && scene.ancestors(collider.node).any(|id| enemies.contains(&id))
            {
                continue;
            }
            enemies.extend((judged.role == Role::Enemy).then_some(collider.node));
            let mut part = Part {
                labels: reading.labels(collider.node, judged.name),
                shapes: collider.shapes.clone(),
                known: Some((judged.role, judged.reason)),
                blocks: collider.physics != Physics::Sensor,
                caveat: judged.caveat,
                raises: touch.map(|touch| touch.raises.clone()).unwrap_or_default(),
                ..Part::default()
            };
            if judged.role.is_ground() {
                let (track, caveat) = reading.motion(collider);
                // What is taller than it is wide is a door or a crusher, and nothing to ride on.
                let is_flat = shape::extent_of(&part.shapes)
                    .is_some_and(|(low, high)| high.1 - low.1 <= 1.5 * (high.0 - low.0));
                part.caveat = if track.is_some() && !is_flat {
                    Some(Cause::MayOpen)
                } else {
                    caveat.or(part.caveat)
                };
                part.track = track.filter(|_| is_flat);
            } else if judged.role == Role::Hazard && reading.motion(collider).0.is_some() {
                part.caveat = Some(Cause::MayBeHarmless);
            }
            self.objects.push(part);
        }
    }

    /// Starts and goals that are only a place, with no shape.
    fn add_markers(&mut self, reading: &Reading, colliders: &[Collider]) {
        use Meaning::{Actor, Checkpoint, Enemy, Goal, Hazard, Moving, Player, Start, Terrain};
        const MARKERS: [&str; 6] =
            ["Marker2D", "Position2D", "Node2D", "Area2D", "GameObject", "GMObject"];
        let scene = &reading.stage.scene;
        let shaped: FxHashSet<NodeId> =
            colliders.iter().flat_map(|collider| scene.ancestors(collider.node)).collect();
        for (id, node, place) in reading.stage.nodes() {
            let clue = &reading.clues[id.0];
            let is_a_folder =
                !clue.is_a_thing && (node.children.len() > 1 || node.name.ends_with('s'));
            // A platform's or an enemy's path has a start and an end too.
            let is_a_waypoint =
                || {
                    reading.chain(id).iter().take(3).any(|holder| {
                        holder.first(&[Moving, Terrain, Enemy, Actor, Hazard]).is_some()
                    })
                };
            // Markers are often only numbered, in a folder that says what they are.
            let folder = node.parent.map(|parent| &reading.clues[parent.0]).filter(|above| {
                !above.is_a_thing && clue.names.iter().all(|name| name.1.is_empty())
            });
            let by_folder = || folder?.first(&[Start, Checkpoint]);
            let Some((meaning, name)) = clue.first(&[Goal, Start, Checkpoint]).or_else(by_folder)
            else {
                if !shaped.contains(&id) && self.options.names_a_place(&node.name) {
                    self.objects.push(Part {
                        labels: reading.labels(id, Some(&node.name)),
                        shapes: vec![Shape::polygon([place.origin])],
                        known: Some((Role::Ignored, Reason::None)),
                        ..Part::default()
                    });
                }
                continue;
            };
            let is_for_player = meaning == Start && clue.says(Player) && !shaped.contains(&id);
            let role = match meaning {
                _ if is_a_folder
                    || !(MARKERS.contains(&node.object.class.as_str()) || is_for_player)
                    || is_a_waypoint() =>
                {
                    continue;
                }
                Start if clue.says(Player) => Role::Player,
                Start => Role::Start,
                Goal if !shaped.contains(&id)
                    && node.object.class != "Node2D"
                    && node.object.class != "GameObject" =>
                {
                    Role::Goal
                }
                Checkpoint if !shaped.contains(&id) => Role::Checkpoint,
                _ => continue,
            };
            let hero = if meaning == Start { self.hero } else { None };
            self.objects.push(Part {
                labels: reading.labels(id, Some(name)),
                shapes: vec![Shape::polygon([
                    hero.map_or(place.origin, |hero| hero.feet_at(place.origin))
                ])],
                known: Some((role, Reason::OwnName)),
                ..Part::default()
            });
        }
    }
}
