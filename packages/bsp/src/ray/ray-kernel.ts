// A WebAssembly kernel can read only its own memory, so a BSP that is sent many rays is copied into a slot there. All the
// BSPs of a thread share one memory, and the BSP itself is never touched.
//
// What lost: a memory for each BSP, with the BSP's arrays replaced by views of it. That saved the copy, but it changed
// the BSP under its user, and since each memory reserves gigabytes of address space, only 24 BSPs could be fast at once.
import type { Tree } from '../bsp';
import { compileKernel } from '../generated/trace';
import { reserve, startKernel, type Kernel } from '../kernel';
import * as layout from './kernel-layout';

/** JavaScript traces a BSP's first rays, up to this many, so that one which is asked only a few is never copied. */
const MOST_RAYS_BEFORE_COPY = 200;
const TRIANGLES_PER_RAY = 16;
/** After WebAssembly has refused, this many rays pass before it is asked again. */
const RAYS_BEFORE_RETRY = 1_000_000;
/** Addresses must fit in 31 bits. Past this, the slots are all given up, and those still in use are filled again. */
const MOST_BYTES = 1 << 30;

interface Exports {
  fold(slot: number): number;
  trace(slot: number, mainAxis: number, mask: number, isAnyEnough: number): number;
  traceBatch(slot: number, count: number, stride: number, mask: number, maxDistance: number, range: number): number;
}

/** Where the kernel keeps its copy of one BSP. */
export class RayKernelSlot {
  address = 0;
  bytes = 0;
  /** The copy is there while this is the kernel's generation. */
  generation = -1;
  raysBeforeCopy = 0;

  constructor(readonly tree: Tree) {
    this.raysBeforeCopy = Math.min(MOST_RAYS_BEFORE_COPY, Math.floor(tree.corners.length / 9 / TRIANGLES_PER_RAY));
  }
}

export class RayKernel {
  /** The memory. The view is replaced when it grows. */
  doubles = new Float64Array(0);
  readonly exports: Exports;
  /** Kept apart, since looking it up in `exports` is slow. */
  readonly trace: Exports['trace'];
  generation = 0;
  private readonly memory: WebAssembly.Memory;
  private end = layout.FIRST_SLOT;
  /** The bytes of slots whose BSPs have been collected. */
  private unused = 0;
  private readonly collected = new FinalizationRegistry<{ generation: number; bytes: number }>((slot) => {
    if (slot.generation === this.generation) this.unused += slot.bytes;
  });

  constructor({ memory, exports }: Kernel<Exports>) {
    this.memory = memory;
    this.exports = exports;
    this.trace = exports.trace;
  }

  /** Copies a BSP in, and returns whether there was room. */
  fill(slot: RayKernelSlot): boolean {
    if (this.unused > this.end / 2 || this.end > MOST_BYTES) {
      this.generation++;
      this.end = layout.FIRST_SLOT;
      this.unused = 0;
    }
    try {
      const end = Math.ceil(this.copy(slot.tree, this.end) / 64) * 64;
      slot.address = this.end;
      slot.bytes = end - this.end;
      slot.generation = this.generation;
      this.end = end;
      this.collected.register(slot, { generation: slot.generation, bytes: slot.bytes });
      return true;
    } catch {
      return false;
    } finally {
      this.doubles = new Float64Array(this.memory.buffer);
    }
  }

  /** Returns where the copy ends. */
  private copy({ nodes, members, corners, layers, box }: Tree, slot: number): number {
    const nodesAt = slot + layout.SLOT_HEADER_BYTES;
    const membersAt = nodesAt + nodes.byteLength;
    const cornersAt = membersAt + members.byteLength + layout.MEMBERS_PADDING_BYTES;
    const layersAt = cornersAt + corners.byteLength;
    // The kernel reads three corners as a vector of four, so one float past the last.
    const forksAt = Math.ceil((layersAt + layers.length + 4) / 64) * 64;
    reserve(this.memory, forksAt);
    const { buffer } = this.memory;
    const header = new DataView(buffer, slot);
    header.setInt32(layout.SLOT_NODES, nodesAt, true);
    header.setInt32(layout.SLOT_MEMBERS, membersAt, true);
    header.setInt32(layout.SLOT_CORNERS, cornersAt, true);
    header.setInt32(layout.SLOT_LAYERS, layers.length > 0 ? layersAt : 0, true);
    header.setInt32(layout.SLOT_FORKS, forksAt, true);
    new Float32Array(buffer, slot + layout.SLOT_BOX).set(box);
    new Int32Array(buffer, nodesAt).set(nodes);
    new Int32Array(buffer, membersAt).set(members);
    new Uint8Array(buffer).fill(0, membersAt + members.byteLength, cornersAt);
    new Float32Array(buffer, cornersAt).set(corners);
    new Uint8Array(buffer, layersAt).set(layers);
    return this.exports.fold(slot);
  }
}

const slots = new WeakMap<Tree, RayKernelSlot>();
let kernel: RayKernel | undefined;
let raysBeforeRetry = 0;

export function slotOf(tree: Tree): RayKernelSlot {
  let slot = slots.get(tree);
  if (!slot) slots.set(tree, (slot = new RayKernelSlot(tree)));
  return slot;
}

/** The kernel, if it holds the slot's BSP or `rays` more make copying it worth while. */
export function kernelFor(slot: RayKernelSlot, rays: number): RayKernel | undefined {
  return kernel !== undefined && slot.generation === kernel.generation ? kernel : considerCopying(slot, rays);
}

function considerCopying(slot: RayKernelSlot, rays: number): RayKernel | undefined {
  slot.raysBeforeCopy = Math.max(-1, slot.raysBeforeCopy - rays);
  raysBeforeRetry = Math.max(0, raysBeforeRetry - rays);
  if (slot.raysBeforeCopy >= 0 || raysBeforeRetry > 0 || slot.tree.members.length === 0) return undefined;
  if (!kernel) {
    const started = startKernel<Exports>(compileKernel);
    kernel = started && new RayKernel(started);
  }
  slot.raysBeforeCopy = MOST_RAYS_BEFORE_COPY;
  if (kernel?.fill(slot)) return kernel;
  raysBeforeRetry = RAYS_BEFORE_RETRY;
  return undefined;
}

export function bytesInKernel(tree: Tree): number {
  const slot = slots.get(tree);
  return slot && slot.generation === kernel?.generation ? slot.bytes : 0;
}
