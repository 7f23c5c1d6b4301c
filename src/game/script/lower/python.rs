//! Python.

use tree_sitter::Node;

use super::build::{
    any_of, class, declare_class, declare_function, first_of, handler, has_own, joined, operator,
    scoped, subject,
};
use super::common::{deleted, unescaped};
use super::tree::{FRAME_ENDS, Lower, kid, kids, part, parts};
use crate::game::script::ir::{Builtin, Class, Expr, Function, Op, Receiver, Takes, Variable};
use crate::game::script::name::{Name, name};
use crate::game::words::is_among;

/// Clauses of a comprehension, links of a comparison and parts of a name. Each nests in the last.
const MOST_LINKS: usize = 12;
/// Decorators that leave what a function gives as it is.
const TRANSPARENT: &str =
    "abstractmethod override final wraps lru_cache cache total_ordering unique";

pub fn lower(tree: &Lower, node: Node) -> Option<Expr> {
    let inner = || kids(node);
    Some(match node.kind() {
        "identifier" if matches!(tree.text(node), "self" | "cls") => Expr::This,
        "call" if tree.text(part(node, "function")?) == "super" => {
            tree.take(node);
            Expr::Super
        }
        "keyword_argument" => {
            Expr::Named(tree.name(part(node, "name")), Box::new(tree.field(node, "value")))
        }
        "string" if kid(node, "interpolation").is_some() => formatted(tree, node)?,
        "concatenated_string" => joined(tree.all(Some(node))),
        "set" => Expr::Builtin(Builtin::Set, vec![Expr::List(tree.all(Some(node)))]),
        "list_comprehension" | "generator_expression" => comprehension(tree, node)?,
        "set_comprehension" => Expr::Builtin(Builtin::Set, vec![comprehension(tree, node)?]),
        "dictionary_comprehension" => Expr::name("dict").call(vec![comprehension(tree, node)?]),
        "pair" => Expr::List(vec![tree.field(node, "key"), tree.field(node, "value")]),
        "subscript" => subscript(tree, node)?,
        "expression_list" => Expr::List(tree.all(Some(node))),
        "expression_statement" if inner().len() > 1 => tree.block(inner()),
        "conditional_expression" => {
            let [then, test, otherwise] = tree.all(Some(node)).try_into().ok()?;
            test.choose(then, otherwise)
        }
        "comparison_operator" => comparison(tree, node)?,
        "named_expression" => tree.field(node, "name").assign(None, tree.field(node, "value")),
        "assignment" => {
            let target = tree.field(node, "left");
            part(node, "right").map_or(Expr::Nil, |value| target.assign(None, tree.expr(value)))
        }
        // Adding a tuple makes a new one, where adding a list changes the old.
        "augmented_assignment"
            if part(node, "right")?.kind() == "tuple" && tree.signs(node) == "+=" =>
        {
            let target = tree.field(node, "left");
            target.clone().assign(None, target.binary(Op::Add, tree.field(node, "right")))
        }
        "yield" if tree.signs(node).contains("from") => {
            let item = || Expr::name("<item>");
            Expr::Each(Box::new([item(), tree.last(node), Expr::Yield(Box::new(item()))]))
        }
        "yield" => Expr::Yield(Box::new(tree.last(node))),
        "dotted_name" if inner().len() <= MOST_LINKS => inner()
            .into_iter()
            .skip(1)
            .fold(tree.first(node), |owner, member| owner.member(tree.name(Some(member)))),
        "as_pattern_target" => tree.last(node),
        _ => return statement(tree, node).or_else(|| definition(tree, node)),
    })
}

fn formatted(tree: &Lower, node: Node) -> Option<Expr> {
    let mut pieces = Vec::new();
    for piece in kids(node) {
        match piece.kind() {
            "interpolation"
                if part(piece, "type_conversion").is_none() && !tree.signs(piece).contains('=') =>
            {
                let spec = part(piece, "format_specifier")
                    .map_or("", |spec| tree.take(spec).trim_start_matches(':'));
                pieces.push(Expr::Builtin(
                    Builtin::Format,
                    vec![tree.first(piece), Expr::Text(Name::new(spec))],
                ));
            }
            "interpolation" => return None,
            "string_content" => {
                pieces.push(unescaped(&tree.take(piece).replace("{{", "{").replace("}}", "}")));
            }
            _ => tree.pass(Some(piece)),
        }
    }
    Some(joined(pieces))
}

fn comprehension(tree: &Lower, node: Node) -> Option<Expr> {
    let list = || Expr::name("<list>");
    let clauses: Vec<Node> = kids(node).into_iter().skip(1).collect();
    if clauses.len() > MOST_LINKS {
        return None;
    }
    let add = list().member(name!("append")).call(vec![tree.field(node, "body")]);
    let fill = clauses.into_iter().rfold(add, |inner, clause| match clause.kind() {
        "if_clause" => tree.last(clause).choose(inner, Expr::Nil),
        _ => Expr::Each(Box::new([tree.field(clause, "left"), tree.field(clause, "right"), inner])),
    });
    Some(scoped(Expr::Block(vec![
        Expr::declare(name!("<list>"), Expr::List(Vec::new())),
        fill,
        list(),
    ])))
}

fn subscript(tree: &Lower, node: Node) -> Option<Expr> {
    let owner = tree.field(node, "value");
    Some(match parts(node, "subscript")[..] {
        [slice] if slice.kind() == "slice" => {
            let mut operands = vec![owner, Expr::Nil, Expr::Nil, Expr::Nil];
            let mut at = 1;
            for piece in slice.children(&mut slice.walk()).filter(|piece| !piece.is_extra()) {
                match piece.is_named() {
                    true => *operands.get_mut(at)? = tree.expr(piece),
                    false => at += 1,
                }
            }
            Expr::Builtin(Builtin::Slice, operands)
        }
        [key] => owner.index(tree.expr(key)),
        ref keys => owner.index(Expr::List(keys.iter().map(|&key| tree.expr(key)).collect())),
    })
}

fn comparison(tree: &Lower, node: Node) -> Option<Expr> {
    let mut cursor = node.walk();
    let signs: Vec<Node> = node.children_by_field_name("operators", &mut cursor).collect();
    let mut operands = tree.all(Some(node)).into_iter();
    let mut left = operands.next().filter(|_| signs.len() <= MOST_LINKS)?;
    let mut tests = Vec::new();
    for (index, (sign, mut right)) in signs.iter().zip(operands).enumerate() {
        // One in the middle is worked out once.
        let mut next = Expr::Nil;
        if index + 1 < signs.len() {
            next = Expr::name("<middle>");
            right = next.clone().bind(right);
        }
        tests.push(match sign.kind() {
            "is" => left.binary(Op::Same, right),
            "is not" => left.binary(Op::Same, right).negated(),
            "not in" => left.binary(Op::In, right).negated(),
            sign => left.binary(operator(sign)?, right),
        });
        left = next;
    }
    tests.into_iter().reduce(|all, test| all.binary(Op::And, test))
}

fn statement(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "with_statement" => {
            let mut body = tree.field(node, "body");
            for item in kids(kid(node, "with_clause")?).into_iter().take(MOST_LINKS).rev() {
                let named = kid(item, "as_pattern");
                let manager = Expr::name(&format!("<manager {}>", item.start_byte()));
                let call = |method| {
                    Expr::Builtin(Builtin::Manage, vec![manager.clone(), Expr::Text(method)])
                };
                let target = named.map_or(Expr::Nil, |named| tree.field(named, "alias"));
                body = Expr::Block(vec![
                    manager.clone().bind(tree.first(named.unwrap_or(item))),
                    target.assign(None, call(name!("__enter__"))),
                    Expr::Try(Box::new([body, Expr::Nil, Expr::Nil, call(name!("__exit__"))])),
                ]);
            }
            body
        }
        "global_statement" | "nonlocal_statement" => {
            let shared = |name| {
                let marks = vec![name!("global")];
                Expr::Let(Box::new(Variable {
                    name: tree.name(Some(name)),
                    marks,
                    ..Variable::default()
                }))
            };
            Expr::Block(kids(node).into_iter().map(shared).collect())
        }
        "delete_statement" => match tree.last(node) {
            Expr::List(targets) => {
                Expr::Block(targets.into_iter().map(deleted).collect::<Option<_>>()?)
            }
            target => deleted(target)?,
        },
        "for_statement" | "while_statement" if let Some(otherwise) = part(node, "alternative") => {
            tree.looping(node)?.choose(tree.expr(otherwise), Expr::Nil)
        }
        "try_statement" => {
            let clauses = kids(node).into_iter().filter(|clause| clause.kind() == "except_clause");
            let handler = handler(clauses.map(|clause| except(tree, clause)).collect());
            let [otherwise, finally] =
                ["else_clause", "finally_clause"].map(|kind| tree.or_nil(kid(node, kind)));
            Expr::Try(Box::new([tree.field(node, "body"), handler, otherwise, finally]))
        }
        "match_statement" => {
            let arm = |case: Node| {
                let mut test = match &kids(case)
                    .into_iter()
                    .filter(|kid| kid.kind() == "case_pattern")
                    .collect::<Vec<_>>()[..]
                {
                    &[only] => pattern(tree, only),
                    several => {
                        tree.unsupported(case, several.iter().map(|&one| tree.expr(one)).collect())
                    }
                };
                if let Some(guard) = part(case, "guard") {
                    test = test.binary(Op::And, tree.last(guard));
                }
                (test, tree.field(case, "consequence"))
            };
            first_of(tree.field(node, "subject"), kids(part(node, "body")?).into_iter().map(arm))
        }
        _ => return None,
    })
}

fn except(tree: &Lower, clause: Node) -> (Option<Expr>, Expr) {
    let body = tree.or_nil(kid(clause, "block"));
    let Some(kind) = part(clause, "value") else { return (None, body) };
    let (kind, alias) = match kind.kind() {
        "as_pattern" => (tree.first(kind), part(kind, "alias")),
        _ => (tree.expr(kind), part(clause, "alias")),
    };
    let named =
        alias.map_or(Expr::Nil, |alias| tree.expr(alias).assign(None, Expr::Name(Expr::caught())));
    (Some(kind), Expr::Block(vec![named, body]))
}

fn pattern(tree: &Lower, pattern: Node) -> Expr {
    let single =
        |choice: Node| match (tree.expr(choice), choice.prev_sibling().map(|sign| sign.kind())) {
            (capture @ Expr::Name(_), _) => {
                Expr::Block(vec![capture.assign(None, subject()), Expr::Bool(true)])
            }
            (list @ Expr::List(_), _) => tree.unsupported(choice, vec![list]),
            (size, Some("-")) => subject().binary(Op::Equal, Expr::Negate(Box::new(size))),
            (value, _) => subject().binary(Op::Equal, value),
        };
    any_of(kids(kid(pattern, "union_pattern").unwrap_or(pattern)).into_iter().map(single))
}

fn definition(tree: &Lower, node: Node) -> Option<Expr> {
    Some(match node.kind() {
        "function_definition" => declare_function(function(tree, node)),
        "lambda" => Expr::function(Function { is_lambda: true, ..function(tree, node) }),
        "class_definition" => declare_class(own_class(tree, node, false)?),
        "decorated_definition" => decorated(tree, node)?,
        "import_statement" | "import_from_statement" => import(tree, node),
        _ => return None,
    })
}

fn function(tree: &Lower, node: Node) -> Function {
    let mut function = tree.function(node);
    function.parameters.retain(|parameter| parameter.name != name!("*"));
    function.receiver = match function.parameters.first().map(|first| first.name.text()) {
        Some("self") => Receiver::Instance,
        Some("cls") => Receiver::Class,
        _ => Receiver::Unnamed,
    };
    if function.receiver != Receiver::Unnamed {
        function.parameters.remove(0);
    }
    share_vectors(&mut function);
    let text = tree.text(node);
    function.is_generator =
        text.contains("yield") && has_own(&function.body, |code| matches!(code, Expr::Yield(_)));
    function.only_draws = function.receiver == Receiver::Instance
        && is_among(function.name.text(), "draw render draw_world custom_draw")
        && !FRAME_ENDS.iter().any(|call| text.contains(call))
        && !function.body.has(&moves_something);
    function
}

/// A vector is copied here, and shared in Python. So one whose axis is set through another name
/// is stored back: a parameter as its call ends, and `v = self.velocity` at once.
fn share_vectors(function: &mut Function) {
    let body = &function.body;
    let is = |target: &Expr, own: Name| matches!(target, Expr::Name(name) if *name == own);
    for parameter in function.parameters.iter_mut().filter(|own| own.takes == Takes::One) {
        let rebinds =
            |code: &Expr| matches!(code, Expr::Assign(_, two) if is(&two[0], parameter.name));
        if body.has(&|code| moved_by(code) == Some(parameter.name)) && !body.has(&rebinds) {
            parameter.takes = Takes::Reference;
        }
    }
    store_aliases(&mut function.body, &mut Vec::new());
}

/// The plain name whose `x` or `y` an assignment sets.
fn moved_by(code: &Expr) -> Option<Name> {
    let Expr::Assign(_, two) = code else { return None };
    match &two[0] {
        Expr::Member(owner, axis) if matches!(axis.text(), "x" | "y") => match **owner {
            Expr::Name(name) => Some(name),
            _ => None,
        },
        _ => None,
    }
}

/// `aliases` are the names that stand for a field so far, each with that field.
fn store_aliases(code: &mut Expr, aliases: &mut Vec<(Name, Expr)>) {
    let moved = moved_by(code).and_then(|name| aliases.iter().find(|(own, _)| *own == name));
    if let Some((name, field)) = moved {
        let store = field.clone().assign(None, Expr::Name(*name));
        *code = Expr::Block(vec![std::mem::take(code), store]);
        return;
    }
    match code {
        Expr::Assign(None, two) => {
            let target = two[0].path();
            aliases.retain(|(name, field)| target != Some(vec![*name]) && target != field.path());
            if let [Expr::Name(name), field @ Expr::Member(owner, _)] = &**two
                && matches!(**owner, Expr::This | Expr::Name(_))
            {
                aliases.push((*name, field.clone()));
            }
        }
        Expr::At(_, inner) => store_aliases(inner, aliases),
        Expr::Block(parts) => parts.iter_mut().for_each(|part| store_aliases(part, aliases)),
        Expr::If(parts) | Expr::Loop(parts) | Expr::Each(parts) => {
            parts.iter_mut().for_each(|part| store_aliases(part, aliases));
        }
        _ => {}
    }
}

fn moves_something(code: &Expr) -> bool {
    match code {
        Expr::Assign(_, two) if let Expr::Member(_, field) = two[0] => {
            field.words().has("speed jump gravity")
                || field.words().has("y") && two[0].has(&|part| matches!(part, Expr::This))
        }
        Expr::Call(call) if let Expr::Member(_, method) = call.callee => {
            method.words().has("update move jump gravity")
        }
        _ => false,
    }
}

fn decorated(tree: &Lower, node: Node) -> Option<Expr> {
    let definition = part(node, "definition")?;
    let mut decorators = kids(node);
    decorators.retain(|kid| kid.kind() == "decorator");
    let word = |decorator: Node| tree.kind(Some(decorator)).text();
    let is_record = decorators.iter().any(|&decorator| word(decorator) == "dataclass");
    let mut variable = match definition.kind() {
        "class_definition" => {
            let class = own_class(tree, definition, is_record)?;
            Variable::of(class.name, Expr::class(class))
        }
        _ => {
            let mut function = function(tree, definition);
            if decorators.iter().any(|&decorator| word(decorator) == "staticmethod") {
                function.receiver = Receiver::Nothing;
            }
            Variable::of(function.name, Expr::function(function))
        }
    };
    tree.take(definition);
    for decorator in decorators.into_iter().rev().take(MOST_LINKS) {
        match (word(decorator), variable.value.take()?) {
            ("property" | "cached_property", Expr::Function(getter)) => {
                variable.getter = Some(getter);
            }
            ("setter", Expr::Function(setter)) => variable.setter = Some(setter),
            (word, same)
                if is_among(word, TRANSPARENT)
                    || is_among(word, "dataclass staticmethod classmethod") =>
            {
                variable.value = Some(same);
            }
            (_, inner) => {
                variable.value = Some(tree.last(decorator).call(vec![inner]));
                variable.marks.push(name!("static"));
            }
        }
    }
    Some(Expr::Let(Box::new(variable)))
}

fn own_class(tree: &Lower, node: Node, is_record: bool) -> Option<Class> {
    let written = part(node, "superclasses").map_or("", |bases| tree.text(bases));
    let is_record = is_record || written.contains("NamedTuple");
    let mut bases = tree.all(part(node, "superclasses"));
    // These give a class nothing that is used here, and are not the engine's.
    let is_plain = |base: &Expr| {
        let last = base.path().and_then(|mut path| path.pop());
        matches!(base, Expr::Named(..))
            || last.is_some_and(|last| is_among(last.text(), "object ABC"))
    };
    bases.retain(|base| !is_plain(base));
    let mut members = Vec::new();
    // What `auto()` counts on from.
    let mut count = 0.0_f64;
    for statement in kids(part(node, "body")?) {
        let assignment = kid(statement, "assignment");
        let is_field =
            is_record && assignment.is_some_and(|assignment| part(assignment, "type").is_some());
        let member = match (
            tree.expr(statement),
            assignment.and_then(|assignment| part(assignment, "left")),
        ) {
            (Expr::Nil, Some(name)) if is_field => Expr::declare(tree.name(Some(name)), Expr::Nil),
            (Expr::Assign(None, two), _) if let Expr::Name(name) = two[0] => {
                let [_, mut value] = *two;
                if tree.text(statement).trim_end().ends_with("auto()") {
                    value = Expr::Count(if written.contains("Flag") {
                        count.exp2()
                    } else {
                        count + 1.0
                    });
                }
                count =
                    if let Expr::Number(literal) = &value { literal.value } else { count + 1.0 };
                let mut marks = if is_field { Vec::new() } else { vec![name!("static")] };
                marks.extend(matches!(written, "(Enum)" | "(enum.Enum)").then_some(name!("enum")));
                Expr::Let(Box::new(Variable { marks, ..Variable::of(name, value) }))
            }
            (other, _) => other,
        };
        members.push(Expr::At(tree.place(statement), Box::new(member)));
    }
    Some(Class { is_record, ..class(tree.name(part(node, "name")), bases, Expr::Block(members)) })
}

fn import(tree: &Lower, node: Node) -> Expr {
    let module = part(node, "module_name").map(|module| tree.name(Some(module)));
    let taken = |item: Node| {
        let theirs = tree.name(part(item, "name").or(Some(item)));
        let own = part(item, "alias").map_or(theirs, |alias| tree.name(Some(alias)));
        let value = module.map_or(Expr::Import(theirs), |module| {
            let file = Name::new(&format!("{module}.{theirs}"));
            Expr::Builtin(
                Builtin::ImportOne,
                vec![Expr::Import(module), Expr::Text(theirs), Expr::Text(file)],
            )
        });
        Expr::declare(own, value)
    };
    match module {
        Some(module) if kid(node, "wildcard_import").is_some() => {
            Expr::Builtin(Builtin::ImportAll, vec![Expr::Import(module)])
        }
        _ => Expr::Block(parts(node, "name").into_iter().map(taken).collect()),
    }
}
