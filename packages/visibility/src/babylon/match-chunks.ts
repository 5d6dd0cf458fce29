import { boxContains, createVec3, EngineError, readVec3 } from '@engine/math';
import type { PvsMesh } from '../bake/options';
import { getChunk, getChunkIndices, type Pvs } from '../pvs';

/** The chunks of each mesh. Throws unless the bake was made from these meshes, standing where they stand now. */
export function matchChunks(pvs: Pvs, meshes: PvsMesh[]): number[][] {
  const chunks = meshes.map((): number[] => []);
  const cornersLeft = meshes.map(({ indices }) => indices?.length ?? 0);
  const point = createVec3();
  const slack = pvs.tolerance;
  for (let chunk = 0; chunk < pvs.chunkCount; chunk++) {
    const { mesh, bounds, triangles } = getChunk(pvs, chunk);
    if (!(3 * triangles[triangles.length - 1] < (meshes[mesh]?.indices?.length ?? 0))) throw mismatch();
    const { min, max } = bounds;
    bounds.min = createVec3(min.x - slack, min.y - slack, min.z - slack);
    bounds.max = createVec3(max.x + slack, max.y + slack, max.z + slack);
    for (const vertex of getChunkIndices(pvs, chunk, meshes[mesh].indices)) {
      if (!boxContains(bounds, readVec3(meshes[mesh].positions, 3 * vertex, point))) throw mismatch();
    }
    cornersLeft[mesh] -= 3 * triangles.length;
    chunks[mesh].push(chunk);
  }
  if (cornersLeft.some((count) => count !== 0)) throw mismatch();
  return chunks;
}

function mismatch(): EngineError {
  return new EngineError(
    'PVS_MISMATCH',
    'This pvs was baked from other meshes. Bake the same triangles in world space, one mesh for each submesh and in ' +
      'the same order, or leave pvs out.',
  );
}
