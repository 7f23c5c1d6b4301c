//! Games that run their own loop: their buttons, menus and levels, and what their stand-ins lack.

use serde_json::Value;

use crate::support::{Folder, assert_near, repo};

/// At 60 Hz, 10 px a tick, less 0.5 on each: 10 + 9.5 + ... + 0.5.
const APEX: f64 = 105.0;
const LOVE_GAME: &str = "
local hero = { x = 100, y = 400, fall = 0, dashing = 0 }
local playing = true
function love.keypressed(key)
  if playing and key == 'space' and hero.y >= 400 then hero.fall = -600 end
end
function love.update(dt)
  if not playing then return end
  if love.keyboard.isDown('right') then hero.x = hero.x + 180 * dt end
  hero.y, hero.fall = hero.y + hero.fall * dt, hero.fall + 1800 * dt
  if hero.y >= 400 then hero.y, hero.fall = 400, 0 end
end
";

fn report_on(file: &str, script: &str) -> Value {
    Folder::new().write(file, script).run("check . --json").json()
}

/// A case's script, with a line added after another.
fn case_with(case: &str, file: &str, after: &str, line: &str) -> Value {
    let path = repo("tests/data/cases/scripts").join(case).join(file);
    let script = std::fs::read_to_string(path).unwrap();
    assert!(script.contains(after));
    report_on(file, &script.replacen(after, &format!("{after}\n{line}"), 1))
}

fn doubted(report: &Value) -> Vec<&str> {
    let doubts = report["game"]["doubts"].as_array().unwrap().iter();
    let all = doubts.flat_map(|doubt| doubt["affects"].as_array().unwrap());
    all.filter_map(Value::as_str).filter(|&aspect| aspect != "levels").collect()
}

#[track_caller]
fn assert_sure_of(report: &Value, apex: f64) {
    assert_near(&report["simulated"]["apex"], apex, 0.01);
    assert_eq!(doubted(report), Vec::<&str>::new());
}

fn in_pixels(report: &Value, knob: &str) -> Value {
    (report["knobs"][knob].as_f64().unwrap() * report["knobs"]["tile"].as_f64().unwrap()).into()
}

#[test]
fn any_keys_may_jump_run_and_dash() {
    let script = LOVE_GAME
        .replace("'space'", "'i'")
        .replace("'right'", "'l'")
        .replace("(key)", "(key)\n  if key == 'o' then hero.dashing = 6 end")
        .replace(
            "  if love.keyboard",
            "  if hero.dashing > 0 then hero.x, hero.dashing = hero.x + 9, hero.dashing - 1\n  elseif love.keyboard",
        );
    let report = report_on("main.lua", &script);
    assert_sure_of(&report, APEX);
    assert_near(&in_pixels(&report, "run_speed"), 180.0, 0.01);
    assert_near(&in_pixels(&report, "dash_speed"), 540.0, 0.01);
}

#[test]
fn a_menu_is_left_by_the_button_that_plays_and_not_by_the_one_after_it() {
    let menu = "function love.mousepressed(x, y)
      if math.abs(x - 400) < 80 and math.abs(y - 200) < 20 then playing = true end
      if math.abs(x - 400) < 80 and math.abs(y - 300) < 20 then playing = false end
    end";
    let script = LOVE_GAME.replace("playing = true", "playing = false") + menu;
    assert_sure_of(&report_on("main.lua", &script), APEX);
}

#[test]
fn a_ceiling_over_the_start_is_no_part_of_the_jump() {
    let ceiling = "  if hero.y < 330 then hero.y, hero.fall = 330, 0 end\n  if hero.y >= 400 then";
    let script = LOVE_GAME.replace("  if hero.y >= 400 then", ceiling);
    assert_sure_of(&report_on("main.lua", &script), APEX);
}

#[test]
fn a_joint_is_a_doubt_on_the_players_body_and_none_on_another() {
    let with = |line| case_with("love-body-set-type", "main.lua", "Rotation(true)", line);
    assert!(
        doubted(&with("love.physics.newRopeJoint(player, ground, 0, 0, 9, 9, 50)"))
            .contains(&"height")
    );
    let crate_on_a_rope = "local box = love.physics.newBody(world, 300, 300, 'dynamic')
        love.physics.newRopeJoint(box, ground, 0, 0, 9, 9, 50)";
    assert!(!doubted(&with(crate_on_a_rope)).contains(&"height"));
}

#[test]
fn an_arcade_property_that_is_not_modelled_is_a_doubt_unless_it_moves_nothing() {
    let with = |line| case_with("phaser-allow-drag-off", "game.js", "setAllowDrag(false);", line);
    assert!(doubted(&with("this.physics.world.timeScale = 2;")).contains(&"height"));
    assert!(doubted(&with("this.player.body.customSeparateY = true;")).contains(&"height"));
    assert_sure_of(
        &with("this.player.setTint(5).body.setOffset(2, 2).debugShowBody = false;"),
        124.0,
    );
}

#[test]
fn a_rect_keeps_the_scripts_gravity_and_doubts_a_version_that_is_not_stated() {
    let script =
        std::fs::read(repo("tests/data/cases/scripts/pygame-rect-rounds/main.py")).unwrap();
    let folder = Folder::new();
    folder.write("main.py", script);
    assert!(doubted(&folder.run("check . --json").json()).contains(&"height"));
    // 9 px a tick, less 0.4 on each, with each rise rounded up or to the nearest.
    for (package, rounding, apex) in [("pygame-ce", "up", 115.0), ("pygame>=2.5", "nearest", 106.0)]
    {
        let report = folder.write("requirements.txt", package).run("check . --json").json();
        assert_sure_of(&report, apex);
        assert_eq!(report["knobs"]["whole_pixels"], rounding);
        assert_near(&report["derived"]["rise_gravity"], 0.4 * 3600.0, 0.01);
    }
}

#[test]
fn a_jump_may_be_a_transition_of_the_state_machine_package() {
    let script = "import StateMachine from 'javascript-state-machine';
        class Level extends Phaser.Scene {
          create() {
            this.player = this.physics.add.sprite(100, 584, 'hero');
            this.keys = this.input.keyboard.createCursorKeys();
            this.moves = new StateMachine({
              init: 'standing',
              transitions: [
                { name: 'jump', from: 'standing', to: 'flying' },
                { name: 'land', from: ['flying'], to: 'standing' },
              ],
              methods: { onJump: () => this.player.setVelocityY(-480) },
            });
          }
          update() {
            this.player.setVelocityX(this.keys.right.isDown ? 160 : 0);
            if (this.player.body.onFloor() && this.moves.can('land')) this.moves.land();
            if (this.keys.up.isDown && this.moves.is('standing')) this.moves['jump']();
          }
        }
        new Phaser.Game({ physics: { arcade: { gravity: { y: 900 } } }, scene: Level });";
    assert_sure_of(&report_on("game.js", script), 124.0);
}

#[test]
fn a_main_loop_or_a_drawing_that_could_change_the_jump_is_a_doubt() {
    let run = |step: &str| {
        format!(
            "function love.run()\n  local dt = 0\n  return function()\n    dt = {step}\n    love.update(dt)\n  end\nend"
        )
    };
    let draw = |line: &str| format!("function love.draw() {line} end");
    for (more, is_doubted) in [
        (run("love.timer.step()"), false),
        (run("1 / 30"), true),
        (draw("hero.blink = 1; love.graphics.circle('fill', hero.x, hero.y, 8)"), false),
        (draw("hero.fall = hero.fall * 0.99"), true),
    ] {
        let report = report_on("main.lua", &format!("{LOVE_GAME}{more}"));
        assert_eq!(doubted(&report).contains(&"height"), is_doubted, "{more}");
    }
}

#[test]
fn a_pygame_vector_is_shared_with_the_names_that_it_is_given() {
    let script = "import pygame
def pull(speed):
    speed.y += 0.25
class Hero:
    def __init__(self):
        self.place, self.speed = pygame.Vector2(100, 400), pygame.Vector2(0, 0)
    def update(self, keys):
        speed = self.speed
        speed.x = 3 if keys[pygame.K_RIGHT] else 0
        if keys[pygame.K_SPACE] and self.place.y >= 400:
            speed.y = -10
        self.place += self.speed
        speed.y += 0.25
        pull(self.speed)
        if self.place.y >= 400:
            self.place.y, self.speed.y = 400, 0
hero, clock = Hero(), pygame.time.Clock()
while True:
    hero.update(pygame.key.get_pressed())
    pygame.display.flip()
    clock.tick(60)
";
    assert_sure_of(&report_on("main.py", script), APEX);
}

#[test]
fn a_static_variable_in_gamemaker_is_set_once() {
    let step = "function pull() { static calls = 0; calls += 1; return calls > 1 ? 0.5 : 9; }
hsp = keyboard_check(vk_right) * 3;
if (place_meeting(x, y + 1, oWall) && keyboard_check_pressed(vk_space)) vsp = -10;
if (vsp > 0 && place_meeting(x, y + vsp, oWall)) {
    while (!place_meeting(x, y + 1, oWall)) y += 1;
    vsp = 0;
}
x += hsp;
y += vsp;
vsp += pull();
";
    let folder = Folder::new();
    folder
        .write("objects/oPlayer/Create_0.gml", "vsp = 0;")
        .write("objects/oPlayer/Step_0.gml", step);
    assert_near(&folder.run("check . --json").json()["simulated"]["apex"], APEX, 0.01);
}
