import { beech, goggles, grille, jersey, paint, pod, rubber, shoe, steel, walnut } from './finishes';
import { ball, rod, type Solid, type Triple } from './solid';

/** Lengths from joint to joint. A forearm ends in the middle of its fist. */
export const THIGH = 0.385;
export const SHIN = 0.385;
export const UPPER_ARM = 0.255;
export const FOREARM = 0.285;
export const ANKLE_HEIGHT = 0.078;

/** A rigid part, in the space of its joint. Limbs hang down -Y, and the doll faces -Z. */
export interface Part {
  name: string;
  parent?: string;
  /** The joint, in the space of the parent. */
  joint: Triple;
  solids: Solid[];
}

/** Lays a solid's axis along -Z. Its front then points down. */
const FORWARD: Triple = [0, -Math.PI / 2, 0];

function ballJoint(radius: number, sides = 8): Solid {
  return { profile: ball(radius, 4), sides, finish: walnut };
}

/** A turned limb that is widest near its top, and stops short of the ball at its far end. */
function limb(length: number, top: number, bottom: number): Solid {
  // prettier-ignore
  const profile: Solid['profile'] = [
    [-length, 0], [0.012 - length, bottom * 0.8], [0.05 - length, bottom], [-length * 0.36, top], [-0.062, top * 0.9],
    [-0.03, top * 0.62], [-0.022, 0],
  ];
  return { profile, sides: 9, finish: beech, twin: [1, 3, 5] };
}

// prettier-ignore
const PELVIS: Solid[] = [
  {
    profile: [[-0.085, 0], [-0.07, 0.07], [-0.02, 0.135], [0.04, 0.142], [0.085, 0.122], [0.1, 0.09], [0.1, 0]],
    sides: 12, depth: 0.74, finish: beech, twin: [0, 2, 4],
  },
  { profile: [[0.045, 0.14], [0.05, 0.149], [0.085, 0.133], [0.09, 0.116]], sides: 12, depth: 0.76, finish: rubber },
  ...[-1, 0, 1].map((place): Solid => ({
    profile: [[-0.075, 0], [-0.062, 0.027], [0.06, 0.029], [0.07, 0]],
    sides: 6, finish: pod, team: true, at: [place * 0.061, 0.035, 0.128 - Math.abs(place) * 0.012], turn: [0, -0.08, 0],
  })),
];

// prettier-ignore
const CHEST: Solid[] = [
  { profile: ball(0.088, 4, 0.85), sides: 10, depth: 0.9, finish: walnut, twin: [0, 2, 4] },
  {
    profile: [[0.04, 0], [0.04, 0.095], [0.07, 0.122], [0.17, 0.158], [0.26, 0.178], [0.32, 0.165], [0.36, 0.11], [0.375, 0]],
    sides: 14, depth: 0.7, square: 2.3, finish: jersey, team: true, twin: [1, 3, 5, 7],
  },
  { profile: [[0.34, 0.046], [0.44, 0.038], [0.445, 0]], sides: 8, finish: walnut, twin: [0, 1] },
];

// prettier-ignore
const HEAD: Solid[] = [
  {
    profile: [[0.005, 0], [0.02, 0.055], [0.07, 0.1], [0.13, 0.122], [0.19, 0.125], [0.245, 0.105], [0.283, 0.06], [0.297, 0]],
    sides: 14, depth: 1.05, finish: beech, twin: [0, 2, 4, 6],
  },
  { profile: [[0.14, 0.12], [0.143, 0.13], [0.187, 0.131], [0.19, 0.122]], sides: 14, depth: 1.05, finish: paint, team: true },
  {
    profile: [[0.105, 0.112], [0.11, 0.14], [0.165, 0.15], [0.218, 0.141], [0.225, 0.112]],
    sides: 10, arc: [3.1, 0.165, 0.12], depth: 1.07, finish: goggles,
  },
  {
    profile: [[-0.008, 0.03], [0.002, 0.092], [0.055, 0.134], [0.112, 0.138], [0.135, 0.112]],
    sides: 10, arc: [3.7, 0.14, 0.096], depth: 1.12, finish: grille, team: true,
  },
  {
    profile: [[0.216, 0.112], [0.218, 0.162], [0.226, 0.162], [0.25, 0.098]],
    sides: 8, arc: [2.9, 0.22, 0.1], depth: 1.2, finish: paint, team: true,
  },
];

/** The grip of either gun, through the fist. */
const GRIP: Solid = {
  profile: rod(0.11, 0.017),
  sides: 4,
  depth: 1.5,
  finish: rubber,
  at: [0, -0.055, 0.01],
  turn: [0, -0.22, 0],
};

// prettier-ignore
const PISTOL: Solid[] = [
  GRIP,
  {
    profile: [[0, 0], [0.006, 0.024], [0.2, 0.024], [0.21, 0]],
    sides: 8, square: 4, depth: 1.3, finish: paint, team: true, at: [0, 0.07, 0.05], turn: FORWARD, twin: [1, 2],
  },
  { profile: rod(0.075, 0.014, 0.017), sides: 6, finish: steel, at: [0, 0.075, -0.155], turn: FORWARD },
  { profile: rod(0.16, 0.012), sides: 6, finish: rubber, at: [0, 0.108, 0.03], turn: FORWARD },
];

// prettier-ignore
const MARKER: Solid[] = [
  GRIP,
  { ...GRIP, at: [0, -0.05, -0.115], turn: [0, 0, 0] },
  {
    profile: [[0, 0], [0.01, 0.025], [0.25, 0.025], [0.27, 0]],
    sides: 8, square: 4, depth: 1.35, finish: rubber, at: [0, 0.07, 0.08], turn: FORWARD, twin: [1, 2],
  },
  { profile: rod(0.26, 0.014, 0.017), sides: 6, finish: steel, at: [0, 0.075, -0.18], turn: FORWARD, twin: [1, 3] },
  { profile: [[0, 0.016], [0.05, 0.02]], sides: 6, finish: steel, at: [0.008, 0.095, -0.06], turn: [0, 0, -0.3] },
  {
    profile: ball(0.052, 5, 1.75),
    sides: 8, finish: paint, team: true, at: [0.03, 0.18, -0.05], turn: FORWARD, twin: [0, 2, 3, 5],
  },
  {
    profile: [[0, 0], [0.015, 0.032], [0.11, 0.034], [0.14, 0.013], [0.175, 0.011]],
    sides: 7, finish: steel, at: [0, -0.062, 0.19], turn: FORWARD,
  },
];

// prettier-ignore
const ROLLER: Solid[] = [
  { profile: rod(1.05, 0.018), sides: 6, finish: steel, at: [0, 0, 0.12], turn: FORWARD, twin: [1, 3] },
  {
    profile: [[0, 0], [0.015, 0.11], [0.935, 0.11], [0.95, 0]],
    sides: 10, finish: paint, team: true, at: [0.35, 0, -0.95], turn: [0, 0, Math.PI / 2], twin: [1, 2],
  },
];

// prettier-ignore
const BOMB: Solid[] = [
  { profile: ball(0.13, 5), sides: 10, finish: paint, team: true, at: [0, 0.13, -0.06], twin: [0, 2, 3, 5] },
  { profile: rod(0.06, 0.035), sides: 6, finish: steel, at: [0, 0.24, -0.06] },
];

// prettier-ignore
const FOOT: Solid[] = [
  ballJoint(0.036, 6),
  {
    profile: [[0, 0], [0.012, 0.034], [0.07, 0.045], [0.17, 0.053], [0.225, 0.042], [0.245, 0]],
    sides: 8, square: 2.8, depth: 0.68, finish: shoe, at: [0, 0.036 - ANKLE_HEIGHT, 0.07], turn: FORWARD, twin: [1, 3, 4],
  },
];

const KNEE_PAD: Solid = {
  profile: ball(0.052, 4, 1.35),
  sides: 8,
  depth: 0.6,
  finish: paint,
  team: true,
  at: [0, -0.02, -0.036],
};
const FIST: Solid = { profile: ball(0.045, 4, 1.2), sides: 8, finish: beech, at: [0, -FOREARM, 0], twin: [0, 2, 4] };
const SLEEVE: Solid = { profile: ball(0.064, 5), sides: 10, finish: paint, team: true, twin: [0, 2, 3, 5] };

function side(suffix: 'L' | 'R'): Part[] {
  const outward = suffix === 'L' ? -1 : 1;
  const part = (name: string, parent: string, joint: Triple, solids: Solid[]): Part => ({
    name: name + suffix,
    parent,
    joint,
    solids,
  });
  const solidJoint = (radius: number): Solid => ({ ...ballJoint(radius), twin: [0, 2, 4] });
  return [
    part('upperArm', 'chest', [outward * 0.205, 0.295, 0], [SLEEVE, limb(UPPER_ARM - 0.012, 0.049, 0.038)]),
    part(
      'forearm',
      `upperArm${suffix}`,
      [0, -UPPER_ARM, 0],
      [solidJoint(0.038), limb(FOREARM - 0.036, 0.043, 0.03), FIST],
    ),
    part('thigh', 'pelvis', [outward * 0.092, -0.05, 0], [solidJoint(0.064), limb(THIGH - 0.018, 0.076, 0.052)]),
    part('shin', `thigh${suffix}`, [0, -THIGH, 0], [solidJoint(0.05), KNEE_PAD, limb(SHIN - 0.012, 0.059, 0.037)]),
    part('foot', `shin${suffix}`, [0, -SHIN, 0], FOOT),
  ];
}

/** Parents come first. The pelvis turns under `hips`, which keeps facing ahead, so the chest always pitches about X. */
export const PARTS: Part[] = [
  { name: 'hips', joint: [0, 0, 0], solids: [] },
  { name: 'pelvis', parent: 'hips', joint: [0, 0, 0], solids: PELVIS },
  { name: 'chest', parent: 'hips', joint: [0, 0.135, 0], solids: CHEST },
  { name: 'head', parent: 'chest', joint: [0, 0.395, 0], solids: HEAD },
  ...side('L'),
  ...side('R'),
  { name: 'hand', parent: 'forearmR', joint: [0, -FOREARM, 0], solids: [] },
  { name: 'pistol', parent: 'hand', joint: [0, 0, 0], solids: PISTOL },
  { name: 'marker', parent: 'hand', joint: [0, 0, 0], solids: MARKER },
  { name: 'roller', parent: 'hand', joint: [0, 0, 0], solids: ROLLER },
  { name: 'bomb', parent: 'hand', joint: [0, 0, 0], solids: BOMB },
  { name: 'pistolMuzzle', parent: 'pistol', joint: [0, 0.075, -0.23], solids: [] },
  { name: 'markerMuzzle', parent: 'marker', joint: [0, 0.075, -0.44], solids: [] },
  { name: 'rollerMuzzle', parent: 'roller', joint: [0, 0, -0.95], solids: [] },
  { name: 'bombMuzzle', parent: 'bomb', joint: [0, 0.13, -0.06], solids: [] },
];
