import { worldMeshes } from '@engine/ase-loader';
import { parse3ds } from '@engine/ase-loader/3ds';
import { parseX } from '@engine/ase-loader/x';
import { describe, expect, test } from 'vitest';
import { HEADER } from './support/ase';
import { compressX, FOLD_3DS, QUAD_X, TRIANGLE_X } from './support/binary';
import { bounds, codes, corners, errorOf, expectClose, facing, fileCorners } from './support/geometry';

describe('3DS', () => {
  test('has meshes where they are stored, smooth across UV seams, with their materials', () => {
    const scene = parse3ds(FOLD_3DS, { scale: 2, encoding: 'latin1' });
    expectClose(fileCorners(scene), [0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0, 0, -2]);
    const fold = [-0.7071, 0, 0.7071];
    expectClose(fileCorners(scene, 'normals'), [fold, [0, 0, 1], fold, fold, fold, [-1, 0, 0]]);
    const [bare, leaves] = worldMeshes(scene);
    expect([bare.material, corners(leaves, leaves.uvs, 2)]).toEqual([
      undefined,
      [
        [0.5, 0],
        [0.5, 1],
        [1, 1],
      ],
    ]);
    const maps = { diffuse: { path: 'LEAF.TGA', uTiling: 2, angle: Math.PI / 2 } };
    expect(leaves.material).toMatchObject({
      name: 'Blätter',
      diffuse: { r: 1, g: 0, b: 0.2 },
      opacity: 0.75,
      twoSided: true,
      maps,
    });
  });

  test('keeps what came before a cut, and names another format', () => {
    expect(codes(parse3ds(FOLD_3DS.subarray(0, -10)))).toContain('TRUNCATED');
    expect(errorOf(() => parse3ds(FOLD_3DS.subarray(0, 60))).code).toBe('TRUNCATED');
    expect(errorOf(() => parse3ds(Buffer.from(HEADER))).message).toContain('parseAse');
  });
});

describe('DirectX', () => {
  test('has frames, references and materials, made right-handed', () => {
    const scene = parseX(QUAD_X);
    expect([scene.nodes.map(({ name, parent }) => [name, parent]), scene.warnings]).toEqual([
      [
        ['Outer', -1],
        ['2nd', 0],
      ],
      [],
    ]);
    const [quad] = worldMeshes(scene);
    expectClose(bounds(corners(quad, quad.positions)), [6, 0, -10, 6, 1, -9]);
    expectClose(quad.normals, Array(4).fill([-1, 0, 0]));
    expect(facing(scene)).toBeCloseTo(1);
    // The bottom of the quad is the bottom of the image.
    expect(corners(quad, quad.uvs, 2).map(([, v]) => v)).toEqual(corners(quad, quad.positions).map(([, y]) => y));
    expect(quad.material).toMatchObject({
      opacity: 0.5,
      glossiness: 0.5,
      emissive: { b: 0.25 },
      maps: { diffuse: { path: 'maps\\red.bmp' } },
    });
  });

  test('reads alike compressed in many blocks, in UTF-16, with Windows line ends and with no-break spaces', () => {
    for (const content of [
      compressX(QUAD_X, 100),
      Buffer.from(`\ufeff${QUAD_X}`, 'utf16le'),
      QUAD_X.replaceAll('\n', '\r\n'),
      ...['utf8', 'latin1'].map((form) => Buffer.from(QUAD_X.replaceAll(/(?<=Frame|;) /g, '\xa0'), form)),
    ]) {
      expect(parseX(content)).toEqual(parseX(QUAD_X));
    }
  });

  test('reads binary doubles and a vertex declaration', () => {
    const { mesh } = parseX(TRIANGLE_X).nodes[0];
    expectClose(corners(mesh, mesh.positions), [0, 0, -1, 1, 0, -1, 0, 1, -1]);
    expectClose(corners(mesh, mesh.uvs[0].values, 2), [0, 0, 1, 0, 0, 1]);
  });

  test('notices a cut inside a template or an animation', () => {
    expect(errorOf(() => parseX(QUAD_X.slice(0, QUAD_X.indexOf('FLOAT y')))).code).toBe('TRUNCATED');
    expect(codes(parseX(`${QUAD_X}AnimationSet Walk { Animation {`))).toContain('TRUNCATED');
  });

  test('reads a number that a comment follows with no space', () => {
    expect(parseX(QUAD_X.replace('0.5;; 32;', '0.5// alpha\n;; 32# power\n;'))).toEqual(parseX(QUAD_X));
  });

  test('warns of wrong counts, and refuses damage', () => {
    expect(parseX(QUAD_X.replace('1; 4;0', '4000000000; 4;0')).warnings).toMatchObject([
      { code: 'WRONG_COUNT', line: 5 },
    ]);
    expect(codes(parseX(QUAD_X.replace('Frame Outer', 'Farme Outer')))).toEqual(['NOT_READ']);
    expect(errorOf(() => parseX(compressX(QUAD_X, 100).subarray(0, -5))).code).toBe('DAMAGED');
    expect(errorOf(() => parseX(`xof 0303txt 0032${'Frame {'.repeat(1000)}`)).code).toBe('LIMIT_EXCEEDED');
  });
});
