//! What becomes of things that no file defines.

use super::machine::{Assumption, Machine};
use super::value::{Form, Value};
use crate::script::language::Language;
use crate::script::meaning::{Edge, GROUND, Meaning, edge};
use crate::script::name::{Name, name};
use crate::script::number::{Leaf, Number, here};

/// More than these cannot each be tried both ways.
const MOST_DOUBTS: usize = 200;
const MOST_BUTTONS: usize = 60;

/// The tag, the name and the layer of the stand-in's floor.
pub fn ground() -> Name {
    name!("the ground")
}

impl Machine<'_> {
    pub fn ground() -> Value {
        Value::Unknown(ground())
    }

    /// The tag of either side of a stomp.
    pub fn toucher() -> Value {
        Value::Unknown(name!("the toucher"))
    }

    /// Notes that a script knows a button by this name.
    pub fn note_button(&self, spelling: Name) {
        let mut buttons = self.program.buttons.borrow_mut();
        if buttons.len() < MOST_BUTTONS && !buttons.contains(&spelling) {
            buttons.push(spelling);
        }
    }

    pub fn ask(&self, edge: Edge, button: Value) -> bool {
        let spelling = match button {
            Value::Number(code) => Name::new(&code.value.to_string()),
            _ => button.name().unwrap_or_default(),
        };
        self.note_button(spelling);
        self.stage.is(edge, spelling)
    }

    /// The thing at a path: its present value if the path says what it is.
    pub fn unknown(&mut self, path: Name) -> Value {
        let size = |value| Number::leaf(Leaf::Guess(path), value).into();
        match (path.meaning(), path.plain()) {
            (Meaning::Button(edge, button), _) => self.ask(*edge, Value::text(button)).into(),
            (Meaning::Step, "fixeddeltatime" | "getphysicsprocessdeltatime") => {
                self.stage.tick_length.into()
            }
            (Meaning::Step, _) => self.stage.step().into(),
            (Meaning::Clock(per_second), _) => (self.stage.time * per_second).into(),
            (_, "width" | "height" | "getwidth" | "getheight" | "innerwidth" | "innerheight") => {
                size(if path.words().has("graphics canvas window screen config game display") {
                    600.0
                } else {
                    32.0
                })
            }
            (_, "pi") => std::f64::consts::PI.into(),
            (_, "tau") => std::f64::consts::TAU.into(),
            (_, "inf" | "infinity" | "huge" | "positiveinfinity" | "maxvalue") => {
                f64::INFINITY.into()
            }
            (_, "negativeinfinity" | "minvalue") => f64::NEG_INFINITY.into(),
            (_, "epsilon") => f64::from(f32::MIN_POSITIVE).into(),
            _ => Value::Unknown(path),
        }
    }

    pub(super) fn unknown_result(&mut self, on: Value, path: Name, args: &[Value]) -> Value {
        if let Some(edge) = edge(path.last()).filter(|_| !args.is_empty()) {
            // In raylib this is an edge, and in Godot and Ebitengine it is a state.
            let is_raylib = path.plain() == "iskeypressed" && self.frame.language == Language::Cpp;
            let edge = if is_raylib { Edge::Pressed } else { edge };
            return (args.iter().filter(|&&it| self.ask(edge, it)).count() > 0).into();
        }
        if let (Meaning::Steering, Some(axis)) =
            (path.meaning(), args.first().and_then(|it| it.name()))
        {
            return if axis.words().has("move x") || axis.words().has("left") {
                self.stage.steering()
            } else {
                Number::ZERO
            }
            .into();
        }
        let path = on
            .id()
            .filter(|_| path.owner().is_empty())
            .map(|id| self.object(id).kind)
            .filter(|it| !it.text().is_empty())
            .map_or(path, |kind| kind.dot(path));
        match args.iter().find_map(|it| it.name()) {
            Some(first) if !matches!(path.meaning(), Meaning::OnFloor) => {
                self.unknown(path.dot(first))
            }
            _ => self.unknown(path),
        }
    }

    /// Takes one way at a branch that cannot be decided, and notes it.
    pub fn guess(&mut self, about: Name, usual: bool) -> bool {
        let doubt = Assumption { place: here(), about };
        if self.doubts.len() < MOST_DOUBTS && !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
        usual != self.flipped.contains(&doubt)
    }

    /// What a path's words say of it now.
    fn sensed(&self, path: Name) -> Option<bool> {
        Some(match path.meaning() {
            Meaning::LikeButton(edge, button) | Meaning::Button(edge, button) => {
                self.ask(*edge, Value::text(button))
            }
            Meaning::Steering => self.stage.steering().value > 0.0,
            Meaning::OnFloor => self.stage.on_floor,
            Meaning::InAir => !self.stage.on_floor,
            Meaning::OnWall => self.stage.wall,
            _ => return None,
        })
    }

    pub fn truth(&mut self, value: Value) -> bool {
        let language = self.frame.language;
        match value {
            Value::Nil => false,
            Value::Bool(flag) => flag,
            Value::Unknown(path) => match path.meaning() {
                Meaning::Never => false,
                meaning => self
                    .sensed(path)
                    .unwrap_or_else(|| self.guess(path, *meaning == Meaning::Usually)),
            },
            _ if language == Language::Lua => true,
            Value::Number(number) if language == Language::Gml => number.value > 0.5,
            Value::Number(number) => number.value != 0.0 && !number.value.is_nan(),
            Value::Text(text) => !text.text().is_empty(),
            Value::Vector([x, y]) => x.value != 0.0 || y.value != 0.0,
            Value::Object(id) if matches!(language, Language::Python | Language::GdScript) => {
                let object = self.object(id);
                !matches!(object.form, Form::List | Form::Table)
                    || !object.items.is_empty()
                    || !object.fields.is_empty()
            }
            _ => true,
        }
    }

    /// `neutral` stands in for what is unknown: 0 in a sum, and 1 in a product.
    pub fn to_number(&self, value: Value, neutral: f64) -> Number {
        match value {
            Value::Number(number) => number,
            Value::Bool(flag) => Number::whole(flag.into()),
            Value::Text(text) => text.text().parse().map_or(Number::ZERO, Number::whole),
            Value::Unknown(path) => match self.sensed(path) {
                Some(flag) => Number::whole(flag.into()),
                None => Number::leaf(Leaf::Guess(path), neutral),
            },
            _ => Number::ZERO,
        }
    }

    pub(super) fn is_sensed(&self, value: Value) -> bool {
        !matches!(value, Value::Unknown(path) if self.sensed(path).is_none())
    }

    pub(super) fn equals_unknown(&mut self, path: Name, other: Value) -> bool {
        // Such as `KEY_SPACE`, which equals nothing but itself.
        let is_constant =
            !path.last().contains(char::is_lowercase) || path.last().starts_with("K_");
        match other {
            Value::Nil => matches!(path.meaning(), Meaning::OnFloor) && !self.stage.on_floor,
            Value::Bool(flag) => self.truth(Value::Unknown(path)) == flag,
            Value::Unknown(name) | Value::Text(name) if path == ground() || name == ground() => {
                let named = if path == ground() { name } else { path };
                named.words().has(GROUND)
                    && !named.words().has("move one")
                    && !named.words().is_elsewhere()
            }
            Value::Text(tag) if Self::toucher().name() == Some(path) => {
                tag.words().has("player enemy")
            }
            Value::Number(layer) if path == ground() => layer.value != 0.0,
            Value::Unknown(name) => name.plain() == path.plain(),
            Value::Text(text) if is_constant || text.key() == path.key() => {
                text.key() == path.key()
            }
            Value::Number(number) if let Some(flag) = self.sensed(path) => {
                f64::from(flag) == number.value
            }
            Value::Object(_) | Value::Function(..) => false,
            _ if *path.meaning() == Meaning::Never => {
                other.number().is_some_and(|it| it.value == 0.0)
            }
            _ => self.guess(path, other.number().is_some_and(|it| it.value == 0.0)),
        }
    }
}
