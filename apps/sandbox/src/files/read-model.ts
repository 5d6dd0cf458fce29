import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { createBox, createVec3, EngineError, growBox, mergeMeshes, readVec3, type AttributedMesh } from '@engine/math';
import type { DroppedFiles } from '@engine/render-babylon';
import { COLORS } from '../models/parts';

export const MODEL_FILES = ['.glb', '.gltf', '.obj', '.ase', '.3ds', '.x', '.zip'];
export const SIDE_FILES = ['.bin', '.mtl', '.png', '.jpg', '.jpeg', '.webp', '.ktx2'];
export const MAX_FILE_BYTES = 64 * 1024 * 1024;
/** A body is cut into spans at every move, which takes time for each triangle. */
const MAX_TRIANGLES = 200_000;
/** The longest side that a model is given, in metres, whatever its units were. */
const SIZE = 0.5;

/** Reads a model, and sizes it for the box, with its lowest point at y = 0. */
export async function readModel(
  file: DroppedFiles,
): Promise<{ model: AttributedMesh; name: string; warnings: string[] }> {
  const { readLevel } = await import('@engine/math/levels');
  const {
    meshes: parts,
    name = file.name,
    warnings,
  } = await readLevel(file.files, {
    name: file.path,
    maxTriangles: MAX_TRIANGLES,
    maxBytes: MAX_FILE_BYTES,
    readModel: async (model) => (await import('@engine/ase-loader/level')).readModelLevel(model),
  });
  const { positions, indices } = mergeMeshes(parts);
  // Vertices that no face uses do not count.
  const [bounds, corner] = [createBox(), createVec3()];
  for (const vertex of indices) growBox(bounds, readVec3(positions, 3 * vertex, corner));
  const { min, max } = bounds;
  const longest = Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
  if (!(longest > 0)) throw new EngineError('BAD_MESH', `"${name}" has no faces. Export it with its meshes.`);

  const base = [(min.x + max.x) / 2, min.y, (min.z + max.z) / 2];
  const colors = parts.flatMap((part) => {
    const { r, g, b } = part.material?.color
      ? new Color3(...part.material.color).toGammaSpace()
      : Color3.FromHexString(COLORS.teal);
    const tint = (i: number): number => (part.colors?.[4 * Math.floor(i / 3) + (i % 3)] ?? 1) ** (1 / 2.2);
    return Array.from(part.positions, (_, i) => [r, g, b][i % 3] * tint(i));
  });
  const sized = Float32Array.from(positions, (value, i) => ((value - base[i % 3]) * SIZE) / longest);
  if (parts.some(({ material }) => material?.texture)) warnings.push('Its textures are not shown.');
  return { model: { positions: sized, indices, attributes: { colors } }, name, warnings };
}
