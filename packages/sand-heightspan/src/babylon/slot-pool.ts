import type { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VERTEX, type VertexList } from '../mesh/vertex-list';
import { attachVertices } from './field-mesh';

interface Batch {
  mesh: Mesh;
  buffer: Buffer;
  data: Float32Array;
  min: Vector3;
  max: Vector3;
}

const NONE: number[] = [];

/**
 * Keeps many small pieces of geometry in a few meshes. Each piece takes slots of one size and one triangle pattern, so
 * replacing it uploads just its own vertices, and never an index.
 */
export class SlotPool {
  uploadedBytes = 0;
  private readonly batches: Batch[] = [];
  private readonly slotsOf = new Map<number, number[]>();
  private readonly free: number[] = [];
  private used = 0;
  private readonly slotFloats: number;
  private readonly indices: Uint16Array;

  constructor(
    private readonly createMesh: () => Mesh,
    slotVertices: number,
    private readonly pattern: number[],
    private readonly slotsPerBatch: number,
  ) {
    this.slotFloats = slotVertices * VERTEX;
    this.indices = new Uint16Array(pattern.length * slotsPerBatch);
    for (let slot = 0, at = 0; slot < slotsPerBatch; slot++) {
      for (const index of pattern) this.indices[at++] = index + slot * slotVertices;
    }
  }

  get meshes(): Mesh[] {
    return this.batches.map(({ mesh }) => mesh);
  }

  /** Replaces the piece with this key. */
  put(key: number, { data, length }: VertexList): void {
    const { slotFloats } = this;
    let slots = this.slotsOf.get(key) ?? NONE;
    const needed = Math.ceil(length / slotFloats);
    if (needed > 0 && slots === NONE) this.slotsOf.set(key, (slots = []));
    while (slots.length < needed) slots.push(this.free.pop() ?? this.addSlot());
    for (let i = 0; i < slots.length; i++) {
      this.write(slots[i], data, Math.min(i * slotFloats, length), Math.min((i + 1) * slotFloats, length));
      if (i >= needed) this.free.push(slots[i]);
    }
    if (slots !== NONE) slots.length = needed;
  }

  /** The one slot of a piece that is changed in place. */
  slotOf(key: number): number {
    let slots = this.slotsOf.get(key);
    if (!slots) this.slotsOf.set(key, (slots = [this.addSlot()]));
    return slots[0];
  }

  dataOf(slot: number): Float32Array {
    return this.batches[Math.floor(slot / this.slotsPerBatch)].data;
  }

  startOf(slot: number): number {
    return (slot % this.slotsPerBatch) * this.slotFloats;
  }

  /** Uploads some floats of a slot. Those from `drawn` on are padding. */
  upload(slot: number, from: number, to: number, drawn = to): void {
    const batch = this.batches[Math.floor(slot / this.slotsPerBatch)];
    const start = this.startOf(slot);
    const gpuBuffer = batch.buffer.getBuffer();
    if (gpuBuffer)
      batch.mesh
        .getEngine()
        .updateDynamicVertexBuffer(gpuBuffer, batch.data.subarray(start + from, start + to), 4 * (start + from));
    this.uploadedBytes += 4 * (to - from);
    growBounds(batch, start + from, start + drawn);
  }

  dispose(): void {
    for (const { mesh, buffer } of this.batches.splice(0)) {
      mesh.dispose();
      buffer.dispose();
    }
  }

  private addSlot(): number {
    const place = this.used % this.slotsPerBatch;
    if (place === 0) {
      const mesh = this.createMesh();
      const data = new Float32Array(this.slotFloats * this.slotsPerBatch);
      const buffer = attachVertices(mesh, data);
      mesh.setIndices(this.indices, data.length / VERTEX);
      this.batches.push({ mesh, buffer, data, min: new Vector3().setAll(1e9), max: new Vector3().setAll(-1e9) });
    }
    this.batches[this.batches.length - 1].mesh.subMeshes[0].indexCount = (place + 1) * this.pattern.length;
    return this.used++;
  }

  /** What a slot does not need is zeroed, and those triangles have no area. */
  private write(slot: number, source: Float32Array, from: number, to: number): void {
    const start = this.startOf(slot);
    const data = this.dataOf(slot);
    data.set(source.subarray(from, to), start);
    data.fill(0, start + to - from, start + this.slotFloats);
    this.upload(slot, 0, this.slotFloats, to - from);
  }
}

function growBounds({ mesh, min, max, data: source }: Batch, from: number, to: number): void {
  let { x: minX, y: minY, z: minZ } = min;
  let { x: maxX, y: maxY, z: maxZ } = max;
  for (let at = from; at < to; at += VERTEX) {
    if (source[at] < minX) minX = source[at];
    if (source[at] > maxX) maxX = source[at];
    if (source[at + 1] < minY) minY = source[at + 1];
    if (source[at + 1] > maxY) maxY = source[at + 1];
    if (source[at + 2] < minZ) minZ = source[at + 2];
    if (source[at + 2] > maxZ) maxZ = source[at + 2];
  }
  if (min.equalsToFloats(minX, minY, minZ) && max.equalsToFloats(maxX, maxY, maxZ)) return;
  mesh.getBoundingInfo().reConstruct(min.set(minX, minY, minZ), max.set(maxX, maxY, maxZ), mesh.getWorldMatrix());
}
