import { invalidArgument } from '@engine/math/check';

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

const HEX_COLOR = /^#(?:[\da-f]{3}){1,2}$/i;

/** Writes red, green and blue, and allocates nothing. */
export function readColor(color: ColorLike, out: Float64Array): Float64Array {
  if (typeof color === 'object' && color !== null) {
    out[0] = color.r;
    out[1] = color.g;
    out[2] = color.b;
  } else if (HEX_COLOR.test(color)) {
    const digits = color.length === 4 ? 1 : 2;
    for (let k = 0; k < 3; k++)
      out[k] = (16 * hexDigit(color, k * digits + 1) + hexDigit(color, (k + 1) * digits)) / 255;
  } else out[0] = NaN;
  if (Number.isNaN(out[0] + out[1] + out[2]))
    throw invalidArgument('The colour', color, "'#f0a', '#ff00aa' or { r, g, b }");
  return out;
}

function hexDigit(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return (code & 15) + 9 * (code >> 6);
}
