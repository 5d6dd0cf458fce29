import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as math from '@engine/math';
import { hasCorpus, loadLevel } from '@engine/test-kit/corpus';
import { expectClose, forAll, transform, withCode } from './arbitraries';

const coordinate = fc.constantFrom(-0, 0, 0.1, 0.15, 0.296, 0.5, -0.3, 1e4);
const soup = fc
  .array(fc.array(coordinate, { minLength: 9, maxLength: 9 }), { maxLength: 30, size: 'max' })
  .map((triangles) => ({ positions: triangles.flat() }));

test('welding matches a search of every kept vertex', () => {
  forAll(soup, fc.constantFrom(0, 1e-12, 0.06, 0.21), ({ positions }, tolerance) => {
    const kept = [];
    const remap = Array.from({ length: positions.length / 3 }, (_, i) => {
      const point = positions.slice(3 * i, 3 * i + 3);
      const match = kept.findIndex(
        (other) => Math.hypot(...other.map((value, axis) => value - point[axis])) <= tolerance,
      );
      return match >= 0 ? match : kept.push(point) - 1;
    });
    const welded = math.weldMesh({ positions }, { tolerance });
    expect([...welded.remap]).toEqual(remap);
    expect([...welded.indices]).toEqual(remap);
    expect([...welded.positions]).toEqual(kept.flat());
    expect([...welded.sources]).toEqual(kept.map((_, i) => remap.indexOf(i)));
  });
});

test('edges match a map keyed by their ends', () => {
  const triangle = fc.array(fc.nat(6), { minLength: 3, maxLength: 3 });
  forAll(fc.array(triangle, { maxLength: 30, size: 'max' }), (triangles) => {
    const expected = {};
    triangles.forEach((corners, t) => {
      if (new Set(corners).size < 3) return;
      corners.forEach((from, k) => (expected[[from, corners[(k + 1) % 3]].sort()] ??= []).push(3 * t + k));
    });
    const { count, vertices, firstSide, sides, edgeOfSide } = math.findEdges({
      positions: new Float32Array(21),
      indices: triangles.flat(),
    });
    const found = Array.from({ length: count }, (_, e) => [
      `${vertices.subarray(2 * e, 2 * e + 2)}`,
      [...sides.subarray(firstSide[e], firstSide[e + 1])],
    ]);
    expect(Object.fromEntries(found)).toEqual(expected);
    expect([...edgeOfSide]).toEqual(
      triangles.flat().map((_, side) => found.findIndex(([, own]) => own.includes(side))),
    );
  });
});

describe.runIf(hasCorpus())('on real levels', () => {
  test.each([
    ['nav_test', 1612, 0, 0],
    ['dungeon', 10133, 432, 138],
  ])('%s has its known count of triangles, open edges and crowded edges', async (name, ...known) => {
    const mesh = math.weldMesh(await loadLevel(name));
    const { count, firstSide } = math.findEdges(mesh);
    const uses = Array.from({ length: count }, (_, e) => firstSide[e + 1] - firstSide[e]);
    expect([mesh.indices.length / 3, uses.filter((n) => n === 1).length, uses.filter((n) => n > 2).length]).toEqual(
      known,
    );
  });
});

test('a transformed solid keeps a positive volume, and merging adds volumes', () => {
  const tetrahedron = {
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
    indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
  };
  const volume = (mesh) =>
    math
      .meshToPolygons(mesh)
      .reduce(
        (sum, { positions: [a, b, c, d, e, f, g, h, i] }) =>
          sum + (a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g)) / 6,
        0,
      );
  forAll(transform, (m) => {
    const both = math.mergeMeshes([tetrahedron, math.transformMesh(m, tetrahedron)]);
    expectClose([volume(both)], [(1 + Math.abs(math.determinantMat4(m))) / 6]);
  });
});

test.each([
  [undefined, 'not a mesh'],
  [{ positions: [0, 0] }, '2 coordinates'],
  [{ positions: [0, 0, 0, 0, NaN, 0, 0, 0, 0] }, 'Vertex 1 has NaN for its y'],
  [{ positions: [0, 0, 0] }, '1 vertices and no indices'],
  [{ positions: [0, 0, 0], indices: [0, 0, 0, 0, 1, 0] }, 'Triangle 1 uses vertex 1'],
  [{ positions: [0, 0, 0], indices: [0, -1, 0] }, 'uses vertex -1'],
  [{ positions: [0, 0, 0], indices: [0, 0.5, 0] }, 'uses vertex 0.5'],
])('checkMesh refuses %j', (mesh, text) => {
  expect(() => math.checkMesh(mesh)).toThrow(withCode('BAD_MESH', text));
});
