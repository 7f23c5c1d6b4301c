//! Shapes of the IR that several languages are lowered to.

use super::tree::DEEPEST;
use crate::game::script::ir::{Builtin, Class, Expr, Function, Op, Place, Variable};
use crate::game::script::name::{Name, name};

pub fn operator(text: &str) -> Option<Op> {
    Some(match text {
        "+" => Op::Add,
        "-" => Op::Subtract,
        "*" => Op::Multiply,
        "/" => Op::Divide,
        "//" => Op::FloorDivide,
        "%" => Op::Remainder,
        "**" => Op::Power,
        ".." => Op::Join,
        "<<" => Op::ShiftLeft,
        ">>" => Op::ShiftRight,
        ">>>" => Op::ShiftRightUnsigned,
        "&" => Op::BitAnd,
        "|" => Op::BitOr,
        "^" => Op::BitXor,
        "==" => Op::Equal,
        "===" => Op::Same,
        "!=" | "~=" => Op::NotEqual,
        "<" => Op::Less,
        "<=" => Op::AtMost,
        ">" => Op::Greater,
        ">=" => Op::AtLeast,
        "&&" | "and" => Op::And,
        "||" | "or" => Op::Or,
        "??" => Op::IfNil,
        "in" => Op::In,
        "is" | "instanceof" => Op::Is,
        _ => return None,
    })
}

/// What a switch's tests compare with.
pub fn subject() -> Expr {
    Expr::Name(name!("<subject>"))
}

/// Runs the body of the first arm whose test passes. Arms are siblings, so many add no depth.
pub fn first_of(value: Expr, arms: impl IntoIterator<Item = (Expr, Expr)>) -> Expr {
    let mut arms: Vec<_> = arms.into_iter().take(DEEPEST as usize).collect();
    arms.sort_by_key(|(test, _)| matches!(test, Expr::Bool(true)));
    let chain = arms.into_iter().rfold(Expr::Nil, |rest, (test, body)| test.choose(body, rest));
    Expr::Block(vec![Expr::declare(name!("<subject>"), value), chain])
}

pub fn any_of(tests: impl IntoIterator<Item = Expr>) -> Expr {
    let tests = tests.into_iter().take(DEEPEST as usize);
    tests.reduce(|a, b| a.binary(Op::Or, b)).unwrap_or(Expr::Bool(true))
}

/// A switch in which a case without a `break` runs on into the next. `None` is the default.
pub fn falling_switch(value: Expr, mut cases: Vec<(Option<Expr>, Expr)>) -> Expr {
    if let Some(at) = cases.iter().position(|(test, _)| test.is_none()) {
        let later: Vec<Expr> = cases[at..].iter().filter_map(|(test, _)| test.clone()).collect();
        cases[at].0 = (!later.is_empty()).then(|| any_of(later).negated());
    }
    let entered = name!("<entered>");
    let mut steps =
        vec![Expr::declare(name!("<subject>"), value), Expr::declare(entered, Expr::Bool(false))];
    for (test, body) in cases {
        let enter = Expr::Name(entered).assign(None, Expr::Bool(true));
        let test = Expr::Name(entered).binary(Op::Or, test.unwrap_or(Expr::Bool(true)));
        steps.push(test.choose(Expr::Block(vec![enter, body]), Expr::Nil));
    }
    Expr::Switch(Box::new(scoped(Expr::Block(steps))))
}

pub fn scoped(inner: Expr) -> Expr {
    Expr::Scoped(Box::new(unscoped(inner)))
}

/// For a block that shares the scope of its function or its loop.
pub fn unscoped(block: Expr) -> Expr {
    if let Expr::Scoped(inner) = block { *inner } else { block }
}

/// Whether a block makes any variable of its own.
pub fn declares(statement: &Expr) -> bool {
    match statement.bare() {
        Expr::Let(variable) => !variable.is("hoisted"),
        Expr::Bind(_) => true,
        Expr::Block(all) => all.iter().any(declares),
        _ => false,
    }
}

/// Whether a function's own code passes a test, leaving aside the functions in it.
pub fn has_own(code: &Expr, test: fn(&Expr) -> bool) -> bool {
    let is_inner = matches!(code, Expr::Function(_) | Expr::Class(_));
    test(code) || !is_inner && code.children().into_iter().any(|child| has_own(child, test))
}

/// The pieces of a text that has values in it.
pub fn joined(pieces: Vec<Expr>) -> Expr {
    if pieces.len() > DEEPEST as usize {
        return Expr::Unsupported(name!("so long a text"), pieces);
    }
    pieces.into_iter().fold(Expr::Text(Name::default()), |text, piece| text.binary(Op::Join, piece))
}

/// A handler that runs the first arm whose kind the error is of. An arm with no kind takes any.
pub fn handler(arms: Vec<(Option<Expr>, Expr)>) -> Expr {
    let error = || Expr::Name(Expr::caught());
    let again = if arms.is_empty() { Expr::Nil } else { Expr::Throw(Box::new(error())) };
    arms.into_iter().take(DEEPEST as usize).rfold(again, |rest, (kind, body)| match kind {
        Some(kind) => Expr::Builtin(Builtin::Catches, vec![error(), kind]).choose(body, rest),
        None => body,
    })
}

/// A class made of the declarations in a body.
pub fn class(name: Name, bases: Vec<Expr>, body: Expr) -> Class {
    let mut members = Vec::new();
    gather(body, Place::NOWHERE, &mut members);
    Class { name, bases, members, ..Class::default() }
}

fn gather(expr: Expr, place: Place, members: &mut Vec<(Place, Variable)>) {
    match expr {
        Expr::Block(all) => {
            for member in all {
                gather(member, place, members);
            }
        }
        Expr::At(place, inner) => gather(*inner, place, members),
        Expr::Let(variable) => members.push((place, *variable)),
        // Python's `a, b = 1, 2`.
        Expr::Assign(None, ref two)
            if let [Expr::List(targets), Expr::List(values)] = &**two
                && targets.len() == values.len() =>
        {
            for (target, value) in targets.iter().zip(values) {
                let name = target.path().and_then(|mut path| path.pop()).unwrap_or_default();
                members.push((
                    place,
                    Variable { marks: vec![name!("static")], ..Variable::of(name, value.clone()) },
                ));
            }
        }
        other => gather_unknown(&other, place, members),
    }
}

/// Other code in a class's body is not run, so whatever it declares or sets is unknown.
fn gather_unknown(code: &Expr, place: Place, members: &mut Vec<(Place, Variable)>) {
    let mut add = |name: Name, is_shared: bool| {
        let marks = is_shared.then_some(name!("static")).into_iter().collect();
        members.push((
            place,
            Variable { marks, ..Variable::of(name, Expr::Unsupported(name, Vec::new())) },
        ));
    };
    match code {
        Expr::Let(variable) => add(variable.name, variable.is_shared()),
        Expr::Assign(_, two) if matches!(two[0], Expr::Name(_) | Expr::List(_)) => {
            two[0].mentions(&mut |name| add(name, true));
        }
        Expr::Function(_) | Expr::Class(_) => {}
        _ => {
            for child in code.children() {
                gather_unknown(child, place, members);
            }
        }
    }
}

pub fn declare_class(class: Class) -> Expr {
    Expr::declare(class.name, Expr::class(class))
}

pub fn declare_function(function: Function) -> Expr {
    Expr::declare(function.name, Expr::function(function))
}

pub fn constant(name: Name, value: Expr) -> Expr {
    Expr::Let(Box::new(Variable { marks: vec![name!("const")], ..Variable::of(name, value) }))
}
