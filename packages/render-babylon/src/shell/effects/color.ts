import { Color3 } from '@babylonjs/core/Maths/math.color.pure.js';
import { EngineError } from '@engine/math';

/** A colour: `'#f0a'`, `'#ff00aa'`, or any `{ r, g, b }` from 0 to 1, such as a `Color3`. */
export type ColorLike =
  | string
  | {
      /** Red. */
      readonly r: number;
      /** Green. */
      readonly g: number;
      /** Blue. */
      readonly b: number;
    };

export function readColor(color: ColorLike, out = new Color3()): Color3 {
  if (typeof color !== 'string') return out.set(color.r, color.g, color.b);
  if (!/^#([\da-f]{3}){1,2}$/i.test(color)) {
    throw new EngineError('BAD_OPTION', `"${color}" is not a colour. Write it as '#f0a', '#ff00aa' or { r, g, b }.`);
  }
  const bits = color.length === 4 ? 4 : 8;
  const full = (1 << bits) - 1;
  const packed = parseInt(color.slice(1), 16);
  return out.set((packed >> (2 * bits)) / full, ((packed >> bits) & full) / full, (packed & full) / full);
}
