import { checkMesh, EngineError } from '@engine/math';
import type { AcousticMesh } from './acoustics';
import type { MaterialChoice, MaterialTable } from './materials';

/** Beyond this many metres from the origin, a 32-bit float is too coarse to tell a door from its frame. */
export const MAX_METRES = 1e6;

/** Lists the triangles of meshes one after another: nine numbers and a material for each. */
export function readMeshes(
  given: AcousticMesh | readonly AcousticMesh[],
  table: MaterialTable,
  fallback: MaterialChoice,
  scale: number,
): { corners: Float32Array; materials: Uint16Array } {
  const meshes = [given].flat().map((mesh) => ({
    ...checkMesh(mesh),
    material: table.numberOf(mesh.acousticMaterial ?? fallback),
  }));
  const materials = new Uint16Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length / 3, 0));
  const corners = new Float32Array(9 * materials.length);
  let at = 0;
  for (const { positions, indices, material } of meshes) {
    materials.fill(material, at / 9, at / 9 + indices.length / 3);
    for (let corner = 0; corner < indices.length; corner++) {
      for (let axis = 0; axis < 3; axis++) {
        const metres = (corners[at++] = positions[3 * indices[corner] + axis] * scale);
        if (Math.abs(metres) <= MAX_METRES) continue;
        const cause = `Vertex ${indices[corner]} is more than ${MAX_METRES} m from the origin`;
        throw new EngineError('BAD_MESH', `${cause}. Move the level nearer, or give its distanceFactor.`);
      }
    }
  }
  return { corners, materials };
}
