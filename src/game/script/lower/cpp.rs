//! C and C++, through the C++ grammar.

use tree_sitter::Node;

use super::build::{class, declare_class, declare_function, falling_switch, subject};
use super::rewrite::{Rewritten, line_ends, tokens};
use super::tree::{Lower, kid, kids, part, parts};
use crate::game::script::ir::{Class, Expr, Function, Op, Variable};
use crate::game::script::name::name;

pub fn lower(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "declaration" | "field_declaration" => {
            let variables = parts(node, "declarator")
                .into_iter()
                .filter_map(|declarator| variable(tree, node, declarator));
            Expr::Block([tree.field(node, "type")].into_iter().chain(variables).collect())
        }
        "struct_specifier" | "class_specifier" => record(tree, node, part(node, "name"))?,
        "type_definition" => {
            let inner = part(node, "type")?;
            let named = (inner.kind() == "struct_specifier")
                .then(|| record(tree, inner, part(node, "declarator")));
            named.flatten().unwrap_or_else(|| tree.expr(inner))
        }
        "enum_specifier" => tree.enumerators(part(node, "body")),
        "function_definition" => function(tree, node)?,
        "initializer_list" => {
            let entry = |entry: Node| match part(entry, "designator") {
                Some(key) => [Expr::Text(tree.declared(key)), tree.field(entry, "value")],
                None => [Expr::Nil, tree.expr(entry)],
            };
            Expr::Table(Box::default(), kids(node).into_iter().map(entry).collect())
        }
        "template_function" => Expr::Name(tree.kind(Some(node))),
        "switch_statement" => {
            let case = |case: Node| {
                let value = part(case, "value");
                let body = kids(case).into_iter().filter(|&kid| Some(kid) != value);
                (value.map(|value| subject().binary(Op::Equal, tree.expr(value))), tree.block(body))
            };
            falling_switch(
                tree.field(node, "condition"),
                kids(part(node, "body")?).into_iter().map(case).collect(),
            )
        }
        _ => return None,
    })
}

fn record(tree: &Lower, node: Node, name: Option<Node>) -> Option<Expr> {
    let class = class(
        tree.name(name),
        tree.all(kid(node, "base_class_clause")),
        tree.expr(part(node, "body")?),
    );
    Some(declare_class(Class { is_struct: true, is_record: true, ..class }))
}

fn variable(tree: &Lower, declaration: Node, declarator: Node) -> Option<Expr> {
    let kind = tree.kind(part(declaration, "type"));
    let given = part(declarator, "value").or_else(|| part(declaration, "default_value"));
    let value = given.map(|given| match kids(given).as_slice() {
        _ if !given.kind().ends_with("_list") => tree.expr(given),
        &[only] if only.kind() != "initializer_pair" && !tree.text(only).eq("0") => tree.expr(only),
        _ if kid(given, "initializer_pair").is_some() => tree.expr(given),
        _ => Expr::Name(kind).create(tree.all(Some(given))),
    });
    let words = tree.text(declaration).split_whitespace().take(3);
    let marks = words.filter(|word| word.starts_with("const")).map(|_| name!("const")).collect();
    let variable =
        Variable { name: tree.declared(declarator), kind, value, marks, ..Variable::default() };
    (declarator.kind() != "function_declarator").then(|| Expr::Let(Box::new(variable)))
}

fn function(tree: &Lower, node: Node) -> Option<Expr> {
    let mut head = part(node, "declarator")?;
    while head.kind() != "function_declarator" {
        head = kids(head).pop()?;
    }
    let starts = kid(node, "field_initializer_list").map(kids).into_iter().flatten().map(|start| {
        let value = kids(start).pop().map_or(Expr::Nil, |list| tree.first(list));
        Expr::At(
            tree.place(start),
            Box::new(Expr::This.member(tree.declared(start)).assign(None, value)),
        )
    });
    let body = Expr::Block(starts.chain([tree.field(node, "body")]).collect());
    let name =
        if part(node, "type").is_some() { tree.declared(head) } else { name!("constructor") };
    let declared = declare_function(Function { name, body, ..tree.function(head) });
    Some(match part(head, "declarator").and_then(|inner| part(inner, "scope")) {
        Some(owner) => declare_class(class(tree.kind(Some(owner)), Vec::new(), declared)),
        None => declared,
    })
}

/// The grammar leaves a macro's body as text, so `#define A b` becomes `const auto A = b;`.
pub fn without_defines(text: &str) -> Rewritten {
    let tokens = tokens(text, &[("//", "\n"), ("/*", "*/")]);
    let line_ends = line_ends(&tokens);
    let mut edits = Vec::new();
    for (index, four) in tokens.windows(4).enumerate() {
        let (name, last) = (four[2], tokens[line_ends[index]]);
        let has_body = four[3].line == name.line && four[3].at > name.end() && last.text != "\\";
        if four[0].text == "#" && four[1].text == "define" && has_body {
            edits.extend([
                (four[0].at..four[1].end(), "const auto".to_owned()),
                name.then(" ="),
                last.then(";"),
            ]);
        }
    }
    Rewritten::edited(text, edits)
}
