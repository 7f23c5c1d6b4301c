// === a state table: 3, right
const states = { idle: { enter() { return this.k; }, k: 3 } };
function probe() {
  let name = "idle";
  return states[name].enter();
}

// === a vector class that chains: 3, right
class V { constructor(x = 0, y = 0) { Object.assign(this, { x, y }); } add({ x, y }) { this.x += x; this.y += y; return this; } static get up() { return new V(0, -1); } }
function probe() {
  return new V(1, 5).add(V.up).add(V.up).y;
}

// === an emitter: 8, right
class E { on(n, f, c) { (this.all ??= {})[n] = [f, c]; } emit(n, ...a) { const [f, c] = this.all[n]; f.apply(c, a); } }
function probe() {
  const e = new E(), p = { k: 1 };
  e.on("j", function (a) { this.k = a; }, p);
  e.emit("j", 8);
  return p.k;
}

// === a module in a function: 4, right
var Game = Game || {};
(function (g) { var k = 4; g.get = function () { return k; }; })(Game);
function probe() {
  return Game.get();
}

// === old inheritance: 2, right
function A() { this.k = 2; }
A.prototype.f = function () { return this.k; };
function B() { A.call(this); }
B.prototype = Object.create(A.prototype);
B.prototype.constructor = B;
function probe() {
  return new B().f();
}

// === a grid: 6, right
function probe() {
  const g = [...Array(3)].map(() => Array(2).fill(0));
  g[1][1] = 5;
  return g[0][1] + g[1][1] + (g[7] && g[7][0] || 1);
}

// === a level of texts: 2, right
function probe() {
  const rows = ["#.", ".#"];
  let n = 0;
  rows.forEach((row, y) => row.split("").forEach((c, x) => { if (c === "#") n += x + y; }));
  return n;
}

// === max of a spread: 7, right
function probe() {
  return Math.max(...[1, 7, 3].map(Math.abs), 2);
}

// === keys as flags: 3, right
function probe() {
  const keys = { right: true };
  return (keys.right ? 1 : 0) - (keys.left ? 1 : 0) + !!keys.right * 2;
}

// === an empty array is true: 1, right
function probe() {
  return [] ? 1 : 2;
}

// === a text plus a number: 24, right
function probe() {
  return ("1" + 2) * 2;
}

// === a frozen enum: 2, right
const S = Object.freeze({ IDLE: Symbol("idle"), JUMP: Symbol("jump") });
function probe() {
  return S.IDLE === S.JUMP ? 1 : 2;
}

// === symbols with no names: 2, right
const A = Symbol(), B = Symbol();
function probe() {
  return A === B ? 1 : 2;
}

// === a mixin: 8, right
const Jumps = Base => class extends Base { jump() { return this.k * 2; } };
class P extends Jumps(class { k = 4; }) {}
function probe() {
  return new P().jump();
}

// === an arrow field: 3, right
class P { k = 3; f = () => this.k; }
function probe() {
  const { f } = new P();
  return f();
}

// === a named function expression: 6, right
const f = function down(n) { return n ? n + down(n - 1) : 0; };
function probe() {
  return f(3);
}

// === NaN falls back: 6, right
function probe() {
  const o = {};
  return o.k * 2 || 6;
}

// === a negative remainder: 11, right
function probe() {
  return ((-1 % 4) + 4) % 4 + 2 ** 3;
}

// === forEach while removing: 4, right
function probe() {
  const a = [1, 2, 3, 4];
  let n = 0;
  a.forEach((v, i) => { n += v; a.splice(i, 1); });
  return n;
}

// === a static that is counted: 2, right
class P { static n = 0; constructor() { P.n++; } }
function probe() {
  new P(); new P();
  return P.n;
}
