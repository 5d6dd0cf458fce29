import { clamp } from '@engine/math';
import { FLOOR, TILE, TOP, UNIT } from '../grid/layout';
import type { SpanGrid } from '../grid/span-grid';
import { ROCK_KIND, SAND_KIND, VERTEX, type VertexList } from './vertex-list';

/** Shading looks this far, and the cliff test one cell further. */
const SHADE_REACH = 4;
export const HALO = SHADE_REACH + 1;
const WINDOW = TILE + 1 + 2 * HALO;
/** Thinner sand than this, in cells, lets the rock show. */
export const THIN = 1 / 16;
const CLIFF = 1.5;

/** A subdivided tile's heights, with one more all round for its normals. */
const FINE = 2 * TILE + 3;

/** A rectangle of a tile's vertices, by column. The last ones are in it. */
export interface Patch {
  firstX: number;
  lastX: number;
  firstZ: number;
  lastZ: number;
}

export const WHOLE_TILE: Readonly<Patch> = { firstX: 0, lastX: TILE, firstZ: 0, lastZ: TILE };

/**
 * Meshes the ground pockets of a tile as a grid, with a vertex over each column's centre. A vertex depends only on the
 * columns near it, so neighbouring tiles agree on their shared edge to the bit.
 */
export class GroundMesher {
  /** Whether all the columns that shape the patch are untouched. */
  isFlat = true;
  private hasRock = false;
  private readonly tops = new Float32Array(WINDOW * WINDOW);
  private readonly floors = new Float32Array(WINDOW * WINDOW);
  private readonly sunk = new Float32Array(WINDOW * WINDOW);
  private readonly soft = new Float32Array(WINDOW * WINDOW);
  private readonly fineRows = new Float32Array(FINE * (TILE + 3));
  private readonly fine = new Float32Array(FINE * FINE);
  /** Shade, kind and disturbance at each column. */
  private readonly looks = new Float32Array(3 * (TILE + 1) * (TILE + 1));
  private patch = WHOLE_TILE;
  private x0 = 0;
  private z0 = 0;

  constructor(private readonly grid: SpanGrid) {}

  /** Reads the columns round a patch of a tile. Beyond the edge of the field, the last column goes on. */
  read(tile: number, patch = WHOLE_TILE): void {
    this.patch = patch;
    const { grid, tops, floors } = this;
    const { words } = grid.heap;
    const { depth, columns, rows } = grid;
    const x0 = (this.x0 = grid.tileX(tile));
    const z0 = (this.z0 = grid.tileZ(tile));
    let differences = 0;
    let rock = 0;
    for (let row = patch.firstZ; row <= patch.lastZ + 2 * HALO; row++) {
      let at = row * WINDOW + patch.firstX;
      const z = Math.min(Math.max(z0 + row - HALO, 0), rows - 1);
      // In runs that stay on one page.
      for (let x = x0 + patch.firstX - HALO, end = x0 + patch.lastX + HALO + 1; x < end;) {
        const step = x >= 0 && x < columns ? 1 : 0;
        const stop = step ? Math.min(end, (x | 15) + 1, columns) : x + 1;
        let ground = grid.groundAt(Math.min(Math.max(x, 0), columns - 1), z);
        for (; x < stop; x++, at++, ground += step) {
          const top = words[ground + TOP];
          const floor = words[ground + FLOOR];
          tops[at] = top * (1 / UNIT);
          floors[at] = floor * (1 / UNIT);
          differences |= top ^ depth;
          rock |= floor;
        }
      }
    }
    this.hasRock = rock !== 0;
    this.isFlat = (differences | rock) === 0;
  }

  /** Writes the patch last read into the tile's grid at `start`, and the walls down to the bed where it meets the edge of the field. */
  write(subdivided: boolean, data: Float32Array, start: number, walls: VertexList): void {
    const exact = this.hasRock ? this.sinkRock() : this.tops;
    this.shade(exact);
    const heights = this.soften(exact);
    if (subdivided) this.subdivide(heights);
    const source = subdivided ? this.fine : heights;
    const stride = subdivided ? FINE : WINDOW;
    const first = subdivided ? FINE + 1 : HALO * WINDOW + HALO;
    const shift = subdivided ? 1 : 0;
    const side = TILE << shift;
    const spacing = TILE / side;
    const firstColumn = this.patch.firstX << shift;
    const lastColumn = this.patch.lastX << shift;
    const { looks, grid, x0 } = this;
    const { columns } = grid;
    for (let row = this.patch.firstZ << shift; row <= this.patch.lastZ << shift; row++) {
      let at = start + (row * (side + 1) + firstColumn) * VERTEX;
      const z = stretch(this.z0 + row * spacing, grid.rows);
      // Vertices past the last column all fall on it.
      const rowStart = first + Math.min(row, (grid.rows - 1 - this.z0) << shift) * stride;
      const north = (row >> shift) * (TILE + 1);
      const south = ((row + shift) >> shift) * (TILE + 1);
      for (let column = firstColumn; column <= lastColumn; column++, at += VERTEX) {
        const here = rowStart + Math.min(column, (columns - 1 - x0) << shift);
        const normalX = source[here - 1] - source[here + 1];
        const normalZ = source[here - stride] - source[here + stride];
        const scale = 1 / Math.sqrt(normalX * normalX + normalZ * normalZ + 4 * spacing * spacing);
        data[at] = stretch(x0 + column * spacing, columns);
        data[at + 1] = source[here];
        data[at + 2] = z;
        data[at + 3] = normalX * scale;
        data[at + 4] = 2 * spacing * scale;
        data[at + 5] = normalZ * scale;
        const from = 3 * (north + (column >> shift));
        const to = 3 * (south + ((column + shift) >> shift));
        data[at + 6] = (looks[from] + looks[to]) / 2;
        data[at + 7] = (looks[from + 1] + looks[to + 1]) / 2;
        data[at + 8] = (looks[from + 2] + looks[to + 2]) / 2;
      }
    }
    const row = (side + 1) * VERTEX;
    const last = side * VERTEX;
    if (this.z0 === 0) addSkirt(data, start + last, -VERTEX, side, walls);
    if (this.x0 === 0) addSkirt(data, start, row, side, walls);
    if (this.z0 + TILE >= grid.rows) addSkirt(data, start + side * row, VERTEX, side, walls);
    if (this.x0 + TILE >= grid.columns) addSkirt(data, start + side * row + last, -row, side, walls);
  }

  /** Draws bare rock and the edges of cliffs lower than they are, so that they stay inside the rock's own mesh. */
  private sinkRock(): Float32Array {
    const { tops, floors, sunk } = this;
    for (let at = WINDOW; at < WINDOW * (WINDOW - 1); at++) {
      const lowest = Math.min(tops[at - 1], tops[at + 1], tops[at - WINDOW], tops[at + WINDOW]);
      const cover = Math.min(1, (tops[at] - floors[at]) / THIN);
      sunk[at] = floors[at] - lowest > CLIFF ? lowest : Math.max(0, tops[at] - 0.5 * (1 - cover));
    }
    return sunk;
  }

  /** Blurs upright walls, whose outline would show each cell as a tooth. Slopes of loose sand are left exact. */
  private soften(heights: Float32Array): Float32Array {
    const { soft } = this;
    const { firstX, lastX, firstZ, lastZ } = this.patch;
    for (let row = firstZ + HALO - 1; row <= lastZ + HALO + 1; row++) {
      for (let at = row * WINDOW + HALO + firstX - 1, end = at + lastX - firstX + 2; at <= end; at++) {
        const height = heights[at];
        const steepness =
          Math.abs(heights[at + 1] - heights[at - 1]) + Math.abs(heights[at + WINDOW] - heights[at - WINDOW]);
        soft[at] = height;
        if (steepness <= CLIFF) continue;
        const blurred =
          (4 * height + 2 * cross(heights, at, 1, WINDOW) + cross(heights, at, WINDOW + 1, WINDOW - 1)) / 16;
        soft[at] += (blurred - height) * Math.min(1, steepness - CLIFF);
      }
    }
    return soft;
  }

  /** A hollow sees less of the sky. Opposite samples are paired, so that an even slope stays bright. */
  private shade(heights: Float32Array): void {
    const { looks, tops, floors } = this;
    const level = Math.fround(this.grid.depth / UNIT);
    const { firstX, lastX, firstZ, lastZ } = this.patch;
    for (let row = firstZ; row <= lastZ; row++) {
      let out = 3 * (row * (TILE + 1) + firstX);
      for (let at = (row + HALO) * WINDOW + HALO + firstX, end = at + lastX - firstX; at <= end; at++) {
        const height = heights[at];
        const near = cross(heights, at, 2, 2 * WINDOW) - 4 * height;
        const straight = cross(heights, at, SHADE_REACH, SHADE_REACH * WINDOW);
        const far = straight + cross(heights, at, 3 * WINDOW + 3, 3 * WINDOW - 3) - 8 * height;
        const hollow = 0.05 * near + 0.04 * far;
        const thickness = tops[at] - floors[at];
        // Sand looks disturbed where it curves sharply, and in the flat bottom of a print.
        const disturbed = 0.5 * Math.abs(near) + clamp(4 * (level - tops[at]), 0, Math.abs(far));
        looks[out++] = hollow > 0 ? 1 - (0.6 * hollow) / (0.6 + hollow) : hollow > -0.4 ? 1 - 0.15 * hollow : 1.06;
        looks[out++] = thickness < THIN ? ROCK_KIND * (1 - thickness / THIN) : SAND_KIND;
        looks[out++] = disturbed < 1 ? disturbed : 1;
      }
    }
  }

  /** One round of cubic B-spline subdivision. It never overshoots, and it rounds the steps of an outline. */
  private subdivide(heights: Float32Array): void {
    const { fineRows, fine } = this;
    for (let row = 0; row < TILE + 3; row++) {
      refine(heights, (row + HALO - 1) * WINDOW + HALO - 1, 1, fineRows, row * FINE, 1);
    }
    for (let column = 0; column < FINE; column++) refine(fineRows, column, FINE, fine, column, FINE);
  }
}

/** The sum of the four heights that lie two offsets away, either way. */
function cross(heights: Float32Array, at: number, first: number, second: number): number {
  return heights[at + first] + heights[at - first] + heights[at + second] + heights[at - second];
}

function refine(
  source: Float32Array,
  from: number,
  step: number,
  out: Float32Array,
  to: number,
  outStep: number,
): void {
  for (let i = 0; i < FINE; i++) {
    const at = from + ((i + 1) >> 1) * step;
    out[to + i * outStep] =
      i & 1 ? (source[at - step] + 6 * source[at] + source[at + step]) / 8 : (source[at] + source[at + step]) / 2;
  }
}

/** A column's centre, but for the outermost columns, which are drawn out to the edge of the field. */
function stretch(column: number, count: number): number {
  return column <= 0 ? 0 : column >= count - 1 ? count : column + 0.5;
}

function addSkirt(data: Float32Array, start: number, step: number, count: number, walls: VertexList): void {
  for (let at = start, next = at + step; count-- > 0; at = next, next += step) {
    if (data[at] === data[next] && data[at + 2] === data[next + 2]) continue;
    walls.addWall(data[at], data[at + 2], data[next], data[next + 2], 0, data[at + 1], data[next + 1], SAND_KIND);
  }
}
