import { createPose, findClip, parseAse, poseMatrices, sampleClip, worldMeshes } from '@engine/ase-loader';
import { findEdges, weldMesh } from '@engine/math';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { makeDoll } from '../scripts/doll/doll';

const files = makeDoll();
const [doll, twin] = ['doll.ase', 'doll-shadow.ase'].map((name) => parseAse(files[name]));
const trianglesOf = ({ positions, indices }) =>
  Array.from({ length: indices.length / 3 }, (_, i) =>
    [0, 1, 2].map((k) => new Vector3().fromArray(positions, indices[i * 3 + k] * 3)),
  );

test('the doll stands on the ground, is as tall as a player, and has its clips', () => {
  const heights = worldMeshes(doll).flatMap(({ positions }) => [...positions.filter((_, i) => i % 3 === 1)]);
  expect(Math.min(...heights)).toBeCloseTo(0, 1);
  expect(Math.max(...heights)).toBeCloseTo(1.7, 1);
  expect(doll.clips.map(({ name }) => name)).toEqual([
    'idle',
    'walk',
    'strafe',
    'jump',
    'crouch',
    'creep',
    'slide',
    'climb',
    'victory',
    'defeat',
  ]);
  expect([...doll.warnings, ...twin.warnings]).toEqual([]);
});

test.each(['crouch', 'creep', 'slide'])('in %s, the top of the head is a metre up', (name) => {
  const pose = sampleClip(findClip(doll, name), 0, createPose(doll));
  const at = doll.nodes.findIndex((node) => node.name === 'head') * 16;
  const matrices = poseMatrices(doll, pose, new Float64Array(doll.nodes.length * 16));
  expect(matrices[at + 13] + 0.297 * matrices[at + 5]).toBeCloseTo(1, 1);
});

test('the twin is closed, and lies inside the part that it stands for', () => {
  expect(twin.nodes.map(({ name }) => name)).toEqual(doll.nodes.map(({ name }) => name));
  twin.nodes.forEach(({ name, mesh }, i) => {
    if (!mesh) return;
    expect(findEdges(weldMesh(mesh)).count * 2, name).toBe(mesh.indices.length);
    const shell = trianglesOf(doll.nodes[i].mesh);
    // The solid angle of a closed surface is a whole sphere from inside, and nothing from outside.
    const spheresAround = (point) =>
      shell.reduce((sum, triangle) => {
        const [a, b, c] = triangle.map((corner) => corner.clone().sub(point).normalize());
        return sum + Math.atan2(a.dot(b.clone().cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a)) / (2 * Math.PI);
      }, 0);
    const points = trianglesOf(mesh).flatMap(([a, b, c]) => [b, b.clone().lerp(c, 0.5), a.clone().lerp(c, 0.5)]);
    expect(Math.min(...points.map(spheresAround)), name).toBeGreaterThan(0.6);
  });
});

test.each([
  ['walk', 14, 1],
  ['strafe', 12, -1],
])('in %s, a planted foot keeps pace with 2.7 m of ground a cycle', (name, axis, sign) => {
  const clip = findClip(doll, name);
  const at = doll.nodes.findIndex((node) => node.name === 'footR') * 16 + axis;
  const [before, after] = [-1 / 12, 1 / 12].map((phase) => {
    const pose = sampleClip(clip, phase * clip.duration, createPose(doll));
    return poseMatrices(doll, pose, new Float64Array(doll.nodes.length * 16))[at];
  });
  expect(after - before).toBeCloseTo((sign * 2.7) / 6, 2);
});
