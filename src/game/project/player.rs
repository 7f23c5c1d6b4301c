//! Finds the player: the thing that listens to the buttons and jumps.

use std::path::{Path, PathBuf};

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;

use super::error::ProjectError;
use super::files::{Files, extension, stem};
use super::locate::is_script;
use super::scene::{Node, NodeId, Placed, ROOT, Scene};
use super::store::Store;
use crate::game::words::has_word;

const PLAYER: &str = "player hero protagonist";
const MAYBE_PLAYER: &str = "character controller movement motor platformer";
const NOT_PLAYER: &str = "enemy enemies boss npc mob monster camera menu ui hud audio sound music \
    bullet projectile editor test spec demo example sample old backup unused map";

/// Texts that show what a script does, in lower case.
const LISTENS: &[&str] = &[
    "input.",
    "inputaction",
    "inputvalue",
    "is_action",
    "keyboard",
    "btn(",
    "btnp(",
    "cursors",
    "isdown",
    "keydown",
    "keypressed",
    "get_pressed",
    "k_space",
    "k_up",
    "iskey",
    "keycode",
    "input:",
    "just_pressed",
];
const RISES: &[&str] = &[
    "velocity", "vel.y", "vel_y", "vely", "y_vel", "yvel", "vy", ".dy", "vsp", "vspeed", "yspeed",
    "y_speed", "speedy", "speed_y", "speed.y", "motion.y", "addforce", "impulse", "change_y",
];
const FALLS: &[&str] = &["grav", "grv", "on_floor", "onfloor", "ground"];

/// A candidate this close to the best one's score is named as another player.
const CLOSE: i32 = 3;
/// What a script loses for being on no node, in a game that has a body called the player.
const UNATTACHED: i32 = 8;
/// Scripts whose scenes are looked for.
const MOST_CANDIDATES: usize = 12;

#[derive(Clone, Debug)]
pub struct Player {
    /// The script on the body, or else the one that looks most like a player's.
    pub script: Option<PathBuf>,
    /// That script, then the others in the player's scene.
    pub scripts: Vec<PathBuf>,
    /// `None` where the game has no scenes, or no scene uses the script.
    pub placed: Option<Placed>,
    /// What `--player` could name in its place.
    pub others: Vec<PathBuf>,
}

impl Player {
    /// The file that stands for it: its own scene, or else its script.
    pub fn path(&self) -> Option<&Path> {
        let own_scene =
            self.placed.as_ref().filter(|placed| placed.node == ROOT || self.script.is_none());
        own_scene.map(|placed| placed.scene.path.as_path()).or(self.script.as_deref())
    }

    /// The nodes of a scene that are this player.
    pub fn nodes_in<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = NodeId> + 'a {
        let own_scene = self
            .placed
            .as_ref()
            .filter(|placed| placed.node == ROOT)
            .map(|placed| &placed.scene.path);
        let is_player = move |&id: &NodeId| {
            own_scene.is_some_and(|path| scene[id].sources.contains(path))
                || scene[id].scripts().any(|script| Some(script) == self.script.as_deref())
                || self
                    .placed
                    .as_ref()
                    .is_some_and(|placed| placed.node == id && placed.scene.path == scene.path)
        };
        let mut bodies: Vec<NodeId> =
            scene.ids().filter(is_player).map(|id| body_of(scene, id)).collect();
        bodies.dedup();
        bodies.into_iter()
    }
}

fn is_called_player(name: &str) -> bool {
    PLAYER.split(' ').any(|word| name.eq_ignore_ascii_case(word))
}

fn name_score(name: &str) -> i32 {
    let signs = [(PLAYER, 4), (MAYBE_PLAYER, 1), (NOT_PLAYER, -6)];
    signs.iter().filter(|(list, _)| has_word(name, list)).map(|(_, score)| score).sum()
}

/// How much a script acts like a player's, whatever it is called.
fn behaviour_score(files: &Files, path: &Path) -> i32 {
    let Ok(source) = files.source(path) else { return 0 };
    let text = source.text.to_lowercase();
    // Tiled's tilesets share an extension with TypeScript.
    if text.starts_with("<?xml") {
        return -100;
    }
    let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    let (listens, rises, jumps) = (has(LISTENS), has(RISES), has(&["jump"]));
    let signs = [
        (rises, 2),
        (jumps, 1),
        (rises && jumps, 2),
        (rises && listens, 4),
        (rises && has(FALLS), 1),
    ];
    signs.iter().filter(|(holds, _)| *holds).map(|(_, score)| score).sum()
}

fn script_score(files: &Files, path: &Path) -> i32 {
    let folder = files.shown(path.parent().unwrap_or(path));
    let by_place = name_score(&stem(path)) + name_score(&folder) / 2
        - 6 * i32::from(files.is_third_party(path));
    behaviour_score(files, path) + by_place
}

fn is_body(node: &Node) -> bool {
    let bodies = ["CharacterBody2D", "KinematicBody2D", "RigidBody2D", "Rigidbody2D", "GMObject"];
    node.objects().any(|object| bodies.contains(&object.class.as_str()))
}

/// The body that a node moves: itself, or the nearest one above it.
fn body_of(scene: &Scene, id: NodeId) -> NodeId {
    scene.ancestors(id).find(|&id| is_body(&scene[id])).unwrap_or(id)
}

struct Candidate {
    score: i32,
    player: Player,
}

struct Search<'a> {
    store: &'a Store,
    scores: FxHashMap<&'a Path, i32>,
}

/// `choice` is a scene, a prefab, an object or a script.
pub fn find(store: &Store, choice: Option<&Path>) -> Result<Player, ProjectError> {
    let files = &store.files;
    let all: Vec<&Path> =
        files.paths.iter().map(PathBuf::as_path).filter(|path| is_script(path)).collect();
    let search = Search {
        store,
        scores: all.par_iter().map(|&path| (path, script_score(files, path))).collect(),
    };
    let mut candidates = match choice {
        Some(script) if is_script(script) => search.around(&[script], true),
        Some(scene) => {
            let scene = store.scene(scene)?;
            let scripted =
                scene.ids().filter(|&id| id == ROOT || scene[id].scripts().next().is_some());
            scripted
                .map(|id| search.at(Placed { node: body_of(&scene, id), scene: scene.clone() }))
                .collect()
        }
        None => {
            let mut likely: Vec<&Path> =
                all.iter().copied().filter(|path| search.score(path) > 0).collect();
            likely.sort_by_key(|path| -search.score(path));
            // The states of a machine may all look more like a player than the script that runs them.
            let others = likely.split_off(MOST_CANDIDATES.min(likely.len()));
            likely.extend(others.into_iter().filter(|path| is_called_player(&stem(path))));
            // A folder's only script needs no evidence.
            search.around(if all.len() == 1 { &all } else { &likely }, false)
        }
    };
    candidates.sort_by_key(|candidate| -candidate.score);
    let mut candidates = candidates.into_iter();
    let best = candidates
        .next()
        .ok_or_else(|| ProjectError::NoPlayer(crate::base::disk::shown(&files.root)))?;
    let mut player = best.player;
    for other in candidates.filter(|other| choice.is_none() && other.score + CLOSE >= best.score) {
        let path = other.player.path().filter(|&path| {
            Some(path) != player.path()
                && !player.scripts.iter().chain(&player.others).any(|script| script == path)
        });
        player.others.extend(path.map(Path::to_owned));
    }
    Ok(player)
}

impl Search<'_> {
    fn score(&self, script: &Path) -> i32 {
        self.scores.get(script).copied().unwrap_or_default()
    }

    /// The bodies that these scripts are attached to, and the scripts that are attached to none.
    fn around(&self, scripts: &[&Path], are_chosen: bool) -> Vec<Candidate> {
        let mut found = Vec::new();
        let holders = self.holders(scripts);
        let scenes: Vec<_> =
            holders.par_iter().filter_map(|path| self.store.scene(path).ok()).collect();
        for scene in &scenes {
            let attached =
                |&id: &NodeId| scene[id].scripts().any(|script| scripts.contains(&script));
            let mut bodies: Vec<NodeId> =
                scene.ids().filter(attached).map(|id| body_of(scene, id)).collect();
            bodies.dedup();
            // An instance with a script of its own file is judged in that file.
            let is_judged_elsewhere = |&id: &NodeId| {
                id != ROOT
                    && scene[id].sources.iter().any(|source| holders.contains(&source.as_path()))
            };
            bodies.retain(|id| !is_judged_elsewhere(id));
            found.extend(
                bodies.into_iter().map(|node| self.at(Placed { scene: scene.clone(), node })),
            );
        }
        if found.len() > 1 {
            self.favour_used(&mut found);
        }
        let has_body =
            found.iter().filter_map(|other| other.player.placed.as_ref()).any(|placed| {
                let node = &placed.scene[placed.node];
                is_body(node) && is_called_player(&node.name)
            });
        for &script in scripts {
            if !found
                .iter()
                .any(|candidate| candidate.player.scripts.iter().any(|own| own == script))
            {
                let script = script.to_owned();
                let player = Player {
                    script: Some(script.clone()),
                    scripts: vec![script.clone()],
                    placed: None,
                    others: Vec::new(),
                };
                let score = self.score(&script) - if has_body { UNATTACHED } else { 0 };
                found.push(Candidate { score, player });
            }
        }
        // A script that was named stays the player's, unless it is only a part of it.
        for Candidate { player, .. } in found.iter_mut().filter(|_| are_chosen) {
            let on_body = player
                .placed
                .iter()
                .flat_map(|placed| placed.scene[placed.node].scripts())
                .any(|script| script == scripts[0]);
            if on_body {
                player.scripts.sort_by_key(|script| script != scripts[0]);
                player.script = Some(scripts[0].to_owned());
            }
        }
        found
    }

    fn scene_files(&self) -> impl Iterator<Item = &Path> {
        self.store.files.with_extension(&["tscn", "prefab", "unity", "yy"])
    }

    /// The scene files that name one of these scripts. Their text is searched, which is quick.
    fn holders(&self, scripts: &[&Path]) -> Vec<&Path> {
        let names: Vec<String> = scripts.iter().flat_map(|script| self.names_of(script)).collect();
        let holds = |scene: &&Path| match extension(scene).as_str() {
            "yy" => scripts.iter().any(|script| script.parent() == scene.parent()),
            _ => self.mentions(scene, &names),
        };
        self.scene_files().filter(holds).collect()
    }

    fn mentions(&self, scene: &Path, names: &[String]) -> bool {
        self.store
            .files
            .source(scene)
            .is_ok_and(|source| names.iter().any(|name| source.text.contains(name)))
    }

    /// What scene files call a file: the end of its path, and its uid or GUID.
    fn names_of(&self, path: &Path) -> Vec<String> {
        let name = format!("/{}\"", path.file_name().unwrap_or_default().to_string_lossy());
        let id = self.store.files.id_of(path).filter(|id| !id.is_empty());
        [name].into_iter().chain(id).collect()
    }

    /// A player that other scenes hold beats one that is left over.
    fn favour_used(&self, candidates: &mut [Candidate]) {
        let best = candidates.iter().map(|candidate| candidate.score).max().unwrap_or_default();
        for candidate in candidates.iter_mut().filter(|other| other.score + 2 * CLOSE >= best) {
            let Some(Placed { scene, node }) = &candidate.player.placed else { continue };
            let names = self.names_of(&scene.path);
            let users = self
                .scene_files()
                .filter(|path| *path != scene.path && self.mentions(path, &names));
            let uses = if *node == ROOT { users.take(2).count() } else { 1 };
            candidate.score += [0, 2, 3][uses];
        }
    }

    fn at(&self, placed: Placed) -> Candidate {
        let (scene, body) = (&placed.scene, &placed.scene[placed.node]);
        // A level's root is not the player for holding one.
        let is_whole = is_body(body)
            || body
                .children
                .iter()
                .all(|&child| scene.subtree(child).all(|id| !is_body(&scene[id])));
        let parts = scene.subtree(placed.node).take(if is_whole { usize::MAX } else { 1 });
        let mut scripts: Vec<&Path> = Vec::new();
        for script in parts.flat_map(|id| scene[id].scripts()) {
            if !scripts.contains(&script) {
                scripts.push(script);
            }
        }
        let best = scripts.iter().map(|script| self.score(script)).max().unwrap_or_default();
        scripts
            .sort_by_key(|&script| (!body.scripts().any(|own| own == script), -self.score(script)));
        let names = body.groups.iter().chain([&body.name]).map(|name| name_score(name));
        let score = best + 3 * i32::from(is_body(body)) + names.max().unwrap_or_default();
        let scripts: Vec<PathBuf> = scripts.into_iter().map(Path::to_owned).collect();
        let player = Player {
            script: scripts.first().cloned(),
            scripts,
            placed: Some(placed.clone()),
            others: Vec::new(),
        };
        Candidate { score, player }
    }
}
