//! Lowers the syntax that most grammars share. A language's own file sees each node first.

use tree_sitter::Node;

use super::build::operator;
use super::tree::{DEEPEST, Lower, kid, kids, part, parts};
use crate::game::script::ir::{Builtin, Expr, Literal, Op, Variable};
use crate::game::script::name::{LONGEST, Name, name};

/// A literal's digits, and the type suffix after them.
pub fn split_suffix(text: &str) -> (&str, &str) {
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    let letters = if is_hex { "uUlLi" } else { "fFdDmMuUlLin" };
    let end = text.find(|letter| letters.contains(letter)).unwrap_or(text.len());
    text.split_at(text[..end].trim_end_matches('_').len())
}

/// A literal's value, and whether it is an integer.
fn number(text: &str) -> Option<(f64, bool)> {
    let (digits, suffix) = split_suffix(text);
    let digits = digits.replace(['_', '\''], "").to_lowercase();
    let radix = [("0x", 16), ("0b", 2), ("0o", 8)]
        .into_iter()
        .find(|(prefix, _)| digits.starts_with(prefix));
    let Some((_, radix)) = radix else {
        let is_whole = !digits.contains(['.', 'e']) && !suffix.contains(['f', 'F', 'd', 'D', 'm']);
        return Some((digits.parse().ok()?, is_whole));
    };
    let (whole, fraction) = digits[2..].split_once('.').unwrap_or((&digits[2..], ""));
    let all = u64::from_str_radix(&format!("{whole}{fraction}"), radix).ok()?;
    Some((all as f64 / f64::from(radix).powi(fraction.len() as i32), fraction.is_empty()))
}

/// A text as it is written between its quotes.
pub fn unescaped(written: &str) -> Expr {
    let mut text = String::new();
    let mut letters = written.chars();
    while let Some(letter) = letters.next() {
        let escaped = if letter == '\\' { letters.next() } else { None };
        match escaped {
            None => text.push(letter),
            Some('n') => text.push('\n'),
            Some('t') => text.push('\t'),
            Some('r') => text.push('\r'),
            Some('\n') => {}
            Some(sign @ ('\\' | '"' | '\'' | '`' | '$')) => text.push(sign),
            Some('0'..='9' | 'x' | 'u') => {
                return Expr::Unsupported(name!("this escape"), Vec::new());
            }
            Some(other) => text.extend(['\\', other]),
        }
    }
    verbatim(&text)
}

pub fn verbatim(text: &str) -> Expr {
    if text.len() > LONGEST {
        return Expr::Unsupported(name!("so long a text"), Vec::new());
    }
    Expr::Text(Name::new(text))
}

fn quoted(written: &str) -> Expr {
    let Some(start) = written.find(['"', '\'', '`']) else { return verbatim(written) };
    let (prefix, rest) = written.split_at(start);
    let is_long =
        rest.len() >= 6 && ["\"\"\"", "'''"].iter().any(|quotes| rest.starts_with(quotes));
    let width = if is_long { 3 } else { 1 };
    let inside = rest.get(width..rest.len().saturating_sub(width)).unwrap_or_default();
    if prefix.contains(['r', 'R', '@']) { verbatim(inside) } else { unescaped(inside) }
}

impl Lower<'_> {
    pub(super) fn value(&self, node: Node) -> Option<Expr> {
        let text = self.text(node);
        Some(match node.kind() {
            "this" | "self" => Expr::This,
            "super" | "base" => Expr::Super,
            "true" | "false" | "boolean_literal" => Expr::Bool(text.eq_ignore_ascii_case("true")),
            "null" | "nil" | "none" | "undefined" | "null_literal" => Expr::Nil,
            "integer" | "float" | "number" | "integer_literal" | "real_literal" | "int_literal"
            | "float_literal" | "number_literal" => {
                let digits = text.trim_start_matches(['-', '+']);
                let (value, is_whole) = number(digits)?;
                let mut place = self.place(node);
                place.at += (text.len() - digits.len()) as u32;
                let literal = Literal { value, is_whole, place, length: digits.len() as u32 };
                let number = Expr::Number(literal);
                if text.starts_with('-') { Expr::Negate(Box::new(number)) } else { number }
            }
            "string"
            | "string_name"
            | "node_path"
            | "string_literal"
            | "verbatim_string_literal"
            | "interpreted_string_literal"
            | "character_literal"
            | "char_literal" => quoted(self.take(node)),
            "array"
            | "list"
            | "tuple"
            | "array_expression"
            | "tuple_expression"
            | "tuple_pattern"
            | "list_pattern"
            | "pattern_list"
            | "collection_expression" => Expr::List(self.all(Some(node))),
            "dictionary" | "object" | "object_pattern" => Expr::Table(
                Box::default(),
                kids(node).into_iter().map(|pair| self.pair(pair)).collect(),
            ),
            "spread_element" | "list_splat" | "list_splat_pattern" | "rest_pattern" => {
                Expr::Spread(Box::new(self.last(node)))
            }
            "dictionary_splat" => Expr::Keywords(Box::new(self.last(node))),
            "lambda" | "lambda_expression" | "closure_expression" | "func_literal" => {
                self.lambda(node)
            }
            kind if kind.contains("identifier") && node.named_child_count() == 0 => {
                Expr::Name(self.name(Some(node)))
            }
            "predefined_type" | "primitive_type" => Expr::name(text),
            _ => return None,
        })
    }

    /// An entry of a table. One that is spread has no key.
    pub(super) fn pair(&self, node: Node) -> [Expr; 2] {
        if let (Some(key), Some(value)) = (part(node, "key left"), part(node, "value")) {
            let is_word = key.kind() == "property_identifier" || self.signs(node) == "=";
            let key = if is_word { Expr::Text(self.name(Some(key))) } else { self.expr(key) };
            return [key, self.expr(value)];
        }
        match self.expr(node) {
            Expr::Let(method) => [Expr::Text(method.name), method.value.unwrap_or_default()],
            Expr::Name(name) => [Expr::Text(name), Expr::Name(name)],
            Expr::Assign(None, two) if let Expr::Name(name) = two[0] => {
                [Expr::Text(name), Expr::Assign(None, two)]
            }
            Expr::Spread(other) | Expr::Keywords(other) => [Expr::Nil, Expr::Keywords(other)],
            other => [Expr::Nil, Expr::Keywords(Box::new(other))],
        }
    }

    /// What a member, an item or a call is taken from.
    fn receiver(&self, node: Node) -> Expr {
        let receiver = self.or_nil(node.child(0));
        let is_optional = node.child(1).is_some_and(|sign| self.text(sign) == "?.");
        if is_optional { Expr::Optional(Box::new(receiver)) } else { receiver }
    }

    pub(super) fn operation(&self, node: Node) -> Option<Expr> {
        Some(match node.kind() {
            "parenthesized_expression"
            | "expression_statement"
            | "arrow_expression_clause"
            | "argument"
            | "non_null_expression"
            | "condition_clause"
            | "reference_expression"
            | "pointer_expression"
            | "literal_element"
            | "global_statement"
            | "ref_expression"
            | "collection_element"
            | "expression_element"
            | "computed_property_name"
            | "checked_expression"
            | "labeled_statement" => self.last(node),
            "member_expression"
            | "member_access_expression"
            | "attribute"
            | "field_expression"
            | "dot_index_expression"
            | "selector_expression"
            | "qualified_name"
            | "scoped_identifier"
            | "qualified_identifier" => {
                let member = kids(node).pop()?;
                let is_private = member.kind() == "private_property_identifier";
                self.receiver(node).member(if is_private {
                    self.name(Some(member))
                } else {
                    self.kind(Some(member))
                })
            }
            "subscript"
            | "subscript_expression"
            | "element_access_expression"
            | "bracket_index_expression"
            | "index_expression" => {
                let key = kids(node).pop()?;
                // A grid is a list of lists.
                let keys = if key.kind().contains("argument") { kids(key) } else { vec![key] };
                keys.into_iter()
                    .take(4)
                    .fold(self.receiver(node), |owner, key| owner.index(self.expr(key)))
            }
            "call" | "call_expression" | "invocation_expression" => {
                let arguments = part(node, "arguments");
                match arguments.map(|arguments| arguments.kind()) {
                    Some("generator_expression") => {
                        self.receiver(node).call(vec![self.or_nil(arguments)])
                    }
                    Some("template_string") => return None,
                    _ => self.receiver(node).call(self.all(arguments)),
                }
            }
            "new_expression" => {
                self.field(node, "constructor type").create(self.all(part(node, "arguments")))
            }
            "cast_expression" | "type_cast_expression" | "type_conversion_expression" => {
                Expr::Cast(
                    Box::new(self.field(node, "value operand")),
                    self.kind(part(node, "type")),
                )
            }
            "binary_expression" | "binary_operator" | "boolean_operator" => {
                let sign = self.signs(node);
                let op = operator(if sign == "!==" { "===" } else { &sign })?;
                let result = self.field(node, "left").binary(op, self.field(node, "right"));
                if sign == "!==" { result.negated() } else { result }
            }
            "unary_expression"
            | "unary_operator"
            | "prefix_unary_expression"
            | "not_operator"
            | "postfix_unary_expression"
            | "update_expression"
            | "inc_statement"
            | "dec_statement" => self.unary(node)?,
            "assignment"
            | "augmented_assignment"
            | "assignment_expression"
            | "augmented_assignment_expression"
            | "compound_assignment_expr" => {
                let op = match self.signs(node).trim_end_matches('=') {
                    "" => None,
                    sign => Some(operator(sign)?),
                };
                self.field(node, "left").assign(op, self.field(node, "right"))
            }
            "conditional_expression" | "ternary_expression" => {
                self.field(node, "condition").choose(
                    self.field(node, "consequence left"),
                    self.field(node, "alternative right"),
                )
            }
            "await_expression" | "await" => Expr::Await(Box::new(self.last(node))),
            _ => return None,
        })
    }

    fn unary(&self, node: Node) -> Option<Expr> {
        let sign = self.signs(node);
        let is_after = node.child(0).is_some_and(|first| first.is_named());
        let operand = || self.last(node);
        let builtin = |builtin| Expr::Builtin(builtin, vec![operand()]);
        let step = |op, undo| {
            let stepped = operand().assign(Some(op), Expr::Count(1.0));
            if is_after { stepped.binary(undo, Expr::Count(1.0)) } else { stepped }
        };
        Some(match sign.as_str() {
            "-" => Expr::Negate(Box::new(operand())),
            "!" | "not" if !is_after => operand().negated(),
            "#" => builtin(Builtin::Length),
            "~" => builtin(Builtin::Complement),
            "+" => builtin(Builtin::ToNumber),
            "typeof" => builtin(Builtin::TypeOf),
            "delete" => deleted(operand())?,
            "void" => Expr::Block(vec![operand(), Expr::Nil]),
            "++" => step(Op::Add, Op::Subtract),
            "--" => step(Op::Subtract, Op::Add),
            // C#'s promise that it is not null, and pointers, which objects are already.
            "!" | "*" | "&" => operand(),
            _ => return None,
        })
    }

    pub(super) fn statement(&self, node: Node) -> Option<Expr> {
        Some(match node.kind() {
            "block" | "body" | "statement_block" | "compound_statement" => {
                self.with_scope(self.block(kids(node)))
            }
            "class_body"
            | "program"
            | "module"
            | "chunk"
            | "source_file"
            | "translation_unit"
            | "compilation_unit"
            | "declaration_list"
            | "field_declaration_list"
            | "statement_list"
            | "else_clause"
            | "else_statement"
            | "sequence_expression"
            | "comma_expression"
            | "finally_clause" => self.block(kids(node)),
            "ERROR" => Expr::Block(vec![Expr::Unreadable, self.block(kids(node))]),
            "namespace_declaration"
            | "namespace_definition"
            | "mod_item"
            | "linkage_specification" => {
                self.pass(part(node, "name"));
                self.field(node, "body")
            }
            "if_statement" | "if_expression" => self.branches(node)?,
            "return_statement" | "return_expression" => self.last(node).returned(),
            "throw_statement" | "throw_expression" | "raise_statement" => {
                self.pass(part(node, "cause"));
                let error = kids(node)
                    .first()
                    .map_or(Expr::Name(Expr::caught()), |&error| self.expr(error));
                Expr::Throw(Box::new(error))
            }
            "break_statement" | "break_expression" => {
                self.jump(node, name!("break")).unwrap_or(Expr::Break)
            }
            "continue_statement" | "continue_expression" => {
                self.jump(node, name!("continue")).unwrap_or(Expr::Continue)
            }
            "goto_statement" => Expr::Goto(self.name(kids(node).pop())),
            "preproc_if" | "preproc_ifdef" | "preproc_elif" | "preproc_else" => {
                self.conditional(node)
            }
            _ => return self.looping(node),
        })
    }

    /// A `break` or a `continue` that names its loop.
    fn jump(&self, node: Node, keyword: Name) -> Option<Expr> {
        Some(Expr::Goto(keyword.dot(self.name(Some(kids(node).pop()?)))))
    }

    fn branches(&self, node: Node) -> Option<Expr> {
        let arms = [vec![node], parts(node, "alternative")].concat();
        if arms.len() > DEEPEST as usize {
            return None;
        }
        let chain = arms.into_iter().rfold(Expr::Nil, |rest, arm| {
            if arm != node && !matches!(arm.kind(), "elif_clause" | "elseif_statement") {
                return self.placed(arm);
            }
            let test = Expr::At(self.place(arm), Box::new(self.field(arm, "condition")));
            test.choose(
                part(arm, "consequence body").map_or(Expr::Nil, |body| self.placed(body)),
                rest,
            )
        });
        Some(match part(node, "initializer") {
            Some(first) => self.with_scope(Expr::Block(vec![self.expr(first), chain])),
            None => chain,
        })
    }

    pub(super) fn looping(&self, node: Node) -> Option<Expr> {
        Some(match node.kind() {
            "while_statement" | "while_expression" => {
                self.repeat(node, self.field(node, "condition"), Expr::Nil)
            }
            "do_statement" => match part(node, "condition") {
                Some(test) => self.repeat(
                    node,
                    Expr::Bool(true),
                    self.expr(test).choose(Expr::Nil, Expr::Break),
                ),
                None => self.field(node, "body"),
            },
            "for_statement" | "for_in_statement" | "foreach_statement" | "for_expression"
                if let Some(target) = part(node, "left pattern") =>
            {
                let kind = self.kind(part(node, "type"));
                let target = match self.expr(target) {
                    Expr::Name(name) if kind == name!("float") => {
                        Expr::Let(Box::new(Variable { name, kind, ..Variable::default() }))
                    }
                    other => other,
                };
                let over = self.field(node, "right value");
                let is_keys =
                    node.kind() == "for_in_statement" && self.signs(node).contains(" in ");
                self.each(
                    node,
                    target,
                    if is_keys { Expr::Builtin(Builtin::Keys, vec![over]) } else { over },
                )
            }
            "for_statement" => {
                let head = kid(node, "for_clause").unwrap_or(node);
                let start = self.block(parts(head, "initializer"));
                let test = part(head, "condition").filter(|test| test.kind() != "empty_statement");
                let test = test.map_or(Expr::Bool(true), |test| self.expr(test));
                let step = self.block([parts(head, "update"), parts(head, "increment")].concat());
                self.with_scope(Expr::Block(vec![start, self.repeat(node, test, step)]))
            }
            _ => return None,
        })
    }

    /// The side of an `#if` that a desktop build for players has.
    fn conditional(&self, node: Node) -> Expr {
        let [test, other] = ["condition name", "alternative"].map(|field| part(node, field));
        self.take(node);
        if is_defined(test.map_or("", |test| self.text(test))) == Some(false) {
            return self.or_nil(other);
        }
        self.block(kids(node).into_iter().filter(|&kid| Some(kid) != test && Some(kid) != other))
    }
}

/// Whether an `#if` holds in a desktop build for players, where its words say.
pub fn is_defined(test: &str) -> Option<bool> {
    let has = |words: &[&str]| words.iter().any(|word| test.contains(word));
    if let Some((first, rest)) = test.split_once("||").filter(|_| test.len() < 200) {
        return match [first, rest].map(is_defined) {
            [Some(true), _] | [_, Some(true)] => Some(true),
            [first, rest] => first.and(rest),
        };
    }
    let test = test.trim_matches([' ', '(', ')', '\r', '\n']);
    let holds = match test.trim_start_matches('!') {
        "0" | "false" => false,
        "1" | "true" => true,
        _ if test.contains("&&") => {
            return (!test.contains('!') && has(&["EDITOR", "DEBUG"])).then_some(false);
        }
        _ if has(&["STANDALONE", "_OR_NEWER"]) => true,
        _ if has(&["EDITOR", "DEBUG", "ANDROID", "IOS", "MOBILE", "WEBGL", "TOOLS"]) => false,
        _ => return None,
    };
    Some(holds != test.starts_with('!'))
}

pub fn deleted(target: Expr) -> Option<Expr> {
    let operands = match target {
        Expr::Index(two) if !matches!(two[1], Expr::Builtin(..)) => Vec::from(*two),
        Expr::Member(owner, name) => vec![*owner, Expr::Text(name)],
        Expr::Name(_) => return Some(target.assign(None, Expr::Nil)),
        slice @ Expr::Builtin(Builtin::Slice, _) => {
            return Some(slice.assign(None, Expr::List(Vec::new())));
        }
        _ => return None,
    };
    Some(Expr::Builtin(Builtin::Delete, operands))
}
