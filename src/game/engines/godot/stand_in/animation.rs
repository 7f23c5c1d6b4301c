//! Godot's animations and tweens, as far as scripts can tell: when they end, what they call, and
//! which variables they set.

use super::signals::closed;
use super::tree::{find, is_animated, is_old};
use crate::game::project::{self, Fields, Saved};
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Leaf, Number, here, move_to};
use crate::game::script::run::{Args, Id, Machine, Value};
use crate::game::script::stand_in::body::{self, Axes};
use crate::game::script::stand_in::saved;

/// How long an animation that is not in the files is taken to last, in seconds.
const UNKNOWN_LENGTH: f64 = 0.25;
/// Words for those of them that are taken to loop.
const LOOPING: &str = "idle run walk fall jump rise air move default";
/// Sums of frame lengths are this far from exact.
const CLOCK_SLACK: f64 = 1e-6;

fn is_sprite(machine: &Machine, id: Id) -> bool {
    machine.kind(id.into()) != "AnimationPlayer"
}

/// The property through which a script sees which animation plays, and may change it.
fn current(machine: &Machine, id: Id) -> Name {
    if is_sprite(machine, id) { name!("animation") } else { name!("currentanimation") }
}

struct Clip {
    /// In seconds.
    length: f64,
    loops: bool,
    frames: usize,
    /// An animation player's tracks.
    tracks: Fields,
}

fn find_clip(machine: &Machine, id: Id, wanted: &str) -> Option<Clip> {
    let (_, node) = machine.stage.saved.iter().find(|(own, _)| *own == id)?;
    let read = |value: &project::Value| machine.program.project.resource(value);
    if is_sprite(machine, id) {
        let frames = read(node.value("sprite_frames").or(node.value("frames"))?)?;
        let clip =
            frames.fields.maps("animations").find(|clip| clip.text("name") == Some(wanted))?;
        let duration = |frame: &Saved| {
            frame.value.fields().and_then(|own| own.number("duration")).unwrap_or(1.0)
        };
        return Some(Clip {
            length: clip.list("frames").iter().map(duration).sum::<f64>() / clip.number("speed")?,
            loops: clip.flag("loop")?,
            frames: clip.list("frames").len(),
            tracks: Fields::default(),
        });
    }
    let in_library = || {
        let (library, name) = wanted.split_once('/').unwrap_or(("", wanted));
        let listed = node.map("libraries").and_then(|all| all.value(library));
        let library = read(node.value(&format!("libraries/{library}")).or(listed)?)?;
        read(library.fields.map("_data")?.value(name)?)
    };
    let tracks = node.value(&format!("anims/{wanted}")).and_then(read).or_else(in_library)?;
    let tracks = tracks.fields.clone();
    Some(Clip {
        length: tracks.number("length").unwrap_or(1.0),
        loops: tracks.flag("loop_mode").or(tracks.flag("loop")) == Some(true),
        frames: 0,
        tracks,
    })
}

/// Whether a tween or a track that changes this would move the body.
fn moves_body(machine: &Machine, target: Id, property: Name) -> bool {
    machine.stage.body == Some(target)
        && ["position", "velocity", "translation"].iter().any(|end| property.plain().ends_with(end))
        && machine.declared(target, property, |_| Some(())).is_none()
}

/// A value that is passed through on the way, so that it is known only roughly at any time.
fn roughly(value: Value, about: Name) -> Value {
    let guess = |number: Number| Number::leaf(Leaf::Guess(about), number.value);
    match value {
        Value::Number(number) => guess(number).into(),
        Value::Vector(pair) => pair.map(guess).into(),
        other => other,
    }
}

/// Adds the times of a track's keys, each followed by a function that does what the key does.
fn add_cues(machine: &mut Machine, root: Id, tracks: &Fields, track: &str, cues: &mut Vec<Value>) {
    let own = |key: &str| tracks.get(&format!("{track}/{key}"));
    let (Some(path), Some(keys)) = (own("path"), own("keys").and_then(|keys| keys.value.fields()))
    else {
        return;
    };
    let mut parts = path.value.text().unwrap_or_default().split(':');
    let Some(target) = find(machine, root, parts.next().unwrap_or_default()).id() else { return };
    let property = parts.next().map(Name::new);
    if own("enabled").is_some_and(|enabled| enabled.value.flag() == Some(false)) {
        return;
    }
    if let Some(property) = property {
        if moves_body(machine, target, property) {
            let place = here();
            move_to(machine.program.place_of(&path.origin));
            body::unmodelled(machine, target, property, Axes::Both);
            move_to(place);
        }
        if parts.next().is_some() || machine.declared(target, property, |_| Some(())).is_none() {
            return;
        }
    }
    let times = keys.value("times").map(project::Value::numbers).unwrap_or_default();
    let is_blended = keys.number("update") == Some(0.0) && times.len() > 1;
    for (&time, key) in times.iter().zip(keys.list("values")) {
        let converted = |machine: &mut Machine, saved: &Saved| {
            saved::convert(machine, property.unwrap_or_default(), saved, &|_, _| None)
        };
        let (method, args) = match (property, key.value.fields()) {
            (Some(property), _) => {
                let value = converted(machine, key);
                let value = if is_blended { roughly(value, property) } else { value };
                (name!("set"), vec![Value::Text(property), value])
            }
            (None, Some(call)) => {
                let args = call.list("args").iter().map(|arg| converted(machine, arg)).collect();
                (Name::new(call.text("method").unwrap_or_default()), args)
            }
            (None, None) => continue,
        };
        let function = machine.method(target.into(), method);
        cues.extend([time.into(), closed(machine, function, &args)]);
    }
}

fn cues_of(machine: &mut Machine, player: Id, tracks: &Fields) -> Vec<Value> {
    let root = machine.field(player, name!("rootnode")).name().map_or("..", Name::text);
    let mut cues = Vec::new();
    if let Some(root) = find(machine, player, root).id() {
        for track in tracks.iter().filter_map(|(key, _)| key.strip_suffix("/type")) {
            add_cues(machine, root, tracks, track, &mut cues);
        }
    }
    cues
}

/// Goes to the start of an animation.
fn load(machine: &mut Machine, id: Id, animation: Name) {
    let clip = find_clip(machine, id, animation.text()).unwrap_or_else(|| Clip {
        length: UNKNOWN_LENGTH,
        loops: animation.words().has(LOOPING),
        frames: 0,
        tracks: Fields::default(),
    });
    let cues = cues_of(machine, id, &clip.tracks);
    let cues = if cues.is_empty() { Value::Nil } else { machine.list(cues) };
    machine.put(id, name!("<cues>"), cues);
    machine.put(id, name!("<length>"), clip.length);
    machine.put(id, name!("<loops>"), clip.loops);
    machine.put(id, name!("<frames>"), clip.frames as f64);
    machine.put(id, name!("<time>"), 0.0);
    for key in [name!("<clip>"), name!("assignedanimation"), current(machine, id)] {
        machine.put(id, key, Value::Text(animation));
    }
}

fn play(machine: &mut Machine, id: Id, animation: Value) {
    let loaded = machine.field(id, name!("<clip>")).name();
    let chosen = machine.field(id, current(machine, id)).name().or(loaded);
    let animation = animation.name().or(chosen).unwrap_or(name!("default"));
    let is_playing = machine.field(id, name!("playing")).is_true();
    if loaded != Some(animation) || !is_playing {
        load(machine, id, animation);
    }
    machine.put(id, name!("playing"), true);
}

/// Called as the node is ready.
fn start(machine: &mut Machine, id: Id) {
    let first = if is_sprite(machine, id) { "default" } else { "" };
    let key = current(machine, id);
    machine.put(id, key, machine.field(id, key).or(Value::text(first)));
    let autoplay = machine.field(id, name!("autoplay"));
    if autoplay.name().is_some_and(|animation| !animation.text().is_empty()) {
        play(machine, id, autoplay);
    }
}

/// Which clips a tree plays is not worked out. It is assumed that those of running and jumping
/// do nothing that a script can tell; the other way, one does all of it at the start.
fn start_tree(machine: &mut Machine, tree: Id) -> Option<()> {
    let path = machine.field(tree, name!("animplayer")).name()?;
    let player = find(machine, tree, path.text()).id()?;
    let (_, saved) = machine.stage.saved.iter().find(|(own, _)| *own == player)?;
    let mut clips = clip_names(machine, saved);
    clips.retain(|clip| clip.words().has(LOOPING) && !clip.words().is_elsewhere());
    for clip in clips {
        let tracks = find_clip(machine, player, clip.text())?.tracks;
        let cues = cues_of(machine, player, &tracks);
        let about = Name::new(&format!("what the AnimationTree's {clip} does"));
        if !cues.is_empty() && machine.guess(about, false) {
            for cue in cues.chunks(2) {
                machine.call(cue.at(1), &[]);
            }
        }
    }
    Some(())
}

/// Those of Godot 3, and those of Godot 4's unnamed library.
fn clip_names(machine: &Machine, player: &Fields) -> Vec<Name> {
    let listed = player.map("libraries").and_then(|all| all.value(""));
    let library = player.value("libraries/").or(listed);
    let library = library.and_then(|library| machine.program.project.resource(library));
    let newer = library.iter().filter_map(|own| own.fields.map("_data")).flat_map(Fields::iter);
    let older = player.iter().filter_map(|(key, _)| key.strip_prefix("anims/"));
    older.chain(newer.map(|(key, _)| key)).map(Name::new).collect()
}

fn stop(machine: &mut Machine, id: Id) {
    machine.put(id, name!("playing"), false);
    if !is_sprite(machine, id) {
        machine.put(id, name!("currentanimation"), Value::text(""));
    }
}

/// Plays one frame of a node's animation.
pub fn advance(machine: &mut Machine, id: Id) {
    let chosen = machine.field(id, current(machine, id)).name().unwrap_or_default();
    if !chosen.text().is_empty() && machine.field(id, name!("<clip>")).name() != Some(chosen) {
        load(machine, id, chosen);
        if !is_sprite(machine, id) {
            machine.put(id, name!("playing"), true);
        }
    }
    if !machine.field(id, name!("playing")).is_true() {
        return;
    }
    let number = |key, default| machine.number_in(id, key, default).value;
    let speed = number(name!("speedscale"), 1.0) * number(name!("playbackspeed"), 1.0);
    let (from, length) = (number(name!("<time>"), 0.0), number(name!("<length>"), 0.0));
    let to = from + machine.stage.frame_length.value * speed.abs();
    let frames = number(name!("<frames>"), 0.0);
    let is_over = to + CLOCK_SLACK >= length;
    machine.put(id, name!("<time>"), if is_over { 0.0 } else { to });
    let frame = (to / length * frames).floor().min(frames - 1.0);
    if frames > 0.0 && machine.number_in(id, name!("frame"), -1.0).value != frame {
        machine.put(id, name!("frame"), Number::whole(frame));
        machine.emit_named(id, name!("frame_changed"), &[]);
    }
    let cues = machine.items(machine.field(id, name!("<cues>"))).to_vec();
    for cue in cues.chunks(2) {
        let time = cue.at(0).number().unwrap_or_default().value;
        if time >= from && (time < to || is_over && time <= length + CLOCK_SLACK) {
            machine.call(cue.at(1), &[]);
        }
    }
    if is_over && machine.field(id, name!("<clip>")).name() == Some(chosen) {
        finish(machine, id, chosen);
    }
}

fn finish(machine: &mut Machine, id: Id, animation: Name) {
    // Godot 3's sprite tells of the end of each loop, and goes on playing.
    if is_old(machine) && is_sprite(machine, id) {
        return machine.emit_named(id, name!("animation_finished"), &[]);
    }
    if machine.field(id, name!("<loops>")).is_true() {
        return machine.emit_named(id, name!("animation_looped"), &[]);
    }
    stop(machine, id);
    let next = machine.field(id, name!("<next>"));
    machine.put(id, name!("<next>"), Value::Nil);
    match next {
        Value::Nil => {
            machine.emit_named(id, name!("animation_finished"), &[Value::Text(animation)]);
        }
        _ => play(machine, id, next),
    }
}

pub fn call(machine: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    if machine.kind(id.into()) == "Tween" {
        return tween(machine, id, method, args);
    }
    if (machine.kind(id.into()), method) == ("AnimationTree", "<autoplay>") {
        return start_tree(machine, id).map(|()| Value::Nil);
    }
    if !is_animated(machine.kind(id.into())) {
        return None;
    }
    let is_playing = machine.field(id, name!("playing")).is_true();
    match method {
        "isplaying" => return Some(is_playing.into()),
        "queue" if is_playing => machine.put(id, name!("<next>"), args.at(0)),
        "play" | "playbackwards" | "queue" => play(machine, id, args.at(0)),
        "<autoplay>" => start(machine, id),
        "stop" | "pause" => stop(machine, id),
        _ => return None,
    }
    Some(Value::Nil)
}

/// Adds a step to a tween, and has it call `function` as that step ends.
fn add_step(machine: &mut Machine, tween: Id, duration: Value, function: Value) {
    let now = machine.stage.time;
    let time = |key| machine.number_in(tween, key, now).value.max(now);
    let is_parallel = [name!("<parallel>"), name!("<joins>")].map(|key| machine.field(tween, key));
    let is_parallel = is_old(machine) || is_parallel.iter().any(|flag| flag.is_true());
    let start = time(if is_parallel { name!("<start>") } else { name!("<end>") });
    let end = start + machine.to_number(duration, 0.0).value;
    let last = time(name!("<end>")).max(end);
    machine.put(tween, name!("<start>"), start);
    machine.put(tween, name!("<end>"), last);
    machine.put(tween, name!("<joins>"), false);
    let step = machine.method(tween.into(), name!("<step>"));
    let step = closed(machine, step, &[function]);
    machine.after(end - now, None, step);
}

/// The function that gives a property its last value, if a script could tell.
fn tweened(machine: &mut Machine, target: Value, path: Value, to: Value) -> Option<Value> {
    let (id, path) = (target.id()?, path.name()?.last());
    let property = Name::new(path.split(':').next()?);
    if moves_body(machine, id, property) {
        let axes = match path.rsplit(':').next() {
            Some("x") => Axes::Across,
            Some("y") => Axes::Upright,
            _ => Axes::Both,
        };
        body::unmodelled(machine, id, name!("tween_property"), axes);
    }
    machine.declared(id, property, |_| Some(()))?;
    machine.put(id, property, roughly(machine.field(id, property), property));
    let set = machine.method(target, name!("set"));
    let args = [Value::Text(property), roughly(to, property)];
    (!path.contains(':')).then(|| closed(machine, set, &args))
}

fn tween(machine: &mut Machine, id: Id, method: &str, args: &[Value]) -> Option<Value> {
    let is_killed = machine.field(id, name!("<killed>")).is_true();
    let left = machine.number_in(id, name!("<end>"), 0.0).value - machine.stage.time;
    match method {
        "tweenproperty" | "interpolateproperty" => {
            // Godot 3 gives the first value too.
            let at = if method == "tweenproperty" { 2 } else { 3 };
            let function = tweened(machine, args.at(0), args.at(1), args.at(at));
            add_step(machine, id, args.at(at + 1), function.unwrap_or_default());
        }
        "tweenmethod" => {
            let function = closed(machine, args.at(0), &[roughly(args.at(2), name!("a tween"))]);
            add_step(machine, id, args.at(3), function);
        }
        "tweencallback" => add_step(machine, id, Value::Nil, args.at(0)),
        "tweeninterval" => add_step(machine, id, args.at(0), Value::Nil),
        "setparallel" => machine.put(id, name!("<parallel>"), args.at(0).or(true)),
        "parallel" => machine.put(id, name!("<joins>"), true),
        "chain" => machine.put(id, name!("<start>"), machine.field(id, name!("<end>"))),
        "kill" => machine.put(id, name!("<killed>"), true),
        "isrunning" | "isvalid" | "isactive" => return Some((!is_killed && left > 0.0).into()),
        "<step>" if !is_killed => {
            machine.call(args.at(0), &[]);
            if left <= CLOCK_SLACK {
                for signal in ["finished", "tween_completed", "tween_all_completed"] {
                    machine.emit_named(id, Name::new(signal), &[]);
                }
            }
        }
        _ if method.starts_with("set") || matches!(method, "from" | "asrelative" | "bindnode") => {}
        _ => return None,
    }
    Some(id.into())
}
