// === a flags enum: 1.5, right
class Probe {
  [Flags] enum F { A = 1, B = 2 }
  public double probe() {
    F f = F.A | F.B;
    f &= ~F.B;
    return (f & F.A) != 0 && !f.HasFlag(F.B) ? 1.5 : 2;
  }
}

// === an enum counts on from a shift: 50, right
class Probe {
  enum F { A = 1 << 2, B, C = -1, D }
  public double probe() {
    return (int)F.B * 10 + (int)F.D;
  }
}

// === an enum's name: 1, right
class Probe {
  enum S { Idle, Jump }
  public double probe() {
    var s = S.Jump;
    return s.ToString() == "Jump" ? 1 : 2;
  }
}

// === a struct is copied: 1.5, right
class Probe {
  struct S { public float k; }
  public double probe() {
    S a = new S();
    a.k = 1.5f;
    S b = a;
    b.k = 2;
    return a.k;
  }
}

// === a struct is passed by value: 2, right
class Probe {
  struct S { public float k; }
  void Set(S s) { s.k = 9; }
  public double probe() {
    var a = new S { k = 2 };
    Set(a);
    return a.k;
  }
}

// === a local ends with its block: 3, right
class Probe {
  float k = 3;
  public double probe() {
    { float k = 1; }
    return k;
  }
}

// === a loop's variable hides a field: 7, right
class Probe {
  int i = 7;
  public double probe() {
    for (int i = 0; i < 3; i++) { }
    return i;
  }
}

// === an extension method: 3, right
static class E { public static float Twice(this float x) => x * 2; }
class Probe {
  public double probe() {
    return 1.5f.Twice();
  }
}

// === an extension of a class: 4, right
class B { public float k; }
static class E { public static void Set(this B b, float k) { b.k = k; } }
class Probe {
  public double probe() {
    var b = new B();
    b.Set(4);
    return b.k;
  }
}

// === integer division: 6.5, right
class Probe {
  public double probe() {
    int a = 7;
    float b = 2;
    return a / 2 + a / b;
  }
}

// === a returned float: 0.5, right
class Probe {
  float One() { return 1; }
  public double probe() {
    return One() / 2;
  }
}

// === a compound assignment keeps an int: 9, right
class Probe {
  public double probe() {
    int a = 7;
    a /= 2;
    a *= 3;
    return a;
  }
}

// === a conversion rounds to even: 42, right
class Probe {
  public double probe() {
    return Convert.ToInt32(2.5) + Convert.ToInt32(3.5) * 10;
  }
}

// === overloads by type: 123, right
class Probe {
  float F(int a) => 1;
  float F(float a) => 2;
  float F(string a) => 3;
  public double probe() {
    return F(1) * 100 + F(1f) * 10 + F("a");
  }
}

// === named arguments: 15, right
class Probe {
  float F(float a = 1, float b = 2) => a * 10 + b;
  public double probe() {
    return F(b: 5);
  }
}

// === ref and out: 7, right
class Probe {
  void F(ref float a, out float b) { a += 1; b = 5; }
  public double probe() {
    float a = 1;
    F(ref a, out float b);
    return a + b;
  }
}

// === params: 6, right
class Probe {
  float Sum(params float[] all) { float n = 0; foreach (var x in all) n += x; return n; }
  public double probe() {
    return Sum(1, 2, 3);
  }
}

// === a property with a body: 10, right
class Probe {
  float k;
  float K { get { return k; } set { k = value * 2; } }
  public double probe() {
    K = 2;
    K += 1;
    return K;
  }
}

// === an operator: 3, right
class Probe {
  struct V { public float x; public V(float x) { this.x = x; } public static V operator +(V a, V b) => new V(a.x + b.x); }
  public double probe() {
    return (new V(1) + new V(2)).x;
  }
}

// === an implicit conversion: 6, right
class Probe {
  class R { public float v = 3; public static implicit operator float(R r) => r.v; }
  public double probe() {
    float k = new R();
    return k * 2;
  }
}

// === an indexer: 6, right
class Probe {
  class G { public float this[int i] => i * 2; }
  public double probe() {
    return new G()[3];
  }
}

// === virtual and base: 3, right
class Probe {
  class A { public virtual float K() => 1; }
  class B : A { public override float K() => base.K() + 2; }
  public double probe() {
    A a = new B();
    return a.K();
  }
}

// === an interface: 4, right
class Probe {
  interface I { float K(); }
  class A { }
  class B : A, I { public float K() => 4; }
  public double probe() {
    object o = new B();
    return o is I ? ((I)o).K() : 1;
  }
}

// === a generic class: 2.5, right
class Probe {
  class Box<T> { public T v; public Box(T v) { this.v = v; } }
  public double probe() {
    return new Box<float>(2.5f).v;
  }
}

// === a generic method: 3, right
class Probe {
  T Pick<T>(T a, T b = default(T)) => a;
  public double probe() {
    return Pick<float>(3);
  }
}

// === a static constructor: 6, right
class Probe {
  class C { public static float k; static C() { k = 6; } }
  public double probe() {
    return C.k;
  }
}

// === try and catch: 6, right
class Probe {
  public double probe() {
    float k = 1;
    try { throw new InvalidOperationException(); } catch (ArgumentException) { k = 2; } catch (Exception) { k = 3; } finally { k *= 2; }
    return k;
  }
}

// === an array starts as zeros: 7, right
class Probe {
  public double probe() {
    var a = new float[3];
    a[2] = 4;
    return a.Length + a[0] + a[2];
  }
}

// === a grid: 5, right
class Probe {
  public double probe() {
    var a = new int[2, 3];
    a[1, 2] = 5;
    a[1, 0] = 1;
    return a[1, 2];
  }
}

// === a list of floats: 0.5, right
class Probe {
  public double probe() {
    var a = new List<float> { 1, 2 };
    return a[0] / a[1];
  }
}

// === Sort and RemoveAll: 5, right
class Probe {
  public double probe() {
    var a = new List<int> { 3, 1, 2, 8 };
    a.Sort();
    a.RemoveAll(x => x < 2);
    return a[0] + a.Count;
  }
}

// === Linq: 10, right
class Probe {
  public double probe() {
    return new[] { 1, 2, 3 }.Where(x => x > 1).Select(x => x * 2).Sum();
  }
}

// === OrderBy and First: 2, right
class Probe {
  public double probe() {
    return new[] { 3, 1, 2 }.OrderByDescending(x => x).First(x => x < 3);
  }
}

// === a query: 2, unsure
class Probe {
  public double probe() {
    return (from x in new[] { 1, 2, 3 } where x > 1 select x).Count();
  }
}

// === a dictionary's pairs: 3, right
class Probe {
  public double probe() {
    var d = new Dictionary<string, float> { { "a", 1 }, { "b", 2 } };
    float n = 0;
    foreach (var p in d) n += p.Value;
    return n;
  }
}

// === TryGetValue: 2.5, right
class Probe {
  public double probe() {
    var d = new Dictionary<int, float> { [3] = 2.5f };
    return d.TryGetValue(3, out var k) ? k : 0;
  }
}

// === a stack and a queue: 21, right
class Probe {
  public double probe() {
    var s = new Stack<int>(); s.Push(1); s.Push(2);
    var q = new Queue<int>(); q.Enqueue(1); q.Enqueue(2);
    return s.Peek() * 10 + q.Peek();
  }
}

// === a hash set: 1, right
class Probe {
  public double probe() {
    var s = new HashSet<int>();
    s.Add(1); s.Add(1);
    return s.Count;
  }
}

// === an interpolated key: 4, right
class Probe {
  public double probe() {
    var d = new Dictionary<string, float> { { "j2", 4 } };
    int n = 2;
    return d.ContainsKey($"j{n}") ? 4 : 1;
  }
}

// === null operators: 7, right
class Probe {
  class A { public float k = 2; }
  public double probe() {
    A a = null;
    return a?.k ?? 7;
  }
}

// === a nullable: 3, right
class Probe {
  public double probe() {
    float? k = null;
    if (!k.HasValue) k = 3;
    return k.Value;
  }
}

// === default of a float: 1, right
class Probe {
  public double probe() {
    float k = default(float);
    return k == 0 ? 1 : 2;
  }
}

// === a tuple: 12, right
class Probe {
  (float, float) Two() => (1, 2);
  public double probe() {
    var (a, b) = Two();
    return a * 10 + b;
  }
}

// === a named tuple: 6, unsure
class Probe {
  public double probe() {
    var t = (speed: 3f, time: 2f);
    return t.speed * t.time;
  }
}

// === an event: 6, right
class Probe {
  event Action<float> Jumped;
  public double probe() {
    float n = 0;
    Jumped += k => n += k;
    Jumped += k => n += k * 2;
    Jumped?.Invoke(2);
    return n;
  }
}

// === an action that gains another: 3, right
class Probe {
  public double probe() {
    float n = 0;
    Action a = () => n += 1;
    a += () => n += 2;
    a();
    return n;
  }
}

// === an iterator: 3, right
class Probe {
  IEnumerable<int> G() { yield return 1; yield return 2; }
  public double probe() {
    int n = 0;
    foreach (var v in G()) n += v;
    return n;
  }
}

// === goto case: 3, unsure
class Probe {
  public double probe() {
    int n = 0;
    switch (1) { case 1: n = 1; goto case 2; case 2: n += 2; break; }
    return n;
  }
}

// === a type pattern: 2.5, right
class Probe {
  public double probe() {
    object o = 2.5f;
    return o is float f ? f : 0;
  }
}

// === letters are numbers: 2, right
class Probe {
  public double probe() {
    char c = 'c';
    return c - 'a';
  }
}

// === Parse: 3.5, right
class Probe {
  public double probe() {
    return float.Parse("2.5") + int.Parse("3") / 2;
  }
}

// === exclusive or of flags: 2, right
class Probe {
  public double probe() {
    bool a = true;
    a ^= true;
    return a ? 1 : 2;
  }
}

// === a cast of a negative: -3, right
class Probe {
  public double probe() {
    return (int)-2.7f + -7 % 3;
  }
}

// === do and continue: 4, right
class Probe {
  public double probe() {
    int i = 0, n = 0;
    do { i++; if (i == 2) continue; n += i; } while (i < 3);
    return n;
  }
}
