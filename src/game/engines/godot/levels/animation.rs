//! What Godot's animation players move, and along which path.

use std::sync::Arc;

use super::shapes;
use crate::game::level::drawing::Track;
use crate::game::level::native::motion::{Motions, Timing};
use crate::game::level::native::stage::{Stage, point};
use crate::game::level::shape::{Point, length, minus, plus};
use crate::game::project::{Fields, Node, NodeId, Object, Value};
use crate::jump::sim::Repeat;

pub fn motions(stage: &Stage) -> Motions {
    let mut motions = Motions::default();
    for (id, node, _) in stage.nodes().filter(|(_, node, _)| node.object.class == "AnimationPlayer")
    {
        let fields = &node.object.fields;
        let Some(root) = stage.scene.find(id, fields.text("root_node").unwrap_or("..")) else {
            continue;
        };
        let speed = fields.number("speed_scale").or(fields.number("playback_speed")).unwrap_or(1.0);
        let autoplay = fields.text("autoplay").and_then(|name| name.rsplit('/').next());
        for (name, animation) in animations(stage, node).iter().filter(|(name, _)| name != "RESET")
        {
            let plays = autoplay.is_none_or(|first| first == name);
            let timing = if plays { timing(&animation.fields, speed) } else { None };
            let keys = animation.fields.iter().filter_map(|(key, _)| key.strip_suffix("/path"));
            for key in keys {
                let Some((target, track)) = track(stage, root, &animation.fields, key, timing)
                else {
                    continue;
                };
                for (mover, track) in followers(stage, target, track) {
                    let known = motions.entry(mover).or_default();
                    *known = known.take().or(track);
                }
            }
        }
    }
    motions
}

/// Godot 3 keeps them on the node, and Godot 4 in libraries.
fn animations(stage: &Stage, player: &Node) -> Vec<(String, Arc<Object>)> {
    let mut found = Vec::new();
    let mut add = |name: &str, value: &Value| {
        found.extend(stage.project.resource(value).map(|animation| (name.to_owned(), animation)));
    };
    for (key, saved) in player.object.fields.iter() {
        let libraries: Vec<&Value> = match (key.split_once('/'), saved.value.fields()) {
            (Some(("anims", name)), _) => {
                add(name, &saved.value);
                continue;
            }
            (Some(("libraries", _)), _) => vec![&saved.value],
            (None, Some(all)) if key == "libraries" => {
                all.iter().map(|(_, saved)| &saved.value).collect()
            }
            _ => continue,
        };
        for library in
            libraries.into_iter().filter_map(|reference| stage.project.resource(reference))
        {
            let all = library.fields.map("_data").into_iter().flat_map(Fields::iter);
            for (name, saved) in all {
                add(name, &saved.value);
            }
        }
    }
    found
}

/// `None` if it plays once.
fn timing(animation: &Fields, speed: f64) -> Option<Timing> {
    let repeat = match animation.number("loop_mode") {
        Some(2.0) => Repeat::BackAndForth,
        Some(1.0) => Repeat::Loop,
        _ => animation.flag("loop")?.then_some(Repeat::Loop)?,
    };
    Timing::new(animation.number("length").unwrap_or(1.0), speed, repeat)
}

/// The node that one track of an animation moves or switches off, if it does.
fn track(
    stage: &Stage,
    root: NodeId,
    animation: &Fields,
    key: &str,
    timing: Option<Timing>,
) -> Option<(NodeId, Option<Track>)> {
    let (path, property) = animation.text(&format!("{key}/path"))?.split_once(':')?;
    let id = stage.scene.find(root, path)?;
    let (node, keys) = (&stage.scene[id], animation.map(&format!("{key}/keys"))?);
    let (parent, here) = (stage.place(node.parent.unwrap_or(id))?, stage.place(id)?.origin);
    let saved = node.object.fields.pair("position").map_or((0.0, 0.0), point);
    let values = keys.list("values").iter().map(|saved| &saved.value);
    let times = keys.value("times").map(Value::numbers).unwrap_or_default();
    let moved = |to: Point| match node.parent {
        Some(_) => parent.vector(minus(to, saved)),
        None => minus(to, saved),
    };
    let stops: Option<Vec<(Point, f64)>> = match property {
        _ if animation.flag(&format!("{key}/enabled")) == Some(false) => return None,
        "position" => values
            .zip(times)
            .map(|(position, at)| Some((moved(point(position.pair()?)), at)))
            .collect(),
        "position:x" => {
            values.zip(times).map(|(x, at)| Some((moved((x.number()?, saved.1)), at))).collect()
        }
        "position:y" => {
            values.zip(times).map(|(y, at)| Some((moved((saved.0, y.number()?)), at))).collect()
        }
        "progress_ratio" | "unit_offset" | "progress" | "offset"
            if node.object.class == "PathFollow2D" =>
        {
            let curve = curve(stage, node.parent?)?;
            let whole: f64 =
                curve.windows(2).map(|segment| length(minus(segment[1], segment[0]))).sum();
            let unit = if property.contains('_') { whole } else { 1.0 };
            let keys: Vec<_> = values
                .zip(times)
                .filter_map(|(progress, at)| Some((progress.number()? * unit, at)))
                .collect();
            Some(
                along(&curve, &keys)
                    .into_iter()
                    .map(|(at, time)| (minus(parent.point(at), here), time))
                    .collect(),
            )
        }
        "disabled" => return Some((node.parent?, None)),
        "rotation" | "rotation_degrees" | "global_position" => None,
        _ => return None,
    };
    Some((id, timing.zip(stops).and_then(|(timing, stops)| timing.track(stops))))
}

/// The points of a `Path2D`, without the handles that bend it.
pub fn curve(stage: &Stage, path: NodeId) -> Option<Vec<Point>> {
    let curve = stage.project.resource(stage.scene[path].object.fields.value("curve")?)?;
    let points = shapes::points(curve.fields.map("_data")?.value("points")?);
    Some(points.into_iter().skip(2).step_by(3).collect())
        .filter(|points: &Vec<Point>| points.len() > 1)
}

/// Keys that give a distance along a curve, as places on it.
fn along(curve: &[Point], keys: &[(f64, f64)]) -> Vec<(Point, f64)> {
    /// Places between one key and the next, so that corners are followed.
    const STEPS: u8 = 32;
    let at = |mut distance: f64| {
        for pair in curve.windows(2) {
            let step = minus(pair[1], pair[0]);
            if distance < length(step) {
                let share = distance.max(0.0) / length(step);
                return plus(pair[0], (step.0 * share, step.1 * share));
            }
            distance -= length(step);
        }
        curve[curve.len() - 1]
    };
    let between = |pair: &[(f64, f64)]| {
        let ((from, start), (to, end)) = (pair[0], pair[1]);
        let shares = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        shares.map(move |share| (at(from + (to - from) * share), start + (end - start) * share))
    };
    keys.windows(2).take(64).flat_map(between).collect()
}

/// The node, and whatever a `RemoteTransform2D` in it carries along.
fn followers(stage: &Stage, id: NodeId, track: Option<Track>) -> Vec<(NodeId, Option<Track>)> {
    let carried = |&child: &NodeId| {
        let path = stage.scene[child].object.fields.text("remote_path")?;
        let target = stage.scene.find(child, path)?;
        let gap = minus(stage.place(child)?.origin, stage.place(target)?.origin);
        let mut track = track.clone();
        track
            .iter_mut()
            .flat_map(|track| &mut track.stops)
            .for_each(|(by, _)| *by = plus(*by, gap));
        Some((target, track))
    };
    stage.scene[id].children.iter().filter_map(carried).chain([(id, track.clone())]).collect()
}
