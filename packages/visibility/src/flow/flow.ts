import { hasBit, lowestBit, setBit, wordsFor } from '../bits';
import { OUTSIDE } from '../space/portals';
import { emptyExtent, growExtent, type Extent } from '../space/winding';
import { Beams, SOURCE_BEAM } from './beams';
import type { Graph } from './graph';

/** What a cell sees. */
export interface Sight {
  /** A bit for each cell, then from the next word a bit for each chunk. */
  row: Uint32Array;
  /** Holds all that can be seen beyond the baked box. It may be empty, or reach to infinity. */
  beyond: Extent;
}

const NO_BEAM = 0;

/**
 * Follows all sight lines from a cell at once. A line only ever climbs or only ever falls along each axis, so within an
 * octant the pockets have one order, and a pocket is visited once, after every beam that enters it has been merged.
 * Following each chain of portals apart would be a little tighter, and exponential.
 */
export class Flow {
  private readonly graph: Graph;
  private readonly beams: Beams;
  /** The beam that waits at each pocket. */
  private readonly beamAt: Int32Array;
  /** A bit for each rank at which a beam waits. */
  private readonly waiting: Uint32Array;
  private waitingCount = 0;
  private firstWord = 0;
  /** Beams are reused last in, first out, so the few that are alive stay in the cache. */
  private readonly freeBeams: Int32Array;
  private freeCount: number;
  private readonly chunkStart: number;
  private sight: Sight = { row: new Uint32Array(), beyond: emptyExtent() };

  constructor(graph: Graph) {
    const pocketCount = graph.cellOf.length;
    this.graph = graph;
    this.freeCount = pocketCount + 1;
    this.freeBeams = Int32Array.from({ length: this.freeCount }, (_, i) => this.freeCount - i);
    this.beams = new Beams(this.freeCount + 1);
    this.beamAt = new Int32Array(pocketCount);
    this.waiting = new Uint32Array(wordsFor(pocketCount));
    this.chunkStart = wordsFor(graph.cellCount);
  }

  /** Finds all that can be seen from anywhere in a cell. */
  from(cell: number): Sight {
    const { members, memberStarts, patchStarts, patchChunks, chunkCount } = this.graph;
    const row = new Uint32Array(this.chunkStart + wordsFor(chunkCount));
    this.sight = { row, beyond: emptyExtent() };
    const pockets = members.subarray(memberStarts[cell], memberStarts[cell + 1]);
    setBit(row, 0, cell);
    for (const pocket of pockets) {
      for (let i = patchStarts[pocket]; i < patchStarts[pocket + 1]; i++) setBit(row, this.chunkStart, patchChunks[i]);
    }
    // A line from within the cell leaves it by an exit, and sees no more than it would from there.
    const exits = [0, 1, 2, 3, 4, 5].map((way) => this.listExits(cell, pockets, way));
    const G = globalThis as any;
    for (let octant = 0; octant < 8; octant++) {
      const ways = [0, 1, 2].map((axis) => exits[2 * axis + ((octant >> axis) & 1)]);
      if (G.PERFACE) for (const way of ways) this.followOctant(octant, way);
      else this.followOctant(octant, ways.flat());
    }
    return this.sight;
  }

  private listExits(cell: number, pockets: Int32Array, way: number): number[] {
    const { exitStarts, exitTargets, cellOf } = this.graph;
    const exits: number[] = [];
    for (const pocket of pockets) {
      for (let exit = exitStarts[6 * pocket + way]; exit < exitStarts[6 * pocket + way + 1]; exit++) {
        const target = exitTargets[exit];
        if (target === OUTSIDE || cellOf[target] !== cell) exits.push(exit);
      }
    }
    return exits;
  }

  private followOctant(octant: number, exits: number[]): void {
    if (exits.length === 0) return;
    const source = emptyExtent();
    for (const exit of exits) growExtent(source, this.graph.exitBoxes.subarray(6 * exit, 6 * exit + 6));
    for (let pyramid = 3 * octant; pyramid < 3 * octant + 3; pyramid++) {
      this.beams.aim(pyramid, source);
      this.firstWord = this.waiting.length;
      for (const exit of exits) this.pass(SOURCE_BEAM, exit, octant);
      this.sweep(octant, pyramid);
    }
  }

  /** Visits the waiting pockets in order, until none is left. */
  private sweep(octant: number, pyramid: number): void {
    const { waiting, beamAt } = this;
    const { orders, exitStarts, cellOf } = this.graph;
    let word = this.firstWord;
    while (this.waitingCount > 0) {
      while (waiting[word] === 0) word++;
      const bit = lowestBit(waiting[word]);
      waiting[word] ^= 1 << bit;
      this.waitingCount--;
      const pocket = orders[octant * cellOf.length + 32 * word + bit];
      const beam = beamAt[pocket];
      setBit(this.sight.row, 0, cellOf[pocket]);
      this.markChunks(beam, pocket, pyramid);
      for (let axis = 0; axis < 3; axis++) {
        const way = 6 * pocket + 2 * axis + ((octant >> axis) & 1);
        for (let exit = exitStarts[way]; exit < exitStarts[way + 1]; exit++) this.pass(beam, exit, octant);
      }
      beamAt[pocket] = NO_BEAM;
      this.freeBeams[this.freeCount++] = beam;
    }
  }

  private markChunks(beam: number, pocket: number, pyramid: number): void {
    const { patchStarts, patchChunks, patchPyramids, patchBoxes } = this.graph;
    const { row } = this.sight;
    for (let i = patchStarts[pocket]; i < patchStarts[pocket + 1]; i++) {
      if (hasBit(row, this.chunkStart, patchChunks[i]) || !((patchPyramids[i] >> pyramid) & 1)) continue;
      const spare = this.freeBeams[this.freeCount - 1];
      if (this.beams.narrow(beam, patchBoxes, i, spare)) setBit(row, this.chunkStart, patchChunks[i]);
    }
  }

  /** Sends what fits of a beam through an exit, to wait in the pocket behind it. */
  private pass(beam: number, exit: number, octant: number): void {
    const { exitBoxes, exitTargets, ranks } = this.graph;
    const narrowed = this.freeBeams[this.freeCount - 1];
    if (!this.beams.narrow(beam, exitBoxes, exit, narrowed)) return;
    const target = exitTargets[exit];
    if (target === OUTSIDE) this.escape(exit, octant);
    else if (this.beamAt[target] !== NO_BEAM) this.beams.merge(narrowed, this.beamAt[target]);
    else {
      const rank = ranks[octant * this.beamAt.length + target];
      this.beamAt[target] = narrowed;
      this.freeCount--;
      setBit(this.waiting, 0, rank);
      this.waitingCount++;
      if (rank >>> 5 < this.firstWord) this.firstWord = rank >>> 5;
    }
  }

  private escape(exit: number, octant: number): void {
    const { exitBoxes } = this.graph;
    const { beyond } = this.sight;
    for (let axis = 0; axis < 3; axis++) {
      const isDown = (octant >> axis) & 1;
      beyond[axis] = isDown ? -Infinity : Math.min(beyond[axis], exitBoxes[6 * exit + axis]);
      beyond[axis + 3] = isDown ? Math.max(beyond[axis + 3], exitBoxes[6 * exit + axis + 3]) : Infinity;
    }
  }
}
