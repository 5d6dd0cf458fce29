import type { Light } from '@babylonjs/core/Lights/light.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { MAX_LIGHTS } from '../lighting/light-loop';
import type { LightSet } from '../lighting/light-set';
import { FrameList } from '../scene/frame-list';
import type { Layer } from '../scene/layer';
import type { Placement } from '../scene/placement';
import { Batch, type DrawList } from './draw-list';
import type { Projection } from './projection';
import { isInRange, Region } from './region';
import { BATCHES_PER_LIGHT, VolumePlanner } from './volumes';

/** Lets an occlusion culler save shadow work. It is asked each frame, after the active meshes have been chosen. */
export interface ShadowCulling {
  /** False only if nothing that the light falls on can be seen. */
  isLightVisible(light: Light): boolean;
  /** False only if the shadow that the mesh casts from the light cannot be seen. */
  isShadowVisible(light: Light, mesh: AbstractMesh): boolean;
}

/** The draws that put one light's bit into the mask. */
export class LightPass {
  slot = 0;
  /** The stencil value of a pixel that is outside every volume. */
  lit = 0;
  readonly region = new Region();
  readonly batches = Array.from({ length: BATCHES_PER_LIGHT }, createBatch);
}

const FACES_PER_ITEM = 32;
/** A receiver with more faces than this gets a draw call of its own, which costs less than listing it in small items. */
const MOST_BATCHED_FACES = 8192;

function createBatch(): Batch {
  return new Batch();
}

/** All the draws that make one layer's mask. */
export class LayerPlan {
  readonly receivers = new FrameList<Batch>();
  readonly passes = Array.from({ length: MAX_LIGHTS }, () => new LightPass());
  passCount = 0;
  /** Whether some stand-in must spare its figure. */
  hasFigures = false;

  private readonly volumes: VolumePlanner;

  constructor(
    readonly layer: Layer,
    private readonly isOpaque: boolean,
    private readonly list: DrawList,
    private readonly projection: Projection,
  ) {
    this.volumes = new VolumePlanner(list, projection);
  }

  update(lights: LightSet, casters: FrameList<Placement>, culling: ShadowCulling | undefined): void {
    const { layer, projection, volumes } = this;
    this.passCount = this.receivers.length = 0;
    this.hasFigures = false;
    if (layer.boxes.length === 0) return;

    for (let slot = 0; slot < MAX_LIGHTS; slot++) {
      const state = lights.slots[slot];
      if (!state?.inView) continue;
      const pass = this.passes[this.passCount];
      if (!pass.region.fit(layer.boxes, state, projection)) continue;
      this.passCount++;
      pass.slot = slot;
      for (let i = 0; i < casters.length && state.shade > 0; i++) {
        const caster = casters.items[i];
        if (!isInRange(caster.box, state.source) || !pass.region.mayBeShaded(caster.box, state.source)) continue;
        if (culling && !culling.isShadowVisible(state.light, caster.mesh)) continue;
        const spares = caster.isStandIn && layer.showsFigures;
        this.hasFigures ||= spares;
        volumes.add(caster, state.source, this.isOpaque && caster.inDepth, spares);
      }
      pass.lit = volumes.finish(pass.batches);
    }
    if (this.passCount > 0) this.listReceivers();
  }

  private listReceivers(): void {
    const { list, receivers } = this;
    const { placements } = this.layer;
    for (let i = 0; i < placements.length; i++) {
      const placement = placements.items[i];
      list.addPlacement(placement);
      if (placement.shape.faceCount <= MOST_BATCHED_FACES) continue;
      const batch = receivers.reuse(createBatch);
      this.open(batch, placement.shape.faceCount);
      this.listFaces(placement, batch);
    }
    const batch = receivers.reuse(createBatch);
    this.open(batch, FACES_PER_ITEM);
    for (let i = 0; i < placements.length; i++) {
      if (placements.items[i].shape.faceCount <= MOST_BATCHED_FACES) this.listFaces(placements.items[i], batch);
    }
  }

  private open(batch: Batch, facesPerItem: number): void {
    batch.first = this.list.length;
    batch.count = 0;
    batch.size = facesPerItem * 3;
  }

  /** The batch culls clockwise faces, so faces that should show that way are listed reversed. */
  private listFaces({ shape, shown, texel }: Placement, batch: Batch): void {
    const step = batch.size / 3;
    for (let face = 0; face < shape.faceCount; face += step) {
      const first = shape.base + shape.firstFace + face;
      const count = Math.min(step, shape.faceCount - face);
      if (shown >= 0) this.list.addItem(first, count, texel, 0);
      if (shown <= 0) this.list.addItem(first, count, texel, 1);
    }
    batch.count = this.list.length - batch.first;
  }
}
