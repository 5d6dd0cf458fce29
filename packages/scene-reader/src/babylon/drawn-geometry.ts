import type { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import { boundPoints, copyIfChanged } from '../numbers';
import { NO_BYTE, watchUploads, type Uploads } from './watch-uploads';

/** Babylon's fill modes that draw triangles. */
export const LIST = 0;
export const WIREFRAME = 1;
export const STRIP = 7;
export const FAN = 8;

/** WebGL's name for 32-bit floats. */
const FLOAT = 5126;

/** How many lists of triangles a geometry keeps, so that a submesh whose range grows in each frame leaks nothing. */
const MOST_LISTS = 256;

/** The vertices and triangles that meshes, their clones and their instances share. */
export class DrawnGeometry {
  /** Goes up when the vertices or the indices change. */
  version = 0;
  /** Goes up when the indices change, or the vertices are replaced rather than updated. */
  topologyVersion = 0;
  /** Whether the application may rewrite the vertices in place. */
  isUpdatable = false;
  /** False where the vertices are on the GPU alone, as after `clearCachedData` or a partial update. */
  isReadable = false;
  /** Whether it has indices, and whether it has bones and weights. */
  isIndexed = false;
  isSkinned = false;
  private frame = -1;
  private buffer: VertexBuffer | null = null;
  private indices: ArrayLike<number> | null = null;
  private indexBuffer: unknown = null;
  private vertexCount = 0;
  private floats: Float32Array | undefined;
  private watched: DataBuffer | null = null;
  private uploads: Uploads = { from: 0, to: NO_BYTE };
  private readonly box = new Float64Array(6);
  private boxVersion = -1;
  private readonly lists = new Map<string, Uint32Array>();

  constructor(readonly geometry: Geometry) {}

  /** x, y, z of each vertex at rest, whatever the buffer's stride or type. Do not write to it. */
  get positions(): Float32Array {
    if (this.floats) return this.floats;
    const data = this.geometry.getVerticesData('position') ?? [];
    const size = this.buffer?.getSize() ?? 3;
    if (size !== 3) return (this.floats = toThreeNumbers(data, size));
    return (this.floats = data instanceof Float32Array && !this.isUpdatable ? data : Float32Array.from(data));
  }

  /** The least and then the greatest x, y and z at rest. Babylon's own box is stale until it is asked to refresh it. */
  get bounds(): Float64Array {
    if (this.boxVersion !== this.version) boundPoints(this.positions, this.box);
    this.boxVersion = this.version;
    return this.box;
  }

  update(frame: number): void {
    if (this.frame !== frame) this.compare(frame);
  }

  private compare(frame: number): void {
    this.frame = frame;
    const { geometry } = this;
    const buffer = geometry.getVertexBuffer('position') ?? null;
    const indices = geometry.getIndices();
    const indexBuffer = geometry.getIndexBuffer();
    const vertexCount = geometry.getTotalVertices();
    // What was read of a fixed buffer stays true after Babylon has dropped its copy.
    const isKept = buffer === this.buffer && !this.isUpdatable && this.floats !== undefined;
    const isReadable = isKept || Boolean(buffer?.getData());
    const isSame = buffer === this.buffer && vertexCount === this.vertexCount && isReadable === this.isReadable;
    const isIndexed = geometry.getTotalIndices() > 0;
    const isSkinned =
      geometry.isVerticesDataPresent('matricesIndices') && geometry.isVerticesDataPresent('matricesWeights');
    const isSameKind = isIndexed === this.isIndexed && isSkinned === this.isSkinned;
    if (isSame && isSameKind && indices === this.indices && indexBuffer === this.indexBuffer) {
      if (this.isUpdatable && this.floats && isReadable && this.copyUpdatedPositions(this.floats)) this.version++;
      return;
    }
    this.buffer = buffer;
    this.isIndexed = isIndexed;
    this.isSkinned = isSkinned;
    this.indices = indices;
    this.indexBuffer = indexBuffer;
    this.vertexCount = vertexCount;
    this.isReadable = isReadable;
    this.isUpdatable = buffer?.isUpdatable() ?? false;
    if (!isKept || !isSame) this.floats = undefined;
    // A buffer that can be updated is copied now, and compared after each upload.
    if (this.isUpdatable) void this.positions;
    this.lists.clear();
    this.version++;
    this.topologyVersion++;
  }

  /** Three vertex numbers for each triangle that a run of indices draws. Equal questions get the same array. */
  triangles(start: number, count: number, mode: number, isIndexed: boolean, isReversed: boolean): Uint32Array {
    const key = `${start} ${count} ${mode} ${isIndexed} ${isReversed}`;
    let list = this.lists.get(key);
    if (list) return list;
    const indices = isIndexed ? (this.indices ?? []) : null;
    const end = Math.max(start, Math.min(start + count, indices ? indices.length : this.vertexCount));
    const corners = new Uint32Array(end - start);
    for (let i = start; i < end; i++) corners[i - start] = indices ? indices[i] : i;
    list = mode === LIST ? corners.subarray(0, corners.length - (corners.length % 3)) : this.unroll(corners, mode);
    for (let i = 0; isReversed && i < list.length; i += 3) {
      const second = list[i + 1];
      list[i + 1] = list[i + 2];
      list[i + 2] = second;
    }
    if (this.lists.size >= MOST_LISTS) this.lists.clear();
    this.lists.set(key, list);
    return list;
  }

  private unroll(corners: Uint32Array, mode: number): Uint32Array {
    const restart = this.geometry.getIndexBuffer()?.is32Bits || this.vertexCount > 0xffff ? 0xffffffff : 0xffff;
    const list = new Uint32Array(3 * Math.max(0, corners.length - 2));
    let length = 0;
    for (let first = 0, i = 0; i < corners.length; i++) {
      if (corners[i] === restart || corners[i] === 0xffffffff) first = i + 1;
      if (i < first + 2) continue;
      const isOdd = mode === STRIP && (i - first) % 2 === 1;
      list[length++] = corners[mode === FAN ? first : isOdd ? i - 1 : i - 2];
      list[length++] = corners[isOdd ? i - 2 : i - 1];
      list[length++] = corners[i];
    }
    return list.subarray(0, length);
  }

  private copyUpdatedPositions(copy: Float32Array): boolean {
    const buffer = this.buffer as VertexBuffer;
    const onGpu = buffer.getBuffer();
    if (onGpu && onGpu !== this.watched) this.uploads = watchUploads(this.geometry.getEngine(), onGpu);
    this.watched = onGpu;
    const { uploads } = this;
    const { from, to } = uploads;
    if (from >= to) return false;
    uploads.from = onGpu ? NO_BYTE : 0;
    uploads.to = onGpu ? 0 : NO_BYTE;

    const size = buffer.getSize();
    const stored = buffer.getData();
    if (stored instanceof Float32Array && buffer.type === FLOAT && size >= 3)
      return copyRange(buffer, stored, from, to, copy);
    const data = this.geometry.getVerticesData('position') ?? [];
    const values = size === 3 ? data : toThreeNumbers(data, size);
    return copyIfChanged(values, copy, Math.min(values.length, copy.length));
  }
}

/** Copies the positions that lie in a range of a buffer's bytes, whatever else lies between them. True if any differed. */
function copyRange(buffer: VertexBuffer, stored: Float32Array, from: number, to: number, copy: Float32Array): boolean {
  const { byteOffset, byteStride } = buffer;
  const end = Math.min(copy.length, 3 * Math.ceil((Math.min(to, stored.byteLength) - byteOffset) / byteStride));
  const first = Math.max(0, Math.floor((from - byteOffset) / byteStride));
  let changed = false;
  for (let i = 3 * first, at = (byteOffset + first * byteStride) >> 2; i < end; at += byteStride >> 2) {
    for (let axis = 0; axis < 3; axis++, i++) {
      const value = stored[at + axis];
      if (copy[i] === value || (value !== value && copy[i] !== copy[i])) continue;
      copy[i] = value;
      changed = true;
    }
  }
  return changed;
}

/** The shader reads three numbers whatever a vertex has, and takes a missing one as 0. */
function toThreeNumbers(data: ArrayLike<number>, size: number): Float32Array {
  const positions = new Float32Array(3 * Math.floor(data.length / size));
  return positions.map((_, i) => (i % 3 < size ? data[size * Math.floor(i / 3) + (i % 3)] : 0));
}
