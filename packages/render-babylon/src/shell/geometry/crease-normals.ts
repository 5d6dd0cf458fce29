import {
  createVec3,
  crossVec3,
  dotVec3,
  normalizeVec3,
  readVec3,
  subtractVec3,
  addVec3,
  type IndexedMesh,
  type Vec3Like,
} from '@engine/math';

/** A mesh's vertices, with a copy added wherever faces meet at a crease. */
export interface CreasedVertices {
  /** For each vertex, the one that it copies. The mesh's own come first, in order. */
  sources: number[];
  indices: Uint32Array;
  normals: Float32Array;
}

/** Smooths normals over the faces at each vertex that lie within `creaseAngle` of the first in their group. */
export function creaseNormals({ positions, indices }: IndexedMesh, creaseAngle: number): CreasedVertices {
  const leastCosine = Math.cos(creaseAngle) - 1e-9;
  const sources = Array.from({ length: positions.length / 3 }, (_, vertex) => vertex);
  const groups = sources.map((): { first: Vec3Like; sum: Vec3Like; next?: number } | undefined => undefined);
  const split = new Uint32Array(indices.length);
  const [a, b, c] = [createVec3(), createVec3(), createVec3()];

  for (let face = 0; face < indices.length; face += 3) {
    readVec3(positions, 3 * indices[face], a);
    subtractVec3(readVec3(positions, 3 * indices[face + 1], b), a, b);
    subtractVec3(readVec3(positions, 3 * indices[face + 2], c), a, c);
    const area = crossVec3(b, c, a);
    const normal = normalizeVec3(area, createVec3());
    for (let corner = face; corner < face + 3; corner++) {
      let vertex = (split[corner] = indices[corner]);
      if (dotVec3(normal, normal) === 0) continue;
      for (let group = groups[vertex]; group && dotVec3(group.first, normal) < leastCosine; group = groups[vertex]) {
        vertex = group.next ??= sources.push(indices[corner]) - 1;
      }
      const { sum } = (groups[vertex] ??= { first: normal, sum: createVec3() });
      addVec3(sum, area, sum);
      split[corner] = vertex;
    }
  }

  const normals = new Float32Array(3 * sources.length);
  groups.forEach((group, vertex) => {
    const { x, y, z } = normalizeVec3(group?.sum ?? createVec3(0, 1, 0), a);
    normals.set([x, y, z], 3 * vertex);
  });
  return { sources, indices: split, normals };
}
