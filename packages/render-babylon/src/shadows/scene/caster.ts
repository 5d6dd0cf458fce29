import {
  growByPlacedBox,
  HolesWatch,
  type BoneMatrices,
  type DrawnMesh,
  type DrawnPart,
  type DrawnSource,
} from '@engine/scene-reader';
import { BOX_SIZE, copyBox, copyPoint, createBox, emptyBox, growBox, isSoundBox, MAX } from '../boxes';
import type { BatchKey, RunDraw, TriangleRun } from './triangle-run';

// A light that uses stencil volumes says which rigid, opaque casters it gives them. Maps take the rest.
/** All of them, though a smooth one then shows its facets where it turns from the light. */
export const ALL_SOLIDS = 1;
export const FLAT_SOLIDS = 2;
export const NO_VOLUMES = 0;

/** A caster counts as still after this many frames without a change. The wait doubles each time it moves again. */
const LEAST_WAIT = 8;
const MOST_WAIT = 256;
/** How far a shader may move vertices out of their box, as a share of its longest side. */
const SHADER_MARGIN = 0.5;

const copyBounds = createBox();

/** A run of triangles that blocks light, with all its thin instances. */
export class Caster {
  /** The mesh whose shadow this is. */
  owner!: DrawnMesh;
  /** The mesh whose matrices place it. It differs from the owner for a stand-in that has a parent. */
  anchor!: DrawnMesh;
  source!: DrawnSource;
  part!: DrawnPart;
  run!: TriangleRun;
  draw!: RunDraw;
  key!: BatchKey;
  /** Whether its own material must draw it, because that cuts holes or moves vertices. */
  usesMaterial = false;
  /** Whether its shape can change with no sign that the CPU can see. */
  isAlwaysMoving = false;
  /** How much of the light it blocks. */
  opacity = 1;
  /** For a stand-in, the figure on which its shadow must not fall; otherwise 0. */
  sparedFigure = 0;
  /** A lamp or a sky, which does not block a light inside it. */
  glows = false;
  /** Whether stencil volumes can draw it at all. */
  isRigidSolid = false;

  copyCount = 0;
  // What the anchor, the source and the part say is repeated here, since a crowd has no time to go through them.
  matrices!: Float64Array;
  bones: BoneMatrices | null = null;
  private placeCount = 0;
  private shape!: { readonly bounds: Float64Array };
  private isBent = false;

  /** A box in the world for each copy, and one around them all. */
  copyBoxes: Float64Array;
  readonly box = createBox();

  /** Whether it is in the cached maps. */
  isStill = false;
  private changedAt = -2 * MOST_WAIT;
  private wait = LEAST_WAIT / 2;
  private holes: HolesWatch | undefined = undefined;

  constructor() {
    this.copyBoxes = this.box;
  }

  /** Whether a light that makes this choice draws it as a volume. */
  suitsVolumes(choice: number): boolean {
    if (!this.isRigidSolid || !this.run.canBeShape || choice === NO_VOLUMES) return false;
    return choice === ALL_SOLIDS || !this.run.isSmooth;
  }

  noteChange(frame: number): void {
    if (this.isStill) this.wait = Math.min(MOST_WAIT, this.wait * 2);
    this.isStill = false;
    this.changedAt = frame;
  }

  /** Whether it has stood long enough to join the cached maps. Those hold only opaque casters that shade everything. */
  hasSettled(frame: number): boolean {
    return frame - this.changedAt > this.wait && !this.isAlwaysMoving && this.opacity === 1 && this.sparedFigure === 0;
  }

  /** Whether the holes of its alpha test have changed since the last call. */
  haveHolesChanged(): boolean {
    const watch = (this.holes ??= new HolesWatch());
    if (!watch.update(this.part.material)) return false;
    const holes = watch.texture;
    this.isAlwaysMoving ||= holes !== null && (holes.isRenderTarget || 'video' in holes || 'getContext' in holes);
    return true;
  }

  /** Brings the copies and their boxes up to date. */
  measure(): void {
    const { anchor, source } = this;
    const count = (this.placeCount = anchor.copyCount);
    this.matrices = anchor.matrices;
    this.shape = source.pose ?? source.geometry ?? source;
    this.isBent = this.part.mayMoveVertices;
    if (count > 1 && this.copyBoxes.length < count * BOX_SIZE) this.copyBoxes = new Float64Array(count * BOX_SIZE * 2);
    this.updateBoxes();
  }

  /** Enough where only its matrix or its pose has changed. A caster whose numbers are not finite gets no copies. */
  updateBoxes(): void {
    const { box, matrices, isBent } = this;
    const { bounds } = this.shape;
    const count = (this.copyCount = this.placeCount);
    emptyBox(box);
    for (let copy = 0; copy < count; copy++) {
      emptyBox(copyBounds);
      growByPlacedBox(bounds, matrices, 16 * copy, copyBounds);
      if (isBent) widen(copyBounds);
      growBox(box, copyBounds, 0);
      copyBox(copyBounds, 0, this.copyBoxes, copy * BOX_SIZE);
    }
    if (isBent) this.addDeclaredBounds();
    if (!isSoundBox(box)) this.copyCount = 0;
  }

  /** An application whose shader moves vertices far must tell Babylon where to, or the camera would lose the mesh. */
  private addDeclaredBounds(): void {
    const { minimumWorld, maximumWorld } = this.anchor.mesh.getBoundingInfo().boundingBox;
    copyPoint(minimumWorld, copyBounds, 0);
    copyPoint(maximumWorld, copyBounds, MAX);
    growBox(this.box, copyBounds, 0);
  }
}

function widen(box: Float64Array): void {
  const margin = SHADER_MARGIN * Math.max(box[MAX] - box[0], box[MAX + 1] - box[1], box[MAX + 2] - box[2]);
  for (let axis = 0; axis < 3; axis++) {
    box[axis] -= margin;
    box[MAX + axis] += margin;
  }
}
