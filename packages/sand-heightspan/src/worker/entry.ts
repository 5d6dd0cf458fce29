// Runs in the worker. Changed tiles go back as transferred arrays, so no shared memory, and no special header, is needed.
import { serveWorker, type WorkerJob } from '@engine/math/worker';
import { removedError } from '../field/body';
import { createSand, loadSand } from '../field/field';
import { worldOf } from '../field/internals';
import type { Sand } from '../field/types';
import type { TileSet } from '../grid/tile-set';
import { captureMotion } from '../state/snapshot';
import { encodeTile } from '../state/tile-codec';
import type { Command, Opening, Update } from './protocol';

let sand: Sand;
let changed: TileSet;

function open({ source, kernel }: Opening): Uint8Array {
  const isFile = ArrayBuffer.isView(source) || source instanceof ArrayBuffer;
  sand = isFile ? loadSand(source, { kernel }) : createSand({ kernel, ...source });
  changed = worldOf(sand).grid.watch();
  changed.clear();
  return sand.save({ userData: sand.userData });
}

function run({ body, method, args, moves }: Command, job: WorkerJob): Update {
  const world = worldOf(sand);
  const { bodies } = sand;
  for (const each of bodies) {
    const move = moves.get(each.id);
    if (move) each.moveTo(move.position, move.rotation);
  }
  const target = body === undefined ? sand : bodies.find(({ id }) => id === body);
  if (!target && method !== 'remove') throw removedError();
  const value: unknown = target && Reflect.apply(Reflect.get(target, method), target, args);

  world.grid.flush();
  const tiles = Array.from(changed.sorted(), (tile): Update['tiles'][0] => [tile, encodeTile(world.grid, tile)]);
  changed.clear();
  for (const [, code] of tiles) if (code) job.transfer(code.buffer as ArrayBuffer);
  const result = method === 'addBody' ? world.nextId - 1 : value;
  return { result, tiles, motion: captureMotion(world), stats: sand.stats, hasHistory: sand.canUndo || sand.canRedo };
}

serveWorker({ open, run });
