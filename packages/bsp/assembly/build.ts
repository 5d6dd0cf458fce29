// Grows the tree. src/bsp.ts describes what it writes, and src/build/kernel-layout.ts lays out the memory.
import { BOX } from '../src/build/kernel-layout';
import { LEAF } from '../src/tree-layout';
import { axis, choosePlane, flatGoesLow, plane } from './choose-plane';
import { cutItem, HIGH, ITEM, TRIANGLE, writeItem } from './items';

/** Tells the host the share of the work that is done. */
declare function progress(share: f32): void;

/** Only a node that is more than this share of the work reports progress. */
const REPORTED_SHARE: f32 = 1.0 / 64;
const SMALLEST_SPLIT: usize = 6;

let nodes: usize = 0;
let members: usize = 0;
let maxDepth: i32 = 0;
/** How many words of each have been written. */
export let nodeWords: i32 = 0;
export let memberWords: i32 = 0;

/** The tree takes at most `budget` words, so there must be that much room at both `nodesAt` and `membersAt`. */
export function build(count: i32, nodesAt: usize, membersAt: usize, items: usize, budget: i32, depthLimit: i32): void {
  nodes = nodesAt;
  members = membersAt;
  maxDepth = depthLimit;
  nodeWords = 2;
  memberWords = 0;
  let min = f32x4.splat(Infinity),
    max = f32x4.splat(-Infinity);
  let end = items;
  for (let triangle = 0; triangle < count; triangle++) {
    if (!writeItem(triangle, end)) continue;
    min = f32x4.pmin(min, v128.load(end));
    max = f32x4.pmax(max, v128.load(end, HIGH));
    end += ITEM;
  }
  if (end === items) min = max = f32x4.splat(0);
  v128.store(BOX, min);
  v128.store(BOX, max, HIGH);
  grow(0, items, end, min, max, 0, budget, 0, 1);
}

/**
 * Makes `node` hold the items, and ends before the tree has more than `budget` words. Without a budget, long slanted
 * triangles would be listed in ever more leaves. It is `share` of the work, and `done` came before it.
 */
function grow(
  node: i32,
  from: usize,
  to: usize,
  min: v128,
  max: v128,
  depth: i32,
  budget: i32,
  done: f32,
  share: f32,
): void {
  const count = (to - from) / ITEM;
  const room = budget - nodeWords - memberWords - 4;
  if (count < SMALLEST_SPLIT || depth === maxDepth || room < 2 * <i32>count || !choosePlane(from, to, min, max)) {
    writeLeaf(node, from, to);
    return;
  }
  const pagesShort = <i32>((to + (to - from) + ITEM) >> 16) + 1 - memory.size();
  if (pagesShort > 0 && memory.grow(pagesShort + (memory.size() >> 2)) < 0) unreachable();

  // The high side is packed in place, and the low side goes after the node's own items.
  const lane = axis * 4,
    at = plane,
    flatIsLow = flatGoesLow;
  let high = from,
    low = to;
  for (let item = from; item < to; item += ITEM) {
    const itemMin = v128.load(item),
      itemMax = v128.load(item, HIGH);
    const startsLow = <usize>(load<f32>(item + lane) < at),
      endsHigh = <usize>(load<f32>(item + lane, HIGH) > at);
    if (startsLow & endsHigh) {
      cutItem(itemMin, itemMax, lane >> 2, at, low, high);
      low += ITEM;
      high += ITEM;
      continue;
    }
    // Written to both sides and kept on one, since a branch here would be a coin toss.
    const goesLow = startsLow | ((<usize>flatIsLow) & (endsHigh ^ 1));
    v128.store(low, itemMin);
    v128.store(low, itemMax, HIGH);
    v128.store(high, itemMin);
    v128.store(high, itemMax, HIGH);
    low += goesLow * ITEM;
    high += (goesLow ^ 1) * ITEM;
  }

  const child = nodeWords;
  nodeWords += 4;
  store<i32>(nodes + <usize>node * 4, (child << 2) | (<i32>(lane >> 2)));
  store<f32>(nodes + <usize>node * 4, at, 4);
  const lowCount = <i32>((low - to) / ITEM),
    highCount = <i32>((high - from) / ITEM);
  const keptForHigh = <i32>((<f64>room * highCount) / (lowCount + highCount));
  const lowShare = (share * <f32>lowCount) / <f32>(lowCount + highCount);
  const isAxis = i32x4.eq(i32x4(0, 4, 8, 12), i32x4.splat(<i32>lane));
  grow(
    child,
    to,
    low,
    min,
    v128.bitselect(f32x4.splat(at), max, isAxis),
    depth + 1,
    budget - keptForHigh,
    done,
    lowShare,
  );
  if (share > REPORTED_SHARE && highCount > 0) progress(done + lowShare);
  grow(
    child + 2,
    from,
    high,
    v128.bitselect(f32x4.splat(at), min, isAxis),
    max,
    depth + 1,
    budget,
    done + lowShare,
    share - lowShare,
  );
}

function writeLeaf(node: i32, from: usize, to: usize): void {
  store<i32>(nodes + <usize>node * 4, (memberWords << 2) | LEAF);
  for (let item = from; item < to; item += ITEM) {
    store<i32>(members + <usize>memberWords * 4, <i32>load<f32>(item, TRIANGLE));
    memberWords++;
  }
  store<i32>(nodes + <usize>node * 4, memberWords, 4);
}
