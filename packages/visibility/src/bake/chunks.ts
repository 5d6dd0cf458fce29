import type { Face } from '../space/fragment';
import type { Block } from '../space/tiles';
import { emptyExtent, growExtent } from '../space/winding';
import type { ChunkTables } from '../tables';

/** The faces of one input mesh, in its own order. */
export interface MeshFaces {
  faces: Face[];
  split: boolean;
}

/**
 * Sorts each mesh's triangles into chunks of about `size`, by the cuts between cells, and sets each face's `chunk`.
 * Triangles stay whole: cutting them would add vertices, and T-junctions that crack. One that spans many cells costs
 * little, since the bake follows it into each.
 */
export function groupChunks(meshes: MeshFaces[], root: Block, size: number, nudge: number): ChunkTables {
  const chunkMeshes: number[] = [];
  const chunkStarts = [0];
  const chunkTriangles: number[] = [];
  const chunkBoxes: number[] = [];

  meshes.forEach(({ faces, split }, mesh) => {
    // A wall on a cut goes with the room that it faces.
    const centres = [0, 1, 2].map((axis) =>
      Float64Array.from(
        faces,
        ({ corners: c, plane }) => (c[axis] + c[axis + 3] + c[axis + 6]) / 3 + nudge * plane[axis],
      ),
    );
    const emit = (triangles: number[]): void => {
      const box = emptyExtent();
      for (const triangle of triangles) {
        faces[triangle].chunk = chunkMeshes.length;
        growExtent(box, faces[triangle].corners);
        chunkTriangles.push(triangle);
      }
      chunkMeshes.push(mesh);
      chunkStarts.push(chunkTriangles.length);
      chunkBoxes.push(...box);
    };
    const divide = ({ cut }: Block, triangles: number[]): void => {
      if (!cut || !split || triangles.length <= 1.5 * size) return emit(triangles);
      const back = triangles.filter((triangle) => centres[cut.axis][triangle] < cut.at);
      const front = triangles.filter((triangle) => centres[cut.axis][triangle] >= cut.at);
      // A handful is not worth a draw call, and goes along with the rest.
      if (back.length < size / 4) return divide(cut.front, triangles);
      if (front.length < size / 4) return divide(cut.back, triangles);
      divide(cut.back, back);
      divide(cut.front, front);
    };
    if (faces.length > 0) divide(root, [...faces.keys()]);
  });

  return {
    chunkMeshes: Uint32Array.from(chunkMeshes),
    chunkStarts: Uint32Array.from(chunkStarts),
    chunkTriangles: Uint32Array.from(chunkTriangles),
    chunkBoxes: Float64Array.from(chunkBoxes),
  };
}
