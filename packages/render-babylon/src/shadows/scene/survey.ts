import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { findPlugin } from '../lighting/plugin';
import { describeRig } from '../shapes/shape-source';
import type { ShapeStore } from '../shapes/shape-store';
import { FrameList } from './frame-list';
import { Layer } from './layer';
import { BLENDED, classify, CUT_OUT, glows, isClipped, isUnlit, NOT_SOLID, OPAQUE, shownFaces } from './materials';
import { hasTrueBounds, type MeshRecord, type MeshRecords } from './mesh-records';
import { Placement } from './placement';
import { continues, endOf, startOf } from './submesh-runs';

/** The user's choice of casters and receivers. */
export interface MeshRules {
  casts?: (mesh: AbstractMesh) => boolean;
  receives?: (mesh: AbstractMesh) => boolean;
}

/** Half the size of a mesh whose bounds are not kept. */
const BOUNDLESS = 1e5;

const createPlacement = (): Placement => new Placement();
const createBox = (): Float64Array => new Float64Array(6);
const sourceOf = (mesh: AbstractMesh): Mesh =>
  mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : (mesh as Mesh);

/** Goes through a scene's meshes once a frame, and finds what casts and what receives. */
export class Survey {
  readonly casters = new FrameList<Placement>();
  /** The meshes that cast for methods other than volumes, which can handle cut-outs too. */
  readonly castingMeshes = new FrameList<AbstractMesh>();
  readonly opaque = new Layer();
  readonly blended = new Layer();
  /** Counts the surveys. */
  time = 0;
  /** Whether some lit material in view falls off as 1 / d², and so takes no notice of a light's range. */
  ignoresRange = false;

  private readonly placements = new FrameList<Placement>();
  private readonly boxes = new FrameList<Float64Array>();

  // The mesh being visited.
  private mesh!: AbstractMesh;
  private record!: MeshRecord;
  private figure = 0;

  constructor(
    private readonly scene: Scene,
    private readonly records: MeshRecords,
    private readonly shapes: ShapeStore,
    private readonly rules: MeshRules,
  ) {}

  run(camera: Camera): void {
    const { scene, records } = this;
    this.time++;
    this.ignoresRange = false;
    this.casters.length = this.castingMeshes.length = this.placements.length = this.boxes.length = 0;
    this.opaque.clear();
    this.blended.clear();
    this.shapes.beginFrame();
    const active = scene.getActiveMeshes();
    for (let i = 0; i < active.length; i++) records.get(active.data[i]).activeAt = this.time;
    // Casters come from the whole scene, so one that a culler hides from the camera still casts.
    for (let i = 0; i < scene.meshes.length; i++) {
      const mesh = scene.meshes[i];
      if (mesh.subMeshes?.length && !mesh.isBlocked && mesh.isEnabled()) this.visit(mesh, camera);
    }
  }

  private visit(mesh: AbstractMesh, camera: Camera): void {
    const { records, rules, scene } = this;
    const record = (this.record = records.get(mesh));
    const shared = mesh.isAnInstance ? records.get(sourceOf(mesh)) : record;
    const chosen = record.casting ?? shared.casting;
    const visible = mesh.isVisible && mesh.visibility > 0;
    if (record.standsInFor > 0 || !(visible || record.casting)) return;
    const detail = scene.customLODSelector ? scene.customLODSelector(mesh, camera) : mesh.getLOD(camera);
    const drawn = detail && sourceOf(detail);
    if (!drawn?.geometry || !drawn.subMeshes) return;

    this.mesh = mesh;
    const offered = record.standIn ?? shared.standIn;
    const standIn = offered?.geometry ? offered : undefined; // A disposed mesh has no geometry.
    const casts =
      chosen ??
      (mesh.infiniteDistance
        ? false
        : (rules.casts?.(mesh) ?? (mesh.metadata?.castsShadows === false ? false : undefined)));
    const seen = record.activeAt === this.time;
    const drawnRecord = drawn === mesh ? record : records.get(drawn);
    const receives =
      seen && drawnRecord.adopted && (rules.receives ? rules.receives(sourceOf(mesh)) : mesh.receiveShadows);
    this.figure = record.figure || records.findFigure(mesh) || shared.figure;
    // One draw covers a mesh and its instances, apart from the mirrored ones.
    const drawsAlone = mesh.isAnInstance && mesh._internalAbstractMeshDataInfo._actAsRegularMesh;
    const needsDraw = receives && (drawsAlone || drawnRecord.drawnAt !== this.time);
    if (needsDraw && !drawsAlone) drawnRecord.drawnAt = this.time;
    if (receives) {
      drawnRecord.receivesAt = this.time;
      drawnRecord.receivesAs = this.figure;
    }

    // Neighbouring submeshes that are drawn alike make one shape, so a mesh of many materials stays closed.
    const { subMeshes } = drawn;
    let castsAtAll = false;
    for (let first = 0, end = 1; first < subMeshes.length; first = end++) {
      const material = subMeshes[first].getMaterial();
      if (!material) continue;
      const kind = classify(material, drawn);
      if (kind === NOT_SOLID || drawn.getClassName() === 'LinesMesh') continue;
      while (end < subMeshes.length && continues(subMeshes[end - 1], subMeshes[end])) end++;
      const plugin = findPlugin(material);
      if (seen && plugin?.ignoresRange()) this.ignoresRange = true;

      const unknowable = plugin?.altersCoverage === true || drawn.bakedVertexAnimationManager?.isEnabled === true;
      const castsVolume = !standIn && (casts ?? (kind === OPAQUE && !unknowable));
      castsAtAll ||= casts ?? kind !== BLENDED;
      let layer = receives && !isUnlit(material) ? (kind === BLENDED ? this.blended : this.opaque) : undefined;

      const costsToCopy = !castsVolume && (describeRig(drawn) > 0 || drawn.isVertexBufferUpdatable('position'));
      if (layer === this.opaque && (kind === CUT_OUT || unknowable || costsToCopy || isClipped(material))) {
        for (let i = first; i < end && needsDraw; i++)
          layer.subMeshes.push((drawsAlone && mesh.subMeshes[i]) || subMeshes[i]);
        layer.addBox(this.measure(mesh), this.figure);
        layer = undefined;
      }
      if (!castsVolume && !layer) continue;
      const start = startOf(subMeshes[first]);
      this.place(drawn, start, endOf(subMeshes[end - 1]) - start, material, castsVolume, layer);
    }

    if (!castsAtAll) return;
    this.castingMeshes.push(mesh);
    if (standIn) {
      const count = standIn.isUnIndexed ? standIn.getTotalVertices() : standIn.getTotalIndices();
      this.place(standIn, 0, count, undefined, true, undefined);
    }
  }

  /** Adds a placement for each copy of a shape. One without a material is a stand-in. */
  private place(
    source: Mesh,
    start: number,
    count: number,
    material: Material | undefined,
    casts: boolean,
    layer: Layer | undefined,
  ): void {
    const shape = count >= 3 ? this.shapes.get(source, start, count, casts) : undefined;
    if (!shape) return;
    if (layer) shape.finishPose?.();
    const { mesh } = this;
    const anchor = !material && source.parent ? source : mesh;
    const world = anchor.getWorldMatrix().asArray();
    const thin = anchor.hasThinInstances ? (anchor as Mesh) : undefined;
    const instances = thin?._thinInstanceDataStorage.matrixData ?? null;
    const shown = material && layer ? shownFaces(material, source, isMirrored(world)) : 0;
    const isLamp = casts && material !== undefined && !this.record.casting && glows(material);
    for (let copy = 0, copies = thin ? thin.thinInstanceCount : 1; copy < copies; copy++) {
      const placement = this.placements.reuse(createPlacement);
      placement.shape = shape;
      placement.mesh = mesh;
      placement.shown = shown;
      placement.inDepth = layer === this.opaque;
      placement.figure = this.figure;
      placement.isStandIn = !material;
      placement.glows = isLamp;
      placement.locate(world, instances, copy * 16);
      if (casts) this.casters.push(placement);
      layer?.placements.push(placement);
      layer?.addBox(placement.box, this.figure);
    }
  }

  /** Babylon's box, with room to spare: it does not follow vertices that a shader moves. */
  private measure(mesh: AbstractMesh): Float64Array {
    const { centerWorld: centre, extendSizeWorld: half } = mesh.getBoundingInfo().boundingBox;
    const room = hasTrueBounds(mesh) ? Math.max(half.x, half.y, half.z) : BOUNDLESS;
    const box = this.boxes.reuse(createBox);
    box[0] = centre.x;
    box[1] = centre.y;
    box[2] = centre.z;
    box[3] = half.x + room;
    box[4] = half.y + room;
    box[5] = half.z + room;
    return box;
  }
}

/** Unlike math's determinant, this gives no fraction for V8 to box. */
function isMirrored(m: ArrayLike<number>): boolean {
  return (
    m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]) < 0
  );
}
