import { BOTH_SIDES, MOVED, POSED, type MeshPart, type MeshSource, type PlacedMesh } from '@engine/scene-reader/common';
import { ENABLED, FRONT_HIDES, FRONT_SHOWS, SPLIT } from '../live/layout';
import type { LiveStage } from '../live/stage';
import type { StageObject } from '../live/stage-object';
import type { ShapeCache } from './shape-cache';

// The rules for a mesh, as bits. An adapter works them out in each frame.
/** The camera does not draw it. */
export const NOT_DRAWN = 1;
/** It may show from behind an occluder, or outside its box. It is never culled, and hides nothing. */
export const UNBOUNDED = 2;
/** The application wants it drawn. It still hides things. */
export const KEPT = 4;
export const HIDES_NOTHING = 8;
/** The application says that its alpha test or shader leaves no holes. */
export const HAS_NO_HOLES = 16;
/** The renderer can be made to draw some of its triangles. */
export const MAY_SPLIT = 32;
/** Its shader is not yet ready, so the renderer leaves it out. */
export const NOT_READY = 64;

/** Below this, sending a list of triangles costs more than drawing them all. */
const FEWEST_TO_SPLIT = 256;

const grown = new Float64Array(6);

/** One mesh of a scene, as objects of the live stage: one for each part of each copy. */
export class TrackedMesh<Drawn extends PlacedMesh = PlacedMesh> {
  /** Part after part, for copy after copy. */
  readonly objects: StageObject<TrackedMesh<Drawn>>[] = [];
  rules = -1;
  /** How far its shader moves its vertices. */
  reach = 0;
  /** Whether some part has the `SPLIT` flag, and whether some part hides things. */
  isSplit = false;
  isOccluder = false;
  /** The stage's frame in which some of it was last seen. */
  seenFrame = 0;
  /** The culler's frame in which it was last in the scene. */
  listedFrame = 0;
  /** Goes up whenever its objects change. */
  version = 0;
  /** Whether some part is a box only until its vertices come to rest. */
  awaitsShape = false;
  /** For an adapter that does not read every mesh in every frame: what it knows of this one, and since when. */
  snapshot: object | null = null;
  readFrame = 0;
  confirmedFrame = 0;

  constructor(
    readonly mesh: Drawn['mesh'],
    readonly drawn: Drawn,
    private readonly stage: LiveStage<TrackedMesh<Drawn>>,
    private readonly shapes: ShapeCache,
  ) {}

  /** Follows what the reader has found. `changes` are the reader's bits. */
  update(changes: number, rules: number, reach: number): void {
    const isSame = rules === this.rules && reach === this.reach && !this.awaitsShape;
    if (changes === 0 && isSame) return;
    this.version++;
    this.rules = rules;
    this.reach = reach;
    const { drawn, objects } = this;
    const source = rules & (NOT_DRAWN | UNBOUNDED) ? null : drawn.source;
    const partCount = source?.parts.length ?? 0;
    const count = partCount * drawn.copyCount;
    const isOnlyMoved = isSame && (changes & ~(MOVED | POSED)) === 0 && count === objects.length;
    this.resize(count);
    if (!isOnlyMoved) this.isSplit = this.isOccluder = this.awaitsShape = false;
    for (let part = 0; source && count > 0 && part < partCount; part++) {
      if (!isOnlyMoved) this.shapePart(source, part);
      this.placePart(source, part);
    }
  }

  resize(count: number): void {
    const { objects, stage } = this;
    while (objects.length > count) stage.remove(objects.pop() as StageObject<TrackedMesh<Drawn>>);
    while (objects.length < count) objects.push(stage.add(this, objects.length));
  }

  /** Whether a part covers what is behind it, but for clip planes and readiness. */
  isSolid(part: MeshPart): boolean {
    const { rules } = this;
    if (rules & (HIDES_NOTHING | UNBOUNDED) || this.drawn.source?.pose || (part.mayMoveVertices && this.reach > 0))
      return false;
    if (part.isOpaque) return true;
    if (part.sides === 0 || part.isBlended || part.transmits || part.isWireframe) return false;
    return (rules & HAS_NO_HOLES) !== 0 || !(part.isAlphaTested || part.mayDiscard);
  }

  private hides(part: MeshPart): boolean {
    return (this.rules & NOT_READY) === 0 && part.clipPlaneCount === 0 && this.isSolid(part);
  }

  private splits(source: MeshSource, part: MeshPart): boolean {
    const isWhole = source.pose !== null || source.thinInstanceCount > 0 || (part.mayMoveVertices && this.reach > 0);
    return (this.rules & (MAY_SPLIT | KEPT)) === MAY_SPLIT && !isWhole && part.triangles.length >= 3 * FEWEST_TO_SPLIT;
  }

  private shapePart(source: MeshSource, index: number): void {
    const part = source.parts[index];
    const shape = this.isSolid(part) || this.splits(source, part) ? this.shapes.find(source, part) : null;
    this.awaitsShape ||= shape === undefined;
    for (let i = index; i < this.objects.length; i += source.parts.length) this.objects[i].setShape(shape ?? null);
  }

  private placePart(source: MeshSource, index: number): void {
    const { drawn, objects } = this;
    const part = source.parts[index];
    const hasShape = objects[index].shape !== null;
    const hides = hasShape && this.hides(part);
    const splits = hasShape && this.splits(source, part);
    this.isOccluder ||= hasShape && this.isSolid(part);
    this.isSplit ||= splits;
    if (!hasShape) {
      const reach = part.mayMoveVertices ? this.reach : 0;
      for (let side = 0; side < 6; side++) grown[side] = source.bounds[side] + (side < 3 ? -reach : reach);
    }
    for (let copy = 0, i = index; i < objects.length; copy++, i += source.parts.length) {
      const object = objects[i];
      // A part that writes no colour may still write depth, and so change the picture.
      const sides = drawn.sidesOf(part, copy) || BOTH_SIDES;
      object.flags = ENABLED | (sides * FRONT_SHOWS) | (hides ? sides * FRONT_HIDES : 0) | (splits ? SPLIT : 0);
      object.setMatrix(drawn.matrices, 16 * copy);
      if (!hasShape) object.setBox(grown);
      object.place();
    }
  }
}
