// Traces many rays together. One ray alone waits at every fork for its last step's result, and half its branches are
// mispredicted. Here each ray in flight takes one step in turn, with no branch, so the processor overlaps their steps.
import {
  BATCH_DIRECTIONS,
  BATCH_DISTANCES,
  BATCH_ORIGINS,
  BATCH_QUEUES,
  BATCH_RAYS,
  BATCH_TRIANGLES,
  Given,
  RAY_BYTES,
  RAYS_IN_FLIGHT,
  SLOT_FORKS,
} from '../src/ray/kernel-layout';
import { enterTimes, leaveTimes, pushInOrder } from './fork-step';
import { visitLeaf } from './leaf-step';
import { FOUND, INDEX, LIMIT, PENDING, prepare, TIMES, TOP } from './ray-state';

/** The addresses of the rays whose next link is a fork, and of the rest. */
const AT_FORKS: usize = BATCH_QUEUES;
const AT_LEAVES: usize = AT_FORKS + RAYS_IN_FLIGHT * 4 + 4;
/** The link at the bottom of every stack. A ray's next link is always the one at its `TOP`. */
const DONE = 0;

/** Returns how many rays hit. A ray that makes no sense ends the batch, with -1 less its index. */
export function traceBatch(slot: usize, count: i32, originStride: usize, mask: i32, maxDistance: f64, range: f64): i32 {
  let started = 0,
    hits = 0;
  let forks: usize = 0,
    leaves: usize = 0;
  for (let ray: usize = BATCH_RAYS; started < count && started < RAYS_IN_FLIGHT; started++, ray += RAY_BYTES) {
    if (!start(ray, slot, started, originStride, maxDistance, range)) return -1 - started;
    store<usize>(forks, ray, AT_FORKS);
    forks += 4;
  }
  while ((forks | leaves) !== 0) {
    let end = forks;
    forks = 0;
    for (let at: usize = 0; at < end; at += 4) {
      const ray = load<usize>(at, AT_FORKS);
      let top = load<usize>(ray, TOP);
      const fork = load<usize>(top, PENDING);
      const enter = enterTimes(ray, fork);
      const missed = i32x4.gt_s(enter, leaveTimes(ray, fork));
      pushInOrder(top, fork, enter, missed);
      top += 12 - <usize>popcnt(i32x4.bitmask(missed)) * 4;
      store<usize>(ray, top, TOP);
      const step = (<usize>(load<i32>(top, PENDING) > 0)) << 2;
      store<usize>(forks, ray, AT_FORKS);
      store<usize>(leaves, ray, AT_LEAVES);
      forks += step;
      leaves += 4 - step;
    }
    // Leaves wait until there are enough of them to overlap too.
    if (leaves < <usize>RAYS_IN_FLIGHT * 2 && forks !== 0) continue;
    end = leaves;
    leaves = 0;
    for (let at: usize = 0; at < end; at += 4) {
      const ray = load<usize>(at, AT_LEAVES);
      let top = load<usize>(ray, TOP);
      const link = load<i32>(top, PENDING);
      if (link !== DONE) {
        top = visitLeaf(ray, slot, link, mask) ? dropFarther(ray, top) : top - 4;
        store<usize>(ray, top, TOP);
      }
      if (load<i32>(top, PENDING) === DONE) {
        const index = load<usize>(ray, INDEX),
          triangle = load<i32>(ray, FOUND);
        store<i32>(index * 4, triangle, BATCH_TRIANGLES);
        store<f64>(index * 8, select<f64>(Infinity, load<f64>(ray, Given.LIMIT), triangle < 0), BATCH_DISTANCES);
        hits += <i32>(triangle >= 0);
        if (started === count) continue;
        if (!start(ray, slot, started, originStride, maxDistance, range)) return -1 - started;
        started++;
        top = ray + 4;
      }
      const step = (<usize>(load<i32>(top, PENDING) > 0)) << 2;
      store<usize>(forks, ray, AT_FORKS);
      store<usize>(leaves, ray, AT_LEAVES);
      forks += step;
      leaves += 4 - step;
    }
  }
  return hits;
}

/** Drops from the stack below `top` all that lies beyond the ray's limit, and returns the new top. */
function dropFarther(ray: usize, top: usize): usize {
  const limit = load<i32>(ray, LIMIT);
  let kept = ray + 4;
  for (let at = kept; at < top; at += 4) {
    const time = load<i32>(at, TIMES);
    store<i32>(kept, time, TIMES);
    store<i32>(kept, load<i32>(at, PENDING), PENDING);
    kept += (<usize>((time & ~15) <= limit)) << 2;
  }
  return kept - 4;
}

/** Readies a ray exactly as Ray's `aim` does, and returns whether it makes sense. */
function start(ray: usize, slot: usize, index: i32, originStride: usize, maxDistance: f64, range: f64): bool {
  const origin = <usize>index * originStride,
    direction = <usize>index * 24;
  const x = load<f64>(origin, BATCH_ORIGINS),
    y = load<f64>(origin, BATCH_ORIGINS + 8),
    z = load<f64>(origin, BATCH_ORIGINS + 16);
  const dx = load<f64>(direction, BATCH_DIRECTIONS),
    dy = load<f64>(direction, BATCH_DIRECTIONS + 8),
    dz = load<f64>(direction, BATCH_DIRECTIONS + 16);
  const xx = dx * dx,
    yy = dy * dy,
    zz = dz * dz;
  const length = Math.sqrt(xx + yy + zz);
  const isInRange = Math.abs(x) <= range && Math.abs(y) <= range && Math.abs(z) <= range;
  if (!(isInRange && length > 1e-150 && length < Infinity)) return false;
  const scale = 1 / length;
  store<f64>(ray, x, Given.ORIGIN);
  store<f64>(ray, y, Given.ORIGIN + 8);
  store<f64>(ray, z, Given.ORIGIN + 16);
  store<f64>(ray, dx * scale, Given.DIRECTION);
  store<f64>(ray, dy * scale, Given.DIRECTION + 8);
  store<f64>(ray, dz * scale, Given.DIRECTION + 16);
  store<f64>(ray, maxDistance, Given.LIMIT);
  store<f64>(ray, 0, Given.DOUBT);
  const isZ = (<usize>(zz >= xx)) & (<usize>(zz >= yy));
  prepare(ray, slot, (isZ << 1) | ((<usize>(yy > xx)) & (isZ ^ 1)));
  store<i32>(ray, index, INDEX);
  store<i32>(ray, DONE, PENDING);
  store<i32>(ray, load<i32>(slot, SLOT_FORKS), PENDING + 4);
  store<usize>(ray, ray + 4, TOP);
  return true;
}
