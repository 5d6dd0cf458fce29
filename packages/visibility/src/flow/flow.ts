import { setBit, wordsFor } from '../bits';
import { compileKernel } from '../generated/flow';
import { OUTSIDE } from '../space/portals';
import { emptyExtent } from '../space/winding';
import { rowWords } from '../tables';
import type { Graph } from './graph';
import { BEAM_BYTES, BOX_BYTES, CRACKS, FIRST_FREE_BYTE, WAYS } from './layout';

/** What a cell sees. */
export interface Sight {
  /** A bit for each cell, then from the next word a bit for each target. */
  row: Uint32Array;
  /** A box round all that can be seen beyond the baked box. It may be empty, or reach to infinity. */
  beyond: Float32Array;
}

interface Kernel {
  start(pocketCount: number, beams: number): void;
  follow(octant: number, exits: number, exitCount: number, source: number): void;
}

/** What the kernel reads of a graph. */
const SHARED = [
  'cellOf',
  'orders',
  'ranks',
  'exitStarts',
  'exitTargets',
  'exitBoxes',
  'patchStarts',
  'patchTargets',
  'patchPyramids',
  'patchBoxes',
] as const;

/** Follows sight lines through a graph, with the kernel in assembly/flow.ts. */
export class Flow {
  private readonly graph: Graph;
  private readonly kernel: Kernel;
  private readonly row: Uint32Array;
  private readonly beyond: Float32Array;
  private readonly exits: Int32Array;
  private readonly source: number;

  constructor(graph: Graph) {
    const { cellCount, targetCount, members } = graph;
    const pocketCount = members.length;
    let end = FIRST_FREE_BYTE;
    const reserve = (bytes: number): number => {
      const address = end;
      end += 64 * Math.ceil(bytes / 64);
      return address;
    };
    const words = rowWords(cellCount, targetCount);
    const addresses: Record<string, number> = {
      ...Object.fromEntries(SHARED.map((name) => [name, reserve(graph[name].byteLength)])),
      beamAt: reserve(4 * pocketCount),
      waiting: reserve(4 * wordsFor(pocketCount)),
      seenCells: reserve(4 * words),
      beyond: reserve(BOX_BYTES),
    };
    addresses.seenTargets = addresses.seenCells + 4 * wordsFor(cellCount);
    const exits = reserve(graph.exitTargets.byteLength);
    const beams = reserve(BEAM_BYTES * (pocketCount + 2));
    this.source = reserve(BOX_BYTES);

    const memory = new WebAssembly.Memory({ initial: Math.ceil(end / 65536) });
    const { exports } = new WebAssembly.Instance(compileKernel(), { env: { memory } });
    for (const [name, address] of Object.entries(addresses)) (exports[name] as WebAssembly.Global).value = address;
    for (const name of SHARED) new Uint8Array(memory.buffer).set(new Uint8Array(graph[name].buffer), addresses[name]);
    this.graph = graph;
    this.row = new Uint32Array(memory.buffer, addresses.seenCells, words);
    this.beyond = new Float32Array(memory.buffer, addresses.beyond, 6);
    this.exits = new Int32Array(memory.buffer, exits, graph.exitTargets.length);
    this.kernel = exports as unknown as Kernel;
    this.kernel.start(pocketCount, beams);
  }

  /** Finds all that can be seen from anywhere in a cell. */
  from(cell: number): Sight {
    const { row, beyond, exits } = this;
    const { members, memberStarts, patchStarts, patchTargets, cellCount } = this.graph;
    const pockets = members.subarray(memberStarts[cell], memberStarts[cell + 1]);
    row.fill(0);
    beyond.set(emptyExtent());
    setBit(row, 0, cell);
    for (const pocket of pockets) {
      for (let i = patchStarts[pocket]; i < patchStarts[pocket + 1]; i++)
        setBit(row, wordsFor(cellCount), patchTargets[i]);
    }
    // A line from within the cell leaves it by an exit, and sees no more than it would from there.
    const ways = Array.from({ length: WAYS }, (_, way) => this.listExits(cell, pockets, way));
    for (let octant = 0; octant < 8; octant++) {
      const sides = [0, 1, 2].map((axis) => ways[2 * axis + ((octant >> axis) & 1)]);
      const list = ways[CRACKS].concat(...sides);
      exits.set(list);
      if (list.length > 0) this.kernel.follow(octant, exits.byteOffset, list.length, this.source);
    }
    return { row: row.slice(), beyond: beyond.slice() };
  }

  private listExits(cell: number, pockets: Int32Array, way: number): number[] {
    const { exitStarts, exitTargets, cellOf } = this.graph;
    const exits: number[] = [];
    for (const pocket of pockets) {
      for (let exit = exitStarts[WAYS * pocket + way]; exit < exitStarts[WAYS * pocket + way + 1]; exit++) {
        const target = exitTargets[exit];
        if (target === OUTSIDE || cellOf[target] !== cell) exits.push(exit);
      }
    }
    return exits;
  }
}
