import { EngineError } from '../engine-error';
import { cornerCount, type Polygon } from '../shapes/polygon';
import { triangulatePolygon } from '../shapes/triangulate';
import { checkMesh, type MeshLike } from './mesh';

/** A mesh whose vertices carry more than a position. */
export interface AttributedMesh extends MeshLike {
  /** Flat arrays with the same count of numbers for each vertex: `uvs`, `normals`, or anything else. */
  attributes?: Record<string, ArrayLike<number>>;
}

/** A mesh made from polygons, ready to upload. */
export interface PolygonMesh {
  /** x, y, z of each vertex. */
  positions: Float32Array;
  /** Three vertex numbers a triangle. */
  indices: Uint32Array;
  /** The polygons' attributes, for each vertex. */
  attributes: Record<string, Float32Array>;
}

/** One polygon for each triangle, in order, with its attributes. */
export function meshToPolygons(mesh: AttributedMesh): Polygon[] {
  const { positions, indices } = checkMesh(mesh);
  const vertices = positions.length / 3;
  const attributes = Object.entries(mesh.attributes ?? {});
  for (const [name, { length }] of attributes) {
    if (length === 0 || length % vertices === 0) continue;
    throw new EngineError(
      'BAD_MESH',
      `"${name}" has ${length} numbers for ${vertices} vertices. Give each the same count.`,
    );
  }
  const gather = (values: ArrayLike<number>, triangle: number): number[] => {
    const size = values.length / vertices;
    const gathered: number[] = [];
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      for (let i = 0; i < size; i++) gathered.push(values[indices[corner] * size + i]);
    }
    return gathered;
  };
  return Array.from({ length: indices.length / 3 }, (_, triangle) => ({
    positions: gather(positions, triangle),
    attributes: Object.fromEntries(attributes.map(([name, values]) => [name, gather(values, triangle)])),
  }));
}

/** Triangulates polygons, convex or not, into one mesh. All of them must carry the same attributes. */
export function polygonsToMesh(polygons: readonly Polygon[]): PolygonMesh {
  const layoutOf = (polygon: Polygon): string => {
    const corners = cornerCount(polygon);
    const sizes = Object.entries(polygon.attributes ?? {}).map(([name, { length }]) => `${length / corners} ${name}`);
    return sizes.sort().join(', ') || 'no attributes';
  };
  const layouts = polygons.map(layoutOf);
  const odd = layouts.findIndex((layout) => layout !== layouts[0]);
  if (odd >= 0) {
    throw new EngineError(
      'BAD_POLYGON',
      `A corner of polygon ${odd} has ${layouts[odd]}, and one of polygon 0 has ${layouts[0]}. Give all the same.`,
    );
  }
  const indices: number[] = [];
  let firstVertex = 0;
  for (const polygon of polygons) {
    for (const corner of triangulatePolygon(polygon)) indices.push(firstVertex + corner);
    firstVertex += polygon.positions.length / 3;
  }
  const attributes: Record<string, Float32Array> = {};
  for (const name of Object.keys(polygons[0]?.attributes ?? {})) {
    attributes[name] = new Float32Array(polygons.flatMap((polygon) => polygon.attributes?.[name] ?? []));
  }
  const positions = new Float32Array(polygons.flatMap((polygon) => polygon.positions));
  return { positions, indices: new Uint32Array(indices), attributes };
}
