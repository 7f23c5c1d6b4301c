# === a format as a key: 1.5, right
func probe():
	return {"jump_big": 1.5}.get("jump_%s" % "big", 2.0)

# === a format of several: 4, right
func probe():
	return len("%s_%02d" % ["a", 3])

# === format by names: 4, right
func probe():
	return len("{a}!".format({"a": "xyz"}))

# === str of several: 4, right
func probe():
	return {"a1": 4}.get(str("a", 1), 0)

# === a local ends with its block: 3, right
var k = 3
func probe():
	if true:
		var k = 1
	return k

# === an untyped variable changes type: 1, right
func probe():
	var k = 1.0
	k = 3
	return k / 2

# === a typed variable does not: 3.5, right
func probe():
	var k: float = 1
	k = 3
	var n: int = 1
	n = 2.7
	return k / 2 + n

# === setget: 6, right
var k = 1 setget set_k
func set_k(v):
	k = v * 2
func probe():
	k = 2
	self.k += 1
	return k

# === match of an array: 2, right
func probe():
	match [1, 2]:
		[1, var b]:
			return b
	return 9

# === match of several: 1, right
func probe():
	match "b":
		"a", "b":
			return 1
		_:
			return 2

# === an enum's keys: 14, right
enum S { IDLE, JUMP = 5, FALL }
func probe():
	return S.FALL + S.keys().size() + S["JUMP"]

# === sort: 1, right
func probe():
	var a = [3, 1, 2]
	a.sort()
	return a[0]

# === sort_custom: 3, right
func by(a, b):
	return a > b
func probe():
	var a = [1, 3, 2]
	a.sort_custom(self, "by")
	return a[0]

# === invert and max: 7, right
func probe():
	var a = [1, 5, 2]
	a.invert()
	return a[0] + a.max()

# === remove is by index: 7, right
func probe():
	var a = [5, 0, 7]
	a.remove(0)
	return a[0] + a[1]

# === a deep duplicate: 1, right
func probe():
	var a = {"k": [1]}
	var b = a.duplicate(true)
	b.k[0] = 5
	return a.k[0]

# === stepify and wrap: 6.5, right
func probe():
	return stepify(2.26, 0.5) + wrapi(7, 0, 5) + fposmod(-1.0, 3.0)

# === ease and smoothstep: 0.40625, right
func probe():
	return ease(0.5, 2.0) + smoothstep(0.0, 2.0, 0.5)

# === a complement: 10, right
func probe():
	return ~5 & 15

# === a vector's angle: 6.570796, right
func probe():
	return Vector2(0, 2).angle() + Vector2(3, 4).length()

# === slide and bounce: -1, right
func probe():
	return Vector2(3, 4).slide(Vector2(0, -1)).x + Vector2(3, 4).bounce(Vector2(0, -1)).y

# === a third axis: 3, unsure
func probe():
	return Vector3(1, 2, 2).length()

# === typeof: 1, right
func probe():
	return 1 if typeof(2) == TYPE_INT else 2

# === an inner class: 6, right
class A:
	var k = 1
	func _init(n = 2):
		k = n
	func f():
		return k
class B extends A:
	func f():
		return .f() * 3
func probe():
	return B.new().f()

# === a funcref: 2, right
func two():
	return 2
func probe():
	return funcref(self, "two").call_func()

# === text to numbers: 15.5, right
func probe():
	return int("12") + "1.5".to_float() + "a,b".split(",").size()

# === a rectangle: 1, unsure
func probe():
	return 1 if Rect2(0, 0, 2, 2).has_point(Vector2(1, 1)) else 2

# === a vector as a key: 7, right
func probe():
	var d = {Vector2(1, 2): 5}
	for cell in d:
		return cell.y + d[cell]

# === a loop counts down: 9, right
func probe():
	var n = 0
	for i in range(5, 0, -2):
		n += i
	return n
