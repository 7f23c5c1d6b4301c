//! The functions of vectors, under each language's names for them.

use super::numbers::NEARLY_ZERO;
use crate::game::script::name::name;
use crate::game::script::number::{Mark, Number};
use crate::game::script::run::machine::Machine;
use crate::game::script::run::value::{Args, Value};

type Pair = [Number; 2];

fn length([x, y]: Pair) -> Number {
    match (x.value, y.value) {
        (_, 0.0) => x.abs(),
        (0.0, _) => y.abs(),
        _ => (x * x + y * y).pow(0.5),
    }
    .typed(false)
}

fn scaled(pair: Pair, to: Number) -> Pair {
    let size = length(pair);
    if size.value == 0.0 { pair } else { pair.map(|axis| axis / size * to) }
}

fn apart([ax, ay]: Pair, [bx, by]: Pair) -> Pair {
    [bx - ax, by - ay]
}

fn dot([ax, ay]: Pair, [bx, by]: Pair) -> Number {
    (ax * bx + ay * by).typed(false)
}

fn cross([ax, ay]: Pair, [bx, by]: Pair) -> Number {
    (ax * by - ay * bx).typed(false)
}

/// Without so many times its part along a normal.
fn deflected(pair: Pair, normal: Pair, times: f64) -> Pair {
    apart(normal.map(|axis| axis * dot(pair, normal) * times), pair)
}

fn turned([x, y]: Pair, radians: f64) -> Pair {
    let (sin, cos) = radians.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

impl Machine<'_> {
    pub(super) fn new_vector(&mut self, owner: &str, name: &str, args: &[Value]) -> Option<Value> {
        let is_whole = matches!(name, "vector2i" | "vector2int");
        let is_vector = matches!(name, "vector2" | "vector3" | "vector2f" | "vec2")
            || matches!((owner, name), ("vec2" | "vec3", "new"));
        if !is_whole && !is_vector {
            return None;
        }
        let given = [self.keyword("x"), self.keyword("y"), self.keyword("z")];
        let [x, y, z] = [0, 1, 2].map(|at| given[at].or(args.at(at)));
        let mut pair = match (x, y) {
            (Value::Vector(_) | Value::Object(_), Value::Nil) => self.as_pair(x),
            (Value::Number(both), Value::Nil) if self.frame.rules.passes_self => [both; 2],
            _ => [x, y].map(|axis| {
                let axis = self.converted(axis);
                self.to_number(axis, 0.0)
            }),
        };
        if z.is_true() {
            pair = pair.map(|axis| axis.marked(Mark::Deep, 0));
        }
        Some(
            pair.map(|axis| if is_whole { axis.rounded(f64::trunc) } else { axis }.typed(is_whole))
                .into(),
        )
    }

    /// `args` start with the vector.
    pub(super) fn vector_function(&mut self, name: &str, args: &[Value]) -> Option<Value> {
        let own = args.at(0).pair()?;
        let flat =
            |axis: Number| if axis.mark == Mark::Deep { axis.marked(Mark::Plain, 0) } else { axis };
        let is_deep = |given: &Value| {
            given.pair().is_some_and(|pair| pair.iter().any(|axis| axis.mark == Mark::Deep))
        };
        match (name, args.len()) {
            ("x", 1) => return Some(flat(own[0]).into()),
            ("y", 1) => return Some(flat(own[1]).into()),
            ("set" | "setto" | "update", _) => return Some(args[1..].point().into()),
            ("copy" | "clone" | "xy", 1) => return Some(own.into()),
            _ => {}
        }
        let Some(value) =
            self.measure(name, own, &args[1..]).or_else(|| self.transform(name, own, &args[1..]))
        else {
            return self
                .on_each_axis(if name == "linearinterpolate" { "lerp" } else { name }, args);
        };
        if !args.iter().any(is_deep) {
            return Some(value);
        }
        let gap = self.gap(name!("a vector with three axes")).name()?;
        Some(self.blur(value, gap))
    }

    fn measure(&self, name: &str, own: Pair, args: &[Value]) -> Option<Value> {
        let other = self.as_pair(args.at(0));
        let angle = || cross(own, other).value.atan2(dot(own, other).value);
        Some(match (name, args.len()) {
            ("z", 0) => 0.0.into(),
            ("length" | "magnitude", 0) => length(own).into(),
            ("lengthsquared" | "sqrmagnitude" | "magnitudesquared", 0) => dot(own, own).into(),
            ("dot", 1) => dot(own, other).into(),
            ("cross", 1) if !self.frame.rules.has_extension_methods => cross(own, other).into(),
            ("distance" | "distanceto", 1) => length(apart(own, other)).into(),
            ("distancesquaredto", 1) => dot(apart(own, other), apart(own, other)).into(),
            ("angle", 0) => own[1].value.atan2(own[0].value).into(),
            ("angle", 1) => angle().abs().to_degrees().into(),
            ("signedangle", 1) => angle().to_degrees().into(),
            ("angleto", 1) if self.frame.rules.is_godot => angle().into(),
            ("iszeroapprox", 0) => (length(own).value < NEARLY_ZERO).into(),
            ("isequalapprox" | "equals", 1) => {
                (length(apart(own, other)).value < NEARLY_ZERO).into()
            }
            _ => return None,
        })
    }

    fn transform(&self, name: &str, own: Pair, args: &[Value]) -> Option<Value> {
        let other = self.as_pair(args.at(0));
        let number = |at: usize| self.to_number(args.at(at), 1.0);
        let [x, y] = match (name, args.len()) {
            ("normalized" | "normalize" | "normalizeip", 0) => scaled(own, 1.0.into()),
            ("scaletolength", 1) => scaled(own, number(0)),
            ("limitlength" | "clamped" | "clampmagnitude" | "clampmagnitudeip", 0 | 1) => {
                let most = if args.is_empty() { 1.0.into() } else { number(0) };
                if length(own).value > most.value { scaled(own, most) } else { own }
            }
            ("directionto", 1) => scaled(apart(own, other), 1.0.into()),
            ("perpendicular", 0) => [-own[1], own[0]],
            ("orthogonal" | "tangent", 0) => [own[1], -own[0]],
            ("scale", 1) => [own[0] * other[0], own[1] * other[1]],
            ("rotated", 1) => turned(own, self.to_number(args[0], 0.0).value),
            ("rotate" | "rotateip", 1) => {
                turned(own, self.to_number(args[0], 0.0).value.to_radians())
            }
            ("slide" | "projectonplane", 1) => deflected(own, other, 1.0),
            ("bounce", 1) => deflected(own, other, 2.0),
            ("project", 1) => other.map(|axis| axis * dot(own, other) / dot(other, other)),
            ("movetoward" | "movetowards" | "movetowardsip", 2) => match apart(own, other) {
                gap if length(gap).value <= number(1).value => other,
                gap => [0, 1].map(|axis| own[axis] + scaled(gap, number(1))[axis]),
            },
            _ => return None,
        };
        Some(Value::vector(x, y))
    }

    fn on_each_axis(&mut self, name: &str, args: &[Value]) -> Option<Value> {
        let [x, y] = [0, 1].map(|axis| {
            let along = |given: &Value| given.pair().map_or(*given, |pair| pair[axis].into());
            self.number_function("", name, &args.iter().map(along).collect::<Vec<_>>())?.number()
        });
        Some(Value::vector(x?, y?))
    }

    /// `up` is the sign of y that points up.
    pub fn named_vector(name: &str, up: f64) -> Option<Value> {
        let (x, y) = match name {
            "zero" => (0.0, 0.0),
            "one" => (1.0, 1.0),
            "up" => (0.0, up),
            "down" => (0.0, -up),
            "right" => (1.0, 0.0),
            "left" => (-1.0, 0.0),
            _ => return None,
        };
        Some(Value::vector(x, y))
    }
}
