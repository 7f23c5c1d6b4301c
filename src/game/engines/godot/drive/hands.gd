# Plays hangtime's trials in a scratch copy of a game: takes buttons, and gives positions.
# This part is the same in Godot 3 and 4. What differs is in the script that extends it.
extends Node

const AFTER_THE_SCENE = 1000000
const PATIENCE_MICROSECONDS = 60000000
const NAP_MICROSECONDS = 500
const MOST_BODIES = 12
# Ticks for a scene to come into the tree, and for its physics to know of it.
const LOADING_TICKS = 3
# The stage, in pixels: above the level, between two bodies, and below a body's origin.
const HEADROOM = 2000
const SPACING = 400
const DROP = 512
# Contacts with a much wider box are rough, so the floor is short and keeps up with its body.
const FLOOR_SIZE = Vector2(768, 256)
const PLAY_WORDS = ["new", "play", "start", "begin", "1", "continue", "ok", "level"]

var _mailbox := OS.get_environment("HANGTIME_MAILBOX")
var _is_staged := OS.get_environment("HANGTIME_STAGE") == "1"
var _hints := Array(OS.get_environment("HANGTIME_PLAYER").split("|", false))
var _first_scene := OS.get_environment("HANGTIME_SCENE")
# While it is held, a restart need not read its pictures again.
var _kept: Resource
var _asked := 0
var _watch = null
# What is left of the trial: steps, and the names of things to do between them.
var _queue := []
var _is_recording := false
var _has_ticked := false
var _bodies := {}
var _paths := {}
var _floor: StaticBody2D
var _held := []
var _wanted := []


func _process(_delta: float) -> void:
	if _asked > 0 and not _has_ticked:
		return
	_has_ticked = false
	if _is_recording:
		_record()
	while not _begin_tick():
		if _asked > 0:
			_answer()
		if not _take_trial():
			get_tree().quit()
			set_process(false)
			return
	call("_after_choosing")


func _record() -> void:
	for key in _bodies.keys():
		var body = _bodies[key]
		var is_there: bool = is_instance_valid(body) and body.is_inside_tree()
		if is_there and is_instance_valid(_floor):
			is_there = body.global_position.y < _floor.global_position.y
		if is_there:
			_paths[key].append([body.global_position.x, body.global_position.y])
		else:
			_bodies.erase(key)


# Gives false once the trial is over.
func _begin_tick() -> bool:
	while _queue.size() > 0:
		var step = _queue[0]
		if step is String:
			call(_queue.pop_front())
		elif step.ticks < 1:
			_queue.pop_front()
		else:
			for axis in range(step.put.size()):
				for body in _bodies.values():
					if is_instance_valid(body):
						body.global_position[axis] = step.put[axis]
			step.put = []
			if _is_recording and _is_staged:
				_move_floors()
			step.ticks -= 1
			_wanted = step.held
			return true
	return false


func _move_floors() -> void:
	for body in _bodies.values():
		if is_instance_valid(body):
			var shape: Node2D = body.get_meta("hangtime_floor")
			if abs(shape.position.x - body.global_position.x) > FLOOR_SIZE.x / 4:
				shape.position.x = round(body.global_position.x)


func _answer() -> void:
	var answer := {"rate": call("_rate"), "bodies": _paths}
	call("_write", "%s/answer-%d.json" % [_mailbox, _asked], answer)


func _take_trial() -> bool:
	_asked += 1
	var trial = null
	var waited := 0
	while trial == null:
		if waited > PATIENCE_MICROSECONDS or not call("_has_folder", _mailbox):
			return false
		OS.delay_usec(NAP_MICROSECONDS)
		waited += NAP_MICROSECONDS
		trial = call("_read", "%s/ask-%d.json" % [_mailbox, _asked])
	_is_recording = false
	if trial.fresh or _asked == 1 or trial.watch != _watch:
		_watch = trial.watch
		_queue = ["_restart", _wait(LOADING_TICKS)] + trial.lead + ["_find_bodies"]
		if _is_staged:
			_queue += ["_build_floor", _wait(1), "_stand_on_floor"]
	_queue += ["_start_recording"] + trial.steps
	return true


func _wait(ticks: int) -> Dictionary:
	return {"ticks": ticks, "held": [], "put": []}


func _restart() -> void:
	seed(1)
	_bodies = {}
	if is_instance_valid(_floor):
		_floor.queue_free()
	if _asked > 1:
		get_tree().paused = false
		call("_change_scene", _first_scene)
	else:
		_kept = load(_first_scene)


func _start_recording() -> void:
	_is_recording = true
	_paths = {}
	for key in _bodies:
		_paths[key] = []


func _below(top: Node) -> Array:
	var nodes := [top]
	var next := 0
	while next < nodes.size():
		for child in nodes[next].get_children():
			nodes.append(child)
		next += 1
	return nodes


func _find_bodies() -> void:
	get_tree().paused = false
	var found := []
	for node in _below(get_tree().root):
		var script = node.get_script()
		var body: Node2D = null
		if _hints.size() == 0:
			var can_move: bool = node is PhysicsBody2D and not node is StaticBody2D
			body = node if can_move else null
		elif call("_scene_of", node) in _hints or (script and script.resource_path in _hints):
			body = _body_of(node)
		if body != null and not body in found:
			found.append(body)
	for index in range(min(found.size(), MOST_BODIES)):
		# The numbers in a name that the engine made up differ from run to run.
		var key := str(found[index].name).lstrip("@").split("@")[0]
		key += "" if index == 0 else " %d" % (index + 1)
		if _watch == null or _watch == key:
			_bodies[key] = found[index]
			found[index].set_meta("hangtime_index", index)


func _body_of(node: Node) -> Node2D:
	var above := node
	while above != null and not above is PhysicsBody2D:
		above = above.get_parent()
	for part in [above] + _below(node):
		if part is PhysicsBody2D and not part is StaticBody2D:
			return part
	return node as Node2D


# The floor is above everything in the level, and of the same stuff as the level's own.
func _build_floor() -> void:
	if _bodies.size() == 0:
		return
	var body: Node2D = _bodies.values()[0]
	var top := body.global_position.y
	for node in _below(get_tree().root):
		if node is PhysicsBody2D:
			top = min(top, node.global_position.y)
		elif node.has_method("get_used_rect") and node is Node2D:
			top = min(top, node.to_global(call("_top_of_tiles", node)).y)
	var ground = call("_ground_under", body)
	var is_alone: bool = body.owner == null and body == get_tree().current_scene
	_floor = StaticBody2D.new()
	for each in _bodies.values():
		var shape := CollisionShape2D.new()
		shape.shape = call("_rectangle", FLOOR_SIZE)
		shape.position.x = each.global_position.x + SPACING * each.get_meta("hangtime_index")
		each.set_meta("hangtime_floor", shape)
		_floor.add_child(shape)
	_floor.collision_mask = 0
	_floor.collision_layer = _floor_layers(body, ground)
	if ground is Node:
		for group in ground.get_groups():
			_floor.add_to_group(group)
	var height: float = round(top) + (DROP if is_alone else -HEADROOM)
	_floor.position = Vector2(0, height + FLOOR_SIZE.y / 2)
	body.get_viewport().add_child(_floor)


func _floor_layers(body: Node2D, ground) -> int:
	var mask: int = body.collision_mask if body is PhysicsBody2D else 1
	var own: int = call("_layers_of", ground) if ground != null else 0
	if own & mask:
		return own
	var likely := mask & int(OS.get_environment("HANGTIME_GROUND"))
	if likely:
		return likely
	for node in _below(body):
		if node is RayCast2D and node.collision_mask & mask:
			mask &= node.collision_mask
	return mask & -mask


func _stand_on_floor() -> void:
	_stop_the_others()
	for body in _bodies.values():
		if not is_instance_valid(body):
			continue
		var across: float = body.get_meta("hangtime_floor").position.x
		var can_cast: bool = body.has_method("move_and_collide")
		var surface := _floor.position.y - FLOOR_SIZE.y / 2
		body.global_position = Vector2(across, surface - (DROP if can_cast else DROP / 8.0))
		if can_cast and body.move_and_collide(Vector2(0, DROP)) == null:
			body.global_position.y -= DROP / 8.0


# Enemies take most of a level's time, and some would follow the player up.
func _stop_the_others() -> void:
	var own := []
	for body in _bodies.values():
		if is_instance_valid(body):
			own += _below(body)
	for node in _below(get_tree().root):
		if node is PhysicsBody2D and not node in own:
			node.set_physics_process(false)


# A button is "menu", an action, or "key " and the name of a key.
func _send_buttons() -> void:
	for button in _held:
		if not button in _wanted:
			_send(button, false)
	for button in _wanted:
		if not button in _held:
			_send(button, true)
	_held = _wanted


func _send(button: String, is_down: bool) -> void:
	if button == "menu":
		if is_down:
			_choose_from_menu()
		return
	var event: InputEvent = null
	if button.begins_with("key "):
		event = call("_key", button.substr(4, button.length()))
	elif InputMap.has_action(button):
		# The action's own key also reaches scripts that ask for the key, or for another action.
		for own in call("_events_of", button):
			if event == null and own is InputEventKey:
				event = call("_whole_key", own.duplicate())
		if event == null:
			event = InputEventAction.new()
			event.action = button
	if event != null:
		event.set("pressed", is_down)
		Input.parse_input_event(event)


func _choose_from_menu() -> void:
	var buttons := []
	for node in _below(get_tree().root):
		if node is BaseButton and node.is_visible_in_tree() and not node.disabled:
			buttons.append(node)
	for word in PLAY_WORDS + [""]:
		for button in buttons:
			var label := (str(button.name) + " " + str(button.get("text"))).to_lower()
			if word == "" or word in label:
				for name_of_signal in ["button_down", "pressed", "button_up"]:
					button.emit_signal(name_of_signal)
				return
