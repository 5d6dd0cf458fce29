import { checkMesh, EngineError, type BoxLike, type IndexedMesh } from '@engine/math';
import { checkCount, invalidArgument } from '@engine/math/check';
import { emptyExtent, growExtent, longestSide, type Extent } from '../space/winding';
import { checkMemory } from './memory';
import type { BakeOptions, PvsGrid, PvsLevel } from './options';
import { hashSource } from './source-hash';

/** A checked mesh. */
export interface PlannedMesh extends IndexedMesh {
  occludes: boolean;
  split: boolean;
  door?: string;
}

/** A level and its options, checked, with every default filled in. */
export interface Plan {
  meshes: PlannedMesh[];
  triangleCount: number;
  /** The names of the doors, in the order in which they first come. */
  doors: string[];
  /** At most this many triangles become faces, and the others make groups of at most `groupTriangles`. */
  faceBudget: number;
  groupTriangles: number;
  box: Extent;
  eyeBox: Extent;
  cellSize: number | undefined;
  grid: number[] | undefined;
  chunkTriangles: number;
  /** Unless `cellSize` says so, no cell this narrow is cut further. */
  finest: number;
  epsilon: number;
  tolerance: number;
  maxBytes: number;
  sourceHash: string;
}

/** Past this, 32-bit floats are too coarse to tell a crack from a door. */
const FARTHEST = 1e6;

/** A level of more triangles than the first keeps the second as faces, and makes about twice the third in groups. */
const MOST_FACES = 200_000;
const MOST_FACES_AMONG_GROUPS = 160_000;
const GROUPS = 6000;

/** Checks all that can be checked before any work starts. */
export function planBake(level: PvsLevel, options: BakeOptions): Plan {
  const meshes = checkMeshes(level);
  const { cellSize, chunkTriangles, tolerance, maxBytes = 2 ** 31, workers } = options;
  for (const [name, value] of Object.entries({ cellSize, tolerance, maxBytes })) {
    if (value === undefined || (Number.isFinite(value) && value > 0)) continue;
    throw invalidArgument(name, value, 'a finite number above 0');
  }
  for (const [name, value] of Object.entries({ chunkTriangles, workers })) {
    if (value !== undefined) checkCount(name, value, 1);
  }
  const grid = options.grid === undefined ? undefined : checkGrid(options.grid);
  if (grid && cellSize !== undefined) throw badOption('grid and cellSize both set the size of cells. Give one.');

  const triangleCount = countTriangles(meshes);
  const doors = [...new Set(meshes.flatMap(({ door }) => door ?? []))];
  const levelBox = measureLevel(meshes);
  const eyeBox = options.eyeBounds === undefined ? levelBox : checkEyeBounds(options.eyeBounds, levelBox);
  const box = [...levelBox];
  growExtent(box, eyeBox);
  const reach = Math.max(...box.map(Math.abs));
  if (reach > FARTHEST) {
    throw new EngineError(
      'LEVEL_TOO_LARGE',
      `The level or eyeBounds reaches ${reach} from the origin, and the limit is ${FARTHEST}. Move it or scale it down.`,
    );
  }

  const finest = Math.min(3, longestSide(levelBox) / 12);
  // Positions are mostly rounded to 32 bits, whose steps widen away from the origin.
  const epsilon = Math.max(Math.min(2e-4, finest / 1000, tolerance ?? 1), reach * 2 ** -21);
  const settings = {
    epsilon,
    eyeBox,
    cellSize,
    grid,
    chunkTriangles: chunkTriangles ?? Math.max(16, Math.ceil(triangleCount / 2000)),
    tolerance: Math.max(tolerance ?? finest / 100, epsilon),
  };
  const sourceHash = hashSource(meshes, settings, options);
  const faceBudget = triangleCount <= MOST_FACES ? triangleCount : MOST_FACES_AMONG_GROUPS;
  const groupTriangles = Math.max(chunkTriangles ?? 0, Math.ceil(triangleCount / GROUPS));
  const plan = {
    meshes,
    triangleCount,
    doors,
    faceBudget,
    groupTriangles,
    finest,
    box,
    maxBytes,
    sourceHash,
    ...settings,
  };
  // Even empty space is cut to twice the cell size, so there will be at least this many.
  const counts =
    grid ?? [0, 1, 2].map((axis) => Math.ceil((eyeBox[axis + 3] - eyeBox[axis]) / (2 * (cellSize ?? Infinity))));
  checkMemory(plan, counts[0] * counts[1] * counts[2]);
  return plan;
}

function countTriangles(meshes: PlannedMesh[]): number {
  return meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
}

function checkMeshes(level: PvsLevel): PlannedMesh[] {
  const meshes = [level].flat();
  return meshes.map((mesh, index) => {
    try {
      const checked = { ...checkMesh(mesh), occludes: mesh.occludes !== false, split: mesh.split !== false };
      if (mesh.door === undefined) return checked;
      if (typeof mesh.door === 'string') return { ...checked, door: mesh.door };
      throw invalidArgument('door', mesh.door, 'a name');
    } catch (cause) {
      if (!(cause instanceof EngineError) || meshes.length === 1) throw cause;
      throw new EngineError(cause.code, `Mesh ${index}: ${cause.message}`, { cause });
    }
  });
}

/** The box round the vertices in use. A flat or empty level is given a little thickness. */
function measureLevel(meshes: PlannedMesh[]): Extent {
  const box = emptyExtent();
  for (const { positions, indices } of meshes) {
    for (const vertex of indices) {
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(box[axis], positions[3 * vertex + axis]);
        box[axis + 3] = Math.max(box[axis + 3], positions[3 * vertex + axis]);
      }
    }
  }
  if (box[0] > box[3]) box.fill(0);
  return box.map((side, i) => (box[(i % 3) + 3] - box[i % 3] > 0.01 ? side : side + (i < 3 ? -0.01 : 0.01)));
}

function checkEyeBounds(bounds: BoxLike, levelBox: Extent): Extent {
  const given = [bounds?.min, bounds?.max].flatMap((corner) => [corner?.x, corner?.y, corner?.z]);
  const box = given.map((side, i) => (side === (i < 3 ? -Infinity : Infinity) ? levelBox[i] : side));
  for (let axis = 0; axis < 3; axis++) {
    if (Number.isFinite(box[axis]) && Number.isFinite(box[axis + 3]) && box[axis] < box[axis + 3]) continue;
    throw badOption(
      `eyeBounds runs from ${box[axis]} to ${box[axis + 3]} along ${'xyz'[axis]}. ` +
        'Give { min, max }, each { x, y, z }, with min below max.',
    );
  }
  return box;
}

function checkGrid(grid: PvsGrid): number[] {
  return [checkCount('grid.x', grid?.x, 1), checkCount('grid.y', grid?.y ?? 1, 1), checkCount('grid.z', grid?.z, 1)];
}

function badOption(message: string): EngineError {
  return new EngineError('BAD_OPTION', message);
}
