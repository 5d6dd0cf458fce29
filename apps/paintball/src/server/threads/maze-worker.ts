import { parentPort } from 'node:worker_threads';
import { createMaze, type MazeOptions } from '../../sim/arena/maze';
import { prepareArena } from '../../sim/bots';

parentPort?.on('message', (options: MazeOptions) => parentPort?.postMessage(prepareArena(createMaze(options))));
