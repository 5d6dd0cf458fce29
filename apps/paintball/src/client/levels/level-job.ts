import type { UpAxis } from '@engine/math/levels';
import type { PreparedLevel } from '../../sim/level';
import type { ImageStack } from '../shading/image-stack';

/** Files that were dropped, of which the one at `path` is the level; or an address as it was given, and in full. */
export type LevelOrigin =
  { name: string; path: string; files: File[] } | { name: string; address: string; url: string };

/** A level, and how to read its numbers. What is left out is guessed. */
export interface LevelRequest {
  source: LevelOrigin;
  reading: { metresPerUnit?: number; up?: UpAxis };
}

/** A level that is ready to be shown and played. */
export interface OpenedLevel extends PreparedLevel {
  /** The images that its parts wear, where it has any. */
  skins?: ImageStack;
  /** The same, encoded, and small enough to send to a room. */
  images: Uint8Array[];
  /** What was left out of it. */
  warnings: string[];
}
