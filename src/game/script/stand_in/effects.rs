//! Has the player touch a thing from a level, and holds what follows against the same time untouched.

use std::sync::Arc;

use super::advance;
use crate::game::level::{Effect, Touch};
use crate::game::project::{Placed, ROOT, Scene};
use crate::game::script::name::{Name, name};
use crate::game::script::run::{Form, Id, Machine, Value};
use crate::game::words::has_word;

/// Frames in which a body comes to rest on its floor, and in which a throw shows.
const SETTLING: usize = 10;
const FIRST_FRAMES: usize = 3;
/// A death or an exit often waits for a timer. So many frames of this many seconds outlast most.
const LONG_FRAMES: (usize, f64) = (14, 0.25);

const HEALTH: &str = "health hp life lives heart hitpoints";
const HARM: &str = "dead death die died dying hurt damage kill killed hit gameover over lose lost";
const MOVES: &str = "jump dash wall speed gravity fly climb";

/// `game` is at its first frame. Each thing is the node that notices a touch.
pub fn effects(mut game: Machine, things: &[Placed]) -> Vec<Touch> {
    // A singleton is built when it is first named, and must be there before it can be seen to change.
    let host = game.host;
    for (singleton, _) in &game.program.project.settings.autoloads {
        host.get(&mut game, Value::Nil, Name::new(singleton));
    }
    for _ in 0..SETTLING {
        advance(&mut game, &[]);
    }
    things.iter().map(|thing| effect(&game, thing).unwrap_or_default()).collect()
}

/// The thing with the nodes above it and those that it is wired to, since their scripts may
/// listen for it. Of the rest of the level, only its own parts are kept.
fn with_listeners(Placed { scene, node }: &Placed) -> Placed {
    let above: Vec<_> = scene.ancestors(*node).collect();
    let is_whole = |id| id != ROOT && !scene[id].sources.is_empty();
    let whole = above.iter().copied().take(3).find(|&id| is_whole(id)).unwrap_or(*node);
    let mut kept: Vec<_> = scene.subtree(whole).chain(above.clone()).collect();
    for wire in scene.connections.iter().filter(|wire| wire.from == *node) {
        kept.extend(scene.ancestors(wire.to));
    }
    let mut pruned = Scene::clone(scene);
    for &id in &kept {
        pruned.nodes[id.0].children.retain(|child| kept.contains(child));
    }
    Placed { scene: Arc::new(pruned), node: ROOT }
}

fn effect(game: &Machine, thing: &Placed) -> Option<Touch> {
    let (mut left, host, body) = (game.clone(), game.host, game.stage.body?);
    let node = &thing.scene[thing.node];
    let has_signals = node.components.is_empty();
    let spawned = if has_signals { with_listeners(thing) } else { thing.clone() };
    let player = host.spawn(&mut left, &spawned)?;
    let mut parts = left.stage.live.clone();
    parts.retain(|id| !game.stage.live.contains(id));
    left.stage.heard = Some(Vec::new());
    let mut touched = left.clone();
    if has_signals {
        let is_sensor = |id: &&Id| {
            left.field(**id, name!("name")).name() == Some(Name::new(&node.name))
                && left.kind((**id).into()) == node.object.class
        };
        touched.emit_named(*parts.iter().find(is_sensor)?, name!("body_entered"), &[player]);
    } else {
        for &part in &parts {
            touched.send(part, name!("OnTriggerEnter2D"), &[player]);
        }
    }
    let shift = |touched: &Machine, left: &Machine| {
        let [own, other] = [touched, left].map(|machine| machine.pair_in(body, name!("position")));
        [0, 1].map(|axis| own[axis].value - other[axis].value)
    };
    let is_moved = shift(&touched, &left) != [0.0; 2];
    let mut seen = Seen::default();
    play([&mut touched, &mut left], FIRST_FRAMES);
    let [across, along] = shift(&touched, &left);
    let is_thrown = across == 0.0 && along * super::body::up(game, body) > 0.0;
    seen.note_variables(game, &touched, &left);
    for machine in [&mut touched, &mut left] {
        machine.stage.frame_length = LONG_FRAMES.1.into();
        machine.stage.tick_length = LONG_FRAMES.1.into();
    }
    play([&mut touched, &mut left], LONG_FRAMES.0);
    seen.note_variables(game, &touched, &left);
    seen.note_calls(&touched, &left, body);
    let effect = match () {
        () if seen.hurts => Some(Effect::Hurts),
        () if seen.leaves => Some(Effect::Leaves),
        () if seen.speaks_of_harm => None,
        () if is_moved => Some(Effect::Teleports),
        () if is_thrown => Some(Effect::Throws),
        () => (seen.vanishes && !seen.touch.raises.is_empty()).then_some(Effect::IsCollected),
    };
    Some(Touch { effect, ..seen.touch })
}

fn play(both: [&mut Machine; 2], frames: usize) {
    for machine in both {
        for _ in 0..frames {
            advance(machine, &[]);
        }
    }
}

#[derive(Default)]
struct Seen {
    touch: Touch,
    hurts: bool,
    leaves: bool,
    vanishes: bool,
    /// It calls something that is not known, and is named after harm.
    speaks_of_harm: bool,
}

impl Seen {
    /// Those that were there before the thing was.
    fn note_variables(&mut self, game: &Machine, touched: &Machine, left: &Machine) {
        for (id, name, _) in game.all_fields() {
            if matches!(game.object(id).form, Form::Scope { .. }) || name.text().starts_with('<') {
                continue;
            }
            let (is_flag, rise) = match (touched.field(id, name), left.field(id, name)) {
                (Value::Bool(own), Value::Bool(other)) => (true, f64::from(own) - f64::from(other)),
                (Value::Number(own), Value::Number(other)) => (false, own.value - other.value),
                _ => continue,
            };
            let says = |words| has_word(name.text(), words);
            let is_raised = rise > 0.0;
            if is_flag && is_raised && says(HARM) || !is_flag && rise < 0.0 && says(HEALTH) {
                self.hurts = true;
            } else if is_raised && !self.touch.raises.iter().any(|known| known == name.text()) {
                self.touch.raises.push(name.text().to_owned());
                self.touch.may_give_a_move |= is_flag || says(MOVES);
            }
        }
    }

    fn note_calls(&mut self, touched: &Machine, left: &Machine, body: Id) {
        let anyway = left.stage.heard.as_deref().unwrap_or_default();
        for call in touched.stage.heard.iter().flatten().filter(|call| !anyway.contains(call)) {
            let (on, path, first) = *call;
            // A deferred call names its method in a text.
            let first = first.map_or("", |text| text.text());
            let spelled = format!("{path} {first}").to_lowercase().replace('_', "");
            let says = |signs: &[&str]| signs.iter().any(|sign| spelled.contains(sign));
            let is_harmful = has_word(first, HARM) || has_word(path.last(), HARM);
            let loads = says(&["changescene"]) || says(&["loadscene"]) && !first.is_empty();
            let removes = says(&["queuefree", "destroy", "setactive"]);
            self.hurts |= says(&["reloadcurrentscene"]) || loads && is_harmful;
            self.hurts |= removes && on == Some(body);
            self.leaves |= loads;
            self.vanishes |= removes;
            self.speaks_of_harm |= is_harmful;
        }
    }
}
