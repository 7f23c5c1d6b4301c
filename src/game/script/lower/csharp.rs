//! C#, for Unity and Godot.

use tree_sitter::Node;

use super::build::{
    any_of, class, declare_class, declare_function, falling_switch, first_of, handler, joined,
    operator, scoped, subject,
};
use super::common::{is_defined, unescaped};
use super::rewrite::Rewritten;
use super::tree::{DEEPEST, Lower, kid, kids, part};
use crate::game::script::ir::{Builtin, Call, Class, Expr, Function, Op, Takes, Variable};
use crate::game::script::name::{Name, name};

/// The grammar takes `#if` for a comment. This leaves out the sides that a desktop build lacks.
pub fn without_other_platforms(text: &str) -> Rewritten {
    let mut edits = Vec::new();
    // For each open `#if`: whether this side is off, and whether an earlier one is sure to be on.
    let mut open: Vec<(bool, bool)> = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        let (word, test) = directive.split_at(
            directive.find(|letter: char| !letter.is_alphabetic()).unwrap_or(directive.len()),
        );
        let holds = is_defined(test.split("//").next().unwrap_or_default());
        match (word, open.last_mut()) {
            ("if", _) => open.push((holds == Some(false), holds == Some(true))),
            ("elif" | "else", Some((is_off, is_taken))) => {
                *is_off = *is_taken || holds == Some(false);
                *is_taken |= holds == Some(true);
            }
            ("endif", _) => _ = open.pop(),
            _ => {}
        }
        if matches!(word, "if" | "elif" | "else" | "endif")
            || open.iter().take(DEEPEST as usize).any(|&(is_off, _)| is_off)
        {
            edits.push((start..start + line.len(), String::new()));
        }
        start += line.len();
    }
    Rewritten::edited(text, edits)
}

pub fn lower(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "implicit_parameter" => Expr::Name(tree.name(Some(node))),
        "generic_name" | "nullable_type" => Expr::Name(tree.kind(Some(node))),
        "alias_qualified_name" => {
            tree.take(node);
            tree.field(node, "name")
        }
        "anonymous_method_expression" => Expr::function(Function {
            body: tree.last(node),
            is_lambda: true,
            ..tree.function(node)
        }),
        "invocation_expression" => call(tree, node)?,
        "argument" => argument(tree, node)?,
        "tuple_expression" => {
            let items = tree.all(Some(node));
            let is_named = items.iter().any(|item| matches!(item, Expr::Named(..)));
            if is_named { tree.unsupported(node, items) } else { Expr::List(items) }
        }
        "declaration_expression" => {
            tree.pass(part(node, "type"));
            designation(tree, part(node, "name").or_else(|| kids(node).pop())?)
        }
        "conditional_access_expression" => {
            let mut chain = tree.last(node);
            *start_of(&mut chain) = Expr::Optional(Box::new(tree.field(node, "condition")));
            chain
        }
        // What follows a `?`. Its owner is put in afterwards.
        "member_binding_expression" => Expr::Nil.member(tree.kind(part(node, "name"))),
        "element_binding_expression" => Expr::Nil.index(tree.first(node)),
        "interpolated_string_expression" => interpolated(tree, node),
        "object_creation_expression"
        | "implicit_object_creation_expression"
        | "array_creation_expression"
        | "implicit_array_creation_expression" => creation(tree, node),
        // If either side is a float, so is the other.
        "conditional_expression" => {
            let choice = tree.operation(node)?;
            let is_float = |side: &Expr| matches!(side, Expr::Number(literal) if !literal.is_whole);
            let has_float = choice.children()[1..]
                .iter()
                .any(|side| is_float(side) || matches!(side, Expr::Negate(size) if is_float(size)));
            if has_float { Expr::Cast(Box::new(choice), name!("float")) } else { choice }
        }
        "initializer_expression" => Expr::List(tree.all(Some(node))),
        "as_expression" => {
            Expr::Cast(Box::new(tree.field(node, "left")), tree.kind(part(node, "right")))
        }
        "typeof_expression" => Expr::Type(tree.kind(part(node, "type"))),
        "default_expression" => {
            let kind = tree.kind(part(node, "type").or_else(|| declared_type(node)));
            Expr::Builtin(Builtin::Default, vec![Expr::Text(kind)])
        }
        "is_expression" => tree.field(node, "left").binary(Op::Is, tree.field(node, "right")),
        "is_pattern_expression" => {
            let value = Expr::declare(name!("<subject>"), tree.field(node, "expression"));
            Expr::Block(vec![value, test(tree, part(node, "pattern")?)])
        }
        "switch_expression" => {
            let arm = |arm: Node| {
                let mut tests = kids(arm);
                let value = tree.or_nil(tests.pop());
                (guarded(tree, &tests).unwrap_or_default(), value)
            };
            first_of(tree.first(node), kids(node).into_iter().skip(1).map(arm))
        }
        _ => return declaration(tree, node).or_else(|| statement(tree, node)),
    })
}

/// The first link of a chain of members and calls.
fn start_of(chain: &mut Expr) -> &mut Expr {
    match chain {
        Expr::Member(owner, _) | Expr::Optional(owner) => start_of(owner),
        Expr::Index(two) | Expr::Assign(_, two) => start_of(&mut two[0]),
        Expr::Call(call) => start_of(&mut call.callee),
        start => start,
    }
}

fn declaration(tree: &Lower, node: Node) -> Option<Expr> {
    let named =
        |name: &str| declare_function(Function { name: Name::new(name), ..function(tree, node) });
    Some(match node.kind() {
        "class_declaration"
        | "struct_declaration"
        | "record_declaration"
        | "interface_declaration" => declare_class(own_class(tree, node)),
        "enum_declaration" => {
            tree.pass(kid(node, "base_list"));
            let members = tree.enumerators(part(node, "body"));
            declare_class(class(tree.name(part(node, "name")), Vec::new(), members))
        }
        "file_scoped_namespace_declaration" => {
            tree.pass(part(node, "name"));
            tree.block(kids(node).into_iter().skip(1))
        }
        "field_declaration" | "event_field_declaration" | "local_declaration_statement" => {
            variables(tree, kid(node, "variable_declaration")?, &marks(tree, node))
        }
        "variable_declaration" => variables(tree, node, &[]),
        "property_declaration" => Expr::Let(Box::new(property(tree, node))),
        "indexer_declaration" => indexer(tree, node),
        "method_declaration" | "local_function_statement" => {
            let method = function(tree, node);
            Expr::Let(Box::new(Variable {
                marks: marks(tree, node),
                ..Variable::of(method.name, Expr::function(method))
            }))
        }
        "operator_declaration" => {
            match (tree.take(part(node, "operator")?), kids(part(node, "parameters")?).len()) {
                ("-", 1) => named("operator negate"),
                (sign, _) => named(&format!("operator {sign}")),
            }
        }
        // One that makes the class from something else is not kept.
        "conversion_operator_declaration" => {
            let makes = tree.kind(part(node, "type")).plain();
            let is_plain =
                matches!(makes, "float" | "double" | "int" | "bool" | "vector2" | "vector3");
            named(if is_plain { "operator implicit" } else { "operator from" })
        }
        "constructor_declaration" if marks(tree, node).contains(&name!("static")) => {
            named("_static_init")
        }
        "constructor_declaration" => {
            let mut own = function(tree, node);
            let first = kid(node, "constructor_initializer");
            let is_base = first.is_none_or(|first| kid(first, "base").is_some());
            tree.pass(first);
            let arguments = tree.all(first.and_then(|first| kid(first, "argument_list")));
            let owner = if is_base { Expr::Super } else { Expr::This };
            own.body =
                Expr::Block(vec![owner.member(name!("constructor")).call(arguments), own.body]);
            declare_function(Function { name: name!("constructor"), ..own })
        }
        _ => return None,
    })
}

fn statement(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "switch_statement" => {
            let case = |section: Node| {
                let is_statement =
                    |kid: &Node| kid.kind().ends_with("statement") || kid.kind() == "block";
                let (body, tests): (Vec<Node>, _) =
                    kids(section).into_iter().partition(is_statement);
                (guarded(tree, &tests), tree.block(body))
            };
            falling_switch(
                tree.field(node, "value"),
                kids(part(node, "body")?).into_iter().map(case).collect(),
            )
        }
        "try_statement" => {
            let arm = |clause: Node| {
                let declared = kid(clause, "catch_declaration");
                let name = tree.name(declared.and_then(|declared| part(declared, "name")));
                let body = Expr::Block(vec![
                    Expr::declare(name, Expr::Name(Expr::caught())),
                    tree.field(clause, "body"),
                ]);
                (
                    declared.map(|declared| Expr::Type(tree.kind(part(declared, "type")))),
                    scoped(body),
                )
            };
            let clauses = kids(node).into_iter().filter(|clause| clause.kind() == "catch_clause");
            let handler = handler(clauses.map(arm).collect());
            Expr::Try(Box::new([
                tree.field(node, "body"),
                handler,
                Expr::Nil,
                tree.or_nil(kid(node, "finally_clause")),
            ]))
        }
        "using_statement" | "lock_statement" | "checked_statement" | "unsafe_statement" => {
            tree.with_scope(tree.block(kids(node)))
        }
        "yield_statement" if tree.signs(node).contains("break") => Expr::Nil.returned(),
        "yield_statement" => Expr::Yield(Box::new(tree.last(node))),
        _ => return None,
    })
}

/// The first of a declaration's type parameters, or of a name's type arguments.
fn first_type(tree: &Lower, node: Node, list: &str) -> Option<Name> {
    Some(tree.kind(Some(kid(node, list)?.named_child(0)?)))
}

fn own_class(tree: &Lower, node: Node) -> Class {
    let bases = kid(node, "base_list");
    let mut class = class(tree.name(part(node, "name")), tree.all(bases), tree.field(node, "body"));
    class.is_struct = tree.signs(node).contains("struct");
    class.type_parameter = first_type(tree, node, "type_parameter_list");
    class.base_argument =
        bases.and_then(|bases| first_type(tree, bases.named_child(0)?, "type_argument_list"));
    if let ("record_declaration", Some(fields)) = (node.kind(), kid(node, "parameter_list")) {
        let field = |field: Node| {
            (tree.place(field), Variable { value: given(tree, field), ..tree.parameter(field) })
        };
        class.members.splice(..0, kids(fields).into_iter().map(field));
        class.is_record = true;
    }
    class
}

/// Modifiers and attributes. The text that an attribute is given is a mark too: a former name.
fn marks(tree: &Lower, node: Node) -> Vec<Name> {
    let mut marks = Vec::new();
    for mark in kids(node) {
        match mark.kind() {
            "modifier" => marks.push(tree.name(Some(mark))),
            "attribute_list" => {
                for attribute in kids(mark).into_iter().filter(|kid| kid.kind() == "attribute") {
                    let name = tree.kind(part(attribute, "name"));
                    marks.push(match tree.text(attribute).split('"').nth(1) {
                        Some(former) if name.text().starts_with("Formerly") => {
                            name!("formerly").dot(Name::new(former))
                        }
                        _ => name,
                    });
                }
            }
            _ => {}
        }
    }
    marks
}

/// What follows the `=` of a declarator or a parameter.
fn given(tree: &Lower, node: Node) -> Option<Expr> {
    tree.signs(node).contains('=').then(|| tree.last(node))
}

/// A collection of a type such as `float[]` or `List<float>` turns integers into floats.
fn typed(tree: &Lower, kind: Option<Node>, collection: Expr) -> Expr {
    let written = kind.map_or("", |kind| tree.text(kind));
    let has_floats =
        ["float[", "double[", "float>", "double>"].iter().any(|part| written.contains(part));
    if has_floats && matches!(collection, Expr::List(_) | Expr::Table(..) | Expr::Call(_)) {
        return Expr::Builtin(Builtin::Floats, vec![collection]);
    }
    collection
}

fn variables(tree: &Lower, declaration: Node, marks: &[Name]) -> Expr {
    let written = part(declaration, "type");
    let kind = tree.kind(written);
    let is_nullable = written.is_some_and(|written| written.kind() == "nullable_type");
    let variable = |node: Node| {
        let value = match given(tree, node) {
            Some(list @ Expr::List(_)) => Some(typed(tree, written, list)),
            value => value.or(is_nullable.then_some(Expr::Nil)),
        };
        let Some(name) = part(node, "name") else {
            return tree.first(node).bind(value.unwrap_or_default());
        };
        let kind = if is_nullable && kind == name!("bool") { Name::default() } else { kind };
        Expr::Let(Box::new(Variable {
            name: tree.name(Some(name)),
            kind,
            value,
            marks: marks.to_vec(),
            ..Variable::default()
        }))
    };
    let declarators =
        kids(declaration).into_iter().filter(|kid| kid.kind() == "variable_declarator");
    Expr::Block(declarators.map(variable).collect())
}

/// The new locals of `out var hit` or `var (x, y)`. Each is unknown until something is stored in it.
fn designation(tree: &Lower, node: Node) -> Expr {
    let local = |name: Node| {
        let name = tree.name(Some(name));
        Expr::declare(name, Expr::Name(name))
    };
    if node.named_child_count() == 0 {
        local(node)
    } else {
        Expr::List(kids(node).into_iter().map(local).collect())
    }
}

/// The `get` or the `set` of a property or an indexer, where it has a body.
fn accessor(tree: &Lower, node: Node, wanted: &str) -> Option<Function> {
    let returns = tree.kind(part(node, "type"));
    if let (Some(arrow), "get") = (kid(node, "arrow_expression_clause"), wanted) {
        return Some(Function {
            body: tree.placed(arrow).returned(),
            returns,
            ..Function::default()
        });
    }
    let all = kids(part(node, "accessors")?);
    let is_wanted =
        |own: &Node| tree.name(part(*own, "name")).text().replace("init", "set") == wanted;
    let own = all.into_iter().find(is_wanted)?;
    part(own, "body")?;
    let value = Variable { name: name!("value"), kind: returns, ..Variable::default() };
    let parameters = if wanted == "set" { vec![value] } else { Vec::new() };
    Some(Function { parameters, returns, ..tree.function(own) })
}

fn property(tree: &Lower, node: Node) -> Variable {
    let name = tree.name(part(node, "name"));
    let value = part(node, "value").filter(|value| value.kind() != "arrow_expression_clause");
    let named =
        |wanted| accessor(tree, node, wanted).map(|function| Function { name, ..function }.into());
    Variable {
        name,
        kind: tree.kind(part(node, "type")),
        value: value.map(|value| tree.expr(value)),
        marks: [marks(tree, node), vec![name!("property")]].concat(),
        getter: named("get"),
        setter: named("set"),
        ..Variable::default()
    }
}

/// As Python's methods for the same.
fn indexer(tree: &Lower, node: Node) -> Expr {
    let keys = part(node, "parameters").map(kids).unwrap_or_default();
    tree.pass(kid(node, "this"));
    let mut methods = Vec::new();
    for (wanted, name) in [("get", name!("__getitem__")), ("set", name!("__setitem__"))] {
        if let (Some(mut method), &[key]) = (accessor(tree, node, wanted), &keys[..]) {
            method.parameters.insert(0, tree.parameter(key));
            methods.push(declare_function(Function { name, ..method }));
        }
    }
    Expr::Block(methods)
}

fn function(tree: &Lower, node: Node) -> Function {
    let mut function = tree.function(node);
    if part(node, "type").is_some() {
        function.returns = tree.kind(part(node, "type"));
    }
    function.is_generator =
        function.returns == name!("IEnumerable") && tree.text(node).contains("yield ");
    function.type_parameter = first_type(tree, node, "type_parameter_list");
    let Some(list) = part(node, "parameters") else { return function };
    for (parameter, node) in function.parameters.iter_mut().zip(kids(list)) {
        parameter.value = given(tree, node);
        let modifiers = marks(tree, node);
        if modifiers.contains(&name!("this")) {
            parameter.takes = Takes::Receiver;
        } else if modifiers.contains(&name!("ref")) || modifiers.contains(&name!("out")) {
            parameter.takes = Takes::Reference;
        }
    }
    // The grammar gives the type and the name of `params` as two parameters.
    if tree.text(list).contains("params ") {
        let rest = function.parameters.pop();
        if part(list, "type").is_some() {
            function.parameters.pop();
        }
        function.parameters.extend(rest.map(|rest| Variable { takes: Takes::Rest, ..rest }));
    }
    function
}

fn call(tree: &Lower, node: Node) -> Option<Expr> {
    let callee = part(node, "function")?;
    let mut arguments = tree.all(part(node, "arguments"));
    if tree.text(callee) == "nameof" {
        tree.take(callee);
        return Some(Expr::Text(arguments.pop()?.path()?.pop()?));
    }
    let last = kid(callee, "member_binding_expression").unwrap_or(callee);
    let type_argument = first_type(tree, part(last, "name").unwrap_or(last), "type_argument_list");
    Some(Expr::Call(Box::new(Call {
        callee: tree.expr(callee),
        arguments,
        type_argument,
        ..Call::default()
    })))
}

fn argument(tree: &Lower, node: Node) -> Option<Expr> {
    let mut value = tree.expr(kids(node).pop()?);
    if tree.signs(node).split(' ').any(|sign| matches!(sign, "out" | "ref")) {
        value = Expr::Out(Box::new(value));
    }
    Some(match part(node, "name") {
        Some(name) => Expr::Named(tree.name(Some(name)), Box::new(value)),
        None => value,
    })
}

fn interpolated(tree: &Lower, node: Node) -> Expr {
    let mut pieces = Vec::new();
    for piece in kids(node) {
        match piece.kind() {
            "interpolation" => {
                let value =
                    kids(piece).into_iter().find(|kid| !kid.kind().starts_with("interpolation"));
                let spec = kid(piece, "interpolation_format_clause")
                    .map_or("", |spec| tree.take(spec).trim_start_matches(':'));
                pieces.push(Expr::Builtin(
                    Builtin::Format,
                    vec![tree.or_nil(value), Expr::Text(Name::new(spec))],
                ));
            }
            "string_content" | "escape_sequence" => pieces.push(unescaped(tree.take(piece))),
            _ => {}
        }
    }
    joined(pieces)
}

/// The type that a bare `new()` makes, where it starts a variable.
fn declared_type(node: Node) -> Option<Node> {
    let parent = node.parent()?;
    part(parent, "type").or_else(|| part(parent.parent()?, "type"))
}

fn creation(tree: &Lower, node: Node) -> Expr {
    let written = part(node, "type").or_else(|| declared_type(node));
    let entries = kid(node, "initializer_expression");
    if node.kind().contains("array") {
        let lengths = tree.all(written.and_then(|written| part(written, "rank")));
        return match entries {
            Some(entries) => typed(tree, written, tree.expr(entries)),
            None => {
                let kind = Expr::Text(tree.kind(written.and_then(|written| part(written, "type"))));
                Expr::Builtin(Builtin::Array, [vec![kind], lengths].concat())
            }
        };
    }
    let made = Expr::Call(Box::new(Call {
        callee: Expr::Name(tree.kind(written)),
        arguments: tree.all(kid(node, "argument_list")),
        is_new: true,
        type_argument: written.and_then(|written| first_type(tree, written, "type_argument_list")),
        ..Call::default()
    }));
    let Some(entries) = entries else { return typed(tree, written, made) };
    let entry = |entry: Node| match (part(entry, "left"), kids(entry).as_slice()) {
        (Some(key), _) if entry.kind() == "assignment_expression" => {
            let key = if key.kind() == "identifier" {
                Expr::Text(tree.name(Some(key)))
            } else {
                tree.first(key)
            };
            // `items = { 1, 2 }` adds to the list that is there.
            match part(entry, "right").filter(|value| value.kind() == "initializer_expression") {
                Some(added) => [key, tree.unsupported(added, vec![tree.expr(added)])],
                None => [key, tree.field(entry, "right")],
            }
        }
        (_, &[key, value]) if entry.kind() == "initializer_expression" => {
            [tree.expr(key), tree.expr(value)]
        }
        _ => [Expr::Nil, tree.expr(entry)],
    };
    typed(
        tree,
        written,
        Expr::Table(Box::new(made), kids(entries).into_iter().map(entry).collect()),
    )
}

fn guarded(tree: &Lower, tests: &[Node]) -> Option<Expr> {
    let (guards, patterns): (Vec<Node>, Vec<Node>) =
        tests.iter().partition(|test| test.kind() == "when_clause");
    let matched = (!patterns.is_empty())
        .then(|| any_of(patterns.iter().map(|&pattern| test(tree, pattern))))?;
    Some(guards.into_iter().fold(matched, |test, guard| test.binary(Op::And, tree.last(guard))))
}

fn test(tree: &Lower, pattern: Node) -> Expr {
    let inner = |node: Option<Node>| {
        tree.depth.update(|depth| depth + 1);
        let lowered = match node {
            Some(node) if tree.depth.get() < DEEPEST => test(tree, node),
            _ => Expr::Unreadable,
        };
        tree.depth.update(|depth| depth - 1);
        lowered
    };
    let named = || Expr::declare(tree.name(part(pattern, "name")), subject());
    match pattern.kind() {
        "discard" => Expr::Bool(true),
        "negated_pattern" => inner(kids(pattern).pop()).negated(),
        "parenthesized_pattern" => inner(kids(pattern).pop()),
        "or_pattern" => inner(part(pattern, "left")).binary(Op::Or, inner(part(pattern, "right"))),
        "and_pattern" => {
            inner(part(pattern, "left")).binary(Op::And, inner(part(pattern, "right")))
        }
        "relational_pattern" if let Some(op) = operator(&tree.signs(pattern)) => {
            subject().binary(op, tree.last(pattern))
        }
        "var_pattern" => Expr::Block(vec![named(), Expr::Bool(true)]),
        "declaration_pattern" | "type_pattern" => match tree.kind(part(pattern, "type")) {
            kind if kind == name!("var") => Expr::Block(vec![named(), Expr::Bool(true)]),
            _ => Expr::Block(vec![named(), subject().binary(Op::Is, tree.field(pattern, "type"))]),
        },
        "constant_pattern" => subject().binary(Op::Is, tree.last(pattern)),
        _ => subject().binary(Op::Equal, tree.expr(pattern)),
    }
}
