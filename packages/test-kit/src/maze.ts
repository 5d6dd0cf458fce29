import type { BoxLike, Vec3Like } from '@engine/math';
import { createMaze, type MazeOptions } from '../../../apps/paintball/src/sim/arena/maze';

/** The game's maze, as benchmarks need it. */
export interface MazeMesh {
  positions: Float32Array;
  indices: Uint32Array;
  /** The space in which players and their cameras move. */
  bounds: BoxLike;
  /** The feet of the eight players at the start. */
  spawns: Vec3Like[];
}

/** The game's hedge maze as one plain mesh, from the game's own generator. Its ground is at height 0. */
export function mazeMesh(options?: MazeOptions): MazeMesh {
  const { mesh, bounds, spawns } = createMaze(options);
  return { ...mesh, bounds, spawns: spawns.flat().map((spawn) => spawn.position) };
}
