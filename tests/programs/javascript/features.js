// === let ends with its block: 1.5, right
function probe() {
  let k = 1.5;
  { let k = 2; }
  return k;
}

// === var outlives its block: 3, right
function probe() {
  if (true) { var k = 3; }
  return k;
}

// === var again keeps its value: 3, right
function probe() {
  var k = 3;
  var k;
  return k;
}

// === closures in a for loop: 1, right
function probe() {
  const fs = [];
  for (let i = 0; i < 3; i++) fs.push(() => i);
  return fs[0]() + fs[1]();
}

// === finally: 1.5, right
function probe() {
  let k = 2;
  try { k = 1; } finally { k = 1.5; }
  return k;
}

// === catch: 2, right
function f() { throw new Error("no"); }
function probe() {
  try { f(); return 1; } catch (e) { return e.message.length; }
}

// === a template as a key: 1.5, right
function probe() {
  const t = { jump_big: 1.5 }, size = "big";
  return t[`jump_${size}`] || 2;
}

// === two tildes floor: -4, right
function probe() {
  return ~~2.7 + ~5;
}

// === or zero truncates: 22, right
function probe() {
  return (7.9 | 0) + (-1 >>> 28);
}

// === unary plus: 4, right
function probe() {
  return +"3" + +true;
}

// === strict equality: 6, right
function probe() {
  return (0 === false ? 1 : 0) + ("1" == 1 ? 2 : 0) + (null == undefined ? 4 : 0);
}

// === null is not undefined: 2, right
function probe() {
  const o = { a: null };
  return o.a === undefined ? 1 : 2;
}

// === optional chaining: 4, right
function probe() {
  const o = {};
  return o.a?.b ?? 4;
}

// === optional call: 5, right
function probe() {
  const o = {};
  return o.f?.() ?? 5;
}

// === logical assignment: 9, right
function probe() {
  let a = 0, b = 1, c = null;
  a ||= 2; b &&= 3; c ??= 4;
  return a + b + c;
}

// === destructuring with defaults: 9, right
function probe() {
  const { a = 2, b: { c }, ...rest } = { b: { c: 3 }, d: 4 };
  return a + c + rest.d;
}

// === array destructuring: 8, right
function probe() {
  const [a, , b = 5, ...more] = [1, 2, undefined, 4, 6];
  return a + b + more.length;
}

// === a destructured parameter: 6, right
function f([a, b], { k: speed = 3 } = {}) { return a + b + speed; }
function probe() {
  return f([1, 2]);
}

// === undefined takes the default: 4, right
function f(a = 4) { return a; }
function probe() {
  return f(undefined);
}

// === spread of objects: 6, right
function probe() {
  const base = { a: 1, b: 2 };
  const o = { ...base, b: 5 };
  return o.a + o.b;
}

// === a computed key: 3, right
function probe() {
  const k = "speed";
  return { [k]: 3 }.speed;
}

// === a getter in a literal: 4, right
function probe() {
  const o = { n: 2, get twice() { return this.n * 2; } };
  return o.twice;
}

// === class fields and super: 8, right
class A { k = 2; f() { return this.k; } }
class B extends A { static n = 5; #p = 1; f() { return super.f() + B.n + this.#p; } }
function probe() {
  return new B().f();
}

// === fields start after super: 7, right
class A { constructor() { this.k = 1; } }
class B extends A { k = 7; }
function probe() {
  return new B().k;
}

// === prototypes: 6, right
function P(k) { this.k = k; }
P.prototype.f = function () { return this.k * 2; };
function probe() {
  const p = new P(3);
  return p instanceof P ? p.f() : 0;
}

// === bind with arguments: 5, right
function add(a, b) { return a + b; }
function probe() {
  return add.bind(null, 2)(3);
}

// === arguments: 7, right
function f() { return arguments.length + arguments[1]; }
function probe() {
  return f(1, 5);
}

// === switch falls through: 5, right
function probe() {
  let n = 0;
  switch (2) { case 1: n += 1; case 2: n += 2; case 3: n += 3; break; default: n = 9; }
  return n;
}

// === default before a case: 4, right
function probe() {
  switch (2) { default: return 9; case 2: return 4; }
}

// === a switch in a switch: 2, right
function probe() {
  let n = 0;
  switch (1) { case 1: switch (5) { case 6: n = 1; } case 2: n += 2; }
  return n;
}

// === a labelled break: 1, right
function probe() {
  let n = 0;
  outer: for (let i = 0; i < 3; i++) { for (let j = 0; j < 3; j++) { if (j == 1) break outer; n++; } }
  return n;
}

// === for in: 3, right
function probe() {
  const o = { a: 1, b: 2 };
  let n = 0;
  for (const k in o) n += o[k];
  return n;
}

// === entries: 3, right
function probe() {
  let n = 0;
  for (const [k, v] of Object.entries({ a: 1, b: 2 })) n += v;
  return n;
}

// === reduce: 10, right
function probe() {
  return [1, 2, 3].map(x => x * 2).filter(x => x > 2).reduce((a, b) => a + b, 0);
}

// === sort by a function: 3, right
function probe() {
  return [3, 1, 2].sort((a, b) => b - a)[0];
}

// === sort as texts: 10, right
function probe() {
  return [10, 9, 2].sort()[0];
}

// === slice and splice: 7, right
function probe() {
  const a = [1, 2, 3, 4, 5];
  a.splice(1, 2);
  return a.slice(1)[0] + a.length;
}

// === push several: 6, right
function probe() {
  const a = [];
  return a.push(1, 2, 3) + a.length;
}

// === length clears: 7, right
function probe() {
  const a = [1, 2];
  a.length = 0;
  return a[0] || 7;
}

// === Array from and fill: 8, right
function probe() {
  return Array.from({ length: 3 }, (_, i) => i * 2)[2] + new Array(4).fill(1).length;
}

// === findIndex and at: 7, right
function probe() {
  const a = [4, 5, 6];
  return a.findIndex(x => x > 4) + a.at(-1);
}

// === a Map: 4, right
function probe() {
  const m = new Map([["a", 2]]);
  m.set("b", 3);
  return m.get("a") + m.size;
}

// === a Set: 1, right
function probe() {
  const s = new Set();
  s.add(1); s.add(1); s.add(2); s.delete(2);
  return s.size;
}

// === delete: 2, right
function probe() {
  const o = { a: 1 };
  delete o.a;
  return "a" in o ? 1 : 2;
}

// === number keys are texts: 5, right
function probe() {
  const keys = {};
  keys[32] = 5;
  return keys["32"] || 1;
}

// === round a negative half: -2, right
function probe() {
  return Math.round(-2.5);
}

// === hypot and sign: 3, right
function probe() {
  return Math.hypot(3, 4) + Math.sign(-2) + Math.trunc(-1.5);
}

// === toFixed and parse: 13.26, right
function probe() {
  return parseFloat((1.256).toFixed(2)) + parseInt("12px");
}

// === split keeps empty parts: 3, right
function probe() {
  return "a,,b".split(",").length;
}

// === padStart and slice: 17, right
function probe() {
  return Number("7".padStart(3, "1").slice(1));
}

// === a JSON copy: 5, right
function probe() {
  const a = { k: 2 };
  const b = JSON.parse(JSON.stringify(a));
  b.k = 3;
  return a.k + b.k;
}

// === a generator: 3, right
function* g() { yield 1; yield 2; }
function probe() {
  let n = 0;
  for (const v of g()) n += v;
  return n;
}

// === an index is worked out once: 61, right
function probe() {
  const a = [1, 1];
  let i = 0;
  a[i++] += 5;
  return a[0] * 10 + i;
}

// === the left side is read first: 2, right
function probe() {
  let k = 1;
  const f = () => { k = 10; return 1; };
  k += f();
  return k;
}

// === typeof what is missing: 1, unsure
function probe() {
  return typeof nothing === "undefined" ? 1 : 2;
}

// === undefined in a comparison: 2, right
function probe() {
  const o = {};
  return o.t <= 0 ? 1 : 2;
}

// === a regular expression: 2, unsure
function probe() {
  return "a1b22".replace(/\d/g, "").length;
}

// === defineProperty: 3, right
function probe() {
  const o = { k: 1 };
  Object.defineProperty(o, "k", { value: 3 });
  return o.k;
}

// === hasOwnProperty: 1, right
function probe() {
  return { a: 1 }.hasOwnProperty("a") ? 1 : 2;
}
