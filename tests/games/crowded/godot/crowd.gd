# Holds 20,000 nodes, and runs the probe's tick itself, so as to time it.
extends Node


func _ready() -> void:
	process_priority = 1000000
	set("process_physics_priority", 1000000)
	for _index in 20000:
		add_child(Node2D.new())


func _physics_process(delta: float) -> void:
	var probe := get_node("/root/HangtimeProbe")
	var clock: Object = Engine.get_singleton("Time") if Engine.has_singleton("Time") else OS
	probe.set_physics_process(false)
	var before: int = clock.call("get_ticks_usec")
	probe.call("_physics_process", delta)
	print("probe %d" % (clock.call("get_ticks_usec") - before))
