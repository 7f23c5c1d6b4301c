use proptest::prelude::{Strategy, prop_assert, prop_assert_eq, proptest};
use proptest::sample::select;

use super::{Export, ExportError, Kind, Request, Target, Template, export, identify};
use crate::jump::tuning::tests::{any_tuning, seeded, tuned};
use crate::jump::tuning::{Tuning, TuningFile};

fn everything() -> Vec<(Target, Option<Kind>)> {
    let with_kinds = |target: Target| {
        let kinds = target.kinds().into_iter().map(Some);
        kinds.chain(target.kinds().is_empty().then_some(None)).map(move |kind| (target, kind))
    };
    Target::all().flat_map(with_kinds).collect()
}

fn named(name: &str, tuning: &Tuning, (target, kind): (Target, Option<Kind>)) -> Export {
    export(&Request {
        tuning,
        name,
        file: &Default::default(),
        target,
        kind,
        template: None,
        jump_action: None,
    })
    .unwrap()
}

fn through(source: &str) -> Result<Export, ExportError> {
    let template = Template { origin: "mine.j2".to_owned(), source: source.to_owned() };
    let (tuning, target) = (&tuned("engine=godot3 exact"), "godot3".parse()?);
    export(&Request {
        tuning,
        name: "a \"name\"",
        file: &Default::default(),
        target,
        kind: None,
        template: Some(&template),
        jump_action: None,
    })
}

#[test]
fn every_export_is_known_again_by_its_mark() {
    assert_eq!(everything().len(), 11 * 2 + 6 + 3);
    for what in everything() {
        let text = named("Written by `hangtime export svg`.", &Tuning::default(), what).text;
        assert_eq!(identify(&text), Some(what));
        assert_eq!(identify(&text.replace('\n', "\r\n")), Some(what));
    }
}

#[test]
fn a_hand_written_file_or_one_from_a_users_template_is_not_ours() {
    assert_eq!(identify("extends Node\nconst GRAVITY = 980\n"), None);
    assert_eq!(identify("# Written by `hangtime export bevy --kind controller`.\n"), None);
    assert_eq!(identify(&through("{{ header }}\n").unwrap().text), None);
}

#[test]
fn a_name_cannot_leave_its_line() {
    let name = "x\nquit()\r\u{2028}\u{85}\x1b[2J\u{feff}</title><script>&\\";
    for what in everything() {
        let (plain, odd) =
            (named("x", &Tuning::default(), what), named(name, &Tuning::default(), what));
        assert_eq!(plain.text.lines().count(), odd.text.lines().count());
        assert!(!odd.text.contains(['\r', '\u{2028}', '\u{85}', '\x1b', '\u{feff}']));
        assert!(odd.text.lines().all(|line| !line.ends_with('\\')), "{what:?}");
    }
    let svg = named(name, &Tuning::default(), (Target::Svg, None)).text;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let title = svg.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert!(title.text().unwrap().ends_with("</title><script>&\\"));
}

#[test]
fn a_users_template_sees_constants_knobs_and_the_name() {
    let source =
        "{{ name | quoted }} {{ values.coyote_ticks }} {{ knobs.height }} {{ constants[1].name }}";
    assert_eq!(through(source).unwrap().text, r#""a \"name\"" 5 3.5 JUMP_VELOCITY"#);
}

#[test]
fn a_templates_faults_are_named_with_their_line() {
    let message = |source: &str| through(source).unwrap_err().to_string();
    assert!(
        message("\n{{ values.gravty }}").starts_with("mine.j2:2: `values.gravty` is not defined")
    );
    assert!(message("{% if %}").starts_with("mine.j2:1: syntax error"));
    let runaway = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}";
    assert!(message(runaway).contains("runaway loop"));
    assert!(message("{% set s = 'x' * 9999 %}{{ s * 9999 }}").contains("the limit"));
    assert!(message("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}").contains("recursion"));
    assert!(message("{% include 'other.j2' %}").contains("not found"));
}

fn template_soup() -> impl Strategy<Value = String> {
    let words = "{{ }} {% %} {# #} if else endif for in endfor set macro endmacro x c constants values \
                 header name range quoted join ( ) [ ] | . , : = ~ * ** // % - ' \" 0 1 99999999999 1e308 é \n";
    let word = select(words.split(' ').collect::<Vec<_>>());
    let soup = proptest::collection::vec(word, 0..12).prop_map(|words| words.join(" "));
    (soup, select(vec![("", ""), ("{{ ", " }}"), ("{% ", " %}")]))
        .prop_map(|(soup, (open, close))| format!("{open}{soup}{close}"))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn no_template_panics_or_hangs(soup in template_soup(), bytes: Vec<u8>) {
        let variables = serde_json::json!({"name": "é", "constants": [1, 2], "values": {"x": 1.5}});
        for source in [soup, String::from_utf8_lossy(&bytes).into_owned()] {
            let template = Template { origin: "t".to_owned(), source };
            if let Err(error) = template.render(&variables, minijinja::AutoEscape::None) {
                prop_assert_eq!(error.to_string().lines().count(), 1);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_tuning_exports_without_a_stray_number(tuning in any_tuning(), what in select(everything())) {
        let text = named("t", &tuning, what).text;
        let mut words = text.split(|c: char| !c.is_alphanumeric());
        prop_assert!(!words.any(|word| ["NaN", "inf", "inff"].contains(&word)), "{text}");
    }

    #[test]
    fn exported_toml_reads_back_as_the_same_jump(tuning in any_tuning()) {
        let text = named("t", &tuning, (Target::Toml, None)).text;
        let read = TuningFile::parse(text, "t").unwrap().tuning().unwrap();
        prop_assert_eq!(read.differences(&tuning), []);
    }
}
