// 20,000 bodies that are switched off, and a clock around `emit`, where the probe works.
import { readFileSync } from 'node:fs';

// Microseconds spent waiting for a processor, as Linux counts them.
const queued = () => Number(readFileSync('/proc/thread-self/schedstat', 'utf8').split(' ')[1]) / 1000;

queueMicrotask(() => {
  for (let index = 0; index < 20000; index += 1) {
    const body = Object.assign(new Body(world), { moves: false, enable: false });
    body.gameObject = { body };
    world.bodies.add(body);
  }
  world.useTree = false;
  world.emit = (/** @type {any[]} */ ...event) => {
    const queuedBefore = queued();
    const before = performance.now();
    World.prototype.emit.apply(world, event);
    const spent = (performance.now() - before) * 1000 - (queued() - queuedBefore);
    if (event[0] === 'worldstep') console.log(`probe ${Math.max(Math.round(spent), 0)}`);
  };
});
