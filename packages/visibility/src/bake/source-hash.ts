import { createRandom, type MeshLike } from '@engine/math';
import { hashData } from '@engine/math/file';
import type { Pvs } from '../pvs';
import type { BakeOptions } from './options';

// A bake's `sourceHash` is three hashes, with dashes between. The first is of the very numbers that were baked. But two
// programs that read one level file number its vertices differently, wind them differently and round differently, so
// the second is of the shape alone, and the third is of the options that say how finely it was cut.

/** What the shape of a mesh is told from. */
interface Shape extends MeshLike {
  indices: ArrayLike<number>;
  occludes: boolean;
}

const MIRRORED = 'mirrored:';

/** Three ways of looking, along no axis. */
const DIRECTIONS = [
  [0.8, 0.36, 0.48],
  [-0.6, 0.48, 0.64],
  [0.28, -0.768, 0.576],
];

/** `settings` are the options with their defaults filled in. */
export function hashSource(meshes: Shape[], settings: { tolerance: number }, options: BakeOptions): string {
  const sources = meshes.flatMap(({ positions, indices, ...flags }) => [new Float64Array(positions), indices, flags]);
  const exact = hashData(settings, sources.map((source) => hashData(source)).join(''));
  return [exact, hashShape(meshes, sumCorners(meshes, settings.tolerance, 1)), hashCutting(options)].join('-');
}

/** The first hash. That of a mirrored bake equals no level's. */
export function exactHash(sourceHash: string): string {
  return sourceHash.slice(0, 16);
}

/** The `sourceHash` of a bake's mirror image along X. */
export function mirrorHash(sourceHash: string): string {
  return sourceHash.startsWith(MIRRORED) ? sourceHash.slice(MIRRORED.length) : MIRRORED + sourceHash;
}

/** Whether a bake is of these triangles, to within about its tolerance. */
export function hasShape({ sourceHash, tolerance }: Pvs, meshes: Shape[]): boolean {
  const sums = sumCorners(meshes, tolerance, sourceHash.startsWith(MIRRORED) ? -1 : 1);
  // Rounding may have carried each sum to the next step.
  for (let i = 0; i < 27; i++) {
    const near = sums.map((sum, at) => sum + (Math.floor(i / 3 ** at) % 3) - 1);
    if (hashShape(meshes, near) === sourceHash.split('-')[1]) return true;
  }
  return false;
}

/** Whether a bake was cut as the options ask. Options that ask nothing accept any. */
export function hasCutting({ sourceHash }: Pvs, options: BakeOptions): boolean {
  return [sourceHash.split('-')[2], hashCutting({})].includes(hashCutting(options));
}

function hashCutting({ cellSize, grid, chunkTriangles, tolerance }: BakeOptions): string {
  return hashData([cellSize, grid?.x, grid?.y ?? 1, grid?.z, chunkTriangles, tolerance]);
}

function hashShape(meshes: Shape[], sums: number[]): string {
  const solid = meshes.filter(({ indices }) => indices.length > 0);
  return hashData(
    solid.map(({ indices, occludes }) => [indices.length, occludes]),
    sums,
  );
}

/**
 * Along each direction, the sum of all corners, in steps of a third of the tolerance. Each has a random weight, so that
 * errors of rounding cancel out and edits do not.
 */
function sumCorners(meshes: Shape[], tolerance: number, signOfX: number): number[] {
  const random = createRandom(1);
  const weight = (): number => {
    const value = random();
    return value < 0.5 ? value - 1 : value;
  };
  return DIRECTIONS.map(([x, y, z]) => {
    let sum = 0;
    for (const { positions: p, indices } of meshes) {
      const depthOf = (vertex: number): number =>
        signOfX * x * p[3 * vertex] + y * p[3 * vertex + 1] + z * p[3 * vertex + 2];
      for (let i = 0; i < indices.length; i += 3) {
        const a = depthOf(indices[i]);
        const b = depthOf(indices[i + 1]);
        const c = depthOf(indices[i + 2]);
        const low = Math.min(a, b, c);
        const high = Math.max(a, b, c);
        sum += weight() * low + weight() * (a + b + c - low - high) + weight() * high;
      }
    }
    return Math.floor((3 * sum) / tolerance);
  });
}
