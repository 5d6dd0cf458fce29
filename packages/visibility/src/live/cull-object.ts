import { EngineError, type BoxLike, type Mat4Like } from '@engine/math';
import { checkCount, checkVector, invalidArgument } from '@engine/math/check';
import { probe, setProbe } from '../query/box-search';
import { BACK_HIDES, BACK_SHOWS, ENABLED, FRONT_HIDES, FRONT_SHOWS, SPLIT } from './layout';
import type { Shape } from './shape';
import type { LiveStage } from './stage';
import type { StageObject } from './stage-object';

/** Options of {@link Culler.add}. */
export interface CullObjectOptions {
  /** Takes the mesh to the world: 16 numbers, column after column. @defaultValue none, for a mesh in world space */
  matrix?: Mat4Like;
  /** Set it to false for what hides nothing, such as glass or leaves. It is still culled. @defaultValue true */
  occludes?: boolean;
  /**
   * The sides of its triangles that your renderer draws. The front of triangle abc is where (b − a) × (c − a) points,
   * in the mesh's own space. @defaultValue unknown: only fronts hide, and either side may show
   */
  sides?: 'front' | 'back' | 'both';
  /** Set it to false where you draw the mesh whole or not at all, which is quicker to decide. @defaultValue true */
  split?: boolean;
  /** Its place in the list of meshes that the culler's `pvs` was baked from. That holds until it is moved. */
  pvsMesh?: number;
}

/** A mesh or a box that a {@link Culler} knows of. A change shows at the next `update`. */
export interface CullObject {
  /** False only where the last `update` could see none of it. */
  readonly isVisible: boolean;
  /** While false it is neither seen nor hides anything. */
  enabled: boolean;
  /** Whether it hides things. A box never does. */
  occludes: boolean;
  /** Moves it. */
  setMatrix(matrix: Mat4Like): void;
  /** Gives a box a new size, in its own space. */
  setBox(box: BoxLike): void;
  /**
   * Writes the indices of the triangles that may be seen to the start of `out`, in the mesh's own order, and gives how
   * many it wrote. `out` needs room for all the mesh's indices.
   */
  listIndices(out: Uint32Array): number;
  /** Takes it out of the culler for good. */
  remove(): void;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const SIDE_FLAGS = {
  front: FRONT_HIDES | FRONT_SHOWS,
  back: BACK_HIDES | BACK_SHOWS,
  both: FRONT_HIDES | FRONT_SHOWS | BACK_HIDES | BACK_SHOWS,
  unknown: FRONT_HIDES | FRONT_SHOWS | BACK_SHOWS,
};

export function checkMatrix(matrix: Mat4Like): void {
  let finite = 0;
  while (matrix?.length === 16 && finite < 16 && Math.abs(matrix[finite]) < Infinity) finite++;
  if (finite < 16) throw invalidArgument('matrix', matrix, '16 finite numbers', 'BAD_ARGUMENT');
}

export function checkBox(box: BoxLike): void {
  checkVector('box.min', box?.min, 'BAD_ARGUMENT');
  checkVector('box.max', box.max, 'BAD_ARGUMENT');
}

export class PlacedObject implements CullObject {
  private placed: StageObject<PlacedObject> | null;
  private readonly fixedFlags: number;
  private isEnabled = true;
  private isOccluder: boolean;

  constructor(
    private readonly stage: LiveStage<PlacedObject>,
    shape: Shape | null,
    options: CullObjectOptions,
    private readonly onRemove: () => void,
  ) {
    this.placed = stage.add(this, 0);
    this.placed.setShape(shape);
    this.placed.setMatrix(options.matrix ?? IDENTITY, 0);
    this.fixedFlags = SIDE_FLAGS[options.sides ?? 'unknown'] | (shape && options.split !== false ? SPLIT : 0);
    this.isOccluder = shape !== null && options.occludes !== false;
    this.writeFlags();
  }

  get object(): StageObject<PlacedObject> {
    if (this.placed) return this.placed;
    throw new EngineError('BAD_ARGUMENT', 'This object was removed from its culler. Add its mesh again.');
  }

  get isVisible(): boolean {
    return this.placed?.seenFrame === this.stage.frame;
  }

  get enabled(): boolean {
    return this.isEnabled;
  }

  set enabled(enabled: boolean) {
    this.isEnabled = enabled;
    this.writeFlags();
  }

  get occludes(): boolean {
    return this.isOccluder;
  }

  set occludes(occludes: boolean) {
    this.isOccluder = occludes && this.object.shape !== null;
    this.writeFlags();
  }

  private writeFlags(): void {
    const flags = this.fixedFlags | (this.isEnabled ? ENABLED : 0);
    this.object.flags = this.isOccluder ? flags : flags & ~(FRONT_HIDES | BACK_HIDES);
    this.object.place();
  }

  setMatrix(matrix: Mat4Like): void {
    checkMatrix(matrix);
    this.object.setMatrix(matrix, 0);
    this.object.baked = null;
    this.object.place();
  }

  setBox(box: BoxLike): void {
    if (this.object.shape) throw new EngineError('BAD_ARGUMENT', 'This object is a mesh. Only a box takes setBox.');
    checkBox(box);
    setProbe(box);
    this.object.setBox(probe);
    this.object.place();
  }

  listIndices(out: Uint32Array): number {
    checkCount('out.length', out?.length, this.object.shape?.indices.length ?? 0, Infinity, 'BAD_ARGUMENT');
    return this.isVisible ? this.object.listIndices(this.stage.narrowing, out, false) : 0;
  }

  remove(): void {
    if (!this.placed) return;
    this.stage.remove(this.placed);
    this.placed = null;
    this.onRemove();
  }
}
