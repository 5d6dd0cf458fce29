// Divides the air of one block into regions, each of which can be seen from one point, its centre. Plain connected
// components would be fewer, but one can reach through a doorway and round behind the wall, and a route by way of its
// centre would then pass through that wall.
import { SIDE } from './block-grid';
import { BLOCK_POINTS, STRIDES } from './lattice';

/** A region of fewer points than this joins a neighbour. */
export const SMALL_REGION = 24;
const NONE = -1;
const LAST = SIDE - 1;

/** Bit 2 × axis of a point's links leads up that axis, and the next bit leads down it. */
const STEPS = /* @__PURE__ */ Int32Array.from({ length: 6 }, (_, link) => (link & 1 ? -1 : 1) * STRIDES[link >> 1]);

/** The links of a block with no triangle in it. */
function linkAll(): Uint8Array {
  return Uint8Array.from({ length: BLOCK_POINTS }, (_, point) =>
    STRIDES.reduce((links, stride, axis) => {
      const place = Math.floor(point / stride) % SIDE;
      return links | ((+(place < LAST) | (+(place > 0) << 1)) << (2 * axis));
    }, 0),
  );
}

/**
 * For each offset from a centre, the axis along which the line of sight takes its last step. Always taking the longest
 * axis would bend every line toward a diagonal. Dithering the choice by distance keeps it within about a point of true.
 */
function planLastSteps(): Uint8Array {
  const dither = (count: number, base: number): number =>
    count === 0 ? 0 : ((count % base) + dither(Math.floor(count / base), base)) / base;
  return Uint8Array.from({ length: BLOCK_POINTS }, (_, offset) => {
    const [x, y, z] = STRIDES.map((stride) => Math.floor(offset / stride) % SIDE);
    if (y > dither(x + y + z, 2) * (x + y + z)) return 1;
    return x > dither(x + z, 2) * (x + z) ? 0 : 2;
  });
}

export class BlockRegions {
  /** The region of each point, counted from 0 within the block. */
  readonly labels = new Int16Array(BLOCK_POINTS);
  readonly links = new Uint8Array(BLOCK_POINTS);
  /** For each region, its centre and how many points it has. */
  readonly centres: number[] = [];
  readonly sizes: number[] = [];
  #allLinks = linkAll();
  #lastSteps = planLastSteps();
  #queue = new Int16Array(BLOCK_POINTS);
  /** How far each queued point is from the centre, numbered as a point is. */
  #offsets = new Int16Array(BLOCK_POINTS);

  divide(cuts: Int32Array): void {
    const { labels, links } = this;
    links.set(this.#allLinks);
    for (let word = 0; word < cuts.length; word++) {
      for (let bits = cuts[word]; bits !== 0; bits &= bits - 1) {
        const bit = 32 * word + 31 - Math.clz32(bits & -bits);
        const point = bit % BLOCK_POINTS;
        const axis = (bit - point) / BLOCK_POINTS;
        if (links[point] & (1 << (2 * axis))) links[point + STRIDES[axis]] &= ~(2 << (2 * axis));
        links[point] &= ~(1 << (2 * axis));
      }
    }
    labels.fill(NONE);
    this.centres.length = this.sizes.length = 0;
    // Starting from well spread points finds the large regions first.
    for (let octant = 0; octant < 8; octant++) {
      let point = 0;
      for (let axis = 0; axis < 3; axis++) point += STRIDES[axis] * ((octant >> axis) & 1 ? (3 * SIDE) / 4 : SIDE / 4);
      if (labels[point] === NONE) this.#grow(this.#centre(point));
    }
    for (let point = 0; point < BLOCK_POINTS; point++) while (labels[point] === NONE) this.#grow(this.#centre(point));
  }

  /** Moves a point to the middle of the unclaimed air round it. */
  #centre(point: number): number {
    const { labels, links } = this;
    for (let turn = 0; turn < 6; turn++) {
      const axis = (turn + 1) % 3;
      const stride = STRIDES[axis];
      let up = 0;
      let down = 0;
      for (let at = point; links[at] & (1 << (2 * axis)) && labels[at + stride] === NONE; at += stride) up++;
      for (let at = point; links[at] & (2 << (2 * axis)) && labels[at - stride] === NONE; at -= stride) down++;
      point += stride * ((up - down + 1) >> 1);
    }
    return point;
  }

  /** Claims the unclaimed points that `centre` sees. */
  #grow(centre: number): void {
    const { labels, links } = this;
    const queue = this.#queue;
    const offsets = this.#offsets;
    const lastSteps = this.#lastSteps;
    const label = this.centres.length;
    let count = 1;
    labels[(queue[0] = centre)] = label;
    offsets[0] = 0;
    for (let next = 0; next < count; next++) {
      const point = queue[next];
      const open = links[point];
      for (let axis = 0, stride = 1; axis < 3; axis++, stride *= SIDE) {
        const offset = offsets[next] + stride;
        if (offset >= BLOCK_POINTS || lastSteps[offset] !== axis) continue;
        const side = (point & (LAST * stride)) - (centre & (LAST * stride));
        if (side >= 0 && open & (1 << (2 * axis)) && labels[point + stride] === NONE) {
          offsets[count] = offset;
          labels[(queue[count++] = point + stride)] = label;
        }
        if (side <= 0 && open & (2 << (2 * axis)) && labels[point - stride] === NONE) {
          offsets[count] = offset;
          labels[(queue[count++] = point - stride)] = label;
        }
      }
    }
    const neighbour = count < SMALL_REGION ? this.#neighbourOf(label, count) : NONE;
    if (neighbour === NONE) {
      this.centres.push(centre);
      this.sizes.push(count);
    } else {
      for (let i = 0; i < count; i++) labels[queue[i]] = neighbour;
      this.sizes[neighbour] += count;
    }
  }

  #neighbourOf(label: number, count: number): number {
    const { labels, links } = this;
    for (let i = 0; i < count; i++) {
      const point = this.#queue[i];
      for (let link = 0; link < 6; link++) {
        const other = links[point] & (1 << link) ? labels[point + STEPS[link]] : NONE;
        if (other !== NONE && other !== label) return other;
      }
    }
    return NONE;
  }
}
