import { buildBsp, overlapSphere, raycastAny } from '@engine/bsp';
import { mergeMeshes } from '@engine/math';
import { hasCorpus } from '@engine/test-kit/corpus';
import { describe, expect, test } from 'vitest';
import { decodeLevel, encodeLevel } from '../../src/net/wire/level';
import type { Arena, Triangles } from '../../src/sim';
import { assemble } from '../../src/sim/arena/arena';
import { prepareLevel, readLevelFile } from '../../src/sim/level';
import { gatherParts } from '../../src/sim/level/parts';
import { prepareArena } from '../../src/sim/bots';
import { corpusArena, createBotMatch, watchBotMatch } from './bot-match';
import { createYard } from './yard';

type Mapping = (x: number, y: number, z: number) => number[];

/** A yard of 20 m with two walls. */
const court = createYard((model) => {
  model.box('stone', 0, 0, 18, 1.5, -0.3, 9);
  model.box('stone', 15, 12, 1.5, 18, -0.3, 9);
}).mesh;

function corners({ positions }: Triangles, map: Mapping) {
  return Array.from({ length: positions.length / 3 }, (_, i) =>
    map(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]),
  );
}
const courtCorners = (map: Mapping) => corners(court, (x, y, z) => map(x / 3, y / 3, z / 3));
const courtFaces = Array.from({ length: court.indices.length / 3 }, (_, i) => [
  ...court.indices.subarray(3 * i, 3 * i + 3),
]);
const read = (name: string, text: string) => readLevelFile(name, new TextEncoder().encode(text));

function readObj(map: Mapping, faces = courtFaces) {
  const lines = [
    ...courtCorners(map).map((corner) => `v ${corner.join(' ')}`),
    ...faces.map((face) => `f ${face.map((i) => i + 1).join(' ')}`),
  ];
  return read('court.obj', lines.join('\n'));
}

function expectRoomToStand({ mesh, spawns }: Arena) {
  const bsp = buildBsp(mesh);
  expect(spawns.map((team) => team.length)).toEqual([4, 4]);
  for (const { position } of spawns.flat()) {
    expect(raycastAny(bsp, position, { x: 0, y: -1, z: 0 }, 0.2)).toBe(true);
    expect(overlapSphere(bsp, { ...position, y: position.y + 1 }, 0.35)).toBe(false);
  }
}

test.each<[string, Mapping]>([
  ['metres, Y', (x, y, z) => [x, y, z]],
  ['centimetres, Y', (x, y, z) => [100 * x, 100 * y, 100 * z]],
  ['centimetres, Z', (x, y, z) => [100 * x, -100 * z, 100 * y]],
  ['metres, Z', (x, y, z) => [x + 50_000, -z, y]],
])('a level in %s up is guessed so, and can be stood in', async (reading, map) => {
  const { arena, summary } = prepareLevel(await readObj(map));
  expect(summary).toBe(`Guessed ${reading} up.`);
  expect(arena.bounds.max.x - arena.bounds.min.x).toBeCloseTo(20, 1);
  expect(Math.abs(arena.bounds.max.x)).toBeLessThan(100);
  expectRoomToStand(arena);
});

test('an ASE level is announced with its own up axis, and choosing that axis changes nothing', async () => {
  const vertices = courtCorners((x, y, z) => [x, -z, y]).map((corner, i) => `*MESH_VERTEX ${i} ${corner.join(' ')}`);
  const faces = courtFaces.map(([a, b, c], i) => `*MESH_FACE ${i}: A: ${a} B: ${b} C: ${c}`);
  const mesh = ['*MESH {', '*MESH_VERTEX_LIST {', ...vertices, '}', '*MESH_FACE_LIST {', ...faces, '}', '}'];
  const file = await read(
    'court.ASE',
    ['*3DSMAX_ASCIIEXPORT 200', '*GEOMOBJECT {', '*NODE_NAME "court"', ...mesh, '}'].join('\r\n'),
  );
  const { summary, arena } = prepareLevel(file);
  expect(summary).toBe('Guessed metres, Z up.');
  expect(prepareLevel(file, { up: 'z' }).arena.mesh).toEqual(arena.mesh);
  expectRoomToStand(arena);
});

test("the player's choice overrules the guess", async () => {
  const { arena, summary } = prepareLevel(await readObj((x, y, z) => [x, y, z]), { metresPerUnit: 0.3048, up: 'y' });
  expect(summary).toBe('Using feet, Y up.');
  expect(arena.bounds.max.x).toBeCloseTo(3.048, 3);
});

test('a floor that faces down is turned over', async () => {
  const file = await readObj(
    (x, y, z) => [x, y, z],
    courtFaces.slice(0, 2).map((face) => face.toReversed()),
  );
  expectRoomToStand(prepareLevel(file).arena);
});

test('what cannot be played gets an error that names the file and the cause', async () => {
  await expect(read('notes.txt', 'Dear diary')).rejects.toThrow(/"notes.txt".*neither OBJ nor glTF/);
  await expect(read('empty.ase', '')).rejects.toThrow(/"empty.ase"/);
  const file = await readObj((x, y, z) => [x, y, z]);
  expect(() => prepareLevel(file, { metresPerUnit: 0.01 })).toThrow(/"court.obj" has no floor.*centimetres, Y up/);
  expect(() => prepareLevel(file, { metresPerUnit: NaN })).toThrow(/metresPerUnit is NaN/);
  const sliver = await read('line.obj', 'v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3');
  expect(() => prepareLevel(sliver)).toThrow(/"line.obj" has no floor/);
});

test('pieces that look alike are joined, and a level of any number of looks keeps all its triangles online', () => {
  const triangle = { positions: Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0), indices: Uint32Array.of(0, 1, 2) };
  const [first, second] = [Uint8Array.of(1), Uint8Array.of(2)];
  const wearing = (image: Uint8Array, uv: number) => ({
    ...triangle,
    color: 0,
    image,
    uvs: new Float32Array(6).fill(uv),
  });
  const { parts, images } = gatherParts([
    wearing(first, 1),
    wearing(second, 2),
    wearing(first, 3),
    ...Array.from({ length: 300 }, (_, color) => ({ ...triangle, color })),
    wearing(Uint8Array.of(3), 4),
  ]);
  expect(images).toEqual([first, second]);
  expect(parts.slice(0, 3).map(({ skin }) => skin && [skin.image, skin.uvs.join('')])).toEqual([
    [0, '111111333333'],
    [1, '222222'],
    undefined,
  ]);
  const received = decodeLevel(encodeLevel({ ...createYard(), ...assemble(parts) })).parts;
  expect(received.map(({ color }) => color)).toEqual([0, 0, ...Array(253).keys(), undefined]);
  expect(mergeMeshes(received).indices.length / 3).toBe(304);
});

describe.runIf(hasCorpus())('the corpus', () => {
  test('bots play in the dungeon', async () => {
    const arena = await corpusArena('dungeon');
    expectRoomToStand(arena);
    const lineup = createBotMatch(prepareArena(arena), { mode: 'classic', seconds: 40 });
    const { stuck, escapes } = watchBotMatch(lineup);
    expect(escapes).toEqual([]);
    expect(stuck.seconds).toBeLessThan(5);
    expect(lineup.match.state.stains.length).toBeGreaterThan(20);
  });
});
