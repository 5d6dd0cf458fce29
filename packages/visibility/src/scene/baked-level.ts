import { BOTH_SIDES, type PlacedMesh } from '@engine/scene-reader/common';
import { EngineError, transformMesh } from '@engine/math';
import type { LiveStage } from '../live/stage';
import type { BakedChunks } from '../live/stage-object';
import { tablesOf } from '../pvs';
import type { LevelPart, Match } from './match-bake';
import { NOT_DRAWN, NOT_READY, type TrackedMesh } from './tracked-mesh';

/** A mesh as it was baked. */
class BakedMesh<Drawn extends PlacedMesh> {
  /** In the order of its objects. */
  readonly parts: LevelPart[] = [];
  chunks: (BakedChunks | null)[] = [];
  /** Whether the bake counts on each part to hide things. */
  occludes: boolean[] = [];
  door = -1;
  /** Whether it still hides all that the bake counts on. */
  isIntact = true;
  /** Whether an eye outside its box sees only the drawn sides of those parts; and whether any eye does. */
  hidesFromOutside = true;
  hidesFromAnywhere = true;
  version = -1;
  readonly box = new Float64Array(6);
  private readonly source: Drawn['source'];
  private readonly shapeVersion: number;
  private readonly matrices: Float64Array;
  private readonly closed: (boolean | undefined)[] = [];

  constructor(
    readonly tracked: TrackedMesh<Drawn>,
    door: string | undefined,
  ) {
    const { drawn } = tracked;
    const { source } = drawn;
    this.source = source;
    this.shapeVersion = source?.shapeVersion ?? 0;
    this.matrices = drawn.matrices.slice(0, 16 * drawn.copyCount);
    if (!source) return;
    const { bounds, positions } = source;
    const isSheet = [0, 1, 2].some((axis) => bounds[axis] === bounds[axis + 3]);
    for (let copy = 0; copy < drawn.copyCount; copy++) {
      const placed = transformMesh(this.matrices.subarray(16 * copy, 16 * copy + 16), { positions, indices: [] });
      for (const part of source.parts) {
        const mayOcclude = tracked.isSolid(part);
        const { triangles } = part;
        this.parts.push({
          positions: placed.positions,
          // The bake spends its care on the fronts of triangles.
          indices: drawn.isMirrored(copy) ? triangles.map((_, i) => triangles[i + [0, 1, -1][i % 3]]) : triangles,
          occludes: mayOcclude && drawn.isShown && !(isSheet && part.sides !== BOTH_SIDES),
          mayOcclude,
          split: drawn.copyCount === 1,
          door,
        });
      }
    }
  }

  /** Compares it with what was baked. */
  refresh(): void {
    const { tracked, matrices } = this;
    const { drawn, objects } = tracked;
    const { source } = drawn;
    this.version = tracked.version;
    let isInPlace = source === this.source && source?.shapeVersion === this.shapeVersion && !source.pose;
    isInPlace &&= 16 * drawn.copyCount === matrices.length && objects.length === this.parts.length;
    for (let i = 0; isInPlace && i < matrices.length; i++)
      isInPlace = Math.abs(matrices[i] - drawn.matrices[i]) <= 1e-6;

    this.isIntact = this.hidesFromOutside = this.hidesFromAnywhere = true;
    for (let i = 0; i < objects.length; i++)
      objects[i].baked = isInPlace && tracked.reach === 0 ? this.chunks[i] : null;
    for (let i = 0; i < this.parts.length; i++) {
      if (!this.occludes[i]) continue;
      const part = source?.parts[i % source.parts.length];
      const isDrawn = isInPlace && (tracked.rules & (NOT_DRAWN | NOT_READY)) === 0;
      if (!part || !isDrawn || part.clipPlaneCount > 0 || !tracked.isSolid(part)) this.isIntact = false;
      else if (part.sides !== BOTH_SIDES) {
        this.hidesFromAnywhere = false;
        this.hidesFromOutside &&= this.closed[i] ??= isClosed(this.parts[i]);
      }
    }
    if (!this.isIntact || this.hidesFromAnywhere) return;
    for (let copy = 0; copy < drawn.copyCount; copy++) {
      drawn.boundCopy(copy, copyBox);
      for (let side = 0; side < 6; side++) {
        if (copy === 0 || copyBox[side] < this.box[side] === side < 3) this.box[side] = copyBox[side];
      }
    }
  }
}

const copyBox = new Float64Array(6);

/** Whether every edge is run along as often one way as the other, by a sum of hashes in which such pairs cancel. */
function isClosed({ positions, indices }: LevelPart): boolean {
  const hashOf = (corner: number): number => {
    let hash = 0;
    for (let axis = 0; axis < 3; axis++) {
      hash = Math.imul(hash ^ Math.round(1e4 * positions[3 * indices[corner] + axis]), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash;
  };
  const mix = (a: number, b: number): number => Math.imul(a, Math.imul(b ^ (b >>> 13), 0x85ebca6b) >>> 3);
  let sum = 0;
  for (let i = 0; i < indices.length; i++) {
    const [from, to] = [hashOf(i), hashOf(i % 3 === 2 ? i - 2 : i + 1)];
    sum = (sum + mix(from, to) - mix(to, from)) | 0;
  }
  return sum === 0;
}

/** The meshes that a bake was made of, and whether that bake holds for the scene as it is now. */
export class BakedLevel<Drawn extends PlacedMesh> {
  /** A baked wall that no longer hides what it did. */
  displaced: Drawn['mesh'] | null = null;
  private readonly meshes: BakedMesh<Drawn>[];
  private openDoors = new Uint8Array(0);

  constructor(meshes: Map<TrackedMesh<Drawn>, string | undefined>) {
    this.meshes = Array.from(meshes, ([tracked, door]) => {
      try {
        return new BakedMesh(tracked, door);
      } catch (cause) {
        if (!(cause instanceof EngineError)) throw cause;
        throw new EngineError(cause.code, `Mesh "${(tracked.mesh as { name: string }).name}": ${cause.message}`, {
          cause,
        });
      }
    });
  }

  get parts(): LevelPart[] {
    return this.meshes.flatMap(({ parts }) => parts);
  }

  /** Takes the bake's chunks. A bake that was made elsewhere may count on more of the parts to hide things. */
  attach(stage: LiveStage<unknown>, { pvs, chunks }: Match, isOwnBake: boolean): void {
    const { chunkMeshes, meshDoors } = tablesOf(pvs);
    stage.setPvs(pvs);
    this.openDoors = new Uint8Array(pvs.doors.length);
    for (const mesh of this.meshes) {
      mesh.occludes = mesh.parts.map((part) => (isOwnBake ? part.occludes : part.mayOcclude));
      mesh.chunks = mesh.parts.map((part) => {
        const own = chunks.get(part);
        return own ? stage.listChunks(own[0], own[0] + own.length) : null;
      });
      const doors = new Set(mesh.chunks.map((own) => (own && meshDoors?.[chunkMeshes[own.first]]) ?? -1));
      mesh.door = doors.size === 1 ? [...doors][0] : -1;
    }
  }

  /**
   * Follows the scene, and tells whether the bake may narrow what the camera sees. The bake takes both sides of a wall
   * to hide, so unless `hidesBothWays` it may not where the camera could be behind a one-sided one.
   */
  update({ view, pvs, nearBox }: LiveStage<unknown>, hidesBothWays: boolean): boolean {
    const { meshes, openDoors } = this;
    if (!view || !pvs) return false;
    let isInFront = true;
    this.displaced = null;
    openDoors.fill(0);
    for (let i = 0; i < meshes.length; i++) {
      const mesh = meshes[i];
      if (mesh.version !== mesh.tracked.version) mesh.refresh();
      if (mesh.isIntact) isInFront &&= mesh.hidesFromAnywhere || (mesh.hidesFromOutside && !touches(mesh.box, nearBox));
      else if (mesh.door >= 0) openDoors[mesh.door] = 1;
      else this.displaced = mesh.tracked.mesh;
    }
    for (let door = 0; door < openDoors.length; door++)
      view.setDoor(pvs.doors[door], openDoors[door] ? 'open' : 'shut');
    return this.displaced === null && (isInFront || hidesBothWays);
  }
}

function touches(a: Float64Array, b: Float64Array): boolean {
  return a[0] <= b[3] && a[1] <= b[4] && a[2] <= b[5] && b[0] <= a[3] && b[1] <= a[4] && b[2] <= a[5];
}
