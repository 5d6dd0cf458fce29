import { EngineError, type BoxLike, type Frustum, type Vec3Like } from '@engine/math';
import { hasBit } from '../bits';
import { checkIndex, tablesOf, type Pvs } from '../pvs';
import { rowWords, type Tables } from '../tables';
import { BoxList } from './box-list';
import { probe, searchProbe, setProbe } from './box-search';
import { ChunkList } from './chunk-list';
import { ALL, findCell, rowOf } from './find-cell';
import { NO_PLANES, touchesFrustum } from './frustum';
import { aimShadow, probeLight, probeShadow, SHADOW_STEPS, type LightLike } from './lights';

/**
 * What one eye may see, narrowed by its frustum. Every answer errs towards visible, and none allocates. Until the first
 * `update` it sees everything.
 */
export interface PvsView {
  /** The cell that holds the eye, or -1 where the eye is outside `eyeBounds` and sees everything. */
  readonly cell: number;
  /** Starts with the numbers of the chunks to draw, rising. */
  readonly chunks: Uint32Array;
  /** How many of `chunks` count. */
  readonly chunkCount: number;
  /** The triangles in those chunks. */
  readonly triangleCount: number;
  /** Moves the eye; call it once a frame. With no frustum, the eye looks every way. A null eye culls by frustum alone. */
  update(eye: Vec3Like | null, frustum?: Frustum): void;
  /** Whether a chunk is among `chunks`. */
  isChunkVisible(chunk: number): boolean;
  /** False only where no point of the cell can be seen. */
  isCellVisible(cell: number): boolean;
  /** False only where nothing in the box can be seen. */
  isBoxVisible(box: BoxLike): boolean;
  /**
   * Tests many boxes, each six numbers: the lowest x, y and z, then the highest. Writes the numbers of those that may be
   * seen to the start of `visible`, and gives how many there are. A box that keeps its place in the list from
   * frame to frame costs much less, moving or not. Memory is taken only when the list grows.
   */
  cullBoxes(boxes: ArrayLike<number>, visible: Uint32Array): number;
  /** False only where the light reaches nothing that can be seen. */
  isLightVisible(light: LightLike): boolean;
  /** False only where nothing in the box can throw a seen shadow from the light. The box itself may be hidden. */
  isShadowVisible(light: LightLike, caster: BoxLike): boolean;
}

/**
 * Makes the view of one camera, to keep and update each frame.
 * @example
 * const view = createView(pvs);
 * view.update(camera.position, frustum);
 * for (let i = 0; i < view.chunkCount; i++) draw(view.chunks[i]);
 */
export function createView(pvs: Pvs): PvsView {
  return new View(pvs);
}

class View implements PvsView {
  cell = -1;
  readonly chunks: Uint32Array;
  chunkCount = 0;
  triangleCount = 0;
  private readonly pvs: Pvs;
  private readonly tables: Tables;
  private planes = NO_PLANES;
  private row = ALL;
  private readonly branches: Uint8Array;
  private readonly chunkList: ChunkList;
  private readonly boxList: BoxList;

  constructor(pvs: Pvs) {
    this.pvs = pvs;
    this.tables = tablesOf(pvs);
    this.branches = new Uint8Array(this.tables.cutChildren.length);
    this.chunkList = new ChunkList(this.tables);
    this.boxList = new BoxList(pvs);
    this.chunks = this.chunkList.chunks;
    this.readRow();
    this.update(null);
  }

  update(eye: Vec3Like | null, frustum?: Frustum): void {
    const planes = frustum ? frustum.planes : NO_PLANES;
    if (!planes) throw new EngineError('BAD_ARGUMENT', 'This is not a frustum. Make one with frustumFromMat4.');
    if (this.planes.length !== planes.length) this.planes = new Float64Array(planes.length);
    this.planes.set(planes);

    const cell = eye ? findCell(this.pvs, eye) : -1;
    const row = rowOf(this.pvs, cell);
    this.cell = row === ALL ? -1 : cell;
    if (row !== this.row) {
      this.row = row;
      this.readRow();
    }

    this.chunkList.update(row, this.planes);
    this.chunkCount = this.chunkList.count;
    this.triangleCount = this.chunkList.triangleCount;
  }

  /** Marks the branches that lead to a seen cell. They change only when the eye enters another cell. */
  private readRow(): void {
    const { branches, row, pvs } = this;
    const { cutChildren, regionStarts, rows } = this.tables;
    if (row === ALL) return void branches.fill(1);
    const start = row * rowWords(pvs.cellCount, pvs.chunkCount);
    for (let branch = branches.length - 1; branch >= 0; branch--) {
      const child = cutChildren[branch];
      let seen = 0;
      if (child >= 0) seen = branches[2 * child] | branches[2 * child + 1];
      else {
        const end = regionStarts[~child + 1];
        for (let cell = regionStarts[~child]; cell < end; cell++) seen |= rows[start + (cell >>> 5)] >> cell;
      }
      branches[branch] = seen & 1;
    }
  }

  isChunkVisible(chunk: number): boolean {
    checkIndex('chunk', chunk, this.pvs.chunkCount);
    return this.chunkList.has(chunk);
  }

  isCellVisible(cell: number): boolean {
    checkIndex('cell', cell, this.pvs.cellCount);
    const { row, pvs, tables } = this;
    if (row !== ALL && !hasBit(tables.rows, row * rowWords(pvs.cellCount, pvs.chunkCount), cell)) return false;
    return touchesFrustum(this.planes, tables.cellBoxes, 6 * cell);
  }

  isBoxVisible(box: BoxLike): boolean {
    setProbe(box);
    if (!touchesFrustum(this.planes, probe, 0)) return false;
    return this.row === ALL || searchProbe(this.pvs, this.row, ALL, NO_PLANES, this.branches);
  }

  cullBoxes(boxes: ArrayLike<number>, visible: Uint32Array): number {
    const boxCount = boxes.length / 6;
    if (!Number.isInteger(boxCount) || visible.length < boxCount) {
      throw new EngineError(
        'BAD_ARGUMENT',
        `There are ${boxes.length} numbers and room for ${visible.length} results. Give six numbers and a place for each box.`,
      );
    }
    return this.boxList.cull(boxes, this.row, this.planes, this.branches, visible);
  }

  isLightVisible(light: LightLike): boolean {
    if (!('position' in light)) return true;
    probeLight(light);
    return this.isProbeLit(this.rowOfLight(light));
  }

  isShadowVisible(light: LightLike, caster: BoxLike): boolean {
    // Where the level stops the light, a caster that the light cannot see adds nothing to the shadow.
    const lightRow = this.rowOfLight(light);
    if (!aimShadow(light, caster, this.tables.boxes)) return false;
    if (lightRow !== ALL) {
      setProbe(caster);
      if (!searchProbe(this.pvs, lightRow, ALL, NO_PLANES, null)) return false;
    }
    for (let step = 0; step <= SHADOW_STEPS; step++) {
      // The caster may be part of the level, so what lies behind it is not limited to what the light sees.
      if (probeShadow(step) && this.isProbeLit(ALL)) return true;
    }
    return false;
  }

  private rowOfLight(light: LightLike): number {
    return 'position' in light && light.blockedByLevel ? rowOf(this.pvs, findCell(this.pvs, light.position)) : ALL;
  }

  private isProbeLit(lightRow: number): boolean {
    if (!touchesFrustum(this.planes, probe, 0)) return false;
    return searchProbe(this.pvs, this.row, lightRow, this.planes, this.branches);
  }
}
