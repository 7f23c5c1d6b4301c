use std::fs;

use super::*;

const SCRIPT: &str = "const GRAVITY = 900.0\nconst JUMP_VELOCITY = -300.0\n";
const TUNING: &str = "# mine\ngravity = 1100\njump_speed = 410\nfall_mult = 1\n";

fn linked(folder: &Path, links: Vec<Link>) -> Setup {
    let home = folder.join("feel.toml");
    let start = TuningFile::parse(TUNING.to_owned(), "feel.toml").unwrap();
    let file = links.into_iter().fold(start, |file, link| add(&file, &home, link).unwrap());
    Setup { path: Some(home), ..Setup::from_file(None, file, &[]).unwrap() }
}

fn constants(path: PathBuf) -> Link {
    Link::Export { path, target: "godot4".parse().unwrap(), kind: Some(Kind::Constants) }
}

fn update_all(setup: &Setup) -> Vec<Update> {
    Synced::default().update(setup)
}

fn outcomes(setup: &Setup) -> Vec<String> {
    update_all(setup)
        .iter()
        .map(|update| update.line.rsplit('/').next().unwrap().to_owned())
        .collect()
}

#[test]
fn links_are_stored_from_the_tunings_folder_and_can_be_removed() {
    let folder = tempfile::tempdir().unwrap();
    let links =
        vec![Link::Script(folder.path().join("a.gd")), constants(folder.path().join("b.gd"))];
    let setup = linked(folder.path(), [links.clone(), links.clone()].concat());
    let home = setup.path.unwrap();
    assert!(
        setup.file.text().contains("scripts = [\"a.gd\"]") && setup.file.text().contains("# mine")
    );
    assert_eq!(list(&setup.file, &home).unwrap(), links);
    let file =
        links.iter().fold(setup.file, |file, link| remove(&file, &home, link.path()).unwrap());
    assert!(!file.text().contains("link"), "{}", file.text());
}

#[test]
fn a_save_updates_each_link_once_and_a_broken_one_does_not_stop_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("player.gd"), SCRIPT).unwrap();
    let setup = linked(
        folder.path(),
        vec![
            Link::Script(path("gone.gd")),
            Link::Script(path("player.gd")),
            constants(path("jump.gd")),
        ],
    );
    assert_eq!(
        outcomes(&setup),
        ["gone.gd: no such file or directory", "player.gd: 2 numbers changed", "jump.gd: written"]
    );
    assert_eq!(
        fs::read_to_string(path("player.gd")).unwrap(),
        SCRIPT.replace("900", "1100").replace("300", "410")
    );
    assert_eq!(outcomes(&setup)[1..], ["player.gd: up to date", "jump.gd: up to date"]);
}

#[test]
fn a_linked_export_never_replaces_a_file_of_the_users() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("player.gd");
    fs::write(&path, SCRIPT).unwrap();
    assert!(update_all(&linked(folder.path(), vec![constants(path.clone())]))[0].failed);
    assert_eq!(fs::read_to_string(path).unwrap(), SCRIPT);
}

#[test]
fn a_link_cannot_write_outside_the_project() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("game")).unwrap();
    let text = "[link]\nexports = [{ path = '../out.gd', target = 'godot4' }]".to_owned();
    let setup = Setup::from_file(None, TuningFile::parse(text, "feel.toml").unwrap(), &[]).unwrap();
    let updates = update_all(&Setup { path: Some(folder.path().join("game/feel.toml")), ..setup });
    assert!(updates[0].line.contains("outside the tuning's project"), "{updates:?}");
    assert!(!folder.path().join("out.gd").exists());
}

fn with_jump_speed(setup: &Setup, speed: f64) -> Setup {
    let edit = crate::jump::tuning::Edit::number(&crate::jump::tuning::knobs::JUMP_SPEED, speed);
    let tuning = setup.tuning.edited(&[edit]).unwrap();
    Setup { tuning, file: setup.file.with_tuning(&tuning).unwrap(), ..setup.clone() }
}

#[test]
fn an_export_is_replaced_until_someone_edits_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("jump.gd");
    let setup = linked(folder.path(), vec![constants(path.clone())]);
    let mut links = Synced::default();
    links.update(&setup);
    assert!(!links.update(&with_jump_speed(&setup, 450.0))[0].failed);
    let edited = fs::read_to_string(&path).unwrap() + "const MINE = 1\n";
    fs::write(&path, &edited).unwrap();
    for speed in [460.0, 470.0] {
        let withheld = links.update(&with_jump_speed(&setup, speed)).remove(0).withheld;
        assert!(
            matches!(withheld, Some(Withheld::Export(_, text)) if text.contains(&format!("-{speed}")))
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    }
}

#[test]
fn a_number_edited_by_hand_between_two_saves_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("player.gd");
    fs::write(&path, SCRIPT.replace("900", "1234").replace("300", "410")).unwrap();
    let setup = linked(folder.path(), vec![Link::Script(path.clone())]);
    Synced::as_saved(&setup).update(&with_jump_speed(&setup, 450.0));
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        SCRIPT.replace("900", "1234").replace("300", "450")
    );
}
