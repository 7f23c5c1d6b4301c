# Drops player.tscn on a floor, holds the space bar, and prints its height on each tick.
# It is written in what Godot 3 and 4 have in common.
extends Node2D

const PRESS_TICK = 90
const LAST_TICK = 240

var body
var rest = 0.0
var tick = 0


func _ready():
	var line = CollisionShape2D.new()
	line.shape = SegmentShape2D.new()
	line.shape.a = Vector2(-1000, 12)
	line.shape.b = Vector2(1000, 12)
	var ground = StaticBody2D.new()
	ground.add_child(line)
	add_child(ground)
	var scene = load("res://player.tscn")
	body = scene.call("instantiate" if scene.has_method("instantiate") else "instance")
	add_child(body)
	if not body is PhysicsBody2D:
		body = body.get_child(0)


func _process(_delta):
	tick += 1
	if tick == PRESS_TICK:
		rest = body.global_position.y
		var event = InputEventKey.new()
		for key in ["scancode", "keycode", "physical_keycode"]:
			event.set(key, KEY_SPACE)
		event.pressed = true
		Input.parse_input_event(event)
	elif tick > PRESS_TICK:
		print("height ", rest - body.global_position.y)
	if tick == LAST_TICK:
		get_tree().quit()
