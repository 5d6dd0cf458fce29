import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { LINE_LIST, TRIANGLE_LIST } from '../../babylon-constants';
import { setVector, type Painter } from '../gpu/painter';
import type { ProgramSource } from '../gpu/programs';
import type { Batch } from './draw-list';
import { BATCH } from './volume-programs';

const NO_BUFFERS = {};

/** Issues the draw calls of the volume programs. */
export class ShapePainter {
  readonly engine: AbstractEngine;
  /** The textures that the programs read. */
  shapes: ThinTexture | null = null;
  frame: ThinTexture | null = null;
  /** The `batch` and `colour` uniforms of the next draw. */
  readonly batch = new Float32Array(4);
  readonly colour = new Float32Array(4);

  constructor(readonly base: Painter) {
    this.engine = base.engine;
  }

  use(source: ProgramSource): Effect {
    const effect = this.base.use(source);
    this.engine.bindBuffers(NO_BUFFERS, null, effect);
    if (!source.samplers) return effect;
    effect.setTexture('shapes', this.shapes);
    effect.setTexture('frame', this.frame);
    return effect;
  }

  /** Draws a run of items, or without one a triangle that covers the screen. */
  draw(effect: Effect, batch: Batch | undefined, asLines = false): void {
    const size = batch ? (asLines ? batch.size / 3 : batch.size) : 3;
    this.batch[BATCH.first] = batch?.first ?? 0;
    this.batch[BATCH.size] = size;
    setVector(effect, 'batch', this.batch);
    setVector(effect, 'colour', this.colour);
    this.base.noteDraw();
    this.engine.drawArraysType(asLines ? LINE_LIST : TRIANGLE_LIST, 0, size * (batch ? batch.count : 1));
  }
}
