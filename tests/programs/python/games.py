# === tiles around: 12, right
OFFSETS = [(-1, 0), (0, 0), (1, 0)]
def probe():
    tiles = {"1;2": 5, "3;2": 7}
    pos = (int(40 // 16), int(33.0 // 16))
    n = 0
    for o in OFFSETS:
        loc = str(pos[0] + o[0]) + ";" + str(pos[1] + o[1])
        if loc in tiles:
            n += tiles[loc]
    return n

# === a level of texts: 2, right
LEVEL = """#.
.#"""
def probe():
    return sum(x + y for y, row in enumerate(LEVEL.split("\n")) for x, c in enumerate(row) if c == "#")

# === flags as numbers: 3, right
def probe():
    move = [False, True]
    return (move[1] - move[0]) * 3

# === removing while looping: 6, right
def probe():
    a = [1, 2, 3, 4]
    for v in a:
        a.remove(v)
    return sum(a)

# === a copy while looping: 1, right
def probe():
    a = [1, 2, 3]
    for v in a[:]:
        a.remove(v)
    return len(a) + 1

# === a state by its name: 4, right
class P:
    def state_jump(self):
        return 4
def probe():
    name = "jump"
    return getattr(P(), f"state_{name}")()

# === settings into fields: 6, unsure
class P:
    def __init__(self, **kw):
        self.k = 1
        self.__dict__.update(kw)
def probe():
    return P(k=6).k

# === a class attribute is shared: 2, right
class P:
    all = []
    def __init__(self):
        P.all.append(self)
def probe():
    P()
    P()
    return len(P.all)

# === a constant from another: 8, right
class C:
    H = 4
    V = H * 2
def probe():
    return C.V

# === an inherited constructor: 12, right
class A:
    def __init__(self, k):
        self.k = k
class B(A):
    pass
def probe():
    a, b = B(1), B(2)
    return a.k * 10 + b.k

# === a tuple is not shared: 1, right
def probe():
    a = (1,)
    b = a
    a += (2,)
    return len(b)

# === an enum's name: 3, right
from enum import Enum
class S(Enum):
    IDLE = 0
    JUMP = 1
def probe():
    return 3 if S.JUMP.name == "JUMP" else 4

# === an enum of zero is true: 1, right
from enum import Enum
class S(Enum):
    IDLE = 0
def probe():
    return 1 if S.IDLE else 2

# === a table of lambdas: 8, right
def probe():
    acts = {"j": lambda k: k * 2}
    return acts["j"](4)

# === a cycle of frames: 4, unsure
from itertools import cycle
def probe():
    c = cycle([3, 4])
    next(c)
    return next(c)

# === clamp by min and max: -1, right
def probe():
    return max(-5, min(5, -9.5)) + abs(-2) ** 2

# === a context manager: 2, right
class C:
    k = 1
    def __enter__(self):
        C.k = 2
    def __exit__(self, *a):
        pass
def probe():
    with C():
        return C.k

# === a swap of items: 2, right
def probe():
    a = [1, 2]
    a[0], a[1] = a[1], a[0]
    return a[0]

# === a caught division: 3, right
def probe():
    try:
        k = 1 / 0
    except ZeroDivisionError:
        k = 3
    return k

# === any of a dictionary: 1, right
def probe():
    c = {"up": False, "down": True}
    return 1 if any(c.values()) and not all(c.values()) else 2

# === an axis set through a parameter or a second name: 7, right
class Pair:
    def __init__(self, x, y):
        self.x, self.y = x, y
class Hero:
    def __init__(self):
        self.speed = Pair(1, 2)
    def fall(self):
        speed = self.speed
        speed.y += 3
        speed = Pair(0, 0)
        speed.y += 100
def pull(speed):
    speed.y += 2
def probe():
    hero = Hero()
    hero.fall()
    pull(hero.speed)
    return hero.speed.y
