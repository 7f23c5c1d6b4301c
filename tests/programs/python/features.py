# === sorted: 1.5, right
def probe():
    return sorted([3, 1.5, 2])[0]

# === sort by a key, reversed: 2, right
def probe():
    a = [(1, 5), (2, 9), (3, 7)]
    a.sort(key=lambda p: p[1], reverse=True)
    return a[0][0]

# === max by a key: -5, right
def probe():
    return max([-5, 2], key=abs)

# === a dataclass: 4.5, right
from dataclasses import dataclass
@dataclass
class C:
    a: int
    k: float = 2
def probe():
    return C(4, k=1.5).k + C(3).a

# === a dataclass with a factory: 3, right
from dataclasses import dataclass, field
@dataclass
class C:
    a: list = field(default_factory=list)
    def __post_init__(self):
        self.a.append(3)
def probe():
    return C().a[0]

# === a named tuple: 4, unsure
from collections import namedtuple
P = namedtuple("P", "x y")
def probe():
    return P(1, y=4).y

# === an enum: 2, right
from enum import Enum, auto
class S(Enum):
    IDLE = auto()
    JUMP = auto()
def probe():
    return S.JUMP.value if S.IDLE != S.JUMP else 9

# === round to even: 42, right
def probe():
    return round(2.5) + round(3.5) * 10 + round(-0.5)

# === floor division: 16, right
def probe():
    return -7 // 2 + -7 % 3 * 10

# === divmod: 32, right
def probe():
    q, r = divmod(17, 5)
    return q * 10 + r

# === slices: 12, right
def probe():
    a = [1, 2, 3, 4, 5]
    return a[1:3][1] + a[::-1][0] + len(a[:-1])

# === a slice is assigned: 8, right
def probe():
    a = [1, 2, 3]
    a[:] = [7]
    return a[0] + len(a)

# === a comprehension has its own variable: 7, right
def probe():
    x = 5
    a = [x for x in range(3)]
    return x + a[2]

# === a dictionary comprehension: 4, right
def probe():
    return {k: k * 2 for k in range(3)}[2]

# === a set has no repeats: 2, right
def probe():
    s = {1, 1, 2}
    s.add(2)
    return len(s)

# === try and except: 2, right
def probe():
    try:
        raise ValueError("x")
    except KeyError:
        return 1
    except ValueError:
        return 2
    return 3

# === a missing key is caught: 4, right
def probe():
    try:
        k = {}["a"]
    except KeyError:
        k = 4
    return k

# === else and finally: 11, right
def probe():
    k = 1
    try:
        k = 2
    except Exception:
        k = 3
    else:
        k *= 5
    finally:
        k += 1
    return k

# === for and else: 7, right
def probe():
    for i in range(3):
        if i == 5:
            break
    else:
        return 7
    return 1

# === keyword arguments: 113, right
def f(a, *rest, k=1, **more):
    return a + len(rest) + k + more["z"]
def probe():
    return f(1, 2, 3, k=10, z=100)

# === a dictionary is spread: 4, right
def f(a, b):
    return a - b
def probe():
    return f(**{"b": 1, "a": 5})

# === star unpacking: 3, right
def probe():
    a, *b = [1, 2, 3]
    return a + len(b)

# === a walrus: 4, right
def probe():
    if (n := 4) > 3:
        return n
    return 0

# === global and nonlocal: 8, right
k = 1
def f():
    global k
    k = 2
def probe():
    n = 1
    def g():
        nonlocal n
        n += 5
    f()
    g()
    return k + n

# === operators of a class: -7, right
class V:
    def __init__(self, x):
        self.x = x
    def __add__(self, o):
        return V(self.x + o.x)
    def __rmul__(self, k):
        return V(self.x * k)
    def __neg__(self):
        return V(-self.x)
def probe():
    v = V(1)
    v += 2 * V(3)
    return (-v).x

# === items of a class: 10, right
class G:
    def __getitem__(self, i):
        return i * 2
    def __len__(self):
        return 0
def probe():
    return G()[4] + (1 if G() else 2)

# === equality of a class: 1, right
class V:
    def __eq__(self, o):
        return True
def probe():
    return 1 if V() == V() else 2

# === a property: 6, right
class P:
    _k = 1
    @property
    def k(self):
        return self._k
    @k.setter
    def k(self, v):
        self._k = v * 2
def probe():
    p = P()
    p.k = 3
    return p.k

# === class and static methods: 6, right
class P:
    k = 3
    @classmethod
    def make(cls):
        return cls()
    @staticmethod
    def two():
        return 2
def probe():
    return P.make().k * P.two()

# === a mixin: 4, right
class A:
    pass
class M:
    k = 4
class B(A, M):
    pass
def probe():
    return B().k

# === super: 6, right
class A:
    def __init__(self, k):
        self.k = k
class B(A):
    def __init__(self):
        super().__init__(k=6)
def probe():
    return B().k

# === a decorator: 6, right
def twice(f):
    def inner(*a):
        return f(*a) * 2
    return inner
@twice
def one(k):
    return k
def probe():
    return one(3)

# === self in an inner function: 2, right
class P:
    k = 2
    def f(self):
        def g():
            return self.k
        return Q().run(g)
class Q:
    k = 9
    def run(self, g):
        return g()
def probe():
    return P().f()

# === a generator: 6, right
def g():
    for i in range(3):
        yield i * 2
def probe():
    return sum(g())

# === next of a generator expression: 5, right
def probe():
    return next(x for x in [1, 5, 7] if x > 2)

# === enumerate from one: 17, right
def probe():
    return sum(i * v for i, v in enumerate([5, 6], 1))

# === zip of three: 63, right
def probe():
    return sum(a * b * c for a, b, c in zip([1, 2], [3, 4], [5, 6]))

# === update and setdefault: 5, right
def probe():
    d = {"a": 1}
    d.update({"a": 2}, b=3)
    d.setdefault("a", 9)
    return d["a"] + d["b"]

# === pop of a dictionary: 5, right
def probe():
    d = {"a": 4}
    return d.pop("a") + d.pop("b", 1) + len(d)

# === del: 2, right
def probe():
    d = {"a": 4}
    del d["a"]
    return d.get("a", 2)

# === dict with keywords: 3, right
def probe():
    return dict(a=3).get("a", 1)

# === a defaultdict: 2, right
from collections import defaultdict
def probe():
    d = defaultdict(int)
    d["a"] += 2
    return d["a"]

# === a deque has a limit: 3, unsure
from collections import deque
def probe():
    d = deque(maxlen=2)
    for i in range(5):
        d.append(i)
    return d[0]

# === formats as keys: 111, right
def probe():
    d = {"a01": 1, "b2": 10, "c3": 100}
    return d.get(f"a{1:02d}", 0) + d.get("b%d" % 2, 0) + d.get("c{}".format(3), 0)

# === a float as text: 3, right
def probe():
    return len(str(2.0))

# === ord and join: 35, right
def probe():
    return ord(" ") + len("-".join(["a", "b"]))

# === a list grows in place: 2, right
def probe():
    a = [1]
    b = a
    a += [2]
    return len(b)

# === in a range: 31, right
def probe():
    return (3 in range(5)) + len(range(2, 10, 3)) * 10

# === a chained comparison: 5, right
def probe():
    return 1 if 1 < 2 < 2 else 5

# === tuples compare: 1, right
def probe():
    return 1 if (1, 2) < (1, 3) else 2

# === tuple keys: 7, right
def probe():
    d = {(1, 2): 5}
    for x, y in d:
        return d[(x, y)] + y

# === isinstance of several: 1, right
def probe():
    return 1 if isinstance(2.5, (int, float)) and not isinstance("a", int) else 2

# === math: 6, right
import math
def probe():
    return math.copysign(2, -1) + math.hypot(3, 4) + math.log(8, 2)

# === from math: 3, right
from math import floor, pi
def probe():
    return floor(pi)

# === deepcopy: 6, right
import copy
def probe():
    a = {"k": [1]}
    b = copy.deepcopy(a)
    b["k"][0] = 5
    return a["k"][0] + b["k"][0]

# === a heap: 1, unsure
import heapq
def probe():
    a = [5, 1, 3]
    heapq.heapify(a)
    return a[0]

# === match with alternatives: 4, right
def probe():
    match 3:
        case 1 | 3:
            return 4
        case _:
            return 5

# === match with a guard: 3, right
def probe():
    match 3:
        case n if n > 5:
            return 1
        case n:
            return n

# === a default is made once: 1, right
k = 1
def f(a=k):
    return a
k = 2
def probe():
    return f()
