import { createPose, deformMesh, poseMatrices, sampleClip, worldMeshes } from '@engine/ase-loader';
import { Matrix4, Vector3 } from 'three';
import { expect } from 'vitest';

export function expectClose(actual, expected, tolerance = 1e-4) {
  const [ours, theirs] = [actual, expected].map((list) => [...list].flat(2));
  expect(ours.length).toBe(theirs.length);
  expect(ours.map((value, i) => (Math.abs(value - theirs[i]) <= tolerance ? theirs[i] : value))).toEqual(theirs);
}

export const node = (scene, name) => scene.nodes.find((candidate) => candidate.name === name);
export const codes = (scene) => scene.warnings.map(({ code }) => code);
export const toFile = ([x, y, z]) => [x, -z, y];

/** An attribute at each corner of each triangle. */
export const corners = ({ indices }, values, width = 3) =>
  Array.from(indices, (vertex: number) => [...values.subarray(vertex * width, (vertex + 1) * width)]);

/** Each corner in the file's world space. */
export const fileCorners = (scene, attribute = 'positions') =>
  worldMeshes(scene).flatMap((mesh) => corners(mesh, mesh[attribute]).map(toFile));

export function bounds(points) {
  const along = (pick) =>
    [0, 1, 2].map((axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]));
  return [along(Math.min), along(Math.max)];
}

/** The mean cosine between the normals and the triangles' fronts. */
export function facing(scene) {
  const [points, normals] = ['positions', 'normals'].map((name) =>
    fileCorners(scene, name).map((value) => new Vector3(...value)),
  );
  const fits = normals.map((normal, i) => {
    const [a, b, c] = points.slice(i - (i % 3), i - (i % 3) + 3);
    return b.clone().sub(a).cross(c.clone().sub(a)).normalize().dot(normal);
  });
  return fits.reduce((sum, fit) => sum + fit) / fits.length;
}

export function matricesAt(scene, time, clip = scene.clips[0]) {
  const matrices = poseMatrices(
    scene,
    sampleClip(clip, time, createPose(scene)),
    new Float64Array(scene.nodes.length * 16),
  );
  return scene.nodes.map((_, i) => new Matrix4().fromArray(matrices, i * 16));
}

/** Where a point of a node is at `time`, in the file's axes. The point is given in them too. */
export function placeAt(scene, name, time, [x, y, z] = [0, 0, 0], clip = scene.clips[0]) {
  const matrix = matricesAt(scene, time, clip)[scene.nodes.indexOf(node(scene, name))];
  return toFile(new Vector3(x, z, -y).applyMatrix4(matrix).toArray());
}

/** The world position of every vertex of a node's mesh at `time`. */
export function verticesAt(scene, name, time, clip = scene.clips[0]) {
  const index = scene.nodes.indexOf(node(scene, name));
  const out = deformMesh(
    scene,
    index,
    sampleClip(clip, time, createPose(scene)),
    scene.nodes[index].mesh.positions.slice(),
  );
  const matrix = matricesAt(scene, time, clip)[index];
  return Array.from({ length: out.length / 3 }, (_, i) =>
    new Vector3()
      .fromArray(out, i * 3)
      .applyMatrix4(matrix)
      .toArray(),
  );
}

export function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

const toPoints = (values) =>
  Array.from({ length: values.length / 3 }, (_, i) => new Vector3().fromArray(values, i * 3));

/** Every vertex of a scene in world space, at a time of a clip or else at rest. */
export function allVertices(scene, clip, time) {
  if (!clip) return worldMeshes(scene).flatMap(({ positions }) => toPoints(positions));
  const once = { ...clip, loop: false };
  const [pose, matrices] = [sampleClip(once, time, createPose(scene)), matricesAt(scene, time, once)];
  return scene.nodes.flatMap(({ mesh }, i) =>
    mesh ? toPoints(deformMesh(scene, i, pose, mesh.positions.slice())).map((p) => p.applyMatrix4(matrices[i])) : [],
  );
}

/** How far a point of either list is from the nearest of the other, at worst. */
export function gapBetween(ours, theirs) {
  expect(Math.min(ours.length, theirs.length)).toBeGreaterThan(0);
  const farthest = (from, to) =>
    from.reduce(
      (most, point) =>
        Math.max(
          most,
          to.reduce((least, other) => Math.min(least, other.distanceTo(point)), Infinity),
        ),
      0,
    );
  return Math.max(farthest(ours, theirs), farthest(theirs, ours));
}
