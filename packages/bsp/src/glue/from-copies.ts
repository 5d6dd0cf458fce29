// Builds BSPs and parts from what either renderer's reader gives.
import { mergeMeshes, type IndexedMesh } from '@engine/math';
import { hashData } from '@engine/math/file';
import type { Bsp } from '../bsp';
import { buildBsp } from '../build/build-bsp';
import type { Part } from '../world/body';
import type { World } from '../world/world';

/** One copy of a mesh, as plain triangles. */
interface Copy<Mesh> extends IndexedMesh {
  mesh: Mesh;
  instanceIndex: number;
  faceIds?: Uint32Array;
}

interface Run<Mesh> extends Omit<Copy<Mesh>, keyof IndexedMesh> {
  first: number;
}

/** Remembers which mesh each triangle of a BSP came from. */
export class TriangleSources<Mesh> {
  private readonly runs = new WeakMap<Bsp, Run<Mesh>[]>();

  build(copies: Copy<Mesh>[], layerOf: ((mesh: Mesh) => number) | undefined, air: number | undefined): Bsp {
    const merged = mergeMeshes(copies);
    const layers = layerOf && new Float64Array(merged.indices.length / 3);
    let next = 0;
    const runs = copies.map(({ mesh, instanceIndex, indices, faceIds }): Run<Mesh> => {
      const first = next;
      next += indices.length / 3;
      layers?.fill((layerOf as (mesh: Mesh) => number)(mesh), first, next);
      return { mesh, instanceIndex, first, faceIds };
    });
    const bsp = buildBsp(merged, { layers, air });
    this.runs.set(bsp, runs);
    return bsp;
  }

  find(bsp: Bsp, triangle: number): { mesh: Mesh; faceId: number; instanceIndex: number } | undefined {
    const runs = triangle < bsp.triangleCount ? this.runs.get(bsp) : undefined;
    const run = runs?.findLast(({ first }) => first <= triangle);
    if (!run) return undefined;
    const { mesh, instanceIndex, first, faceIds } = run;
    return { mesh, faceId: faceIds?.[triangle - first] ?? triangle - first, instanceIndex };
  }
}

/** A mesh as a reader has it: its triangles in its own space, and the matrix of each copy. */
export interface Drawn<Mesh> {
  mesh: Mesh;
  source: { positions: Float32Array; parts: readonly { triangles: Uint32Array }[] } | null;
  copyCount: number;
  /** The number of its first copy among the mesh's instances, where that is not 0. */
  firstInstance?: number;
  matrices: ArrayLike<number>;
}

/** The options of `addPartsFromMeshes` that do not depend on the renderer. */
export interface PartsOptions<Mesh, Data> {
  /** Chooses among the meshes and their descendants. @defaultValue as for `buildBspFromMeshes` */
  include?: (mesh: Mesh) => boolean;
  /** The layer of a mesh's parts, from 0 to 31. @defaultValue 0 */
  layerOf?: (mesh: Mesh) => number;
  /** The `data` of a part, from its mesh and the number of its instance. @defaultValue none */
  dataOf?: (mesh: Mesh, instanceIndex: number) => Data;
}

/** Each world's BSPs by their content, so that a tile which comes again needs no build, whatever mesh it comes in. */
const built = new WeakMap<object, Map<string, WeakRef<Bsp>>>();

export function addParts<Mesh, Data>(
  world: World<Data>,
  meshes: Drawn<Mesh>[],
  { layerOf, dataOf }: PartsOptions<Mesh, Data>,
): Part<Data>[] {
  const byContent = built.get(world) ?? new Map<string, WeakRef<Bsp>>();
  built.set(world, byContent);
  for (const [hash, reference] of byContent) if (!reference.deref()) byContent.delete(hash);
  const bySource = new Map<object, Bsp>();
  const bspOf = ({ positions, parts }: NonNullable<Drawn<Mesh>['source']>): Bsp => {
    const indices = new Uint32Array(parts.reduce((sum, { triangles }) => sum + triangles.length, 0));
    parts.reduce((at, { triangles }) => (indices.set(triangles, at), at + triangles.length), 0);
    const hash = hashData(positions, indices);
    const bsp = byContent.get(hash)?.deref() ?? buildBsp({ positions, indices });
    byContent.set(hash, new WeakRef(bsp));
    return bsp;
  };
  const added: Part<Data>[] = [];
  try {
    for (const { mesh, source, copyCount, matrices, firstInstance = 0 } of meshes) {
      if (!source) continue;
      const bsp = bySource.get(source) ?? bspOf(source);
      bySource.set(source, bsp);
      for (let copy = 0; copy < copyCount && bsp.triangleCount > 0; copy++) {
        const matrix = Array.from({ length: 16 }, (_, i) => matrices[16 * copy + i]);
        // Scaling to nothing is the usual way to hide one instance.
        if ([0, 4, 8].some((at) => Math.hypot(matrix[at], matrix[at + 1], matrix[at + 2]) < 1e-8)) continue;
        added.push(world.addPart({ bsp, matrix, layer: layerOf?.(mesh), data: dataOf?.(mesh, firstInstance + copy) }));
      }
    }
  } catch (error) {
    for (const part of added) world.remove(part);
    throw error;
  }
  return added;
}
