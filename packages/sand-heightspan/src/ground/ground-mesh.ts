// The terrain under a field, as a height for any point. Triangles are sorted once into square bins, which takes two
// passes and no tree, so a terrain of a million triangles is ready in a fraction of a second.
import { clamp, type IndexedMesh, type Vec3Like } from '@engine/math';

/** The height where no triangle is. Real ground is always above the bed, which is at 0. */
export const NO_GROUND = 0;
/** Bins are made larger until triangles are listed no more than this often on average. */
const MOST_LISTINGS = 12;
/** A point this far outside a triangle, as a share of its size, counts as inside, so that no ray slips between two. */
const SLACK = 1e-7;

export class GroundMesh {
  /** The highest point, in cells. */
  readonly highest: number;
  /** About how long the triangles' edges are, in cells. */
  readonly edgeLength: number;
  /** In cells, with the centre of the first column at x = z = 0. */
  private readonly points: Float64Array;
  private readonly indices: Uint32Array;
  private binSize = 0.5;
  private binsX = 0;
  private binsZ = 0;
  private starts = new Int32Array(0);
  private listed = new Int32Array(0);

  constructor({ positions, indices }: IndexedMesh, origin: Vec3Like, cellSize: number, columns: number, rows: number) {
    const points = (this.points = new Float64Array(positions.length));
    let highest = 0;
    for (let i = 0; i < points.length; i += 3) {
      points[i] = (positions[i] - origin.x) / cellSize - 0.5;
      points[i + 1] = (positions[i + 1] - origin.y) / cellSize;
      points[i + 2] = (positions[i + 2] - origin.z) / cellSize - 0.5;
      highest = Math.max(highest, points[i + 1]);
    }
    this.highest = highest;
    this.indices = indices;
    this.edgeLength = Math.sqrt((2 * columns * rows) / (indices.length / 3));
    for (this.binSize = Math.max(4, this.edgeLength); !this.fillBins(columns, rows);) this.binSize *= 2;
  }

  /** The highest ground at a point, all in cells. */
  heightAt(x: number, z: number): number {
    const { points: p, indices, starts, listed } = this;
    const bin = this.binOf(z, this.binsZ) * this.binsX + this.binOf(x, this.binsX);
    let height = NO_GROUND;
    for (let i = starts[bin]; i < starts[bin + 1]; i++) {
      const a = 3 * indices[listed[i]];
      const b = 3 * indices[listed[i] + 1];
      const c = 3 * indices[listed[i] + 2];
      const abX = p[b] - p[a];
      const abZ = p[b + 2] - p[a + 2];
      const acX = p[c] - p[a];
      const acZ = p[c + 2] - p[a + 2];
      const perArea = 1 / (abX * acZ - abZ * acX);
      const u = ((x - p[a]) * acZ - (z - p[a + 2]) * acX) * perArea;
      if (!(u >= -SLACK)) continue;
      const v = ((z - p[a + 2]) * abX - (x - p[a]) * abZ) * perArea;
      if (!(v >= -SLACK && u + v <= 1 + SLACK)) continue;
      height = Math.max(height, p[a + 1] + u * (p[b + 1] - p[a + 1]) + v * (p[c + 1] - p[a + 1]));
    }
    return height;
  }

  /**
   * Writes the slope along x and z, measured over about one triangle or `least` cells, so that it changes smoothly
   * across the triangles' edges. A cliff or the end of the ground on one side leaves the slope of the other.
   */
  smoothSlopeAt(x: number, z: number, least: number, out: Float64Array, at: number): void {
    const reach = Math.max(least, clamp(this.edgeLength / 2, 2, 64));
    const here = this.heightAt(x, z);
    for (let axis = 0; axis < 2; axis++) {
      const ahead = this.heightAt(x + (1 - axis) * reach, z + axis * reach);
      const behind = this.heightAt(x - (1 - axis) * reach, z - axis * reach);
      const up = ahead === NO_GROUND ? Infinity : (ahead - here) / reach;
      const down = behind === NO_GROUND ? Infinity : (here - behind) / reach;
      const gentler = Math.abs(up) < Math.abs(down) ? up : down;
      out[at + axis] =
        here === NO_GROUND || gentler === Infinity ? 0 : Math.abs(up - down) < 1 ? (up + down) / 2 : gentler;
    }
  }

  /** Fills `out` with the heights of a square of `side` by `side` points that lie `step` cells apart. */
  rasterize(x0: number, z0: number, step: number, side: number, out: Float64Array): void {
    const { starts, listed, binsX, binsZ } = this;
    const reach = (side - 1) * step;
    out.fill(NO_GROUND, 0, side * side);
    if (step > this.binSize) {
      for (let i = 0; i < side * side; i++)
        out[i] = this.heightAt(x0 + (i % side) * step, z0 + Math.floor(i / side) * step);
      return;
    }
    const firstX = this.binOf(x0, binsX);
    const firstZ = this.binOf(z0, binsZ);
    for (let z = firstZ; z <= this.binOf(z0 + reach, binsZ); z++) {
      for (let x = firstX; x <= this.binOf(x0 + reach, binsX); x++) {
        for (let i = starts[z * binsX + x]; i < starts[z * binsX + x + 1]; i++) {
          this.draw(listed[i], x > firstX ? x : 0, z > firstZ ? z : 0, x0, z0, step, side, out);
        }
      }
    }
  }

  /** A triangle that starts in a bin before (`binX`, `binZ`) was drawn from there. */
  private draw(
    first: number,
    binX: number,
    binZ: number,
    x0: number,
    z0: number,
    step: number,
    side: number,
    out: Float64Array,
  ): void {
    const { points: p, indices } = this;
    const a = 3 * indices[first];
    const b = 3 * indices[first + 1];
    const c = 3 * indices[first + 2];
    const minX = Math.min(p[a], p[b], p[c]);
    const minZ = Math.min(p[a + 2], p[b + 2], p[c + 2]);
    if (this.binOf(minX, this.binsX) < binX || this.binOf(minZ, this.binsZ) < binZ) return;
    const fromX = Math.max(0, Math.ceil((minX - x0) / step - SLACK));
    const toX = Math.min(side - 1, Math.floor((Math.max(p[a], p[b], p[c]) - x0) / step + SLACK));
    const toZ = Math.min(side - 1, Math.floor((Math.max(p[a + 2], p[b + 2], p[c + 2]) - z0) / step + SLACK));
    const abX = p[b] - p[a];
    const abZ = p[b + 2] - p[a + 2];
    const acX = p[c] - p[a];
    const acZ = p[c + 2] - p[a + 2];
    const perArea = 1 / (abX * acZ - abZ * acX);
    const riseB = p[b + 1] - p[a + 1];
    const riseC = p[c + 1] - p[a + 1];
    for (let row = Math.max(0, Math.ceil((minZ - z0) / step - SLACK)); row <= toZ; row++) {
      const z = z0 + row * step - p[a + 2];
      for (let column = fromX; column <= toX; column++) {
        const x = x0 + column * step - p[a];
        const u = (x * acZ - z * acX) * perArea;
        const v = (z * abX - x * abZ) * perArea;
        if (!(u >= -SLACK && v >= -SLACK && u + v <= 1 + SLACK)) continue;
        const height = p[a + 1] + u * riseB + v * riseC;
        if (height > out[row * side + column]) out[row * side + column] = height;
      }
    }
  }

  private binOf(at: number, bins: number): number {
    return at <= 0 ? 0 : Math.min(bins - 1, at / this.binSize) | 0;
  }

  /** Says false where the bins are too small for long triangles. */
  private fillBins(columns: number, rows: number): boolean {
    const { points: p, indices } = this;
    const binsX = (this.binsX = Math.ceil(columns / this.binSize));
    const binsZ = (this.binsZ = Math.ceil(rows / this.binSize));
    const starts = (this.starts = new Int32Array(binsX * binsZ + 2));
    const boxes = new Uint16Array((4 * indices.length) / 3);
    let total = 0;
    for (let first = 0, at = 0; first < indices.length; first += 3, at += 4) {
      const a = 3 * indices[first];
      const b = 3 * indices[first + 1];
      const c = 3 * indices[first + 2];
      boxes[at] = this.binOf(Math.min(p[a], p[b], p[c]), binsX);
      boxes[at + 1] = this.binOf(Math.max(p[a], p[b], p[c]), binsX);
      boxes[at + 2] = this.binOf(Math.min(p[a + 2], p[b + 2], p[c + 2]), binsZ);
      boxes[at + 3] = this.binOf(Math.max(p[a + 2], p[b + 2], p[c + 2]), binsZ);
      total += (boxes[at + 1] - boxes[at] + 1) * (boxes[at + 3] - boxes[at + 2] + 1);
    }
    if (total > MOST_LISTINGS * (indices.length / 3)) return false;

    const listed = (this.listed = new Int32Array(total));
    // The first pass counts two places on. Summing and filling then leave each bin's start in its own place.
    for (let pass = 0; pass < 2; pass++) {
      for (let first = 0, at = 0; first < indices.length; first += 3, at += 4) {
        for (let z = boxes[at + 2]; z <= boxes[at + 3]; z++) {
          for (let bin = z * binsX + boxes[at]; bin <= z * binsX + boxes[at + 1]; bin++) {
            if (pass === 0) starts[bin + 2]++;
            else listed[starts[bin + 1]++] = first;
          }
        }
      }
      for (let bin = 1; pass === 0 && bin < starts.length; bin++) starts[bin] += starts[bin - 1];
    }
    return true;
  }
}
