//! What a scene's names, groups and scripts say about each of its nodes.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::stage::Stage;
use crate::game::level::meaning::{Meaning, is_pickup};
use crate::game::project::{NodeId, Project, ROOT, stem};

/// What a script does, by texts in it, in lower case and without spaces.
const DEEDS: [(Meaning, &str); 7] = [
    (Meaning::Player, "input. is_action isaction"),
    (Meaning::Enemy, "is_on_floor isonfloor is_on_wall isonwall"),
    (
        Meaning::Hazard,
        "reload_current_scene reloadcurrentscene room_restart game_restart getactivescene().name) \
         getactivescene().buildindex) .die( .kill( killplayer kill_player take_damage takedamage \
         dealdamage deal_damage .respawn",
    ),
    (
        Meaning::Goal,
        "change_scene changescene loadscene room_goto next_level nextlevel endlevel end_level \
         transition_scene change_level changelevel load_level loadlevel next_scene nextscene",
    ),
    (Meaning::Spring, "velocity.y=- .bounce( .addforce("),
    (
        Meaning::Door,
        "queue_free destroy( setactive(false disabled\",true disabled=true enabled=false",
    ),
    (
        Meaning::Moving,
        "position= position+= position.x position.y \"position moveposition movetowards translate( \
         move_and_ progress offset+= velocity= x+= y+= hsp vsp",
    ),
];

/// What is said of one node.
#[derive(Default)]
pub struct Clue {
    /// Its own name and then its groups, scenes and scripts, each with all that it means.
    pub names: Vec<(String, Rc<[Meaning]>)>,
    /// What its scripts do.
    pub deeds: Vec<Meaning>,
    pub has_script: bool,
    /// It has a script or a scene of its own, unlike a folder or a part.
    pub is_a_thing: bool,
}

impl Clue {
    pub fn says(&self, meaning: Meaning) -> bool {
        self.names.iter().any(|(_, all)| all.contains(&meaning))
    }

    /// The first of its names that is a pick-up's.
    pub fn pickup(&self) -> Option<&str> {
        self.names.iter().map(|(name, _)| name.as_str()).find(|name| is_pickup(name))
    }

    /// The first of these meanings that one of its names has, with that name.
    pub fn first(&self, wanted: &[Meaning]) -> Option<(Meaning, &str)> {
        self.names.iter().find_map(|(name, all)| {
            Some((*all.iter().find(|meaning| wanted.contains(meaning))?, name.as_str()))
        })
    }
}

/// Levels repeat a few names and scripts thousands of times.
#[derive(Default)]
pub struct Clues {
    meanings: FxHashMap<String, Rc<[Meaning]>>,
    deeds: FxHashMap<PathBuf, Vec<Meaning>>,
}

impl Clues {
    /// By node. A level's own root says nothing about what is in it.
    pub fn of_scene(&mut self, stage: &Stage, is_level: bool) -> Vec<Clue> {
        let scene = &stage.scene;
        let mut clues: Vec<Clue> = scene.ids().map(|id| self.of_node(stage, id)).collect();
        if is_level {
            clues[ROOT.0] = Clue::default();
        } else {
            clues[ROOT.0].names.push(self.meant(&stem(&scene.path)));
            clues[ROOT.0].is_a_thing = true;
        }
        // A signal that is wired in the editor runs a method of some other node's script.
        for wire in scene.connections.iter().filter(|wire| wire.signal == "body_entered") {
            let script =
                scene[wire.to].scripts().next().and_then(|file| stage.project.source(file).ok());
            let method = script
                .as_ref()
                .and_then(|source| source.text.split_once(&format!("func {}(", wire.method)));
            let body = method.and_then(|(_, rest)| rest.split("\nfunc ").next());
            clues[wire.from.0].deeds.extend(body.map(deeds).unwrap_or_default());
        }
        clues
    }

    fn of_node(&mut self, stage: &Stage, id: NodeId) -> Clue {
        let node = &stage.scene[id];
        let is_gamemakers = node.object.class == "GMObject";
        let scripts: Vec<&Path> = node.scripts().collect();
        let files = node.sources.iter().map(PathBuf::as_path);
        // GameMaker calls its scripts after their events.
        let files = files.chain(scripts.iter().copied().filter(|_| !is_gamemakers));
        // Godot calls a copy `Spikes2`, and Unity `Spikes (2)`.
        let bare = node.name.trim_end_matches(|c: char| c.is_ascii_digit() || " ()_-".contains(c));
        let bare = if bare.contains('(') { &node.name } else { bare };
        // A node that is still called after its class has no name.
        let is_unnamed = !node.object.class.is_empty() && node.name.starts_with(&node.object.class);
        let own = [bare, &node.name].into_iter().filter(|_| !is_unnamed).map(str::to_owned);
        let mut names: Vec<String> =
            own.chain(node.groups.iter().cloned()).chain(files.map(stem)).collect();
        let folders = node.sources.iter().filter_map(|path| Some(stem(path.parent()?)));
        names.extend(folders.filter(|folder| folder.eq_ignore_ascii_case("enemies")));
        names.retain(|name| !name.is_empty());
        names.dedup();
        Clue {
            names: names.iter().map(|name| self.meant(name)).collect(),
            deeds: scripts.iter().flat_map(|script| self.deeds(stage.project, script)).collect(),
            has_script: !scripts.is_empty(),
            is_a_thing: !scripts.is_empty() || !node.sources.is_empty(),
        }
    }

    pub fn meant(&mut self, name: &str) -> (String, Rc<[Meaning]>) {
        let known = self.meanings.entry(name.to_owned());
        (name.to_owned(), known.or_insert_with(|| Meaning::all(name).collect()).clone())
    }

    fn deeds(&mut self, project: &Project, script: &Path) -> Vec<Meaning> {
        let read = || project.source(script).map(|source| deeds(&source.text)).unwrap_or_default();
        self.deeds.entry(script.to_owned()).or_insert_with(read).clone()
    }
}

pub fn deeds(script: &str) -> Vec<Meaning> {
    let lines = script
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with('#') && !line.starts_with("//"));
    let code = lines.flat_map(str::split_whitespace).collect::<String>().to_lowercase();
    let code = code.replace("tween.kill(", "");
    let done = DEEDS.iter().filter(|(_, signs)| signs.split(' ').any(|sign| code.contains(sign)));
    done.map(|&(meaning, _)| meaning).collect()
}
