import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { checkMesh, createBox, createVec3, EngineError, growBox, mergeMeshes, readVec3 } from '@engine/math';
import type { AttributedMesh, MeshLike } from '@engine/math';
import type { DroppedFile } from '@engine/render-babylon';
import { COLORS } from '../models/parts';

export const MODEL_FILES = ['.glb', '.obj', '.ase'];
/** A body is cut into spans at every move, which takes time for each triangle. */
const MAX_TRIANGLES = 200_000;
/** The longest side that a model is given, in metres, whatever its units were. */
const SIZE = 0.5;

type Part = MeshLike & { color?: { r: number; g: number; b: number } };

/** Reads a model, and sizes it for the box, with its lowest point at y = 0. */
export async function readModel(file: DroppedFile): Promise<AttributedMesh> {
  const parts = await (/\.ase$/i.test(file.name) ? readAse(file) : readObjOrGlb(file));
  const { positions, indices } = mergeMeshes(parts);
  if (indices.length / 3 > MAX_TRIANGLES) {
    throw new EngineError(
      'TOO_MANY_TRIANGLES',
      `"${file.name}" has over ${MAX_TRIANGLES} triangles. Use a simpler model.`,
    );
  }
  // Vertices that no face uses do not count.
  const [bounds, corner] = [createBox(), createVec3()];
  for (const vertex of indices) growBox(bounds, readVec3(positions, 3 * vertex, corner));
  const { min, max } = bounds;
  const longest = Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
  if (!(longest > 0)) throw new EngineError('EMPTY_MODEL', `"${file.name}" has no faces. Export it with its meshes.`);

  const base = [(min.x + max.x) / 2, min.y, (min.z + max.z) / 2];
  const colors = parts.flatMap((part) => {
    const { r, g, b } = part.color ?? Color3.FromHexString(COLORS.teal);
    return Array.from(checkMesh(part).positions, (_, i) => [r, g, b][i % 3]);
  });
  const sized = Float32Array.from(positions, (value, i) => ((value - base[i % 3]) * SIZE) / longest);
  return { positions: sized, indices, attributes: { colors } };
}

async function readAse({ bytes }: DroppedFile): Promise<Part[]> {
  const { parseAse, worldMeshes } = await import('@engine/ase-loader');
  return worldMeshes(parseAse(bytes));
}

async function readObjOrGlb({ name, bytes }: DroppedFile): Promise<Part[]> {
  const { readLevel } = await import('@engine/math/levels');
  const { meshes } = await readLevel(bytes, { name, maxTriangles: MAX_TRIANGLES });
  return meshes.map((mesh) => ({
    ...mesh,
    color: mesh.material?.color && new Color3(...mesh.material.color).toGammaSpace(),
  }));
}
