import * as api from '@engine/bsp';
import { expect, test } from 'vitest';
import { box, floor, merge, v } from './support/meshes';
import { createYard, SHAPES } from './support/yard';

const bsp = api.buildBsp(merge(floor(), box([5, 0, -9], [6, 9, 9])));
const yard = createYard(8);

/** Makes one query of every kind, somewhere else. */
function disturb() {
  const [hit, from, to] = [api.createWorldHit(), v(1, 4, 2), v(-9, 0, 3)];
  for (const level of [bsp, yard]) {
    api.raycast(level, from, to, 99, hit);
    api.raycastAll(level, from, to, 99, []);
    for (const shape of SHAPES) api.sweepShape(level, from, to, shape, hit);
    api.closestPoint(level, from, 99, hit);
    api.trianglesInBox(level, { min: to, max: v(0, 9, 9) }, []);
    api.isSolid(level, from);
  }
  api.moveCharacter(bsp, api.createCharacter({ position: from }), to);
}

function askEverything(meddle: () => void) {
  const cube: api.ConvexShape = {
    kind: 'convex',
    support(direction, out) {
      meddle();
      Object.assign(out, v(direction.x < 0 ? -0.5 : 0.5, direction.y < 0 ? -0.5 : 0.5, direction.z < 0 ? -0.5 : 0.5));
    },
  };
  const world = api.createWorld(bsp, { ground: { spacing: 4, reach: 8, heightAt: () => (meddle(), 0.1) } });
  const body = world.add({ shape: cube, position: v(3, 1, 4), velocity: v(9, 0, 0) });
  const character = api.createCharacter({ position: v(0, 0.1, 4) });
  const [hit, list] = [api.createWorldHit(), []];
  const found = (isHit) => isHit && [hit.distance, hit.triangle, hit.body?.id, { ...hit.normal }];
  return [
    found(api.sweepShape(bsp, v(0, 1, 0), v(9, 1, 0), cube, hit)),
    found(api.raycast(world, v(0, 1, 4), v(1, 0, 0), 9, hit)),
    found(api.closestPoint(world, v(2, 1, 4), 1, hit)),
    list.slice(0, api.trianglesInShape(bsp, v(4.8, 0.2, 0), cube, list)),
    [world.moveCharacter(character, v(2.5, -0.1, 0)), character.position],
    [world.step(1), body.position],
  ];
}

test("queries made inside a shape's support or a ground's heightAt change no answer", () => {
  const plain = askEverything(() => {});
  expect(plain[0][0]).toBeCloseTo(4.5, 3);
  expect(askEverything(disturb)).toEqual(plain);
});

test('a query that throws leaves the next ones sound', () => {
  const plain = askEverything(() => {});
  for (const fatal of [1, 10, 30, 60, 100]) {
    let calls = 0;
    expect(() =>
      askEverything(() => {
        if (++calls === fatal) throw new Error('mine');
      }),
    ).toThrow('mine');
  }
  expect(askEverything(() => {})).toEqual(plain);
});
