extends CharacterBody2D

signal jumped(speed)

func _notification(what):
	if what == NOTIFICATION_READY and not jumped.is_connected(launch):
		jumped.connect(launch, CONNECT_DEFERRED)

func launch(speed):
	velocity.y = -speed

func _physics_process(delta):
	velocity += get_gravity() * delta
	if Input.is_action_just_pressed("ui_accept") and is_on_floor():
		jumped.emit(400.0)
	velocity.x = Input.get_axis("ui_left", "ui_right") * 120.0
	move_and_slide()
