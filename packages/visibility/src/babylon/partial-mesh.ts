// Draws only the seen triangles of a large mesh, or only its seen thin instances, from buffers of our own. The mesh's own
// buffers and counts are never changed, so shadow maps, mirrors and picking see all of it. Sorting the mesh's indices
// into chunks and drawing runs of them took up to 16 calls a submesh, and changed `faceId` and the order of blending.
import { Buffer, type VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { DrawnMesh, DrawnSource } from '@engine/scene-reader';
import { interceptDraws, releaseIndexBuffer, type PartialDraw } from '@engine/scene-reader/internals/culling';
import type { LiveStage } from '../live/stage';
import { SeenList } from '../scene/seen-list';
import type { TrackedMesh } from '../scene/tracked-mesh';

/** What the culling is doing now. */
export interface DrawState {
  readonly stage: LiveStage<TrackedMesh<DrawnMesh>>;
  /** Which of the frame's culled cameras is being drawn, or -1 for none. */
  drawingSlot(): number;
}

/** A copy of one of the mesh's buffers that has a row for each thin instance. */
interface InstanceRows {
  data: Float32Array;
  buffer: Buffer;
}

/** The buffers for one camera. WebGPU sends a frame's draws together, so two cameras cannot share them. */
class Slot {
  readonly list = new SeenList();
  frame = -1;
  isUsable = false;
  indexBuffer: DataBuffer | null = null;
  indexCapacity = 0;
  readonly rows = new Map<Buffer, InstanceRows>();
  /** The mesh's vertex buffers as they were when `vertexBuffers` was made, in their order. */
  originals: VertexBuffer[] = [];
  vertexBuffers: Record<string, VertexBuffer> = {};
}

const readsInstanceNumber = new WeakMap<Effect, boolean>();

export class PartialMesh {
  private readonly slots: Slot[] = [];
  private readonly draw: PartialDraw = {
    vertexBuffers: {},
    indexBuffer: null,
    indexStart: 0,
    indexCount: 0,
    instanceCount: 0,
  };
  private readonly undo: () => void;

  constructor(
    private readonly mesh: Mesh,
    private readonly tracked: TrackedMesh<DrawnMesh>,
    private readonly state: DrawState,
  ) {
    this.undo = interceptDraws(mesh, (subMesh, effect, isInstanced) => this.choose(subMesh, effect, isInstanced));
  }

  private choose(subMesh: SubMesh, effect: Effect, isInstanced: boolean): PartialDraw | null {
    const { mesh, tracked, draw } = this;
    const { stage } = this.state;
    const { source } = tracked.drawn;
    const number = this.state.drawingSlot();
    if (number < 0 || source?.mesh !== mesh || tracked.seenFrame !== stage.frame || !mesh.geometry) return null;
    const part = mesh.subMeshes.indexOf(subMesh);
    const isThin = source.thinInstanceCount > 0;
    if (source.parts[part]?.subMesh !== subMesh) return null;
    if (isThin ? !this.mayDropInstances(effect) : isInstanced || !tracked.isSplit) return null;

    const slot = (this.slots[number] ??= new Slot());
    if (slot.frame !== stage.frame) slot.isUsable = isThin ? this.sendInstances(slot, source) : this.sendIndices(slot);
    slot.frame = stage.frame;
    if (!slot.isUsable) return null;
    const { starts, count } = slot.list;
    draw.vertexBuffers = isThin ? slot.vertexBuffers : (mesh.geometry.getVertexBuffers() ?? {});
    draw.indexBuffer = isThin ? mesh.geometry.getIndexBuffer() : slot.indexBuffer;
    draw.indexStart = isThin ? subMesh.indexStart : starts[part];
    draw.indexCount = isThin ? subMesh.indexCount : starts[part + 1] - starts[part];
    draw.instanceCount = isThin ? count : 0;
    return draw;
  }

  /** Leaving instances out renumbers the rest, which motion blur and a shader that reads the number would show. */
  private mayDropInstances(effect: Effect): boolean {
    const { mesh } = this;
    let isNumbered = readsInstanceNumber.get(effect);
    if (isNumbered === undefined) {
      isNumbered = /gl_InstanceID|[iI]nputs?\.instanceIndex/.test(effect.vertexSourceCode ?? '');
      readsInstanceNumber.set(effect, isNumbered);
    }
    return !isNumbered && !mesh.forcedInstanceCount && !mesh.isUnIndexed && !mesh.getScene().needsPreviousWorldMatrices;
  }

  private sendIndices(slot: Slot): boolean {
    const { list } = slot;
    const engine = this.mesh.getEngine();
    let isChanged = list.findIndices(this.state.stage, this.tracked);
    if (!slot.indexBuffer || slot.indexCapacity !== list.items.length) {
      if (slot.indexBuffer) releaseIndexBuffer(this.mesh, slot.indexBuffer);
      slot.indexBuffer = engine.createIndexBuffer(list.items, true);
      slot.indexCapacity = list.items.length;
      isChanged = false;
    }
    if (isChanged) engine.updateDynamicIndexBuffer(slot.indexBuffer, list.items.subarray(0, list.count));
    return true;
  }

  /** False where the mesh is best drawn from its own buffers, or must be. */
  private sendInstances(slot: Slot, source: DrawnSource): boolean {
    const { list } = slot;
    const buffers = this.mesh.geometry?.getVertexBuffers() ?? {};
    list.findCopies(this.state.stage, this.tracked);
    if (list.count === source.thinInstanceCount) return false;
    if (!this.hasSameBuffers(slot, buffers)) this.copyBuffers(slot, buffers);
    const matrices = buffers.world0?.getWrapperBuffer();
    let last: Buffer | undefined;
    for (let i = 0; i < slot.originals.length; i++) {
      const original = slot.originals[i];
      const from = original.getWrapperBuffer();
      const rows = slot.rows.get(from);
      if (!rows || from === last) continue;
      last = from;
      const table = from === matrices ? source.thinInstances : from.getData();
      if (!(table instanceof Float32Array) || original.instanceDivisor !== 1) return false;
      if (list.gather(table, original.byteStride / 4, rows.data)) rows.buffer.updateDirectly(rows.data, 0, list.count);
    }
    return true;
  }

  private hasSameBuffers({ originals, rows, list }: Slot, buffers: Record<string, VertexBuffer>): boolean {
    let count = 0;
    for (const kind in buffers) if (buffers[kind] !== originals[count++]) return false;
    const matrices = rows.get(buffers.world0?.getWrapperBuffer());
    return count === originals.length && matrices?.data.length === 16 * list.items.length;
  }

  private copyBuffers(slot: Slot, buffers: Record<string, VertexBuffer>): void {
    for (const { buffer } of slot.rows.values()) buffer.dispose();
    slot.rows.clear();
    slot.originals = Object.values(buffers);
    slot.vertexBuffers = { ...buffers };
    for (const [kind, original] of Object.entries(buffers)) {
      if (!original.getIsInstanced()) continue;
      const stride = original.byteStride / 4;
      let rows = slot.rows.get(original.getWrapperBuffer());
      if (!rows) {
        const data = new Float32Array(Math.ceil(stride) * slot.list.items.length);
        rows = { data, buffer: new Buffer(this.mesh.getEngine(), data, true, stride, false, true) };
        slot.rows.set(original.getWrapperBuffer(), rows);
      }
      slot.vertexBuffers[kind] = rows.buffer.createVertexBuffer(kind, original.byteOffset / 4, original.getSize());
    }
  }

  dispose(): void {
    this.undo();
    for (const slot of this.slots) {
      if (slot?.indexBuffer) releaseIndexBuffer(this.mesh, slot.indexBuffer);
      for (const { buffer } of slot?.rows.values() ?? []) buffer.dispose();
    }
  }
}
