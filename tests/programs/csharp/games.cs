// === a state machine: 7, right
abstract class S { protected Probe p; protected S(Probe p) { this.p = p; } public abstract void Enter(); }
class J : S { public J(Probe p) : base(p) { } public override void Enter() { p.k = 7; } }
class Probe {
  public float k;
  public double probe() {
    S s = new J(this);
    s.Enter();
    return k;
  }
}

// === states by their type: 2, right
class Probe {
  class A { public float k = 2; }
  public double probe() {
    var d = new Dictionary<Type, A>();
    var a = new A();
    d[a.GetType()] = a;
    return d[typeof(A)].k;
  }
}

// === a singleton: 5, right
class Probe {
  class M { static M i; public static M I => i ?? (i = new M()); public float k = 1; }
  public double probe() {
    M.I.k = 5;
    return M.I.k;
  }
}

// === a generic singleton: 3, unsure
class Probe {
  class One<T> where T : new() { public static T I = new T(); }
  class M : One<M> { public float k = 3; }
  public double probe() {
    return M.I.k;
  }
}

// === a generic search: 4, right
class Probe {
  class A { }
  class B : A { public float k = 4; }
  List<A> all = new List<A> { new A(), new B() };
  T Find<T>() where T : A => all.OfType<T>().FirstOrDefault();
  public double probe() {
    return Find<B>().k;
  }
}

// === a struct that resets: 1, right
class Probe {
  struct C { public bool below; public int n; public void Reset() { below = false; n++; } }
  C c;
  public double probe() {
    c.below = true;
    c.Reset();
    return c.below ? 9 : c.n;
  }
}

// === a property of a property: 8, right
class Probe {
  float h = 2, t = 0.5f;
  float G => 2 * h / (t * t);
  float V => G * t;
  public double probe() {
    return V;
  }
}

// === a conditional of mixed types: 0.5, right
class Probe {
  public double probe() {
    bool on = true;
    return (on ? 1 : 0.5f) / 2;
  }
}

// === a cast binds tightly: 0.5, right
class Probe {
  public double probe() {
    int a = 1, b = 2;
    return (float)a / b + (float)(a / b);
  }
}

// === an enum as an index: 2.5, right
class Probe {
  enum S { A, B }
  public double probe() {
    var v = new[] { 1.5f, 2.5f };
    S s = S.A;
    s++;
    return v[(int)s];
  }
}

// === a predicate transition: 6, right
class Probe {
  class T { public Func<bool> When; public float To; }
  public double probe() {
    float k = 1;
    var all = new List<T> { new T { When = () => k > 2, To = 5 }, new T { When = () => k > 0, To = 6 } };
    foreach (var t in all) if (t.When()) return t.To;
    return 0;
  }
}

// === a constructor that chains: 6, right
class Probe {
  class A { public float k; public A() : this(3) { k *= 2; } public A(float k) { this.k = k; } }
  public double probe() {
    return new A().k;
  }
}

// === an overload in a base: 1, right
class Probe {
  class A { public float F(float a) => 1; }
  class B : A { public float F(float a, float b) => 2; }
  public double probe() {
    return new B().F(1f);
  }
}

// === a hidden method: 1, right
class Probe {
  class A { public float F() => 1; public float G() => F(); }
  class B : A { public new float F() => 2; }
  public double probe() {
    return new B().G();
  }
}

// === private fields of one name: 1, unsure
class Probe {
  class A { float k = 1; public float Own() => k; }
  class B : A { float k = 2; }
  public double probe() {
    return new B().Own();
  }
}

// === a setter that raises an event: 2, right
class Probe {
  float k, seen;
  event Action<float> Changed;
  float K { get => k; set { if (k == value) return; k = value; Changed?.Invoke(k); } }
  void On(float v) { seen += v; }
  public double probe() {
    Changed += On;
    K = 2; K = 2;
    Changed -= On;
    K = 3;
    return seen;
  }
}

// === a nested initializer: 3, unsure
class Probe {
  class A { public List<float> all = new List<float> { 1 }; }
  public double probe() {
    return new A { all = { 2, 3 } }.all.Count;
  }
}

// === TryParse: 4, unsure
class Probe {
  public double probe() {
    float k = 1;
    float.TryParse("4", out k);
    return k;
  }
}

// === a mask: 5, right
class Probe {
  public double probe() {
    int mask = 1 << 3 | 1 << 5;
    return (mask & (1 << 5)) != 0 ? mask >> 3 : 0;
  }
}

// === a side that is not compiled: 5, right
class Probe {
  public double probe() {
    float k = 1;
    #if UNITY_EDITOR
    k += 2;
    #else
    k += 4;
    #endif
    return k;
  }
}
