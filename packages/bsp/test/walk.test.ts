import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { buildBsp, createWorld } from '@engine/bsp';
import { attachCharacter, createSphereSweeper } from '@engine/bsp/babylon';
import { expect, test } from 'vitest';
import { codeOf } from './support/errors';
import { box, floor, merge, v } from './support/meshes';

const scene = new Scene(new NullEngine());
const STILL = v(0, 0, 0);

function standing(mesh, options = {}) {
  const node = new TransformNode('hero', scene);
  const mover = attachCharacter(node, buildBsp(mesh), options);
  mover.walk(STILL, 0.1);
  return { mover, position: node.position };
}

test.each([10, 60, 240])('a jump follows its parabola at %i steps a second, and starts only on the ground', (rate) => {
  const { mover, position } = standing(floor(), { gravity: 10, jumpHeight: 1.25 });
  const rest = position.y;
  for (let step = 1; step < rate; step++) {
    mover.walk(v(3, 99, 0), 1 / rate, step < rate / 2);
    const time = step / rate;
    expect(position.x).toBeCloseTo(3 * time, 5);
    expect(position.y - rest).toBeCloseTo(5 * time - 5 * time * time, 5);
  }
  mover.walk(STILL, 0.2);
  expect([mover.character.grounded, mover.verticalSpeed]).toEqual([true, 0]);
});

test('a ceiling ends the rise, and time on the ground adds nothing to a later fall', () => {
  const { mover, position } = standing(merge(floor(2), box([-2, 2, -2], [2, 3, 2])));
  mover.walk(STILL, 0.1, true);
  expect([mover.character.hitCeiling, mover.verticalSpeed]).toEqual([true, 0]);
  for (let step = 0; step < 50; step++) mover.walk(STILL, 0.1);
  position.set(9, 0, 0);
  mover.walk(STILL, 1);
  expect(position.y).toBeCloseTo(-4.9, 5);
});

test('nonsense is refused, and leaves the mover sound', () => {
  const { mover } = standing(floor());
  expect(codeOf(() => mover.walk(STILL, NaN))).toBe('BAD_OPTION');
  expect(codeOf(() => mover.walk(v(NaN, 0, 0), 0.1, true))).toBe('BAD_VECTOR');
  expect(mover.verticalSpeed).toBe(0);
  expect(codeOf(() => standing(floor(), { gravity: -9.8 }))).toBe('BAD_OPTION');
  expect(codeOf(() => standing(floor(), { jumpHeight: NaN }))).toBe('BAD_OPTION');
  expect(codeOf(() => standing(floor(), { anchorHeight: NaN }))).toBe('BAD_OPTION');
});

test('a sweeper stops a radius short of a wall or a body, unless they are filtered out', () => {
  const bsp = buildBsp(box([4, -9, -9], [5, 9, 9]));
  const world = createWorld(bsp);
  const body = world.add({ shape: { kind: 'sphere', radius: 1 }, position: v(2, 0, 0) });
  const reach = (level, filter = {}, x = 9) => createSphereSweeper(level, filter)(STILL, v(x, 0, 0), 0.25);
  expect(reach(bsp)).toBeCloseTo(3.75, 3);
  expect(reach(world)).toBeCloseTo(0.75, 3);
  expect(reach(world, { ignore: body })).toBeCloseTo(3.75, 3);
  expect([reach(bsp, {}, 3), reach(bsp, { mask: 2 })]).toEqual([Infinity, Infinity]);
});
