# === gravity from a height: 833, right
var h := 100
var t := 0.5
var g := 2 * h / (t * t)
func probe():
	return g + h / 3

# === states by name: 4, right
class S:
	var k = 1
	func enter(msg := {}):
		if msg.has("jump"):
			k = msg.jump
func probe():
	var all = {&"air": S.new()}
	all["air"].enter({jump = 4})
	return all.air.k

# === a default is new each time: 1, right
func f(a = []):
	a.append(1)
	return a.size()
func probe():
	f()
	return f()

# === a setter clamps: 5, right
var hp := 3:
	set(v):
		hp = clampi(v, 0, 5)
func probe():
	hp += 9
	return hp

# === a table of callables: 2, right
func two():
	return 2
func probe():
	var d = {"a": two}
	return d.a.call()

# === a signal that fires once: 1, right
signal hit
var n = 0
func probe():
	hit.connect(func(): n += 1, CONNECT_ONE_SHOT)
	hit.emit()
	hit.emit()
	return n

# === not in: 1, right
enum S { A, B, C }
func probe():
	var s = S.C
	return 1 if s not in [S.A, S.B] and not s == S.A else 2

# === a flag as a number: 1.5, right
func probe():
	return int(true) - int(false) + float(3 > 2) / 2

# === a vector is copied: 2, right
func probe():
	var a = Vector2(1, 2)
	var b = a
	b.y = 9
	return a.y

# === a packed array is shared: 1, right
func probe():
	var a = [1]
	var b = a
	b += [2]
	return a.size()

# === move_toward of a vector: 2, right
func probe():
	return Vector2(0, 0).move_toward(Vector2(3, 4), 2.5).y

# === a typed loop: 1.5, right
func probe():
	var n = 0.0
	for v: float in [1, 2]:
		n += v / 2
	return n

# === a negative index: 5, right
func probe():
	var a = [1, 2, 3]
	return a[-1] + a.pop_front() + a.find(3)

# === capitalize: 9, unsure
func probe():
	return "wall_jump".capitalize().length()

# === a typed parameter cuts: 2, right
func f(a: int):
	return a
func probe():
	var k = 2.7
	return f(k)

# === a static function's constant: 6, right
class C:
	const K = 3
	static func f():
		return K * 2
func probe():
	return C.f()

# === a loop over a count: 5, right
func probe():
	var n = 0
	for i in 4:
		if i == 1:
			continue
		n += i
	return n

# === a semicolon after an enum: 1, right
enum S { A, B };
func probe():
	return S.B
