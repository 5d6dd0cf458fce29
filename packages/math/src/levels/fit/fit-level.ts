import { createVec3, lengthVec3, scaleVec3 } from '../../algebra/vec3';
import { checkChoice, checkRange } from '../../check';
import { mergeMeshes, transformMesh } from '../../mesh/mesh';
import type { LevelMesh } from '../level';
import { trimmedBox } from './detail-box';
import { guessUnit, LEVEL_UNITS } from './guess-unit';
import { guessUpAxis, UP_AXES, type UpAxis } from './guess-up-axis';

type Geometry = Pick<LevelMesh, 'positions' | 'indices' | 'normals'>;

/** Options of {@link fitLevel}. */
export interface FitLevelOptions {
  /** The metres in one of the file's units, such as 0.01 for centimetres. @defaultValue guessed */
  metresPerUnit?: number;
  /** The file's axis that points up. @defaultValue guessed */
  up?: UpAxis;
  /** The axis that the guess takes where the level's shape leaves it in doubt. @defaultValue 'y' */
  usualUp?: UpAxis;
}

/** A level in metres with Y up, and how its file was taken. */
export interface FittedLevel<Mesh = LevelMesh> {
  /** Copies of the meshes, with new positions and normals. All else in them is shared. */
  meshes: Mesh[];
  /** The metres in one of the file's units. */
  metresPerUnit: number;
  /** The file's axis that points up. */
  up: UpAxis;
  /** Those two in words, such as "centimetres, Z up". */
  description: string;
  /** The matrix from the file's space to the fitted one, with its translation at 12 to 14. */
  matrix: number[];
}

/** Single precision is too coarse for decals and shadows much further out. */
const FAR_FROM_ORIGIN = 1000;
/** Takes (x, y, z) to (x, z, -y). Written out, since the cosine of a right angle is not exactly 0. */
const Z_UP_TO_Y_UP = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];
const UNTURNED = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/**
 * Brings a level from any modelling program into metres with Y up, guessing what you do not say. A level that lies over
 * a kilometre from the origin is moved there.
 * @example const { meshes, description } = fitLevel((await readLevel(file)).meshes);
 */
export function fitLevel<Mesh extends Geometry>(
  meshes: readonly Mesh[],
  options: FitLevelOptions = {},
): FittedLevel<Mesh> {
  const merged = mergeMeshes(meshes);
  const up = checkChoice('up', options.up ?? guessUpAxis(merged, options.usualUp), UP_AXES);
  const turn = up === 'y' ? UNTURNED : Z_UP_TO_Y_UP;
  const upright = up === 'y' ? merged : transformMesh(turn, merged);
  const metresPerUnit = checkRange('metresPerUnit', options.metresPerUnit ?? guessUnit(upright), 1e-6, 1e6);

  const toOrigin = scaleVec3(trimmedBox(upright, 0.5).min, -metresPerUnit, createVec3());
  const { x, y, z } = lengthVec3(toOrigin) > FAR_FROM_ORIGIN ? toOrigin : createVec3();
  const matrix = [...turn.slice(0, 12).map((value) => value * metresPerUnit), x, y, z, 1];
  const fit = (mesh: Mesh): Mesh => ({
    ...mesh,
    positions: transformMesh(matrix, mesh).positions,
    ...(mesh.normals && up === 'z' && { normals: turnUpright(mesh.normals) }),
  });
  const unit = LEVEL_UNITS.find((known) => known.metresPerUnit === metresPerUnit)?.name;
  const description = `${unit ?? `units of ${metresPerUnit} m`}, ${up.toUpperCase()} up`;
  return { meshes: meshes.map(fit), metresPerUnit, up, description, matrix };
}

function turnUpright(normals: Float32Array): Float32Array {
  return normals.map((value, i) => (i % 3 === 0 ? value : i % 3 === 1 ? normals[i + 1] : -normals[i - 1]));
}
