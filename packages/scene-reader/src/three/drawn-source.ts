import type { InstancedMesh, Mesh, Plane } from 'three';
import { copyIfChanged } from '../numbers';
import type { MeshSource } from '../placed-mesh';
import type { Pose } from '../pose';
import { versionOf, type DrawnGeometry } from './drawn-geometry';
import { DrawnPart } from './drawn-part';
import { Bones, countMorphTargets, createPose, isSkinned } from './mesh-pose';

/** A mesh's geometry, pose, parts and instances. An `InstancedMesh`'s instances are its `thinInstances` here. */
export class DrawnSource implements MeshSource {
  pose: Pose | null = null;
  parts: DrawnPart[] = [];
  thinInstanceCount = 0;
  thinInstances = new Float32Array(0);
  shapeVersion = 0;
  styleVersion = 0;
  thinVersion = 0;
  private bones: Bones | null = null;
  private geometryVersion = -1;
  private instances: unknown = null;
  private instancesVersion = -1;

  constructor(
    readonly mesh: Mesh,
    readonly geometry: DrawnGeometry,
  ) {}

  get positions(): Float32Array {
    return (this.pose ?? this.geometry).positions;
  }

  get bounds(): Float64Array {
    return (this.pose ?? this.geometry).bounds;
  }

  /** Whether only the GPU knows where its vertices or its copies are. That includes a `BatchedMesh`. */
  get isOnGpuOnly(): boolean {
    const { mesh, geometry } = this;
    if (geometry.cornerCount === 0) return false;
    return !geometry.isReadable || 'isBatchedMesh' in mesh || 'isInstancedBufferGeometry' in mesh.geometry;
  }

  update(rendererPlanes: readonly Plane[]): void {
    const { mesh, geometry } = this;
    geometry.update();
    const isNew = geometry.version !== this.geometryVersion;
    this.geometryVersion = geometry.version;
    if (isNew) this.parts = [];
    const isReshaped = this.updateParts(rendererPlanes);

    const targetCount = countMorphTargets(mesh);
    const isRerigged = isSkinned(mesh) !== (this.bones !== null) || targetCount !== (this.pose?.influences.length ?? 0);
    if (isNew || isRerigged) {
      this.bones = isSkinned(mesh) ? new Bones(mesh) : null;
      this.pose = this.bones || targetCount > 0 ? createPose(mesh, geometry, this.bones) : null;
    }
    if (isNew || isRerigged || isReshaped) this.shapeVersion++;
    this.bones?.update();
    if (this.pose && mesh.morphTargetInfluences) copyIfChanged(mesh.morphTargetInfluences, this.pose.nextInfluences);
    this.pose?.update();
    if ('isInstancedMesh' in mesh) this.updateInstances(mesh as InstancedMesh);
  }

  /** Tells whether the runs changed. Groups count only where the mesh has a list of materials. */
  private updateParts(rendererPlanes: readonly Plane[]): boolean {
    const { geometry, parts } = this;
    const { material, geometry: given } = this.mesh;
    const groups = Array.isArray(material) ? given.groups : null;
    const count = this.isOnGpuOnly ? 0 : (groups?.length ?? 1);
    let changed = count !== parts.length;
    if (parts.length > count) parts.length = count;
    const last = Math.min(geometry.cornerCount, given.drawRange.start + given.drawRange.count);
    for (let i = 0; i < count; i++) {
      const group = groups?.[i];
      const start = Math.max(given.drawRange.start, group?.start ?? 0);
      const length = Math.max(0, (group ? Math.min(last, group.start + group.count) : last) - start);
      if (i >= parts.length || parts[i].start !== start || parts[i].count !== length) {
        parts[i] = new DrawnPart(geometry, start, length);
        changed = true;
      }
      const own = Array.isArray(material) ? material[group?.materialIndex ?? 0] : material;
      if (parts[i].update(own ?? null, rendererPlanes)) this.styleVersion++;
    }
    return changed;
  }

  private updateInstances({ instanceMatrix, count: wanted }: InstancedMesh): void {
    const count = Math.min(wanted, instanceMatrix.count);
    const version = versionOf(instanceMatrix);
    if (count === this.thinInstanceCount && instanceMatrix === this.instances && version === this.instancesVersion)
      return;
    this.instances = instanceMatrix;
    this.instancesVersion = version;
    if (this.thinInstances.length < 16 * count) this.thinInstances = new Float32Array(16 * instanceMatrix.count);
    if (copyIfChanged(instanceMatrix.array, this.thinInstances, 16 * count) || count !== this.thinInstanceCount)
      this.thinVersion++;
    this.thinInstanceCount = count;
  }
}
