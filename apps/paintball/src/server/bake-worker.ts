import { parentPort } from 'node:worker_threads';
import { decodeLevel } from '../net/wire/level';
import { createMaze } from '../sim/arena/maze';
import { buildNavigation } from '../sim/bots/navigation';
import { settleLevel } from '../sim/level/settle';
import { createStage } from '../sim/match/stage';
import type { BakeOrder, Venue } from './bakery';

function bake({ source, night }: BakeOrder): Venue {
  const level = typeof source === 'number' ? null : decodeLevel(source);
  const arena = level ? settleLevel(level.name, level.parts, night) : createMaze({ seed: source as number, night });
  const stage = createStage(arena);
  return { stage, navigation: arena.navigation ?? buildNavigation(arena.mesh, stage) };
}

// What this throws ends the worker, and reaches the bakery as its error.
parentPort?.on('message', (order: BakeOrder) => parentPort?.postMessage(bake(order)));
