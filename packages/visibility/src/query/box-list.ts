import { hasBit } from '../bits';
import { tablesOf, type Pvs } from '../pvs';
import { hiddenBox, probe, searchProbe, foundCell } from './box-search';
import type { EyeRow } from './eye-row';
import { ALL } from './find-cell';
import { NO_PLANES } from './frustum';

// Little changes between frames, so each box keeps the reason for its last answer, and one test mostly shows that the
// reason still holds: the plane that it was behind, the box of hidden space that it was in, or the seen cell
// that it touched. Filtering all the boxes plane by plane, and searching again for each that moved, took up to three
// times as long. The planes are tested in place, since copying each box for `isBehind` costs a tenth more.

/** A reason from 0 up is the index of a plane. */
const HIDDEN = -1;
const SEEN = -2;

/** Culls a list of boxes, frame after frame. The answers do not depend on the earlier frames; only the speed does. */
export class BoxList {
  private readonly pvs: Pvs;
  private reasons = new Int32Array(0);
  private hiddenBoxes = new Float64Array(0);
  /** The row for which each hidden box holds. */
  private hiddenRows = new Int32Array(0);
  private seenCells = new Int32Array(0);

  constructor(
    pvs: Pvs,
    private readonly eye: EyeRow,
  ) {
    this.pvs = pvs;
  }

  /** `row` is the version of the eye's row, or `ALL`. */
  cull(boxes: ArrayLike<number>, row: number, planes: Float64Array, branches: Uint8Array, out: Uint32Array): number {
    const boxCount = boxes.length / 6;
    if (this.reasons.length < boxCount) this.grow(2 * boxCount);
    const { reasons, hiddenBoxes, hiddenRows } = this;

    let doubtful = 0;
    for (let box = 0, at = 0; at < boxes.length; box++, at += 6) {
      const reason = reasons[box];
      if (reason >= 0 && reason < planes.length) {
        const x = planes[reason];
        const y = planes[reason + 1];
        const z = planes[reason + 2];
        const farthest =
          x * boxes[x > 0 ? at + 3 : at] + y * boxes[y > 0 ? at + 4 : at + 1] + z * boxes[z > 0 ? at + 5 : at + 2];
        if (farthest < planes[reason + 3]) continue;
      } else if (
        reason === HIDDEN &&
        hiddenRows[box] === row &&
        boxes[at] >= hiddenBoxes[at] &&
        boxes[at + 1] >= hiddenBoxes[at + 1] &&
        boxes[at + 2] >= hiddenBoxes[at + 2] &&
        boxes[at + 3] <= hiddenBoxes[at + 3] &&
        boxes[at + 4] <= hiddenBoxes[at + 4] &&
        boxes[at + 5] <= hiddenBoxes[at + 5]
      ) {
        continue;
      }
      out[doubtful++] = box;
    }

    let count = 0;
    for (let i = 0; i < doubtful; i++) {
      const box = out[i];
      const lowX = (probe[0] = boxes[6 * box]);
      const lowY = (probe[1] = boxes[6 * box + 1]);
      const lowZ = (probe[2] = boxes[6 * box + 2]);
      const highX = (probe[3] = boxes[6 * box + 3]);
      const highY = (probe[4] = boxes[6 * box + 4]);
      const highZ = (probe[5] = boxes[6 * box + 5]);
      let reason = 0;
      for (; reason < planes.length; reason += 4) {
        const x = planes[reason];
        const y = planes[reason + 1];
        const z = planes[reason + 2];
        if (x * (x > 0 ? highX : lowX) + y * (y > 0 ? highY : lowY) + z * (z > 0 ? highZ : lowZ) < planes[reason + 3])
          break;
      }
      if (reason === planes.length) reason = row === ALL || this.isProbeSeen(box, row, branches) ? SEEN : HIDDEN;
      reasons[box] = reason;
      if (reason === SEEN) out[count++] = box;
    }
    return count;
  }

  private isProbeSeen(box: number, row: number, branches: Uint8Array): boolean {
    const { pvs } = this;
    const { cellBoxes } = tablesOf(pvs);
    const cell = this.seenCells[box];
    if (cell >= 0 && hasBit(this.eye.rows, 0, cell)) {
      const margin = 2 * pvs.tolerance;
      const at = 6 * cell;
      if (
        probe[0] - margin <= cellBoxes[at + 3] &&
        probe[1] - margin <= cellBoxes[at + 4] &&
        probe[2] - margin <= cellBoxes[at + 5] &&
        probe[3] + margin >= cellBoxes[at] &&
        probe[4] + margin >= cellBoxes[at + 1] &&
        probe[5] + margin >= cellBoxes[at + 2]
      ) {
        return true;
      }
    }
    if (searchProbe(pvs, this.eye, 0, ALL, NO_PLANES, branches)) {
      this.seenCells[box] = foundCell[0];
      return true;
    }
    for (let side = 0; side < 6; side++) this.hiddenBoxes[6 * box + side] = hiddenBox[side];
    this.hiddenRows[box] = row;
    return false;
  }

  private grow(size: number): void {
    this.reasons = new Int32Array(size).fill(SEEN);
    this.hiddenBoxes = new Float64Array(6 * size);
    this.hiddenRows = new Int32Array(size);
    this.seenCells = new Int32Array(size).fill(-1);
  }
}
