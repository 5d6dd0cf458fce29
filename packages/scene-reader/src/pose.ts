// Poses a mesh on the CPU as the renderers' vertex shaders do: morph targets first, then bones. Babylon's own
// `getPositionData` allocates on each call, and skins a second time what the CPU has skinned already; three.js's
// `getVertexPosition` multiplies matrices anew for each vertex. Most users need only a box round the pose, which costs one
// step for each bone and none for a vertex, so the vertices are posed only when they are asked for.
import { boundPoints, copyIfChanged } from './numbers';

type Floats = ArrayLike<number>;

/** Four bone numbers and four weights for each vertex. A mesh has a second set where more than four bones move a vertex. */
export interface SkinWeights {
  bones: Floats;
  weights: Floats;
}

/** A vertex with less weight than this in all goes to the origin, which no bone's box holds. */
const LEAST_WEIGHT = 1e-3;
/** A bone's box is followed by where its matrix starts. */
const BONE_MATRIX = 6;
const BONE_BOX_SIZE = 7;

/** The vertices at rest, their box, and a number that goes up when they change. */
export interface RestShape {
  readonly positions: Float32Array;
  readonly bounds: Float64Array;
  readonly version: number;
}

/** Sixteen numbers for each bone, from the rest pose to the present one, and a number that goes up when they change. */
export interface BoneMatrices {
  readonly matrices: Float32Array;
  readonly version: number;
}

/** The present pose of a skinned or morphed mesh, in its own space. */
export class Pose {
  /** Goes up when the pose changes. */
  version = 0;
  /** One for each morph target. */
  readonly influences: Float32Array;
  /** Where each morph target puts the vertices. */
  readonly targets: (Floats | null)[];
  /** Write the present influences here before `update`. */
  readonly nextInfluences: Float32Array;
  private bonesVersion = -1;
  private geometryVersion = -1;
  private posed = new Float32Array(0);
  private posedVersion = -1;
  private readonly box = new Float64Array(6);
  private boxVersion = -1;
  /** For each bone that moves any vertex, the box of those at rest. Null where such boxes would not hold the pose. */
  private boneBoxes: Float64Array | null | undefined;
  /** For each morph target, the box of the moves that it gives. */
  private targetBoxes: Float64Array[] | undefined;
  private readonly morphGrowth = new Float64Array(6);

  /** `bonesPerVertex` is how many of a vertex's bones the shader reads. */
  constructor(
    private readonly geometry: RestShape,
    readonly bones: BoneMatrices | null,
    readonly skin: readonly SkinWeights[],
    readonly bonesPerVertex: number,
    readonly targetCount: number,
  ) {
    this.influences = new Float32Array(targetCount);
    this.targets = Array.from(this.influences, () => null);
    this.nextInfluences = new Float32Array(targetCount);
  }

  /** x, y, z of each vertex as it is posed. The array is reused. */
  get positions(): Float32Array {
    if (this.posedVersion === this.version) return this.posed;
    this.posedVersion = this.version;
    const rest = this.geometry.positions;
    if (this.posed.length !== rest.length) this.posed = new Float32Array(rest.length);
    const { posed } = this;
    posed.set(rest);
    for (let target = 0; target < this.influences.length; target++) {
      const influence = this.influences[target];
      const goal = influence === 0 ? null : this.targets[target];
      for (let i = 0; goal && i < posed.length; i++) posed[i] += influence * (goal[i] - rest[i]);
    }
    if (this.bones && this.skin.length > 0) this.applyBones(this.bones.matrices, posed);
    return posed;
  }

  /** The least and then the greatest x, y and z of a box that holds the pose. It may be larger than it must be. */
  get bounds(): Float64Array {
    const { box, bones, morphGrowth } = this;
    if (this.boxVersion === this.version) return box;
    this.boxVersion = this.version;
    this.measureMorphs();
    if (!bones || this.skin.length === 0) {
      const rest = this.geometry.bounds;
      for (let i = 0; i < 6; i++) box[i] = rest[i] + morphGrowth[i];
      return box;
    }
    if (this.boneBoxes === undefined) this.boneBoxes = this.measureBones();
    if (!this.boneBoxes) {
      boundPoints(this.positions, box);
      return box;
    }
    this.boundBones(this.boneBoxes, bones.matrices);
    return box;
  }

  setTarget(target: number, positions: Floats | null): void {
    if (this.targets[target] === positions) return;
    this.targets[target] = positions;
    this.targetBoxes = undefined;
    this.version++;
  }

  update(): void {
    const { bones, geometry } = this;
    let changed = this.targetCount > 0 && copyIfChanged(this.nextInfluences, this.influences);
    if (bones && bones.version !== this.bonesVersion) {
      this.bonesVersion = bones.version;
      changed = true;
    }
    if (geometry.version !== this.geometryVersion) {
      this.geometryVersion = geometry.version;
      this.boneBoxes = this.targetBoxes = undefined;
      changed = true;
    }
    if (changed) this.version++;
  }

  /** Each vertex lies among the places to which its bones alone would take it. */
  private boundBones(boxes: Float64Array, m: Float32Array): void {
    const { box, morphGrowth } = this;
    box[0] = box[1] = box[2] = Infinity;
    box[3] = box[4] = box[5] = -Infinity;
    for (let at = 0; at < boxes.length; at += BONE_BOX_SIZE) {
      const halfX = (boxes[at + 3] + morphGrowth[3] - boxes[at] - morphGrowth[0]) / 2;
      const halfY = (boxes[at + 4] + morphGrowth[4] - boxes[at + 1] - morphGrowth[1]) / 2;
      const halfZ = (boxes[at + 5] + morphGrowth[5] - boxes[at + 2] - morphGrowth[2]) / 2;
      const x = boxes[at] + morphGrowth[0] + halfX;
      const y = boxes[at + 1] + morphGrowth[1] + halfY;
      const z = boxes[at + 2] + morphGrowth[2] + halfZ;
      for (let axis = 0, i = boxes[at + BONE_MATRIX] | 0; axis < 3; axis++, i++) {
        const middle = m[i] * x + m[i + 4] * y + m[i + 8] * z + m[i + 12];
        const half = Math.abs(m[i]) * halfX + Math.abs(m[i + 4]) * halfY + Math.abs(m[i + 8]) * halfZ;
        if (middle - half < box[axis]) box[axis] = middle - half;
        if (middle + half > box[axis + 3]) box[axis + 3] = middle + half;
      }
    }
  }

  private measureMorphs(): void {
    const { morphGrowth, influences } = this;
    if (this.targetCount === 0) return;
    this.targetBoxes ??= this.measureTargets();
    morphGrowth.fill(0);
    for (let target = 0; target < influences.length; target++) {
      const moves = this.targetBoxes[target];
      for (let axis = 0; axis < 3; axis++) {
        const a = influences[target] * moves[axis];
        const b = influences[target] * moves[axis + 3];
        morphGrowth[axis] += Math.min(a, b);
        morphGrowth[axis + 3] += Math.max(a, b);
      }
    }
  }

  private measureTargets(): Float64Array[] {
    const rest = this.geometry.positions;
    return this.targets.map((goal) => {
      const box = new Float64Array(6);
      if (goal)
        boundPoints(
          rest.map((value, i) => goal[i] - value),
          box,
        );
      return box;
    });
  }

  private measureBones(): Float64Array | null {
    const rest = this.geometry.positions;
    const boxes = Array.from({ length: (this.bones?.matrices.length ?? 0) / 16 }, () =>
      new Float64Array(6).fill(Infinity, 0, 3).fill(-Infinity, 3, 6),
    );
    const count = Math.min(this.bonesPerVertex, 4 * this.skin.length);
    for (let vertex = 0; vertex < rest.length / 3; vertex++) {
      let total = 0;
      for (let k = 0; k < count; k++) {
        const { bones, weights } = this.skin[k >> 2];
        const weight = weights[4 * vertex + (k & 3)];
        if (weight === 0) continue;
        const box = boxes[bones[4 * vertex + (k & 3)]];
        if (!box || weight < 0) return null;
        total += weight;
        for (let axis = 0; axis < 3; axis++) {
          box[axis] = Math.min(box[axis], rest[3 * vertex + axis]);
          box[axis + 3] = Math.max(box[axis + 3], rest[3 * vertex + axis]);
        }
      }
      if (total < LEAST_WEIGHT) return null;
    }
    return new Float64Array(boxes.flatMap((box, bone) => (box[0] > box[3] ? [] : [...box, 16 * bone])));
  }

  private applyBones(m: Float32Array, posed: Float32Array): void {
    const { skin } = this;
    const count = Math.min(this.bonesPerVertex, 4 * skin.length);
    for (let at = 0, slots = 0; at < posed.length; at += 3, slots += 4) {
      const x = posed[at];
      const y = posed[at + 1];
      const z = posed[at + 2];
      let posedX = 0;
      let posedY = 0;
      let posedZ = 0;
      let total = 0;
      for (let k = 0; k < count; k++) {
        const weight = skin[k >> 2].weights[slots + (k & 3)];
        if (weight === 0) continue;
        const b = skin[k >> 2].bones[slots + (k & 3)] << 4;
        posedX += weight * (m[b] * x + m[b + 4] * y + m[b + 8] * z + m[b + 12]);
        posedY += weight * (m[b + 1] * x + m[b + 5] * y + m[b + 9] * z + m[b + 13]);
        posedZ += weight * (m[b + 2] * x + m[b + 6] * y + m[b + 10] * z + m[b + 14]);
        total += weight;
      }
      // Weights that do not add up to 1 scale w too, and the GPU divides by it.
      const scale = 1 / (total || 1);
      posed[at] = posedX * scale;
      posed[at + 1] = posedY * scale;
      posed[at + 2] = posedZ * scale;
    }
  }
}
