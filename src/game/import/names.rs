//! The numbers that scripts give names to, found without running anything.

use super::called::role_called;
use std::collections::BTreeMap;

use super::reading::{Literal, Lock, Span, literals_in};
use super::uses::sole_literal;
use crate::game::project::extension;
use crate::game::script::{Expr, Name, Number, Op, Place, Program, name};
use crate::jump::tuning::Role;

/// A constant that is defined through more constants than this is defined through itself.
const DEEPEST: usize = 5;

pub struct Named {
    /// With the tables and classes that it is in.
    pub path: Vec<Name>,
    pub place: Place,
    pub expr: Expr,
    pub is_constant: bool,
    /// It is set outside any function.
    pub is_declaration: bool,
}

impl Named {
    pub fn dotted(&self) -> String {
        self.path.iter().map(|part| part.text()).collect::<Vec<_>>().join(".")
    }
}

#[derive(Default)]
pub struct Names {
    pub all: Vec<Named>,
    /// Each literal's length, and the index of the name that it is part of, with whether it is all of that.
    literals: BTreeMap<Place, (usize, Option<(usize, bool)>)>,
    integers: Vec<Place>,
    known: usize,
    by_last: rustc_hash::FxHashMap<Name, Vec<usize>>,
}

fn sole_place(expr: &Expr) -> Option<Place> {
    sole_literal(expr).map(|(place, _)| place)
}

impl Names {
    /// Takes in the scripts that have been parsed since the last time.
    pub fn update(&mut self, program: &Program) {
        let parsed = program.parsed();
        for code in &parsed[self.known..] {
            self.walk(&code.body, &[], Place::NOWHERE, true, None);
        }
        self.known = parsed.len();
    }

    fn add(
        &mut self,
        path: Vec<Name>,
        place: Place,
        expr: &Expr,
        is_constant: bool,
        is_declaration: bool,
    ) {
        let is_vector = |callee: &Expr| {
            callee
                .path()
                .and_then(|mut parts| parts.pop())
                .is_some_and(|name| name.plain().starts_with("vec"))
        };
        match expr {
            Expr::Table(..) | Expr::Class(_) | Expr::Function(_) => {
                self.walk(expr, &path, place, is_declaration, None);
            }
            Expr::Call(call) if is_vector(&call.callee) => {
                for (axis, expr) in
                    [name!("x"), name!("y"), name!("z")].into_iter().zip(&call.arguments)
                {
                    self.add(
                        [&path[..], &[axis]].concat(),
                        place,
                        expr,
                        is_constant,
                        is_declaration,
                    );
                }
            }
            _ => {
                let (index, is_arithmetic) = (
                    self.all.len(),
                    matches!(
                        expr,
                        Expr::Binary(..) | Expr::Negate(_) | Expr::Number(_) | Expr::Cast(..)
                    ),
                );
                let place = sole_place(expr).unwrap_or(place);
                self.by_last
                    .entry(path.last().copied().unwrap_or_default())
                    .or_default()
                    .push(index);
                self.all.push(Named {
                    path: path.clone(),
                    place,
                    expr: expr.clone(),
                    is_constant,
                    is_declaration,
                });
                self.walk(
                    expr,
                    &path,
                    place,
                    is_declaration,
                    is_arithmetic.then_some((index, sole_place(expr).is_some())),
                );
            }
        }
    }

    fn walk(
        &mut self,
        expr: &Expr,
        path: &[Name],
        place: Place,
        is_top: bool,
        within: Option<(usize, bool)>,
    ) {
        let inner = |name: Name| [path, &[name]].concat();
        match expr {
            Expr::Number(literal) => {
                _ = self.literals.insert(literal.place, (literal.length as usize, within));
            }
            Expr::At(place, inner) => self.walk(inner, path, *place, is_top, within),
            Expr::Let(variable) if let Some(value) = &variable.value => {
                self.integers.extend(sole_place(value).filter(|_| variable.kind == name!("int")));
                self.add(vec![variable.name], place, value, variable.is("const"), is_top);
            }
            Expr::Assign(None, two)
                if let Some(target) = two[0].path().filter(|path| !path.is_empty()) =>
            {
                self.add(target, place, &two[1], false, is_top);
            }
            Expr::Named(name, value) => self.add(inner(*name), place, value, false, is_top),
            Expr::Table(_, pairs) => pairs.iter().for_each(|[key, value]| match key {
                Expr::Text(key) => self.add(inner(*key), place, value, false, is_top),
                _ => self.walk(value, path, place, is_top, None),
            }),
            Expr::Class(class) => {
                for (place, member) in &class.members {
                    self.integers.extend(
                        member
                            .value
                            .as_ref()
                            .and_then(sole_place)
                            .filter(|_| member.kind == name!("int")),
                    );
                    member.value.iter().for_each(|value| {
                        self.add(inner(member.name), *place, value, member.is("const"), true);
                    });
                    member
                        .getter
                        .iter()
                        .chain(&member.setter)
                        .for_each(|accessor| self.walk(&accessor.body, &[], *place, false, None));
                }
            }
            Expr::Function(_) => {
                expr.children()
                    .into_iter()
                    .for_each(|child| self.walk(child, &[], place, false, None));
            }
            _ => expr
                .children()
                .into_iter()
                .for_each(|child| self.walk(child, path, place, is_top, within)),
        }
    }

    /// The one place that sets a name, if there is only one.
    pub fn sole(&self, name: Name) -> Option<&Named> {
        if let &[index] = &self.by_last.get(&name)?[..] { Some(&self.all[index]) } else { None }
    }

    /// The place that gave a name this value, though other objects may have fields of that name.
    pub fn giver(&self, name: Name, value: Number) -> Option<&Named> {
        self.sole(name).or_else(|| {
            let mut namesakes = self.by_last.get(&name)?.iter().map(|&index| &self.all[index]);
            let literals = literals_in(&value.formula());
            let [(place, _)] = literals[..] else { return None };
            namesakes.find(|named| sole_place(&named.expr) == Some(place))
        })
    }

    /// The variable that a literal is the whole value of.
    pub fn name_at(&self, program: &Program, place: Place) -> Option<Name> {
        let own = || {
            let path = &self.all[self.literals.get(&place)?.1.filter(|owner| owner.1)?.0].path;
            match path[..] {
                [.., owner, axis] if axis.text().len() == 1 => Some(owner.dot(axis)),
                _ => path.last().copied(),
            }
        };
        program.saved.borrow().get(&place).map(|saved| saved.key).or_else(own)
    }

    /// What `apply` and the listing need to know of a literal that ran.
    pub fn literal(&self, program: &Program, place: Place, value: f64) -> Option<Literal> {
        let (source, name) = (program.source(place)?, self.name_at(program, place));
        let saved = program.saved.borrow().get(&place).map(|saved| (saved.length, None));
        let (length, within) = saved.or_else(|| self.literals.get(&place).copied())?;
        let named = within.map(|(index, _)| &self.all[index]);
        let is_rival = |own: &Named, other: &Named| {
            other.is_constant
                && other.path == own.path
                && other.place.file == own.place.file
                && other.place != own.place
        };
        let rival =
            named.filter(|named| named.is_constant && named.is_declaration).and_then(|own| {
                self.all.iter().find(|other| other.is_declaration && is_rival(own, other))
            });
        let is_unit = |name: Name| {
            name.words().has("tile size pixel pixels ppm unit units meter metre fps cell grid")
                && !name.words().has("jump gravity height speed")
                || name.words().only("mult")
        };
        let is_setting = extension(&source.path) == "godot"
            || source.path.iter().any(|part| part == "ProjectSettings");
        let is_rate = is_setting && name.is_none_or(|name| !name.words().has("gravity"));
        let lock = match (named, rival) {
            (_, Some(rival)) => Some(Lock::Rival(program.shown(rival.place))),
            (Some(named), _) if name.is_none() && named.is_declaration => {
                named.path.last().copied().map(Lock::Expression)
            }
            _ => (is_rate || name.is_some_and(is_unit)).then_some(Lock::Unit),
        };
        let span = Span { source, at: place.at as usize, length, shown: program.shown(place) };
        let is_hexadecimal = span.text().starts_with("0x") && !span.text().contains('.');
        let is_integer = program.integers.borrow().contains(&place)
            || self.integers.contains(&place)
            || is_hexadecimal;
        Some(Literal { name, is_integer, lock, ..Literal::at(span, value) })
    }

    /// Each name that says what it is for, the plainest first.
    pub fn with_roles(&self) -> Vec<(Role, usize, &Named)> {
        let mut found: Vec<_> = self
            .all
            .iter()
            .filter_map(|named| role_called(&named.path).map(|(role, rank)| (role, rank, named)))
            .collect();
        found.retain(|(role, _, named)| {
            *role >= Role::AirSpeed || !named.path.iter().any(|part| part.words().is_elsewhere())
        });
        found.sort_by_key(|&(role, rank, named)| (role, rank, !named.is_declaration));
        found
    }

    /// A constant expression's value.
    pub fn value(
        &self,
        program: &Program,
        expr: &Expr,
        depth: usize,
    ) -> Option<crate::game::script::Number> {
        let value = |expr| self.value(program, expr, depth);
        Some(match expr {
            Expr::Number(literal) => program.literal(literal.place, literal.value),
            Expr::Negate(inner) => -value(inner)?,
            Expr::Cast(inner, _) | Expr::At(_, inner) => value(inner)?,
            Expr::Binary(op, two) => match (op, value(&two[0])?, value(&two[1])?) {
                (Op::Add, a, b) => a + b,
                (Op::Subtract, a, b) => a - b,
                (Op::Multiply, a, b) => a * b,
                (Op::Divide, a, b) => a / b,
                (Op::Power, a, b) => a.pow(b),
                (Op::ShiftLeft, a, b) => a * b.value.exp2(),
                _ => return None,
            },
            Expr::Call(call) => {
                match (call.callee.path()?.pop()?.plain(), value(call.arguments.first()?)?) {
                    ("sqrt" | "sqrtf", a) => a.pow(0.5),
                    ("abs", a) => a.abs(),
                    ("pow", a) => a.pow(value(call.arguments.get(1)?)?),
                    ("frommillis", a) => a / 1000.0,
                    ("float" | "float64" | "fromseconds" | "fromsecsf32", a) => a,
                    _ => return None,
                }
            }
            _ => match expr.path()?.pop()? {
                unit if unit == name!("Millisecond") => 1e-3.into(),
                last => {
                    let named = self.by_last.get(&last).filter(|_| depth < DEEPEST)?.first()?;
                    self.value(program, &self.all[*named].expr, depth + 1)?
                }
            },
        })
    }
}
