// Three packages read Babylon's meshes, each by itself since each is installed alone. They must see the same triangles.
import {
  CreateBox,
  CreateGreasedLine,
  CreateLines,
  Matrix,
  MorphTarget,
  MorphTargetManager,
  NullEngine,
  Scene,
  StandardMaterial,
  TransformNode,
  Vector3,
} from '@babylonjs/core';
import { describe, expect, test } from 'vitest';
import { buildBspFromMeshes } from '../packages/bsp/dist/babylon.js';
import { trianglesFromMesh } from '../packages/render-babylon/dist/index.js';
import { addMeshBody } from '../packages/sand-heightspan/dist/babylon.js';
import { createSand } from '../packages/sand-heightspan/dist/index.js';

const measure = ({ positions, indices }) => ({
  triangles: indices.length / 3,
  right: Math.max(...Array.from(indices, (vertex: number) => positions[3 * vertex])),
});

const READERS = {
  'render-babylon': (root) => measure(trianglesFromMesh(root)),
  'sand-heightspan': (root) => measure(addMeshBody(createSand({ columns: 8, cellSize: 1 }), root).mesh),
  bsp(root) {
    const { triangleCount, bounds } = buildBspFromMeshes(root);
    return { triangles: triangleCount, right: bounds.max.x };
  },
};

const far = [Vector3.Zero(), new Vector3(9, 0, 0), new Vector3(9, 9, 0), new Vector3(0, 9, 0)];

/** Each changes a cube that reaches to x = 1, or adds to it. Then come its triangles, and how far right they reach. */
const SCENES = {
  'an instance': [(cube) => (cube.createInstance('copy').position.x = 3), 24, 4],
  'thin instances that moved after they were read': [
    (cube) => {
      const matrices = Float32Array.of(...Matrix.Identity().m, ...Matrix.Translation(3, 0, 0).m);
      cube.thinInstanceSetBuffer('matrix', matrices, 16, false);
      cube.thinInstanceGetWorldMatrices();
      matrices[16 + 12] = 5;
      cube.thinInstanceBufferUpdated('matrix');
    },
    24,
    6,
  ],
  'a morph': [
    (cube) => {
      const target = new MorphTarget('wide', 0.5);
      target.setPositions(cube.getVerticesData('position').map((value) => 3 * value));
      cube.morphTargetManager = new MorphTargetManager();
      cube.morphTargetManager.addTarget(target);
    },
    12,
    2,
  ],
  lines: [(cube) => (CreateLines('lines', { points: far }).parent = cube), 12, 1],
  'a greased line': [(cube) => (CreateGreasedLine('line', { points: far }).parent = cube), 12, 1],
  'a cloud of points': [
    (cube) => {
      const cloud = CreateBox('cloud', { size: 9 });
      cloud.material = Object.assign(new StandardMaterial('points'), { pointsCloud: true });
      cloud.parent = cube;
    },
    12,
    1,
  ],
};

describe.each(Object.entries(READERS))('%s', (_, read) => {
  test.each(Object.entries(SCENES))('reads %s', (_, [change, triangles, right]) => {
    const engine = new NullEngine();
    engine.getCaps().instancedArrays = true;
    const scene = new Scene(engine);
    const root = new TransformNode('root', scene);
    const cube = CreateBox('cube', { size: 2 }, scene);
    cube.parent = root;
    change(cube);
    expect(read(root)).toEqual({ triangles, right });
    engine.dispose();
  });
});
