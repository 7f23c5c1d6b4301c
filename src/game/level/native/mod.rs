//! The levels that engines save: Godot's and Unity's scenes, and GameMaker's rooms.
//!
//! Each engine's `Reader` finds the colliders and tiles of a merged scene. The rest is the same for
//! all of them: finding the player, judging what each thing is for, and choosing the grid.

mod clues;
mod gather;
mod hero;
pub mod motion;
pub mod stage;
mod things;
pub mod touch;
mod waypoints;

use std::path::Path;

use super::drawing::{Drawing, Kind, Layer, Part, Reason, Role};
use super::limits::Allowance;
use super::meaning::Labels;
use super::shape::{Point, Shape, Transform, length};
use super::{Options, Problem, Scale};
use crate::base::text::significant;
use crate::game::project::{NodeId, Placed, Player, Project, is_script};
use gather::Gatherer;
use hero::Hero;
use stage::{Filter, Reader, Stage};
use touch::Touches;

/// The player as its own scene has it.
fn at_home(project: &Project, reader: &'static Reader, player: &Player) -> Option<Hero> {
    let Placed { scene, node } = player.placed.clone()?;
    let stage = Stage::new(project, scene, Transform::default(), reader);
    Hero::at(&stage, &(reader.colliders)(&stage), node)
}

pub fn body(project: &Project, reader: &'static Reader, player: &Player) -> Option<Point> {
    at_home(project, reader, player)?.size()
}

/// With the size of the player in it. The drawing's `tile` is the scene's own.
pub fn read(
    project: &Project,
    reader: &'static Reader,
    player: Option<&Player>,
    path: &Path,
    options: &Options,
    touches: Option<&Touches>,
    allowance: &mut Allowance,
) -> Result<(Drawing, Option<Point>), Problem> {
    let scene = project.scene(path).map_err(|error| error.to_string())?;
    let stage = Stage::new(project, scene, Transform::default(), reader);
    let mut colliders = (reader.colliders)(&stage);
    let players = Hero::nodes(&stage, &colliders, player);
    let here = players.first().and_then(|&node| Some((node, Hero::at(&stage, &colliders, node)?)));
    colliders
        .retain(|collider| stage.scene.ancestors(collider.node).all(|id| !players.contains(&id)));
    // A character that the user picked takes the place of the one that the level holds.
    let is_held = |&(node, _): &(NodeId, Hero)| {
        let own = player.and_then(Player::path).filter(|path| !is_script(path));
        options.player.is_none()
            || own.is_none_or(|own| {
                own == path || stage.scene[node].sources.first().is_some_and(|source| source == own)
            })
    };
    let held = here.filter(is_held).map(|(_, hero)| hero);
    let hero = held.or_else(|| at_home(project, reader, player?)).or(here.map(|(_, hero)| hero));
    let start = here.map(|(node, hero)| Part {
        labels: Labels::named([stage.scene[node].name.as_str()]),
        shapes: vec![Shape::polygon([hero.feet()])],
        known: Some((Role::Player, Reason::Property("player"))),
        ..Part::default()
    });
    let mut gatherer = Gatherer {
        reader,
        hero,
        // A mask of nothing is one that a script sets.
        filter: hero
            .map(|hero| hero.filter)
            .filter(|filter| filter.mask != 0)
            .unwrap_or(Filter::ALL),
        options,
        touches: touches.zip(player),
        allowance,
        clues: Default::default(),
        drawing: Drawing { grows: true, is_native: true, ..Drawing::default() },
        objects: Vec::from_iter(start),
        grids: Vec::new(),
    };
    gatherer.add(&stage, &colliders, 0)?;
    let Gatherer { mut drawing, mut objects, grids, .. } = gatherer;
    things::doubt_doorways(&mut objects);
    drawing.layers.push(Layer { parts: objects, ..Layer::new("", Kind::Objects) });
    drawing.anchor = hero.map_or((0.0, 0.0), |hero| hero.feet_at((0.0, 0.0)));
    drawing.overhang = hero.map_or(0.0, |hero| hero.overhang);
    if let Some((width, height)) = hero.and_then(|hero| hero.size()) {
        let (width, height) = (significant(width, 4), significant(height, 4));
        drawing
            .taken
            .push(format!("body: a box of {width} x {height} units, unless the tuning gives one"));
    }
    if hero.is_none() {
        drawing
            .skipped
            .push("collision layers, since no player was found; see --player".to_owned());
    }
    measure(&mut drawing, &grids, options.tile, reader.is_in_metres.then_some(1.0));
    Ok((drawing, hero.and_then(|hero| hero.size())))
}

/// Takes a drawing from the game's units to tiles, lined up with the grid that has most ground.
fn measure(drawing: &mut Drawing, grids: &[(usize, Transform)], scale: Scale, usual: Option<f64>) {
    let sized = grids.iter().filter(|(_, grid)| (1e-3..=1e4).contains(&length(grid.across)));
    let main = sized.rev().max_by_key(|(solid, _)| *solid).map(|&(_, grid)| grid);
    // Editors save a scale in single precision.
    let own = main.and_then(|grid| significant(length(grid.across), 6).parse().ok());
    drawing.tile = own.or(usual);
    let (tile, whose) = match (scale, drawing.tile) {
        (Scale::Fixed(tile), Some(own)) if tile != own => {
            (tile, format!("where its own tiles are {}", significant(own, 6)))
        }
        (_, Some(own)) => (
            own,
            if main.is_some() { "as in its tile map" } else { "since it has no tiles" }.to_owned(),
        ),
        (Scale::Fixed(tile) | Scale::Fallback(tile), None) => {
            (tile, "the tuning's, since it has no tiles".to_owned())
        }
    };
    drawing.taken.insert(0, format!("tile: {} units, {whose}", significant(tile, 6)));
    let (x, y) = main.map_or((0.0, 0.0), |grid| grid.origin);
    drawing.anchor = (x - drawing.anchor.0, y - drawing.anchor.1);
    let to_tiles = Transform::moved((-x, -y)).then(Transform::scaled((1.0 / tile, 1.0 / tile)));
    for layer in &mut drawing.layers {
        layer.placing = layer.placing.then(to_tiles);
    }
}
