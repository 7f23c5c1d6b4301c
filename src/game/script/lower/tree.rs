//! Ways to read a syntax tree, which every language uses. They note each node that has been read.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::Dialect;
use super::build::{declares, scoped, unscoped};
use super::rewrite::Rewritten;
use crate::game::script::ir::{Expr, Function, Op, Place, Takes, Variable};
use crate::game::script::name::{Name, name};

/// Deeper syntax is left out, so that no file can overflow the stack.
pub const DEEPEST: u32 = 300;

/// Calls that show a loop to be the game's main one.
pub const FRAME_ENDS: [&str; 7] = [
    "display.flip(",
    "display.update(",
    ".tick(",
    "EndDrawing(",
    "SDL_RenderPresent(",
    ".display(",
    "next_frame(",
];

pub type Own = fn(&Lower, Node) -> Option<Expr>;

/// A node may be lowered once for each way that is tried. More than this many times is a hostile file.
const MOST_TRIES: usize = 8;

pub struct Lower<'a> {
    source: &'a Rewritten,
    file: u32,
    dialect: &'a Dialect,
    pub depth: Cell<u32>,
    tries_left: Cell<usize>,
    /// The nodes that have been read.
    taken: RefCell<FxHashSet<usize>>,
    /// The label of the loop that is about to be lowered.
    pub label: Cell<Option<Name>>,
}

/// Syntax that changes nothing when a script runs.
fn is_inert(kind: &str) -> bool {
    let endings = [
        "type",
        "modifier",
        "annotation",
        "annotations",
        "keyword",
        "directive",
        "signature",
        "separator",
    ];
    endings.iter().any(|ending| kind.ends_with(ending))
        || kind.starts_with("preproc_")
        || matches!(
            kind,
            "attribute_list"
                | "global_attribute"
                | "type_arguments"
                | "type_parameters"
                | "type_parameter"
                | "type_argument_list"
                | "type_parameter_list"
                | "type_parameter_constraints_clause"
                | "implements_clause"
                | "explicit_interface_specifier"
                | "delegate_declaration"
                | "type_alias_declaration"
                | "type_alias_statement"
                | "ambient_declaration"
                | "interface_declaration"
                | "pass_statement"
                | "empty_statement"
                | "assert_statement"
                | "print_statement"
                | "debugger_statement"
                | "breakpoint_statement"
                | "future_import_statement"
                | "ellipsis"
                | "extends_statement"
                | "class_name_statement"
                | "region_start"
                | "region_end"
                | "hash_bang_line"
                | "use_declaration"
                | "attribute_item"
                | "package_clause"
                | "import_declaration"
        )
}

/// A node's named children, without comments.
pub fn kids(node: Node) -> Vec<Node> {
    let is_code = |kid: &Node| is_operand(*kid) && (!kid.is_extra() || kid.is_error());
    node.children(&mut node.walk()).filter(is_code).collect()
}

/// C#'s grammar has `this` and `base` as keywords.
fn is_operand(node: Node) -> bool {
    node.is_named()
        || node.byte_range().len() == "this".len() && matches!(node.kind(), "this" | "base")
}

pub fn kid<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    kids(node).into_iter().find(|kid| kid.kind() == kind)
}

/// The first of these fields that the node has.
pub fn part<'t>(node: Node<'t>, fields: &str) -> Option<Node<'t>> {
    fields.split(' ').find_map(|field| node.child_by_field_name(field))
}

pub fn parts<'t>(node: Node<'t>, field: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(field, &mut node.walk()).filter(Node::is_named).collect()
}

impl<'a> Lower<'a> {
    pub(super) fn new(source: &'a Rewritten, file: u32, dialect: &'a Dialect, root: Node) -> Self {
        Self {
            source,
            file,
            dialect,
            depth: Cell::new(0),
            tries_left: Cell::new(root.descendant_count() * MOST_TRIES),
            taken: RefCell::default(),
            label: Cell::new(None),
        }
    }

    /// A look at a node's text, which does not count as reading it.
    pub fn text(&self, node: Node) -> &'a str {
        self.source.text.get(node.byte_range()).unwrap_or_default()
    }

    /// Notes that all of a node has been read, and gives its text.
    pub fn take(&self, node: Node) -> &'a str {
        self.taken.borrow_mut().insert(node.id());
        self.text(node)
    }

    /// Notes that a node changes nothing, or that its meaning has been had in another way.
    pub fn pass(&self, node: Option<Node>) {
        if let Some(node) = node {
            self.take(node);
        }
    }

    pub fn name(&self, node: Option<Node>) -> Name {
        node.map(|node| Name::new(self.take(node).trim_start_matches('@'))).unwrap_or_default()
    }

    pub fn place(&self, node: Node) -> Place {
        Place { file: self.file, at: self.source.original(node.start_byte()) as u32 }
    }

    /// A type's bare name: `List` for `System.List<int>`, and `Array` for `int[]`.
    pub fn kind(&self, node: Option<Node>) -> Name {
        let text = node.map_or("", |node| self.take(node));
        let head = text.split(['<', '[', '(']).next().unwrap_or_default();
        let bare = head
            .rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .find(|word| !word.is_empty());
        if text.contains("[]") || text.contains("[,") {
            name!("Array")
        } else {
            Name::new(bare.unwrap_or_default())
        }
    }

    /// The node's own keywords and signs, joined by spaces.
    pub fn signs(&self, node: Node) -> String {
        let mut cursor = node.walk();
        let signs = node.children(&mut cursor).filter(|&kid| !is_operand(kid));
        signs.map(|kid| self.text(kid)).collect::<Vec<_>>().join(" ")
    }

    pub fn expr(&self, node: Node) -> Expr {
        if self.depth.get() > DEEPEST || self.tries_left.get() == 0 {
            self.take(node);
            return Expr::Unreadable;
        }
        self.tries_left.update(|tries| tries - 1);
        self.depth.update(|depth| depth + 1);
        let lowered = (self.dialect.own)(self, node)
            .or_else(|| self.value(node))
            .or_else(|| self.operation(node))
            .or_else(|| self.statement(node));
        let checked = match lowered {
            None if is_inert(node.kind()) => Expr::Nil,
            None => self.unsupported(node, self.all(Some(node))),
            Some(lowered) => self.checked(node, lowered),
        };
        self.depth.update(|depth| depth - 1);
        self.take(node);
        checked
    }

    pub fn unsupported(&self, node: Node, parts: Vec<Expr>) -> Expr {
        Expr::Unsupported(Name::new(&format!("this {}", node.kind().replace('_', " "))), parts)
    }

    /// What a node was lowered to, provided that every part of it was read.
    fn checked(&self, node: Node, lowered: Expr) -> Expr {
        // A fault in a file is a doubt of its own, and the rest of its function still runs.
        if !self.dialect.is_strict || node.has_error() || self.taken.borrow().contains(&node.id()) {
            return lowered;
        }
        let mut unread = Vec::new();
        let mut waiting = kids(node);
        while let Some(next) = waiting.pop() {
            if self.taken.borrow().contains(&next.id()) || is_inert(next.kind()) {
                continue;
            }
            let inner = kids(next);
            if next.child_count() == 0 && self.text(next).contains(char::is_alphanumeric) {
                unread.push(next);
            }
            waiting.extend(inner);
        }
        if unread.is_empty() {
            return lowered;
        }
        // All of it is lowered again, so that the assignments and calls among the unread parts show.
        let is_declaration = declares(&lowered);
        let parts = if is_declaration { Vec::new() } else { self.all(Some(node)) };
        self.unsupported(node, [vec![lowered], parts].concat())
    }

    pub fn or_nil(&self, node: Option<Node>) -> Expr {
        node.map_or(Expr::Nil, |node| self.expr(node))
    }

    pub fn field(&self, node: Node, fields: &str) -> Expr {
        self.or_nil(part(node, fields))
    }

    pub fn first(&self, node: Node) -> Expr {
        self.or_nil(kids(node).first().copied())
    }

    pub fn last(&self, node: Node) -> Expr {
        self.or_nil(kids(node).pop())
    }

    pub fn all(&self, node: Option<Node>) -> Vec<Expr> {
        node.map(kids).into_iter().flatten().map(|kid| self.expr(kid)).collect()
    }

    pub fn placed(&self, node: Node) -> Expr {
        Expr::At(self.place(node), Box::new(self.expr(node)))
    }

    pub fn block<'t>(&self, nodes: impl IntoIterator<Item = Node<'t>>) -> Expr {
        Expr::Block(nodes.into_iter().map(|node| self.placed(node)).collect())
    }

    /// A block with a scope of its own, if it needs one.
    pub fn with_scope(&self, block: Expr) -> Expr {
        if self.dialect.has_block_scopes && declares(&block) { scoped(block) } else { block }
    }

    /// The name that a declarator or a pattern declares.
    pub fn declared(&self, mut node: Node) -> Name {
        while let Some(inner) = part(node, "name pattern declarator")
            .or_else(|| kids(node).into_iter().find(|kid| kid.kind() != "mutable_specifier"))
        {
            node = inner;
        }
        self.name(Some(node))
    }

    pub fn parameter(&self, node: Node) -> Variable {
        let text = self.take(node);
        let takes = match text {
            _ if text.starts_with("**") => Takes::Keywords,
            _ if text.starts_with("...") || text.starts_with('*') => Takes::Rest,
            _ => Takes::One,
        };
        Variable {
            name: self.declared(node),
            kind: self.kind(part(node, "type")),
            value: part(node, "value default_value").map(|value| self.expr(value)),
            takes,
            ..Variable::default()
        }
    }

    pub fn function(&self, node: Node) -> Function {
        let listed = part(node, "parameters parameter").map(|list| match list.child_count() {
            0 => vec![list],
            _ => kids(list),
        });
        let listed = listed
            .into_iter()
            .flatten()
            .filter(|parameter| parameter.kind() != "positional_separator");
        let body = part(node, "body").map_or(Expr::Nil, |body| {
            let is_block =
                ["block", "body", "statement"].iter().any(|kind| body.kind().ends_with(kind));
            let code = Expr::At(self.place(body), Box::new(unscoped(self.expr(body))));
            if is_block { code } else { code.returned() }
        });
        Function {
            name: self.name(part(node, "name")),
            parameters: listed.map(|parameter| self.parameter(parameter)).collect(),
            returns: self.kind(part(node, "returns return_type")),
            body,
            ..Function::default()
        }
    }

    pub fn lambda(&self, node: Node) -> Expr {
        Expr::function(Function { is_lambda: true, ..self.function(node) })
    }

    /// An enum's members as constants, each one more than the last unless it says otherwise.
    pub fn enumerators(&self, list: Option<Node>) -> Expr {
        let mut members = Vec::new();
        // The last value that was given, and how many members have followed it.
        let mut base = Expr::Count(-1.0);
        let mut since = 0.0;
        for node in list.map(kids).into_iter().flatten() {
            since += 1.0;
            let value = match (part(node, "value right").map(|value| self.expr(value)), &base) {
                (Some(given), _) => {
                    (base, since) = (given.clone(), 0.0);
                    given
                }
                (None, Expr::Count(start)) => Expr::Count(start + since),
                (None, Expr::Number(literal)) => Expr::Count(literal.value + since),
                (None, _) => base.clone().binary(Op::Add, Expr::Count(since)),
            };
            let name = part(node, "left")
                .map_or_else(|| self.declared(node), |left| self.name(Some(left)));
            let marks = vec![name!("const"), name!("enum")];
            let variable = Variable { kind: name!("int"), marks, ..Variable::of(name, value) };
            members.push(Expr::At(self.place(node), Box::new(Expr::Let(Box::new(variable)))));
        }
        Expr::Block(members)
    }

    /// A loop's body, which ends with the label that `continue` may name.
    fn loop_body(&self, node: Node) -> Expr {
        let label = self.label.take();
        let body = self.field(node, "body");
        match label {
            Some(label) => Expr::Block(vec![body, Expr::Label(name!("continue").dot(label))]),
            None => body,
        }
    }

    pub fn each(&self, node: Node, target: Expr, over: Expr) -> Expr {
        let body = self.loop_body(node);
        let body = if self.dialect.has_block_scopes { scoped(body) } else { body };
        Expr::Each(Box::new([target, over, body]))
    }

    pub fn repeat(&self, node: Node, test: Expr, step: Expr) -> Expr {
        let text = self.text(node);
        let is_main =
            self.dialect.has_main_loops && FRAME_ENDS.iter().any(|call| text.contains(call));
        let body = self.loop_body(node);
        let is_always = match &test {
            Expr::Number(literal) => literal.value != 0.0,
            other => matches!(other, Expr::Bool(true)),
        };
        let has_exit =
            || ["break", "return", "yield", "await", "goto"].iter().any(|word| text.contains(word));
        if is_always && matches!(step, Expr::Nil) && !is_main && !has_exit() {
            return Expr::Forever(Box::new(body));
        }
        let body = if is_main { Expr::Block(vec![Expr::EndFrame, body]) } else { body };
        let test = Expr::At(self.place(node), Box::new(test));
        Expr::Loop(Box::new([test, body, step]))
    }
}
