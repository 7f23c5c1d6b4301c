//! Lua, and PICO-8's dialect of it.

use tree_sitter::Node;

use super::build::{declare_function, operator, scoped, unscoped};
use super::common::{unescaped, verbatim};
use super::rewrite::{Rewritten, closers, line_ends, tokens};
use super::tree::{Lower, kid, kids, part};
use crate::game::script::ir::{Builtin, Call, Expr, Function, Op, Variable};
use crate::game::script::name::{Name, name};
use crate::game::words::is_among;

/// PICO-8's buttons, in the order of their numbers.
const GLYPHS: [char; 6] = ['⬅', '➡', '⬆', '⬇', '🅾', '❎'];

/// Locals that one block may declare again, each of which takes a scope inside the last.
const MOST_REDECLARED: usize = 20;

fn own_operator(sign: &str) -> Option<Op> {
    match sign {
        "^" => Some(Op::Power),
        "~" => Some(Op::BitXor),
        _ => operator(sign),
    }
}

pub fn lower(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "block" => tree.with_scope(block(tree, kids(node))),
        "variable_declaration" => {
            let inner = node.named_child(0)?;
            let listed = kids(kid(inner, "variable_list").unwrap_or(inner));
            tree.pass(kid(inner, "variable_list").or(Some(inner)));
            let names = listed.into_iter().filter(|name| name.kind() != "attribute");
            let names: Vec<Expr> = names.map(|name| tree.expr(name)).collect();
            match (names.as_slice(), tree.or_nil(kid(inner, "expression_list"))) {
                (&[Expr::Name(name)], value) => Expr::declare(name, value),
                (_, values) => Expr::List(names).bind(values),
            }
        }
        "assignment_statement" => assignment(tree, node)?,
        "expression_list" => match &mut tree.all(Some(node))[..] {
            [only] if !matches!(only, Expr::Spread(_)) => std::mem::take(only),
            all => Expr::Several(all.iter_mut().map(std::mem::take).collect()),
        },
        // Brackets keep only the first of several values.
        "parenthesized_expression" => match tree.last(node) {
            call @ Expr::Call(_) => Expr::Block(vec![call]),
            Expr::Spread(all) => all.index(Expr::Count(1.0)),
            other => other,
        },
        "vararg_expression" => Expr::Spread(Box::new(Expr::name("..."))),
        "binary_expression" => {
            let op = own_operator(&tree.signs(node))?;
            single(tree.field(node, "left")).binary(op, single(tree.field(node, "right")))
        }
        "method_index_expression" => {
            tree.field(node, "table").member(tree.name(part(node, "method")))
        }
        "function_call" => Expr::Call(Box::new(Call {
            callee: tree.field(node, "name"),
            arguments: tree.all(part(node, "arguments")),
            passes_receiver: part(node, "name")?.kind() == "method_index_expression",
            ..Call::default()
        })),
        "function_definition" => Expr::function(tree.function(node)),
        "function_declaration" => declaration(tree, node)?,
        "table_constructor" => {
            let entry = |entry: Node| {
                let key = part(entry, "name").map(|key| match tree.text(entry).starts_with('[') {
                    true => tree.expr(key),
                    false => Expr::Text(tree.name(Some(key))),
                });
                let value = tree.field(entry, "value");
                match key {
                    Some(key) => [key, single(value)],
                    None => [Expr::Nil, value],
                }
            };
            Expr::Table(Box::default(), kids(node).into_iter().map(entry).collect())
        }
        "for_statement" => {
            let clause = part(node, "clause")?;
            if let Some(names) = kid(clause, "variable_list") {
                return Some(tree.each(node, Expr::List(tree.all(Some(names))), tree.last(clause)));
            }
            let ends = ["start", "end", "step"].map(|field| tree.field(clause, field));
            tree.each(node, tree.field(clause, "name"), Expr::Builtin(Builtin::Steps, ends.into()))
        }
        // Its test sees its body's locals.
        "repeat_statement" => {
            let stop = tree.field(node, "condition").choose(Expr::Break, Expr::Nil);
            let body = scoped(Expr::Block(vec![unscoped(tree.field(node, "body")), stop]));
            Expr::Loop(Box::new([Expr::Bool(true), body, Expr::Nil]))
        }
        "label_statement" => Expr::Label(tree.name(kids(node).pop())),
        "string" => {
            let content = part(node, "content").map_or("", |content| tree.text(content));
            if tree.take(node).starts_with('[') {
                verbatim(content.strip_prefix('\n').unwrap_or(content))
            } else {
                unescaped(content)
            }
        }
        _ => return None,
    })
}

/// Where one value is wanted, `...` is its first.
fn single(value: Expr) -> Expr {
    if let Expr::Spread(all) = value { all.index(Expr::Count(1.0)) } else { value }
}

/// A local that is declared again is a new variable, so the rest of the block has a new scope.
fn block(tree: &Lower, nodes: Vec<Node>) -> Expr {
    let mut runs = vec![Vec::new()];
    let mut declared: Vec<Name> = Vec::new();
    for node in nodes {
        let statement = tree.placed(node);
        if let Expr::Let(local) = statement.bare() {
            if declared.contains(&local.name) && runs.len() < MOST_REDECLARED {
                runs.push(Vec::new());
                declared.clear();
            }
            declared.push(local.name);
        }
        let last = runs.len() - 1;
        runs[last].push(statement);
    }
    let nest = |mut inner: Vec<Expr>, mut outer: Vec<Expr>| {
        // A label at the end of a block is outside the scopes of its locals.
        let label = inner.pop_if(|last| matches!(last.bare(), Expr::Label(_)));
        outer.push(scoped(Expr::Block(inner)));
        outer.extend(label);
        outer
    };
    Expr::Block(runs.into_iter().rev().reduce(nest).unwrap_or_default())
}

fn assignment(tree: &Lower, node: Node) -> Option<Expr> {
    let mut targets = tree.all(kid(node, "variable_list"));
    let target = if targets.len() == 1 { targets.pop()? } else { Expr::List(targets) };
    Some(match tree.or_nil(kid(node, "expression_list")) {
        // `a += b` is respelt as `a = "+=", b`.
        Expr::Several(mut two)
            if let [Expr::Text(sign), _] = two[..]
                && let Some(op) = sign.text().strip_suffix('=').and_then(own_operator) =>
        {
            target.assign(Some(op), two.pop()?)
        }
        value => target.assign(None, value),
    })
}

fn declaration(tree: &Lower, node: Node) -> Option<Expr> {
    let target = part(node, "name")?;
    let mut function = Function { name: tree.kind(Some(target)), ..tree.function(node) };
    if target.kind() == "method_index_expression" {
        function.parameters.insert(0, Variable { name: name!("self"), ..Variable::default() });
    }
    if tree.text(node).starts_with("local") {
        return Some(declare_function(function));
    }
    Some(tree.expr(target).assign(None, Expr::function(function)))
}

/// Plain Lua has none of these spellings, so it passes through unchanged.
pub fn without_pico8_shorthand(text: &str) -> Rewritten {
    let mut edits = Vec::new();
    if let Some(start) = text.find("\n__lua__").map(|at| at + "\n__lua__".len()) {
        let sections = ["gfx", "gff", "label", "map", "sfx", "music"];
        let ends =
            sections.iter().filter_map(|title| text[start..].find(&format!("\n__{title}__")));
        let end = ends.min().map_or(text.len(), |length| start + length);
        edits.extend([(0..start, String::new()), (end..text.len(), String::new())]);
    }
    let tokens = tokens(text, &[("--[[", "]]"), ("--", "\n"), ("[[", "]]")]);
    let (closers, line_ends) = (closers(&tokens), line_ends(&tokens));
    for (index, &token) in tokens.iter().enumerate() {
        let (next, last) = (tokens.get(index + 1), tokens[line_ends[index]]);
        let starts_line = index == 0 || tokens[index - 1].line < token.line;
        match token.text {
            "!=" => edits.push(token.becomes("~=")),
            "\\" => edits.push(token.becomes("//")),
            "^^" => edits.push(token.becomes("~")),
            "\\=" => edits.push(token.becomes("=\"//=\",")),
            "+=" | "-=" | "*=" | "/=" | "%=" | "..=" | "|=" | "&=" | "^=" | ">>=" | "<<=" => {
                edits.push(token.becomes(&format!("=\"{}\",", token.text)));
            }
            "?" if starts_line => edits.push(token.becomes("--")),
            "/" if starts_line && next.is_some_and(|next| next.text == "/") => {
                edits.push(token.becomes("--"));
            }
            "#" if starts_line && let Some(word) = next.filter(|next| next.text == "include") => {
                let path = text[word.end()..last.end()].trim();
                edits.push((token.at..last.end(), format!("require({path:?})")));
            }
            "if" | "while" if next.is_some_and(|next| next.text == "(") => {
                let close = closers[index + 1];
                let goes_on = "then do and or == ~= != < > <= >= + - * / % . : .. ^ ( [ & | \\";
                if line_ends[close] > close && !is_among(tokens[close + 1].text, goes_on) {
                    let word = if token.text == "if" { " then " } else { " do " };
                    edits.extend([tokens[close].then(word), tokens[line_ends[close]].then(" end")]);
                }
            }
            glyph if !glyph.is_ascii() && !glyph.starts_with(['"', '\'']) => {
                let button = GLYPHS.iter().position(|&own| glyph.starts_with(own));
                edits.push(
                    token.becomes(&button.map_or("_".to_owned(), |number| format!("\"{number}\""))),
                );
            }
            _ => {}
        }
    }
    Rewritten::edited(text, edits)
}
