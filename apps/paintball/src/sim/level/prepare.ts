import {
  EngineError,
  composeMat4,
  createMat4,
  createQuat,
  lengthVec3,
  scaleVec3,
  transformMesh,
  type Mat4Like,
} from '@engine/math';
import type { Arena, Part } from '../arena/arena';
import { vector } from '../match/state';
import { joinTriangles, type Triangles } from '../triangles';
import { middleOf } from './extent';
import { guessUnit, guessUp } from './guess';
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
/** Takes (x, y, z) to (x, z, -y). Written out, since the cosine of a right angle is not exactly 0. */
const Z_UP_TO_Y_UP = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];

/** Scales and turns a level, and finds places to stand in it. It takes seconds on a large one. */
export function prepareLevel(
  { name, parts }: Pick<LevelFile, 'name' | 'parts'>,
  options: LevelOptions = {},
): PreparedLevel {
  if (options.metresPerUnit !== undefined && !(options.metresPerUnit >= 1e-6 && options.metresPerUnit <= 1e6)) {
    throw new EngineError(
      'BAD_OPTION',
      `A unit of ${options.metresPerUnit} m cannot be used. Give a positive number, such as 0.01 for centimetres.`,
    );
  }
  const up = options.up ?? guessUp(joinTriangles(parts));
  const upright = up === 'y' ? parts : transformParts(Z_UP_TO_Y_UP, parts);
  const mesh = joinTriangles(upright);
  const metresPerUnit = options.metresPerUnit ?? guessUnit(mesh);
  options.onProgress?.(0.2);

  const toOrigin = scaleVec3(middleOf(mesh), -metresPerUnit, vector());
  const shift = lengthVec3(toOrigin) > FAR_FROM_ORIGIN ? toOrigin : vector();
  const scale = { x: metresPerUnit, y: metresPerUnit, z: metresPerUnit };
  const scaled = transformParts(composeMat4(shift, createQuat(), scale, createMat4()), upright);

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

function transformParts(matrix: Mat4Like, parts: Part[]): Part[] {
  return parts.map((part) => ({ ...part, ...(transformMesh(matrix, part) as Triangles) }));
}
