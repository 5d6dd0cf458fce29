import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { DataTexture } from '../gpu/data-texture';
import type { Placement } from '../scene/placement';
import type { Projection } from './projection';

/** How far the wall beside a face that the light grazes stands off it: the receivers' offset, and as much for snapping. */
const LEAN_PIXELS = 1 / 16;

/**
 * What one frame tells the vertex shader, in four-float texels.
 *
 * | record    | texels                                                                                                   |
 * | --------- | -------------------------------------------------------------------------------------------------------- |
 * | placement | (its shape's first texel, -1 if mirrored else 1, its figure, the lean), then the rows for clip x, y and w |
 * | pair      | a light in a caster's space, then (its range there, front weight, back weight, placement)                |
 * | item      | (first face or edge, how many, a pair or placement, what to draw of them)                                |
 *
 * The items of one draw call lie side by side.
 */
export class DrawList extends DataTexture {
  constructor(
    engine: AbstractEngine,
    private readonly projection: Projection,
  ) {
    super(engine, 1024);
  }

  /** Writes the placement if this frame has not yet, and gives its first texel. */
  addPlacement(placement: Placement): number {
    if (placement.texel >= 0) return placement.texel;
    const at = (placement.texel = this.append(4)) * 4;
    const { data: d } = this;
    const { world } = placement;
    const { rows, scales } = this.projection;
    // Multiplying in doubles keeps a scene far from the origin as exact as one near it.
    for (let i = 0; i < 12; i++) {
      const row = i & 12;
      const column = (i & 3) * 4;
      d[at + 4 + i] =
        rows[row] * world[column] +
        rows[row + 1] * world[column + 1] +
        rows[row + 2] * world[column + 2] +
        rows[row + 3] * world[column + 3];
    }
    const determinant =
      d[at + 4] * (d[at + 9] * d[at + 14] - d[at + 10] * d[at + 13]) +
      d[at + 5] * (d[at + 10] * d[at + 12] - d[at + 8] * d[at + 14]) +
      d[at + 6] * (d[at + 8] * d[at + 13] - d[at + 9] * d[at + 12]);
    d[at] = placement.shape.base;
    d[at + 1] = determinant < 0 ? -1 : 1;
    d[at + 2] = placement.figure;
    d[at + 3] = (LEAN_PIXELS * scales[1]) / scales[3];
    return placement.texel;
  }

  /** Whether faces that turn their front to the eye are counter-clockwise on the screen. */
  showsFrontsCounterClockwise(placement: Placement): boolean {
    return this.data[placement.texel * 4 + 1] < 0;
  }

  addItem(first: number, count: number, owner: number, kind: number): void {
    const at = this.append(1) * 4;
    const { data } = this;
    data[at] = first;
    data[at + 1] = count;
    data[at + 2] = owner;
    data[at + 3] = kind;
  }
}

/** One draw call: a run of items. */
export class Batch {
  first = 0;
  count = 0;
  /** Vertices an item. */
  size = 0;
}
