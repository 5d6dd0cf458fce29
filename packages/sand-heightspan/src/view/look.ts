import { clamp, lerp } from '@engine/math';
import type { SandMaterial } from '../field/material';

/** A colour as a screen shows it (sRGB), each part from 0 to 1. A Babylon Color3 is one. */
export interface SandColor {
  /** Red. */
  r: number;
  /** Green. */
  g: number;
  /** Blue. */
  b: number;
}

export interface Look {
  color: SandColor;
  /** What the deepest hollow is tinted to. */
  hollow: SandColor;
  ripples: number;
  grain: number;
  glints: number;
  sheen: number;
}

const rgb = (r: number, g: number, b: number): SandColor => ({ r, g, b });
const DRY: Look = {
  color: rgb(0.87, 0.75, 0.55),
  hollow: rgb(0.3, 0.2, 0.14),
  ripples: 1,
  grain: 1,
  glints: 1,
  sheen: 0,
};
const WET: Look = {
  color: rgb(0.74, 0.62, 0.45),
  hollow: rgb(0.25, 0.2, 0.16),
  ripples: 0.5,
  grain: 0.8,
  glints: 1.6,
  sheen: 0.1,
};
const SNOW: Look = {
  color: rgb(0.93, 0.95, 0.98),
  hollow: rgb(0.3, 0.45, 0.72),
  ripples: 0,
  grain: 0.35,
  glints: 0.8,
  sheen: 0,
};
const MUD: Look = {
  color: rgb(0.53, 0.41, 0.3),
  hollow: rgb(0.25, 0.22, 0.2),
  ripples: 0,
  grain: 0.45,
  glints: 0,
  sheen: 0.4,
};

function blend(from: Look, to: Look, share: number): Look {
  const mix = (a: number, b: number): number => lerp(a, b, clamp(share, 0, 1));
  const mixColor = (a: SandColor, b: SandColor): SandColor => rgb(mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b));
  return {
    color: mixColor(from.color, to.color),
    hollow: mixColor(from.hollow, to.hollow),
    ripples: mix(from.ripples, to.ripples),
    grain: mix(from.grain, to.grain),
    glints: mix(from.glints, to.glints),
    sheen: mix(from.sheen, to.sheen),
  };
}

/** The look goes by how a material behaves, so that it changes smoothly with a slider. */
export function lookOf({ compaction, cohesion, reposeDegrees }: SandMaterial): Look {
  const sand = blend(DRY, WET, (cohesion - 0.02) / 0.06);
  const soil = blend(sand, MUD, Math.min((27 - reposeDegrees) / 9, cohesion / 0.03));
  return blend(soil, SNOW, (compaction - 0.25) / 0.3);
}
