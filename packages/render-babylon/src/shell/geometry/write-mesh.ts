import { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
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

/** The attributes that Babylon draws with: its name for each, and the numbers to a vertex. */
const KINDS = [
  { name: 'normals', kind: 'normal', sizes: [3] },
  { name: 'uvs', kind: 'uv', sizes: [2] },
  { name: 'colors', kind: 'color', sizes: [3, 4] },
];

/**
 * Makes a mesh of plain triangles, with their `normals`, `uvs` and `colors` attributes. Missing normals are smoothed
 * over shared vertices. The front of triangle abc is where (b − a) × (c − a) points, in either handedness.
 * @example meshFromTriangles(scene, { positions, indices, attributes: { uvs } });
 */
export function meshFromTriangles(scene: Scene, triangles: AttributedMesh, name = 'triangles'): Mesh {
  const { positions, indices } = checkMesh(triangles);
  const count = positions.length / 3;
  const given = KINDS.flatMap(({ name, kind, sizes }) => {
    const values = triangles.attributes?.[name];
    if (!values || count === 0) return [];
    if (sizes.includes(values.length / count)) return [{ kind, values, size: values.length / count }];
    throw new EngineError(
      'BAD_MESH',
      `${name} has ${values.length} numbers for ${count} vertices. Give ${sizes.join(' or ')} for each vertex.`,
    );
  });

  // Babylon's own meshes wind the other way.
  const turned = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i += 3) {
    turned[i] = indices[i];
    turned[i + 1] = indices[i + 2];
    turned[i + 2] = indices[i + 1];
  }
  const mesh = new Mesh(name, scene);
  if (turned.length === 0) return mesh;
  const points = Float32Array.from(positions);
  mesh.setVerticesData('position', points);
  mesh.setIndices(turned);
  for (const { kind, values, size } of given) mesh.setVerticesData(kind, Float32Array.from(values), false, size);
  if (!triangles.attributes?.normals) {
    const normals = new Float32Array(points.length);
    VertexData.ComputeNormals(points, turned, normals);
    mesh.setVerticesData('normal', normals);
  }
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
