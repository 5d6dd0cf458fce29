import { EngineError } from '@engine/math';
import { fitLevel, type UpAxis } from '@engine/math/levels';
import type { Arena, Part } from '../arena/arena';
import type { LevelFile } from './read';
import { settleLevel } from './settle';

/** How to take a level file. What is left out is guessed. */
export interface LevelOptions {
  metresPerUnit?: number;
  up?: UpAxis;
  /** @defaultValue false */
  night?: boolean;
  /** Gets the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** A level that can be played, and how it was taken. */
export interface PreparedLevel {
  arena: Arena;
  metresPerUnit: number;
  up: UpAxis;
  /** Such as "Guessed centimetres, Z up." */
  summary: string;
}

/** Scales and turns a level, and finds places to stand in it. It takes seconds on a large one. */
export function prepareLevel(
  { name, parts, usualUp }: Pick<LevelFile, 'name' | 'parts' | 'usualUp'>,
  options: LevelOptions = {},
): PreparedLevel {
  const { meshes, metresPerUnit, up, description } = fitLevel(parts, { ...options, usualUp });
  options.onProgress?.(0.2);
  const arena = settleEitherWay(name, meshes, options.night ?? false, description);
  options.onProgress?.(1);
  const wasGuessed = options.up === undefined || options.metresPerUnit === undefined;
  return { arena, metresPerUnit, up, summary: `${wasGuessed ? 'Guessed' : 'Using'} ${description}.` };
}

/** A level with no floor that faces up may have been exported with its faces turned over. */
function settleEitherWay(name: string, parts: Part[], night: boolean, reading: string): Arena {
  for (const flipped of [false, true]) {
    try {
      return settleLevel(
        name,
        flipped ? parts.map((part) => ({ ...part, indices: part.indices.toReversed() })) : parts,
        night,
      );
    } catch (error) {
      if (!(error instanceof EngineError) || error.code !== 'NO_PLACE_TO_STAND') throw error;
    }
  }
  throw new EngineError(
    'NO_PLACE_TO_STAND',
    `"${name}" has no floor with room for a player, taken as ${reading}. Choose other units or another up axis, or drop a level in place of a single model.`,
  );
}
