# Holds 20,000 nodes, and runs the probe's tick itself, so as to time it.
extends Node


func _ready() -> void:
	process_priority = 1000000
	for _index in 20000:
		add_child(Node2D.new())


func _physics_process(delta: float) -> void:
	var probe := get_node("/root/HangtimeProbe")
	probe.set_physics_process(false)
	var queued := _queued()
	var before := OS.get_ticks_usec()
	probe.call("_physics_process", delta)
	print("probe %d" % max(OS.get_ticks_usec() - before - (_queued() - queued), 0))


# Microseconds spent waiting for a processor, as Linux counts them.
func _queued() -> int:
	var file := File.new()
	var _error := file.open("/proc/thread-self/schedstat", File.READ)
	var line := file.get_line()
	return int(float(line.split(" ")[1]) / 1000.0)
