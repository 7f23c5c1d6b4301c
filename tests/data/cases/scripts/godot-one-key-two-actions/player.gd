extends CharacterBody2D

func _physics_process(delta):
	velocity += get_gravity() * delta * (0.75 if Input.is_action_pressed("soar") else 1.0)
	if Input.is_action_just_pressed("ui_accept") and is_on_floor():
		velocity.y = -400.0
	velocity.x = Input.get_axis("ui_left", "ui_right") * 120.0
	move_and_slide()
