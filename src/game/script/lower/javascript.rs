//! JavaScript and TypeScript, through the TypeScript grammar.

use tree_sitter::Node;

use super::build::{
    class, declare_class, declare_function, falling_switch, joined, scoped, subject, unscoped,
};
use super::common::unescaped;
use super::tree::{Lower, kid, kids, part, parts};
use crate::game::script::ir::{Builtin, Expr, Function, Op, Takes, Variable};
use crate::game::script::name::{Name, name};

pub fn lower(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "null" => Expr::Null,
        "template_string" => {
            let piece = |piece: Node| match piece.kind() {
                "template_substitution" => tree.last(piece),
                _ => unescaped(tree.take(piece)),
            };
            match &mut kids(node).into_iter().map(piece).collect::<Vec<_>>()[..] {
                [only @ Expr::Text(_)] => std::mem::take(only),
                pieces => joined(pieces.to_vec()),
            }
        }
        "object" => object(tree, node),
        "array_pattern" => array_pattern(tree, node),
        "assignment_pattern" | "object_assignment_pattern" => {
            tree.field(node, "left").assign(None, tree.field(node, "right"))
        }
        "as_expression" | "satisfies_expression" => {
            tree.take(node);
            tree.first(node)
        }
        "type_assertion" => tree.last(node),
        "yield_expression" if !tree.signs(node).contains('*') => {
            Expr::Yield(Box::new(tree.last(node)))
        }
        "arrow_function" => Expr::function(Function { is_lambda: true, ..function(tree, node) }),
        "function_expression" | "generator_function" => {
            let function = function(tree, node);
            let name = function.name;
            // Only its own code sees its name.
            match part(node, "name") {
                Some(_) => scoped(Expr::Name(name).bind(Expr::function(function))),
                None => Expr::function(function),
            }
        }
        _ => return declaration(tree, node).or_else(|| statement(tree, node)),
    })
}

/// Getters and setters are a class's, so an object that has any is made from one.
fn object(tree: &Lower, node: Node) -> Expr {
    let is_accessor = |entry: &Node| {
        entry.kind() == "method_definition" && matches!(tree.signs(*entry).as_str(), "get" | "set")
    };
    let (accessors, entries): (Vec<Node>, Vec<Node>) =
        kids(node).into_iter().partition(is_accessor);
    let mut made = Expr::Nil;
    if !accessors.is_empty() {
        made = Expr::class(class(Name::default(), Vec::new(), tree.block(accessors)))
            .create(Vec::new());
    }
    Expr::Table(Box::new(made), entries.into_iter().map(|entry| tree.pair(entry)).collect())
}

/// A place between two commas may be empty.
fn array_pattern(tree: &Lower, node: Node) -> Expr {
    let mut targets = Vec::new();
    let mut target = None;
    for piece in node.children(&mut node.walk()).filter(|piece| !piece.is_extra()) {
        match piece.kind() {
            "," => targets.push(target.take().unwrap_or_default()),
            _ if piece.is_named() => target = Some(tree.expr(piece)),
            _ => {}
        }
    }
    targets.extend(target);
    Expr::List(targets)
}

fn variable(tree: &Lower, node: Node, keywords: &str) -> Expr {
    let Some(target) = part(node, "name") else { return tree.expr(node) };
    let value = part(node, "value").map(|value| tree.expr(value));
    if target.kind().ends_with("pattern") {
        return tree.expr(target).bind(value.unwrap_or_default());
    }
    let marks = keywords
        .split(' ')
        .map(|word| Name::new(if word == "var" { "hoisted" } else { word }))
        .collect();
    Expr::Let(Box::new(Variable {
        name: tree.name(Some(target)),
        value,
        marks,
        ..Variable::default()
    }))
}

fn declaration(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "lexical_declaration" | "variable_declaration" => {
            let keywords = tree.signs(node);
            let placed =
                |one: Node| Expr::At(tree.place(one), Box::new(variable(tree, one, &keywords)));
            Expr::Block(kids(node).into_iter().map(placed).collect())
        }
        "public_field_definition" => variable(tree, node, &tree.signs(node)),
        "function_declaration" | "generator_function_declaration" => {
            let function = function(tree, node);
            let marks = vec![name!("hoisted")];
            Expr::Let(Box::new(Variable {
                marks,
                ..Variable::of(function.name, Expr::function(function))
            }))
        }
        "method_definition" if part(node, "name")?.kind() != "computed_property_name" => {
            let (method, signs) = (function(tree, node), tree.signs(node));
            let mut variable = Variable { name: method.name, ..Variable::default() };
            match signs.rsplit(' ').next() {
                Some("get") => variable.getter = Some(method.into()),
                Some("set") => variable.setter = Some(method.into()),
                _ => return Some(declare_function(method)),
            }
            variable.marks.extend(signs.contains("static").then_some(name!("static")));
            Expr::Let(Box::new(variable))
        }
        "class_static_block" => {
            declare_function(Function { name: name!("_static_init"), ..tree.function(node) })
        }
        "class_declaration" | "abstract_class_declaration" | "class" => {
            let extends =
                kid(node, "class_heritage").and_then(|heritage| kid(heritage, "extends_clause"));
            let bases = extends.map(|extends| tree.field(extends, "value")).into_iter().collect();
            let class = class(tree.name(part(node, "name")), bases, tree.field(node, "body"));
            if node.kind() == "class" { Expr::class(class) } else { declare_class(class) }
        }
        "enum_declaration" => {
            let members = tree.enumerators(part(node, "body"));
            declare_class(class(tree.name(part(node, "name")), Vec::new(), members))
        }
        "import_statement" => import(tree, node)?,
        "export_statement" => export(tree, node),
        _ => return None,
    })
}

fn statement(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "switch_statement" => {
            let case = |case: Node| {
                let test =
                    part(case, "value").map(|value| subject().binary(Op::Equal, tree.expr(value)));
                (test, tree.block(parts(case, "body")))
            };
            falling_switch(
                tree.field(node, "value"),
                kids(part(node, "body")?).into_iter().map(case).collect(),
            )
        }
        "try_statement" => {
            let handler = part(node, "handler").map_or(Expr::Nil, |clause| {
                let named = tree.field(clause, "parameter").bind(Expr::Name(Expr::caught()));
                scoped(Expr::Block(vec![named, tree.field(clause, "body")]))
            });
            Expr::Try(Box::new([
                tree.field(node, "body"),
                handler,
                Expr::Nil,
                tree.field(node, "finalizer"),
            ]))
        }
        "labeled_statement" => {
            let label = tree.name(part(node, "label"));
            tree.label.set(Some(label));
            Expr::Block(vec![tree.field(node, "body"), Expr::Label(name!("break").dot(label))])
        }
        "for_statement" => with_own_counter(tree.looping(node)?),
        _ => return None,
    })
}

/// A function that is made in a turn of `for (let i ...)` keeps that turn's `i`.
fn with_own_counter(mut whole: Expr) -> Expr {
    let Expr::Scoped(block) = &mut whole else { return whole };
    let Expr::Block(steps) = &mut **block else { return whole };
    let [start, Expr::Loop(parts)] = &mut steps[..] else { return whole };
    let mut counters = Vec::new();
    let mut waiting = vec![&*start];
    while let Some(next) = waiting.pop() {
        match next {
            Expr::Let(counter) => counters.push(counter.name),
            _ => waiting.extend(next.children()),
        }
    }
    let body = &mut parts[1];
    let sets_counter = |code: &Expr| matches!(code, Expr::Assign(_, two) if matches!(two[0], Expr::Name(name) if counters.contains(&name)));
    if body.has(&|code| matches!(code, Expr::Function(_))) && !body.has(&sets_counter) {
        let copies = counters.iter().map(|&name| Expr::Name(name).bind(Expr::Name(name)));
        *body = scoped(Expr::Block(copies.chain([unscoped(std::mem::take(body))]).collect()));
    }
    whole
}

/// Parameters may take an object apart, or be fields as in `constructor(private speed)`.
fn function(tree: &Lower, node: Node) -> Function {
    let mut function = tree.function(node);
    function.is_generator = tree.signs(node).contains('*');
    let written = part(node, "parameters").map(kids).into_iter().flatten();
    let mut steps = Vec::new();
    for (index, (parameter, node)) in function.parameters.iter_mut().zip(written).enumerate() {
        if let Some(pattern) = kid(node, "object_pattern").or_else(|| kid(node, "array_pattern")) {
            parameter.name = Name::new(&format!("<options {index}>"));
            steps.push(tree.expr(pattern).bind(Expr::Name(parameter.name)));
        } else if kid(node, "accessibility_modifier").is_some()
            || tree.text(node).starts_with("readonly ")
        {
            steps.push(Expr::This.member(parameter.name).assign(None, Expr::Name(parameter.name)));
        }
    }
    // TypeScript may declare the type of `this` as though it were a parameter.
    function.parameters.retain(|parameter| parameter.name != name!("this"));
    let all = name!("arguments");
    let uses_all = |code: &Expr| matches!(code, Expr::Name(name) if *name == all);
    if node.kind() != "arrow_function"
        && tree.text(node).contains("arguments")
        && function.body.has(&uses_all)
    {
        let target = |parameter: Variable| match (Expr::Name(parameter.name), parameter.value) {
            (name, _) if parameter.takes == Takes::Rest => Expr::Spread(Box::new(name)),
            (name, Some(default)) => name.assign(None, default),
            (name, None) => name,
        };
        let rest = Variable { name: all, takes: Takes::Rest, ..Variable::default() };
        let targets =
            std::mem::replace(&mut function.parameters, vec![rest]).into_iter().map(target);
        steps.insert(0, Expr::List(targets.collect()).bind(Expr::Name(all)));
    }
    if !steps.is_empty() {
        steps.push(function.body);
        function.body = Expr::Block(steps);
    }
    function
}

fn import(tree: &Lower, node: Node) -> Option<Expr> {
    let Expr::Text(path) = tree.field(node, "source") else { return None };
    let mut steps = vec![Expr::Import(path)];
    let taken = |own: Name, theirs: Name| Expr::declare(own, Expr::Import(path).member(theirs));
    for clause in kid(node, "import_clause").map(kids).into_iter().flatten() {
        match clause.kind() {
            "identifier" => steps.push(taken(tree.name(Some(clause)), name!("default"))),
            "namespace_import" => {
                steps.push(Expr::declare(tree.declared(clause), Expr::Import(path)));
            }
            _ => {
                for item in kids(clause) {
                    steps.push(taken(
                        tree.name(part(item, "alias name")),
                        tree.name(part(item, "name")),
                    ));
                }
            }
        }
    }
    tree.take(node);
    Some(Expr::Block(steps))
}

fn export(tree: &Lower, node: Node) -> Expr {
    let source = match tree.field(node, "source") {
        Expr::Text(path) => Some(Expr::Import(path)),
        _ => None,
    };
    let renamed = |item: Node| {
        let name = tree.name(part(item, "name"));
        let value = source.clone().map_or(Expr::Name(name), |module| module.member(name));
        Expr::declare(tree.name(part(item, "alias name")), value)
    };
    if let Some(clause) = kid(node, "export_clause") {
        return Expr::Block(kids(clause).into_iter().map(renamed).collect());
    }
    if let Some(module) = source {
        return match kid(node, "namespace_export") {
            Some(whole) => Expr::declare(tree.declared(whole), module),
            None => Expr::Builtin(Builtin::ImportAll, vec![module]),
        };
    }
    match (tree.field(node, "declaration value"), tree.signs(node).contains("default")) {
        (Expr::Let(variable), true) => {
            let default = Expr::declare(name!("default"), Expr::Name(variable.name));
            Expr::Block(vec![Expr::Let(variable), default])
        }
        (value, true) => Expr::declare(name!("default"), value),
        (declaration, false) => declaration,
    }
}
