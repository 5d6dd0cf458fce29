import type { WorkerHandle } from '@engine/math/worker';
import { copySolidState, type Solid } from '../bodies/solid';
import { isSameMaterial } from '../field/material';
import type { World } from '../field/world';
import { restoreFlow } from '../state/snapshot';
import { decodeTile } from '../state/tile-codec';
import type { Command, Update } from './protocol';

/** Vectors of some libraries keep x, y and z behind accessors, which do not cross to a worker. */
export function toPlain(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || 'length' in value || 'byteLength' in value) return value;
  if ('positions' in value) return { positions: value.positions, indices: Reflect.get(value, 'indices') };
  const keys = 'x' in value ? ['x', 'y', 'z', 'w'] : Object.keys(value);
  return Object.fromEntries(keys.map((key) => [key, toPlain(Reflect.get(value, key))]));
}

/** Sends commands to the worker, and keeps a mirror of its field. */
export class Link {
  moves: Command['moves'] = new Map();
  /** The bodies by id. Removed ones are kept only while an undo could bring them back. */
  private readonly solids = new Map<number, Solid>();

  constructor(
    readonly worker: WorkerHandle,
    readonly mirror: World,
  ) {}

  /** `adopt` sees the result first, so that a new body is in the mirror before its spans are. */
  async call<Result>(
    method: string,
    args: unknown[],
    body?: number,
    adopt?: (result: Result) => void,
  ): Promise<Result> {
    const command: Command = { body, method, args: args.map(toPlain), moves: this.moves };
    this.moves = new Map();
    const update = await this.worker.call<Update>('run', command);
    adopt?.(update.result as Result);
    this.apply(update);
    return update.result as Result;
  }

  private apply({ tiles, motion, stats, hasHistory }: Update): void {
    const { mirror } = this;
    // A view tells a new material by its identity.
    if (motion.materials.some((material, layer) => !isSameMaterial(material, mirror.materials[layer]))) {
      mirror.adoptMaterials(motion.materials.map((material) => Object.freeze(material)));
    }
    for (const [tile, code] of tiles) decodeTile(mirror.grid, tile, code);
    restoreFlow(mirror, motion);
    mirror.grid.releasePristinePages();
    Object.assign(mirror.stats, stats);

    if (!hasHistory) this.solids.clear();
    for (const solid of mirror.solids.splice(0)) this.solids.set(solid.id, solid);
    mirror.rasters.length = 0;
    for (const { id, state, window } of motion.solids) {
      const solid = this.solids.get(id) as Solid;
      copySolidState(state, solid.state);
      Object.assign(solid.raster, window);
      mirror.register(solid);
      mirror.nextId = Math.max(mirror.nextId, id + 1);
    }
  }
}
