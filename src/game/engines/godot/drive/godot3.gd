# The calls of hangtime's hands that are Godot 3's own.
extends "res://addons/hangtime_hands.gd"


func _ready() -> void:
	pause_mode = PAUSE_MODE_PROCESS
	set_process_priority(AFTER_THE_SCENE)
	get_tree().connect("physics_frame", self, "_before_tick")


func _after_choosing() -> void:
	pass


# A press is new only in the frame that it is sent in.
func _before_tick() -> void:
	_has_ticked = true
	Input.set_use_accumulated_input(false)
	_send_buttons()


func _rate() -> int:
	return Engine.iterations_per_second


func _has_folder(path: String) -> bool:
	return Directory.new().dir_exists(path)


func _read(path: String):
	var file := File.new()
	return parse_json(file.get_as_text()) if file.open(path, File.READ) == OK else null


func _write(path: String, answer: Dictionary) -> void:
	var file := File.new()
	if file.open(path, File.WRITE) == OK:
		file.store_line(to_json(answer))
		file.close()


func _change_scene(path: String) -> void:
	get_tree().change_scene(path)


func _scene_of(node: Node) -> String:
	return node.filename


func _top_of_tiles(tiles: TileMap) -> Vector2:
	return tiles.map_to_world(tiles.get_used_rect().position)


func _rectangle(size: Vector2) -> Shape2D:
	var shape := RectangleShape2D.new()
	shape.extents = size / 2
	return shape


func _ground_under(body: Node2D) -> Object:
	var hit: KinematicCollision2D = null
	if body is KinematicBody2D:
		hit = body.move_and_collide(Vector2(0, HEADROOM), true, true, true)
	return hit.collider if hit else null


func _layers_of(ground: Object) -> int:
	return ground.collision_layer if ground is StaticBody2D or ground is TileMap else 0


func _events_of(action: String) -> Array:
	return InputMap.get_action_list(action)


func _key(key_name: String) -> InputEvent:
	var event := InputEventKey.new()
	event.scancode = OS.find_scancode_from_string(key_name)
	return _whole_key(event)


# Godot 3.4 added physical keys.
func _whole_key(event: InputEventKey) -> InputEvent:
	if event.scancode == 0 and event.get("physical_scancode"):
		event.scancode = event.get("physical_scancode")
	event.set("physical_scancode", event.scancode)
	return event
