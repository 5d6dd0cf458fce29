/**
 * Gives a constructor of plain objects that have a hidden class of their own. In V8 all `{ x, y, z }` literals in a
 * program share one, and once any library has put something other than a number in one of them, every later write of a
 * number to any of them allocates.
 */
export function withOwnShape<Args extends number[], T>(
  fill: (this: T, ...args: Args) => void,
): new (...args: Args) => T {
  fill.prototype = Object.prototype;
  return fill as unknown as new (...args: Args) => T;
}
