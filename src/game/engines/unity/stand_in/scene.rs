//! Builds the player's game objects, with the values that Unity would load into their fields.

use std::cell::RefCell;
use std::rc::Rc;

use super::{animator, input, physics};
use crate::game::project::{self, Fields, NodeId, Object, Placed, Saved, Scene, stem};
use crate::game::script::ir::{Class, Expr, Variable};
use crate::game::script::name::{Name, name};
use crate::game::script::number::{Leaf, Number};
use crate::game::script::program::mentions;
use crate::game::script::run::{Args, Cast, Id, Machine, Value};
use crate::game::script::stand_in::body::{self, Axes};
use crate::game::script::stand_in::saved;

/// Game objects below the player.
const MOST_OBJECTS: usize = 200;
/// Components, with those that scripts add.
const MOST_PARTS: usize = 2000;
/// What a script says, if it changes the whole world.
const CHANGES_WORLD: [&str; 3] = ["Physics2D.gravity =", "Physics.gravity =", "fixedDeltaTime ="];
/// The serializer's names for a body's properties.
const PROPERTIES: [(&str, &str); 9] = [
    ("m_Drag", "drag"),
    ("m_UseGravity", "usegravity"),
    ("m_IsKinematic", "iskinematic"),
    ("m_Mass", "mass"),
    ("m_GravityScale", "gravityscale"),
    ("m_LinearDrag", "drag"),
    ("m_LinearDamping", "drag"),
    ("m_BodyType", "bodytype"),
    ("m_LocalPosition", "localposition"),
];

/// Each game object or component of the scene that has been built.
type Made<'s> = RefCell<Vec<(&'s Object, Id)>>;

pub fn boot(machine: &mut Machine, cast: &Cast, is_weightless: bool) {
    let top = match &cast.placed {
        Some(Placed { scene, node }) => build(machine, scene, *node),
        None => {
            let top = game_object(machine, "Player", None);
            for path in &cast.scripts {
                add_script(machine, top, path);
            }
            top
        }
    };
    let own = machine
        .object(top)
        .items
        .iter()
        .find(|&&part| machine.kind(part).starts_with("Rigidbody"))
        .and_then(|part| part.id());
    let body = own.unwrap_or_else(|| {
        // It counts as a body only once a script asks for one.
        let guess = |about, value| Number::leaf(Leaf::Guess(about), value).into();
        let scale = guess(name!("the body's gravity scale"), if is_weightless { 0.0 } else { 1.0 });
        let body = machine.thing(
            if asks_for_spatial_body(machine) { "Rigidbody" } else { "Rigidbody2D" },
            &[
                ("gravityscale", scale),
                ("mass", guess(name!("the body's mass"), 1.0)),
                ("<unused>", true.into()),
            ],
        );
        attach(machine, top, body);
        body
    });
    body::add(machine, body, Default::default(), 1.0);
    machine.put(body, name!("<rest>"), 0.0);
    machine.stage.body = Some(body);
    if physics::is_spatial(machine, body) {
        let gravity = machine.program.project.settings.spatial_gravity.as_ref();
        machine.stage.gravity =
            saved::setting(machine.program, gravity, name!("the engine's gravity"));
    }
    if let Some(placed) = &cast.placed {
        physics::check_saved(machine, body, &placed.scene[placed.node].components);
    }
    add_input_managers(machine);
    for id in machine.stage.live.clone() {
        give_body(machine, id, body);
    }
    if let Some(placed) = &cast.placed {
        add_world_changers(machine, placed);
    }
    wake(machine);
}

fn asks_for_spatial_body(machine: &Machine) -> bool {
    let scripts = machine.program.parsed();
    let has = |kind| scripts.iter().any(|script| declares(&script.body, kind));
    has(name!("Rigidbody")) && !has(name!("Rigidbody2D"))
}

/// Builds the scene's other objects whose scripts set its gravity or its step.
fn add_world_changers(machine: &mut Machine, Placed { scene, node }: &Placed) {
    let project = machine.program.project;
    let mut scripts: Vec<_> = scene.nodes.iter().flat_map(|other| other.scripts()).collect();
    scripts.sort();
    scripts.dedup();
    for script in scripts {
        let Ok(source) = project.source(script) else { continue };
        if !CHANGES_WORLD.iter().any(|text| source.text.contains(text)) {
            continue;
        }
        let holder = scene.ids().find(|&id| scene[id].scripts().any(|own| own == script));
        let is_apart = |&id: &NodeId| {
            !scene.ancestors(id).any(|above| above == *node)
                && !scene.ancestors(*node).any(|above| above == id)
                && scene[id].object.fields.flag("m_IsActive") != Some(false)
        };
        if let Some(holder) = holder.filter(is_apart) {
            build(machine, scene, holder);
        }
    }
}

pub fn is_active(machine: &Machine, holder: Id) -> bool {
    let mut above =
        std::iter::successors(Some(holder), |&id| machine.field(id, name!("<parent>")).id());
    !above.any(|id| machine.field(id, name!("<off>")).is_true())
}

/// Whether a behaviour is enabled, on an object that is active.
pub fn is_on(machine: &Machine, id: Id) -> bool {
    !matches!(machine.field(id, name!("enabled")), Value::Bool(false))
        && machine
            .field(id, name!("gameobject"))
            .id()
            .is_none_or(|holder| is_active(machine, holder))
}

/// Tells the behaviours that are new, or that have been turned on or off since the last frame.
pub fn wake(machine: &mut Machine) {
    let is_first = |machine: &mut Machine, id, mark| {
        let is_new = !machine.field(id, mark).is_true();
        if is_new {
            machine.put(id, mark, true);
        }
        is_new
    };
    for id in machine.stage.live.clone() {
        if is_first(machine, id, name!("<awake>")) {
            machine.send(id, name!("Awake"), &[]);
        }
        let is_on = is_on(machine, id);
        if machine.field(id, name!("<on>")).is_true() != is_on {
            machine.put(id, name!("<on>"), is_on);
            machine.send(id, if is_on { name!("OnEnable") } else { name!("OnDisable") }, &[]);
        }
    }
    for id in machine.stage.live.clone() {
        if is_on(machine, id) && is_first(machine, id, name!("<started>")) {
            machine.send(id, name!("Start"), &[]);
        }
    }
}

/// The calls that change which behaviours there are, or what they hold.
pub fn call(machine: &mut Machine, on: Value, method: &str, args: &[Value]) -> Option<Value> {
    let (body, first) = (machine.stage.body?, args.at(0));
    match method {
        "setactive" if machine.kind(on) == "GameObject" && !machine.items(on).is_empty() => {
            let is_on = machine.truth(first);
            machine.put(on.id()?, name!("<off>"), !is_on);
            for id in machine.stage.parts.clone() {
                let holder = machine.field(id, name!("gameobject")).id()?;
                let is_asleep =
                    machine.object(id).class.is_some() && !machine.stage.live.contains(&id);
                if is_asleep
                    && is_active(machine, holder)
                    && !machine.field(id, name!("<awake>")).is_true()
                {
                    machine.stage.live.push(id);
                }
            }
        }
        "destroy" if args.len() == 1 => machine.stage.live.retain(|&id| Some(id) != first.id()),
        "addcomponent"
            if machine.kind(on) == "GameObject" && machine.stage.parts.len() < MOST_PARTS =>
        {
            let (holder, class) = (on.id()?, *args.last()?);
            let Some(class) = class.id().filter(|&id| machine.members(id).is_some()) else {
                if machine.field(body, name!("gameobject")).id() == Some(holder) {
                    physics::check_component(machine, body, class.name()?.last());
                }
                return None;
            };
            let id = machine.instance(class);
            attach(machine, holder, id);
            machine.stage.live.push(id);
            return Some(id.into());
        }
        "fromjsonoverwrite" if args.at(1).id().is_some() => {
            body::unmodelled(machine, body, name!("FromJsonOverwrite"), Axes::Both);
        }
        _ => return None,
    }
    Some(Value::Nil)
}

/// Gives a collider of the player's, which has whatever tag the thing looks for.
pub fn spawn(machine: &mut Machine, thing: &Placed) -> Option<Value> {
    let body = machine.stage.body?;
    build(machine, &thing.scene, thing.node);
    wake(machine);
    let player = machine.field(body, name!("gameobject")).id()?;
    let collider =
        machine.thing("Collider2D", &[("gameobject", player.into()), ("rigidbody", body.into())]);
    machine.put(collider, name!("collider"), collider);
    for id in [player, collider] {
        machine.put(id, name!("tag"), Machine::toucher());
    }
    Some(collider.into())
}

/// An object's class and those above it, in all their parts.
fn classes_of(machine: &Machine, id: Id) -> Vec<Rc<Class>> {
    let classes = machine.chain(id).filter_map(|class| machine.members(class));
    classes.flat_map(|class| class.parts.clone()).collect()
}

fn members(classes: &[Rc<Class>]) -> impl Iterator<Item = &Variable> {
    classes.iter().flat_map(|class| &class.members).map(|(_, member)| member)
}

/// A field for the body that no prefab fills in.
fn give_body(machine: &mut Machine, id: Id, body: Id) {
    let kind = machine.object(body).kind;
    let classes = classes_of(machine, id);
    for field in members(&classes).filter(|field| field.kind == kind && field.getter.is_none()) {
        if machine.field(id, field.name).id().is_none() {
            machine.put(id, field.name, body);
        }
    }
}

/// A game often reads its buttons in a script of their own, on another object.
fn add_input_managers(machine: &mut Machine) {
    let (program, player) = (machine.program, std::mem::take(&mut machine.stage.live));
    let code = program.parsed();
    for path in program.project.scripts() {
        let name = Name::new(&stem(path));
        let is_used = name.words().has("input inputs")
            && code.iter().any(|script| {
                mentions(&script.body, |own| own == name) || declares(&script.body, name)
            });
        if is_used && !player.iter().any(|&id| machine.is_a(id.into(), Value::Text(name))) {
            let holder = game_object(machine, name.text(), None);
            add_script(machine, holder, path);
        }
    }
    for &id in &player {
        for manager in machine.stage.live.clone() {
            let classes = classes_of(machine, id);
            for field in members(&classes).filter(|field| !field.is_shared()) {
                if machine.is_a(manager.into(), Value::Text(field.kind))
                    && !field.kind.text().is_empty()
                    && machine.field(id, field.name).id().is_none()
                {
                    machine.put(id, field.name, manager);
                }
            }
        }
    }
    machine.stage.live.extend(player);
}

fn declares(expr: &Expr, kind: Name) -> bool {
    matches!(expr, Expr::Class(class) if class.members.iter().any(|(_, field)| field.kind == kind))
        || expr.children().into_iter().any(|child| declares(child, kind))
}

fn add_script(machine: &mut Machine, holder: Id, path: &std::path::Path) {
    if let Some(class) =
        machine.class_in(path).filter(|&class| machine.kind(class.into()).ends_with("Behaviour"))
    {
        let id = machine.instance(class);
        attach(machine, holder, id);
        machine.stage.live.push(id);
    }
}

fn game_object(machine: &mut Machine, name: &str, parent: Option<Id>) -> Id {
    let id = machine.thing(
        "GameObject",
        &[("name", Value::text(name)), ("<parent>", parent.map_or(Value::Nil, Value::from))],
    );
    let transform = machine.thing("Transform", &[("localscale", Value::vector(1.0, 1.0))]);
    attach(machine, id, transform);
    machine.put(id, name!("gameobject"), id);
    id
}

pub fn attach(machine: &mut Machine, holder: Id, component: Id) {
    machine.object_mut(holder).items.push(component.into());
    machine.put(component, name!("gameobject"), holder);
    machine.stage.parts.push(component);
}

fn build(machine: &mut Machine, scene: &Scene, top: NodeId) -> Id {
    let made: Made = RefCell::default();
    let made_for = |object: &Object| {
        made.borrow().iter().find(|pair| std::ptr::eq(pair.0, object)).map(|pair| pair.1)
    };
    for node in scene.subtree(top).take(MOST_OBJECTS) {
        let holder = game_object(
            machine,
            &scene[node].name,
            scene[node].parent.and_then(|parent| made_for(&scene[parent].object)),
        );
        made.borrow_mut().push((&scene[node].object, holder));
        let is_off = node != top && scene[node].object.fields.flag("m_IsActive") == Some(false);
        machine.put(holder, name!("<off>"), is_off);
        for component in &scene[node].components {
            let id = match component.script.as_deref().and_then(|path| machine.class_in(path)) {
                _ if component.class == "Transform" => {
                    machine.object(holder).items[0].id().unwrap_or(holder)
                }
                Some(class) => machine.instance(class),
                None => machine.thing(&component.class, &[]),
            };
            attach(machine, holder, id);
            if machine.object(id).class.is_some() && is_active(machine, holder) {
                machine.stage.live.push(id);
            }
            made.borrow_mut().push((component, id));
        }
    }
    let find = |reference: &project::Value| made_for(scene.target(reference)?.1);
    for &(object, id) in made.borrow().iter() {
        for (saved, key) in PROPERTIES.map(|(saved, key)| (Name::new(saved), Name::new(key))) {
            if let Some(value) =
                object.fields.get(saved.text()).filter(|_| machine.object(id).class.is_none())
            {
                let value = saved::convert(machine, saved, value, &|_, _| None);
                machine.put(id, key, value);
            }
        }
        if object.fields.flag("m_UseAutoMass") == Some(true) {
            machine.put(
                id,
                name!("mass"),
                Number::leaf(
                    Leaf::Guess(name!("the body's automatic mass")),
                    object.fields.number("m_Mass").unwrap_or(1.0),
                ),
            );
        }
        if object.class == "Animator" && object.fields.flag("m_Enabled") != Some(false) {
            machine.stage.saved.push((id, object.fields.clone()));
            animator::play(machine, id, None);
        }
        input::note_wires(machine, object);
        machine.put(id, name!("enabled"), object.fields.flag("m_Enabled") != Some(false));
        load_fields(machine, id, &object.fields, &find);
    }
    made_for(&scene[top].object).unwrap_or(machine.globals)
}

/// The keys that a field's value may be saved under. Private fields have none.
fn keys(field: &Variable) -> Vec<String> {
    let is_kept =
        !["static", "const", "readonly", "NonSerialized"].iter().any(|mark| field.is(mark));
    match (field.is("property"), field.is("SerializeField") || field.is("SerializeReference")) {
        (true, true) => vec![format!("<{}>k__BackingField", field.name)],
        (false, is_marked) if is_kept && (is_marked || field.is("public")) => {
            let former = field
                .marks
                .iter()
                .filter(|mark| mark.owner() == "formerly")
                .map(|mark| mark.last());
            [field.name.text()].into_iter().chain(former).map(str::to_owned).collect()
        }
        _ => Vec::new(),
    }
}

fn load_fields(
    machine: &mut Machine,
    id: Id,
    fields: &Fields,
    find: &dyn Fn(&project::Value) -> Option<Id>,
) {
    let classes = classes_of(machine, id);
    for field in members(&classes) {
        let Some(saved) = keys(field).iter().find_map(|key| fields.get(key)) else { continue };
        let unknown = Value::Unknown(field.name);
        let special = |machine: &mut Machine, saved: &Saved| match &saved.value {
            project::Value::Local(_) => Some(find(&saved.value).map_or(unknown, Value::from)),
            project::Value::File(_) => Some(asset(machine, &saved.value).unwrap_or(unknown)),
            project::Value::Map(inner) if saved.value.pair().is_none() => {
                let class = machine
                    .global(field.kind)
                    .and_then(Value::id)
                    .or_else(|| machine.get(id.into(), field.kind).id());
                let Some(class) = class.filter(|&class| machine.members(class).is_some()) else {
                    return Some(unknown);
                };
                let made = machine.instance(class);
                load_fields(machine, made, inner, find);
                Some(made.into())
            }
            _ => None,
        };
        let value = saved::convert(machine, field.name, saved, &special);
        machine.set_saved(
            id,
            field.name,
            if field.kind == name!("bool") { value.is_true().into() } else { value },
        );
    }
    machine.send(id, name!("OnValidate"), &[]);
}

/// A scriptable object.
fn asset(machine: &mut Machine, reference: &project::Value) -> Option<Value> {
    let path = reference
        .file()
        .filter(|path| project::extension(path) == "asset" && !machine.is_deep())?;
    if let Some(&made) = machine.loaded.get(path) {
        return Some(made);
    }
    let object = machine.program.project.resource(reference)?;
    let class = machine.class_in(object.script.as_deref()?)?;
    let id = machine.instance(class);
    machine.loaded.insert(path.to_owned(), id.into());
    machine.guarded(|machine| {
        load_fields(machine, id, &object.fields, &|_| None);
        Ok(machine.send(id, name!("OnEnable"), &[]).unwrap_or_default())
    });
    Some(id.into())
}
