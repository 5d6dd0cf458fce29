import { copyQuat, copyVec3, createQuat, createVec3, type QuatLike, type Vec3Like } from '@engine/math';
import type { GridPose, Shape } from './geometry';
import { Raster } from './raster';

/** A position, in metres, and a unit quaternion. */
export interface Pose {
  position: Vec3Like;
  rotation: QuatLike;
}

export function createPose(): Pose {
  return { position: createVec3(), rotation: createQuat() };
}

export function copyPose(from: Pose, out: Pose): void {
  copyVec3(from.position, out.position);
  copyQuat(from.rotation, out.rotation);
}

export function createGridPose(): GridPose {
  return { cellX: 0, cellZ: 0, phaseX: 0, phaseZ: 0, height: 0, rotation: createQuat() };
}

export function copyGridPose(from: GridPose, out: GridPose): void {
  out.cellX = from.cellX;
  out.cellZ = from.cellZ;
  out.phaseX = from.phaseX;
  out.phaseZ = from.phaseZ;
  out.height = from.height;
  copyQuat(from.rotation, out.rotation);
}

export function isSameQuat(a: QuatLike, b: QuatLike): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w;
}

/** All of a body that changes, as plain data. */
export interface SolidState {
  pose: Pose;
  /** Where it is to go in the next step, if `moving`. */
  target: Pose;
  moving: boolean;
  blocked: boolean;
  /** Whether it is kept out of the columns, so as not to mark sand that an undo has just restored. */
  withheld: boolean;
  placement: GridPose;
  /** Its rotation when its load last went round with it. */
  cargoRotation: QuatLike;
}

/** Copies in place, as callers hold on to a body's position and rotation. */
export function copySolidState(from: SolidState, out: SolidState): void {
  copyPose(from.pose, out.pose);
  copyPose(from.target, out.target);
  out.withheld = from.withheld === true;
  out.moving = from.moving;
  out.blocked = from.blocked;
  copyGridPose(from.placement, out.placement);
  copyQuat(from.cargoRotation, out.cargoRotation);
}

/** A body, as the simulation sees it. */
export class Solid {
  readonly state: SolidState = {
    pose: createPose(),
    target: createPose(),
    moving: false,
    blocked: false,
    withheld: false,
    placement: createGridPose(),
    cargoRotation: createQuat(),
  };
  readonly raster: Raster;
  /** How far it went up in this step, in units. */
  rise = 0;
  /** Where it was before an undo or a redo moved it, until it is next sent somewhere. */
  positionBeforeUndo?: Vec3Like;
  /** Set by an adapter, to move the body after its mesh before each step. */
  follow?: () => void;

  constructor(
    readonly id: number,
    readonly name: string,
    readonly shape: Shape,
  ) {
    this.raster = new Raster(id);
  }
}
