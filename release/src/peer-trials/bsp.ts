// The scene reader, over the whole table of scenes, on whichever Babylon is installed.
import assert from 'node:assert/strict';
import { buildBspFromMeshes } from '@engine/bsp/babylon';
import { SCENES, withScene } from '@engine/test-kit/scenes';

for (const [name, entry] of Object.entries(SCENES)) {
  await withScene(entry, (scene, warnings) => {
    const { triangleCount, bounds } = buildBspFromMeshes(scene.meshes);
    assert.deepEqual(
      [name, triangleCount, bounds.max.x.toFixed(3), warnings.length],
      [name, entry.triangles, entry.right.toFixed(3), entry.differs ? 1 : 0],
    );
  });
}
