//! GameMaker's language. It has no grammar of its own, so it is respelt as TypeScript.

use tree_sitter::Node;

use super::javascript;
use super::rewrite::{Rewritten, Token, closers, line_ends, tokens};
use super::tree::{Lower, kids, part};
use crate::game::script::ir::{Expr, Op, Variable};
use crate::game::script::name::name;
use crate::game::words::is_among;

const INFIX: &str = "+ - * / % < > <= >= == != <> = && || ^^ & | ^ << >> ?? . and or xor mod div";

pub fn lower(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "identifier" if tree.text(node) == "self" => Expr::This,
        // `repeat (n)` is respelt as `with (void n)`.
        "with_statement" if tree.text(part(node, "object")?).starts_with("(void") => {
            let count = tree.last(kids(part(node, "object")?).pop()?);
            tree.each(node, Expr::name("<count>"), Expr::name("range").call(vec![count]))
        }
        "with_statement" => {
            Expr::With(Box::new([tree.field(node, "object"), tree.field(node, "body")]))
        }
        // `div` is respelt with a comment after its sign.
        "binary_expression"
            if tree.text(node)[part(node, "left")?.byte_range().len()..]
                .trim_start()
                .starts_with("/ /**/") =>
        {
            tree.field(node, "left").binary(Op::FloorDivide, tree.field(node, "right"))
        }
        // `#macro` is respelt as `const`. It is worked out where it is used.
        "lexical_declaration" => {
            let declarator = node.named_child(0)?;
            let mut variable =
                Variable::of(tree.declared(declarator), tree.field(declarator, "value"));
            variable.marks.push(name!("const"));
            Expr::Let(Box::new(variable))
        }
        _ => return javascript::lower(tree, node),
    })
}

pub fn as_typescript(text: &str) -> Rewritten {
    let tokens =
        tokens(text, &[("//", "\n"), ("/*", "*/"), ("#region", "\n"), ("#endregion", "\n")]);
    let (closers, line_ends) = (closers(&tokens), line_ends(&tokens));
    let regions = ["#region", "#endregion"].into_iter().flat_map(|word| text.match_indices(word));
    let mut edits: Vec<_> = regions.map(|(at, _)| (at..at + 1, "//".to_owned())).collect();
    let mut test_ends = 0;
    for (index, &token) in tokens.iter().enumerate() {
        let before = index.checked_sub(1).map_or("", |at| tokens[at].text);
        let new = match token.text {
            _ if before == "." => continue,
            "if" | "while" | "switch" | "with" | "repeat" | "until" if index >= test_ends => {
                test_ends = expression_end(&tokens, &closers, index + 1);
                let (open, close) = match token.text {
                    "repeat" => ("with (void (".to_owned(), "))"),
                    "until" => ("while (!(".to_owned(), "))"),
                    word => (format!("{word} ("), ")"),
                };
                edits.extend([token.becomes(&open), tokens[test_ends - 1].then(close)]);
                continue;
            }
            "macro" if before == "#" && index + 1 < tokens.len() => {
                edits.extend([
                    tokens[index - 1].becomes(""),
                    tokens[index + 1].then(" ="),
                    tokens[line_ends[index]].then(";"),
                ]);
                "const"
            }
            "=" if index < test_ends => "==",
            "and" => "&&",
            "or" => "||",
            "not" => "!",
            "xor" | "^^" | "<>" => "!=",
            "mod" => "%",
            "div" => "/ /**/",
            "begin" => "{",
            "end" => "}",
            "exit" => "return;",
            // The instance keeps it, and it is set once.
            "static" if tokens.get(index + 2).is_some_and(|sign| sign.text == "=") => {
                let name = tokens[index + 1].text;
                edits.push(
                    token.becomes(&format!("if (!variable_instance_exists(self, \"{name}\")) ")),
                );
                continue;
            }
            "static" | "globalvar" => "var",
            "then" | "constructor" => "",
            "?" | "|" | "#" | "@" | "$" if before == "[" => "",
            ";" if before == "}"
                && tokens.get(index + 1).is_some_and(|next| next.text == "else") =>
            {
                ""
            }
            _ => continue,
        };
        edits.push(token.becomes(new));
    }
    Rewritten::edited(text, edits)
}

/// The index after the expression that starts at `index`. A test needs no brackets around it.
fn expression_end(tokens: &[Token], closers: &[usize], mut index: usize) -> usize {
    let mut wants_operand = true;
    while let Some(token) = tokens.get(index) {
        let follows_a_name = tokens[index - 1].text != ")" && tokens[index - 1].line == token.line;
        match token.text {
            "!" | "not" | "-" | "+" | "~" | "++" | "--" | "." if wants_operand => {}
            "(" | "[" if wants_operand || follows_a_name => {
                (index, wants_operand) = (closers[index], false);
            }
            "++" | "--" if follows_a_name => {}
            sign if !wants_operand && is_among(sign, INFIX) => wants_operand = true,
            _ if wants_operand && token.is_word() => wants_operand = false,
            _ => break,
        }
        index += 1;
    }
    index
}
