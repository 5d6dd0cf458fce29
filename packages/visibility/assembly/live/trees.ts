// Builds the trees. Items are halved along whichever of x, y, z and size they spread widest, so a wall parts from the
// trim on it: the wall is then drawn as an occluder, and the trim need not be.
import {
  BACK_HIDES,
  BRANCH,
  ENABLED,
  FRONT_HIDES,
  ITEM_BYTES,
  ITEM_VALUE,
  NODE_BYTES,
  NODE_COUNT,
  NODE_FIRST,
  NODE_MAX,
  NODE_MIN,
  NODE_PARENT,
  NODE_SIZE,
  OBJECT_FLAGS,
  OBJECT_LEAF,
  OBJECT_MATRIX,
  OBJECT_ROOT,
  OBJECT_SCALE,
  OBJECT_TREE_LEAF,
  POLYGON_BYTES,
  POLYGON_TRIANGLES,
  RANGE_BYTES,
  RANGE_CHILD,
  RANGE_COUNT,
  RANGE_START,
} from '../../src/live/layout';
import { cross, dot, highest, laneX, laneY, laneZ, transform } from './vectors';

/** How much a difference in size counts, beside one in place. */
const SIZE_WEIGHT: f32 = 1;
/** Two triangles make a quad where the fourth corner is within this share of their size from the first one's plane. */
const FLATNESS: f32 = 2e-4;

let rangeCount = 0;

function writeItem(item: usize, low: v128, high: v128, value: usize): void {
  const sides = f32x4.replace_lane(f32x4.sub(high, low), 3, 0);
  const centre = f32x4.mul(f32x4.add(low, high), f32x4.splat(0.5));
  v128.store(item, f32x4.replace_lane(centre, 3, SIZE_WEIGHT * highest(sides)));
  store<usize>(item, value, ITEM_VALUE);
}

/** Sorts items into a tree of ranges, with every child after its parent. Gives the number of ranges. */
export function sortItems(items: usize, count: i32, leafSize: i32, ranges: usize): i32 {
  rangeCount = 1;
  divide(ranges, ranges, items, count, leafSize);
  return rangeCount;
}

function divide(ranges: usize, range: usize, items: usize, count: i32, leafSize: i32): void {
  store<usize>(range, items, RANGE_START);
  store<i32>(range, count, RANGE_COUNT);
  store<i32>(range, count > leafSize ? rangeCount : 0, RANGE_CHILD);
  if (count <= leafSize) return;
  const end = items + ITEM_BYTES * count;
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  for (let item = items; item < end; item += ITEM_BYTES) {
    low = f32x4.pmin(low, v128.load(item));
    high = f32x4.pmax(high, v128.load(item));
  }
  const spreads = f32x4.sub(high, low);
  const lane = i32x4.bitmask(f32x4.eq(spreads, f32x4.splat(highest(spreads))));
  const middle = f32x4.mul(f32x4.add(low, high), f32x4.splat(0.5));
  // Every item is swapped, so that the loop has no branch to mispredict.
  let border = items;
  for (let item = items; item < end; item += ITEM_BYTES) {
    const key = v128.load(item);
    const value = load<i32>(item, ITEM_VALUE);
    v128.store(item, v128.load(border));
    store<i32>(item, load<i32>(border, ITEM_VALUE), ITEM_VALUE);
    v128.store(border, key);
    store<i32>(border, value, ITEM_VALUE);
    border += ITEM_BYTES * i32((i32x4.bitmask(f32x4.lt(key, middle)) & lane & -lane) !== 0);
  }
  const lower = border === items || border === end ? count >> 1 : (((border - items) / ITEM_BYTES) as i32);
  const child = ranges + RANGE_BYTES * rangeCount;
  rangeCount += 2;
  divide(ranges, child, items, lower, leafSize);
  divide(ranges, child + RANGE_BYTES, items + ITEM_BYTES * lower, count - lower, leafSize);
}

function cornerOf(positions: usize, triangle: usize, corner: i32): usize {
  return positions + 12 * load<usize>(triangle + 4 * (corner % 3));
}

function isSamePoint(a: usize, b: usize): bool {
  return (i32x4.bitmask(f32x4.eq(v128.load(a), v128.load(b))) & 7) === 7;
}

/** Writes the corners of the polygon that starts at a triangle. True where the next triangle is part of it. */
function writePolygon(positions: usize, triangle: usize, hasNext: bool, polygon: usize): bool {
  for (let i = 0; hasNext && i < 3; i++) {
    const from = cornerOf(positions, triangle, i);
    for (let j = 0; j < 3; j++) {
      if (!isSamePoint(from, cornerOf(positions, triangle + 12, j))) continue;
      const to = cornerOf(positions, triangle, i + 1);
      if (!isSamePoint(to, cornerOf(positions, triangle + 12, j + 2))) continue;
      const own = cornerOf(positions, triangle, i + 2);
      const other = cornerOf(positions, triangle + 12, j + 1);
      if (!isFlatAndConvex(v128.load(from), v128.load(other), v128.load(to), v128.load(own))) continue;
      v128.store(polygon, i32x4(from as i32, other as i32, to as i32, own as i32));
      return true;
    }
  }
  for (let i = 0; i < 4; i++) store<usize>(polygon + 4 * i, cornerOf(positions, triangle, min(i, 2)));
  return false;
}

function isFlatAndConvex(a: v128, b: v128, c: v128, d: v128): bool {
  const ab = f32x4.sub(b, a);
  const cd = f32x4.sub(d, c);
  const normal = cross(f32x4.sub(c, a), cd);
  const length = sqrt(dot(normal, normal));
  return (
    abs(dot(normal, ab)) <= FLATNESS * length * sqrt(length) &&
    dot(normal, cross(ab, f32x4.sub(c, b))) > 0 &&
    dot(normal, cross(f32x4.sub(a, d), ab)) > 0 &&
    dot(normal, cross(f32x4.sub(c, b), cd)) > 0
  );
}

/** Makes polygons of triangles, and an item for each. Gives their number. */
export function listPolygons(positions: usize, indices: usize, triangles: i32, polygons: usize, items: usize): i32 {
  let count = 0;
  for (let triangle = 0; triangle < triangles; triangle++, count++) {
    const polygon = polygons + POLYGON_BYTES * count;
    const isQuad = writePolygon(positions, indices + 12 * triangle, triangle + 1 < triangles, polygon);
    store<i32>(polygon, 2 * triangle + i32(isQuad), POLYGON_TRIANGLES);
    triangle += i32(isQuad);
    writeItem(items + ITEM_BYTES * count, lowCorner(polygon), highCorner(polygon), polygon);
  }
  return count;
}

function pointOf(polygon: usize, corner: i32): v128 {
  return v128.load(load<usize>(polygon + 4 * corner));
}

function lowCorner(polygon: usize): v128 {
  const first = f32x4.pmin(pointOf(polygon, 0), pointOf(polygon, 1));
  return f32x4.pmin(first, f32x4.pmin(pointOf(polygon, 2), pointOf(polygon, 3)));
}

function highCorner(polygon: usize): v128 {
  const first = f32x4.pmax(pointOf(polygon, 0), pointOf(polygon, 1));
  return f32x4.pmax(first, f32x4.pmax(pointOf(polygon, 2), pointOf(polygon, 3)));
}

/** Fits a branch to its children. False where that changed nothing. */
function fitBranch(node: usize): bool {
  const child = load<usize>(node, NODE_FIRST);
  const low = f32x4.min(v128.load(child, NODE_MIN), v128.load(child + NODE_BYTES, NODE_MIN));
  const high = f32x4.max(v128.load(child, NODE_MAX), v128.load(child + NODE_BYTES, NODE_MAX));
  const size = max(load<f32>(child, NODE_SIZE), load<f32>(child + NODE_BYTES, NODE_SIZE));
  const change = v128.or(v128.xor(low, v128.load(node, NODE_MIN)), v128.xor(high, v128.load(node, NODE_MAX)));
  const isChanged = v128.any_true(change) || size !== load<f32>(node, NODE_SIZE);
  v128.store(node, low, NODE_MIN);
  v128.store(node, high, NODE_MAX);
  store<f32>(node, size, NODE_SIZE);
  return isChanged;
}

/** Turns ranges into nodes. With `polygons` they are a shape's, which are copied there in order; with 0, objects. */
export function writeTree(ranges: usize, count: i32, nodes: usize, polygons: usize): void {
  const firstItem = load<usize>(ranges, RANGE_START);
  for (let i = count - 1; i >= 0; i--) {
    const range = ranges + RANGE_BYTES * i;
    const node = nodes + NODE_BYTES * i;
    const items = load<usize>(range, RANGE_START);
    const child = nodes + NODE_BYTES * load<i32>(range, RANGE_CHILD);
    store<usize>(node, 0, NODE_PARENT);
    if (child !== nodes) {
      store<usize>(node, child, NODE_FIRST);
      store<i32>(node, BRANCH, NODE_COUNT);
      store<usize>(child, node, NODE_PARENT);
      store<usize>(child + NODE_BYTES, node, NODE_PARENT);
      fitBranch(node);
    } else if (polygons) {
      const first = polygons + POLYGON_BYTES * (((items - firstItem) / ITEM_BYTES) as i32);
      writeLeaf(node, items, load<i32>(range, RANGE_COUNT), first);
    } else {
      const object = load<usize>(items, ITEM_VALUE);
      store<usize>(object, node, OBJECT_TREE_LEAF);
      placeObject(object);
    }
  }
}

function writeLeaf(node: usize, items: usize, count: i32, first: usize): void {
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  let largest: f32 = 0;
  for (let i = 0; i < count; i++) {
    const from = load<usize>(items + ITEM_BYTES * i, ITEM_VALUE);
    v128.store(first + POLYGON_BYTES * i, v128.load(from));
    store<i32>(first + POLYGON_BYTES * i, load<i32>(from, POLYGON_TRIANGLES), POLYGON_TRIANGLES);
    low = f32x4.pmin(low, lowCorner(from));
    high = f32x4.pmax(high, highCorner(from));
    const normal = cross(f32x4.sub(pointOf(from, 2), pointOf(from, 0)), f32x4.sub(pointOf(from, 3), pointOf(from, 1)));
    largest = max(largest, dot(normal, normal));
  }
  v128.store(node, low, NODE_MIN);
  v128.store(node, high, NODE_MAX);
  store<usize>(node, first, NODE_FIRST);
  store<i32>(node, count, NODE_COUNT);
  store<f32>(node, sqrt<f32>(0.5 * sqrt(largest)), NODE_SIZE);
}

/** Makes an item of an object, for the next `sortItems`. */
export function listObject(object: usize, item: usize): void {
  const leaf = load<usize>(object, OBJECT_TREE_LEAF);
  writeItem(item, v128.load(leaf, NODE_MIN), v128.load(leaf, NODE_MAX), object);
}

/** Fits an object's leaf, and the nodes above it, to its matrix, its shape and its flags. */
export function placeObject(object: usize): void {
  const matrix = object + OBJECT_MATRIX;
  const root = load<usize>(object, OBJECT_ROOT);
  const leaf = load<usize>(object, OBJECT_TREE_LEAF);
  const xAxis = v128.load(matrix);
  const yAxis = v128.load(matrix, 16);
  const zAxis = v128.load(matrix, 32);
  const sides = f32x4.sub(v128.load(root, NODE_MAX), v128.load(root, NODE_MIN));
  const alongX = f32x4.mul(xAxis, f32x4.splat(laneX(sides)));
  const alongY = f32x4.mul(yAxis, f32x4.splat(laneY(sides)));
  const alongZ = f32x4.mul(zAxis, f32x4.splat(laneZ(sides)));
  const corner = transform(matrix, root + NODE_MIN);
  const zero = f32x4.splat(0);
  const down = f32x4.add(f32x4.add(f32x4.pmin(alongX, zero), f32x4.pmin(alongY, zero)), f32x4.pmin(alongZ, zero));
  const up = f32x4.add(f32x4.add(f32x4.pmax(alongX, zero), f32x4.pmax(alongY, zero)), f32x4.pmax(alongZ, zero));
  // One object that is not a number must not spoil the boxes above it.
  const low = f32x4.pmax(f32x4.splat(-1e18), f32x4.add(corner, down));
  const high = f32x4.pmin(f32x4.splat(1e18), f32x4.add(corner, up));
  v128.store(leaf, low, NODE_MIN);
  v128.store(leaf, high, NODE_MAX);

  const scale = sqrt(max(max(dot(xAxis, xAxis), dot(yAxis, yAxis)), dot(zAxis, zAxis)));
  const flags = load<i32>(object, OBJECT_FLAGS);
  const hides = flags & ENABLED && flags & (FRONT_HIDES | BACK_HIDES) && isFinite(scale + laneX(corner));
  store<f32>(object, copysign(scale, dot(cross(xAxis, yAxis), zAxis)), OBJECT_SCALE);
  store<f32>(leaf, hides ? scale * load<f32>(root, NODE_SIZE) : 0, NODE_SIZE);
  store<usize>(leaf, object, NODE_FIRST);
  store<i32>(leaf, OBJECT_LEAF, NODE_COUNT);
  let node = load<usize>(leaf, NODE_PARENT);
  while (node && fitBranch(node)) node = load<usize>(node, NODE_PARENT);
}
