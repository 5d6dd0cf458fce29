import { createSand, createSandHit, meshSand, type Sand } from '@engine/sand-heightspan';
import { expect, test } from 'vitest';
import { at, ball, box } from './shapes';

test.each([
  [{ columns: 0 }, /columns is 0/],
  [{ columns: 10.5 }, /whole number/],
  [{ rows: 32769 }, /rows is 32769.*32768/],
  [{ layers: [] }, /number of layers is 0/],
  [{ layers: [{ material: 'snow' }] }, /layers\[0\].depth is undefined/],
  [{ layers: [{ material: 'snow', depth: 0.1 }], depth: 0.2 }, /both layers and/],
  [{ mask: { columns: 2, rows: 2, values: [1] } }, /1 values for 2 × 2/],
  [{ refillRate: -1 }, /refillRate is -1/],
  [{ columns: '64' }, /the text "64"/],
  [{ cellSize: -1 }, /cellSize/],
  [{ depth: NaN }, /depth is NaN/],
  [{ depth: 100 }, /depth is 100/],
  [{ reposeDegrees: 90 }, /reposeDegrees is 90/],
  [{ reposeDegrees: 0.52 }, /from 1 to 89/],
  [{ material: 'toString' }, /drySand, wetSand, snow, mud/],
  [{ material: { compaction: 1 } }, /compaction/],
  [{ origin: { x: 0, y: 0 } }, /origin/],
  [{ kernel: 'gpu' }, /'wasm' or 'js'/],
  [{ columns: 2, heights: [1, 2, 3] }, /3 heights for 2 × 2/],
  [null, /Give an object/],
])('createSand(%j) names what is wrong', (options, message) => {
  expect(() => createSand(options as never)).toThrow(
    expect.objectContaining({ code: 'BAD_OPTION', message: expect.stringMatching(message) }),
  );
});

const here = at(0.1, 0.1, 0.1);
const calls: [string, (sand: Sand) => unknown][] = [
  ['BAD_POSE', (sand) => sand.bodies[0].moveTo(at(NaN, 0, 0))],
  ['BAD_POSE', (sand) => sand.bodies[0].moveTo(here, { x: 0, y: 0, z: 0, w: 0 })],
  ['BAD_POSE', (sand) => sand.bodies[0].teleport(here, { x: NaN, y: 0, z: 0, w: 1 })],
  ['BAD_POSE', (sand) => sand.bodies[0].moveTo(undefined as never)],
  ['BAD_POSE', (sand) => sand.addBody(ball(0.05), { position: at(0, Infinity, 0) })],
  ['BAD_POSE', (sand) => sand.addRock(ball(0.05), { position: at(1e300, 0, 0) })],
  ['BAD_MESH', (sand) => sand.addBody({ positions: [0, 0, NaN, 1, 0, 0, 0, 0, 1] })],
  ['BAD_MESH', (sand) => sand.addBody({ positions: [] })],
  ['BAD_MESH', (sand) => sand.addRock(box(1e5, 1, 1))],
  ['BAD_OPTION', (sand) => sand.step(NaN)],
  ['BAD_OPTION', (sand) => sand.step(-1)],
  ['BAD_OPTION', (sand) => sand.pour(here, -1)],
  ['BAD_OPTION', (sand) => sand.pour(here, 1e-4, { velocity: at(0, NaN, 0) })],
  ['TOO_MUCH_SAND', (sand) => sand.pour(here, 1e6)],
  ['TOO_MUCH_SAND', (sand) => sand.pour(here, 5)],
  ['BAD_OPTION', (sand) => sand.dig(here, NaN)],
  ['BAD_OPTION', (sand) => sand.pour(here, 1e-4, { layer: 'lava' })],
  ['BAD_OPTION', (sand) => sand.groundFor({ mass: NaN })],
  ['BAD_POSE', (sand) => sand.press(ball(0.05), { position: at(NaN, 0, 0) })],
  ['BAD_OPTION', (sand) => sand.smooth(here, 0.1, 2)],
  ['BAD_OPTION', (sand) => sand.crater(at(0, NaN, 0), 0.1)],
  ['BAD_OPTION', (sand) => sand.setMaterial({ reposeDegrees: 20, density: 0 })],
  ['BAD_OPTION', (sand) => sand.importHeights([0.2, NaN], { column: 0, row: 0, columns: 2, rows: 1 })],
  ['BAD_OPTION', (sand) => sand.exportHeights({ column: 20, row: 0, columns: 20, rows: 1 })],
  ['BAD_OPTION', (sand) => sand.bodies[0].reaction({ mass: 0, velocity: here }, 0.01)],
  ['BAD_OPTION', (sand) => sand.bodies[0].reaction(undefined as never, 0.01)],
  ['BAD_OPTION', () => meshSand({} as never)],
  ['BAD_RAY', (sand) => sand.raycast(here, at(0, 0, 0), 1, createSandHit())],
];

test.each(calls)('call %# throws %s, and leaves the field as it was', (code, call) => {
  const sand = createSand({ columns: 32 });
  sand.addBody(ball(0.05), { position: at(0.2, 0.13, 0.2) });
  sand.settle();
  const before = sand.save();
  expect(() => call(sand)).toThrow(expect.objectContaining({ name: 'EngineError', code }));
  sand.settle();
  expect(sand.save()).toEqual(before);
});

test('a removed body cannot be moved, and can be removed again', () => {
  const sand = createSand({ columns: 32 });
  const [first, second] = [0, 1].map(() => sand.addBody(ball(0.05)));
  first.remove();
  first.remove();
  expect(sand.bodies).toEqual([second]);
  expect(() => first.moveTo(here)).toThrow(expect.objectContaining({ code: 'BODY_REMOVED' }));
});
