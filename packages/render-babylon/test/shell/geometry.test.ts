import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { polygonNormal } from '@engine/math';
import { readLevel } from '@engine/math/levels';
import {
  createThirdPersonCamera,
  meshFromPolygons,
  meshFromTriangles,
  polygonsFromMesh,
  trianglesFromMesh,
} from '@engine/render-babylon';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';

/** Positive where the triangles face outward. */
function volume({ positions, indices }) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => Vector3.FromArray(positions, 3 * indices[i + k]));
    sum += a.dot(b.cross(c)) / 6;
  }
  return sum;
}

describe.each([true, false])('right-handed: %s', (rightHanded) => {
  let scene: Scene;
  beforeEach(() => {
    scene = new Scene(new NullEngine());
    scene.useRightHandedSystem = rightHanded;
    scene.getEngine().getCaps().instancedArrays = true;
    return () => scene.getEngine().dispose();
  });

  test('triangles come out in world space and face outward, through mirrors, instances and thin instances', () => {
    const root = new TransformNode('root', scene);
    root.scaling.set(-2, 1, 1);
    const [box, thin] = [CreateBox('box', {}, scene), CreateBox('thin', {}, scene)];
    const instance = box.createInstance('instance');
    box.parent = thin.parent = instance.parent = root;
    instance.scaling.y = -3;
    thin.thinInstanceAdd([Matrix.Scaling(1, 1, -5), Matrix.Translation(4, 0, 0)]);
    const triangles = trianglesFromMesh(root);
    expect(volume(triangles)).toBeCloseTo(2 * (1 + 3 + 5 + 1), 4);
    expect(Math.min(...triangles.positions)).toBe(-9);
  });

  test('thin instances are read where they are now', () => {
    const box = CreateBox('box', {}, scene);
    const matrices = Float32Array.from(Matrix.Identity().m);
    box.thinInstanceSetBuffer('matrix', matrices, 16, false);
    expect(Math.max(...trianglesFromMesh(box).positions)).toBe(0.5);
    matrices[12] = 7;
    box.thinInstanceBufferUpdated('matrix');
    expect(Math.max(...trianglesFromMesh(box).positions)).toBe(7.5);
  });

  test("a level's mesh keeps its name, UVs and normals", async () => {
    const [part] = (await readLevel('o ramp\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 1\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1'))
      .meshes;
    const mesh = meshFromTriangles(scene, part);
    expect([mesh.name, mesh.getVerticesData('uv'), mesh.getVerticesData('normal')]).toEqual([
      'ramp',
      part.uvs,
      part.normals,
    ]);
  });

  test('missing normals are smoothed over a gentle fold, and kept apart at a crease', () => {
    // Two slopes that meet at a ridge along Z. Each vertex's u is its x.
    const roof = (drop, creaseDegrees) => {
      const positions = [0, 0, 0, 0, 0, 1, 1, -drop, 0, -1, -drop, 0];
      const mesh = meshFromTriangles(scene, {
        positions,
        indices: [0, 1, 2, 1, 0, 3],
        uvs: [0, 0, 0, 0, 1, 0, -1, 0],
        creaseDegrees,
      });
      return polygonsFromMesh(mesh);
    };
    for (const polygon of roof(1)) {
      const { normals, uvs } = polygon.attributes;
      for (const k of [0, 1, 2]) {
        expect(Vector3.FromArray(normals, 3 * k).dot(polygonNormal(polygon, new Vector3()))).toBeCloseTo(1, 5);
        expect(uvs[2 * k]).toBe(polygon.positions[3 * k]);
      }
    }
    for (const { positions, attributes } of [...roof(0.2), ...roof(1, 180)]) {
      for (const k of [0, 3, 6]) expect(attributes.normals[k + 1] > 0.9999).toBe(positions[k] === 0);
    }
  });

  test('polygons keep their normals and uvs through a mesh and back', () => {
    const box = CreateBox('box', {}, scene);
    box.scaling.set(3, -1, 2);
    box.rotation.set(0.3, 0.5, 0.7);
    const polygons = polygonsFromMesh(box);
    expect(polygons).toHaveLength(12);
    for (const polygon of polygons) {
      const given = Vector3.FromArray(polygon.attributes?.normals ?? []);
      expect(polygonNormal(polygon, new Vector3()).dot(given)).toBeCloseTo(1, 5);
    }
    const copy = meshFromPolygons(scene, polygons);
    expect(volume(trianglesFromMesh(copy))).toBeCloseTo(6, 4);
    const uvs = (list) => list.map(({ attributes }) => attributes.uvs);
    expect(uvs(polygonsFromMesh(copy))).toEqual(uvs(polygons));
  });

  test('the camera stays a radius inside a low room, and faces as it says', () => {
    const [low, high] = [new Vector3(-2, 0, -3), new Vector3(2, 1.4, 3)];
    const axes = ['x', 'y', 'z'] as const;
    const sweep = (from, to, radius) => {
      const shares = axes.map(
        (c) => ((to[c] > from[c] ? high[c] - radius : low[c] + radius) - from[c]) / (to[c] - from[c]),
      );
      return Math.min(...shares.map(Math.abs)) * Vector3.Distance(from, to);
    };
    const view = createThirdPersonCamera(scene, new Vector3(), { sweep, shoulder: 0.6 });
    const between = (limit) => fc.integer({ min: -100, max: 100 }).map((n) => (n * limit) / 100);
    const pose = fc.record({ yaw: between(7), pitch: between(2), x: between(1.7), z: between(2.7) });
    const property = fc.property(pose, ({ yaw, pitch, x, z }) => {
      Object.assign(view, { yaw, pitch, target: { x, y: 0, z } }).update(0.1);
      for (const c of axes) {
        expect(Math.min(view.camera.position[c] - low[c], high[c] - view.camera.position[c])).toBeGreaterThan(0.1999);
      }
      const toView = view.camera.getViewMatrix(true);
      expect(Vector3.TransformNormal(view.direction, toView).z).toBeCloseTo(rightHanded ? -1 : 1, 4);
      expect(Vector3.TransformNormal(view.right, toView).x).toBeCloseTo(1, 4);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('the camera closes in at once and backs off gently', () => {
    let wall = Infinity;
    const view = createThirdPersonCamera(scene, new Vector3(), { sweep: () => wall });
    expect(view.currentDistance).toBe(4);
    wall = 2;
    view.update(0.001);
    expect(view.currentDistance).toBeCloseTo(2, 1);
    wall = Infinity;
    view.update(0.05);
    expect(view.currentDistance).toBeGreaterThan(2.2);
    expect(view.currentDistance).toBeLessThan(3);
  });
});
