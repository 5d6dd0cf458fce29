import { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.js';
import {
  checkMesh,
  createVec3,
  EngineError,
  polygonNormal,
  polygonsToMesh,
  type AttributedMesh,
  type Polygon,
} from '@engine/math';
import { checkRange } from '@engine/math/check';
import { creaseNormals } from './crease-normals';

/** The attributes that Babylon draws with: its name for each, and the numbers to a vertex. */
const KINDS = [
  { name: 'normals', kind: 'normal', sizes: [3] },
  { name: 'uvs', kind: 'uv', sizes: [2] },
  { name: 'colors', kind: 'color', sizes: [3, 4] },
] as const;

/** Plain triangles to draw. Their attributes may stand beside the positions, as `readLevel` gives them. */
export interface DrawableTriangles extends AttributedMesh {
  /** The mesh's name. @defaultValue 'triangles' */
  name?: string;
  /** x, y, z for each vertex. */
  normals?: ArrayLike<number>;
  /** u, v for each vertex. */
  uvs?: ArrayLike<number>;
  /** Red, green, blue and perhaps alpha for each vertex. */
  colors?: ArrayLike<number>;
  /** Where no normals are given, faces that meet at more than this keep a hard edge. @defaultValue 40 */
  creaseDegrees?: number;
}

/**
 * Makes a mesh of plain triangles, with their `normals`, `uvs` and `colors`. Missing normals are smoothed over shared
 * vertices, but not across creases. The front of triangle abc is where (b − a) × (c − a) points, in either handedness.
 * @example for (const part of (await readLevel(bytes)).meshes) meshFromTriangles(scene, part);
 */
export function meshFromTriangles(
  scene: Scene,
  triangles: DrawableTriangles,
  name = triangles?.name ?? 'triangles',
): Mesh {
  const source = checkMesh(triangles);
  const count = source.positions.length / 3;
  const creaseAngle = (checkRange('creaseDegrees', triangles.creaseDegrees ?? 40, 0, 180) * Math.PI) / 180;
  const given = KINDS.flatMap(({ name, kind, sizes }) => {
    const values = triangles[name] ?? triangles.attributes?.[name];
    if (!values || count === 0) return [];
    if (sizes.some((size) => size * count === values.length)) return [{ kind, values, size: values.length / count }];
    throw new EngineError(
      'BAD_MESH',
      `${name} has ${values.length} numbers for ${count} vertices. Give ${sizes.join(' or ')} for each vertex.`,
    );
  });

  const mesh = new Mesh(name, scene);
  if (source.indices.length === 0) return mesh;
  const creased = given.some(({ kind }) => kind === 'normal') ? undefined : creaseNormals(source, creaseAngle);
  for (const { kind, values, size } of [{ kind: 'position', values: source.positions, size: 3 }, ...given]) {
    const data = new Float32Array(size * (creased?.sources.length ?? count));
    data.set(values);
    for (let vertex = count; creased && vertex < creased.sources.length; vertex++) {
      data.copyWithin(size * vertex, size * creased.sources[vertex], size * (creased.sources[vertex] + 1));
    }
    mesh.setVerticesData(kind, data, false, size);
  }
  if (creased) mesh.setVerticesData('normal', creased.normals);
  // Babylon's own meshes wind the other way.
  const { indices } = creased ?? source;
  mesh.setIndices(indices.map((_, i) => indices[i % 3 === 0 ? i : i % 3 === 1 ? i + 1 : i - 1]));
  return mesh;
}

/**
 * Makes a mesh of flat polygons, convex or not. Those without `normals` are shaded flat.
 * @example meshFromPolygons(scene, [{ positions: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0] }]);
 */
export function meshFromPolygons(scene: Scene, polygons: readonly Polygon[], name = 'polygons'): Mesh {
  return meshFromTriangles(scene, polygonsToMesh(polygons.map(withNormals)), name);
}

function withNormals(polygon: Polygon): Polygon {
  if (polygon.attributes?.normals) return polygon;
  const { x, y, z } = polygonNormal(polygon, createVec3());
  const normals = polygon.positions.map((_, i) => [x, y, z][i % 3]);
  return { positions: polygon.positions, attributes: { ...polygon.attributes, normals } };
}
