extends KinematicBody2D

var velocity = Vector2.ZERO
var leap = 0.0

func arrive(speed):
	leap = speed

func _physics_process(delta):
	velocity.x = (Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")) * 120.0
	velocity.y += 900.0 * delta
	if Input.is_action_just_pressed("ui_accept") and is_on_floor():
		velocity.y = -leap
	velocity = move_and_slide(velocity, Vector2.UP)
