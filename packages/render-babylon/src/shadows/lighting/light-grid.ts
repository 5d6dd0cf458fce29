import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { MAX } from '../boxes';
import type { DataTexture } from '../gpu/data-texture';
import { REACH } from '../light-source';
import type { LightState } from './light-state';
import { GRID_SIDE, HEADER, MAX_LIGHTS, W, writeLightBits, X, Y, Z } from './table-layout';

const CELLS = GRID_SIDE * GRID_SIDE;
/** Where the grid's extent keeps its least x and z, and its greatest. */
const [MIN_X, MIN_Z, MAX_X, MAX_Z] = [0, 1, 2, 3];

/**
 * A grid over the ground that lists the lights near each place, so that a pixel looks only at those. It lies in the
 * world rather than on the screen, so it serves mirrors and both eyes as it is.
 */
export class LightGrid {
  private readonly cells = new Int32Array(CELLS);
  private readonly written = new Int32Array(CELLS);
  private readonly extent = new Float64Array(4);

  update(slots: (LightState | undefined)[], origin: Vector3, table: Float32Array, texture: DataTexture): void {
    const { cells, written, extent } = this;
    extent[MIN_X] = extent[MIN_Z] = Infinity;
    extent[MAX_X] = extent[MAX_Z] = -Infinity;
    let endless = 0;
    for (let slot = 0; slot < MAX_LIGHTS; slot++) {
      const state = slots[slot];
      if (state?.source[REACH] === Infinity) endless |= 1 << slot;
      else if (state) {
        extent[MIN_X] = Math.min(extent[MIN_X], state.bounds[X]);
        extent[MIN_Z] = Math.min(extent[MIN_Z], state.bounds[Z]);
        extent[MAX_X] = Math.max(extent[MAX_X], state.bounds[MAX + X]);
        extent[MAX_Z] = Math.max(extent[MAX_Z], state.bounds[MAX + Z]);
      }
    }
    const hasExtent = extent[MAX_X] > extent[MIN_X] && extent[MAX_Z] > extent[MIN_Z];
    const at = 4 * HEADER.grid;
    table[at + X] = hasExtent ? extent[MIN_X] - origin.x : 0;
    table[at + Y] = hasExtent ? extent[MIN_Z] - origin.z : 0;
    table[at + Z] = hasExtent ? GRID_SIDE / (extent[MAX_X] - extent[MIN_X]) : 0;
    table[at + W] = hasExtent ? GRID_SIDE / (extent[MAX_Z] - extent[MIN_Z]) : 0;
    cells.fill(endless);
    for (let slot = 0; slot < MAX_LIGHTS && hasExtent; slot++) {
      const state = slots[slot];
      if (state && state.source[REACH] < Infinity) this.mark(state);
    }
    let changed = false;
    for (let cell = 0; cell < CELLS; cell++) {
      if (written[cell] === cells[cell]) continue;
      writeLightBits(texture.data, 4 * cell, (written[cell] = cells[cell]));
      changed = true;
    }
    if (changed) texture.touch(0, CELLS);
  }

  /** Marks the cells that a light's circle and box both touch, a row at a time. */
  private mark({ source, bounds, slot }: LightState): void {
    const { cells, extent } = this;
    const perX = GRID_SIDE / (extent[MAX_X] - extent[MIN_X]);
    const depth = (extent[MAX_Z] - extent[MIN_Z]) / GRID_SIDE;
    const lastRow = Math.min(GRID_SIDE - 1, ((bounds[MAX + Z] - extent[MIN_Z]) / depth) | 0);
    for (let row = ((bounds[Z] - extent[MIN_Z]) / depth) | 0; row <= lastRow; row++) {
      const away = Math.max(0, Math.abs(extent[MIN_Z] + (row + 0.5) * depth - source[Z]) - depth / 2);
      const half = Math.sqrt(Math.max(0, source[REACH] * source[REACH] - away * away));
      const first = ((Math.max(source[X] - half, bounds[X]) - extent[MIN_X]) * perX) | 0;
      const last = Math.min(GRID_SIDE - 1, ((Math.min(source[X] + half, bounds[MAX + X]) - extent[MIN_X]) * perX) | 0);
      for (let column = first; column <= last; column++) cells[row * GRID_SIDE + column] |= 1 << slot;
    }
  }
}
