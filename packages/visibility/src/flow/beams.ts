// A beam bounds a set of lines of one pyramid. Mirror and name the axes so that the lines climb along all three, and
// most steeply along w. Then a line is u(w) and v(w), each with a slope from 0 to 1, and it meets a box that spans
// w = a..b and u = low..high only if u(a) <= high and u(b) >= low, and likewise for v.
//
// For each of u and v a beam keeps six bounds: the least and greatest slope; a ceiling and a floor at the source's near
// and far end; and a ceiling and a floor at two depths that move forward with the beam. Every step below derives a
// bound from others by adding inequalities, so a line that met the old bounds and the box meets the new ones.

const CEILING_DEPTH = 0;
const FLOOR_DEPTH = 1;
/** Where the bounds of u start; those of v follow. */
const FIRST_BOUND = 2;
const BOUNDS = 6;
const MIN_SLOPE = 0;
const MAX_SLOPE = 1;
const SOURCE_CEILING = 2;
const SOURCE_FLOOR = 3;
const CEILING = 4;
const FLOOR = 5;
const STRIDE = 16;

/** A beam with less spread than this only grazes along a surface, such as the tops of walls of one height. */
const THINNEST = 1e-9;

/** The beam that holds all lines that leave the source. */
export const SOURCE_BEAM = 0;

/** A pool of beams, by number, for the lines of one pyramid from one box. */
export class Beams {
  private readonly data: Float64Array;
  /** Along w, u and v: the sign that mirrors it, and where a box keeps its near and far side. */
  private readonly signs = new Float64Array(3);
  private readonly nearSides = new Int32Array(3);
  private readonly farSides = new Int32Array(3);

  constructor(capacity: number) {
    this.data = new Float64Array(STRIDE * capacity);
  }

  /** Sets `SOURCE_BEAM` to the lines of a pyramid that meet a box. */
  aim(pyramid: number, source: ArrayLike<number>): void {
    const { data, signs, nearSides, farSides } = this;
    for (let i = 0; i < 3; i++) {
      const axis = (pyramid + i) % 3;
      const isDown = (Math.floor(pyramid / 3) >> axis) & 1;
      signs[i] = isDown ? -1 : 1;
      nearSides[i] = isDown ? axis + 3 : axis;
      farSides[i] = isDown ? axis : axis + 3;
    }
    data[CEILING_DEPTH] = signs[0] * source[nearSides[0]];
    data[FLOOR_DEPTH] = signs[0] * source[farSides[0]];
    for (let i = 1, at = FIRST_BOUND; i < 3; i++, at += BOUNDS) {
      data[at + MIN_SLOPE] = 0;
      data[at + MAX_SLOPE] = 1;
      data[at + SOURCE_CEILING] = data[at + CEILING] = signs[i] * source[farSides[i]];
      data[at + SOURCE_FLOOR] = data[at + FLOOR] = signs[i] * source[nearSides[i]];
    }
  }

  /** Bounds, in beam `into`, the lines of beam `from` that meet a box of a flat list. False when none can. */
  narrow(from: number, boxes: Float32Array, box: number, into: number): boolean {
    const { data, signs, nearSides, farSides } = this;
    const beam = STRIDE * from;
    const out = STRIDE * into;
    const sides = 6 * box;
    const sourceNear = data[CEILING_DEPTH];
    const sourceFar = data[FLOOR_DEPTH];
    const ceilingDepth = data[beam + CEILING_DEPTH];
    const floorDepth = data[beam + FLOOR_DEPTH];

    // The depths at which the beam can be in the box. Comparisons, unlike Math.min, pass over the NaN of 0 / 0.
    let near = signs[0] * boxes[sides + nearSides[0]];
    let far = signs[0] * boxes[sides + farSides[0]];
    if (near < sourceNear) near = sourceNear;
    for (let i = 1, at = beam + FIRST_BOUND; i < 3; i++, at += BOUNDS) {
      const climb = signs[i] * boxes[sides + nearSides[i]] - data[at + CEILING];
      const room = signs[i] * boxes[sides + farSides[i]] - data[at + FLOOR];
      const enters = ceilingDepth + climb / data[at + (climb > 0 ? MAX_SLOPE : MIN_SLOPE)];
      const leaves = floorDepth + room / data[at + (room < 0 ? MAX_SLOPE : MIN_SLOPE)];
      if (enters > near) near = enters;
      if (leaves < far) far = leaves;
    }
    if (near > far) return false;

    const nextCeilingDepth = near > ceilingDepth ? near : ceilingDepth;
    const nextFloorDepth = far > floorDepth ? far : floorDepth;
    for (let i = 1, offset = FIRST_BOUND; i < 3; i++, offset += BOUNDS) {
      const at = beam + offset;
      const low = signs[i] * boxes[sides + nearSides[i]];
      const high = signs[i] * boxes[sides + farSides[i]];
      const sourceCeiling = data[at + SOURCE_CEILING];
      const sourceFloor = data[at + SOURCE_FLOOR];
      const ceiling = data[at + CEILING];
      const floor = data[at + FLOOR];
      let minSlope = data[at + MIN_SLOPE];
      let maxSlope = data[at + MAX_SLOPE];

      // A ceiling beyond a floor limits how fast a line may climb. A ceiling before a floor makes it climb.
      let slope = (high - sourceFloor) / (near - sourceFar);
      if (near > sourceFar) maxSlope = least(maxSlope, slope);
      else if (near < sourceFar) minSlope = most(minSlope, slope);
      slope = (high - floor) / (near - floorDepth);
      if (near > floorDepth) maxSlope = least(maxSlope, slope);
      else if (near < floorDepth) minSlope = most(minSlope, slope);
      slope = (low - ceiling) / (far - ceilingDepth);
      if (far > ceilingDepth) minSlope = most(minSlope, slope);
      else if (far < ceilingDepth) maxSlope = least(maxSlope, slope);
      if (far > sourceNear) minSlope = most(minSlope, (low - sourceCeiling) / (far - sourceNear));
      if (maxSlope - minSlope < THINNEST) return false;

      const to = out + offset;
      data[to + MIN_SLOPE] = minSlope;
      data[to + MAX_SLOPE] = maxSlope;
      data[to + SOURCE_CEILING] = least(
        least(sourceCeiling, high - minSlope * (near - sourceNear)),
        ceiling - minSlope * (ceilingDepth - sourceNear),
      );
      data[to + SOURCE_FLOOR] = most(
        most(sourceFloor, low - (far > sourceFar ? maxSlope : minSlope) * (far - sourceFar)),
        floor - maxSlope * (floorDepth - sourceFar),
      );
      data[to + CEILING] = least(
        least(ceiling + maxSlope * (nextCeilingDepth - ceilingDepth), high + maxSlope * (nextCeilingDepth - near)),
        sourceCeiling + maxSlope * (nextCeilingDepth - sourceNear),
      );
      data[to + FLOOR] = most(
        most(floor + minSlope * (nextFloorDepth - floorDepth), low + minSlope * (nextFloorDepth - far)),
        sourceFloor + minSlope * (nextFloorDepth - sourceFar),
      );
    }
    data[out + CEILING_DEPTH] = nextCeilingDepth;
    data[out + FLOOR_DEPTH] = nextFloorDepth;
    return true;
  }

  /** Widens beam `into` to hold beam `from` as well. */
  merge(from: number, into: number): void {
    const { data } = this;
    const a = STRIDE * from;
    const b = STRIDE * into;
    const ceilingDepth = most(data[a + CEILING_DEPTH], data[b + CEILING_DEPTH]);
    const floorDepth = most(data[a + FLOOR_DEPTH], data[b + FLOOR_DEPTH]);
    for (let offset = FIRST_BOUND; offset < FIRST_BOUND + 2 * BOUNDS; offset += BOUNDS) {
      const i = a + offset;
      const j = b + offset;
      data[j + CEILING] = most(
        data[i + CEILING] + data[i + MAX_SLOPE] * (ceilingDepth - data[a + CEILING_DEPTH]),
        data[j + CEILING] + data[j + MAX_SLOPE] * (ceilingDepth - data[b + CEILING_DEPTH]),
      );
      data[j + FLOOR] = least(
        data[i + FLOOR] + data[i + MIN_SLOPE] * (floorDepth - data[a + FLOOR_DEPTH]),
        data[j + FLOOR] + data[j + MIN_SLOPE] * (floorDepth - data[b + FLOOR_DEPTH]),
      );
      data[j + MIN_SLOPE] = least(data[i + MIN_SLOPE], data[j + MIN_SLOPE]);
      data[j + MAX_SLOPE] = most(data[i + MAX_SLOPE], data[j + MAX_SLOPE]);
      data[j + SOURCE_CEILING] = most(data[i + SOURCE_CEILING], data[j + SOURCE_CEILING]);
      data[j + SOURCE_FLOOR] = least(data[i + SOURCE_FLOOR], data[j + SOURCE_FLOOR]);
    }
    data[b + CEILING_DEPTH] = ceilingDepth;
    data[b + FLOOR_DEPTH] = floorDepth;
  }
}

function least(a: number, b: number): number {
  return b < a ? b : a;
}

function most(a: number, b: number): number {
  return b > a ? b : a;
}
