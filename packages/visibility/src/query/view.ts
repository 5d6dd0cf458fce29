import { createVec3, EngineError, type BoxLike, type Frustum, type Vec3Like } from '@engine/math';
import { checkChoice } from '@engine/math/check';
import { hasBit } from '../bits';
import { checkIndex, tablesOf, type Pvs } from '../pvs';
import { type Tables } from '../tables';
import { BoxList } from './box-list';
import { probe, searchProbe, setProbe } from './box-search';
import { ChunkList } from './chunk-list';
import { EyeRow } from './eye-row';
import { ALL, findCell, rowOf } from './find-cell';
import { NO_PLANES, touchesFrustum } from './frustum';
import { aimShadow, probeLight, probeShadow, SHADOW_STEPS, type LightLike } from './lights';

/** Whether a door lets sight through. One that is only ajar, or moving, is open. */
export type DoorState = 'open' | 'shut';

const DOOR_STATES = ['open', 'shut'] as const;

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
  /**
   * Moves the eye; call it once a frame. With no frustum, the eye looks every way. A null eye culls by frustum alone.
   * An eye may be a box, such as the one round a near plane or a player's head, and then sees from anywhere in it.
   */
  update(eye: Vec3Like | BoxLike | null, frustum?: Frustum): void;
  /** Opens or shuts one of the bake's doors for this view, from the next `update`. All are open at first. */
  setDoor(name: string, state: DoorState): void;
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
  private readonly eyeRow: EyeRow;
  /** 0 for the row of `eyeRow`, or `ALL`. */
  private row = ALL;
  private version = ALL;
  private readonly middle = createVec3();
  private readonly branches: Uint8Array;
  private readonly chunkList: ChunkList;
  private readonly boxList: BoxList;

  constructor(pvs: Pvs) {
    this.pvs = pvs;
    this.tables = tablesOf(pvs);
    this.branches = new Uint8Array(this.tables.cutChildren.length);
    this.chunkList = new ChunkList(this.tables);
    this.eyeRow = new EyeRow(this.tables);
    this.boxList = new BoxList(pvs, this.eyeRow);
    this.chunks = this.chunkList.chunks;
    this.readRow();
    this.update(null);
  }

  update(eye: Vec3Like | BoxLike | null, frustum?: Frustum): void {
    const planes = frustum ? frustum.planes : NO_PLANES;
    if (!planes) throw new EngineError('BAD_ARGUMENT', 'This is not a frustum. Make one with frustumFromMat4.');
    if (this.planes.length !== planes.length) this.planes = new Float64Array(planes.length);
    this.planes.set(planes);

    const { eyeRow } = this;
    this.row = this.findRow(eye) ? 0 : ALL;
    if (this.row === ALL) this.cell = -1;
    const version = this.row === ALL ? ALL : eyeRow.version;
    if (version !== this.version) {
      this.version = version;
      this.readRow();
    }

    this.chunkList.update(this.row === ALL ? null : eyeRow.rows, this.planes);
    this.chunkCount = this.chunkList.count;
    this.triangleCount = this.chunkList.triangleCount;
  }

  /** Sets `cell` and `eyeRow`. False where the eye sees everything. */
  private findRow(eye: Vec3Like | BoxLike | null): boolean {
    if (!eye) return false;
    if ('min' in eye) {
      const { middle } = this;
      setProbe(eye);
      middle.x = (probe[0] + probe[3]) / 2;
      middle.y = (probe[1] + probe[4]) / 2;
      middle.z = (probe[2] + probe[5]) / 2;
      this.cell = findCell(this.pvs, middle);
      const row = rowOf(this.pvs, this.cell);
      return row !== ALL && this.eyeRow.setBox(probe, row);
    }
    this.cell = findCell(this.pvs, eye);
    const row = rowOf(this.pvs, this.cell);
    if (row !== ALL) this.eyeRow.setRow(row);
    return row !== ALL;
  }

  setDoor(name: string, state: DoorState): void {
    const door = this.pvs.doors.indexOf(checkChoice('door', name, this.pvs.doors, 'BAD_ARGUMENT'));
    const isShut = checkChoice('state', state, DOOR_STATES, 'BAD_ARGUMENT') === 'shut' ? 1 : 0;
    this.eyeRow.isStale ||= this.eyeRow.shutDoors[door] !== isShut;
    this.eyeRow.shutDoors[door] = isShut;
  }

  /** Marks the branches that lead to a seen cell. They change only when the eye enters another cell. */
  private readRow(): void {
    const { branches, row } = this;
    const { cutChildren, regionStarts } = this.tables;
    const { rows } = this.eyeRow;
    if (row === ALL) return void branches.fill(1);
    for (let branch = branches.length - 1; branch >= 0; branch--) {
      const child = cutChildren[branch];
      let seen = 0;
      if (child >= 0) seen = branches[2 * child] | branches[2 * child + 1];
      else {
        const end = regionStarts[~child + 1];
        for (let cell = regionStarts[~child]; cell < end; cell++) seen |= rows[cell >>> 5] >> cell;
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
    const { row, tables } = this;
    if (row !== ALL && !hasBit(this.eyeRow.rows, 0, cell)) return false;
    return touchesFrustum(this.planes, tables.cellBoxes, 6 * cell);
  }

  isBoxVisible(box: BoxLike): boolean {
    setProbe(box);
    if (!touchesFrustum(this.planes, probe, 0)) return false;
    return this.row === ALL || searchProbe(this.pvs, this.eyeRow, this.row, ALL, NO_PLANES, this.branches);
  }

  cullBoxes(boxes: ArrayLike<number>, visible: Uint32Array): number {
    const boxCount = boxes.length / 6;
    if (!Number.isInteger(boxCount) || visible.length < boxCount) {
      throw new EngineError(
        'BAD_ARGUMENT',
        `There are ${boxes.length} numbers and room for ${visible.length} results. Give six numbers and a place for each box.`,
      );
    }
    return this.boxList.cull(boxes, this.version, this.planes, this.branches, visible);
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
      if (!searchProbe(this.pvs, this.tables, lightRow, ALL, NO_PLANES, null)) return false;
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
    return searchProbe(this.pvs, this.eyeRow, this.row, lightRow, this.planes, this.branches);
  }
}
