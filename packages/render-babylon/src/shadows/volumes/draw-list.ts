import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { isMirrored } from '@engine/scene-reader';
import { DataTexture } from '../gpu/data-texture';
import type { PlacedShape } from './placed-shape';
import type { Projection } from './projection';
import { TEXEL } from './shape-layout';

/** How far the wall beside a face that the light grazes stands off it: the receivers' offset, and as much for snapping. */
const LEAN_PIXELS = 1 / 16;

// What one frame tells the volume program. Each record is some four-float texels; these are the floats of each.
export const FRAME_WIDTH = 1024;
/** Its shape's first texel; -1 if mirrored, else 1; the lean; and then the rows for clip x, y and w. */
export const PLACEMENT = { base: 0, handedness: 1, lean: 3, rows: 4 } as const;
const PLACEMENT_TEXELS = 4;
/** A caster under a light: the light's source in the caster's space; the weights of fronts and backs; a placement. */
export const PAIR = { source: 0, fronts: 5, backs: 6, placement: 7 } as const;
export const PAIR_TEXELS = 2;
/** The first face or edge, and how many; a pair or a placement; and what to draw of them. */
export const ITEM = { first: 0, count: 1, owner: 2, kind: 3 } as const;

/** What an item of a volume draws. An edge of an open mesh can count twice, so its cluster is listed again. */
export const KIND = { sides: 0, sidesAgain: 1, bothCaps: 2, nearCap: 3 } as const;

/** The records of one frame. The items of one draw call lie side by side. */
export class DrawList extends DataTexture {
  private readonly axes = new Float64Array(12);

  constructor(
    engine: AbstractEngine,
    private readonly projection: Projection,
  ) {
    super(engine, FRAME_WIDTH);
  }

  /** Writes the placement if this frame has not yet, and gives its first texel. */
  addPlacement(placement: PlacedShape): number {
    if (placement.texel >= 0) return placement.texel;
    const at = (placement.texel = this.append(PLACEMENT_TEXELS)) * TEXEL;
    const { data, axes } = this;
    const { world } = placement;
    const { rows, wPerUnit, pixelsPerUnit } = this.projection;
    // Multiplying in doubles keeps a scene far from the origin as exact as one near it.
    for (let i = 0; i < rows.length; i++) {
      const row = i & 12;
      const column = (i & 3) * 4;
      data[at + PLACEMENT.rows + i] = axes[i] =
        rows[row] * world[column] +
        rows[row + 1] * world[column + 1] +
        rows[row + 2] * world[column + 2] +
        rows[row + 3] * world[column + 3];
    }
    data[at + PLACEMENT.base] = placement.shape.base;
    data[at + PLACEMENT.handedness] = isMirrored(axes) ? -1 : 1;
    data[at + PLACEMENT.lean] = (LEAN_PIXELS * wPerUnit) / pixelsPerUnit;
    return placement.texel;
  }

  /** Whether faces that turn their front to the eye are counter-clockwise on the screen. */
  showsFrontsCounterClockwise(placement: PlacedShape): boolean {
    return this.data[placement.texel * TEXEL + PLACEMENT.handedness] < 0;
  }

  addItem(first: number, count: number, owner: number, kind: number): void {
    const at = this.append(1) * TEXEL;
    const { data } = this;
    data[at + ITEM.first] = first;
    data[at + ITEM.count] = count;
    data[at + ITEM.owner] = owner;
    data[at + ITEM.kind] = kind;
  }
}

/** One draw call: a run of items. */
export class Batch {
  first = 0;
  count = 0;
  /** Vertices an item. */
  size = 0;
}
