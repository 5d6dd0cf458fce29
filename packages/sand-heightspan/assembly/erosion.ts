// The erosion kernel, in AssemblyScript. src/erosion/js-kernel.ts is its twin, and explains the rule.
// Only IEEE add, multiply, divide and square root are used, so both give the same bits.
import {
  BLOCK_EAST,
  BLOCK_SKIPPED,
  BLOCK_WEST,
  FIRM,
  FLOOR,
  JOB_BLOCK,
  JOB_EAST,
  JOB_LAYERED,
  JOB_MOVED,
  JOB_NORTH,
  JOB_PAGE,
  JOB_SOUTH,
  JOB_WEST,
  JOB_WORDS,
  JOBS,
  MAX_DROP,
  NEXT,
  PACKED,
  SCRATCH,
  TILE,
  WALL,
} from '../src/grid/layout';

// Addresses here count bytes.
const ROW = TILE * 4;
const LAST_ROW = (TILE - 1) * ROW;
const VECTOR = 16;

function address(job: i32, field: i32): i32 {
  return load<i32>(job + field * 4) << 2;
}

/** Each lane's western neighbour, given the vector before it. */
function westOf(before: v128, here: v128): v128 {
  return i32x4.shuffle(before, here, 3, 4, 5, 6);
}

function eastOf(here: v128, after: v128): v128 {
  return i32x4.shuffle(here, after, 1, 2, 3, 4);
}

function addTo(at: i32, change: v128): void {
  v128.store(at, i32x4.add(v128.load(at), change));
}

function lanesSet(value: v128): i32 {
  return i32x4.bitmask(i32x4.eq(value, i32x4.splat(0))) ^ 15;
}

/** Leaves columns at or beside upper pockets to the graph pass, breaks walls, and puts the firm levels in scratch. */
function prepare(job: i32, wall: i32): i32 {
  const page = address(job, JOB_PAGE);
  let moved = 0;
  for (let z = 0; z < TILE; z++) {
    const row = page + z * ROW;
    const northRow = z > 0 ? row - ROW : address(job, JOB_NORTH) + LAST_ROW;
    const southRow = z < TILE - 1 ? row + ROW : address(job, JOB_SOUTH);
    let skipped = 0;
    for (let x = 0; x < ROW; x += VECTOR) {
      const at = row + x;
      const before = x > 0 ? at - VECTOR : address(job, JOB_WEST) + z * ROW + ROW - VECTOR;
      const after = x < ROW - VECTOR ? at + VECTOR : address(job, JOB_EAST) + z * ROW;
      const next = v128.load(at, NEXT * 4);
      const along = v128.or(westOf(v128.load(before, NEXT * 4), next), eastOf(next, v128.load(after, NEXT * 4)));
      const across = v128.or(v128.load(northRow + x, NEXT * 4), v128.load(southRow + x, NEXT * 4));
      const plain = i32x4.eq(v128.or(next, v128.or(along, across)), i32x4.splat(0));
      skipped |= (i32x4.bitmask(plain) ^ 15) << (x >> 2);
      let firm = v128.load(at, FIRM * 4);
      if (wall > 0) {
        const top = v128.load(at);
        const lowest = i32x4.min_s(
          i32x4.min_s(westOf(v128.load(before), top), eastOf(top, v128.load(after))),
          i32x4.min_s(v128.load(northRow + x), v128.load(southRow + x)),
        );
        const core = i32x4.shr_s(i32x4.add(v128.load(at, PACKED * 4), i32x4.splat(3)), 2);
        const loosened = i32x4.max_s(lowest, i32x4.add(v128.load(at, FLOOR * 4), core));
        const tooTall = i32x4.gt_s(i32x4.sub(firm, lowest), i32x4.splat(wall));
        const breaks = v128.and(v128.and(plain, tooTall), i32x4.lt_s(loosened, firm));
        if (v128.any_true(breaks)) {
          firm = v128.bitselect(loosened, firm, breaks);
          v128.store(at, firm, FIRM * 4);
          moved |= (i32x4.bitmask(breaks) << (x >> 2)) | (0x10000 << z);
        }
      }
      v128.store(z * ROW + x, v128.bitselect(firm, i32x4.splat(WALL), plain), SCRATCH * 4);
    }
    store<i32>(address(job, JOB_BLOCK) + z * 4, skipped, BLOCK_SKIPPED * 4);
  }
  return moved;
}

function dropTo(top: v128, neighbour: v128, zero: v128, maxDrop: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.min_s(i32x4.max_s(i32x4.sub(top, neighbour), zero), maxDrop));
}

/** Adding 2^23 leaves a small whole number in the low bits, in far fewer instructions than a saturating conversion. */
function wholeShare(weight: v128, drop: v128, magic: v128): v128 {
  return i32x4.sub(f32x4.add(f32x4.trunc(f32x4.mul(weight, drop)), magic), magic);
}

function flowTile(job: i32, firmPlane: i32, start: f32, stop: f32): i32 {
  const page = address(job, JOB_PAGE);
  const east = address(job, JOB_EAST);
  const west = address(job, JOB_WEST) + ROW - VECTOR;
  const block = address(job, JOB_BLOCK);
  const zero = i32x4.splat(0);
  const maxDrop = i32x4.splat(MAX_DROP);
  const magic = f32x4.splat(8388608);
  const startSquared = f32x4.splat(start * start);
  const stopSlope = f32x4.splat(stop);
  for (let x = 0; x < 2 * ROW; x += VECTOR) v128.store(block + x, zero);

  let columns = 0;
  let rows = 0;
  for (let offset = 0; offset <= LAST_ROW; offset += ROW) {
    const row = page + offset;
    const northRow = offset > 0 ? row - ROW : address(job, JOB_NORTH) + LAST_ROW;
    const southRow = offset < LAST_ROW ? row + ROW : address(job, JOB_SOUTH);
    const above = block + offset;
    let before = v128.load(west + offset);
    let top = v128.load(row);
    let lastEast = zero;
    let lastWest = zero;
    let lastChange = zero;
    let moved = 0;
    for (let x = 0; x < ROW; x += VECTOR) {
      const after = v128.load(x < ROW - VECTOR ? row + x + VECTOR : east + offset);
      const dE = dropTo(top, eastOf(top, after), zero, maxDrop);
      const dW = dropTo(top, westOf(before, top), zero, maxDrop);
      const dS = dropTo(top, v128.load(southRow + x), zero, maxDrop);
      const dN = dropTo(top, v128.load(northRow + x), zero, maxDrop);
      const slopeSquared = f32x4.add(
        f32x4.add(f32x4.mul(dE, dE), f32x4.mul(dW, dW)),
        f32x4.add(f32x4.mul(dS, dS), f32x4.mul(dN, dN)),
      );
      const steep = f32x4.gt(slopeSquared, startSquared);
      let qE = zero;
      let qW = zero;
      let qS = zero;
      let out = zero;
      if (v128.any_true(steep)) {
        const loose = f32x4.convert_i32x4_s(i32x4.max_s(i32x4.sub(top, v128.load(firmPlane + offset + x)), zero));
        const excess = f32x4.sub(f32x4.splat(1), f32x4.div(stopSlope, f32x4.sqrt(slopeSquared)));
        const drops = f32x4.add(f32x4.add(dE, dW), f32x4.add(dS, dN));
        const most = f32x4.div(f32x4.mul(f32x4.splat(0.99999), loose), drops);
        const weight = v128.and(f32x4.pmin(f32x4.mul(f32x4.splat(0.24), excess), most), steep);
        const qN = wholeShare(weight, dN, magic);
        qE = wholeShare(weight, dE, magic);
        qW = wholeShare(weight, dW, magic);
        qS = wholeShare(weight, dS, magic);
        out = i32x4.add(i32x4.add(qE, qW), i32x4.add(qS, qN));
        moved |= lanesSet(out) << (x >> 2);
        addTo(above + x, qN);
      }
      v128.store(above + x, qS, 2 * ROW);
      // A vector's change is complete once the next one has said what it sends west.
      if (x > 0) addTo(above + ROW + x - VECTOR, i32x4.add(lastChange, eastOf(lastWest, qW)));
      else store<i32>(block + (offset >> 4), i32x4.extract_lane(qW, 0), BLOCK_WEST * 4);
      lastChange = i32x4.sub(westOf(lastEast, qE), out);
      lastEast = qE;
      lastWest = qW;
      before = top;
      top = after;
    }
    addTo(above + 2 * ROW - VECTOR, i32x4.add(lastChange, eastOf(lastWest, zero)));
    store<i32>(block + (offset >> 4), i32x4.extract_lane(lastEast, 3), BLOCK_EAST * 4);
    columns |= moved;
    if (moved) rows |= 0x10000 << (offset >> 6);
  }
  return columns | rows;
}

export function flow(count: i32, start: i32, stop: i32, wall: i32): void {
  for (let i = 0; i < count; i++) {
    const job = (JOBS + i * JOB_WORDS) * 4;
    let moved = 0;
    let firmPlane = address(job, JOB_PAGE) + FIRM * 4;
    if (wall > 0 || load<i32>(job, JOB_LAYERED * 4)) {
      moved = prepare(job, wall);
      firmPlane = SCRATCH * 4;
    }
    store<i32>(job, moved | flowTile(job, firmPlane, f32(start), f32(stop)), JOB_MOVED * 4);
  }
}

function addRow(to: i32, from: i32): void {
  addTo(to, v128.load(from));
  addTo(to + VECTOR, v128.load(from, VECTOR));
  addTo(to + 2 * VECTOR, v128.load(from, 2 * VECTOR));
  addTo(to + 3 * VECTOR, v128.load(from, 3 * VECTOR));
}

function addColumn(to: i32, from: i32): void {
  for (let z = 0; z < TILE; z++) store<i32>(to + z * ROW, load<i32>(to + z * ROW) + load<i32>(from + z * 4));
}

export function apply(count: i32): void {
  for (let i = 0; i < count; i++) {
    const job = (JOBS + i * JOB_WORDS) * 4;
    const moved = load<i32>(job, JOB_MOVED * 4);
    if (!moved) continue;
    const page = address(job, JOB_PAGE);
    const block = address(job, JOB_BLOCK);
    for (let offset = 0; offset <= LAST_ROW; offset += ROW) addRow(page + offset, block + ROW + offset);
    if (moved & 0x10000) addRow(address(job, JOB_NORTH) + LAST_ROW, block);
    if (moved < 0) addRow(address(job, JOB_SOUTH), block + (TILE + 1) * ROW);
    if (moved & 1) addColumn(address(job, JOB_WEST) + ROW - 4, block + BLOCK_WEST * 4);
    if (moved & 0x8000) addColumn(address(job, JOB_EAST), block + BLOCK_EAST * 4);
  }
}
