import { triangulatePolygon } from '../../shapes/triangulate';
import type { LevelMaterial, LevelMesh } from '../level';
import { toLinear } from './statements';

/** The file's lists, which faces index separately. */
export interface ObjLists {
  positions: number[];
  uvs: number[];
  normals: number[];
  /** Red, green and blue of each position, as far as the last that has them. */
  colors: number[];
}

/** A run of faces with one name and material. */
export interface ObjGroup {
  name: string;
  material?: LevelMaterial;
  /** Position, UV and normal number of each corner, from 0; -1 where it has none. */
  corners: number[];
  /** How many corners each face has. */
  faceSizes: number[];
  /** The line of each face. */
  faceLines: number[];
}

/** Gives each distinct corner one vertex, and triangulates. `skip` hears of the faces that use a missing vertex. */
export function buildObjMesh(group: ObjGroup, lists: ObjLists, skip: (line: number) => void): LevelMesh {
  const { corners, faceSizes, faceLines } = group;
  const firstCorners: number[] = [];
  const latestVertexAt = new Map<number, number>();
  const earlierVertex: number[] = [];
  const vertexOf = (at: number): number => {
    const latest = latestVertexAt.get(corners[at]) ?? -1;
    // The search is cut short at the hub of a huge fan, where a repeated vertex does no harm.
    for (let vertex = latest, tries = 0; vertex >= 0 && tries < 32; vertex = earlierVertex[vertex], tries++) {
      const other = firstCorners[vertex];
      if (corners[other + 1] === corners[at + 1] && corners[other + 2] === corners[at + 2]) return vertex;
    }
    latestVertexAt.set(corners[at], firstCorners.length);
    earlierVertex.push(latest);
    return firstCorners.push(at) - 1;
  };

  const indices: number[] = [];
  const outline = { positions: [] as number[] };
  for (let face = 0, start = 0; face < faceSizes.length; start += 3 * faceSizes[face++]) {
    outline.positions.length = 0;
    for (let at = start; at < start + 3 * faceSizes[face]; at += 3) {
      for (let axis = 0; axis < 3; axis++) outline.positions.push(lists.positions[corners[at] * 3 + axis] ?? NaN);
    }
    if (!outline.positions.every(Number.isFinite)) skip(faceLines[face]);
    else for (const corner of triangulatePolygon(outline)) indices.push(vertexOf(start + 3 * corner));
  }

  const gather = (list: number[], slot: number, size: number): Float32Array => {
    const values = new Float32Array(firstCorners.length * size);
    firstCorners.forEach((at, vertex) => {
      for (let i = 0; i < size; i++) values[vertex * size + i] = list[corners[at + slot] * size + i] ?? NaN;
    });
    return values;
  };
  const mesh: LevelMesh = {
    name: group.name,
    positions: gather(lists.positions, 0, 3),
    indices: new Uint32Array(indices),
  };
  const uvs = gather(lists.uvs, 1, 2);
  const normals = gather(lists.normals, 2, 3);
  if (uvs.some(Number.isFinite)) mesh.uvs = uvs.map((value) => value || 0);
  if (normals.every(Number.isFinite)) mesh.normals = normals;
  const colors = lists.colors.length > 0 && gather(lists.colors, 0, 3);
  if (colors && colors.every(Number.isFinite)) {
    mesh.colors = new Float32Array(firstCorners.length * 4).map((_, i) =>
      i % 4 === 3 ? 1 : toLinear(colors[i - (i >> 2)]),
    );
  }
  if (group.material) mesh.material = group.material;
  return mesh;
}
