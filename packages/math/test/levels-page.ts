import { readLevel } from '@engine/math/levels';

export async function countTriangles(path: string) {
  const { meshes, warnings } = await readLevel(new URL(path, location.href));
  return { triangles: meshes[0].indices.length / 3, image: meshes[0].material.texture.mimeType, warnings };
}
