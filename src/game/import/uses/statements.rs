//! A script as a flat list of what each statement sets and reads, found without running it.

use crate::game::script::{Expr, Name, Op, Place};

/// `a.b.c`, without `self`.
pub type Path = Vec<Name>;

/// An assignment, a declaration or a call.
#[derive(Clone, Debug)]
pub struct Statement {
    pub place: Place,
    /// The class that it is in, or the table that holds its function.
    pub class: Option<Name>,
    pub is_in_function: bool,
    pub kind: Kind,
    /// The variable that is set, or the function that is called.
    pub target: Path,
    pub reads: Vec<Path>,
    pub literals: Vec<(Place, f64)>,
    /// Its value is one literal, but for a sign.
    pub is_plain: bool,
    /// The tests of the branches that it is in.
    pub guards: Vec<Threshold>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Declares,
    Sets,
    /// As `+=` does.
    Adjusts,
    Calls,
}

/// A bare number that something is compared with.
#[derive(Clone, Debug)]
pub struct Threshold {
    pub place: Place,
    pub value: f64,
    pub reads: Vec<Path>,
}

#[derive(Debug, Default)]
pub struct Script {
    pub statements: Vec<Statement>,
    pub thresholds: Vec<Threshold>,
}

#[derive(Clone)]
struct Around {
    place: Place,
    class: Option<Name>,
    is_in_function: bool,
    guards: Vec<Threshold>,
}

impl Statement {
    pub fn mentions(&self, name: Name) -> bool {
        self.reads.iter().any(|path| path.contains(&name))
    }

    pub fn holds(&self, literal: Place) -> bool {
        self.literals.iter().any(|(place, _)| *place == literal)
    }
}

impl Script {
    pub fn of(body: &Expr) -> Self {
        let mut script = Self::default();
        let top = Around {
            place: Place::NOWHERE,
            class: None,
            is_in_function: false,
            guards: Vec::new(),
        };
        script.walk(body, &top);
        find_thresholds(body, &mut script.thresholds);
        script
    }

    fn walk(&mut self, expr: &Expr, around: &Around) {
        match expr {
            Expr::At(place, inner) => self.walk(inner, &Around { place: *place, ..around.clone() }),
            Expr::Function(_) => {
                self.walk_inside(expr, &Around { is_in_function: true, ..around.clone() });
            }
            Expr::Class(class) => {
                for (place, member) in &class.members {
                    let inside =
                        Around { place: *place, class: Some(class.name), ..around.clone() };
                    if let Some(value) = &member.value {
                        self.add(Kind::Declares, vec![member.name], value, &inside);
                    }
                }
            }
            Expr::If(parts) => {
                let mut inside = around.clone();
                find_thresholds(&parts[0], &mut inside.guards);
                self.walk_inside(expr, &inside);
            }
            Expr::Let(variable) if let Some(value) = &variable.value => {
                self.add(Kind::Declares, vec![variable.name], value, around);
            }
            Expr::Assign(op, sides) if let Some(target) = sides[0].path() => {
                let kind = if op.is_some() { Kind::Adjusts } else { Kind::Sets };
                self.add(kind, target, &sides[1], around);
            }
            Expr::Call(call) if let Some(callee) = call.callee.path() => {
                self.add(Kind::Calls, callee, &Expr::List(call.arguments.clone()), around);
            }
            _ => self.walk_inside(expr, around),
        }
    }

    fn walk_inside(&mut self, expr: &Expr, around: &Around) {
        for child in expr.children() {
            self.walk(child, around);
        }
    }

    fn add(&mut self, kind: Kind, target: Path, value: &Expr, around: &Around) {
        let mut parts = Parts::default();
        parts.gather(value);
        // Lua's methods are functions that are put in a table.
        let is_method = matches!(value, Expr::Function(_)) && target.len() > 1;
        let class = if is_method { target.first().copied() } else { around.class };
        for code in parts.code {
            self.walk(code, &Around { class, ..around.clone() });
        }
        self.statements.push(Statement {
            place: around.place,
            class: around.class,
            is_in_function: around.is_in_function,
            kind,
            target,
            reads: parts.reads,
            literals: parts.literals,
            is_plain: sole_literal(value).is_some(),
            guards: around.guards.clone(),
        });
    }
}

/// What a value is made of.
#[derive(Default)]
struct Parts<'a> {
    reads: Vec<Path>,
    literals: Vec<(Place, f64)>,
    /// Functions and classes, which have statements of their own.
    code: Vec<&'a Expr>,
}

impl<'a> Parts<'a> {
    fn gather(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Number(literal) => self.literals.push((literal.place, literal.value)),
            Expr::Function(_) | Expr::Class(_) => self.code.push(expr),
            Expr::Name(_) | Expr::Member(..) => self.reads.extend(expr.path()),
            _ => expr.children().into_iter().for_each(|child| self.gather(child)),
        }
    }
}

/// The one literal that an expression is, but for a sign or a type.
pub fn sole_literal(expr: &Expr) -> Option<(Place, f64)> {
    match expr {
        Expr::Number(literal) => Some((literal.place, literal.value)),
        Expr::Negate(inner) | Expr::Cast(inner, _) | Expr::At(_, inner) => sole_literal(inner),
        _ => None,
    }
}

fn find_thresholds(expr: &Expr, found: &mut Vec<Threshold>) {
    use Op::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
    if let Expr::Binary(Less | AtMost | Greater | AtLeast | Equal | NotEqual, sides) = expr {
        for (number, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            if let Some((place, value)) = sole_literal(number) {
                let mut parts = Parts::default();
                parts.gather(other);
                found.push(Threshold { place, value, reads: parts.reads });
            }
        }
    }
    for child in expr.children() {
        find_thresholds(child, found);
    }
}
