//! Finds the files that are levels, as against their parts, menus and palettes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashSet;

use super::files::{extension, stem};
use super::scene::{Node, ROOT, Scene};
use super::settings::Settings;
use super::store::Store;
use crate::game::words::{has_word, words};

const LEVEL: &str = "level lvl stage room world map zone area chapter";
const NOT_LEVEL: &str = "menu mainmenu title credit splash select selection palette tileset template \
    background cutscene gameover option setting ui hud";

/// A scene with no tiles needs this many static shapes to be more than a prop.
const FEWEST_SHAPES: usize = 3;

pub fn find(store: &Store, settings: &Settings) -> Vec<PathBuf> {
    let files = &store.files;
    let own = |ends| files.with_extension(ends).filter(|path| is_own(store, settings, path));
    let says = |path: &Path, signs: &[&str]| {
        files.source(path).is_ok_and(|source| signs.iter().all(|sign| source.text.contains(sign)))
    };
    let maps: Vec<&Path> = own(&["tmx", "tmj", "ldtk", "json", "p8", "txt"])
        .filter(|path| match extension(path).as_str() {
            "json" => says(path, &["\"tilewidth\"", "\"layers\"", "\"orientation\""]),
            "p8" => says(path, &["\n__map__"]),
            "txt" => files.source(path).is_ok_and(|source| is_a_text_map(&source.text)),
            _ => true,
        })
        .collect();
    // An export lies beside the map that it was made from, or shares its name.
    let sources: FxHashSet<String> =
        maps.iter().filter(|map| extension(map) == "tmx").map(|map| stem(map)).collect();
    let maps =
        maps.into_iter().filter(|map| extension(map) == "tmx" || !sources.contains(&stem(map)));

    let is_listed = |path: &&Path| match extension(path).as_str() {
        "yy" if settings.scenes.is_empty() => files.shown(path).starts_with("rooms/"),
        "yy" => settings.scenes.iter().any(|listed| listed == path),
        "unity" => {
            settings.scenes.iter().any(|listed| listed == path)
                || settings.scenes.len() < 2
                || has_word(&stem(path), LEVEL)
        }
        _ => true,
    };
    let scenes: Vec<&Path> = own(&["tscn", "scn", "unity", "yy"]).filter(is_listed).collect();
    let mut levels: Vec<PathBuf> =
        among(store, &scenes).into_iter().chain(maps).map(Path::to_owned).collect();
    let in_order = |path: &PathBuf| {
        let listed = settings.scenes.iter().position(|other| other == path).unwrap_or(usize::MAX);
        let padded = words(&files.shown(path)).into_iter().map(|word| match word.parse::<u64>() {
            Ok(number) => format!("{number:020}"),
            Err(_) => word,
        });
        (listed, padded.collect::<Vec<_>>())
    };
    levels.sort_by_cached_key(in_order);
    levels
}

/// Whether a map or a scene is the game's, and not an example that came with other people's code.
fn is_own(store: &Store, settings: &Settings, path: &Path) -> bool {
    let files = &store.files;
    let is_listed = settings.scenes.iter().chain(&settings.entry).any(|listed| listed == path);
    if !files.is_third_party(path) || is_listed {
        return true;
    }
    let shown = files.shown(path);
    let is_among_levels = path.ancestors().skip(1).any(|folder| {
        folder.starts_with(&files.root)
            && has_word(&files.shown(folder), LEVEL)
            && !files.is_third_party(&folder.join("level"))
    });
    // Godot keeps other people's work in `addons`. A scene for trying the player out is a level too.
    let is_godots = matches!(extension(path).as_str(), "tscn" | "scn");
    is_among_levels || (is_godots || has_word(&shown, "test")) && !has_word(&shown, "addon")
}

/// It has ground and a start, and only the characters that a text map may have.
fn is_a_text_map(text: &str) -> bool {
    text.contains('#')
        && text.contains('S')
        && text.chars().all(|sign| "#.-/\\^SGC=~|*EHW \r\n".contains(sign))
}

fn among<'a>(store: &Store, paths: &[&'a Path]) -> Vec<&'a Path> {
    let read: Vec<(&Path, Option<Arc<Scene>>)> =
        paths.par_iter().map(|&path| (path, store.scene(path).ok())).collect();
    let is_named = |path: &Path| has_word(&store.files.shown(path), LEVEL);
    let is_level = |(path, scene): &(&Path, Option<Arc<Scene>>)| {
        let is_other = has_word(&stem(path), NOT_LEVEL)
            || stem(path).eq_ignore_ascii_case("tiles")
            || !has_word(&stem(path), LEVEL)
                && path.parent().is_some_and(|folder| {
                    folder != store.files.root && has_word(&stem(folder), "ui menu tileset")
                });
        // One that cannot be read is listed if its name fits, so that the user hears why.
        !is_other
            && scene
                .as_ref()
                .map_or(is_named(path), |scene| has_terrain(scene, has_word(&stem(path), LEVEL)))
    };
    let likely: Vec<_> = read.into_iter().filter(is_level).collect();
    let mut parts: FxHashSet<&Path> = FxHashSet::default();
    for scene in likely.iter().filter_map(|(_, scene)| scene.as_ref()) {
        parts.extend(scene.nodes.iter().flat_map(|node| &node.sources).map(PathBuf::as_path));
    }
    likely.iter().map(|(path, _)| *path).filter(|path| !parts.contains(path)).collect()
}

fn has_terrain(scene: &Scene, is_named: bool) -> bool {
    let has_tiles = |node: &Node| {
        let is_cells = |key: &str| key.ends_with("tile_data") || key == "tile_map_data";
        node.object.fields.iter().any(|(key, _)| is_cells(key))
            || node.component("TilemapCollider2D").is_some()
    };
    let is_static_shape = |node: &&Node| {
        let is_on_static =
            node.parent.is_some_and(|parent| scene[parent].object.class == "StaticBody2D");
        is_on_static && node.object.class.starts_with("Collision")
            || node.components.iter().any(|component| {
                component.class.ends_with("Collider2D")
                    && component.fields.flag("m_IsTrigger") != Some(true)
            })
            || node.object.class == "GMObject"
    };
    let is_a_thing = ["Body2D", "Area2D"].iter().any(|end| scene[ROOT].object.class.ends_with(end));
    let fewest = if is_named { 1 } else { FEWEST_SHAPES };
    let holds_actor = || {
        scene
            .nodes
            .iter()
            .any(|node| matches!(node.object.class.as_str(), "CharacterBody2D" | "KinematicBody2D"))
    };
    let shapes = scene.nodes.iter().filter(is_static_shape).count();
    (is_named || !is_a_thing)
        && (scene.nodes.iter().any(has_tiles) || shapes >= fewest || shapes > 0 && holds_actor())
}
