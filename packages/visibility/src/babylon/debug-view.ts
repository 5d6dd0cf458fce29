import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { getChunk, getChunkIndices, type Pvs } from '../pvs';
import type { PvsView } from '../query/view';
import type { LevelMesh } from './level-mesh';

/** Red lines along the triangles of the culled chunks, and round the boxes of the other culled meshes. */
export function drawCulled(
  scene: Scene,
  pvs: Pvs,
  view: PvsView,
  level: LevelMesh[],
  culled: AbstractMesh[],
): LinesMesh {
  const ends: number[] = [];
  const parts = level.flatMap((entry) => entry.parts);
  for (let chunk = 0; chunk < pvs.chunkCount; chunk++) {
    if (view.isChunkVisible(chunk)) continue;
    const { positions, indices } = parts[getChunk(pvs, chunk).mesh];
    getChunkIndices(pvs, chunk, indices).forEach((vertex, i, corners) => {
      for (const end of [vertex, corners[i % 3 === 2 ? i - 2 : i + 1]]) {
        ends.push(positions[3 * end], positions[3 * end + 1], positions[3 * end + 2]);
      }
    });
  }
  for (const mesh of culled.filter((each) => each.isVisible && each.isEnabled())) {
    const { minimumWorld: min, maximumWorld: max } = mesh.getBoundingInfo().boundingBox;
    for (let corner = 0; corner < 8; corner++) {
      for (const axisBit of [1, 2, 4].filter((bit) => !(corner & bit))) {
        for (const end of [corner, corner | axisBit]) {
          ends.push((end & 1 ? max : min).x, (end & 2 ? max : min).y, (end & 4 ? max : min).z);
        }
      }
    }
  }

  const lines = new LinesMesh('culled', scene);
  lines.color = new Color3(1, 0.25, 0.2);
  lines.isPickable = false;
  lines.alwaysSelectAsActiveMesh = true;
  if (ends.length === 0) return lines;
  lines.setVerticesData('position', new Float32Array(ends));
  lines.setIndices(Uint32Array.from({ length: ends.length / 3 }, (_, i) => i));
  return lines;
}
