// Runs game.js on Phaser's own Arcade world, with the keys of inputs.txt, a line to a frame, and
// prints the place that PLACE gives after each.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const arcade = (path) => createRequire(import.meta.url)(`${process.env.NODE_PATH}/phaser/src/physics/arcade/${path}`);
const [World, Body] = ['World', 'Body'].map(arcade);
const setters = ['Acceleration', 'Bounce', 'Drag', 'Gravity', 'Velocity'].map((name) => arcade(`components/${name}`));
const keys = Object.fromEntries(['up', 'left', 'right', 'space'].map((name) => [name, { isDown: false }]));

function play({ width, height, physics, scene: Level }) {
  const world = new World({ sys: { scale: { width, height } } }, physics.arcade);
  const sprite = (x, y) => {
    const body = world.add(new Body(world).setSize(32, 32, false));
    body.position.set(x - 16, y - 16);
    return Object.assign({ body }, ...setters);
  };
  const scene = Object.assign(new Level(), {
    physics: { world, add: { sprite } },
    input: { keyboard: { createCursorKeys: () => keys } },
  });
  scene.create();
  for (const down of readFileSync('inputs.txt', 'utf8').split('\n')) {
    for (const [name, key] of Object.entries(keys)) key.isDown = name === down;
    scene.update();
    for (const body of world.bodies.getArray?.() ?? world.bodies) body.resetFlags(true);
    world.step(1 / 60);
    console.log('place', PLACE);
  }
}

Object.assign(globalThis, { Phaser: { Scene: class {}, Game: function (config) { play(config); } } });
await import('./game.js');
