// The adapters that copy a scene's triangles, over the one table of scenes. Shadows and culling draw it in their own tests.
import { CreateGreasedLine } from '@babylonjs/core/Meshes/Builders/greasedLineBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { SCENES, withScene } from '@engine/test-kit/scenes';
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

const greased = {
  ...SCENES['a cube'],
  build(scene) {
    SCENES['a cube'].build(scene);
    CreateGreasedLine('line', { points: [0, 0, 0, 3, 0, 0, 3, 3, 0] }, {}, scene);
  },
};

describe.each(Object.entries(READERS))('%s', (_, read) => {
  test.each([...Object.entries(SCENES), ['a greased line beside a cube', greased]])('reads %s', (_, entry) =>
    withScene(entry, (scene, warnings) => {
      const root = new TransformNode('root', scene);
      for (const node of [...scene.meshes, ...scene.transformNodes]) {
        if (node !== root && !node.parent && node.isEnabled()) node.parent = root;
      }
      read(root);
      expect(read(root)).toEqual({ triangles: entry.triangles, right: expect.closeTo(entry.right, 5) });
      expect(warnings).toHaveLength(entry.differs ? 1 : 0);
    }),
  );
});
