//! The one form that every language is lowered to. Statements are expressions too.

use std::rc::Rc;

use super::name::Name;

/// A byte of one of the program's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: u32,
    pub at: u32,
}

impl Place {
    pub const NOWHERE: Self = Self { file: u32::MAX, at: 0 };
}

/// A number as it is written, without its sign.
#[derive(Clone, Copy, Debug)]
pub struct Literal {
    pub value: f64,
    pub is_whole: bool,
    pub place: Place,
    pub length: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    Join,
    ShiftLeft,
    ShiftRight,
    /// Of 32 bits, with no sign.
    ShiftRightUnsigned,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    /// JavaScript's `===` and Python's `is`.
    Same,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    IfNil,
    In,
    Is,
}

/// What a language does with its syntax and not with a named function. Each has its operands in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Length,
    /// Lua's first, last and step.
    Steps,
    /// A list or a text, and Python's from, to and step.
    Slice,
    /// A value, and the format that follows its colon.
    Format,
    Complement,
    ToNumber,
    TypeOf,
    /// An owner and a key.
    Delete,
    Keys,
    /// A module, a name in it, and the module that the name would otherwise be.
    ImportOne,
    ImportAll,
    Set,
    /// A collection that turns whatever it is given into a float.
    Floats,
    /// A type, and the length of each dimension.
    Array,
    /// An error, and the kinds that a handler takes.
    Catches,
    /// An object, and the method of Python's `with` that it may have.
    Manage,
    /// The value that a variable of this type starts with.
    Default,
}

#[derive(Clone, Debug, Default)]
pub enum Expr {
    #[default]
    Nil,
    /// JavaScript's `null`. Its `undefined` is `Nil`.
    Null,
    /// Syntax that has no form here, and what is inside it. That is not run, but shows what it may change.
    Unsupported(Name, Vec<Expr>),
    /// Text that the grammar could not parse.
    Unreadable,
    Bool(bool),
    Number(Literal),
    /// A whole number that the lowering supplies, such as the 1 of `++`.
    Count(f64),
    Text(Name),
    Name(Name),
    /// A name that can only be a type's.
    Type(Name),
    This,
    Super,
    Member(Box<Expr>, Name),
    Index(Box<[Expr; 2]>),
    /// What stands before `?.`. If it is nil, so is the rest of the chain.
    Optional(Box<Expr>),
    Call(Box<Call>),
    Builtin(Builtin, Vec<Expr>),
    Named(Name, Box<Expr>),
    Spread(Box<Expr>),
    /// Python's `**`, among a call's arguments.
    Keywords(Box<Expr>),
    /// An argument that the call may store into: C#'s `out` and `ref`.
    Out(Box<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Op, Box<[Expr; 2]>),
    Cast(Box<Expr>, Name),
    List(Vec<Expr>),
    /// Several values at once, as a Lua or Go function returns them.
    Several(Vec<Expr>),
    /// Keys and values, set on the first expression or on a new table. `Nil` keys count up.
    Table(Box<Expr>, Vec<[Expr; 2]>),
    Function(Rc<Function>),
    Class(Rc<Class>),
    Import(Name),
    Let(Box<Variable>),
    /// The target, then the value. A list or a table as the target takes the value apart.
    Assign(Option<Op>, Box<[Expr; 2]>),
    /// The same, into new locals.
    Bind(Box<[Expr; 2]>),
    At(Place, Box<Expr>),
    Block(Vec<Expr>),
    /// Its locals are new each time, and end with it.
    Scoped(Box<Expr>),
    If(Box<[Expr; 3]>),
    /// The test, the body and the step. It gives false if it was broken out of.
    Loop(Box<[Expr; 3]>),
    /// A loop with no test and no way out but an error.
    Forever(Box<Expr>),
    /// The target, the collection and the body. It gives what `Loop` does.
    Each(Box<[Expr; 3]>),
    /// What a `break` leaves, where that is not a loop.
    Switch(Box<Expr>),
    /// Runs the second with the first as `This`.
    With(Box<[Expr; 2]>),
    Return(Box<Expr>),
    Break,
    Continue,
    /// Goes on from the label, in this block or one around it.
    Goto(Name),
    Label(Name),
    /// The body, the handler, what follows if there was no error, and what follows in any case.
    Try(Box<[Expr; 4]>),
    Throw(Box<Expr>),
    /// Hands a value out of a generator, or pauses one of Unity's coroutines.
    Yield(Box<Expr>),
    /// Pauses this function until a signal, or for a number of seconds.
    Await(Box<Expr>),
    /// Pauses the whole program until the next frame: the end of a game's own main loop.
    EndFrame,
}

#[derive(Clone, Debug, Default)]
pub struct Call {
    pub callee: Expr,
    pub arguments: Vec<Expr>,
    pub is_new: bool,
    /// Lua's `a:b()`.
    pub passes_receiver: bool,
    /// As in `GetComponent<Body>()`.
    pub type_argument: Option<Name>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<Variable>,
    pub body: Expr,
    /// It keeps the `This` of the place where it is written.
    pub is_lambda: bool,
    pub is_generator: bool,
    /// Its code shows that it only draws. Drawing a level takes longer than all the rest.
    pub only_draws: bool,
    pub receiver: Receiver,
    /// The declared type of its result.
    pub returns: Name,
    pub type_parameter: Option<Name>,
}

/// What a Python function takes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Receiver {
    #[default]
    Unnamed,
    Instance,
    Class,
    Nothing,
}

/// What a parameter is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Takes {
    #[default]
    One,
    Rest,
    Keywords,
    /// What it is left with goes back to the caller.
    Reference,
    /// The receiver of one of C#'s extension methods.
    Receiver,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    pub name: Name,
    /// Its declared type, without generics or a namespace.
    pub kind: Name,
    pub value: Option<Expr>,
    /// Modifiers and annotations, such as `const`, `static`, `onready` and `SerializeField`.
    pub marks: Vec<Name>,
    pub takes: Takes,
    pub getter: Option<Rc<Function>>,
    pub setter: Option<Rc<Function>>,
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    pub name: Name,
    pub bases: Vec<Expr>,
    /// Methods, constants and inner classes are `static` members.
    pub members: Vec<(Place, Variable)>,
    pub is_struct: bool,
    /// Without a constructor, its arguments fill its fields in order.
    pub is_record: bool,
    pub type_parameter: Option<Name>,
    /// What it gives to its base's type parameter.
    pub base_argument: Option<Name>,
}

impl Variable {
    pub fn of(name: Name, value: Expr) -> Self {
        Self { name, value: Some(value), ..Self::default() }
    }

    pub fn is(&self, mark: &str) -> bool {
        self.marks.iter().any(|own| own.text() == mark)
    }

    /// It belongs to the class, not to each instance.
    pub fn is_shared(&self) -> bool {
        let is_method = matches!(&self.value, Some(Expr::Function(code)) if !code.is_lambda);
        is_method
            || matches!(self.value, Some(Expr::Class(_)))
            || self.is("static")
            || self.is("const")
    }
}

impl Expr {
    pub fn name(text: &str) -> Self {
        Self::Name(Name::new(text))
    }

    pub fn function(function: Function) -> Self {
        Self::Function(Rc::new(function))
    }

    pub fn class(class: Class) -> Self {
        Self::Class(Rc::new(class))
    }

    pub fn member(self, name: Name) -> Self {
        Self::Member(Box::new(self), name)
    }

    pub fn call(self, arguments: Vec<Self>) -> Self {
        Self::Call(Box::new(Call { callee: self, arguments, ..Call::default() }))
    }

    pub fn create(self, arguments: Vec<Self>) -> Self {
        Self::Call(Box::new(Call { callee: self, arguments, is_new: true, ..Call::default() }))
    }

    pub fn binary(self, op: Op, other: Self) -> Self {
        Self::Binary(op, Box::new([self, other]))
    }

    pub fn assign(self, op: Option<Op>, value: Self) -> Self {
        Self::Assign(op, Box::new([self, value]))
    }

    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        Self::If(Box::new([self, then, otherwise]))
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn index(self, key: Self) -> Self {
        Self::Index(Box::new([self, key]))
    }

    pub fn bind(self, value: Self) -> Self {
        Self::Bind(Box::new([self, value]))
    }

    /// The variable that holds the error in a handler.
    pub fn caught() -> Name {
        super::name!("<error>")
    }

    pub fn returned(self) -> Self {
        Self::Return(Box::new(self))
    }

    pub fn declare(name: Name, value: Self) -> Self {
        Self::Let(Box::new(Variable::of(name, value)))
    }

    /// The expressions directly inside it.
    pub fn children(&self) -> Vec<&Self> {
        fn of_variable(variable: &Variable) -> impl Iterator<Item = &Expr> {
            let accessors = variable.getter.iter().chain(&variable.setter);
            variable.value.iter().chain(accessors.map(|accessor| &accessor.body))
        }
        match self {
            Self::Member(inner, _)
            | Self::Optional(inner)
            | Self::Named(_, inner)
            | Self::Spread(inner)
            | Self::Keywords(inner)
            | Self::Out(inner)
            | Self::Not(inner)
            | Self::Negate(inner)
            | Self::Cast(inner, _)
            | Self::At(_, inner)
            | Self::Scoped(inner)
            | Self::Forever(inner)
            | Self::Switch(inner)
            | Self::Return(inner)
            | Self::Throw(inner)
            | Self::Yield(inner)
            | Self::Await(inner) => vec![inner],
            Self::Index(two)
            | Self::Binary(_, two)
            | Self::Assign(_, two)
            | Self::Bind(two)
            | Self::With(two) => two.iter().collect(),
            Self::If(three) | Self::Loop(three) | Self::Each(three) => three.iter().collect(),
            Self::Try(four) => four.iter().collect(),
            Self::List(all)
            | Self::Several(all)
            | Self::Block(all)
            | Self::Builtin(_, all)
            | Self::Unsupported(_, all) => all.iter().collect(),
            Self::Table(on, pairs) => pairs.iter().flatten().chain([&**on]).collect(),
            Self::Call(call) => [&call.callee].into_iter().chain(&call.arguments).collect(),
            Self::Function(code) => {
                code.parameters.iter().flat_map(of_variable).chain([&code.body]).collect()
            }
            Self::Class(class) => {
                class.members.iter().flat_map(|(_, member)| of_variable(member)).collect()
            }
            Self::Let(variable) => of_variable(variable).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it, or anything inside it, passes the test.
    pub fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.has(test))
    }

    /// Without the places around it.
    pub fn bare(&self) -> &Self {
        if let Self::At(_, inner) = self { inner.bare() } else { self }
    }

    /// Every name, member and text in it.
    pub fn mentions(&self, visit: &mut impl FnMut(Name)) {
        for child in self.children() {
            child.mentions(visit);
        }
        match self {
            Self::Name(name) | Self::Type(name) | Self::Member(_, name) | Self::Text(name) => {
                visit(*name);
            }
            Self::Call(call) if let Some(kind) = call.type_argument => visit(kind),
            _ => {}
        }
    }

    /// `a.b.c` as its parts. `This` is left out.
    pub fn path(&self) -> Option<Vec<Name>> {
        match self {
            Self::This => Some(Vec::new()),
            Self::Name(name) if name.text() == "self" => Some(Vec::new()),
            Self::Name(name) | Self::Type(name) => Some(vec![*name]),
            Self::Optional(inner) => inner.path(),
            Self::Member(owner, name) => {
                Some([owner.path().unwrap_or_default(), vec![*name]].concat())
            }
            Self::Index(two) => match &two[1] {
                Self::Text(name) => Some([two[0].path()?, vec![*name]].concat()),
                _ => None,
            },
            _ => None,
        }
    }
}
