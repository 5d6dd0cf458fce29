import source from 'inline-worker:./bake/worker-entry.ts';
import { startWorker, type WorkerCallOptions } from '@engine/math/worker';
import type { BakedLevel, BakeInput } from './bake/bake-level';
import { checkRange } from '@engine/math/check';
import type { AcousticMesh, AcousticsOptions } from './acoustics';
import { MaterialTable } from './materials';
import { buildTriangleTree, type TriangleTree } from './rays/triangle-tree';
import { readMeshes } from './read-meshes';

type Meshes = AcousticMesh | readonly AcousticMesh[];
type Settings = Required<Omit<AcousticsOptions, 'onProgress' | 'signal'>>;

/** A lattice coarser than this many metres may miss a door. */
const DOOR_WIDTH = 0.75;

/** Bakes on a thread of its own, which ends with the bake. The input's arrays are moved there. */
async function bakeInWorker(input: BakeInput, options: WorkerCallOptions = {}): Promise<BakedLevel> {
  options.signal?.throwIfAborted();
  const worker = startWorker(source);
  try {
    const transfer = [input.corners.buffer, input.materials.buffer] as ArrayBuffer[];
    return await worker.call<BakedLevel>('bake', input, { ...options, transfer });
  } finally {
    worker.dispose();
  }
}

/** What is settled before the first bake, and serves every later one. */
export class LevelBaker {
  readonly settings: Settings;
  readonly table = new MaterialTable();
  #hasWarned = false;

  constructor(options: AcousticsOptions) {
    this.settings = {
      material: options.material ?? 'default',
      distanceFactor: checkRange('distanceFactor', options.distanceFactor ?? 1, 1e-9, 1e6),
      resolution: checkRange('resolution', options.resolution ?? 0.25, 0.05, 100),
      reverb: checkRange('reverb', options.reverb ?? 1, 0, 10),
      reflections: checkRange('reflections', options.reflections ?? 1, 0, 10),
      effort: checkRange('effort', options.effort ?? 1, 0.1, 1000),
    };
    this.table.numberOf(this.settings.material);
  }

  buildTree(meshes: Meshes): TriangleTree {
    const { corners, materials } = readMeshes(meshes, this.table, this.settings.material, this.settings.distanceFactor);
    return buildTriangleTree(corners, materials);
  }

  /** Bad meshes throw at once. */
  bake(meshes: Meshes, { onProgress, signal }: AcousticsOptions): Promise<BakedLevel> {
    const { material, distanceFactor, resolution } = this.settings;
    const input = { ...readMeshes(meshes, this.table, material, distanceFactor), resolution };
    return bakeInWorker(input, { onProgress, signal }).then((level) => this.#warnIfCoarse(level));
  }

  #warnIfCoarse(level: BakedLevel): BakedLevel {
    if (level.resolution > Math.max(DOOR_WIDTH, this.settings.resolution) && !this.#hasWarned) {
      this.#hasWarned = true;
      console.warn(
        `createAcoustics: the level is so large that openings under ${level.resolution.toFixed(1)} m may be missed. ` +
          'Give only the part round the player, and change it with setLevel. If a unit is not a metre, give distanceFactor.',
      );
    }
    return level;
  }
}
