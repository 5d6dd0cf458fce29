import { boxTouchesSphere } from '../boxes';
import { FrameList } from '../frame-list';
import { REACH } from '../light-source';
import type { LightSet } from '../lighting/light-set';
import { MAX_LIGHTS } from '../lighting/table-layout';
import type { ShadowCulling } from '../options';
import { NO_VOLUMES } from '../scene/caster';
import { Batch, type DrawList } from './draw-list';
import type { PlacedShape } from './placed-shape';
import type { Projection } from './projection';
import { Region } from './region';
import { BATCHES_PER_LIGHT, VolumePlanner } from './volume-planner';
import type { Receivers } from './volume-scene';

/** The draws that put one light's bit into the mask. */
export class LightPass {
  slot = 0;
  /** The stencil value of a pixel that is outside every volume. */
  lit = 0;
  readonly region = new Region();
  readonly batches = Array.from({ length: BATCHES_PER_LIGHT }, createBatch);
}

/** The kinds of a receiver's items. */
const AS_LISTED = 0;
const REVERSED = 1;
const FACES_PER_ITEM = 32;
/** A receiver with more faces than this gets a draw call of its own, which costs less than listing it in small items. */
const MOST_BATCHED_FACES = 8192;

function createBatch(): Batch {
  return new Batch();
}

/** All the draws that make one mask. */
export class MaskPlan {
  readonly receivers = new FrameList<Batch>();
  readonly passes = Array.from({ length: MAX_LIGHTS }, () => new LightPass());
  passCount = 0;

  private readonly volumes: VolumePlanner;

  constructor(
    readonly layer: Receivers,
    private readonly isOpaque: boolean,
    private readonly list: DrawList,
    private readonly projection: Projection,
  ) {
    this.volumes = new VolumePlanner(list, projection);
  }

  update(lights: LightSet, casters: FrameList<PlacedShape>, culling: ShadowCulling | undefined): void {
    const { layer, projection, volumes } = this;
    this.passCount = this.receivers.length = 0;
    if (layer.boxes.length === 0) return;

    for (let slot = 0; slot < MAX_LIGHTS; slot++) {
      const state = lights.slots[slot];
      if (!state || state.volumes === NO_VOLUMES) continue;
      const pass = this.passes[this.passCount];
      if (!pass.region.fit(layer.boxes, state, projection)) continue;
      this.passCount++;
      pass.slot = slot;
      for (let i = 0; i < casters.length; i++) {
        const caster = casters.items[i];
        if (!boxTouchesSphere(caster.box, state.source, REACH) || !caster.caster?.suitsVolumes(state.volumes)) continue;
        if (!pass.region.mayBeShaded(caster.box, state.source)) continue;
        if (culling && !culling.isShadowVisible(state.light, caster.mesh)) continue;
        volumes.add(caster, state.source, this.isOpaque && caster.inDepth);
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
  private listFaces(placement: PlacedShape, batch: Batch): void {
    const { shape, texel } = placement;
    const shown = this.list.showsFrontsCounterClockwise(placement) ? placement.shown : -placement.shown;
    const step = batch.size / 3;
    for (let face = 0; face < shape.faceCount; face += step) {
      const first = shape.base + shape.firstFace + face;
      const count = Math.min(step, shape.faceCount - face);
      if (shown >= 0) this.list.addItem(first, count, texel, AS_LISTED);
      if (shown <= 0) this.list.addItem(first, count, texel, REVERSED);
    }
    batch.count = this.list.length - batch.first;
  }
}
