// Walks a ray through the folded tree. src/ray/kernel-layout.ts lays out the memory.
//
// Nanoseconds a ray in dungeon: 1,050 for a plane-by-plane walk in JavaScript, 680 for that walk here, and 460 with the
// tree folded, while JavaScript still decided each triangle.
import { SINGLE_RAY, SLOT_FORKS } from '../src/ray/kernel-layout';
import { LINKS } from './fold';
import { enterTimes, leaveTimes, pushInOrder } from './fork-step';
import { visitLeaf } from './leaf-step';
import { FOUND, LIMIT, PENDING, prepare, TIMES } from './ray-state';
export { traceBatch } from './batch';
export { fold } from './fold';

const RAY: usize = SINGLE_RAY;

/** Returns the nearest triangle that the ray crosses, or -1, and leaves its distance as the ray's limit. */
export function trace(slot: usize, mainAxis: usize, mask: i32, isAnyEnough: bool): i32 {
  prepare(RAY, slot, mainAxis);
  let link = load<i32>(slot, SLOT_FORKS),
    top = RAY;
  for (;;) {
    if (link >= 0) {
      const fork = <usize>link;
      const enter = enterTimes(RAY, fork);
      const missed = i32x4.gt_s(enter, leaveTimes(RAY, fork));
      const met = i32x4.bitmask(missed) ^ 15;
      if (met !== 0) {
        if ((met & (met - 1)) === 0) link = load<i32>(fork + <usize>ctz(met) * 4, LINKS);
        else {
          pushInOrder(top, fork, enter, missed);
          top += <usize>popcnt(met) * 4 - 4;
          link = load<i32>(top, PENDING);
        }
        continue;
      }
    } else if (visitLeaf(RAY, slot, link, mask) && isAnyEnough) break;
    while (top !== RAY && (load<i32>(top, TIMES - 4) & ~15) > load<i32>(RAY, LIMIT)) top -= 4;
    if (top === RAY) break;
    top -= 4;
    link = load<i32>(top, PENDING);
  }
  return load<i32>(RAY, FOUND);
}
