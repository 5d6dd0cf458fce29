import type { UpAxis } from '@engine/math/levels';
import type { DroppedFile } from '@engine/render-babylon';
import type { PreparedLevel } from '../../sim/level';
import type { ImageStack } from '../shading/image-stack';

/** A level file, and how to read its numbers. What is left out is guessed. */
export interface LevelRequest {
  file: DroppedFile;
  reading: { metresPerUnit?: number; up?: UpAxis };
}

/** A level that is ready to be shown and played. */
export interface OpenedLevel extends PreparedLevel {
  /** The images that its parts wear, where it has any. */
  skins?: ImageStack;
  /** What was left out of it. */
  warnings: string[];
}
