import { EngineError } from '@engine/math';
import type { Plan } from './plan';

/** The peak of the stage that finds cells, measured on the corpus and rounded up. */
const BYTES_PER_TRIANGLE = 4000;
const BYTES_PER_CELL = 30_000;

/** More cells than can fit, so that cutting stops in time to be refused. */
export function mostCells({ maxBytes }: Plan): number {
  return Math.ceil(maxBytes / BYTES_PER_CELL) + 1;
}

/** Throws unless a bake with this many cells fits in the memory allowed, and names what to change. */
export function checkMemory(plan: Plan, cellCount: number): void {
  const chunkCount = plan.meshes.length + plan.triangleCount / plan.chunkTriangles;
  const forTriangles = plan.triangleCount * BYTES_PER_TRIANGLE;
  const bytes = forTriangles + cellCount * (BYTES_PER_CELL + (cellCount + chunkCount) / 8);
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
