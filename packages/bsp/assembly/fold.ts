// Folds the tree for rays. A fork stands for a few levels of it: up to four of their subtrees, each with the box of the
// triangles in it, so that one SIMD step does the work of about three planes and empty leaves cost nothing.
import { BRANCHES, SLOT_BOX, SLOT_CORNERS, SLOT_FORKS, SLOT_MEMBERS, SLOT_NODES } from '../src/ray/kernel-layout';
import { LEAF } from '../src/tree-layout';

/** A fork: the four boxes' lowest x, y and z, their highest, and four links. */
const FORK: usize = 112;
export const HIGHS: usize = 48;
export const LINKS: usize = 96;

/**
 * A link is a fork's address, or has its top bit set for a leaf. It then holds the leaf's first member and, in its low
 * bits, how many there are; where they are too many for that, it holds the leaf's node and a zero.
 */
export const COUNT_BITS = 5;
export const MOST_COUNTED = 31;

/** A subtree while it is being gathered: the corners of its box, and its node. */
const BRANCH: usize = 48;
const HIGH: usize = 16;
const NODE: usize = 32;

let nodes: usize = 0;
let members: usize = 0;
let corners: usize = 0;
let end: usize = 0;

/** Writes the forks of the tree in a slot, the root first, and returns where they end. */
export function fold(slot: usize): usize {
  nodes = load<usize>(slot, SLOT_NODES);
  members = load<usize>(slot, SLOT_MEMBERS);
  corners = load<usize>(slot, SLOT_CORNERS);
  end = load<usize>(slot, SLOT_FORKS);
  v128.store(BRANCHES, v128.load(slot, SLOT_BOX));
  v128.store(BRANCHES, v128.load(slot, SLOT_BOX + 12), HIGH);
  store<usize>(BRANCHES, 0, NODE);
  writeFork(BRANCHES, <usize>BRANCHES + BRANCH);
  return end;
}

function isLeaf(node: usize): bool {
  return (load<i32>(nodes + node) & 3) === LEAF;
}

function isEmpty(node: usize): bool {
  return isLeaf(node) && load<i32>(nodes + node) >> 2 === load<i32>(nodes + node, 4);
}

/** Returns the fork's address, and shrinks `parent`'s box to what it holds. */
function writeFork(parent: usize, first: usize): i32 {
  const fork = end;
  end += FORK;
  if (end > (<usize>memory.size()) << 16 && memory.grow(1 + (memory.size() >> 5)) < 0) unreachable();
  const last = gather(parent, first);
  let min = f32x4.splat(Infinity),
    max = f32x4.splat(-Infinity);
  for (let slot = fork, branch = first; slot < fork + 16; slot += 4, branch += BRANCH) {
    if (branch < last) {
      store<i32>(slot, isLeaf(load<usize>(branch, NODE)) ? linkLeaf(branch) : writeFork(branch, last), LINKS);
    } else {
      v128.store(branch, f32x4.splat(Infinity));
      v128.store(branch, f32x4.splat(-Infinity), HIGH);
    }
    min = f32x4.pmin(min, v128.load(branch));
    max = f32x4.pmax(max, v128.load(branch, HIGH));
    for (let lane: usize = 0; lane < 12; lane += 4) {
      store<f32>(slot + lane * 4, load<f32>(branch + lane));
      store<f32>(slot + lane * 4, load<f32>(branch + lane, HIGH), HIGHS);
    }
  }
  v128.store(parent, min);
  v128.store(parent, max, HIGH);
  return <i32>fork;
}

/** Splits the largest branch until there are four, dropping empty ones. Returns where they end. */
function gather(parent: usize, first: usize): usize {
  memory.copy(first, parent, BRANCH);
  let last = first + BRANCH;
  while (last < first + 4 * BRANCH) {
    let largest: usize = 0,
      largestArea: f32 = -1;
    for (let branch = first; branch < last; branch += BRANCH) {
      const size = f32x4.abs(f32x4.sub(v128.load(branch, HIGH), v128.load(branch)));
      const x = f32x4.extract_lane(size, 0),
        y = f32x4.extract_lane(size, 1),
        z = f32x4.extract_lane(size, 2);
      if (isLeaf(load<usize>(branch, NODE)) || x * y + y * z + z * x <= largestArea) continue;
      largest = branch;
      largestArea = x * y + y * z + z * x;
    }
    if (largest === 0) break;
    const node = load<usize>(largest, NODE);
    const lane = (load<usize>(nodes + node) & 3) * 4,
      low = load<usize>(nodes + node) & ~3,
      plane = load<f32>(nodes + node, 4);
    const highBranch = isEmpty(low) ? largest : last;
    if (!isEmpty(low)) {
      memory.copy(last, largest, BRANCH);
      store<f32>(largest + lane, plane, HIGH);
      store<usize>(largest, low, NODE);
      if (isEmpty(low + 8)) continue;
      last += BRANCH;
    }
    store<f32>(highBranch + lane, plane);
    store<usize>(highBranch, low + 8, NODE);
  }
  return last;
}

/** Returns the leaf's link, and shrinks its box to its triangles. */
function linkLeaf(branch: usize): i32 {
  const node = load<usize>(branch, NODE);
  const first = load<i32>(nodes + node) >> 2,
    count = load<i32>(nodes + node, 4) - first;
  for (let lane: usize = 0; lane < 12; lane += 4) {
    let min = f32x4.splat(Infinity),
      max = f32x4.splat(-Infinity);
    for (let member = first; member < first + count; member++) {
      const three = v128.load(corners + load<usize>(members + <usize>member * 4) * 36 + lane * 3);
      min = f32x4.pmin(min, three);
      max = f32x4.pmax(max, three);
    }
    const least = Mathf.min(
      Mathf.min(f32x4.extract_lane(min, 0), f32x4.extract_lane(min, 1)),
      f32x4.extract_lane(min, 2),
    );
    const most = Mathf.max(
      Mathf.max(f32x4.extract_lane(max, 0), f32x4.extract_lane(max, 1)),
      f32x4.extract_lane(max, 2),
    );
    store<f32>(branch + lane, Mathf.max(least, load<f32>(branch + lane)));
    store<f32>(branch + lane, Mathf.min(most, load<f32>(branch + lane, HIGH)), HIGH);
  }
  const isCounted = count > 0 && count <= MOST_COUNTED;
  return i32.MIN_VALUE | (isCounted ? (first << COUNT_BITS) | count : (<i32>(node >> 2)) << COUNT_BITS);
}
