import type { QuatLike, Vec3Like } from '@engine/math';
import type { SandOptions } from '../field/settings';
import type { SandKernel, SandStats } from '../field/types';
import type { Motion } from '../state/snapshot';

export interface Opening {
  source: SandOptions | Uint8Array | ArrayBuffer;
  kernel?: SandKernel;
}

/** A method of the field, or of the body with this id. */
export interface Command {
  body?: number;
  method: string;
  args: unknown[];
  /** The `moveTo` calls made since the last command. Only the worker knows the rotation to keep where none was given. */
  moves: Map<number, { position: Vec3Like; rotation?: QuatLike }>;
}

/** A command's result, and what it changed. */
export interface Update {
  result: unknown;
  tiles: [tile: number, code: Int32Array | undefined][];
  motion: Motion;
  stats: SandStats;
  hasHistory: boolean;
}
