// What one eye may see is mostly one row of the bake. It is worked out here where it is not: where the eye is a box
// that touches several cells, and where doors are shut.
//
// A bake with doors has two rows for each cell, one with every door open and one with every door shut. A sight line
// runs from the eye to an open door, from there to the next, and so on, and each of those stretches is in the shut row
// of a cell at its start. The whole line is also in the eye's open row. So the eye sees no more than its shut row and
// those of the open doors that it reaches, all within its open row. A row for each set of doors would be exact, and
// there are too many sets.
import { hasBit } from '../bits';
import { rowWords, type SightTables, type Tables } from '../tables';
import { MOST_DEPTH } from './box-search';

const stack = new Int32Array(MOST_DEPTH);

/** A table of one row, which is row 0. */
export class EyeRow implements SightTables {
  readonly rows: Uint32Array;
  readonly beyondBoxes = new Float64Array(6);
  /** Goes up when the row changes. */
  version = 0;
  /** 1 for each door that is shut. */
  readonly shutDoors: Uint8Array;
  /** Set it when `shutDoors` changes. */
  isStale = true;
  /** Starts with the bake's rows that make this one. */
  private readonly sources: number[] = [];
  private sourceCount = 0;
  private nextCount = 0;
  private readonly shutRow: Uint32Array;
  private readonly passed: Uint8Array;

  constructor(private readonly tables: Tables) {
    const doorCount = (tables.doorStarts?.length ?? 1) - 1;
    this.rows = new Uint32Array(rowWords(tables.cellRows.length, tables.chunkMeshes.length));
    this.shutRow = new Uint32Array(doorCount > 0 ? this.rows.length : 0);
    this.shutDoors = new Uint8Array(doorCount);
    this.passed = new Uint8Array(doorCount);
  }

  /** Makes it what an eye with one of the bake's rows sees. */
  setRow(row: number): void {
    this.nextCount = 0;
    this.addSource(row);
    this.finish();
  }

  /** Makes it what is seen from anywhere in a box, whose middle has `row`. False where some of the box has no row. */
  setBox(box: Float64Array, row: number): boolean {
    const { boxes, cutAxes, cutPlaces, cutChildren, regionStarts, cellBoxes, cellRows } = this.tables;
    for (let axis = 0; axis < 3; axis++)
      if (!(box[axis] >= boxes[axis] && box[axis + 3] <= boxes[axis + 3])) return false;
    this.nextCount = 0;
    this.addSource(row);
    let size = 0;
    stack[size++] = cutAxes.length > 0 ? 0 : -1;
    while (size > 0) {
      const node = stack[--size];
      if (node >= 0) {
        if (box[cutAxes[node]] <= cutPlaces[node]) stack[size++] = cutChildren[2 * node];
        if (box[cutAxes[node] + 3] >= cutPlaces[node]) stack[size++] = cutChildren[2 * node + 1];
        continue;
      }
      for (let cell = regionStarts[~node]; cell < regionStarts[~node + 1]; cell++) {
        let axis = 0;
        while (axis < 3 && box[axis] <= cellBoxes[6 * cell + axis + 3] && box[axis + 3] >= cellBoxes[6 * cell + axis])
          axis++;
        if (axis < 3) continue;
        if (cellRows[cell] < 0) return false;
        this.addSource(cellRows[cell]);
      }
    }
    this.finish();
    return true;
  }

  private addSource(row: number): void {
    if (this.sources[this.nextCount] !== row) this.isStale = true;
    this.sources[this.nextCount++] = row;
  }

  private finish(): void {
    if (!this.isStale && this.nextCount === this.sourceCount) return;
    const { rows, beyondBoxes, sources, tables } = this;
    this.sourceCount = this.nextCount;
    this.isStale = false;
    this.version++;
    rows.fill(0);
    for (let i = 0; i < this.sourceCount; i++) {
      addRow(tables.rows, sources[i], rows);
      for (let side = 0; side < 6; side++) {
        const at = tables.beyondBoxes[6 * sources[i] + side];
        if (i === 0 || (side < 3 ? at < beyondBoxes[side] : at > beyondBoxes[side])) beyondBoxes[side] = at;
      }
    }
    if (this.shutDoors.includes(1)) this.narrowByDoors();
  }

  private narrowByDoors(): void {
    const { rows, shutRow, passed } = this;
    const { shutRows, doorStarts, doorCells, cellRows } = this.tables as Required<Tables>;
    shutRow.fill(0);
    for (let i = 0; i < this.sourceCount; i++) addRow(shutRows, this.sources[i], shutRow);
    passed.set(this.shutDoors);
    for (let door = 0; door < passed.length; door++) {
      if (passed[door]) continue;
      let isReached = false;
      for (let i = doorStarts[door]; i < doorStarts[door + 1]; i++) {
        isReached ||= hasBit(shutRow, 0, doorCells[i]) && hasBit(rows, 0, doorCells[i]);
      }
      if (!isReached) continue;
      for (let i = doorStarts[door]; i < doorStarts[door + 1]; i++) {
        if (!hasBit(rows, 0, doorCells[i])) continue;
        // Nothing is known of what is seen from outside `eyeBounds`.
        if (cellRows[doorCells[i]] < 0) return;
        addRow(shutRows, cellRows[doorCells[i]], shutRow);
      }
      passed[door] = 1;
      // An earlier door may be reached through this one.
      door = -1;
    }
    for (let word = 0; word < rows.length; word++) rows[word] &= shutRow[word];
  }
}

function addRow(rows: Uint32Array, row: number, into: Uint32Array): void {
  for (let word = 0, at = row * into.length; word < into.length; word++) into[word] |= rows[at + word];
}
