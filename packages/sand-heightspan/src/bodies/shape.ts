import { boxFromPositions, checkMesh, createBox, EngineError, findEdges, weldMesh, type MeshLike } from '@engine/math';
import { areaNormal, length, type Shape } from './geometry';
import { findThinTriangles } from './thickness';

/** Beyond this, the rasteriser's edge tests would no longer be exact. */
const MAX_RADIUS = 1 << 17;

export function createShape(mesh: MeshLike, cellSize: number): Shape {
  const checked = checkMesh(mesh);
  if (checked.indices.length === 0) throw new EngineError('BAD_MESH', 'The mesh has no triangles. Give at least one.');
  const source = { positions: checked.positions.slice(), indices: checked.indices.slice() };
  const welded = weldMesh(source, { tolerance: cellSize / 1024 });
  const positions = Float64Array.from(welded.positions, (value) => value / cellSize);
  let radius = 0;
  for (let i = 0; i < positions.length; i += 3) {
    radius = Math.max(radius, length(positions[i], positions[i + 1], positions[i + 2]));
  }
  if (!(radius <= MAX_RADIUS)) {
    throw new EngineError(
      'BAD_MESH',
      `The mesh reaches ${Math.round(radius)} cells from its origin, and the limit is ${MAX_RADIUS}. ` +
        'Check that it is in metres, and centre it.',
    );
  }
  const { indices } = welded;
  const opening = openLength(positions, indices);
  const hollow = opening * opening > surfaceArea(positions, indices);
  const bounds = boxFromPositions(positions, createBox());
  const shape = { source, positions, indices, thinIndices: indices, bounds, radius, hollow };
  shape.thinIndices = findThinTriangles(shape);
  return shape;
}

function openLength(positions: Float64Array, indices: Uint32Array): number {
  const { count, vertices, firstSide } = findEdges({ positions, indices });
  let total = 0;
  for (let edge = 0; edge < count; edge++) {
    if (firstSide[edge + 1] - firstSide[edge] > 1) continue;
    const a = vertices[2 * edge] * 3;
    const b = vertices[2 * edge + 1] * 3;
    total += length(
      positions[a] - positions[b],
      positions[a + 1] - positions[b + 1],
      positions[a + 2] - positions[b + 2],
    );
  }
  return total;
}

function surfaceArea(positions: Float64Array, indices: Uint32Array): number {
  let total = 0;
  for (let first = 0; first < indices.length; first += 3) {
    total += length(...areaNormal(positions, 3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2])) / 2;
  }
  return total;
}
