//! Files: running each once, and what one takes from another.

use std::path::Path;
use std::rc::Rc;

use super::machine::Machine;
use super::rules::{Module, Rules};
use super::value::{Args, Form, Frame, Id, Key, Value};
use crate::game::project::stem;
use crate::game::script::ir::{Class, Expr, Function};
use crate::game::script::language::Language;
use crate::game::script::name::{Name, name};
use crate::game::script::number::{here, move_to};
use crate::game::script::program::is_ours;
use crate::game::script::stop::Cause;

fn imports_or_exports(text: &str) -> bool {
    let is_marked = |line: &str| {
        ["import ", "export ", "module.exports"].iter().any(|word| line.starts_with(word))
    };
    text.contains("require(") || text.lines().any(is_marked)
}

impl Machine<'_> {
    /// Runs a script's top level once. Gives its class, what it returns, or its scope.
    pub fn load(&mut self, path: &Path) -> Value {
        if let Some(&value) = self.loaded.get(path) {
            return value;
        }
        let code = if is_ours(path) { None } else { self.program.code(path) };
        let (Some(code), Some(language)) = (code, Language::of(path)) else {
            return Value::Unknown(name!("a file"));
        };
        let project = self.program.project;
        let rules = Rules::of(language, project.engine.dialect);
        let has_scope = match rules.module {
            Module::Shared | Module::SharedInAnyOrder => false,
            Module::Scope | Module::Result => true,
            Module::Exports => {
                project.source(path).is_ok_and(|source| imports_or_exports(&source.text))
            }
        };
        let mut scope = self.globals;
        if has_scope {
            scope = self.make(Form::Scope { is_captured: true }, Name::default(), Some(scope));
        }
        let place = here();
        let frame = Frame::new(scope, rules);
        let value = match &code.body {
            Expr::Class(class) => self.load_class(path, class, frame),
            _ => self.load_module(path, &code, frame),
        };
        move_to(place);
        self.loaded.insert(path.to_owned(), value);
        value
    }

    fn load_class(&mut self, path: &Path, class: &Rc<Class>, frame: Frame) -> Value {
        // A script may name itself, or a script that names it, before it is whole.
        let id = self.table();
        self.loaded.insert(path.to_owned(), id.into());
        self.put(self.globals, class.name, id);
        if let Some((place, _)) = class.members.first() {
            move_to(*place);
        }
        self.within(frame, |machine| machine.define(class, Some(id)));
        id.into()
    }

    fn load_module(&mut self, path: &Path, code: &Rc<Function>, frame: Frame) -> Value {
        let scope = frame.scope;
        self.loaded.insert(path.to_owned(), scope.into());
        let module = self.table();
        let run =
            |machine: &mut Self| machine.guarded(|machine| machine.run_body(code, frame, None));
        match frame.rules.module {
            Module::Exports => self.put(scope, name!("module"), module),
            Module::Scope => {
                let name = if self.depth == 0 { name!("__main__") } else { name!("module") };
                self.put(scope, name!("__name__"), Value::Text(name));
            }
            Module::Result => {
                let name = self.program.project.shown(&path.with_extension("")).replace('/', ".");
                let given = self.list(vec![Value::text(name.trim_end_matches(".init"))]);
                self.put(scope, name!("..."), given);
                return run(self);
            }
            Module::SharedInAnyOrder => _ = run(self),
            Module::Shared => {}
        }
        run(self);
        self.field(module, name!("exports")).or(scope)
    }

    fn load_named(&mut self, reference: Name) -> Option<Value> {
        let path = self.program.find(reference.text(), here())?;
        Some(if Language::of(&path).is_some() {
            self.load(&path)
        } else {
            Value::Unknown(reference)
        })
    }

    pub(super) fn import(&mut self, reference: Name) -> Value {
        self.load_named(reference).unwrap_or_else(|| {
            if self.program.is_lacking(reference, self.frame.rules.library.is_package) {
                self.program.note_stop(here(), Cause::Missing(reference));
            }
            Value::Unknown(reference)
        })
    }

    pub(super) fn import_one(&mut self, args: &[Value]) -> Option<Value> {
        let (name, inner) = (args.at(1).name()?, args.at(2).name()?);
        let own = args.at(0).id().and_then(|module| self.own(module, name, false));
        Some(own.or_else(|| self.load_named(inner)).unwrap_or_else(|| self.unknown(inner)))
    }

    pub(super) fn import_all(&mut self, module: Value) -> Value {
        if let Some(module) = module.id() {
            self.charge(module.into());
            let mut fields = self.object(module).fields.clone();
            fields.shift_remove(&Key::Name(name!("__name__")));
            self.object_mut(self.frame.scope).fields.extend(fields);
        }
        Value::Nil
    }

    /// The class that a file is named after, or is.
    pub fn class_in(&mut self, path: &Path) -> Option<Id> {
        let loaded = self.load(path).id()?;
        if let Form::Class(_) = self.object(loaded).form {
            return Some(loaded);
        }
        let code = self.program.code(path)?;
        let mut names = vec![Name::new(&stem(path))];
        let mut waiting = vec![&code.body];
        while let Some(expr) = waiting.pop() {
            match expr {
                Expr::Class(class) => names.insert(1, class.name),
                Expr::Block(_) | Expr::At(..) | Expr::Let(_) => waiting.extend(expr.children()),
                _ => {}
            }
        }
        let mut classes: Vec<Id> =
            names.into_iter().filter_map(|name| self.field(loaded, name).id()).collect();
        classes.retain(|&id| matches!(self.object(id).form, Form::Class(_)));
        // A behaviour, in a file that declares its helpers too.
        let behaviour = classes.iter().find(|&&id| !self.kind(id.into()).is_empty());
        behaviour.or(classes.first()).copied()
    }
}
