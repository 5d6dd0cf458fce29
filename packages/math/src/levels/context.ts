import { EngineError } from '../engine-error';
import type { SideFile } from './files/side-files';
import type { LevelTexture } from './level';

/** What the reader of one format is given beside the file's content. */
export interface ReadContext {
  /** The level's path among its files. */
  path: string;
  maxTriangles: number;
  /** Whether images are wanted. */
  textures: boolean;
  /** Adds a warning, unless it is there already. */
  warn(message: string): void;
  /** Finds a file that the level names. */
  findFile(reference: string): Promise<SideFile | undefined>;
  /** Finds an image that the level, or the file at `from`, names. A missing one gets a warning. */
  findImage(reference: string, from?: string): Promise<LevelTexture | undefined>;
}

export function tooManyTriangles(limit: number): EngineError {
  return new EngineError('LEVEL_TOO_LARGE', `It has more than ${limit} triangles. Simplify it, or raise maxTriangles.`);
}

/** Lists the first few names, for a warning. */
export function listNames(names: Iterable<string>): string {
  const all = [...names];
  const shown = all.slice(0, 12).map((name) => name.slice(0, 80));
  return shown.join(', ') + (all.length > shown.length ? ` and ${all.length - shown.length} more` : '');
}
