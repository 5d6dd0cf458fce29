import { EngineError } from '@engine/math';

/** What a bake's memory depends on. */
interface BakeSize {
  meshes: readonly unknown[];
  doors: readonly string[];
  grid: number[] | undefined;
  triangleCount: number;
  faceBudget: number;
  chunkTriangles: number;
  groupTriangles: number;
  maxBytes: number;
}

/** The peak of the stage that finds cells, measured on the corpus and rounded up. */
const BYTES_PER_FACE = 4000;
const BYTES_PER_TRIANGLE = 100;
const BYTES_PER_CELL = 30_000;

/** More cells than can fit, so that cutting stops in time to be refused. */
export function mostCells({ maxBytes }: BakeSize): number {
  return Math.ceil(maxBytes / BYTES_PER_CELL) + 1;
}

/** Throws unless a bake with this many cells fits in the memory allowed, and names what to change. */
export function checkMemory(plan: BakeSize, cellCount: number): void {
  const groupCount =
    plan.faceBudget < plan.triangleCount ? plan.meshes.length + (2 * plan.triangleCount) / plan.groupTriangles : 0;
  const chunkCount = plan.meshes.length + plan.faceBudget / plan.chunkTriangles + groupCount;
  const forTriangles = plan.triangleCount * BYTES_PER_TRIANGLE + (plan.faceBudget + 6 * groupCount) * BYTES_PER_FACE;
  const rowsPerCell = plan.doors.length > 0 ? 2 : 1;
  const bytes = forTriangles + cellCount * (BYTES_PER_CELL + (rowsPerCell * (cellCount + chunkCount)) / 8);
  if (bytes <= plan.maxBytes) return;
  const [cause, remedy] =
    forTriangles > bytes / 2
      ? [`${plan.triangleCount} triangles`, 'Bake simpler meshes']
      : [
          `${cellCount.toLocaleString('en')} cells or more`,
          plan.grid ? 'Use a coarser grid' : 'Give a larger cellSize',
        ];
  throw new EngineError(
    'BAKE_TOO_LARGE',
    `With ${cause}, this bake needs about ${megabytes(bytes)} MB, and maxBytes allows ${megabytes(plan.maxBytes)} MB. ` +
      `${remedy}, or raise maxBytes.`,
  );
}

function megabytes(bytes: number): string {
  return Number((bytes / 1e6).toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 6 });
}
