extends CharacterBody2D

const SPEED = 200.0
const DRIFT = 120.0

func _physics_process(delta):
	velocity.x = Input.get_axis("ui_left", "ui_right") * SPEED
	if not is_on_floor():
		velocity.x = clamp(velocity.x, -DRIFT, DRIFT)
		velocity.y += 900.0 * delta
	elif Input.is_action_just_pressed("ui_accept"):
		velocity.y = -300.0
	move_and_slide()
