import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { FLOAT, NEAREST, RGBA } from '../../babylon-constants';

/** Floats count whole numbers exactly up to here, and texels refer to each other by floats. */
const MAX_TEXELS = 2 ** 24;

/** A growing list of four-float texels that shaders read by number. */
export class DataTexture {
  data: Float32Array;
  /** Texels in use. */
  length = 0;
  private texture: ThinTexture | undefined;
  private firstDirty = MAX_TEXELS;
  private endDirty = 0;
  /** Views of `data` from each row on, kept so that an upload allocates nothing. */
  private views: Float32Array[] = [];

  constructor(
    private readonly engine: AbstractEngine,
    readonly width: number,
  ) {
    this.data = new Float32Array(width * 4);
  }

  canHold(count: number): boolean {
    return this.length + count <= Math.min(MAX_TEXELS, this.width * this.engine.getCaps().maxTextureSize);
  }

  /** Makes room for texels, and gives the number of the first. It may replace `data`. */
  append(count: number): number {
    const first = this.length;
    this.length += count;
    if (this.length * 4 > this.data.length) this.grow();
    this.touch(first, count);
    return first;
  }

  write(texels: Float32Array, first: number): void {
    this.data.set(texels, first * 4);
    this.touch(first, texels.length >> 2);
  }

  /** Says that texels of `data` have been changed in place. */
  touch(first: number, count: number): void {
    if (first < this.firstDirty) this.firstDirty = first;
    if (first + count > this.endDirty) this.endDirty = first + count;
  }

  /** Sends the rows that changed to the GPU. */
  upload(): ThinTexture {
    const { engine, data, width } = this;
    const internal = this.texture?.getInternalTexture();
    if (!this.texture || !internal) {
      const rows = data.length / 4 / width;
      this.texture = new ThinTexture(
        engine.createRawTexture(data, width, rows, RGBA, false, false, NEAREST, null, FLOAT),
      );
    } else if (this.endDirty > this.firstDirty) {
      const row = Math.floor(this.firstDirty / width);
      const view = (this.views[row] ??= data.subarray(row * width * 4));
      (engine as ThinEngine).updateTextureData(internal, view, 0, row, width, Math.ceil(this.endDirty / width) - row);
    }
    this.firstDirty = MAX_TEXELS;
    this.endDirty = 0;
    return this.texture;
  }

  /** Frees the GPU's copy. The next upload makes a new one. */
  release(): void {
    this.texture?.dispose();
    this.texture = undefined;
  }

  private grow(): void {
    const old = this.data;
    this.data = new Float32Array(4 * 2 ** Math.ceil(Math.log2(this.length)));
    this.data.set(old);
    this.views = [];
    this.release();
  }
}
