import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import { boundPoints } from '../numbers';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** How many lists of triangles a geometry keeps, so that a draw range that grows in each frame leaks nothing. */
const MOST_LISTS = 256;

/** Goes up when the application asks for the attribute to be sent to the GPU again. */
export function versionOf(attribute: Attribute | null | undefined): number {
  return !attribute ? -1 : 'data' in attribute ? attribute.data.version : attribute.version;
}

/** `size` numbers for each vertex, whatever the attribute's stride, type or normalisation. */
export function readAttribute(attribute: Attribute, size: number): Float32Array {
  const values = new Float32Array(size * attribute.count);
  for (let i = 0; i < attribute.count; i++) {
    values[size * i] = attribute.getX(i);
    values[size * i + 1] = attribute.getY(i);
    if (attribute.itemSize > 2) values[size * i + 2] = attribute.getZ(i);
    if (attribute.itemSize > 3 && size > 3) values[size * i + 3] = attribute.getW(i);
  }
  return values;
}

/** The vertices and triangles that meshes share. */
export class DrawnGeometry {
  /** Goes up when the vertices or the indices change. */
  version = 0;
  private position: Attribute | undefined;
  private index: Attribute | null = null;
  private positionVersion = -2;
  private indexVersion = -2;
  private floats: Float32Array | undefined;
  private readonly box = new Float64Array(6);
  private boxVersion = -1;
  private readonly lists = new Map<string, Uint32Array>();

  constructor(readonly geometry: BufferGeometry) {}

  /** False where the vertices are on the GPU alone. */
  get isReadable(): boolean {
    return this.floats !== undefined || (Boolean(this.position?.array) && (!this.index || Boolean(this.index.array)));
  }

  /** How many indices there are to draw, or vertices where there are no indices. */
  get cornerCount(): number {
    return (this.index ?? this.position)?.count ?? 0;
  }

  /** x, y, z of each vertex at rest. Do not write to it. */
  get positions(): Float32Array {
    if (!this.position || !this.isReadable) return new Float32Array(0);
    return (this.floats ??= readAttribute(this.position, 3));
  }

  /** The least and then the greatest x, y and z at rest. */
  get bounds(): Float64Array {
    if (this.boxVersion !== this.version) boundPoints(this.positions, this.box);
    this.boxVersion = this.version;
    return this.box;
  }

  update(): void {
    const { index, attributes } = this.geometry;
    const { position } = attributes;
    if (position !== this.position || versionOf(position) !== this.positionVersion) {
      this.position = position;
      this.positionVersion = versionOf(position);
      this.floats = undefined;
      this.version++;
    }
    if (index !== this.index || versionOf(index) !== this.indexVersion) {
      this.index = index;
      this.indexVersion = versionOf(index);
      this.lists.clear();
      this.version++;
    }
  }

  /** Three vertex numbers for each triangle of a run. Equal questions get the same array. */
  triangles(start: number, count: number): Uint32Array {
    const { index, lists } = this;
    const key = `${start} ${count}`;
    let list = lists.get(key);
    if (list) return list;
    list = new Uint32Array(count - (count % 3)).map((_, i) => (index ? index.getX(start + i) : start + i));
    if (lists.size >= MOST_LISTS) lists.clear();
    lists.set(key, list);
    return list;
  }
}
