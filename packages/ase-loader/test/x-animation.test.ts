import { findClip, mergeScene, parseAse, withClips, worldMeshes, writeAse } from '@engine/ase-loader';
import { parseX } from '@engine/ase-loader/x';
import { Matrix4 } from 'three';
import { expect, test } from 'vitest';
import { allVertices, codes, errorOf, facing, gapBetween } from './support/geometry';
import { ARM_FRAME, ARM_SETS, ARM_X, frame, keys, X_HEADER } from './support/moving';

const arm = parseX(ARM_X);
const waving = (scene, name = 'Wave', time = 0.7) => allVertices(scene, findClip(scene, name), time);
const sliding = (...ticks) =>
  `${X_HEADER}Frame a {} AnimationSet { Animation { {a} ${keys(2, ...ticks.map((tick) => [tick, tick, 0, 0]))} } }`;

test('each animation set is a clip, and a scale reaches skins and keys', () => {
  expect([arm.clips.map(({ name, duration, loop }) => [name, duration, loop]), arm.warnings]).toEqual([
    [
      ['Wave', 1, true],
      ['Reach', 1, false],
    ],
    [],
  ]);
  for (const name of ['Wave', 'Reach']) {
    const expected = waving(arm, name).map((point) => point.multiplyScalar(2));
    expect(gapBetween(waving(parseX(ARM_X, { scale: 2 }), name), expected)).toBeLessThan(1e-4);
  }
});

test('a skin that was bound in another pose keeps its rest shape when merged or written as ASE', () => {
  expect(facing(arm)).toBeGreaterThan(0.5);
  for (const other of [mergeScene(arm), mergeScene(arm, { skinned: false }), parseAse(writeAse(arm))]) {
    expect(gapBetween(allVertices(other), allVertices(arm))).toBeLessThan(1e-4);
  }
  expect(gapBetween(waving(mergeScene(arm)), waving(arm))).toBeLessThan(1e-4);
});

test('fronts are those that Direct3D draws, whether frames or bones mirror', () => {
  const mirror = new Matrix4().makeScale(-1, 1, 1);
  const triangle = (more = '') => `Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; ${more} }`;
  const skin = (matrix) => `SkinWeights { "bone"; 3; 0,1,2; 1,1,1; ${matrix.elements};; }`;
  // Clockwise corners face the viewer, who looks along Direct3D's +Z and our -Z.
  for (const [content, front] of [
    [frame('a', new Matrix4(), triangle()), 1],
    [frame('a', mirror, triangle()), -1],
    [frame('bone', mirror, triangle(skin(mirror))), 1],
    [frame('bone', new Matrix4(), triangle(skin(mirror))), -1],
  ]) {
    const scene = parseX(X_HEADER + content);
    expect([worldMeshes(scene)[0].normals[2], facing(scene)]).toEqual([front, 1]);
  }
});

test('a frame that others refer to shows under each, with its own bones and keys', () => {
  const copies = [10, 20].map((x) => frame(`at${x}`, new Matrix4().makeTranslation(x, 0, 0), '{ Arm }'));
  const scene = parseX([X_HEADER, ARM_FRAME, ...copies, ARM_SETS].join('\n'));
  const expected = [10, 20].flatMap((x) => waving(arm).map((point) => point.setX(point.x + x)));
  expect(gapBetween(waving(scene), expected)).toBeLessThan(1e-4);
  expect(scene.warnings).toEqual([]);
});

test('references that are missing, go in a circle or multiply are caught', () => {
  expect(codes(parseX(`${X_HEADER}Frame a { { gone } }`))).toEqual(['BAD_INDEX']);
  const circle = parseX(`${X_HEADER}Frame a { { b } } Frame b { { a } }`);
  expect([circle.nodes.map(({ name }) => name), codes(circle)]).toEqual([['a', 'b'], ['BAD_PARENT']]);
  const doubling = Array.from({ length: 40 }, (_, i) => `Frame f${i} { { f${i + 1} } { f${i + 1} } }`);
  expect(errorOf(() => parseX(X_HEADER + doubling.join('\n'))).code).toBe('LIMIT_EXCEEDED');
});

test('a file of nothing but keys gives its sets to a model', () => {
  const source = parseX(X_HEADER + ARM_SETS);
  const scene = withClips(parseX(X_HEADER + ARM_FRAME), {
    first: { source },
    late: { source, clip: 'Reach', from: 15 },
  });
  expect(gapBetween(waving(scene, 'first'), waving(arm))).toBeLessThan(1e-4);
  expect(gapBetween(waving(scene, 'late', 0.2), waving(arm, 'Reach'))).toBeLessThan(1e-4);
});

test('a rate that is not stated is guessed, with a warning, unless it is given', () => {
  const outcome = (text, options = {}) => [parseX(text, options).clips[0].duration, ...codes(parseX(text, options))];
  expect(outcome(sliding(0, 160, 9600))).toEqual([2, 'GUESSED_RATE']);
  expect(outcome(sliding(0, 60))).toEqual([2, 'GUESSED_RATE']);
  expect(outcome(sliding(0, 60), { ticksPerSecond: 20 })).toEqual([3]);
  expect(outcome(`${sliding(60, 0)} AnimTicksPerSecond { 24; }`)).toEqual([2.5, 'KEY_ORDER']);
});

test('a matrix key may flatten a frame that it also shears', () => {
  const flat = [0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 4, 0, 0, 1];
  const scene = parseX(`${X_HEADER}Frame a {} AnimationSet { Animation { {a} ${keys(4, [0, ...flat])} } }`);
  expect(scene.clips[0].tracks.flatMap(({ values }) => [...values]).every(Number.isFinite)).toBe(true);
});

test('a set that only repeats the rest pose is no clip, and weights or keys for missing frames are reported', () => {
  expect(parseX(sliding(0)).clips).toEqual([]);
  expect(new Set(codes(parseX(ARM_X.replace('Frame Elbow', 'Frame Knee'))))).toEqual(new Set(['BAD_SKIN', 'BAD_CLIP']));
});
