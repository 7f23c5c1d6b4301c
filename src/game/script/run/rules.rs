//! How the languages differ, as one table. Each entry lists where it departs from C.

use super::library::{self, Library};
use crate::game::project::Dialect;
use crate::game::script::ir::Op;
use crate::game::script::language::Language;

/// What counts as true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Truth {
    NotZero,
    /// Nor an empty collection.
    NotEmpty,
    NotNil,
    AboveHalf,
}

/// What a file's top level gives to other files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Module {
    /// Every file sees what it declares.
    Shared,
    /// The same, and it may use a name above its declaration.
    SharedInAnyOrder,
    /// Its scope, in which `__name__` is set.
    Scope,
    /// What it returns.
    Result,
    /// What it exports, if it imports or exports anything. Otherwise it is shared.
    Exports,
}

/// What a function keeps of the place where it is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Capture {
    Variables,
    /// Its parameters' defaults too, as they are at that moment.
    Defaults,
    Copies,
}

pub struct Rules {
    pub library: &'static Library,
    pub module: Module,
    pub capture: Capture,
    pub truth: Truth,
    /// Rounds the quotient that `%` takes away.
    pub quotient: fn(f64) -> f64,
    pub round: fn(f64) -> f64,
    /// Shifts and masks work on this many bits after the point.
    pub fraction_bits: i32,
    pub first_index: usize,
    /// Nil, false and true, as text.
    pub spellings: [&'static str; 3],
    /// The functions by which a class gives an operator a meaning.
    pub operators: &'static [(Op, &'static str)],
    /// A bare name may be a member of the running object.
    pub has_implicit_this: bool,
    /// Variables have types, and dividing two integers drops the remainder.
    pub has_integers: bool,
    /// A variable that declares no type takes any value as it is.
    pub has_optional_types: bool,
    /// Every field is declared, so the rest are the engine's.
    pub declares_fields: bool,
    /// A table is an object: its keys are its members, and a missing one is nil.
    pub has_open_objects: bool,
    /// Tables inherit through `__index`, and storing nil removes a key.
    pub has_metatables: bool,
    /// A member of nil is asked of the engine. Elsewhere nil stands for a name of the engine's.
    pub has_null_objects: bool,
    /// A name that was never set is nil.
    pub has_nil_globals: bool,
    /// A negative index counts from the end.
    pub counts_from_end: bool,
    /// Storing past the end of a list makes it longer, and storing into nothing makes a list.
    pub grows_lists: bool,
    /// `a or b` gives one of the two, and not a flag.
    pub logic_gives_operand: bool,
    /// Lists and tables are equal if their contents are.
    pub compares_contents: bool,
    /// A text of digits equals its number, and is the same key. Nil compares with no number.
    pub coerces_texts: bool,
    /// `text % values` fills in a format.
    pub formats_by_remainder: bool,
    /// A list is a key by its contents, and `+=` adds to it in place.
    pub has_tuples: bool,
    /// Functions may be called above their declarations.
    pub hoists: bool,
    /// Setting a name makes it a local, unless it is declared `global`.
    pub assignment_declares: bool,
    /// A method's first argument is its object.
    pub passes_self: bool,
    /// A class's fields start when its base's constructor has run.
    pub fields_follow_base: bool,
    /// A field with a getter has a value of its own too, and a bare `super()` calls the same method.
    pub is_godot: bool,
    /// A class's own code means its own members, unless they are virtual. A base's overloads count too.
    pub hides_members: bool,
    pub copies_structs: bool,
    pub has_extension_methods: bool,
    /// In `a += f()`, `a` is read before `f` runs.
    pub reads_target_first: bool,
    /// A loop over something unknown is a query of an ECS, with the player as its one row.
    pub walks_queries: bool,
    /// `IsKeyPressed` is an edge, as in raylib.
    pub has_raylib: bool,
}

const C: Rules = Rules {
    library: &library::PLAIN,
    module: Module::Shared,
    capture: Capture::Variables,
    truth: Truth::NotZero,
    quotient: f64::trunc,
    round: f64::round,
    fraction_bits: 0,
    first_index: 0,
    spellings: ["null", "false", "true"],
    operators: &[],
    has_implicit_this: false,
    has_integers: true,
    has_optional_types: false,
    declares_fields: false,
    has_open_objects: false,
    has_metatables: false,
    has_null_objects: false,
    has_nil_globals: false,
    counts_from_end: false,
    grows_lists: false,
    logic_gives_operand: false,
    compares_contents: false,
    coerces_texts: false,
    formats_by_remainder: false,
    has_tuples: false,
    hoists: false,
    assignment_declares: false,
    passes_self: false,
    fields_follow_base: false,
    is_godot: false,
    hides_members: false,
    copies_structs: false,
    has_extension_methods: false,
    reads_target_first: true,
    walks_queries: false,
    has_raylib: false,
};

const CPP: Rules = Rules { has_implicit_this: true, has_raylib: true, ..C };

const GO: Rules = Rules { module: Module::SharedInAnyOrder, ..C };

const RUST: Rules = Rules { walks_queries: true, ..GO };

const GDSCRIPT: Rules = Rules {
    library: &library::GDSCRIPT,
    module: Module::Scope,
    capture: Capture::Copies,
    truth: Truth::NotEmpty,
    has_implicit_this: true,
    has_optional_types: true,
    declares_fields: true,
    counts_from_end: true,
    compares_contents: true,
    formats_by_remainder: true,
    is_godot: true,
    reads_target_first: false,
    ..C
};

const CSHARP: Rules = Rules {
    library: &library::CSHARP,
    round: f64::round_ties_even,
    spellings: ["", "False", "True"],
    operators: &[
        (Op::Add, "operator +"),
        (Op::Subtract, "operator -"),
        (Op::Multiply, "operator *"),
        (Op::Divide, "operator /"),
        (Op::Equal, "operator =="),
        (Op::Less, "operator <"),
        (Op::AtMost, "operator <="),
    ],
    has_implicit_this: true,
    declares_fields: true,
    has_null_objects: true,
    hoists: true,
    hides_members: true,
    copies_structs: true,
    has_extension_methods: true,
    ..C
};

const JAVASCRIPT: Rules = Rules {
    library: &library::JAVASCRIPT,
    module: Module::Exports,
    round: |value| (value + 0.5).floor(),
    spellings: ["undefined", "false", "true"],
    has_integers: false,
    has_open_objects: true,
    grows_lists: true,
    logic_gives_operand: true,
    coerces_texts: true,
    hoists: true,
    fields_follow_base: true,
    ..C
};

const LUA: Rules = Rules {
    library: &library::LUA,
    module: Module::Result,
    truth: Truth::NotNil,
    quotient: f64::floor,
    first_index: 1,
    spellings: ["nil", "false", "true"],
    operators: &[
        (Op::Add, "__add"),
        (Op::Subtract, "__sub"),
        (Op::Multiply, "__mul"),
        (Op::Divide, "__div"),
        (Op::Remainder, "__mod"),
        (Op::Power, "__pow"),
        (Op::Join, "__concat"),
        (Op::Equal, "__eq"),
        (Op::Less, "__lt"),
        (Op::AtMost, "__le"),
    ],
    has_integers: false,
    has_open_objects: true,
    has_metatables: true,
    has_nil_globals: true,
    logic_gives_operand: true,
    ..C
};

const PICO8: Rules = Rules { fraction_bits: 16, ..LUA };

const PYTHON: Rules = Rules {
    library: &library::PYTHON,
    module: Module::Scope,
    capture: Capture::Defaults,
    truth: Truth::NotEmpty,
    quotient: f64::floor,
    round: f64::round_ties_even,
    spellings: ["None", "False", "True"],
    operators: &[
        (Op::Add, "__add__"),
        (Op::Subtract, "__sub__"),
        (Op::Multiply, "__mul__"),
        (Op::Divide, "__truediv__"),
        (Op::FloorDivide, "__floordiv__"),
        (Op::Remainder, "__mod__"),
        (Op::Power, "__pow__"),
        (Op::Equal, "__eq__"),
        (Op::Less, "__lt__"),
        (Op::AtMost, "__le__"),
    ],
    has_integers: false,
    counts_from_end: true,
    logic_gives_operand: true,
    compares_contents: true,
    formats_by_remainder: true,
    has_tuples: true,
    assignment_declares: true,
    passes_self: true,
    ..C
};

const GML: Rules = Rules {
    library: &library::GML,
    truth: Truth::AboveHalf,
    round: f64::round_ties_even,
    spellings: ["undefined", "0", "1"],
    has_implicit_this: true,
    has_integers: false,
    grows_lists: true,
    hoists: true,
    ..C
};

impl Rules {
    pub fn of(language: Language, dialect: Dialect) -> &'static Self {
        match language {
            Language::GdScript => &GDSCRIPT,
            Language::CSharp => &CSHARP,
            Language::JavaScript => &JAVASCRIPT,
            Language::Lua if dialect == Dialect::Pico8 => &PICO8,
            Language::Lua => &LUA,
            Language::Python => &PYTHON,
            Language::Gml => &GML,
            Language::Go => &GO,
            Language::Rust => &RUST,
            Language::Cpp => &CPP,
        }
    }
}
