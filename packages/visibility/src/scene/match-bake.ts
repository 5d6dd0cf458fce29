import { EngineError } from '@engine/math';
import type { BakeOptions } from '../bake/options';
import { planBake, type Plan } from '../bake/plan';
import { hasCutting, hasShape } from '../bake/source-hash';
import { loadOrBakePlan, type LoadOrBakeOptions } from '../file/load-or-bake';
import { tablesOf, type Pvs } from '../pvs';
import { emptyExtent } from '../space/winding';
import { mirrorPvs } from './mirror-pvs';

/** One part of one copy of a mesh, in world space. */
export interface LevelPart {
  positions: ArrayLike<number>;
  indices: Uint32Array;
  occludes: boolean;
  /** Whether it would hide things if it were shown, and could be seen from both sides. */
  mayOcclude: boolean;
  split: boolean;
  door: string | undefined;
}

/** A bake in the scene's axes, and the chunks of each part of the level, in the bake's order. */
export interface Match {
  pvs: Pvs;
  chunks: Map<LevelPart, number[]>;
}

/** Takes the bake that the options give, or loads or bakes one, and fits it to the parts. */
export async function findBake(
  parts: LevelPart[],
  options: LoadOrBakeOptions & { pvs?: Pvs },
): Promise<{ match: Match; isOwnBake: boolean }> {
  const plan = options.pvs ? null : planBake(parts, options);
  const pvs = plan ? await loadOrBakePlan(plan, options, (file) => adoptBake(file, parts, plan, options)) : options.pvs;
  const match = matchBake(pvs as Pvs, parts);
  if (match) return { match, isOwnBake: pvs?.sourceHash === plan?.sourceHash };
  throw new EngineError(
    'PVS_MISMATCH',
    'This pvs was baked from other meshes. Bake the same triangles in world space, one mesh for each submesh, or leave pvs out.',
  );
}

/** Fits a bake, as it is or mirrored, to parts that may be in another order. It goes by the boxes of the chunks. */
function matchBake(pvs: Pvs, parts: LevelPart[]): Match | undefined {
  const matches = [pvs, mirrorPvs(pvs)].flatMap((candidate) => {
    const chunks = matchChunks(candidate, parts);
    return chunks ? [{ pvs: candidate, chunks }] : [];
  });
  // Both fit where the boxes are symmetrical, though what is in them may not be.
  return (matches.length > 1 && matches.find(isSameShape)) || matches[0];
}

/** A file that another program baked, such as the command line, in the scene's axes. Nothing if it is stale. */
function adoptBake(file: Pvs, parts: LevelPart[], plan: Plan, options: BakeOptions): Pvs | undefined {
  const match = hasCutting(file, options) && matchBake(file, parts);
  if (!match || !isSameShape(match)) return undefined;
  const { pvs } = match;
  return !options.eyeBounds || isNear(plan.eyeBox, tablesOf(pvs).boxes, 6, pvs.tolerance) ? pvs : undefined;
}

function isSameShape({ pvs, chunks }: Match): boolean {
  const parts = [...chunks.keys()];
  // To the command line, a sheet hides things even if it cannot be seen from behind.
  const withSheets = parts.map((part) => ({ ...part, occludes: part.mayOcclude }));
  return hasShape(pvs, parts) || hasShape(pvs, withSheets);
}

function matchChunks(pvs: Pvs, parts: LevelPart[]): Match['chunks'] | undefined {
  const { chunkMeshes, chunkStarts } = tablesOf(pvs);
  const meshes = new Map<number, number[]>();
  chunkMeshes.forEach((mesh, chunk) => meshes.get(mesh)?.push(chunk) ?? meshes.set(mesh, [chunk]));

  const left = parts.filter(({ indices }) => indices.length > 0);
  const matched: Match['chunks'] = new Map();
  for (const chunks of meshes.values()) {
    const corners = 3 * (chunkStarts[chunks[chunks.length - 1] + 1] - chunkStarts[chunks[0]]);
    const at = left.findIndex(
      (part) => part.indices.length === corners && chunks.every((chunk) => fillsChunk(pvs, chunk, part)),
    );
    if (at < 0) return undefined;
    matched.set(left.splice(at, 1)[0], chunks);
  }
  return left.length === 0 ? matched : undefined;
}

/** Whether the triangles of a part that a chunk names have that chunk's box. */
function fillsChunk(pvs: Pvs, chunk: number, { positions, indices }: LevelPart): boolean {
  const { chunkStarts, chunkTriangles, chunkBoxes } = tablesOf(pvs);
  const box = emptyExtent();
  for (let i = 3 * chunkStarts[chunk]; i < 3 * chunkStarts[chunk + 1]; i++) {
    const vertex = indices[3 * chunkTriangles[Math.floor(i / 3)] + (i % 3)];
    for (let axis = 0; axis < 3; axis++) {
      const at = positions[3 * vertex + axis];
      // Leaving at once keeps a search among thousands of instances short.
      if (!(at >= chunkBoxes[6 * chunk + axis] - pvs.tolerance)) return false;
      box[axis] = Math.min(box[axis], at);
      box[axis + 3] = Math.max(box[axis + 3], at);
    }
  }
  return isNear(box, chunkBoxes, 6 * chunk, pvs.tolerance);
}

function isNear(box: number[], boxes: Float64Array, start: number, tolerance: number): boolean {
  return box.every((side, i) => Math.abs(side - boxes[start + i]) <= tolerance);
}
