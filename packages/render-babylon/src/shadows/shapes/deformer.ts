import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Shape } from './shape';

type Floats = ArrayLike<number>;

/** Whether the GPU moves the mesh's vertices by bones. Babylon's CPU skinning rewrites the positions instead. */
export function isSkinned(mesh: Mesh): boolean {
  return mesh.useBones && mesh.computeBonesUsingShaders;
}

export function countMorphTargets(mesh: Mesh): number {
  return mesh.morphTargetManager?.numTargets ?? 0;
}

/** Copies `values` into `copy` from `at` on, and tells whether any differed. */
export function copyIfChanged(values: Floats, copy: Float32Array, at: number): boolean {
  let changed = false;
  for (let i = 0; i < values.length; i++) {
    if (copy[at + i] !== Math.fround(values[i]) && !Number.isNaN(values[i])) changed = true;
    copy[at + i] = values[i];
  }
  return changed;
}

/** Poses a shape on the CPU as Babylon's vertex shader poses its mesh: morph targets first, then bones. */
export class Deformer {
  /** Bone numbers and weights in turn, four to a vertex in each. */
  private readonly skin: Floats[] = [];
  private readonly influences: Float32Array;
  private bones = new Float32Array(0);
  /** For each bone that moves a vertex: its number, and the least and greatest corner of those vertices at rest. */
  private reaches: number[][] | undefined;

  constructor(private readonly mesh: Mesh) {
    for (const suffix of isSkinned(mesh) ? ['', 'Extra'] : []) {
      const bones = mesh.getVerticesData(`matricesIndices${suffix}`);
      const weights = mesh.getVerticesData(`matricesWeights${suffix}`);
      if (bones && weights) this.skin.push(bones, weights);
    }
    this.influences = new Float32Array(countMorphTargets(mesh));
  }

  /** Whether two vertices at one position stay together in every pose. */
  movesAlike(a: number, b: number): boolean {
    const same = (values: Floats | null | undefined, size: number): boolean => {
      for (let k = 0; values && k < size; k++)
        if (Math.abs(values[a * size + k] - values[b * size + k]) > 1e-6) return false;
      return true;
    };
    const manager = this.mesh.morphTargetManager;
    return (
      this.skin.every((values) => same(values, 4)) &&
      this.influences.every((_, target) => same(manager?.getTarget(target).getPositions(), 3))
    );
  }

  /** Reads the bones and influences, and tells whether they changed. */
  readPose(): boolean {
    const { mesh, influences } = this;
    let changed = false;
    for (let target = 0; target < influences.length; target++) {
      const influence = Math.fround(mesh.morphTargetManager?.getTarget(target).influence ?? 0);
      changed ||= influence !== influences[target];
      influences[target] = influence;
    }
    if (this.skin.length === 0 || !mesh.skeleton) return changed;
    // Babylon prepares only the skeletons that the camera sees.
    mesh.skeleton.prepare();
    const bones = mesh.skeleton.getTransformMatrices(mesh);
    if (this.bones.length !== bones.length) this.bones = new Float32Array(bones.length);
    return copyIfChanged(bones, this.bones, 0) || changed;
  }

  /** `sources` names the mesh's vertex for each of the shape's. */
  pose(rest: Float32Array, sources: Uint32Array, shape: Shape): void {
    const { texels } = shape;
    for (let vertex = 0; vertex < sources.length; vertex++) {
      for (let axis = 0; axis < 3; axis++) texels[vertex * 4 + 4 + axis] = rest[sources[vertex] * 3 + axis];
    }
    for (let target = 0; target < this.influences.length; target++) {
      const influence = this.influences[target];
      const goal = influence === 0 ? null : this.mesh.morphTargetManager?.getTarget(target).getPositions();
      for (let vertex = 0; goal && vertex < sources.length; vertex++) {
        const at = sources[vertex] * 3;
        for (let axis = 0; axis < 3; axis++)
          texels[vertex * 4 + 4 + axis] += influence * (goal[at + axis] - rest[at + axis]);
      }
    }
    if (this.skin.length > 0) this.applyBones(sources, texels);
    shape.refresh();
  }

  /**
   * Writes a box that holds the pose without posing a vertex, since each lies among the places to which its bones
   * would take it. False if more than bones move the mesh.
   */
  bound(rest: Float32Array, box: Float64Array): boolean {
    if (this.skin.length === 0 || this.influences.length > 0) return false;
    const reaches = (this.reaches ??= this.measureBones(rest));
    const m = this.bones;
    for (let axis = 0; axis < 3; axis++) {
      let min = Infinity;
      let max = -Infinity;
      for (let i = 0; i < reaches.length; i++) {
        const reach = reaches[i];
        const at = (reach[0] << 4) + axis;
        let low = m[at + 12];
        let high = low;
        for (let k = 0; k < 3; k++) {
          low += Math.min(m[at + k * 4] * reach[1 + k], m[at + k * 4] * reach[4 + k]);
          high += Math.max(m[at + k * 4] * reach[1 + k], m[at + k * 4] * reach[4 + k]);
        }
        min = Math.min(min, low);
        max = Math.max(max, high);
      }
      box[axis] = (min + max) / 2;
      box[axis + 3] = (max - min) / 2;
    }
    return true;
  }

  private measureBones(rest: Float32Array): number[][] {
    const { skin } = this;
    const reaches: number[][] = [];
    for (let set = 0; set < skin.length; set += 2) {
      for (let slot = 0; slot < skin[set].length; slot++) {
        if (skin[set + 1][slot] === 0) continue;
        const bone = skin[set][slot];
        const reach = (reaches[bone] ??= [bone, Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]);
        for (let k = 0; k < 3; k++) {
          reach[1 + k] = Math.min(reach[1 + k], rest[(slot >> 2) * 3 + k]);
          reach[4 + k] = Math.max(reach[4 + k], rest[(slot >> 2) * 3 + k]);
        }
      }
    }
    return reaches.filter(Boolean);
  }

  private applyBones(sources: Uint32Array, texels: Float32Array): void {
    const { skin, bones: m } = this;
    const influencers = Math.min(this.mesh.numBoneInfluencers, skin.length * 2);
    for (let vertex = 0; vertex < sources.length; vertex++) {
      const at = vertex * 4 + 4;
      const x = texels[at];
      const y = texels[at + 1];
      const z = texels[at + 2];
      let posedX = 0;
      let posedY = 0;
      let posedZ = 0;
      let total = 0;
      for (let k = 0; k < influencers; k++) {
        const slot = sources[vertex] * 4 + (k & 3);
        const weight = skin[(k >> 2) * 2 + 1][slot];
        if (weight === 0) continue;
        const b = skin[(k >> 2) * 2][slot] << 4;
        posedX += weight * (m[b] * x + m[b + 4] * y + m[b + 8] * z + m[b + 12]);
        posedY += weight * (m[b + 1] * x + m[b + 5] * y + m[b + 9] * z + m[b + 13]);
        posedZ += weight * (m[b + 2] * x + m[b + 6] * y + m[b + 10] * z + m[b + 14]);
        total += weight;
      }
      // Weights that do not add up to 1 scale w too, and the GPU divides by it.
      const scale = 1 / (total || 1);
      texels[at] = posedX * scale;
      texels[at + 1] = posedY * scale;
      texels[at + 2] = posedZ * scale;
    }
  }
}
