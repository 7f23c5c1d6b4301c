# === get of an array: 5, right
func probe():
	return [4, 5].get(1)

# === a property: 5, right
var k := 1.0:
	set(v):
		k = v * 2
	get:
		return k + 1
func probe():
	k = 2
	return k

# === a lambda copies what it captures: 1, right
func probe():
	var k = 1
	var f = func(): return k
	k = 2
	return f.call()

# === map, filter and reduce: 10, right
func probe():
	return [1, 2, 3].map(func(x): return x * 2).filter(func(x): return x > 2).reduce(func(a, b): return a + b, 0)

# === sort_custom: 3, right
func probe():
	var a = [1, 3, 2]
	a.sort_custom(func(x, y): return x > y)
	return a[0]

# === bind: 4, right
func f(a, b):
	return a - b
func probe():
	return f.bind(1).call(5)

# === a signal with a bound value: 6, right
signal hit(a)
var n = 0
func on(a, b):
	n = a * b
func probe():
	hit.connect(on.bind(3))
	hit.emit(2)
	return n

# === merge: 3, right
func probe():
	var d = {"a": 1}
	d.merge({"a": 5, "b": 2})
	return d.a + d.get("b", 0)

# === slice: 2, right
func probe():
	return [1, 2, 3, 4].slice(1, 3).size()

# === a typed array of floats: 0.5, right
func probe():
	var a: Array[float] = [1, 2]
	return a[0] / a[1]

# === whole vectors: 3, right
func probe():
	return (Vector2i(7, 3) / 2).x

# === snapped and pingpong: 5.5, right
func probe():
	return snappedf(2.26, 0.5) + pingpong(5.0, 3.0) + posmod(-1, 3)

# === sign keeps a float: -0.5, right
func probe():
	return sign(-2.0) / 2

# === a power: 11, right
func probe():
	return 2 ** 3 + 7 / 2

# === a static variable: 3, right
static var k = 1
static func more():
	k += 2
func probe():
	more()
	return k

# === super: 6, right
class A:
	func f():
		return 2
class B extends A:
	func f():
		return super() * 3
func probe():
	return B.new().f()

# === a guard in a match: 4, right
func probe():
	match 4:
		var n when n > 5:
			return 1
		var n:
			return n

# === await of a plain value: 2, right
var k = 0
func two():
	return 2
func go():
	k = await two()
func probe():
	go()
	return k

# === await of a signal: 4, right
signal hit(a)
var k = 0
func go():
	k = await hit
func probe():
	go()
	hit.emit(4)
	return k

# === dictionaries are equal by contents: 1, right
func probe():
	return 1 if {"a": 1} == {"a": 1} else 2

# === a packed array: 1.5, right
func probe():
	var a := PackedFloat32Array([1.5, 2])
	return a[0]

# === find_key: 4, right
enum S { IDLE, JUMP }
func probe():
	return S.find_key(1).length()

# === an inferred float: 1.5, right
func probe():
	var k := 1.0
	k = 3
	return k / 2

# === a conditional binds loosely: 7, right
func probe():
	return 1 + 2 if false else 3 + 4

# === a returned float: 0.5, right
func one() -> float:
	return 1
func probe():
	return one() / 2
