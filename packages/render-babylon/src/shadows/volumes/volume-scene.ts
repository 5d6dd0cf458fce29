import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { BACK, FRONT, type DrawnMesh, type DrawnPart, type DrawnSource } from '@engine/scene-reader';
import { isDrawnAlone } from '@engine/scene-reader/internals/rendering';
import { createBox, emptyBox, growBox, isSoundBox, MAX } from '../boxes';
import { FrameList } from '../frame-list';
import type { Caster } from '../scene/caster';
import { isUnlit, needsOwnShader } from '../scene/materials';
import type { MeshRecord, MeshRecords } from '../scene/mesh-records';
import type { Survey } from '../scene/survey';
import { endOfRun, findRun } from '../scene/triangle-run';
import { PlacedShape } from './placed-shape';
import type { Shape } from './shape';
import type { ShapeStore } from './shape-store';

/** Half the size of a mesh whose shader may put it anywhere. */
const BOUNDLESS = 1e5;

const createPlacement = (): PlacedShape => new PlacedShape();

/** The receivers that share one depth buffer and one mask. */
export class Receivers {
  /** Drawn from their shapes, all at once. */
  readonly placements = new FrameList<PlacedShape>();
  /** Drawn by their own materials, since those move vertices or discard pixels. */
  readonly subMeshes = new FrameList<SubMesh>();
  readonly boxes = new FrameList<Float64Array>();

  clear(): void {
    this.placements.length = this.subMeshes.length = this.boxes.length = 0;
  }
}

/** The scene as stencil volumes need it: the casters that they draw, and the receivers in view. */
export class VolumeScene {
  readonly casters = new FrameList<PlacedShape>();
  readonly opaque = new Receivers();
  /** The nearest see-through receivers have a mask of their own. */
  readonly blended = new Receivers();
  /** A box around all the receivers. */
  readonly bounds = createBox();
  private readonly placements = new FrameList<PlacedShape>();
  private readonly boxes = new FrameList<Float64Array>();

  constructor(
    private readonly scene: Scene,
    private readonly records: MeshRecords,
    private readonly survey: Survey,
    private readonly shapes: ShapeStore,
  ) {}

  /** `choice` is the widest that any light has made. */
  update(choice: number): void {
    const { shown, time } = this.survey;
    this.casters.length = this.placements.length = this.boxes.length = 0;
    this.opaque.clear();
    this.blended.clear();
    emptyBox(this.bounds);
    const active = this.scene.getActiveMeshes();
    for (let i = 0; i < active.length; i++) this.records.get(active.data[i]).activeAt = time;
    for (let i = 0; i < shown.length; i++) this.visit(shown.items[i], choice);
  }

  private visit(record: MeshRecord, choice: number): void {
    const { time } = this.survey;
    const { mesh, casters, runs } = record;
    const drawn = record.drawn as DrawnMesh;
    const source = drawn.source as DrawnSource;
    const { parts } = source;
    const lit = source.mesh === mesh ? record : this.records.get(source.mesh);
    const receives = record.activeAt === time && record.receives && lit.hasLoop;
    // One draw covers a mesh and its instances, apart from the mirrored ones.
    const isAlone = isDrawnAlone(mesh);
    const needsDraw = receives && (isAlone || lit.listedAt !== time);
    if (needsDraw && !isAlone) lit.listedAt = time;

    for (let first = 0, end = 0, next = 0; first < parts.length; first = end) {
      end = endOfRun(parts, first);
      const part = parts[first];
      const own = next < casters.length && casters.items[next].part === part ? casters.items[next++] : undefined;
      const caster = own?.suitsVolumes(choice) ? own : undefined;
      const isLit = receives && part.sides !== 0 && !part.isWireframe && part.material && !isUnlit(part.material);
      const receivers = isLit ? (part.isBlended ? this.blended : this.opaque) : undefined;
      if (!caster && !receivers) continue;
      const run = (runs[first] ??= findRun(source, first, end));
      const isPlain = !source.pose && !needsOwnShader(part) && run.canBeShape && !run.isRewritten;
      const shape = isPlain ? this.shapes.get(run, caster !== undefined) : undefined;
      if (shape) this.place(drawn, part, shape, caster, receivers);
      else if (receivers) {
        for (let i = first; i < end && needsDraw; i++) {
          receivers.subMeshes.push((isAlone && mesh.subMeshes[i]) || parts[i].subMesh);
        }
        this.addBoxes(drawn, part, receivers);
      }
    }
  }

  private place(
    drawn: DrawnMesh,
    part: DrawnPart,
    shape: Shape,
    caster: Caster | undefined,
    receivers: Receivers | undefined,
  ): void {
    for (let copy = 0; copy < drawn.copyCount; copy++) {
      const placement = this.placements.reuse(createPlacement);
      const sides = drawn.sidesOf(part, copy);
      drawn.boundCopy(copy, placement.box);
      if (!isSoundBox(placement.box)) continue;
      for (let i = 0; i < 16; i++) placement.world[i] = drawn.matrices[16 * copy + i];
      placement.shape = shape;
      placement.mesh = drawn.mesh;
      placement.caster = caster;
      placement.shown = sides === FRONT ? 1 : sides === BACK ? -1 : 0;
      placement.inDepth = receivers === this.opaque;
      placement.hasInverse = false;
      placement.texel = -1;
      if (caster) this.casters.push(placement);
      if (!receivers) continue;
      receivers.placements.push(placement);
      receivers.boxes.push(placement.box);
      growBox(this.bounds, placement.box, 0);
    }
  }

  private addBoxes(drawn: DrawnMesh, { mayMoveVertices }: DrawnPart, receivers: Receivers): void {
    const { mesh } = drawn;
    for (let copy = 0; copy < drawn.copyCount; copy++) {
      const box = this.boxes.reuse(createBox);
      drawn.boundCopy(copy, box);
      if (!isSoundBox(box)) continue;
      const longest = Math.max(box[MAX] - box[0], box[MAX + 1] - box[1], box[MAX + 2] - box[2]);
      const room = mesh.doNotSyncBoundingInfo || mesh.alwaysSelectAsActiveMesh ? BOUNDLESS : longest / 2;
      for (let axis = 0; axis < 3 && mayMoveVertices; axis++) {
        box[axis] -= room;
        box[MAX + axis] += room;
      }
      receivers.boxes.push(box);
      growBox(this.bounds, box, 0);
    }
  }
}
