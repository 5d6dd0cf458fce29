import { EngineError, mergeMeshes } from '@engine/math';
import type { Arena, Part, Triangles } from '../arena/arena';
import { guessUnit, guessUp, trimmedBox } from './guess';
import type { LevelFile } from './read';
import { settleLevel } from './settle';
import { UNITS, type UpAxis } from './units';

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

/** Single precision is too coarse for paint and shadows much further out, so such a level is moved to the origin. */
const FAR_FROM_ORIGIN = 1000;

/** Scales and turns a level, and finds places to stand in it. It takes seconds on a large one. */
export function prepareLevel({ name, parts }: LevelFile, options: LevelOptions = {}): PreparedLevel {
  if (options.metresPerUnit !== undefined && !(options.metresPerUnit >= 1e-6 && options.metresPerUnit <= 1e6)) {
    throw new EngineError(
      'BAD_OPTION',
      `A unit of ${options.metresPerUnit} m cannot be used. Give a positive number, such as 0.01 for centimetres.`,
    );
  }
  const up = options.up ?? guessUp(mergeMeshes(parts) as Triangles);
  const upright = up === 'y' ? parts : mapCorners(parts, (x, y, z) => [x, z, -y]);
  const mesh = mergeMeshes(upright) as Triangles;
  const metresPerUnit = options.metresPerUnit ?? guessUnit(mesh);
  options.onProgress?.(0.2);

  const median = trimmedBox(mesh, 0.5).min;
  const isFar = Math.hypot(median.x, median.y, median.z) * metresPerUnit > FAR_FROM_ORIGIN;
  const origin = isFar ? median : { x: 0, y: 0, z: 0 };
  const scaled = mapCorners(upright, (x, y, z) => [
    (x - origin.x) * metresPerUnit,
    (y - origin.y) * metresPerUnit,
    (z - origin.z) * metresPerUnit,
  ]);

  const unit = UNITS.find((known) => known.metresPerUnit === metresPerUnit)?.name ?? `units of ${metresPerUnit} m`;
  const reading = `${unit}, ${up.toUpperCase()} up`;
  const arena = settleEitherWay(name, scaled, options.night ?? false, reading);
  options.onProgress?.(1);
  const wasGuessed = options.up === undefined || options.metresPerUnit === undefined;
  return { arena, metresPerUnit, up, summary: `${wasGuessed ? 'Guessed' : 'Using'} ${reading}.` };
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

function mapCorners(parts: Part[], map: (x: number, y: number, z: number) => number[]): Part[] {
  return parts.map((part) => {
    const positions = part.positions.slice();
    for (let i = 0; i < positions.length; i += 3)
      positions.set(map(positions[i], positions[i + 1], positions[i + 2]), i);
    return { ...part, positions };
  });
}
