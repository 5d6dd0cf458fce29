import { createVec3, mergeMeshes, readVec3, transformPoint } from '@engine/math';
import { findDetailBox, fitLevel, guessUnit, guessUpAxis } from '@engine/math/levels';
import { hasCorpus, LEVEL_NAMES, loadLevel } from '@engine/test-kit/corpus';
import { describe, expect, test } from 'vitest';

/** A level square that faces up, or down. */
const sheet = (side, y, x = 0, facesUp = true) => ({
  positions: Float32Array.of(x, y, 0, x, y, side, x + side, y, side, x + side, y, 0),
  indices: facesUp ? Uint32Array.of(0, 1, 2, 0, 2, 3) : Uint32Array.of(2, 1, 0, 3, 2, 0),
});
const mapped = (values, map) =>
  Float32Array.from(values, (_, i) => map(...values.slice(i - (i % 3), i - (i % 3) + 3))[i % 3]);
const moved = (mesh, map) => ({ indices: mesh.indices, positions: mapped(mesh.positions, map) });
const zUp = (x, y, z) => [x, -z, y];
const rounded = (values) => Array.from(values, (value) => Math.round(value * 1000) / 1000 + 0);

test('a hall in centimetres with Z up comes out in metres with Y up, with its normals and all that it carried', () => {
  const hall = [sheet(20, 0), sheet(20, 4, 0, false)];
  const saved = hall.map((mesh, i) => ({
    ...moved(mesh, (x, y, z) => zUp(100 * x, 100 * y, 100 * z)),
    normals: mapped(new Float32Array(12), () => zUp(0, 0.8, 0.6)),
    name: `part ${i}`,
  }));
  const { meshes, description, matrix } = fitLevel(saved);
  expect(description).toBe('centimetres, Z up');
  expect(meshes.map(({ positions }) => rounded(positions))).toEqual(hall.map(({ positions }) => [...positions]));
  expect([meshes[1].name, ...rounded(meshes[1].normals.slice(3, 6))]).toEqual(['part 1', 0, 0.8, 0.6]);
  const corner = transformPoint(matrix, readVec3(saved[1].positions, 6, createVec3()), createVec3());
  expect(rounded([corner.x, corner.y, corner.z])).toEqual([20, 4, 20]);
});

test('the height of its rooms decides the unit of a level whose width suits several', () => {
  const under = (roof) => guessUnit(mergeMeshes([sheet(20_000, 0), roof]));
  expect([under(sheet(20_000, 400, 0, false)), under(sheet(20_000, 4000, 0, false))]).toEqual([0.01, 0.001]);
  // The top of a platform is no ceiling.
  expect(under(sheet(20_000, 4000))).toBe(0.01);
});

test('what is given overrules the guess, a far level is moved to the origin, and bad options are named', () => {
  expect(fitLevel([sheet(20, 0)], { up: 'z', metresPerUnit: 2 }).description).toBe('units of 2 m, Z up');
  expect(Math.max(...fitLevel([sheet(20, 0, 50_000)]).meshes[0].positions.map(Math.abs))).toBe(20);
  expect(() => fitLevel([sheet(20, 0)], { metresPerUnit: 0 })).toThrow(/metresPerUnit is 0/);
  expect(() => fitLevel([sheet(20, 0)], { up: 'x' })).toThrow(/up is/);
  expect(fitLevel([], { usualUp: 'z' })).toMatchObject({ meshes: [], description: 'metres, Z up' });
});

test('the detail box keeps to the village on a vast sheet, and to the bounds of a small level', () => {
  const village = Array.from({ length: 9 }, () => sheet(10, 1, 3000));
  const { min, max } = findDetailBox(mergeMeshes([sheet(9000, 0), ...village]), createVec3(100, 100, 100));
  expect([min.x <= 3000, max.x >= 3010, max.x - min.x, min.y, max.y, min.z]).toEqual([true, true, 100, 0, 1, 0]);
});

describe.runIf(hasCorpus())('the corpus', () => {
  test.each(LEVEL_NAMES.slice(0, 4))('%s is guessed right as it is, in centimetres, and with Z up', async (name) => {
    const mesh = await loadLevel(name);
    expect([guessUpAxis(mesh, 'z'), guessUpAxis(moved(mesh, zUp))]).toEqual(['y', 'z']);
    expect([guessUnit(mesh), guessUnit(moved(mesh, (x, y, z) => [100 * x, 100 * y, 100 * z]))]).toEqual([1, 0.01]);
  });
});
