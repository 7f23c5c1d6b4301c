//! The functions of numbers, under each language's names for them.

use crate::game::script::name::name;
use crate::game::script::number::{Leaf, Number};
use crate::game::script::run::machine::Machine;
use crate::game::script::run::value::{Args, Value};

/// Godot's `CMP_EPSILON`.
pub const NEARLY_ZERO: f64 = 1e-5;

pub fn toward(from: Number, to: Number, most: Number) -> Number {
    match to.value - from.value {
        gap if gap.abs() <= most.value => to,
        gap if gap > 0.0 => from + most,
        _ => from - most,
    }
}

/// Every run must be the same, so chance gives the same each time, and says that it was chance.
pub fn by_chance(usual: Number) -> Number {
    (usual + Number::leaf(Leaf::Guess(name!("a random number")), 0.0)).typed(usual.is_whole)
}

fn share(of: Number) -> Number {
    of.max(Number::ZERO).min(1.0.into())
}

fn wrapped(number: Number, length: Number) -> Number {
    number - length * Number::whole((number.value / length.value).floor())
}

/// Those whose result has no formula.
fn curve(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "log" | "ln" => f64::ln,
        "log2" => f64::log2,
        "log10" => f64::log10,
        "sin" | "sinf" => f64::sin,
        "cos" | "cosf" => f64::cos,
        "tan" => f64::tan,
        "asin" | "arcsin" => f64::asin,
        "acos" | "arccos" => f64::acos,
        "atan" | "arctan" => f64::atan,
        "degtorad" | "deg2rad" | "radians" | "rad" => f64::to_radians,
        "radtodeg" | "rad2deg" | "degrees" | "deg" => f64::to_degrees,
        _ => return None,
    })
}

impl Machine<'_> {
    pub(super) fn number_function(
        &mut self,
        owner: &str,
        name: &str,
        args: &[Value],
    ) -> Option<Value> {
        let listed = match args {
            &[list] if self.is_list(list) && matches!(name, "min" | "max") => {
                self.items(list).to_vec()
            }
            _ => Vec::new(),
        };
        let args = if listed.is_empty() { args } else { &listed };
        let is_number = |given: &Value| match given {
            Value::Object(_) => self.frame.rules.has_extension_methods,
            Value::Function(..) | Value::Vector(_) => false,
            _ => true,
        };
        if !args.iter().all(is_number) {
            return None;
        }
        let numbers: Vec<Number> = args.iter().map(|&given| self.to_number(given, 0.0)).collect();
        let mut result = match (name, &numbers[..]) {
            ("iszeroapprox", [a]) => return Some(self.is_near(args, a.value)),
            ("isequalapprox" | "approximately", [a, b]) => {
                return Some(self.is_near(args, a.value - b.value));
            }
            ("isnan", [a]) => return Some(a.value.is_nan().into()),
            ("isinf" | "isinfinity", [a]) => return Some(a.value.is_infinite().into()),
            ("isfinite", [a]) => return Some(a.value.is_finite().into()),
            _ => self
                .size_function(owner, name, &numbers)
                .or_else(|| self.rounding(owner, name, &numbers))
                .or_else(|| self.blend(name, &numbers))
                .or_else(|| chance(name, &numbers).map(by_chance))?,
        };
        // Whichever it picked, an unknown argument might have been picked.
        for (&given, &number) in args.iter().zip(&numbers) {
            if !self.is_sensed(given) || matches!(given, Value::Object(_)) {
                result = (result + number).typed(result.is_whole);
            }
        }
        Some(result.into())
    }

    fn is_near(&mut self, args: &[Value], difference: f64) -> Value {
        let holds = difference.abs() < NEARLY_ZERO;
        let unknown =
            args.iter().find(|&&given| !self.is_sensed(given)).and_then(|given| given.name());
        unknown.map_or(holds, |path| self.guess(path, holds)).into()
    }

    fn is_unitys(&self, owner: &str) -> bool {
        owner == "mathf" && !self.program.project.engine.dialect.is_godot()
    }

    fn size_function(&self, owner: &str, name: &str, numbers: &[Number]) -> Option<Number> {
        let all = numbers.iter().copied();
        // One float among integers makes them all floats.
        let is_whole = all.clone().all(|number| number.is_whole) && !name.ends_with('f');
        Some(match (name, numbers) {
            ("abs" | "absf" | "absi" | "fabs" | "fabsf", &[a]) => a.abs().typed(is_whole),
            ("min" | "minf" | "mini" | "fmin" | "fminf", _) => {
                all.reduce(Number::min)?.typed(is_whole)
            }
            ("max" | "maxf" | "maxi" | "fmax" | "fmaxf", _) => {
                all.reduce(Number::max)?.typed(is_whole)
            }
            ("clamp" | "clampf" | "clampi", &[a, low, high]) => {
                a.max(low).min(high).typed(is_whole)
            }
            ("clamp01", &[a]) => share(a).typed(false),
            ("mid" | "median", &[a, b, c]) => a.min(b).max(a.max(b).min(c)),
            ("sign" | "signf" | "signi" | "signum" | "sgn", &[a]) => {
                let of_zero = f64::from(name == "sgn" || name == "signum" || self.is_unitys(owner));
                let is_float = self.is_unitys(owner)
                    || self.frame.rules.is_godot && !is_whole && name != "signi";
                Number::from(if a.value == 0.0 { of_zero } else { a.value.signum() })
                    .typed(!is_float)
            }
            ("copysign", &[a, sign]) => (a.abs() * sign.value.signum()).typed(false),
            ("sqrt" | "sqrtf", &[a]) => a.pow(0.5),
            ("sqr", &[a]) => a * a,
            ("hypot", &[a, b]) => (a * a + b * b).pow(0.5),
            ("pow" | "powf" | "powi" | "power", &[a, b]) => a.pow(b).typed(false),
            ("exp", &[a]) => Number::from(std::f64::consts::E).pow(a),
            ("log", &[a, base]) => a.value.log(base.value).into(),
            ("atan2" | "arctan2" | "atan", &[y, x]) => y.value.atan2(x.value).into(),
            (_, &[a]) => curve(name)?(a.value).into(),
            _ => return None,
        })
    }

    fn rounding(&self, owner: &str, name: &str, numbers: &[Number]) -> Option<Number> {
        let rules = self.frame.rules;
        let gives_float = rules.has_integers && !name.ends_with('i') && !name.ends_with("toint");
        let stays_whole = owner != "mathf" && !name.ends_with('f');
        let whole =
            |a: Number, round| a.rounded(round).typed(!gives_float || a.is_whole && stays_whole);
        Some(match (name, numbers) {
            ("floor" | "floorf" | "floori" | "flr" | "floortoint", &[a]) => whole(a, f64::floor),
            ("ceil" | "ceilf" | "ceili" | "ceiltoint" | "ceiling", &[a]) => whole(a, f64::ceil),
            ("round" | "roundf" | "roundi" | "roundtoint", &[a]) => whole(a, rules.round),
            ("round", &[a, places]) if places.is_whole => {
                let scale = 10_f64.powf(places.value);
                ((a * scale).rounded(rules.round) / scale).typed(false)
            }
            ("trunc" | "truncate", &[a]) => whole(a, f64::trunc),
            ("int", &[a]) => a.rounded(f64::trunc).typed(true),
            (
                "float" | "float32" | "float64" | "real" | "number" | "assingle" | "asdouble",
                &[a],
            ) => a.typed(false),
            ("snapped" | "snappedf" | "snappedi" | "stepify", &[a, step]) if step.value != 0.0 => {
                (a / step.value).rounded(|steps| (steps + 0.5).floor()).typed(name != "snappedf")
                    * step
            }
            ("frac", &[a]) => a - a.value.trunc(),
            ("fmod", &[a, b]) => a - b * (a.value / b.value).trunc(),
            ("posmod", &[a, b]) => wrapped(a, b),
            ("fposmod" | "repeat", &[a, b]) => wrapped(a, b).typed(false),
            ("wrap" | "wrapi", &[a, low, high]) => low + wrapped(a - low, high - low),
            ("wrapf", &[a, low, high]) => (low + wrapped(a - low, high - low)).typed(false),
            ("pingpong", &[a, length]) => length - (wrapped(a, length * 2.0) - length).abs(),
            _ => return None,
        })
    }

    fn blend(&self, name: &str, numbers: &[Number]) -> Option<Number> {
        let is_unity = self.frame.rules.has_extension_methods
            && !self.program.project.engine.dialect.is_godot();
        let limited = |part: Number| if is_unity { share(part) } else { part };
        let smooth = |part: Number| part * part * (Number::from(3.0) - part * 2.0);
        let blended = match (name, numbers) {
            ("lerp" | "lerpf" | "linear", &[a, b, part]) => a + (b - a) * limited(part),
            ("lerpunclamped", &[a, b, part]) => a + (b - a) * part,
            ("inverselerp", &[a, b, _]) if is_unity && a.value == b.value => Number::ZERO,
            ("inverselerp", &[a, b, at]) => limited((at - a) / (b - a)),
            ("remap" | "rangelerp", &[at, a, b, c, d]) => c + (d - c) * (at - a) / (b - a),
            ("smoothstep", &[a, b, part]) if is_unity => a + (b - a) * smooth(share(part)),
            ("smoothstep", &[a, b, at]) => smooth(share((at - a) / (b - a))),
            ("ease", &[at, curve]) if curve.value >= 1.0 => share(at).pow(curve),
            ("ease", &[at, curve]) if curve.value > 0.0 => {
                Number::from(1.0) - (Number::from(1.0) - share(at)).pow(Number::from(1.0) / curve)
            }
            ("movetoward" | "movetowards", &[a, b, most]) => toward(a, b, most),
            // Near enough for a run's top speed, which is where it is used.
            ("smoothdamp", &[a, b, _, time, ..]) => {
                let two_steps = self.stage.step() * 2.0;
                a + (b - a) * (two_steps / time.max(two_steps))
            }
            _ => return None,
        };
        Some(blended.typed(false))
    }

    /// The number that a text spells, or that a value is.
    pub(super) fn parsed(&self, value: Value) -> Option<Number> {
        let Value::Text(text) = value else { return value.number() };
        let text = text.text().trim();
        match text.strip_prefix("0x") {
            Some(digits) => Some(Number::whole(i64::from_str_radix(digits, 16).ok()? as f64)),
            None if text.ends_with(char::is_alphabetic) => None,
            None => Some(Number::from(text.parse::<f64>().ok()?).typed(!text.contains('.'))),
        }
    }

    pub(super) fn picked_by_chance(&self, list: Value) -> Value {
        let first = self.items(list).at(0);
        first.number().map_or(first, |number| by_chance(number).into())
    }
}

/// The middle of what chance can give.
fn chance(name: &str, numbers: &[Number]) -> Option<Number> {
    Some(match (name, numbers) {
        ("random" | "randf" | "rnd", []) => 0.5.into(),
        ("random" | "rnd", &[most]) => most.typed(false) * 0.5,
        ("randfrange" | "randrange" | "randomrange" | "uniform", &[a, b]) => {
            (a + b).typed(false) * 0.5
        }
        ("irandom" | "randrange", &[most]) => (most * 0.5).rounded(f64::floor).typed(true),
        ("randirange" | "irandomrange" | "randint" | "random" | "between", &[a, b]) => {
            ((a + b) * 0.5).rounded(f64::floor).typed(true)
        }
        _ => return None,
    })
}
