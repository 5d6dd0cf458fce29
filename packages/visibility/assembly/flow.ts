// Follows all sight lines from a cell at once. A line only ever climbs or only ever falls along each axis, so within an
// octant the pockets have one order, and a pocket is visited once, after every beam that enters it has been merged.
// Following each chain of portals apart would be a little tighter, and exponential. In JavaScript, with a branch for
// each minimum and maximum, this ran at a third of the speed.
import { BEAM_BYTES, BOX_BYTES, BOX_HIGH, CRACKS, SOURCE, WAYS } from '../src/flow/layout';
import { aim, merge, narrow } from './beams';

// Addresses, which the host sets. src/flow/graph.ts says what these hold.
export let cellOf: usize;
export let orders: usize;
export let ranks: usize;
export let exitStarts: usize;
export let exitTargets: usize;
export let exitBoxes: usize;
export let patchStarts: usize;
export let patchTargets: usize;
export let patchPyramids: usize;
export let patchBoxes: usize;
/** The beam that waits at each pocket, or 0. */
export let beamAt: usize;
/** A bit for each rank at which a beam waits. */
export let waiting: usize;
/** The results: a bit for each cell, a bit for each target, and a box round what is seen beyond the level. */
export let seenCells: usize;
export let seenTargets: usize;
export let beyond: usize;

let pocketCount = 0;
let pyramid = 0;
let octant = 0;
let waitingCount = 0;
let firstWord = 0;
/** Free beams are a list through their first word. The last freed is the first taken, so they stay in the cache. */
let freeBeam: usize = 0;

/** `beams` has room for two more beams than there are pockets. */
export function start(pockets: i32, beams: usize): void {
  pocketCount = pockets;
  for (let i = pockets + 1; i >= 0; i--) release(beams + BEAM_BYTES * i);
}

function take(): usize {
  const beam = freeBeam;
  freeBeam = load<usize>(beam);
  return beam;
}

function release(beam: usize): void {
  store<usize>(beam, freeBeam);
  freeBeam = beam;
}

function get(array: usize, index: i32): i32 {
  return load<i32>(array + 4 * index);
}

function setBit(words: usize, bit: i32): void {
  store<i32>(words + 4 * (bit >> 5), get(words, bit >> 5) | (1 << bit));
}

/** Follows the lines of one octant that leave by a list of exits. `source` is room for a box. */
export function follow(lineOctant: i32, exits: usize, exitCount: i32, source: usize): void {
  let lowest = f32x4.splat(Infinity);
  let highest = f32x4.splat(-Infinity);
  for (let i = 0; i < exitCount; i++) {
    lowest = f32x4.pmin(lowest, v128.load(exitBoxes + BOX_BYTES * get(exits, i)));
    highest = f32x4.pmax(highest, v128.load(exitBoxes + BOX_BYTES * get(exits, i), BOX_HIGH));
  }
  v128.store(source, lowest);
  v128.store(source, highest, BOX_HIGH);
  octant = lineOctant;
  for (pyramid = 3 * octant; pyramid < 3 * octant + 3; pyramid++) {
    aim(pyramid, source);
    firstWord = pocketCount;
    for (let i = 0; i < exitCount; i++) pass(SOURCE, get(exits, i));
    sweep();
  }
}

/** Visits the waiting pockets in order, until none is left. */
function sweep(): void {
  for (let word = firstWord; waitingCount > 0; waitingCount--) {
    while (get(waiting, word) === 0) word++;
    const bits = get(waiting, word);
    store<i32>(waiting + 4 * word, bits & (bits - 1));
    const pocket = get(orders, octant * pocketCount + 32 * word + ctz(bits));
    const beam = get(beamAt, pocket) as usize;
    visit(beam, pocket);
    for (let exit = get(exitStarts, WAYS * pocket + CRACKS); exit < get(exitStarts, WAYS * pocket + WAYS); exit++) {
      const through = take();
      if (narrow(beam, exitBoxes + BOX_BYTES * exit, through)) visit(through, get(exitTargets, exit));
      release(through);
    }
    store<i32>(beamAt + 4 * pocket, 0);
    release(beam);
  }
}

/** Marks what a beam meets in a pocket, and passes it on. */
function visit(beam: usize, pocket: i32): void {
  setBit(seenCells, get(cellOf, pocket));
  for (let patch = get(patchStarts, pocket), end = get(patchStarts, pocket + 1); patch < end; patch++) {
    const target = get(patchTargets, patch);
    const isWanted = ~(get(seenTargets, target >> 5) >> target) & (get(patchPyramids, patch) >> pyramid) & 1;
    if (isWanted && narrow(beam, patchBoxes + BOX_BYTES * patch, 0)) setBit(seenTargets, target);
  }
  for (let axis = 0; axis < 3; axis++) {
    const way = WAYS * pocket + 2 * axis + ((octant >> axis) & 1);
    for (let exit = get(exitStarts, way), end = get(exitStarts, way + 1); exit < end; exit++) pass(beam, exit);
  }
}

/** Sends what fits of a beam through an exit, to wait in the pocket behind it. */
function pass(beam: usize, exit: i32): void {
  const box = exitBoxes + BOX_BYTES * exit;
  const narrowed = take();
  if (narrow(beam, box, narrowed)) {
    const pocket = get(exitTargets, exit);
    if (pocket < 0) leaveLevel(box);
    else if (get(beamAt, pocket)) merge(narrowed, get(beamAt, pocket));
    else {
      const rank = get(ranks, octant * pocketCount + pocket);
      store<usize>(beamAt + 4 * pocket, narrowed);
      setBit(waiting, rank);
      waitingCount++;
      firstWord = min(firstWord, rank >> 5);
      return;
    }
  }
  release(narrowed);
}

function leaveLevel(box: usize): void {
  for (let axis = 0; axis < 3; axis++) {
    const low = beyond + 4 * axis;
    const isDown = (octant >> axis) & 1;
    store<f32>(low, isDown ? -Infinity : min(load<f32>(low), load<f32>(box + 4 * axis)));
    store<f32>(low, isDown ? max(load<f32>(low, 12), load<f32>(box + 4 * axis, BOX_HIGH)) : Infinity, 12);
  }
}
