//! Go.

use tree_sitter::Node;

use super::build::{any_of, class, declare_class, declare_function, first_of, operator, subject};
use super::tree::{Lower, kid, kids, part, parts};
use crate::game::script::ir::{Class, Expr, Function, Op, Variable};
use crate::game::script::name::name;

pub fn lower(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "const_declaration" | "var_declaration" | "var_spec_list" | "type_declaration" => {
            tree.block(kids(node))
        }
        "const_spec" | "var_spec" | "field_declaration" => {
            let mut values = tree.all(part(node, "value")).into_iter();
            let is_constant = node.kind() == "const_spec";
            let variable = |named| {
                // A constant with no value of its own counts on from `iota`.
                let counted = || Expr::Count(tree.place(named).at.into());
                let given = values.next().filter(|given| !matches!(given, Expr::Unsupported(..)));
                Expr::Let(Box::new(Variable {
                    name: tree.name(Some(named)),
                    kind: tree.kind(part(node, "type")),
                    value: given.or_else(|| is_constant.then(counted)),
                    marks: is_constant.then_some(name!("const")).into_iter().collect(),
                    ..Variable::default()
                }))
            };
            Expr::Block(parts(node, "name").into_iter().map(variable).collect())
        }
        "type_spec" => {
            let fields = kid(part(node, "type")?, "field_declaration_list")?;
            declare_class(Class {
                is_struct: true,
                is_record: true,
                ..class(tree.name(part(node, "name")), Vec::new(), tree.expr(fields))
            })
        }
        "function_declaration" => declare_function(function(tree, node)),
        "method_declaration" => {
            let receiver = part(node, "receiver")?.named_child(0)?;
            let mut method = function(tree, node);
            let this = Expr::declare(tree.name(part(receiver, "name")), Expr::This);
            method.body = Expr::Block(vec![this, method.body]);
            declare_class(class(
                tree.kind(part(receiver, "type")),
                Vec::new(),
                declare_function(method),
            ))
        }
        "expression_list" if kids(node).len() == 1 => tree.first(node),
        "expression_list" => Expr::Several(tree.all(Some(node))),
        "short_var_declaration" => {
            Expr::Bind(Box::new([targets(tree, node), tree.field(node, "right")]))
        }
        "assignment_statement" => targets(tree, node)
            .assign(operator(tree.signs(node).trim_end_matches('=')), tree.field(node, "right")),
        "composite_literal" => {
            let entry = |entry: Node| match part(entry, "key") {
                Some(key) => [Expr::Text(tree.name(Some(key))), tree.field(entry, "value")],
                None => [Expr::Nil, tree.expr(entry)],
            };
            let made = Expr::Name(tree.kind(part(node, "type"))).create(Vec::new());
            Expr::Table(Box::new(made), kids(part(node, "body")?).into_iter().map(entry).collect())
        }
        "for_statement" if let Some(range) = kid(node, "range_clause") => {
            let over = Expr::name("enumerate").call(vec![tree.field(range, "right")]);
            tree.each(node, Expr::List(tree.all(part(range, "left"))), over)
        }
        "for_statement" if kid(node, "for_clause").is_none() && kids(node).len() == 2 => {
            tree.repeat(node, tree.first(node), Expr::Nil)
        }
        "expression_switch_statement" => {
            let arm = |case: Node| {
                let values = tree.all(part(case, "value")).into_iter();
                let body = kids(case).into_iter().filter(|kid| kid.kind() != "expression_list");
                (any_of(values.map(|value| subject().binary(Op::Equal, value))), tree.block(body))
            };
            let cases = kids(node).into_iter().filter(|kid| kid.kind().ends_with("case"));
            let value = part(node, "value").map_or(Expr::Bool(true), |value| tree.expr(value));
            Expr::Switch(Box::new(first_of(value, cases.map(arm))))
        }
        _ => return None,
    })
}

fn targets(tree: &Lower, node: Node) -> Expr {
    match tree.field(node, "left") {
        Expr::Several(targets) => Expr::List(targets),
        target => target,
    }
}

/// One declaration may name several parameters, as in `x, y float64`.
fn function(tree: &Lower, node: Node) -> Function {
    let declarations = part(node, "parameters").map(kids).into_iter().flatten();
    let parameters = declarations.flat_map(|declaration| {
        let named =
            move |name| Variable { name: tree.name(Some(name)), ..tree.parameter(declaration) };
        parts(declaration, "name").into_iter().map(named)
    });
    Function { parameters: parameters.collect(), ..tree.function(node) }
}
