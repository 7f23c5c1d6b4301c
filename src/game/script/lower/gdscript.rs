//! GDScript, of Godot 3 and 4.

use std::iter::Peekable;

use tree_sitter::Node;

use super::build::{
    any_of, class, constant, declare_class, declare_function, first_of, operator, scoped, subject,
};
use super::rewrite::Rewritten;
use super::tree::{DEEPEST, Lower, kid, kids, part};
use crate::game::script::ir::{Builtin, Expr, Function, Op, Variable};
use crate::game::script::name::{Name, name};

/// Leaves out what Godot ignores and the grammar does not: the indentation of a comment, a
/// semicolon after an enum, and Godot 3's `var` before a parameter.
pub fn without_extras(text: &str) -> Rewritten {
    let (mut edits, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with('#') && !line.contains("\"\"\"") {
            edits.push((start..start + line.len(), String::new()));
        } else if line.trim_end().ends_with("};") {
            let end = start + line.trim_end().len();
            edits.push((end - 1..end, String::new()));
        } else if line.starts_with("func ") {
            let words = line.match_indices("var ").map(|(at, _)| at);
            let spare = words.filter(|&at| line[..at].trim_end().ends_with(['(', ',']));
            edits.extend(spare.map(|at| (start + at..start + at + "var ".len(), String::new())));
        }
        start += line.len();
    }
    Rewritten::edited(text, edits)
}

/// A file is a class.
pub fn script(tree: &Lower, root: Node) -> Expr {
    let named = kid(root, "class_name_statement");
    let extends = kid(root, "extends_statement").or_else(|| part(named?, "extends"));
    let name = tree.name(named.and_then(|named| part(named, "name")));
    Expr::class(class(name, base(tree, extends), members(tree, root)))
}

/// An annotation on a line of its own belongs to the next declaration.
fn members(tree: &Lower, body: Node) -> Expr {
    let mut marks = Vec::new();
    let member = |node: Node| {
        let mut lowered = tree.expr(node);
        match &mut lowered {
            Expr::Let(variable) => variable.marks.append(&mut marks),
            _ if node.kind() == "annotation" => marks.push(tree.declared(node)),
            _ => {}
        }
        Expr::At(tree.place(node), Box::new(lowered))
    };
    Expr::Block(kids(body).into_iter().map(member).collect())
}

fn base(tree: &Lower, extends: Option<Node>) -> Vec<Expr> {
    let lowered = extends.map(|extends| match tree.last(extends) {
        Expr::Text(path) => Expr::Import(path),
        other => other,
    });
    lowered.into_iter().collect()
}

pub fn lower(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "identifier" if tree.text(node) == "self" => Expr::This,
        "identifier" if tree.text(node) == "super" => Expr::Super,
        "type" => tree.last(node),
        "get_node" => {
            let path = tree.take(node).trim_start_matches('$').replace(['"', '\''], "");
            Expr::name("get_node").call(vec![Expr::Text(Name::new(&path))])
        }
        "base_call" => {
            Expr::Super.member(tree.declared(node)).call(tree.all(part(node, "arguments")))
        }
        "call" if tree.text(node.child(0)?) == "yield" => {
            tree.pass(node.child(0));
            let signal = Expr::name("Signal").call(tree.all(part(node, "arguments")));
            Expr::Await(Box::new(signal))
        }
        "binary_operator" | "unary_operator" | "attribute" | "await_expression" => {
            let mut pieces = Vec::new();
            flatten(tree, node, &mut pieces, 0);
            if pieces.len() > DEEPEST as usize {
                return Some(Expr::Unreadable);
            }
            regroup(&mut pieces.into_iter().peekable(), 0)
        }
        "variable_statement"
        | "export_variable_statement"
        | "onready_variable_statement"
        | "const_statement" => Expr::Let(Box::new(variable(tree, node))),
        "signal_statement" => {
            tree.take(node);
            Expr::declare(tree.name(part(node, "name")), Expr::name("Signal").call(Vec::new()))
        }
        "function_definition" => declare_function(tree.function(node)),
        "constructor_definition" => {
            let mut own = tree.function(node);
            // Godot 3's `_init().(arguments)`.
            if let Some(arguments) = part(node, "arguments") {
                let base = Expr::Super.member(name!("_init")).call(tree.all(Some(arguments)));
                own.body = Expr::Block(vec![base, own.body]);
            }
            declare_function(Function { name: name!("_init"), ..own })
        }
        "class_definition" => {
            let body = part(node, "body")?;
            let extends = part(node, "extends").or_else(|| kid(body, "extends_statement"));
            declare_class(class(
                tree.name(part(node, "name")),
                base(tree, extends),
                members(tree, body),
            ))
        }
        "enum_definition" => {
            let members = tree.enumerators(part(node, "body"));
            let Some(name) = part(node, "name") else { return Some(members) };
            let name = tree.name(Some(name));
            constant(name, Expr::class(class(name, Vec::new(), members)))
        }
        "match_statement" => {
            let sections = kids(part(node, "body")?).into_iter();
            let sections = sections.filter(|section| section.kind() == "pattern_section");
            scoped(first_of(tree.field(node, "value"), sections.map(|section| arm(tree, section))))
        }
        _ => return None,
    })
}

fn arm(tree: &Lower, section: Node) -> (Expr, Expr) {
    let patterns =
        kids(section).into_iter().filter(|kid| !matches!(kid.kind(), "body" | "pattern_guard"));
    let mut test = any_of(patterns.map(|pattern| test(tree, subject(), pattern, 0)));
    if let Some(guard) = kid(section, "pattern_guard") {
        test = test.binary(Op::And, tree.last(guard));
    }
    (test, tree.field(section, "body"))
}

fn test(tree: &Lower, value: Expr, pattern: Node, depth: usize) -> Expr {
    /// Lists inside lists, and items in each, that a pattern may have.
    const MOST: usize = 8;
    let items = kids(pattern);
    let is_plain = items.len() <= MOST && depth < MOST && !tree.text(pattern).contains("..");
    match pattern.kind() {
        _ if tree.text(pattern) == "_" => {
            tree.take(pattern);
            Expr::Bool(true)
        }
        "pattern_binding" => {
            Expr::Block(vec![Expr::declare(tree.declared(pattern), value), Expr::Bool(true)])
        }
        "array" if is_plain => {
            let length = Expr::Builtin(Builtin::Length, vec![value.clone()]);
            let is_list = value.clone().binary(Op::Is, Expr::Type(name!("Array")));
            let mut all =
                is_list.binary(Op::And, length.binary(Op::Equal, Expr::Count(items.len() as f64)));
            for (index, item) in items.into_iter().enumerate() {
                let inner =
                    test(tree, value.clone().index(Expr::Count(index as f64)), item, depth + 1);
                all = all.binary(Op::And, inner);
            }
            all
        }
        "array" | "dictionary" => tree.unsupported(pattern, vec![tree.expr(pattern)]),
        _ => value.binary(Op::Equal, tree.expr(pattern)),
    }
}

fn variable(tree: &Lower, node: Node) -> Variable {
    let annotations = kid(node, "annotations").map(kids).into_iter().flatten();
    let mut marks: Vec<Name> = annotations.map(|annotation| tree.declared(annotation)).collect();
    marks.extend(tree.signs(node).split(' ').map(Name::new));
    marks.extend(part(node, "static").map(|_| name!("static")));
    marks.extend(kid(node, "inferred_type").map(|_| name!("inferred")));
    let exported = part(node, "arguments").and_then(|hint| hint.named_child(0));
    tree.pass(part(node, "arguments"));
    let name = tree.name(part(node, "name"));
    let accessors = part(node, "setget");
    if accessors.is_some_and(|accessors| tree.text(accessors).starts_with("setget")) {
        marks.push(name!("setget"));
    }
    let accessor = |body: &str, named: &str| {
        let value = || Variable { name: name!("value"), ..Variable::default() };
        if let Some(body) = kid(accessors?, body) {
            let given = kid(body, "parameters").map(kids).into_iter().flatten();
            let parameters = given.map(|parameter| tree.parameter(parameter)).collect();
            return Some(Function { name, parameters, ..tree.function(body) });
        }
        let method = tree.name(Some(kid(accessors?, named)?));
        let arguments = (named == "setter").then(|| Expr::name("value")).into_iter().collect();
        let body = Expr::This.member(method).call(arguments).returned();
        Some(Function { name: method, parameters: vec![value()], body, ..Function::default() })
    };
    let mut value = part(node, "value").map(|value| tree.expr(value));
    let written = part(node, "type").map_or("", |kind| tree.text(kind));
    if written == "Array[float]" || written.starts_with("PackedFloat") {
        value = Some(Expr::Builtin(Builtin::Floats, vec![value.unwrap_or(Expr::List(Vec::new()))]));
    }
    let is_packed =
        written.starts_with("Packed") || written.starts_with("Pool") && written.ends_with("Array");
    Variable {
        name,
        kind: if is_packed { name!("Array") } else { tree.kind(part(node, "type").or(exported)) },
        value,
        getter: accessor("get_body", "getter").map(Into::into),
        setter: accessor("set_body", "setter").map(Into::into),
        marks,
        ..Variable::default()
    }
}

enum Piece {
    Operand(Expr),
    Prefix(String),
    Infix(String),
}

/// The grammar's precedences are not Godot's: it reads `not a == b` as `(not a) == b`. So a run of
/// operators is laid out flat, and grouped again.
fn flatten(tree: &Lower, node: Node, pieces: &mut Vec<Piece>, depth: u32) {
    let inner = kids(node);
    match (node.kind(), inner.as_slice()) {
        _ if depth + tree.depth.get() > DEEPEST => pieces.push(Piece::Operand(Expr::Unreadable)),
        ("binary_operator", &[left, .., right]) => {
            flatten(tree, left, pieces, depth + 1);
            pieces.push(Piece::Infix(tree.signs(node)));
            flatten(tree, right, pieces, depth + 1);
        }
        ("unary_operator" | "await_expression", &[.., operand]) => {
            pieces.push(Piece::Prefix(tree.signs(node)));
            flatten(tree, operand, pieces, depth + 1);
        }
        ("attribute", [head, rest @ ..]) => {
            flatten(tree, *head, pieces, depth + 1);
            let Some(Piece::Operand(owner)) = pieces.last_mut() else { return };
            for &step in rest.iter().take(DEEPEST as usize) {
                let member = std::mem::take(owner).member(tree.declared(step));
                let mut arguments = tree.all(part(step, "arguments"));
                *owner = match step.kind() {
                    "attribute_call" => member.call(arguments),
                    "attribute_subscript" => member.index(arguments.pop().unwrap_or_default()),
                    _ => member,
                };
            }
        }
        ("binary_operator" | "unary_operator" | "await_expression" | "attribute", _) => {
            pieces.push(Piece::Operand(Expr::Unreadable));
        }
        _ => pieces.push(Piece::Operand(tree.expr(node))),
    }
}

/// From the loosest to the tightest, as in Godot's reference.
const LEVELS: [&str; 15] = [
    "as",
    "or,||",
    "and,&&",
    "not,!",
    "in,not in",
    "<,>,==,!=,<=,>=",
    "|",
    "^",
    "&",
    "<<,>>",
    "+,-",
    "*,/,%",
    "negate",
    "**",
    "is,is not",
];

fn level(sign: &str) -> usize {
    LEVELS.iter().position(|signs| signs.split(',').any(|own| own == sign)).unwrap_or(LEVELS.len())
}

fn regroup(pieces: &mut Peekable<impl Iterator<Item = Piece>>, loosest: usize) -> Expr {
    let mut left = match pieces.next() {
        Some(Piece::Operand(operand)) => operand,
        Some(Piece::Prefix(sign)) => match sign.as_str() {
            "not" | "!" => regroup(pieces, level("not")).negated(),
            "-" => Expr::Negate(Box::new(regroup(pieces, level("negate")))),
            "await" => Expr::Await(Box::new(regroup(pieces, LEVELS.len()))),
            "~" => Expr::Builtin(Builtin::Complement, vec![regroup(pieces, level("negate"))]),
            "+" => regroup(pieces, level("negate")),
            _ => Expr::Unsupported(Name::new(&sign), vec![regroup(pieces, level("negate"))]),
        },
        _ => Expr::Unreadable,
    };
    let binds = |piece: &Piece| matches!(piece, Piece::Infix(sign) if level(sign) >= loosest);
    while let Some(Piece::Infix(sign)) = pieces.next_if(binds) {
        let right = regroup(pieces, level(&sign) + 1);
        left = match (sign.as_str(), operator(&sign)) {
            ("as", _) => Expr::Cast(
                Box::new(left),
                right.path().and_then(|mut path| path.pop()).unwrap_or_default(),
            ),
            ("not in", _) => left.binary(Op::In, right).negated(),
            ("is not", _) => left.binary(Op::Is, right).negated(),
            (_, Some(op)) => left.binary(op, right),
            (_, None) => Expr::Unsupported(Name::new(&sign), vec![left, right]),
        };
    }
    left
}
