import { inflateSync } from 'fflate';
import type { BoxLike, Vec3Like } from '@engine/math';
import maze from './maze.json';

/** A hedge maze, as tests and benchmarks need it. */
export interface MazeMesh {
  positions: Float32Array;
  indices: Uint32Array;
  /** The space in which players and their cameras move. */
  bounds: BoxLike;
  /** The feet of the eight players at the start. */
  spawns: Vec3Like[];
}

function unpack(text: string): ArrayBuffer {
  return inflateSync(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))).slice().buffer;
}

/**
 * The paintball game's day maze of seed 1, as one plain mesh whose ground is at height 0. It is kept as data (the arrays
 * deflated, in base64), so that figures stay comparable when the game's generator changes.
 */
export function mazeMesh(): MazeMesh {
  return {
    ...structuredClone({ bounds: maze.bounds, spawns: maze.spawns }),
    positions: new Float32Array(unpack(maze.positions)),
    indices: new Uint32Array(unpack(maze.indices)),
  };
}
