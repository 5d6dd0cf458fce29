import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { BOX_SIZE } from '../boxes';
import { FrameList } from '../frame-list';
import { DataTexture } from '../gpu/data-texture';
import type { ShadowCulling } from '../options';
import { NO_VOLUMES } from '../scene/caster';
import { ROWS_SIZE, type CasterCopy } from '../scene/caster-groups';
import type { BatchKey, RunDraw } from '../scene/triangle-run';
import { BOTTOM, HEIGHT, LEFT, WIDTH } from './atlas';
import { ITEM, LAYER, LAYER_TEXELS, LIST_WIDTH, MATRIX_TEXELS } from './caster-program';
import { MAX_X, MAX_Y, MIN_X, MIN_Y, type MapLayer } from './map-face';

/** One draw call: a run of items. */
export class CasterBatch {
  draw!: RunDraw;
  key!: BatchKey;
  first = 0;
  count = 0;
}

const createBatch = (): CasterBatch => new CasterBatch();
/** Tells apart the lists of all cameras and frames. */
let stamps = 0;

/** What one frame tells the caster program, laid out as caster-program.ts says, and the draw calls that read it. */
export class CasterList extends DataTexture {
  readonly batches = new FrameList<CasterBatch>();
  /** Positions are written relative to this, so that a scene far from the origin is as exact as one near it. */
  private readonly origin = new Float64Array(3);
  private stamp = 0;
  private readonly boneTexels = new WeakMap<Float32Array, { stamp: number; texel: number }>();
  // The items that wait to be sorted into batches.
  private readonly copies = new FrameList<CasterCopy>();
  private layerTexels = new Int32Array(1024);

  constructor(
    engine: AbstractEngine,
    private readonly isHalfZ = engine.isNDCHalfZRange,
  ) {
    super(engine, LIST_WIDTH);
  }

  begin(origin: Float64Array): void {
    this.length = this.batches.length = 0;
    this.origin.set(origin);
    this.stamp = stamps = (stamps + 1) % 2 ** 30;
  }

  addLayer(layer: MapLayer): void {
    const { rectangle } = layer;
    layer.texel = this.append(LAYER_TEXELS);
    layer.byMaterial.length = layer.large.length = 0;
    const { data } = this;
    layer.writeRows(this.origin, this.isHalfZ, data, 4 * (layer.texel + LAYER.rows));
    const at = 4 * (layer.texel + LAYER.rectangle);
    data[at + MIN_X] = rectangle[LEFT];
    data[at + MIN_Y] = rectangle[BOTTOM];
    data[at + MAX_X] = rectangle[LEFT] + rectangle[WIDTH];
    data[at + MAX_Y] = rectangle[BOTTOM] + rectangle[HEIGHT];
  }

  /**
   * Sorts a layer's casters. Those that can share draw calls with the rest of its page go into the next batches, and the
   * rest into its own lists. `culling` is absent for a layer that is kept.
   */
  addSmall(layer: MapLayer, culling: ShadowCulling | undefined): void {
    const { face, inside, cut } = layer;
    const { light, volumes } = face.state;
    for (let i = 0; i < inside.length + cut.length; i++) {
      const isCut = i >= inside.length;
      const { list, first, end } = isCut ? cut.items[i - inside.length] : inside.items[i];
      for (let k = first; k < end; k++) {
        const copy = list.copies.items[k];
        if (volumes !== NO_VOLUMES && copy.caster.suitsVolumes(volumes)) continue;
        if (isCut && !face.project(list.boxes, k * BOX_SIZE)) continue;
        if (culling && !culling.isShadowVisible(light, copy.caster.owner.mesh)) continue;
        if (copy.usesMaterial) layer.byMaterial.push(copy.caster);
        else {
          if (copy.stamp !== this.stamp) this.writeCopy(copy, list.rows, k * ROWS_SIZE);
          if (!isCut || face.spillsLittle) this.addItem(copy, layer);
          else layer.large.push(copy);
        }
      }
    }
  }

  /** Adds to the next batches those of a layer's casters that need its scissor. */
  addLarge(layer: MapLayer): void {
    for (let i = 0; i < layer.large.length; i++) this.addItem(layer.large.items[i], layer);
  }

  /** Writes the items that wait, so that those of each batch from `firstBatch` on lie side by side. */
  finishBatches(firstBatch: number): void {
    const { copies, batches, layerTexels } = this;
    for (let i = firstBatch; i < batches.length; i++) {
      const batch = batches.items[i];
      batch.count = batch.key.copies;
      batch.key.next = batch.first = this.append(batch.count);
      batch.key.copies = 0;
    }
    const { data } = this;
    for (let i = 0; i < copies.length; i++) {
      const copy = copies.items[i];
      const at = 4 * copy.key.next++;
      data[at + ITEM.copy] = copy.texel;
      data[at + ITEM.layer] = layerTexels[i];
      data[at + ITEM.bones] = copy.bonesTexel;
      data[at + ITEM.figure] = copy.figure;
    }
    copies.length = 0;
  }

  private addItem(copy: CasterCopy, layer: MapLayer): void {
    const { copies } = this;
    if (copies.length === this.layerTexels.length) this.makeRoom();
    if (copy.key.copies++ === 0) {
      const batch = this.batches.reuse(createBatch);
      batch.draw = copy.caster.draw;
      batch.key = copy.key;
    }
    this.layerTexels[copies.length] = layer.texel;
    copies.push(copy);
  }

  private makeRoom(): void {
    const old = this.layerTexels;
    this.layerTexels = new Int32Array(2 * old.length);
    this.layerTexels.set(old);
  }

  private writeCopy(copy: CasterCopy, rows: Float64Array, first: number): void {
    const { bones } = copy;
    copy.stamp = this.stamp;
    copy.bonesTexel = bones ? this.writeBones(bones.matrices) : 0;
    copy.texel = this.append(MATRIX_TEXELS);
    const { data, origin } = this;
    for (let row = 0, at = 4 * copy.texel, from = first; row < MATRIX_TEXELS; row++, at += 4, from += 4) {
      data[at] = rows[from];
      data[at + 1] = rows[from + 1];
      data[at + 2] = rows[from + 2];
      data[at + 3] = rows[from + 3] - origin[row];
    }
  }

  /** A skeleton is written once, however many meshes it moves. */
  private writeBones(matrices: Float32Array): number {
    let written = this.boneTexels.get(matrices);
    if (!written) this.boneTexels.set(matrices, (written = { stamp: -1, texel: 0 }));
    if (written.stamp === this.stamp) return written.texel;
    const first = this.append((matrices.length >> 4) * MATRIX_TEXELS);
    const { data } = this;
    for (let bone = 0, at = 4 * first; bone < matrices.length; bone += 16) {
      for (let from = bone; from < bone + MATRIX_TEXELS; from++, at += 4) {
        data[at] = matrices[from];
        data[at + 1] = matrices[from + 4];
        data[at + 2] = matrices[from + 8];
        data[at + 3] = matrices[from + 12];
      }
    }
    written.stamp = this.stamp;
    return (written.texel = first);
  }
}
