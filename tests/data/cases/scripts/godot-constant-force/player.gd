extends RigidBody2D

func _ready():
	add_constant_central_force(Vector2(0, 600))

func _physics_process(_delta):
	linear_velocity.x = Input.get_action_strength("ui_right") * 120.0
	if Input.is_action_just_pressed("ui_accept") and $Ground.is_colliding():
		linear_velocity.y = -400.0
