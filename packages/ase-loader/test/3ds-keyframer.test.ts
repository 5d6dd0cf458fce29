import { readFileSync } from 'node:fs';
import { parseAse } from '@engine/ase-loader';
import { parse3ds } from '@engine/ase-loader/3ds';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import { expect, test } from 'vitest';
import { allVertices, codes, expectClose, facing, fileCorners, gapBetween, node, placeAt } from './support/geometry';
import { CART_3DS, file3ds, keyframerNode, storedMesh, track } from './support/moving';

const read = (meshes, ...nodes) => parse3ds(file3ds(meshes, nodes));
const family = ({ nodes }) => nodes.map(({ name, parent }) => `${nodes[parent]?.name ?? ''}/${name}`);
const firstCorners = (scene) => fileCorners(scene).filter((_, i) => i % 3 === 0);

test('dummies, parents and copies become nodes, and copies share their mesh', () => {
  const scene = parse3ds(CART_3DS);
  expect([family(scene), scene.warnings]).toEqual([
    ['/cart', 'cart/body', 'body/wheel', 'body/door', 'body/wheel.rear'],
    [],
  ]);
  expect(node(scene, 'wheel.rear').mesh).toBe(node(scene, 'wheel').mesh);
  expect(scene.clips.map(({ name, duration }) => [name, duration])).toEqual([['default', 1]]);
  expect(facing(scene)).toBeGreaterThan(0.99);
  const doubled = parse3ds(CART_3DS, { scale: 2 });
  const expected = allVertices(scene, scene.clips[0], 0.7).map((point) => point.multiplyScalar(2));
  expect(gapBetween(allVertices(doubled, doubled.clips[0], 0.7), expected)).toBeLessThan(1e-4);
});

test('each copy has its own pivot, and a mesh that no node shows stays where it is stored', () => {
  const scene = read(
    [storedMesh('wheel', 10, [1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 0, 0]), storedMesh('loose', 20)],
    keyframerNode(0, 'wheel', -1, { pivot: [5, 0, 0], position: [[0, 5, 0, 0]] }),
    keyframerNode(1, 'wheel', -1, { pivot: [4, 0, 1], position: [[0, 0, 7, 0]] }),
  );
  expectClose(firstCorners(scene), [5, 0, 0, 20, 0, 0, 1, 7, -1]);
  expect(scene.clips).toEqual([]);
});

test('meshes without matrices are moved by their nodes, unless they lie there already', () => {
  const places = [10, 20, 30];
  const nodes = places.map((x, i) => keyframerNode(i, `m${x}`, -1, { pivot: [1, 0, 0], position: [[0, x + 1, 0, 0]] }));
  for (const isInPlace of [false, true]) {
    const scene = read(
      places.map((x) => storedMesh(`m${x}`, isInPlace ? x : 0)),
      ...nodes,
    );
    expectClose(
      firstCorners(scene),
      places.map((x) => [x, 0, 0]),
    );
    expect(codes(scene)).toEqual(isInPlace ? ['MISSING_VALUE'] : []);
  }
});

test('a mirrored mesh that its keys leave in place keeps its corners and its front', () => {
  const stored = storedMesh('door', 4, [-1, 0, 0, 0, 1, 0, 0, 0, 1, 3, 0, 0]);
  const keyed = read([stored], keyframerNode(0, 'door', -1, { position: [[0, 3, 0, 0]] }));
  expectClose(fileCorners(keyed), [4, 0, 0, 5, 0, 0, 4, 1, 2]);
});

test('parents go by number or by order, and meshes of one name go to their nodes in turn', () => {
  const meshes = [storedMesh('a', 1), storedMesh('b', 2), storedMesh('b', 3)];
  const up = { position: [[0, 0, 0, 1]] };
  for (const ids of [[7, 3, 9], []]) {
    const [a, b] = [ids[0] ?? 0, ids[1] ?? 1];
    const scene = read(
      meshes,
      keyframerNode(ids[0], 'a', b, up),
      keyframerNode(ids[1], 'b', -1, up),
      keyframerNode(ids[2], 'b', a, up),
    );
    expect(family(scene)).toEqual(['/b', 'b/a', 'a/b']);
    expectClose(firstCorners(scene), [2, 0, 1, 1, 0, 2, 3, 0, 3]);
  }
  expect(codes(read(meshes, keyframerNode(0, 'a', 0), keyframerNode(1, 'b', 5)))).toEqual(['BAD_PARENT', 'BAD_PARENT']);
});

test('keys follow their curve, and a turn keeps its whole angle', () => {
  // prettier-ignore
  const scene = read([storedMesh('a')], keyframerNode(0, 'a', -1, {
    position: [[0, 0, 0, 0, 1], [30, 8, 0, 0, 1]],
    rotation: [[0, 0, 0, 0, 1], [30, 2 * Math.PI, 0, 0, 1]],
  }));
  // With a tension of 1 at both ends, a fifth of the time covers 3t² - 2t³ of the way.
  const [x, angle] = [8 * 0.104, -0.4 * Math.PI];
  expectClose(placeAt(scene, 'a', 0.2, [1, 0, 0]), [x + Math.cos(angle), Math.sin(angle), 0]);
});

test('a node that grows from nothing carries its children', () => {
  // prettier-ignore
  const growing = keyframerNode(0, 'a', -1, { position: [[0, 100, 0, 0]], scale: [[0, 0, 0, 0], [30, 2, 2, 2]] });
  const scene = read(
    [storedMesh('a'), storedMesh('b')],
    growing,
    keyframerNode(1, 'b', 0, { position: [[0, 1, 2, 3]] }),
  );
  expectClose(placeAt(scene, 'b', 1, [1, 0, 0]), [104, 4, 6]);
});

test('what hangs on a camera aims and rolls with it', () => {
  // prettier-ignore
  const roll = track(0xb024, [[0, 0], [30, 90]]);
  const scene = read(
    [storedMesh('a')],
    keyframerNode(0, 'eye', -1, { type: 0xb003, position: [[0, 0, 0, 5]], more: [roll] }),
    keyframerNode(1, 'a', 0, { position: [[0, 1, 0, -3]] }),
    keyframerNode(2, 'eye', -1, { type: 0xb004, position: [[0, 0, 9, 5]] }),
    keyframerNode(3, 'lamp', -1, { type: 0xb005 }),
  );
  expect(family(scene)).toEqual(['/eye', 'eye/a']);
  expectClose([placeAt(scene, 'a', 0), placeAt(scene, 'a', 1)], [1, 3, 5, 0, 3, 4]);
});

test('keys that are not played are named in a warning', () => {
  // prettier-ignore
  const more = [track(0xb029, [[10]]), track(0xb020, [[0, 0, 0, 0], [5, 1, 0, 0]], 3)];
  const { warnings } = read([storedMesh('a')], keyframerNode(0, 'a', -1, { more }));
  expect(warnings.map(({ message }) => message).join()).toMatch(/hide keys.*repeats/);
});

test.runIf(hasCorpus())('a real file moves as the ASE export of the same scene does', () => {
  const ours = parse3ds(readFileSync(corpusPath('models/3ds/RotatingCube.3DS')));
  const theirs = parseAse(readFileSync(corpusPath('models/ase/assimp/RotatingCube.ASE')));
  for (const time of [0, 1.01, 3.3, 5, 7, 10]) {
    expect(gapBetween(...[ours, theirs].map((scene) => allVertices(scene, scene.clips[0], time)))).toBeLessThan(0.1);
  }
});
