import { clamp } from '@engine/math';
import { mix as mixFreely, type Rgb } from '../color';

/** The colour of a solid: `u` runs round it with the front at a half, and `v` runs up its profile. */
export type Finish = (u: number, v: number) => Rgb;

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  return mixFreely(from, to, clamp(share, 0, 1));
}

/** 1 within `reach` and 0 beyond, over about a texel. */
function within(distance: number, reach: number, softness = 0.012): number {
  return clamp(0.5 + (reach - Math.abs(distance)) / softness, 0, 1);
}

function grained(light: Rgb, dark: Rgb): Finish {
  return (u, v) => {
    const angle = 2 * Math.PI * u;
    // A lathe cuts across straight growth rings, which leaves long arches.
    const ring = 2.1 * Math.sin(angle + 0.6) + 0.5 * Math.cos(2 * angle) + 1.5 * v + 0.18 * Math.sin(7 * v + angle);
    return mix(light, dark, (0.5 + 0.5 * Math.sin(2 * Math.PI * ring)) ** 3 * 0.6 + 0.15 * Math.sin(3 * v + angle));
  };
}

const WHITE: Rgb = [1, 1, 1];
const RUBBER: Rgb = [0.15, 0.16, 0.19];
const SHADE: Rgb = [0.55, 0.55, 0.58];

export const beech = grained([0.93, 0.76, 0.53], [0.79, 0.58, 0.36]);
export const walnut = grained([0.66, 0.44, 0.25], [0.5, 0.31, 0.17]);
export const rubber: Finish = () => RUBBER;
export const steel: Finish = (u) => mix([0.42, 0.45, 0.5], [0.74, 0.77, 0.82], 0.5 - 0.5 * Math.cos(4 * Math.PI * u));

/** For the parts that the game tints, which are therefore white and grey. */
export const paint: Finish = () => WHITE;

export const jersey: Finish = (u, v) => {
  const fromBack = Math.min(u, 1 - u);
  const fromMiddle = Math.min(fromBack, Math.abs(u - 0.5));
  const chevron = within(v - 0.44 - fromMiddle * 0.75, 0.028) + within(v - 0.35 - fromMiddle * 0.75, 0.011);
  return mix(mix(WHITE, SHADE, chevron), RUBBER, within(v, 0.19) + within(1 - v, 0.115));
};

/** A tube of spare balls, with a dark lid. */
export const pod: Finish = (_, v) => mix(WHITE, RUBBER, within(1 - v, 0.26));

export const shoe: Finish = (u, v) => mix(beech(u, v), RUBBER, within(Math.min(u, 1 - u) - 0.5, 0.2));

export const grille: Finish = (u, v) => {
  const slot = within((((u - 0.5) * 13 + 20.5) % 1) - 0.5, 0.2, 0.15) * within(u - 0.5, 0.19);
  return mix(WHITE, RUBBER, slot * within(v - 0.47, 0.2 - Math.abs(u - 0.5) * 0.5));
};

/** A dark lens in a rubber frame, with two bright eyes behind it. */
export const goggles: Finish = (u, v) => {
  const [across, up] = [Math.abs(u - 0.5), v - 0.5];
  const nose = 0.13 * Math.exp(-((across / 0.05) ** 2));
  const inLens = within(((across / 0.41) ** 6 + ((up < 0 ? up - nose : up) / 0.26) ** 4) ** 0.25, 1, 0.08);
  const glass = mix([0.05, 0.1, 0.2], [0.2, 0.48, 0.66], 0.45 + up * 1.6);
  const eye = within(Math.hypot((across - 0.135) / 0.043, (up - 0.02) / 0.15), 1, 0.25);
  return mix(RUBBER, mix(glass, [0.93, 0.99, 1], eye), inLens);
};
