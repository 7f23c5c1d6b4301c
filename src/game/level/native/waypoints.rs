//! Guesses the path of a platform that a script moves, from the points and numbers that it is given.

use std::sync::LazyLock;

use regex::Regex;

use super::stage::{Stage, point};
use crate::base::units::Seconds;
use crate::game::level::drawing::Track;
use crate::game::level::pattern;
use crate::game::level::shape::{Point, length, minus};
use crate::game::project::{NodeId, Value};
use crate::game::words::has_word;
use crate::jump::sim::Repeat;

const DISTANCE: &str = "offset distance dist amount range travel displacement delta";
const DESTINATION: &str = "target end destination to b";
const MOST_POINTS: usize = 64;

/// A script's variables: what the scene saves, and then the script's own first values.
struct Variables(Vec<(String, Vec<f64>)>);

impl Variables {
    fn of(stage: &Stage, holder: NodeId) -> Self {
        static DECLARED: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(\w+)\s*(?::\s*\w*\s*)?=\s*(?:(?:new\s+)?Vector[23]\(\s*(-?[\d.]+)f?\s*,\s*(-?[\d.]+)|(-?\d[\d.]*))",
            )
        });
        let node = &stage.scene[holder];
        let own = node.objects().filter(|object| {
            object.script.is_some() || object.class == crate::game::project::VARIABLES
        });
        let saved = own.flat_map(|object| object.fields.iter()).filter_map(|(name, saved)| {
            let single = saved.value.number().or(saved.value.flag().map(f64::from));
            Some((
                name.to_owned(),
                single.map(|number| vec![number]).or(saved.value.pair().map(Vec::from))?,
            ))
        });
        let mut all: Vec<_> =
            saved.filter(|(name, _)| !name.starts_with("m_") && name != "position").collect();
        for source in node.scripts().filter_map(|path| stage.project.source(path).ok()) {
            for found in DECLARED.captures_iter(&source.text).take(MOST_POINTS) {
                let numbers = found
                    .iter()
                    .skip(2)
                    .flatten()
                    .filter_map(|digits| digits.as_str().parse().ok());
                if all.iter().all(|(name, _)| *name != found[1]) {
                    all.push((found[1].to_owned(), numbers.collect()));
                }
            }
        }
        Self(all)
    }

    fn number(&self, is_wanted: impl Fn(&str) -> bool) -> Option<f64> {
        let wanted = self.0.iter().filter(|(name, _)| is_wanted(name));
        wanted
            .filter_map(|(_, numbers)| <[f64; 1]>::try_from(&numbers[..]).ok())
            .map(|[number]| number)
            .find(|number| *number != 0.0)
    }

    fn pair(&self, words: &str) -> Option<Point> {
        let wanted = self.0.iter().filter(|(name, _)| has_word(name, words));
        wanted
            .filter_map(|(_, numbers)| numbers[..].try_into().ok())
            .map(point)
            .find(|offset| length(*offset) > 0.0)
    }

    /// How far it goes along one axis. A switch such as `moveInX` may turn that off.
    fn along(&self, axis: &str) -> f64 {
        let is_switch = |name: &str| {
            has_word(name, "move")
                && crate::game::words::words(name).last().is_some_and(|last| has_word(last, axis))
        };
        let is_off = self.0.iter().any(|(name, numbers)| is_switch(name) && numbers[..] == [0.0]);
        self.number(|name| has_word(name, axis) && has_word(name, DISTANCE))
            .filter(|_| !is_off)
            .unwrap_or(0.0)
    }
}

/// `holder` has the script, and `body` is what it moves.
pub fn track(stage: &Stage, holder: NodeId, body: NodeId) -> Option<Track> {
    let (variables, here) = (Variables::of(stage, holder), stage.place(body)?.origin);
    let upright = |(x, y): Point| (x, if stage.reader.is_in_metres { -y } else { y });
    let mut offsets: Vec<Point> =
        points(stage, holder, body).into_iter().map(|point| minus(point, here)).collect();
    if offsets.is_empty() {
        let by_axis = Some((variables.along("x horizontal"), variables.along("y vertical")));
        let by = variables.pair(DISTANCE).or(by_axis.filter(|offset| length(*offset) > 0.0));
        // Whether a destination is a place or an offset is not known, and offsets are commoner.
        offsets.push(upright(by.or_else(|| variables.pair(DESTINATION))?));
    }
    if offsets.len() == 1 {
        offsets.insert(0, (0.0, 0.0));
    }
    offsets.push(offsets[0]);
    let whole: f64 = offsets.windows(2).map(|segment| length(minus(segment[1], segment[0]))).sum();
    let steps =
        stage.project.settings.tick_rate.as_ref().filter(|_| stage.project.engine.counts_in_ticks);
    let speed = variables.number(|name| has_word(name, "speed spd") && !has_word(name, "scale"));
    let duration = || {
        variables
            .number(|name| has_word(name, "duration time period") && !has_word(name, "wait pause"))
    };
    let speed = speed
        .map(|speed| speed.abs() * steps.map_or(1.0, |rate| rate.value))
        .or_else(|| Some(whole / 2.0 / duration()?))?;
    let mut stops = vec![(offsets[0], Seconds::ZERO)];
    for pair in offsets.windows(2) {
        let last = stops[stops.len() - 1].1;
        stops.push((pair[1], last + Seconds(length(minus(pair[1], pair[0])) / speed)));
    }
    // A platform that takes minutes has had its speed misread.
    (0.2..120.0).contains(&(whole / speed)).then_some(Track { stops, repeat: Repeat::Loop })
}

/// The places in the world that the script's fields or the holder's children mark.
fn points(stage: &Stage, holder: NodeId, body: NodeId) -> Vec<Point> {
    let scene = &stage.scene;
    let is_apart = |id: &NodeId| {
        scene.ancestors(body).all(|above| above != *id) && scene[*id].scripts().next().is_none()
    };
    let referred = |value: &Value| match value {
        Value::Call(kind, _) if &**kind == "NodePath" => scene.find(holder, value.text()?),
        other => scene
            .target(other)
            .filter(|(_, object)| matches!(object.class.as_str(), "Transform" | "GameObject"))
            .map(|(id, _)| id),
    };
    let fields = scene[holder]
        .objects()
        .filter(|object| object.script.is_some())
        .flat_map(|object| object.fields.iter());
    let values = fields.flat_map(|(_, saved)| {
        [&saved.value].into_iter().chain(saved.value.items().iter().map(|item| &item.value))
    });
    let named: Vec<NodeId> = values.filter_map(referred).filter(is_apart).collect();
    let marked = |id: NodeId| {
        let (node, place) = (&scene[id], stage.place(id)?);
        let own = match node.object.class.as_str() {
            "GameObject" | "Node2D" if named.contains(&id) => vec![(0.0, 0.0)],
            _ => (stage.reader.path)(stage, id)?,
        };
        Some(own.into_iter().map(move |local| place.point(local)))
    };
    let nodes = if named.is_empty() {
        scene.subtree(holder).take(MOST_POINTS).collect()
    } else {
        named.clone()
    };
    nodes.into_iter().filter_map(marked).flatten().take(MOST_POINTS).collect()
}
