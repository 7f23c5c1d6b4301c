# The calls of hangtime's hands that are Godot 4's own.
extends "res://addons/hangtime_hands.gd"


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = AFTER_THE_SCENE
	get_tree().physics_frame.connect(_before_tick)


# Events wait for the start of the next frame, as a keyboard's do.
func _after_choosing() -> void:
	Input.use_accumulated_input = true
	_send_buttons()


func _before_tick() -> void:
	_has_ticked = true
	Input.flush_buffered_events()


func _rate() -> int:
	return Engine.physics_ticks_per_second


func _has_folder(path: String) -> bool:
	return DirAccess.dir_exists_absolute(path)


func _read(path: String) -> Variant:
	if not FileAccess.file_exists(path):
		return null
	return JSON.parse_string(FileAccess.get_file_as_string(path))


func _write(path: String, answer: Dictionary) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_line(JSON.stringify(answer, "", false))


func _change_scene(path: String) -> void:
	get_tree().change_scene_to_file(path)


func _scene_of(node: Node) -> String:
	return node.scene_file_path


func _top_of_tiles(tiles: Node2D) -> Vector2:
	return tiles.map_to_local(tiles.get_used_rect().position) if tiles.tile_set else Vector2.ZERO


func _rectangle(size: Vector2) -> Shape2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return shape


func _ground_under(body: Node2D) -> Object:
	var hit: KinematicCollision2D = null
	if body is PhysicsBody2D:
		hit = body.move_and_collide(Vector2(0, HEADROOM), true)
	return hit.get_collider() if hit else null


func _layers_of(ground: Object) -> int:
	var tiles = ground.get("tile_set")
	if tiles is TileSet and tiles.get_physics_layers_count() > 0:
		return tiles.get_physics_layer_collision_layer(0)
	return ground.collision_layer if ground is StaticBody2D else 0


func _events_of(action: String) -> Array:
	return InputMap.action_get_events(action)


func _key(key_name: String) -> InputEvent:
	var event := InputEventKey.new()
	event.keycode = OS.find_keycode_from_string(key_name)
	return _whole_key(event)


func _whole_key(event: InputEventKey) -> InputEvent:
	var code := event.keycode if event.keycode else event.physical_keycode
	if code:
		event.keycode = code
		event.physical_keycode = code
	return event
