import { parentPort } from 'node:worker_threads';
import { decodeLevel } from '../net/wire/level';
import { createMaze } from '../sim/arena/maze';
import { prepareArena, type PreparedArena } from '../sim/bots';
import { settleLevel } from '../sim/level/settle';
import type { BuildRequest } from './arena-builder';

function bake({ source, night }: BuildRequest): PreparedArena {
  const level = typeof source === 'number' ? null : decodeLevel(source);
  const arena = level ? settleLevel(level.name, level.parts, night) : createMaze({ seed: source as number, night });
  return prepareArena(arena);
}

// What this throws ends the worker, and reaches the builder as its error.
parentPort?.on('message', (order: BuildRequest) => parentPort?.postMessage(bake(order)));
