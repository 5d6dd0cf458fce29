import { readFileSync } from 'node:fs';
import { createMaterial, findClip, mergeScene, parseAse, withClips, worldMeshes } from '@engine/ase-loader';
import { writeAse, writeAsePieces } from '@engine/ase-loader';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVERYTHING, file, helper, mesh, object } from './support/ase';
import { errorOf, expectClose, fileCorners, matricesAt, node, placeAt, verticesAt } from './support/geometry';

const everything = parseAse(EVERYTHING);
const elementsAt = (scene, time, clip) => matricesAt(scene, time, clip).map(({ elements }) => elements);

test('what is written reads back the same: nodes, meshes, materials and motion', () => {
  const again = parseAse(writeAse(everything));
  const facts = ({ name, kind, parent, target, camera, light, color, lines }) => ({
    name,
    kind,
    parent,
    target,
    camera,
    light,
    color,
    lines,
  });
  expect([again.nodes.map(facts), again.materials, again.warnings]).toEqual([
    everything.nodes.map(facts),
    everything.materials,
    [],
  ]);
  for (const attribute of ['positions', 'normals'])
    expectClose(fileCorners(again, attribute), fileCorners(everything, attribute), 2e-4);
  const [before, after] = [everything, again].map((scene) => node(scene, 'plate').mesh);
  expect([after.uvs, after.colors, after.parts]).toEqual([before.uvs, before.colors, before.parts]);
  for (const time of [0, 0.3, 0.77, 1]) {
    expectClose(elementsAt(again, time), elementsAt(everything, time));
    for (const name of ['sleeve', 'flag'])
      expectClose(verticesAt(again, name, time), verticesAt(everything, name, time));
  }
});

test('named clips come back by name, each with its own ends', () => {
  const scene = withClips(everything, { 'the end': { from: 12.5, to: 30, loop: true }, start: { to: 10 } });
  const again = parseAse(writeAse(scene));
  expect(again.clips.map(({ name, loop, duration }) => [name, loop, duration * 30])).toEqual([
    ['the end', true, 17.5],
    ['start', false, 10],
  ]);
  scene.clips.forEach((clip, i) => {
    for (const time of [0, 0.2, 0.58]) {
      expectClose(elementsAt(again, time, again.clips[i]), elementsAt(scene, time, clip), 1e-3);
      expectClose(verticesAt(again, 'flag', time, again.clips[i]), verticesAt(scene, 'flag', time, clip), 1e-3);
    }
  });
});

test('few decimals round the vertices, but not the clock, lenses, maps or weights', () => {
  const scene = parseAse(EVERYTHING.replace('SPEED 30', 'SPEED 29.97').replace('FOV 1', 'FOV 0.7854'));
  const again = parseAse(writeAse(scene, { decimals: 1 }));
  const facts = (data) => [
    data.timeline.frameRate,
    node(data, 'eye').camera,
    data.materials,
    node(data, 'sleeve').mesh.skin,
  ];
  expect(facts(again)).toEqual(facts(scene));
  expectClose(node(again, 'swelling').mesh.positions.subarray(6), [0, 0, -3.3]);
});

test('a mesh that mixes unrelated materials keeps them', () => {
  const merged = mergeScene(everything);
  const colors = (scene) => worldMeshes(scene).map(({ color }) => color);
  expect(colors(parseAse(writeAse(merged)))).toEqual(colors(merged));
});

test('names cannot break the file or the hierarchy', () => {
  const scene = parseAse(file(helper('a'), helper('a'), helper('b')));
  scene.nodes[2] = { ...scene.nodes[2], parent: 0, name: '"}\n*GEOMOBJECT {' };
  const again = parseAse(writeAse({ ...scene, materials: [createMaterial({ name: '"' })] }));
  expect([again.nodes.map(({ parent }) => parent), again.warnings]).toEqual([[-1, -1, 0], []]);
});

test('scene data that is not sound is refused', () => {
  const [sound] = parseAse(file(object('a', {}, mesh()))).nodes;
  for (const fault of [
    { indices: Uint32Array.of(0, 1, 3) },
    { parts: [] },
    { positions: new Float32Array(9).fill(NaN) },
  ]) {
    expect(errorOf(() => writeAse({ nodes: [{ ...sound, mesh: { ...sound.mesh, ...fault } }] })).code).toBe(
      'BAD_SCENE',
    );
  }
  expect(errorOf(() => writeAse({ nodes: [{ ...sound, parent: 0 }] })).code).toBe('BAD_SCENE');
});

test('a large file comes in small pieces, each made when it is asked for', () => {
  const [small] = parseAse(file(object('a', {}, mesh()))).nodes;
  const indices = new Uint32Array(30_000).map((_, i) => i % 3);
  const large = { ...small, mesh: { ...small.mesh, indices, parts: [{ start: 0, count: indices.length }] } };
  const scene = { nodes: [{ ...small, name: '日本語'.repeat(50_000) }, large] };
  const pieces = [...writeAsePieces(scene)];
  expect([pieces.length > 8, Math.max(...pieces.map(({ length }) => length)) < 300_000]).toEqual([true, true]);
  expect(Buffer.concat(pieces).toString() === writeAse(scene)).toBe(true);
  expect(parseAse(Buffer.concat(pieces)).nodes[1].mesh.indices.join()).toBe(indices.join());

  const broken = writeAsePieces({ nodes: [large, { ...small, mesh: { ...small.mesh, parts: [] } }] });
  expect(broken.next().done).toBe(false);
  expect(errorOf(() => [...broken]).code).toBe('BAD_SCENE');
});

test('numbers are rounded as JavaScript rounds them', () => {
  const [sound] = parseAse(file(object('a', {}, mesh()))).nodes;
  const value = fc.oneof(
    fc.integer({ min: -2e6, max: 2e6 }).map((n) => n / 1024),
    fc.double({ min: -1e12, max: 1e12, noNaN: true }),
  );
  fc.assert(
    fc.property(value, fc.integer({ min: 1, max: 12 }), (u, decimals) => {
      const uvs = [{ channel: 1, values: new Float32Array(6).fill(u) }];
      const text = writeAse({ nodes: [{ ...sound, mesh: { ...sound.mesh, uvs } }] }, { decimals });
      const [, word] = /MESH_TVERT 0 (-?\d+(\.\d*[1-9])?) /.exec(text);
      expect(Number(word)).toBe(Number(Math.fround(u).toFixed(decimals)) + 0);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('a file from the first release still opens, with its clips', () => {
  const scene = parseAse(readFileSync(new URL('fixtures/named-clips.ase', import.meta.url)));
  expect(scene.clips.map(({ name, loop, duration }) => [name, loop, duration])).toEqual([
    ['out', true, 0.5],
    ['further', false, 0.5],
  ]);
  expectClose(placeAt(scene, 'sail', 0.25, undefined, findClip(scene, 'further')), [3, 0, 0]);
  expectClose(fileCorners(scene), [0, 0, 0, 2.5, 0, 0, 0, 3.25, 0]);
});
