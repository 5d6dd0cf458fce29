import type { BoneMatrices } from '@engine/scene-reader';
import { BOX_SIZE, copyBox, createBox, growBox, MAX } from '../boxes';
import { FrameList } from '../frame-list';
import type { Caster } from './caster';
import type { BatchKey } from './triangle-run';

/** Casters join a group while its box stays within this many times the size of the largest of them. */
const MOST_GROWTH = 2.5;
/** Nor does a small caster join one that is more than this many times its size. */
const MOST_SPREAD = 8;
const MOST_MEMBERS = 32;
export const ROWS_SIZE = 12;

/** One place where a caster is drawn. */
export class CasterCopy {
  caster!: Caster;
  copy = 0;
  /** The caster's own, kept here because they are read for every face that the copy shows in. */
  key!: BatchKey;
  usesMaterial = false;
  figure = 0;
  bones: BoneMatrices | null = null;
  /** The stamp of the list of draws that it was last written to, and where its matrix and bones are in that list. */
  stamp = -1;
  texel = 0;
  bonesTexel = 0;
}

/** Casters that lie close together and cast alike, such as the parts of a character. Lights test them as one. */
export class CasterGroup {
  readonly box = createBox();
  /** Its members are these among the `copies` of its list. */
  list!: CasterGroups;
  first = 0;
  end = 0;
  /** The first member, which stands for all in how they cast. */
  leader!: Caster;
  /** The sum of the sides of its largest member's box. */
  largest = 0;
}

const createCopy = (): CasterCopy => new CasterCopy();
const createGroup = (): CasterGroup => new CasterGroup();

/** Casters in groups. Neighbours in the scene's list of meshes tend to be parts of one model, so no search is needed. */
export class CasterGroups {
  readonly groups = new FrameList<CasterGroup>();
  readonly copies = new FrameList<CasterCopy>();
  /** A box for each of the `copies`. */
  boxes = new Float64Array(64 * BOX_SIZE);
  /** The three rows of each one's world matrix. */
  rows = new Float64Array(64 * ROWS_SIZE);
  /** Thin instances that a material draws are one among `copies`, but each counts here. */
  copyCount = 0;

  clear(): void {
    this.groups.length = this.copies.length = this.copyCount = 0;
  }

  add(caster: Caster): void {
    this.copyCount += caster.copyCount;
    // A material draws all its thin instances at once.
    if (caster.usesMaterial) return this.addCopy(caster, 0, caster.box);
    for (let copy = 0; copy < caster.copyCount; copy++) this.addCopy(caster, copy, caster.copyBoxes);
  }

  private addCopy(caster: Caster, copy: number, boxes: Float64Array): void {
    const { groups, copies } = this;
    const at = copy * BOX_SIZE;
    if (copies.length * BOX_SIZE === this.boxes.length) this.makeRoom();
    copyBox(boxes, at, this.boxes, copies.length * BOX_SIZE);
    this.writeRows(caster.matrices, 16 * copy);
    const member = copies.reuse(createCopy);
    // A place mostly has the same caster as in the last frame, and storing a reference costs more than comparing it.
    if (member.caster !== caster) member.caster = caster;
    if (member.key !== caster.key) member.key = caster.key;
    if (member.bones !== caster.bones) member.bones = caster.bones;
    member.copy = copy;
    member.usesMaterial = caster.usesMaterial;
    member.figure = caster.sparedFigure;
    member.stamp = -1;
    let group = groups.length > 0 ? groups.items[groups.length - 1] : undefined;
    let size = 0;
    let joinedSize = 0;
    for (let axis = 0; axis < 3; axis++) {
      const min = boxes[at + axis];
      const max = boxes[at + MAX + axis];
      size += max - min;
      if (group) joinedSize += Math.max(max, group.box[MAX + axis]) - Math.min(min, group.box[axis]);
    }
    // What stands still is seldom drawn, and culls better piece by piece.
    const mayJoin =
      group && !caster.isStill && group.end - group.first < MOST_MEMBERS && castAlike(group.leader, caster);
    if (group && mayJoin && joinedSize <= MOST_GROWTH * Math.min(Math.max(size, group.largest), MOST_SPREAD * size)) {
      growBox(group.box, boxes, at);
      group.largest = Math.max(size, group.largest);
      group.end++;
      return;
    }
    group = groups.reuse(createGroup);
    copyBox(boxes, at, group.box, 0);
    group.list = this;
    group.first = copies.length - 1;
    group.end = copies.length;
    group.leader = caster;
    group.largest = size;
  }

  private writeRows(matrices: Float64Array, first: number): void {
    const { rows } = this;
    for (let from = first, at = this.copies.length * ROWS_SIZE; from < first + 3; from++, at += 4) {
      rows[at] = matrices[from];
      rows[at + 1] = matrices[from + 4];
      rows[at + 2] = matrices[from + 8];
      rows[at + 3] = matrices[from + 12];
    }
  }

  private makeRoom(): void {
    const { boxes, rows } = this;
    this.boxes = new Float64Array(2 * boxes.length);
    this.boxes.set(boxes);
    this.rows = new Float64Array(2 * rows.length);
    this.rows.set(rows);
  }
}

function castAlike(a: Caster, b: Caster): boolean {
  return a.opacity === b.opacity && !a.glows && !b.glows && (a.sparedFigure === 0) === (b.sparedFigure === 0);
}
