// 20,000 bodies that are switched off, and a clock around `emit`, where the probe works.
queueMicrotask(() => {
  for (let index = 0; index < 20000; index += 1) {
    const body = Object.assign(new Body(world), { moves: false, enable: false });
    body.gameObject = { body };
    world.bodies.add(body);
  }
  world.useTree = false;
  world.emit = (...event) => {
    const before = performance.now();
    World.prototype.emit.apply(world, event);
    if (event[0] === 'worldstep') console.log(`probe ${Math.round((performance.now() - before) * 1000)}`);
  };
});
