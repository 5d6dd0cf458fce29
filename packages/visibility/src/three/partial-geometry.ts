import type { DrawnMesh } from '@engine/scene-reader/three';
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, InstancedBufferAttribute, type InstancedMesh } from 'three';
import type { LiveStage } from '../live/stage';
import { SeenList } from '../scene/seen-list';
import type { TrackedMesh } from '../scene/tracked-mesh';

/**
 * What one camera is given in place of a mesh's geometry: the same vertices, with only the seen triangles or instances.
 * three.js takes `instanceMatrix` and `instanceColor` from the geometry where it has them, so the mesh keeps its own.
 */
export class PartialGeometry extends BufferGeometry {
  /** How many instances to draw, or -1 where the mesh has none. */
  seenInstances = -1;
  private readonly list = new SeenList();
  private ownIndex: BufferAttribute | null = null;
  private ownAttributes: Record<string, InstancedBufferAttribute> = {};

  constructor(readonly original: BufferGeometry) {
    super();
  }

  /** False where the mesh is best drawn as it is, or must be. */
  refresh(stage: LiveStage<unknown>, tracked: TrackedMesh<DrawnMesh>): boolean {
    const { original } = this;
    if (!original.boundingSphere) original.computeBoundingSphere();
    this.boundingSphere = original.boundingSphere;
    return tracked.isSplit ? this.takeTriangles(stage, tracked) : this.takeInstances(stage, tracked);
  }

  private takeTriangles(stage: LiveStage<unknown>, tracked: TrackedMesh<DrawnMesh>): boolean {
    const { list, original, groups } = this;
    const isChanged = list.findIndices(stage, tracked);
    if (this.ownIndex?.array !== list.items) {
      this.free();
      this.ownIndex = new BufferAttribute(list.items, 1).setUsage(DynamicDrawUsage);
    } else if (isChanged) send(this.ownIndex, list.count);
    this.index = this.ownIndex;
    this.attributes = original.attributes;
    this.drawRange.count = list.count;
    if (!Array.isArray(tracked.mesh.material)) return true;
    groups.length = original.groups.length;
    for (let i = 0; i < groups.length; i++) {
      const group = (groups[i] ??= { start: 0, count: 0 });
      group.start = list.starts[i];
      group.count = list.starts[i + 1] - list.starts[i];
      group.materialIndex = original.groups[i].materialIndex;
    }
    return true;
  }

  private takeInstances(stage: LiveStage<unknown>, tracked: TrackedMesh<DrawnMesh>): boolean {
    const { list, original } = this;
    const mesh = tracked.mesh as InstancedMesh;
    list.findCopies(stage, tracked);
    if (list.count === mesh.count) return false;
    if (this.ownAttributes.instanceMatrix?.count !== list.items.length) this.free();
    for (const name in this.attributes) {
      if (!(name in original.attributes || name in this.ownAttributes)) this.deleteAttribute(name);
    }
    for (const name in original.attributes) {
      const attribute = original.attributes[name];
      if ('data' in attribute && 'meshPerAttribute' in attribute.data) return false;
      if (!('meshPerAttribute' in attribute)) this.attributes[name] = attribute;
      else if (!this.takeRows(name, attribute as InstancedBufferAttribute)) return false;
    }
    this.index = original.index;
    this.groups = original.groups;
    this.drawRange = original.drawRange;
    this.morphAttributes = original.morphAttributes;
    this.morphTargetsRelative = original.morphTargetsRelative;
    this.seenInstances = list.count;
    return (
      this.takeRows('instanceMatrix', mesh.instanceMatrix) &&
      (!mesh.instanceColor || this.takeRows('instanceColor', mesh.instanceColor))
    );
  }

  private takeRows(name: string, { array, itemSize, meshPerAttribute, normalized }: InstancedBufferAttribute): boolean {
    const { list } = this;
    if (meshPerAttribute !== 1 || !(array instanceof Float32Array)) return false;
    const rows = (this.ownAttributes[name] ??= new InstancedBufferAttribute(
      new Float32Array(itemSize * list.items.length),
      itemSize,
      normalized,
    ).setUsage(DynamicDrawUsage));
    if (rows.itemSize !== itemSize) return false;
    if (list.gather(array, itemSize, rows.array)) send(rows, itemSize * list.count);
    this.attributes[name] = rows;
    return true;
  }

  /** Frees its own buffers. `dispose` alone would free those that it shares with the original. */
  readonly free = (): void => {
    this.attributes = this.ownAttributes;
    this.index = this.ownIndex;
    this.dispose();
    this.attributes = {};
    this.ownAttributes = {};
    this.index = this.ownIndex = null;
  };
}

function send(attribute: BufferAttribute, count: number): void {
  attribute.addUpdateRange(0, count);
  attribute.needsUpdate = true;
}
