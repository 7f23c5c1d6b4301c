//! Rust.

use tree_sitter::Node;

use super::build::{any_of, class, declare_class, declare_function, first_of, subject};
use super::tree::{Lower, kids, part};
use crate::game::script::ir::{Class, Expr, Op, Variable};
use crate::game::script::name::name;

pub fn lower(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "let_declaration" if part(node, "pattern")?.kind() != "identifier" => {
            Expr::Bind(Box::new([tree.field(node, "pattern"), tree.field(node, "value")]))
        }
        "const_item" | "static_item" | "let_declaration" | "field_declaration" => {
            let marks =
                node.kind().ends_with("item").then_some(name!("const")).into_iter().collect();
            Expr::Let(Box::new(Variable { marks, ..tree.parameter(node) }))
        }
        "mut_pattern" | "reference_pattern" | "tuple_struct_pattern" => tree.last(node),
        "try_expression" | "generic_function" => tree.first(node),
        "let_condition" => {
            let bound =
                Expr::Bind(Box::new([tree.field(node, "pattern"), tree.field(node, "value")]));
            Expr::Block(vec![bound, Expr::Bool(true)])
        }
        "function_item" => {
            let mut function = tree.function(node);
            function.parameters.retain(|parameter| parameter.name.text() != "self");
            function.body = function.body.returned();
            declare_function(function)
        }
        "struct_item" | "impl_item" => {
            let class =
                class(tree.kind(part(node, "name type")), Vec::new(), tree.field(node, "body"));
            declare_class(Class { is_struct: true, ..class })
        }
        "enum_item" => declare_class(class(
            tree.name(part(node, "name")),
            Vec::new(),
            tree.enumerators(part(node, "body")),
        )),
        "struct_expression" => {
            let entry = |entry: Node| {
                [Expr::Text(tree.declared(part(entry, "field").unwrap_or(entry))), tree.last(entry)]
            };
            let made = Expr::Name(tree.kind(part(node, "name"))).create(Vec::new());
            Expr::Table(Box::new(made), kids(part(node, "body")?).into_iter().map(entry).collect())
        }
        "loop_expression" => tree.repeat(node, Expr::Bool(true), Expr::Nil),
        "range_expression" => Expr::name("range").call(tree.all(Some(node))),
        "match_expression" => {
            let arm =
                |arm: Node| {
                    let pattern = part(arm, "pattern")?;
                    let first =
                        pattern.named_child(0).filter(|_| !tree.text(pattern).starts_with('_'));
                    let choices = first.map(|first| {
                        if first.kind() == "or_pattern" { kids(first) } else { vec![first] }
                    });
                    let tests = choices
                        .into_iter()
                        .flatten()
                        .map(|choice| subject().binary(Op::Equal, tree.expr(choice)));
                    let guard = part(pattern, "condition").map(|guard| tree.expr(guard));
                    Some((
                        guard.into_iter().fold(any_of(tests), |a, b| a.binary(Op::And, b)),
                        tree.field(arm, "value"),
                    ))
                };
            first_of(
                tree.field(node, "value"),
                kids(part(node, "body")?).into_iter().filter_map(arm),
            )
        }
        _ => return None,
    })
}
