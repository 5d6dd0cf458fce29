// A frame of the live stage, in two passes. The first visits the nodes of all trees nearest first, from one queue, and
// draws the chunks that are large on the screen and not yet hidden. Walking one tree after another would draw all of a
// level's floors before any of its walls. The second pass tests what the first reached against the finished buffer,
// down to single polygons. Nothing is kept from the frame before, so nothing pops.
import {
  BOX_LEAF,
  BRANCH,
  CHUNK_BYTES,
  CHUNK_NEXT,
  CHUNK_NODE,
  ENABLED,
  FRONT_HIDES,
  FRONT_SHOWS,
  FRONTS_CLOCKWISE,
  MOST_CHUNKS,
  MOST_VISITS,
  NODE_BYTES,
  NODE_COUNT,
  NODE_FIRST,
  NODE_SIZE,
  OBJECT_FLAGS,
  OBJECT_LEAF,
  OBJECT_MATRIX,
  OBJECT_NEXT_SEEN,
  OBJECT_PROJECTION,
  OBJECT_ROOT,
  OBJECT_SCALE,
  OBJECT_SEEN_CHUNKS,
  OBJECT_SEEN_FRAME,
  PROBE,
  SPLIT,
  VIEW_MATRIX,
  VISIT_BYTES,
  VISIT_NEARNESS,
  VISIT_NODE,
  VISIT_OBJECT,
  VISIT_RECT,
  WORTH,
  WORTH_FACTOR,
} from '../src/live/layout';
import { AT_EYE, PROJECT_SCRATCH_END, projectBox, scanLeaf, testBoxSides } from './live/project';
import { clearTiles, testRect } from './live/tiles';
import { laneW, laneX, laneY, laneZ, transform, turn } from './live/vectors';

export { nearnessAt } from './live/tiles';
export { listObject, listPolygons, placeObject, sortItems, writeTree } from './live/trees';

/** The visit in hand. */
const VISIT: usize = PROJECT_SCRATCH_END;
/** No more polygons than this are drawn in a frame, which bounds the first pass in any scene. */
const MOST_POLYGONS = 20000;
/** In a rectangle of fewer samples than this, a closer test seldom finds a box hidden. */
const SMALL_RECT: f32 = 64;

/** A heap of visits, with the nearest on top. */
let queue: usize = 0;
let queueCount = 0;
/** The visits that are left for the second pass. */
let reached: usize = 0;
let reachedCount = 0;
let chunks: usize = 0;
let chunkCount = 0;
let frame = 0;
let firstSeen: usize = 0;

/** `visits` has room for twice `MOST_VISITS`, and `seenChunks` for `MOST_CHUNKS`. */
export function startFrame(number: i32, tiles: usize, visits: usize, seenChunks: usize): void {
  clearTiles(tiles);
  frame = number;
  queue = visits;
  reached = visits + VISIT_BYTES * MOST_VISITS;
  chunks = seenChunks;
  queueCount = reachedCount = chunkCount = 0;
  firstSeen = 0;
}

/** Adds a tree of objects, or the leaf of one, to the frame. */
export function addTree(root: usize): void {
  enqueue(root, 0);
}

/** Gives the first of the seen objects. */
export function finishFrame(): usize {
  for (let polygons = 0; queueCount > 0;) {
    dequeue();
    if (!isVisitOpen(VISIT)) continue;
    const node = load<usize>(VISIT, VISIT_NODE);
    const object = load<usize>(VISIT, VISIT_OBJECT);
    const count = load<i32>(node, NODE_COUNT);
    if (polygons > MOST_POLYGONS) leaveForLater();
    else if (count === BRANCH) {
      enqueue(load<usize>(node, NODE_FIRST), object);
      enqueue(load<usize>(node, NODE_FIRST) + NODE_BYTES, object);
    } else {
      scanLeaf(node, object + OBJECT_PROJECTION, windingsOf(object, FRONT_HIDES), false);
      polygons += count;
      leaveForLater();
    }
  }
  for (let i = 0; i < reachedCount; i++) resolve(reached + VISIT_BYTES * i);
  return firstSeen;
}

/** Whether the box at `PROBE` may show. */
export function testProbe(): bool {
  return projectBox(PROBE, VIEW_MATRIX, VISIT) && isVisitOpen(VISIT) && testLeaf(VISIT, PROBE, 0);
}

function isVisitOpen(visit: usize): bool {
  const nearness = load<f32>(visit, VISIT_NEARNESS);
  return nearness === AT_EYE || testRect(v128.load(visit, VISIT_RECT), nearness);
}

/** The windings on the screen that a pair of an object's flags stands for. `frontFlag` is the lower of the two. */
function windingsOf(object: usize, frontFlag: i32): i32 {
  const sides = (load<i32>(object, OBJECT_FLAGS) >> ctz(frontFlag)) & 3;
  const isTurned = (load<u32>(object, OBJECT_SCALE) >> 31) ^ load<u32>(FRONTS_CLOCKWISE);
  return isTurned ? ((sides << 1) | (sides >> 1)) & 3 : sides;
}

/** Sets `VISIT` to a node, or to the root of the object whose leaf it is. False where that is out of view. */
function aim(node: usize, object: usize): bool {
  if (load<i32>(node, NODE_COUNT) === OBJECT_LEAF) {
    object = load<usize>(node, NODE_FIRST);
    if (!(load<i32>(object, OBJECT_FLAGS) & ENABLED)) return false;
    v128.store(object, turn(VIEW_MATRIX, object + OBJECT_MATRIX), OBJECT_PROJECTION);
    v128.store(object, turn(VIEW_MATRIX, object + OBJECT_MATRIX + 16), OBJECT_PROJECTION + 16);
    v128.store(object, turn(VIEW_MATRIX, object + OBJECT_MATRIX + 32), OBJECT_PROJECTION + 32);
    v128.store(object, transform(VIEW_MATRIX, object + OBJECT_MATRIX + 48), OBJECT_PROJECTION + 48);
    node = load<usize>(object, OBJECT_ROOT);
  }
  store<usize>(VISIT, node, VISIT_NODE);
  store<usize>(VISIT, object, VISIT_OBJECT);
  return projectBox(node, object ? object + OBJECT_PROJECTION : VIEW_MATRIX, VISIT);
}

function copyVisit(from: usize, to: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
}

function enqueue(node: usize, object: usize): void {
  if (!aim(node, object)) return;
  const nearness = load<f32>(VISIT, VISIT_NEARNESS);
  const size = load<f32>(node, NODE_SIZE) * (object ? abs(load<f32>(object, OBJECT_SCALE)) : 1);
  if (!(size * (nearness * load<f32>(WORTH_FACTOR) + load<f32>(WORTH)) >= 1) || queueCount === MOST_VISITS) {
    leaveForLater();
    return;
  }
  let at = queueCount++;
  for (; at > 0; at = (at - 1) >> 1) {
    const parent = queue + VISIT_BYTES * ((at - 1) >> 1);
    if (load<f32>(parent, VISIT_NEARNESS) >= nearness) break;
    copyVisit(parent, queue + VISIT_BYTES * at);
  }
  copyVisit(VISIT, queue + VISIT_BYTES * at);
}

function dequeue(): void {
  copyVisit(queue, VISIT);
  const last = queue + VISIT_BYTES * --queueCount;
  const nearness = load<f32>(last, VISIT_NEARNESS);
  let at = 0;
  for (let child = 1; child < queueCount; child = 2 * at + 1) {
    const first = queue + VISIT_BYTES * child;
    child += i32(load<f32>(first + VISIT_BYTES, VISIT_NEARNESS) > load<f32>(first, VISIT_NEARNESS));
    if (load<f32>(queue + VISIT_BYTES * child, VISIT_NEARNESS) <= nearness) break;
    copyVisit(queue + VISIT_BYTES * child, queue + VISIT_BYTES * at);
    at = child;
  }
  copyVisit(last, queue + VISIT_BYTES * at);
}

function leaveForLater(): void {
  // With no room left it is tested against the unfinished buffer, which can only keep more.
  if (reachedCount === MOST_VISITS) resolve(VISIT);
  else copyVisit(VISIT, reached + VISIT_BYTES * reachedCount++);
}

/** Marks what may show under the node of a visit. */
function resolve(visit: usize): void {
  const node = load<usize>(visit, VISIT_NODE);
  const object = load<usize>(visit, VISIT_OBJECT);
  if (object && load<i32>(object, OBJECT_SEEN_FRAME) === frame && !load<usize>(object, OBJECT_SEEN_CHUNKS)) return;
  if (!isVisitOpen(visit)) return;
  if (load<i32>(node, NODE_COUNT) !== BRANCH) {
    if (testLeaf(visit, node, object)) markSeen(node, object);
    return;
  }
  const child = load<usize>(node, NODE_FIRST);
  if (aim(child, object)) resolve(VISIT);
  if (aim(child + NODE_BYTES, object)) resolve(VISIT);
}

/** The closer test of a leaf whose rectangle is open. */
function testLeaf(visit: usize, leaf: usize, object: usize): bool {
  const rect = v128.load(visit, VISIT_RECT);
  if ((laneZ(rect) - laneX(rect)) * (laneW(rect) - laneY(rect)) < SMALL_RECT) return true;
  const matrix = object ? object + OBJECT_PROJECTION : VIEW_MATRIX;
  if (object && load<i32>(leaf, NODE_COUNT) !== BOX_LEAF)
    return scanLeaf(leaf, matrix, windingsOf(object, FRONT_SHOWS), true);
  return load<f32>(visit, VISIT_NEARNESS) === AT_EYE || testBoxSides(leaf, matrix);
}

function markSeen(leaf: usize, object: usize): void {
  if (load<i32>(object, OBJECT_SEEN_FRAME) !== frame) {
    store<i32>(object, frame, OBJECT_SEEN_FRAME);
    store<usize>(object, firstSeen, OBJECT_NEXT_SEEN);
    store<usize>(object, 0, OBJECT_SEEN_CHUNKS);
    firstSeen = object;
  }
  let chunk: usize = 0;
  if (load<i32>(object, OBJECT_FLAGS) & SPLIT && chunkCount < MOST_CHUNKS) {
    chunk = chunks + CHUNK_BYTES * chunkCount++;
    store<usize>(chunk, leaf, CHUNK_NODE);
    store<usize>(chunk, load<usize>(object, OBJECT_SEEN_CHUNKS), CHUNK_NEXT);
  }
  store<usize>(object, chunk, OBJECT_SEEN_CHUNKS);
}
