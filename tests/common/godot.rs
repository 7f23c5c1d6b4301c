//! One small game, written for whichever versions of Godot are here.

use crate::support::{Folder, Run};

const PLAYER: &str = "extends CharacterBody2D
const GRAVITY = 900.0
const JUMP_SPEED = 300.0
const SPEED = 120.0
var launch_share = 1.0
var since_floor = 99
var since_press = 99
var air_jumps = 0
MEMBERS
func _physics_process(delta):
	since_floor = 0 if is_on_floor() else since_floor + 1
	since_press = 0 if Input.is_action_just_pressed('ui_accept') else since_press + 1
	if is_on_floor():
		air_jumps = 1
	velocity.x = SPEED * (Input.get_action_strength('ui_right') - Input.get_action_strength('ui_left'))
	velocity.y += GRAVITY * delta
	if since_press <= 4 and since_floor <= 6:
		velocity.y = -JUMP_SPEED * launch_share
		since_press = 99
		since_floor = 99
	elif since_press == 0 and air_jumps > 0:
		velocity.y = -200.0
		air_jumps -= 1
		since_press = 99
	if Input.is_action_just_released('ui_accept') and velocity.y < 0:
		velocity.y *= 0.5
	MOVE
";

pub struct Godot {
    pub is_old: bool,
    pub command: String,
}

pub fn engines() -> Vec<Godot> {
    let old = Godot { is_old: true, command: "godot3-server".to_owned() };
    let new = std::env::var("GODOT4").ok().map(|command| Godot { is_old: false, command });
    [old].into_iter().chain(new).collect()
}

impl Godot {
    pub fn pick<'a>(&self, old: &'a str, new: &'a str) -> &'a str {
        if self.is_old { old } else { new }
    }

    /// The start of a scene that has these files, and a box of each of these sizes.
    pub fn scene(&self, files: &[(&str, &str)], boxes: &[(f64, f64)]) -> String {
        let mut text = format!("[gd_scene format={}]\n", self.pick("2", "3"));
        let quote = self.pick("", "\"");
        for (id, (kind, path)) in (1..).zip(files) {
            text += &format!(
                "[ext_resource type=\"{kind}\" path=\"res://{path}\" id={quote}{id}{quote}]\n"
            );
        }
        let (key, share) = if self.is_old { ("extents", 0.5) } else { ("size", 1.0) };
        for (id, (width, height)) in (1..).zip(boxes) {
            text += &format!("[sub_resource type=\"RectangleShape2D\" id={quote}{id}{quote}]\n");
            text += &format!("{key} = Vector2({}, {})\n", width * share, height * share);
        }
        text
    }

    pub fn id(&self, id: usize) -> String {
        if self.is_old { format!("( {id} )") } else { format!("(\"{id}\")") }
    }

    fn shape(&self, parent: &str, id: usize) -> String {
        let node = format!("[node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{parent}\"]");
        format!("{node}\nshape = SubResource{}\n", self.id(id))
    }

    /// Three ledges over a pit, with the goal on the last. `planted` is the level's own script,
    /// which the stand-in does not run.
    pub fn game(&self, planted: &str) -> Folder {
        let folder = Folder::new();
        let body = self.pick("KinematicBody2D", "CharacterBody2D");
        let script = PLAYER
            .replace("CharacterBody2D", body)
            .replace("MEMBERS", self.pick("var velocity = Vector2.ZERO", ""))
            .replace(
                "MOVE",
                self.pick("velocity = move_and_slide(velocity, Vector2.UP)", "move_and_slide()"),
            )
            .replace('\'', "\"");
        let mut player = self.scene(&[("Script", "player.gd")], &[(12.0, 14.0)]);
        player += &format!(
            "[node name=\"Player\" type=\"{body}\"]\nscript = ExtResource{}\n",
            self.id(1)
        );
        player += &self.shape(".", 1);
        let files = [("PackedScene", "player.tscn"), ("Script", "level.gd")];
        let mut level = self.scene(&files, &[(96.0, 32.0), (16.0, 16.0)]);
        level +=
            &format!("[node name=\"Level\" type=\"Node2D\"]\nscript = ExtResource{}\n", self.id(2));
        for (name, x, y) in [("Ground", 48, 112), ("Ground2", 192, 80), ("Ground3", 352, 80)] {
            level += &format!("[node name=\"{name}\" type=\"StaticBody2D\" parent=\".\"]\n");
            level += &format!("position = Vector2({x}, {y})\n{}", self.shape(name, 1));
        }
        level += "[node name=\"Goal\" type=\"Area2D\" parent=\".\"]\nposition = Vector2(376, 56)\n";
        level += &self.shape("Goal", 2);
        level +=
            &format!("[node name=\"Player\" parent=\".\" instance=ExtResource{}]\n", self.id(1));
        level += "position = Vector2(21, 80)\n";
        let settings = format!(
            "config_version={}\n[application]\nconfig/name=\"Game\"\nrun/main_scene=\"res://level.tscn\"\n",
            self.pick("4", "5")
        );
        folder.write("game/project.godot", settings).write("game/player.gd", script);
        folder.write("game/player.tscn", player).write("game/level.tscn", level);
        folder
            .write("game/level.gd", format!("extends Node2D\nfunc _ready():\n\tpass\n{planted}\n"));
        folder
    }

    pub fn run(&self, folder: &Folder, args: &str) -> Run {
        folder.run(&format!("{args} --with {}", self.command))
    }
}
