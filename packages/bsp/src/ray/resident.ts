// The ray kernel can read only its own memory. So a BSP that is sent many rays moves into one: its arrays become views of
// that memory, and the old ones are let go. It is still plain data, and a copy that is posted to a worker moves in again.
import type { Tree } from '../bsp';
import { compileKernel } from '../generated/trace';
import { PAGE_BYTES, startKernel } from '../kernel';

/** Each memory takes gigabytes of address space, and Chromium has room for about a hundred in all. */
const MAX_RESIDENTS = 24;
/** How many rays earn a BSP a free place, and how many earn it another's. */
const RAYS_FOR_A_PLACE = 200;
const RAYS_TO_EVICT = 50_000;
/** With fewer triangles, JavaScript is about as fast. */
const FEWEST_TRIANGLES = 64;

/** Where assembly/trace.ts expects things. */
const ADDRESSES = 48;
const BRANCHES = 256;
const NODES = 12288;

interface Kernel {
  fold(members: number, corners: number, forks: number, branches: number): void;
  trace(mainAxis: number): void;
}

/** How the rays of one BSP are traced. */
export class Residence {
  /** Set while the BSP lives in the kernel's memory. */
  trace: Kernel['trace'] | undefined = undefined;
  /** The ray, as the kernel reads it. */
  ray: Float32Array = new Float32Array(8);
  private rays = 0;

  constructor(readonly tree: Tree) {}

  /** Notes a ray that JavaScript had to trace. */
  countRay(offer: (triangle: number) => boolean): void {
    if (++this.rays !== RAYS_FOR_A_PLACE && this.rays !== RAYS_TO_EVICT) return;
    if (this.tree.corners.length < 9 * FEWEST_TRIANGLES || Object.isFrozen(this.tree)) return;
    residents = residents.filter((resident) => resident.deref());
    if (residents.length === MAX_RESIDENTS) {
      if (this.rays < RAYS_TO_EVICT) return;
      residents.shift()?.deref()?.moveOut();
    }
    try {
      this.moveIn(offer);
      residents.push(new WeakRef(this));
    } catch {
      // WebAssembly is forbidden or out of room here. JavaScript gives the same answers.
    }
  }

  private moveIn(offer: (triangle: number) => boolean): void {
    const { nodes, members, corners, box } = this.tree;
    const membersAt = NODES + nodes.byteLength;
    const cornersAt = membersAt + members.byteLength;
    const forksAt = Math.ceil((cornersAt + corners.byteLength + 4) / 64) * 64;
    const memory = new WebAssembly.Memory({ initial: Math.ceil(forksAt / PAGE_BYTES) });
    const kernel = startKernel<Kernel>(compileKernel, memory, { trace: { offer } });
    new Int32Array(memory.buffer, NODES).set(nodes);
    new Int32Array(memory.buffer, membersAt).set(members);
    new Float32Array(memory.buffer, cornersAt).set(corners);
    new Float32Array(memory.buffer, BRANCHES).set([box[0], box[1], box[2], 0, box[3], box[4], box[5]]);
    // This grows the memory, which would detach any view that was made before.
    kernel.fold(membersAt, cornersAt, forksAt, BRANCHES);
    const { buffer } = memory;
    new Int32Array(buffer, ADDRESSES).set([membersAt, cornersAt, forksAt]);
    this.trace = kernel.trace;
    this.ray = new Float32Array(buffer, 0, 8);
    this.rehouse(
      new Int32Array(buffer, NODES, nodes.length),
      new Int32Array(buffer, membersAt, members.length),
      new Float32Array(buffer, cornersAt, corners.length),
    );
  }

  private moveOut(): void {
    const { nodes, members, corners } = this.tree;
    this.trace = undefined;
    this.ray = new Float32Array(8);
    this.rays = RAYS_FOR_A_PLACE;
    this.rehouse(nodes.slice(), members.slice(), corners.slice());
  }

  private rehouse(nodes: Int32Array, members: Int32Array, corners: Float32Array): void {
    const planes = new Float32Array(nodes.buffer, nodes.byteOffset, nodes.length);
    Object.assign(this.tree, { nodes, planes, members, corners });
  }
}

const residences = new WeakMap<Tree, Residence>();
let residents: WeakRef<Residence>[] = [];

export function residenceOf(tree: Tree): Residence {
  let residence = residences.get(tree);
  if (!residence) residences.set(tree, (residence = new Residence(tree)));
  return residence;
}
