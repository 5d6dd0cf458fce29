import { wrapTables, type Pvs } from '../pvs';
import type { BakeOptions, PvsLevel } from './options';
import { planBake, type Plan } from './plan';

/**
 * Works out what can be seen from where in a level. It runs in workers, so a page stays alive meanwhile.
 * Any triangles will do: open sheets, flipped faces and overlaps need no cleaning, and both sides of a face hide.
 * Rejects with `BAD_MESH`, `BAD_OPTION`, `LEVEL_TOO_LARGE` or `BAKE_TOO_LARGE`.
 * @example const pvs = await bakePvs({ positions, indices });
 * @example const pvs = await bakePvs([walls, { ...windows, occludes: false }], { onProgress });
 */
export async function bakePvs(level: PvsLevel, options: BakeOptions = {}): Promise<Pvs> {
  return bakePlan(planBake(level, options), options);
}

/** Bakes what `planBake` has checked. */
export async function bakePlan(plan: Plan, options: BakeOptions): Promise<Pvs> {
  options.signal?.throwIfAborted();
  options.onProgress?.(0);
  // A page that only loads a baked file never fetches the baker.
  const { runBake } = await import('./run');
  return wrapTables(await runBake(plan, options), plan.tolerance, plan.sourceHash, plan.doors);
}
