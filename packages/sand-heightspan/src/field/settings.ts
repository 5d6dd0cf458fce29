import { copyVec3, createVec3, EngineError, type Vec3Like } from '@engine/math';
import { checkCount, checkRange } from '@engine/math/check';
import { MAX_HEIGHT, UNIT } from '../grid/layout';
import { checkCoordinates } from './checks';
import { resolveMaterial, SAND_MATERIALS, type SandMaterial, type SandMaterialName } from './material';
import type { SandKernel } from './types';

/** How to make a field. */
export interface SandOptions {
  /** Cells along X, up to 8192. @defaultValue 256 */
  columns?: number;
  /** Cells along Z, up to 8192. @defaultValue `columns` */
  rows?: number;
  /** The width of a cell, in metres. @defaultValue 0.01 */
  cellSize?: number;
  /** How deep the sand lies on the bed, in metres, up to 4096 cell widths. @defaultValue ten cell widths */
  depth?: number;
  /** The corner of the bed that the field starts from. @defaultValue (0, 0, 0) */
  origin?: Vec3Like;
  /** A preset, or what differs from dry sand. @defaultValue 'drySand' */
  material?: SandMaterialName | Partial<SandMaterial>;
  /** Replaces the material's angle of repose. */
  reposeDegrees?: number;
  /** The surface's y at each column, row after row, in place of a level `depth`. */
  heights?: ArrayLike<number>;
  /** Erosion sweeps in a simulated second. More make sand settle sooner, and cost more. @defaultValue 360 */
  sweepRate?: number;
  /** Pulls falling sand down, in metres a second squared. @defaultValue 9.81 */
  gravity?: number;
  /** Insists on one kernel. @defaultValue WASM where it can run, and JS elsewhere */
  kernel?: SandKernel;
}

/** What never changes in a field. */
export interface Settings {
  columns: number;
  rows: number;
  cellSize: number;
  depth: number;
  origin: Vec3Like;
  sweepRate: number;
  gravity: number;
}

const MAX_SIDE = 8192;

export function readSettings(options: SandOptions): Settings {
  if (typeof options !== 'object' || options === null) {
    throw new EngineError('BAD_OPTION', `The options are ${options}. Give an object such as { columns: 256 }.`);
  }
  const { columns = 256, rows = columns, cellSize = 0.01, depth = 10 * cellSize } = options;
  const { origin = createVec3(), sweepRate = 360, gravity = 9.81 } = options;
  const settings = {
    columns: checkCount('columns', columns, 1, MAX_SIDE),
    rows: checkCount('rows', rows, 1, MAX_SIDE),
    cellSize: checkRange('cellSize', cellSize, 1e-5, 1000),
    depth: checkRange('depth', depth, 0, (MAX_HEIGHT / UNIT) * cellSize),
    origin: Object.freeze(copyVec3(checkCoordinates('origin', origin), createVec3())),
    sweepRate: checkRange('sweepRate', sweepRate, 1, 1e6),
    gravity: checkRange('gravity', gravity, 0.01, 1000),
  };
  checkCapacity(settings, columns * rows * Math.round((depth / cellSize) * UNIT));
  return settings;
}

export function readMaterial({ material = 'drySand', reposeDegrees }: SandOptions): SandMaterial {
  return resolveMaterial({ reposeDegrees }, resolveMaterial(material, SAND_MATERIALS.drySand));
}

/** Refuses more sand than always finds room in the field, or than a double counts exactly. */
export function checkCapacity({ columns, rows, cellSize }: Settings, units: number): void {
  const capacity = Math.min(columns * rows * MAX_HEIGHT, 2 ** 52);
  if (units <= capacity) return;
  const volume = (amount: number): string => ((amount / UNIT) * cellSize ** 3).toPrecision(3);
  throw new EngineError(
    'TOO_MUCH_SAND',
    `That makes ${volume(units)} m³ of sand, and this field holds ${volume(capacity)}. Use less, or larger cells.`,
  );
}
