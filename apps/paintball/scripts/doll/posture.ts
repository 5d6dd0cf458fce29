import {
  addScaledVec3,
  clamp,
  composeMat4,
  createMat4,
  createQuat,
  createVec3,
  crossVec3,
  decomposeMat4,
  invertQuat,
  lengthVec3,
  multiplyMat4,
  multiplyQuat,
  normalizeVec3,
  quatFromYawPitchRoll,
  rotateVec3,
  scaleVec3,
  subtractVec3,
  transformPoint,
  type QuatLike,
  type Vec3Like,
} from '@engine/math';
import { FOREARM, PARTS, SHIN, THIGH, UPPER_ARM } from './parts';
import type { Triple } from './solid';

/** Where a hand or an ankle goes, and how it is turned. */
export interface Reach {
  at: Triple;
  turn?: Triple;
}

/** A pose as an animator states it: all in the doll's space, with turns as yaw, pitch and roll. Limbs follow. */
export interface Posture {
  hips: Triple;
  pelvis: Triple;
  chest: Triple;
  head: Triple;
  handL: Reach;
  handR: Reach;
  footL: Reach;
  footR: Reach;
}

/** A part in a pose. */
export interface Joint {
  position: Vec3Like;
  rotation: QuatLike;
  worldMatrix: number[];
}

const UNSCALED = createVec3(1, 1, 1);

function toRotation(turn: Triple = [0, 0, 0]): QuatLike {
  return quatFromYawPitchRoll(...turn, createQuat());
}

/** The rotations of two bones that reach from `root` to `end`, with the joint between them pushed toward `bend`. */
function solveLimb(root: Vec3Like, end: Triple, bend: Vec3Like, upper: number, lower: number): QuatLike[] {
  const way = subtractVec3(createVec3(...end), root, createVec3());
  const span = clamp(lengthVec3(way), 0.1, (upper + lower) * 0.999);
  normalizeVec3(way, way);
  const hinge = normalizeVec3(crossVec3(way, bend, createVec3()), createVec3());
  const along = (span ** 2 + upper ** 2 - lower ** 2) / (2 * span);
  const middle = scaleVec3(way, along, createVec3());
  addScaledVec3(middle, crossVec3(hinge, way, createVec3()), Math.sqrt(upper ** 2 - along ** 2), middle);
  return [scaleVec3(middle, -1, createVec3()), addScaledVec3(middle, way, -span, createVec3())].map((up) => {
    const back = crossVec3(hinge, normalizeVec3(up, up), createVec3());
    const rotation = createQuat();
    const matrix = [...[hinge, up, back].flatMap(({ x, y, z }) => [x, y, z, 0]), 0, 0, 0, 1];
    decomposeMat4(matrix, createVec3(), rotation, createVec3());
    return rotation;
  });
}

/** Every part's transform, in the order of `PARTS`. */
export function solvePosture(posture: Posture): Joint[] {
  const turns = new Map<string | undefined, QuatLike>([
    ['pelvis', toRotation(posture.pelvis)],
    ['chest', toRotation(posture.chest)],
    ['head', toRotation(posture.head)],
    ['hand', toRotation(posture.handR.turn)],
    ['footL', toRotation(posture.footL.turn)],
    ['footR', toRotation(posture.footR.turn)],
  ]);
  const matrices = new Map<string | undefined, number[]>();
  return PARTS.map(({ name, parent, joint }) => {
    const parentMatrix = matrices.get(parent) ?? createMat4();
    const parentTurn = turns.get(parent) ?? createQuat();
    const position = createVec3(...(parent ? joint : posture.hips));
    const root = transformPoint(parentMatrix, position, createVec3());
    const side = name.endsWith('L') ? 'L' : 'R';
    if (name.startsWith('thigh')) {
      const { at, turn = [0, 0, 0] } = posture[`foot${side}`];
      const knee = rotateVec3(toRotation([turn[0], 0, 0]), createVec3(0, 0.2, -1), createVec3());
      const [thigh, shin] = solveLimb(root, at, knee, THIGH, SHIN);
      turns.set(name, thigh).set(`shin${side}`, shin);
    } else if (name.startsWith('upperArm')) {
      const elbow = rotateVec3(parentTurn, createVec3(side === 'L' ? -0.8 : 0.8, -0.7, 0.45), createVec3());
      const [upper, lower] = solveLimb(root, posture[`hand${side}`].at, elbow, UPPER_ARM, FOREARM);
      turns.set(name, upper).set(`forearm${side}`, lower);
    }
    const turn = turns.get(name) ?? parentTurn;
    const rotation = multiplyQuat(invertQuat(parentTurn, createQuat()), turn, createQuat());
    const worldMatrix = [
      ...multiplyMat4(parentMatrix, composeMat4(position, rotation, UNSCALED, createMat4()), createMat4()),
    ];
    turns.set(name, turn);
    matrices.set(name, worldMatrix);
    return { position, rotation, worldMatrix };
  });
}
